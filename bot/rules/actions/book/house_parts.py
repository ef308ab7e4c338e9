"""The needs and effects that a house action's data nodes stand for."""

from collections.abc import Callable
from functools import partial

from bot.rules.actions.book.control import seize
from bot.rules.actions.parts import effects, wounding
from bot.rules.actions.parts.action import Act, Does, Effect, Need
from bot.rules.core import belongings, states
from bot.rules.harm import healing
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.house import HouseEffect, HouseNeed, Whom
from bot.rules.model.outcomes import Outcome
from bot.rules.model.stats import Stats
from bot.rules.model.vocabulary import DamageType, Level, Track
from bot.text.names import Index, fold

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
    if node.say:
        return Does(node.say, lambda act: act.play.note(node.say, Outcome.SUCCEEDS))
    kind = kinds.pick(node.condition or node.end or "")
    if node.end:
        return Does(f"The {node.who} loses “{kind.label}”.", partial(_end, node.who, kind))
    return Does(f"The {node.who} gains {effects.described(kind)}", partial(_give, node.who, kind))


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
