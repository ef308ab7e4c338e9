"""Stopping someone who moves past, and withdrawing without being stopped."""

from bot.rules.actions.book.control import seize
from bot.rules.actions.parts import body, defenses, effects, weapons
from bot.rules.actions.parts.action import (
    ONE,
    Act,
    Action,
    Does,
    Effect,
    Need,
    Resistance,
    Targets,
    Test,
    Wield,
    effect,
)
from bot.rules.actions.parts.effects import case, inflict, knock_down
from bot.rules.actions.parts.rolls import Either, Opposed
from bot.rules.actions.parts.wounding import wound
from bot.rules.core import distance, states, threats
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.sheet import Edge, Timer
from bot.rules.model.tags import Tag, tags
from bot.rules.rounds import chase

_CLOSE_SKILLS = ((defenses.ARMED,), (defenses.UNARMED,), (defenses.SHIELD,))


@effect("Uses this round's one free interception, or 2 reserved AP at a chase's contact.")
def _spend_interception(act: Act) -> None:
    states.lose(act.play, act.target, c.EXPOSED_RETREAT, other=act.actor, quietly=True)
    if act.play.turns_of(act.actor) and not act.at_contact:
        states.gain(act.play, act.actor, c.INTERCEPTED)


_CAN_INTERCEPT = (
    Need(
        "this round's interception is unused",
        lambda act: not act.actor.has(c.INTERCEPTED),
        "{actor} has used this round's free interception.",
    ),
    Need(
        "the actor is aware",
        lambda act: not act.actor.unaware,
        "{actor} is unaware, and cannot react.",
    ),
    Need(
        "the mover has not withdrawn",
        lambda act: not act.target.has(c.DISENGAGED, other=act.actor),
        "{target} has withdrawn cleanly from {actor}.",
    ),
)
_FAILED_WITHDRAW = case(
    "the mover failed to Withdraw", lambda act: act.target.has(c.EXPOSED_RETREAT, other=act.actor)
)


def _interception(
    name: str,
    test: Test,
    *then: Effect,
    wields: Wield | None = None,
    more: tuple[Tag, ...] = (),
    takes: body.Demand,
) -> Action:
    return Action(
        f"Intercepting {name}",
        ap=0,
        body=takes,
        price=lambda act: chase.TACKLE_AP * act.at_contact,
        test=test,
        needs=_CAN_INTERCEPT,
        then=then,
        always=(_spend_interception,),
        tags=tags(Tag.HOSTILE, Tag.ATTACK, Tag.MELEE, Tag.INTERRUPTING, *more),
        targets=ONE,
        wields=wields,
        reaction=True,
    )


def _unless_exposed(pools: tuple[tuple[str, ...], ...], *against: str) -> Either:
    opposed = Opposed(pools, Resistance(against), any_skill=True)
    return Either(_FAILED_WITHDRAW, None, opposed)


def _through_the_move(act: Act) -> Timer | None:
    """A runner's move comes when the round ends, and not on their turn."""
    return Timer(edge=Edge.ROUND_END) if act.actor.runner else None


@effect("That foe cannot intercept this turn.")
def _disengage(act: Act) -> None:
    states.lose(act.play, act.actor, c.EXPOSED_RETREAT, other=act.target, quietly=True)
    states.gain(act.play, act.actor, c.DISENGAGED, act.target, timer=_through_the_move(act))


@effect("That foe may spend an interception to Block, Trip or Grab with no further roll.")
def _leave_opening(act: Act) -> None:
    states.gain(act.play, act.actor, c.EXPOSED_RETREAT, act.target, timer=_through_the_move(act))
    if not act.target.has(c.INTERCEPTED):
        for name in ("Block", "Trip", "Grab", "Attack"):
            effects.offer(act, act.target, f"Intercepting {name}", act.actor)


def _cannot_interfere(act: Act) -> str | None:
    return f"{act.target} cannot interfere." if act.target.helpless or act.unaware else None


def _in_melee_with(play: Play, actor: Character, named: list[Character]) -> list[Character]:
    def threatens(foe: Character) -> bool:
        known = distance.feet(play, foe, actor) is not None and not foe.unseen
        return known and distance.within(play, foe, actor, threats.reach_of(play, foe))

    return named or list(filter(threatens, play.enemies_of(actor)))[:12]


ACTIONS = (
    _interception("Attack", Opposed(), wound, wields=weapons.CLOSE, takes=body.WIELDING),
    _interception(
        "Block",
        _unless_exposed(_CLOSE_SKILLS, *defenses.FOOTWORK.skills, "cloak_and_dagger"),
        inflict(c.BLOCKED),
        more=(Tag.CATCH,),
        takes=body.STANDING,
    ),
    _interception(
        "Trip",
        _unless_exposed(_CLOSE_SKILLS, defenses.ATHLETICS, defenses.UNARMED, defenses.SHIELD),
        knock_down,
        more=(Tag.DISPLACE, Tag.CATCH),
        takes=body.UNHANDED,
    ),
    _interception(
        "Grab",
        _unless_exposed(((defenses.UNARMED,),), *defenses.MELEE.skills),
        Does("The target is Grappled, and its movement ends.", seize),
        more=(Tag.CATCH,),
        takes=body.GRIPPING,
    ),
    Action(
        "Withdraw",
        ap=2,
        body=body.CRAWLING,
        test=Opposed(
            (*_CLOSE_SKILLS, (defenses.ATHLETICS,)), Resistance(defenses.MELEE.skills), 1, True
        ),
        then=(_disengage,),
        otherwise=(_leave_opening,),
        tags=tags(Tag.MOVE),
        targets=Targets(1, 12, _in_melee_with, each=True),
        skip=_cannot_interfere,
        verb="withdraws from",
    ),
)
