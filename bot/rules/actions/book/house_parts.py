"""The needs and effects that a house action's data nodes stand for."""

from collections.abc import Callable
from functools import partial

from bot.rules.actions.book.control import seize
from bot.rules.actions.parts import areas, effects, wounding
from bot.rules.actions.parts.action import ONE, Act, Does, Effect, Need, Targets
from bot.rules.core import belongings, distance, states
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.core.play import Play
from bot.rules.harm import healing, horror
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.house import HouseAction, HouseEffect, HouseNeed, Whom
from bot.rules.model.outcomes import Outcome
from bot.rules.model.squares import Square
from bot.rules.model.stats import Stats
from bot.rules.model.vocabulary import DamageType, Level, Track
from bot.text.names import Index, fold, series
from bot.text.refusal import Refusal

Test = Callable[[Character], bool]


def _whom(act: Act, who: Whom) -> Character:
    return act.actor if who == "actor" else act.target


def need(node: HouseNeed, kinds: Index[c.Kind], stats: Stats) -> Need:
    def made(what: str, holds: Test) -> Need:
        inert = what.replace("{", "{{").replace("}", "}}")  # A refusal is a template.
        refusal = f"{{{node.who}}} must {inert} for that."
        return Need(f"the {node.who} must {what}", lambda a: holds(_whom(a, node.who)), refusal)

    if node.rating:
        key = stats.index.pick(node.rating)
        what = f"have {stats.label(key)} {node.at_least:+}"
        return made(what, lambda one: one.rating(key) >= node.at_least)
    if item := node.item:
        return made(f"carry {item}", partial(_carries, item))
    kind = kinds.pick(node.has or node.lacks or "")
    what = f"{'have' if node.has else 'not have'} “{kind.label}”"
    return made(what, lambda one: one.has(kind) == bool(node.has))


def _carries(name: str, character: Character) -> bool:
    return any(fold(one) == fold(name) for one in belongings.index(character).search(""))


def effect(node: HouseEffect, kinds: Index[c.Kind]) -> Effect:
    if node.damage:
        return wounding.wound
    if node.disarm:
        return effects.drop_weapon()
    if node.push:
        return Does(f"The target is driven back {node.push} ft.", partial(effects.push, node.push))
    if node.wound:
        return _wound(node, node.wound)
    if node.horror:
        return _horror(horror.ALL[node.horror - 1], node.level)
    if node.say:
        return Does(node.say, lambda act: act.play.note(node.say, Outcome.SUCCEEDS))
    kind = kinds.pick(node.condition or node.end or "")
    if node.end:
        return Does(f"The {node.who} loses “{kind.label}”.", partial(_end, node.who, kind))
    return Does(f"The {node.who} gains {effects.described(kind)}", partial(_give, node.who, kind))


def _horror(faced: horror.Horror, level: Level) -> Effect:
    def face(act: Act) -> None:
        play, scene = act.play, act.play.scene_of(act.target)
        if act.target.alive:
            play.note(f"{act.target} faces {faced.name} ({level.title()}).")
            incident = scene.incident if scene else play.new_id()
            horror.face(play, act.target, faced, level.rank, incident, NO_CIRCUMSTANCES)

    return Does(f"The target faces {faced.name} ({level.title()}).", face)


def effects_of(row: HouseAction, nodes: list[HouseEffect], kinds: Index[c.Kind]) -> list[Effect]:
    """What befalls the actor does so once, however many targets there are."""

    def once(step: Effect) -> Effect:
        return Does(step.text, lambda act: None if act.attempt.index else step(act))

    has_several = row.area or row.targets > 1
    return [
        once(effect(node, kinds))
        if has_several and (node.who == "actor" or node.say)
        else effect(node, kinds)
        for node in nodes
    ]


def targets(row: HouseAction) -> Targets:
    """One roll is set against each of several."""
    several = Targets(1, row.targets, each=True, one_roll=True, text=f"up to {row.targets} targets")
    if not row.area:
        return several if row.targets > 1 else ONE
    return several._replace(
        most=limits.FIGHTERS,
        default=partial(_caught, row.area),
        around=partial(_around, row.area),
        text=f"everyone within {row.area} ft of its target or square, or else of its actor",
    )


def _around(feet: int, play: Play, actor: Character, center: Square) -> list[Character]:
    near = (who for who, yards in areas.around(play, actor, center) if round(3 * yards) <= feet)
    return [who for who in near if who is not actor and (actor.npc or not who.offstage)]


def _caught(feet: int, play: Play, actor: Character, named: list[Character]) -> list[Character]:
    """Friend and foe alike. With no positions it is those named, or else every foe."""
    first = named[0] if named else actor
    if not (center := distance.square_of(first)):
        return _caught_by_gaps(feet, play, actor, named)
    caught = _around(feet, play, actor, center)
    if strays := [str(who) for who in named if who not in caught]:
        raise Refusal(f"{series(strays)} must be within {feet} ft of {first} to be caught.")
    return [*named, *(who for who in caught if who not in named)]


def _caught_by_gaps(
    feet: int, play: Play, actor: Character, named: list[Character]
) -> list[Character]:
    """A chase with no map still says how far apart its runners are."""
    first = named[0] if named else actor
    present = (who for who in play.fighters(play.scene_of(actor)) if who is not actor and who.alive)
    apart = {who.id: distance.feet(play, first, who) for who in present}
    trusted = named or [foe for foe in play.enemies_of(actor) if apart[foe.id] is None]
    near = (play.characters[who] for who, gap in apart.items() if gap is not None and gap <= feet)
    known = (who for who in near if actor.npc or not who.offstage)
    return [*trusted, *(who for who in known if who not in trusted)]


def _end(who: Whom, kind: c.Kind, act: Act) -> None:
    healing.end_conditions(act.play, _whom(act, who), kind.id)


def _give(who: Whom, kind: c.Kind, act: Act) -> None:
    bearer = _whom(act, who)
    other = act.actor if who == "target" else act.maybe_target
    if kind is c.PRONE:
        states.knock_down(act.play, bearer)
    elif kind is c.GRAPPLED and who == "target":
        seize(act)
    else:
        sourced = kind.link or kind.lasts is c.Lasts.OTHER_START
        states.gain(act.play, bearer, kind, other if sourced else None)


def _wound(node: HouseEffect, level: Level) -> Effect:
    track = Track.MENTAL if node.type is DamageType.MENTAL else level.track
    kind = DamageType.MENTAL if track is Track.MENTAL else node.type

    def blow(act: Act) -> wounding.Blow:
        threat = effects.threat_from(act, level.rank, kind, act.action.label)
        return wounding.Blow(threat, track=track)

    def deal(act: Act) -> None:
        if (victim := _whom(act, node.who)).alive:
            wounding.deal(act, victim, blow(act))

    text = f"The {node.who} is threatened with {Level.of(track, level.rank).title()} {kind.label}."
    return wounding.Harms(text, deal, blow) if node.who == "target" else Does(text, deal)
