"""What a turn card and a private panel say. Their choices are in `usecases/turn_choices.py`."""

from bot.rules.actions.book.gists import gist
from bot.rules.core import distance, litter, movement, tracks
from bot.rules.model.character import PARTY, Character, Scene
from bot.rules.model.conditions import FLED, FLEEING
from bot.rules.model.events import Decided
from bot.rules.model.order import Step
from bot.rules.model.vocabulary import Track
from bot.rules.rounds import chase, turns
from bot.text.names import first_few, series
from bot.views import fighters, hands, light, positions, secrecy
from bot.views.projection import Known
from bot.views.reports import Turn

_LISTED = 25


def card(known: Known, scene: Scene) -> Turn:
    """The card that everyone sees."""
    up = known.up(scene)
    heroes = [fighter for fighter in up if not fighter.npc]
    turn = Turn(_heading(known, scene, up), is_a_players=bool(heroes))
    if len(heroes) == 1:
        turn.notes += _whereabouts(known, scene, heroes[0])
        if conditions := fighters.conditions(known, heroes[0]):
            turn.notes.append(f"Conditions: {', '.join(first_few(conditions, 8))}")
        turn.notes += _open_choice(known, heroes[0])
        turn.notes += positions.closing_in(known.play, heroes[0])
    elif heroes:
        turn.notes.append(f"Still to act: {series([hero.name for hero in heroes])}.")
    if scene.runs_itself and any(x.down and not x.npc for x in known.play.fighters(scene)):
        turn.notes.append("Try again takes the story back to before this fight.")
    turn.verdict = verdict(known.play.fighters(scene))
    return turn


def title_afterward(known: Known, scene: Scene) -> str:
    """The card's title once its turn is over."""
    heroes = [fighter for fighter in known.up(scene) if not fighter.npc]
    if not heroes and scene.runs_itself:
        return f"Round {scene.round}: the foes' turn"
    return f"Round {scene.round}: {_names(heroes) if heroes else 'the GM'}'s turn"


def calls(known: Known, scene: Scene) -> dict[int, str]:
    """The players who are up, each with why they are pinged."""
    able = (hero for hero in known.up(scene) if not hero.down)
    return {hero.played_by: f"{hero.name} is up" for hero in able if hero.played_by}


def panel(known: Known, scene: Scene, crew: list[Character], actor: Character) -> Turn:
    """For whoever runs these fighters. The controls are the actor's."""
    turn = Turn(_heading(known, scene, crew), is_a_players=True)
    turn.fighters = [fighters.glance(known, member) for member in crew[:_LISTED]]
    turn.notes += _whereabouts(known, scene, actor)
    turn.notes += _open_choice(known, actor)
    turn.notes += positions.closing_in(known.play, actor)
    if crew[1:] and not actor.pending:
        turn.notes.append(f"The controls are {actor.name}'s.")
    turn.verdict = verdict(known.play.fighters(scene))
    return turn


def beaten_sides(known: Known, scene: Scene) -> list[str]:
    return turns.beaten_sides(known.play.fighters(scene))


def verdict(fighters: list[Character]) -> Decided | None:
    """None while the fight goes on."""
    if not (beaten := turns.beaten_sides(fighters)):
        return None
    foes = [] if PARTY in beaten else [x for x in fighters if x.team in beaten]
    ran = [foe for foe in foes if foe.has(FLED, FLEEING) and not foe.down]
    return Decided(beaten=[foe.name for foe in foes], fled=bool(foes) and len(ran) == len(foes))


def is_won(known: Known, scene: Scene) -> bool:
    """Whether the party is on its feet, and knows of nobody who fights on."""
    present = known.play.fighters(scene)
    beaten = beaten_sides(known, scene)
    has_foes = any(x.team != PARTY and not x.bystander for x in present)
    return PARTY not in beaten and (bool(beaten) or not has_foes)


def _names(members: list[Character]) -> str:
    names = [member.name for member in members]
    return series(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])


def _heading(known: Known, scene: Scene, members: list[Character]) -> str:
    lead = f"Round {scene.round}:"
    if not members:
        return f"{lead} the GM's turn"
    if members[1:]:
        is_held = not any(member.id in scene.current for member in members)
        return f"{lead} {_names(members)} {'hold their turns' if is_held else 'are up'}"
    [actor] = members
    if actor.down:
        return f"{lead} {actor.name} is {'down' if actor.alive else actor.status}"
    parts = [f"{lead} {actor.name} {'is up' if actor.id in scene.current else 'holds a turn'}"]
    if actor.fighter and not known.is_closed(actor):
        tables = known.play.tables
        parts.append(f"{actor.fighter.ap} of {movement.most_ap(actor, tables)} AP")
        standings = (tracks.standing(actor, track, tables) for track in Track)
        parts += [f"{s.track.modifier} {s.modifier:+}" for s in standings if s.modifier]
    return " · ".join(parts)


def _whereabouts(known: Known, scene: Scene, actor: Character) -> list[str]:
    lying = litter.in_scene(known.play, known.scene(scene))
    lit = light.on_a_card(known.play, scene, actor)
    feet = actor.fighter.height if actor.fighter else 0
    climbing = [f"Climbing: {feet} ft up the face"] if feet else []
    return [
        hands.in_hand(actor),
        *hands.on_the_ground(lying),
        *lit,
        *climbing,
        *_chasing(known, actor),
    ]


def _chasing(known: Known, actor: Character) -> list[str]:
    quarry = distance.quarry_of(known.play, actor) if actor.runner else None
    if not (actor.runner and quarry) or quarry is actor:
        return []
    return [
        f"{actor.runner.gap} yd behind {quarry.name}, at {actor.runner.pace.title()}. Everyone "
        f"moves when the round ends, and a Tackle takes {chase.TACKLE_AP} AP kept back."
    ]


def _open_choice(known: Known, actor: Character) -> list[str]:
    choice = actor.pending
    if not choice or choice.chooser != actor.id:
        return []
    names = choice.options if choice.attempt.step is Step.MANEUVER else []
    index = known.play.rulebook.action_index
    maneuvers = (action for name in names for action, _ in index.exact(name))
    gists = (f"{action.label}: {gist(action)[:60]}" for action in maneuvers)
    return [secrecy.text(choice.prompt, known.veils), *gists]
