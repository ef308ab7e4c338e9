"""The choices on a scene's live messages: its turn card, a private panel, and its tracker."""

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.rules import autoplay
from bot.rules.actions import menu
from bot.rules.model.character import Character, Scene
from bot.store.offer import Offer, Tone
from bot.usecases import turn_card
from bot.usecases.act import TrackerAction
from bot.usecases.adventure import second_chances
from bot.usecases.autoplay import PlayIt, PlayOn
from bot.usecases.battle_map import ShowMap
from bot.usecases.compose import OpenMenu
from bot.usecases.exploring.choices import loot
from bot.usecases.exploring.meeting import Explore
from bot.usecases.fighter_choices import ATTACK, MOVE, Controls
from bot.usecases.rad import RollOwed
from bot.usecases.scene import JoinScene
from bot.usecases.scene_end import EndScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.turn_card import (
    AllAttack,
    AttackOnSharedTurn,
    EndTurn,
    OpenPanel,
    ShowTurnDetails,
    UndoOnCard,
)
from bot.views import battle_map, intentions, secrecy, turn
from bot.views.projection import Known
from bot.views.reports import Line, Page, Panel


def details(scene: int, since: int) -> Offer:
    return Offer.of("Details", ShowTurnDetails(scene=scene, since=since))


def for_card(known: Known, scene: Scene, since: int) -> list[Offer]:
    """The card is everyone's, so `known` is what the whole table knows."""
    up = known.up(scene)
    heroes = [fighter for fighter in up if not fighter.npc]
    is_decided = bool(turn.beaten_sides(known, scene))
    offers = []
    if len(heroes) == 1:
        offers += Controls(known, heroes[0]).offers(attacks=not is_decided)
    elif heroes:
        for foe in [] if is_decided else menu.foes(known.play, heroes[0]):
            attack = AttackOnSharedTurn(scene=scene.id, target=foe.id)
            offers.append(Offer.of(foe.name, attack).listed_in(ATTACK).kept())
        offers.append(Offer.of("My turn", OpenPanel(scene=scene.id), Tone.PRIMARY))
    if (len(heroes) < len(up) or not up) and not scene.runs_itself:
        offers.append(Offer.of("Run turn", OpenPanel(scene=scene.id), Tone.PRIMARY))
    is_unplayed = any(autoplay.plays_itself(scene, fighter) for fighter in up)
    if is_unplayed and autoplay.has_a_person(known.play, scene):
        offers.append(Offer.of("Play on", PlayOn(scene=scene.id)))
    for hero in [x for x in known.play.fighters(scene) if x.owed and not x.npc][:1]:
        roll = RollOwed(character=hero.id, table=hero.owed[0])
        offers.append(Offer.of(f"{hero.name}: {hero.owed[0].label}", roll, Tone.DANGER))
    if battle_map.has_a_picture(known, scene):
        offers.append(Offer.of("Map", ShowMap(scene=scene.id)))
    if heroes:
        end_turn = Offer.of(
            "End turn", EndTurn(scene=scene.id), Tone.PLAIN if is_decided else Tone.PRIMARY
        )
        offers += [
            details(scene.id, since),
            Offer.of("Undo", UndoOnCard(stack=scene.id)),
            end_turn.kept() if heroes[1:] else end_turn,
        ]
    offers += _after_the_fight(known, scene)
    offers += second_chances.offers(known.play, known.scene(scene))
    if heroes and is_decided and not scene.runs_itself:
        offers.append(Offer.of("End scene (GM)", EndScene(scene=scene.id), Tone.DANGER))
    return offers


def _after_the_fight(known: Known, scene: Scene) -> list[Offer]:
    """On a map that is not being explored yet, there must have been someone to beat."""
    is_over = turn.is_won(known, scene) and (scene.progress or turn.beaten_sides(known, scene))
    if not is_over:
        return []
    play, scene = known.play, known.scene(scene)
    victors = [x for x in play.fighters(scene) if not (x.npc or x.down)]
    offers = [*loot(play, scene, victors[0])] if victors else []
    if play.map_of(scene):
        offers.append(Offer.of("Explore", Explore(scene=scene.id), Tone.PRIMARY))
    return offers


def panel(ctx: Context, wanted: Panel, *, replaces: bool) -> Post:
    """The caller's private panel, with a line for what they have just done."""
    scene, known = ctx.play.scenes[ctx.response.scene or 0], ctx.known()
    crew = [known.play.characters[x.id] for x in turn_card.crew(ctx, scene, wanted.actor)]
    held = turn_card.holders(ctx, scene)
    if not crew:
        over = Page("That turn is over", ["The newest turn card shows who is up."])
        run = [OpenPanel(scene=scene.id, actor=npc.id, replaces=True) for npc in held[:1]]
        return reply(over, *(Offer.of("Run a held turn", x) for x in run), replaces=replaces)
    actor = next((x for x in crew if x.id == wanted.actor), None) or turn_card.next_to_act(crew)
    view = turn.panel(known, scene, crew, actor)
    is_held = actor.id not in scene.current
    view.controls = Panel(actor.id if is_held else wanted.actor, wanted.asks_maneuver)
    view.lines = [Line(secrecy.view(ctx.play.events, known.veils))] if ctx.play.events else []
    offers = _for_panel(
        known, scene, crew, Controls(known, actor, crew, wanted.asks_maneuver), held
    )
    if known.viewer.is_gm:
        view.notes.append(intentions.line(known.play, crew))
        play_it = PlayIt(scene=scene.id, actors=[x.id for x in crew], panel=True)
        offers.insert(0, Offer.of("Play it", play_it, Tone.PRIMARY))
    return reply(view, *offers, replaces=replaces)


def _for_panel(
    known: Known, scene: Scene, crew: list[Character], controls: Controls, held: list[Character]
) -> list[Offer]:
    actor, asks = controls.actor, controls.asks_maneuver
    is_decided = bool(turn.beaten_sides(known, scene))

    def redrawn(fighter: Character, *, asks: bool) -> OpenPanel:
        return OpenPanel(scene=scene.id, actor=fighter.id, asks_maneuver=asks, replaces=True)

    undo = UndoOnCard(stack=scene.id, actor_next=actor.id, **controls.origin)
    offers = [Offer.of("Undo", undo)]
    if actor.npc:
        label = f"Maneuvers: {'ask' if asks else 'strike'}"
        offers.append(Offer.of(label, redrawn(actor, asks=not asks)))
    offers += controls.offers(attacks=not is_decided)
    choosable = {fighter.id: fighter for fighter in (*crew, *held)}
    if len(choosable) > 1 and not actor.pending:
        offers += [
            Offer.of(x.name, redrawn(x, asks=asks)).listed_in("Act as…", f"{x.fighter.ap} AP")
            for x in choosable.values()
            if x.fighter
        ]
    if crew[1:] and not (actor.pending or is_decided):
        volley = AllAttack(actors=[member.id for member in crew], **controls.origin)
        offers.insert(0, Offer.of("All attack", volley, Tone.DANGER))
    if actor.at:
        picture = Offer.of("Map", ShowMap(scene=scene.id, mover=actor.id))
        # A group's panel has room for only five buttons.
        offers.append(picture.listed_in(MOVE) if actor.npc and crew[1:] else picture)
    holding = [member.id for member in crew if member.id not in scene.current]
    only_held = len(holding) == len(crew)
    end_turn = EndTurn(scene=scene.id, held=holding, only_held=only_held, **controls.origin)
    offers.append(Offer.of("End turn", end_turn, Tone.PRIMARY))
    offers += _after_the_fight(known, scene)
    if known.viewer.is_gm and is_decided:
        offers.append(Offer.of("End scene", EndScene(scene=scene.id), Tone.DANGER))
    return offers


def for_tracker(scene: Scene) -> list[Offer]:
    if scene.ended or scene.paused:
        return []
    join = Offer.of("Join", JoinScene(scene=scene.id), Tone.PLAIN if scene.round else Tone.PRIMARY)
    act = Offer.of("Act…", OpenMenu())
    next_turn = NextTurn(scene=scene.id, turn=scene.turn)
    if not scene.round:
        first = "Roll Initiative (GM)" if scene.talk else "First turn (GM)"
        return [join.kept(), act, *[Offer.of(first, next_turn)] * (not scene.runs_itself)]

    def offer(action: str, label: str = "") -> Offer:
        return Offer.of(
            label or action, TrackerAction(scene=scene.id, turn=scene.turn, action=action)
        )

    paces = [offer(name) for name in ("Walk", "Double-Time", "Sprint")]
    if scene.chase:  # Every runner picks a pace here, and at the same time.
        paces = [pace.kept() for pace in (offer("Do Nothing", "Stand still"), *paces)]
    end_turn = Offer.of("End turn", next_turn, Tone.PRIMARY)
    return [*paces, offer("Defensive Stance"), end_turn, act, join.kept()]
