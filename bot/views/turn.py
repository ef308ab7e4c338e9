"""The turn card and the private panel, worked out from the state of play."""

from bot.rules.actions import menu
from bot.rules.core import movement, tracks
from bot.rules.core.play import Play
from bot.rules.model.character import Character, Scene
from bot.rules.model.order import Step
from bot.rules.model.vocabulary import Track
from bot.rules.rounds import turns
from bot.store.offer import Tone
from bot.text.names import first_few, series
from bot.views import battle_map, fighters, secrecy, turn_controls
from bot.views.reports import Control, Turn
from bot.views.turn_controls import Verb

_ACTING, _LISTED = "Act as…", 25
_WHOEVER = "0"
"""No character's id. It sets My turn apart from Run turn, which Discord requires."""


def up_in(play: Play, scene: Scene) -> list[Character]:
    return [play.characters[member] for member in scene.current]


def next_to_act(members: list[Character]) -> Character:
    """One with a choice open, or else the first who has done least."""
    return min(
        members,
        key=lambda one: (
            one.down,
            not one.pending,
            one.fighter.actions_taken if one.fighter else 0,
        ),
    )


def _names(members: list[Character]) -> str:
    names = [one.name for one in members]
    return series(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])


def _heading(play: Play, scene: Scene, members: list[Character], *, gm: bool) -> str:
    if not members:
        return "Next turn: over to the GM"
    parts = [f"Round {scene.round}: {_names(members)} {'are' if members[1:] else 'is'} up"]
    [one, *others] = members
    if not others and one.fighter and (gm or not secrecy.veils_of([one])):
        parts.append(f"{one.fighter.ap} of {movement.most_ap(one, play.tables)} AP")
        standings = (tracks.standing(one, track, play.tables) for track in Track)
        parts += [f"{s.track.modifier} {s.modifier:+}" for s in standings if s.modifier]
    return " · ".join(parts)


def card(play: Play, scene: Scene) -> Turn:
    """What everyone sees. It names nothing that a player may not know."""
    up = up_in(play, scene)
    seen, heroes = [one for one in up if not one.secret], [one for one in up if not one.npc]
    turn = Turn(scene.id, scene.turn, _heading(play, scene, seen, gm=False), for_npcs=not heroes)
    turn.title_afterward = f"Round {scene.round}: {_names(heroes) if heroes else 'the GM'}'s turn"
    turn.pings = {one.played_by: f"{one.name} is up" for one in heroes if one.played_by}
    if len(heroes) == 1:
        _equip(turn, play, heroes[0], gm=False)
    elif heroes:
        turn.notes.append(f"Still to act: {series([one.name for one in heroes])}.")
        turn.controls += [
            Control(Verb.ATTACK, one.name, str(one.id), turn_controls.ATTACK)
            for one in menu.foes(play, heroes[0])
        ]
        turn.controls.append(Control(Verb.PANEL, "My turn", _WHOEVER, tone=Tone.PRIMARY))
    if len(heroes) < len(up):
        turn.controls.append(Control(Verb.PANEL, "Run turn", tone=Tone.PRIMARY))
    if one := next((x for x in play.fighters(scene) if x.owed and not x.npc), None):
        label, value = f"{one.name}: {one.owed[0].label}", f"{one.id}@{one.owed[0]}"
        turn.controls.append(Control(Verb.ROLL_OWED, label, value, tone=Tone.DANGER))
    if battle_map.has_a_picture(play, scene):
        turn.controls.append(Control(Verb.MAP, "Map"))
    if heroes:
        turn.controls += [Control(Verb.DETAILS, "Details"), Control(Verb.UNDO, "Undo")]
        turn.controls.append(Control(Verb.END_TURN, "End turn", tone=Tone.PRIMARY))
    _offer_to_end(turn, [one for one in play.fighters(scene) if not one.secret], shown=bool(heroes))
    return turn


def panel(
    play: Play, scene: Scene, members: list[Character], actor: int, *, gm: bool, asks: bool
) -> Turn:
    """For whoever runs these fighters: their true state, and the same controls."""
    acting = next((one for one in members if one.id == actor), None) or next_to_act(members)
    turn = Turn(scene.id, scene.turn, _heading(play, scene, members, gm=gm), private=True)
    turn.asks_maneuver, veils = asks, fighters.veils_for(play, gm=gm)
    turn.fighters = [fighters.glance(play, one, veils, gm=gm) for one in members[:_LISTED]]
    _equip(turn, play, acting, gm=gm)
    if members[1:] and not acting.pending:
        turn.notes.append(f"The controls are {acting.name}'s.")
        turn.controls += [
            Control(Verb.PANEL, one.name, str(one.id), _ACTING, f"{one.fighter.ap} AP")
            for one in members
            if one.fighter
        ]
        turn.controls.insert(0, Control(Verb.ALL_ATTACK, "All attack", tone=Tone.DANGER))
    if acting.npc:
        turn.controls.append(Control(Verb.MANEUVERS, f"Maneuvers: {'ask' if asks else 'strike'}"))
    if acting.at:
        turn.controls.append(Control(Verb.MAP, "Map"))
    turn.controls.append(Control(Verb.UNDO, "Undo"))
    turn.controls.append(Control(Verb.END_TURN, "End turn", tone=Tone.PRIMARY))
    if gm:
        _offer_to_end(turn, play.fighters(scene), shown=True)
    return turn


def _offer_to_end(turn: Turn, present: list[Character], *, shown: bool) -> None:
    if beaten := turns.beaten_sides(present):
        turn.notes.append(f"The fight is decided. All down: {series(beaten)}.")
        turn.controls = [x for x in turn.controls if x.verb not in {Verb.ATTACK, Verb.ALL_ATTACK}]
        if shown:
            label = "End scene" if turn.private else "End scene (GM)"
            turn.controls.append(Control(Verb.END_SCENE, label, tone=Tone.DANGER))


def _equip(turn: Turn, play: Play, actor: Character, *, gm: bool) -> None:
    turn.actor = actor.id
    veils = fighters.veils_for(play, gm=gm)
    if not turn.private and (conditions := fighters.conditions(play, actor, veils)):
        turn.notes.append(f"Conditions: {', '.join(first_few(conditions, 8))}")
    turn.controls += turn_controls.attacks(play, actor, veils, gm=gm)
    choice = actor.pending
    if choice and choice.chooser == actor.id:
        maneuvers = choice.options if choice.attempt.step is Step.MANEUVER else []
        known = (found for name in maneuvers for found in play.rulebook.action_index.exact(name))
        gists = (f"{one.label}: {turn_controls.gist(one)[:60]}" for one, _ in known)
        turn.notes += [secrecy.text(choice.prompt, veils), " · ".join(gists)]
        turn.controls += [
            Control(Verb.ANSWER, name, f"{choice.id}.{n}", tone=Tone.PLAIN if n else Tone.PRIMARY)
            for n, name in enumerate(choice.options)
        ]
        return
    turn.controls += [
        *turn_controls.other_actions(play, actor, gm=gm),
        *turn_controls.moves(play, actor, gm=gm),
    ]
    if actor.weapons:
        turn.controls.append(Control(Verb.WEAPON, "Weapon"))
