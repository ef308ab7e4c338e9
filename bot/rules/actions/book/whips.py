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
    Need,
    Options,
    Wield,
    effect,
)
from bot.rules.actions.parts.effects import case, inflict
from bot.rules.actions.parts.rolls import Either, Opposed, Realism
from bot.rules.actions.parts.wounding import WeaponDamage
from bot.rules.core import distance, litter, states
from bot.rules.model import conditions as c
from bot.rules.model.conditions import Grip
from bot.rules.model.gear import Trait
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Location, Side
from bot.text.names import index_of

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


def _in_the_targets_hand(act: Act) -> str | None:
    if not act.maybe_target:
        return None
    if not act.option:
        return act.target.weapon_to_lose.name if act.target.weapon_to_lose else None
    held = index_of("thing in hand", dict.fromkeys(act.target.held.values()))
    return next(iter(held.candidates(act.option)), None)


@effect("It is pulled from the target's hand, or from where it lies, to the actor's feet.")
def _pull(act: Act) -> None:
    play, here = act.play, distance.square_of(act.actor)
    if thing := _in_the_targets_hand(act):
        litter.knock_from(play, act.target, thing, here)
        play.note(f"{act.target}'s {thing} lands at {act.actor}'s feet.", Outcome.DISARMED)
        return
    about = litter.around(play, act.actor)
    names = index_of("thing", dict.fromkeys(x.item.name for x in about)).candidates(act.option)
    lying = next((x for x in about if x.item.name in names), None)
    reach = distance.reach(play, act.weapon)
    if lying and here and lying.at and distance.touches(play, act.actor, here, lying.at, reach):
        lying.at = here
    play.note(f"{act.actor} yanks it free.", Outcome.PULLED_FREE)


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
        needs=(
            Need(
                "with a target and no object, they hold a weapon",
                lambda act: act.option or not act.maybe_target or act.target.weapon_to_lose,
                "{target} has no weapon in hand.",
                advice="Name another object with option.",
            ),
        ),
        then=(_pull,),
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
        carries=Carries.WEAPON,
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
