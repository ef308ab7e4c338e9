"""Whips and nunchaku, which are rolled with Reflexes + Unarmed Combat."""

from typing import Any

from bot.rules.actions.book import chokes, control
from bot.rules.actions.book.melee import MELEE, maneuver
from bot.rules.actions.parts import body, defenses, effects, needs, weapons
from bot.rules.actions.parts.action import (
    MAYBE_ONE,
    ONE,
    Act,
    Action,
    Carries,
    Does,
    Options,
    Wield,
    effect,
)
from bot.rules.actions.parts.effects import When, case, inflict, tell
from bot.rules.actions.parts.rolls import Either, Opposed, Realism
from bot.rules.actions.parts.wounding import WeaponDamage
from bot.rules.core import states
from bot.rules.model import conditions as c
from bot.rules.model.conditions import Grip
from bot.rules.model.gear import Trait
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Location, Side

_WHIP = weapons.with_trait("a whip", Trait.WHIP)
_EITHER = weapons.with_trait("a whip or nunchaku", Trait.WHIP, Trait.NUNCHAKU)
_LASH = (("reflexes", defenses.UNARMED),)
_UNATTENDED = case("nobody holds it", lambda act: not act.maybe_target)


def _lash(name: str, surcharge: int, **changes: Any) -> Action:  # noqa: ANN401
    return maneuver(name, surcharge, test=Opposed(_LASH, surcharge=surcharge), **changes)


def _arm(act: Act) -> Location:
    """The one that was aimed at, else the one that holds the weapon."""
    target = act.target
    weapon = target.weapon_to_lose
    aimed = [place.side for place in act.order.locations if place.side]
    armed = [side for side in target.usable_arms if weapon and target.held.get(side) == weapon.name]
    side = next(iter([*aimed, *armed, *target.usable_arms]), Side.RIGHT)
    return Location.LEFT_ARM if side is Side.LEFT else Location.RIGHT_ARM


@effect("The target falls Prone, or is Grappled by that limb and cannot use it.")
def _entangle(act: Act) -> None:
    if act.option == "trip":
        states.knock_down(act.play, act.target)
        return
    control.seize(act, Grip(act.option))
    if act.option == "arm":
        states.gain(act.play, act.target, c.ENTANGLED_ARM, act.actor, location=_arm(act))


ACTIONS = (
    _lash("Standard Strike (whip/nunchaku)", 0, aliases=("Standard Strike",), wields=_EITHER),
    _lash(
        "Disarm Snap", 3, needs=(needs.TARGET_ARMED,), then=(effects.drop_weapon(),), wields=_EITHER
    ),
    _lash(
        "Entangle Limb to Trip or Control",
        0,
        aliases=("Entangle",),
        options=Options("what it does", ("trip", "arm", "leg")),
        then=(_entangle,),
        more_tags=lambda act: tags(Tag.DISPLACE) if act.option == "trip" else tags(),
        wields=_WHIP,
    ),
    Action(
        "Pull Object or Weapon",
        ap=2,
        body=body.WIELDING,
        aliases=("Pull Object",),
        options=Options("the object, if it is not the target's weapon"),
        test=Either(_UNATTENDED, Realism(_LASH), Opposed(_LASH, surcharge=3)),
        then=(
            When(
                case("it is the target's weapon", lambda act: act.maybe_target and not act.option),
                (effects.drop_weapon(),),
                (tell("{actor} yanks it free.", Outcome.PULLED_FREE),),
            ),
        ),
        more_tags=lambda act: MELEE if act.maybe_target else tags(),
        targets=MAYBE_ONE,
        wields=_WHIP,
    ),
    Action(
        "Whip-Crack Intimidation or Distraction",
        ap=2,
        body=body.WIELDING,
        aliases=("Whip-Crack",),
        test=Opposed(_LASH, defenses.DISCIPLINE, 1),
        then=(effects.taunt,),
        always=(effects.wear_out_tactic,),
        skip=effects.tactic_is_stale,
        tags=tags(Tag.HOSTILE),
        carries=Carries.VOICE,
        targets=ONE,
        wields=_WHIP,
    ),
    Action(
        "Intimidating Whirling Whip or Nunchaku Flurry",
        ap=4,
        body=body.Demand(body.Hands.WEAPON, body.Posture.UPRIGHT, moves=False),
        aliases=("Flurry",),
        test=Opposed(against=defenses.DISCIPLINE, surcharge=1),
        then=(effects.taunt, inflict(c.HESITANT)),
        always=(effects.wear_out_tactic,),
        skip=effects.tactic_is_stale,
        tags=tags(Tag.HOSTILE),
        targets=needs.ENEMIES,
        carries=Carries.SIGHT,
        wields=Wield("a weapon to flourish", lambda weapon: weapon.melee),
    ),
    _lash(
        "Neck Catch",
        3,
        ap=4,
        amount=chokes.SLOW_CHOKE,
        needs=chokes.FOR_A_SLOW_CHOKE,
        then=(
            WeaponDamage(location=Location.NECK),
            Does(
                "The target is Grappled by the neck, and falls unconscious if that lasts 6 to 12 "
                "rounds. A friend can Break Hold for them.",
                lambda act: chokes.choke(act, Grip.NECK),
            ),
        ),
        wields=_WHIP,
    ),
)
