"""Strikes, the maneuvers that share their roll, and ways to prepare for them."""

from dataclasses import replace
from typing import Any

from bot.rules.actions.parts import body, build, defenses, effects, handling, needs, weapons
from bot.rules.actions.parts.action import (
    ONE,
    Act,
    Action,
    Carries,
    Moot,
    Need,
    Resistance,
    effect,
    rulebook_of,
)
from bot.rules.actions.parts.effects import gain, knock_down
from bot.rules.actions.parts.rolls import Opposed, Varies
from bot.rules.actions.parts.wounding import WeaponDamage, passes_through, wound
from bot.rules.core import distance, states
from bot.rules.model import conditions as c
from bot.rules.model.character import UNARMED
from bot.rules.model.gear import Trait
from bot.rules.model.order import Part
from bot.rules.model.stats import Pool
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace

MELEE = tags(Tag.HOSTILE, Tag.ATTACK, Tag.MELEE)
TOPPLING = MELEE | {Tag.DISPLACE}


@effect("The target is driven back 5 ft, and 5 more for each 2 points over the TN.")
def _push(act: Act) -> None:
    effects.push(5 * (1 + act.margin // 2), act)


@effect("The actor cannot attack that target again this turn.")
def _let_it_sink_in(act: Act) -> None:
    if act.play.turns_of(act.actor):
        states.gain(act.play, act.actor, c.INSULTED, act.target)


@effect(f"{c.AIMING.summary} Lost on attacking, switching target, Sprinting or other work.")
def take_aim(act: Act) -> None:
    old = act.actor.condition(c.AIMING, other=act.target)
    stack = min(c.AIMING.stacks_to, max(1, old.amount) + 1 if old else 1)
    spot = next(iter(act.order.locations), old.location if old else None)
    states.gain(act.play, act.actor, c.AIMING, act.target, amount=stack, location=spot)


@effect("A weapon that is named becomes the one for the next attack.")
def _take_up_weapon(act: Act) -> None:
    if act.order.weapon:
        weapon = weapons.named(act.actor, act.order.weapon)
        act.actor.last_weapon = weapon.name if weapon else UNARMED
        if aim := act.actor.condition(c.AIMING):
            aim.tactic = act.actor.last_weapon


ONE_LOCATION = Moot(
    Part.LOCATIONS, lambda act: len(act.order.locations) > 1, "that action takes only one"
)


def apply_aim(act: Act) -> None:
    """Carry the Hit Location chosen while aiming into the attack."""
    aim = act.maybe_target and act.actor.condition(c.AIMING, other=act.target)
    if aim and not act.order.locations and Tag.ATTACK in act.tags:
        act.order.locations = [aim.location] if aim.location else []


def reposition(method: str, pool: Pool, margin: int, *aliases: str) -> Action:
    return Action(
        f"Reposition Behind Opponent ({method})",
        ap=2,
        body=body.FOOTWORK,
        aliases=(f"Reposition ({method})", *aliases),
        test=Opposed((pool,), Resistance(defenses.FOOTWORK.skills), margin),
        then=(gain(c.REAR_POSITION, toward_target=True),),
        targets=ONE,
        verb="circles",
        carries=Carries.TOUCH,
    )


STRIKE = Action(
    "Unarmed or Melee Weapon Attack",
    ap=2,
    body=body.WIELDING,
    aliases=("Strike", "Melee Attack"),
    test=Opposed(),
    then=(wound,),
    tags=MELEE,
    targets=ONE,
    wields=weapons.CLOSE,
    verb="attacks",
)


def maneuver(name: str, surcharge: int, **changes: Any) -> Action:  # noqa: ANN401
    """A variation on the strike."""
    plain = replace(STRIKE, name=name, aliases=(), verb="", test=Opposed(surcharge=surcharge))
    return replace(plain, **changes)


def _snaps(act: Act) -> bool:
    return bool(act.weapon and act.weapon.has(Trait.WHIP, Trait.NUNCHAKU))


_FREE_TO_LUNGE = Need(
    "the actor is not held or Pinned, unless by the target",
    lambda act: (
        (act.hostile and act.actor.has(*c.HOLDS, other=act.target))
        or not act.actor.has(*c.HOLDS, c.PINNED, c.HOSTAGE)
    ),
    "{actor} is held fast, and cannot get to {target}.",
)

# What a player may turn an ordinary exchange into, once the dice are known.
MANEUVERS = (
    STRIKE,
    maneuver(
        "Disarm",
        2,
        test=Opposed(surcharge=Varies("2, or 3 as a Disarm Snap", lambda act: 2 + _snaps(act))),
        needs=(needs.TARGET_ARMED,),
        then=(effects.drop_weapon(5),),
    ),
    maneuver(
        "Trip, Sweep or Takedown",
        2,
        aliases=("Trip", "Sweep", "Takedown"),
        needs=(needs.TARGET_UP,),
        then=(knock_down,),
        tags=TOPPLING | {Tag.CATCH},
    ),
    maneuver("Push Back", 1, aliases=("Push Back", "Shove"), then=(_push,), tags=TOPPLING),
    maneuver("Feint", 1, then=(gain(c.FEINT, toward_target=True),)),
    maneuver(
        "Tackle",
        2,
        needs=(_FREE_TO_LUNGE,),
        then=(knock_down, wound),
        tags=TOPPLING | {Tag.CATCH},
        wields=weapons.BARE,
        body=body.STANDING,
    ),
    maneuver(
        "Insulting/Embarrassing Strike",
        0,
        aliases=("Insult", "Insulting Strike"),
        needs=(needs.TARGET_AWAKE,),
        then=(effects.taunt,),
        always=(effects.wear_out_tactic,),
        afterward=(_let_it_sink_in,),
        skip=effects.tactic_is_stale,
    ),
)


GISTS = {
    "Strike": "wound",
    "Disarm": "their weapon flies",
    "Trip": "they fall Prone",
    "Push Back": "drive them back",
    "Feint": "−2 TN next time",
    "Tackle": "floor and wound",
    "Insult": "one Shaken",
}
"""Each maneuver in a few words, by its label."""


def open_maneuvers(act: Act) -> list[Act]:
    """What this exchange could become, with the weapon and the position that it began with."""

    def is_open(other: Act) -> bool:
        action = other.action
        suits = action.wields is not weapons.BARE or act.tool.name == UNARMED
        stale = (action.skip and action.skip(other)) or passes_through(other)
        suits = suits and not handling.cost(other)
        wanted = (*build.NEEDS, *handling.NEEDS, *action.needs)
        return suits and not stale and all(need.holds(other) for need in wanted)

    own = [one for one in rulebook_of(act.play).actions if one.is_house_maneuver]
    return list(filter(is_open, map(act.as_action, (*MANEUVERS, *own))))


_NOT_RUNNING = Need(
    "in a chase, standing still",
    lambda act: not act.actor.runner or act.actor.runner.pace is Pace.STILL,
    "{actor} cannot Brace on the move.",
    remedy="Do Nothing",
)

ACTIONS = (
    *MANEUVERS,
    maneuver(
        "Monkey Stomp",
        0,
        needs=(
            Need(
                "the target is Prone, held or helpless",
                lambda act: act.target.has(c.PRONE, c.BOUND, *c.HOLDS) or act.target.helpless,
                "{target} must be Prone, Grappled or otherwise at a disadvantage.",
                remedy="Trip",
            ),
        ),
        then=(WeaponDamage(threshold_change=-4),),
        body=body.STANDING,
        wields=weapons.BARE,
    ),
    Action(
        "Aim",
        ap=2,
        body=body.UNHANDED,
        then=(take_aim, _take_up_weapon),
        reads=(Part.LOCATIONS, Part.WEAPON),
        moot=(ONE_LOCATION,),
        tags=tags(Tag.STEADY),
        targets=ONE,
        verb="aims at",
        needs=(
            Need(
                "not Sprinting",
                lambda act: not act.actor.has(c.SPRINTING),
                "{actor} cannot Aim at a Sprint.",
            ),
            Need(
                "the target is seen",
                lambda act: not act.target.has(c.HIDDEN),
                "{target} is Hidden.",
                remedy="Surprise Test",
            ),
            Need(
                "a clear line to the target",
                lambda act: distance.in_sight(act.play, act.actor, act.target),
                "A wall is in the way.",
            ),
        ),
    ),
    Action(
        "Brace",
        ap=2,
        body=body.Demand(body.Hands.NONE, body.Posture.PLANTED, moves=False),
        needs=(needs.not_being(c.BRACED), _NOT_RUNNING),
        then=(gain(c.BRACED),),
    ),
    Action(
        "Defensive Stance",
        ap=2,
        body=body.UNHANDED,
        aliases=("Defensive Stance", "Defend"),
        needs=(needs.not_being(c.DEFENSIVE_STANCE),),
        then=(gain(c.DEFENSIVE_STANCE),),
    ),
    Action(
        "Bodyguard",
        ap=2,
        body=body.STANDING,
        needs=(needs.FREE_ARMS, _FREE_TO_LUNGE),
        then=(gain(c.BODYGUARD, toward_target=True),),
        targets=ONE,
        verb="guards",
        carries=Carries.TOUCH,
    ),
    reposition(
        "Unarmed Combat", (defenses.UNARMED,), 2, "Reposition", "Reposition Behind Opponent"
    ),
)
