"""Whether a state still has what sustains it. `states.tidy` ends those that do not."""

from collections.abc import Callable

from bot.rules.core import distance, hands, stowing
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import UNARMED, Character
from bot.rules.model.conditions import Grip, Limbs, Rests, Support
from bot.rules.model.gear import Trait
from bot.rules.model.sheet import Condition
from bot.rules.model.vocabulary import Pace

OUTLAST_DEATH = {c.DISPERSED, c.PRONE, c.BOUND}


def _is_tied(character: Character, *limbs: Limbs) -> bool:
    binding = character.condition(c.BOUND)
    return binding is not None and (binding.limbs or Limbs.HANDS) in limbs


def has_use_of_arms(character: Character) -> bool:
    return not (character.has(c.RESTRAINED) or _is_tied(character, Limbs.HANDS, Limbs.ALL))


def can_stand(character: Character) -> bool:
    """Whether they can set their feet, even if they cannot go anywhere."""
    return not (
        character.has(c.RESTRAINED, c.HELPLESS) or _is_tied(character, Limbs.LEGS, Limbs.ALL)
    )


def is_tied_fast(character: Character) -> bool:
    return _is_tied(character, Limbs.ALL)


def _has_use_of_legs(character: Character) -> bool:
    held = character.has(*c.HOLDS, c.HOSTAGE, c.PINNED, c.HELPLESS)
    return not (held or _is_tied(character, Limbs.LEGS, Limbs.ALL))


def _holds_from_behind(holder: Character, held: Character) -> bool:
    hold = held.condition(*c.HOLDS, other=holder)
    return hold is not None and hold.grip is Grip.REAR


def is_at_mercy(victim: Character, captor: Character) -> bool:
    """Whether someone can no longer spoil an execution. Tied hands alone are not enough."""
    if victim.helpless or _is_tied(victim, Limbs.ALL):
        return True
    if victim.has(c.BOUND) and victim.has(*c.HOLDS):
        return True
    return victim.has(c.RESTRAINED, other=captor) and _holds_from_behind(captor, victim)


def cannot_turn(victim: Character, toward: Character) -> bool:
    fixed = victim.helpless or victim.has(c.RESTRAINED) or _is_tied(victim, Limbs.ALL)
    return fixed or victim.has(c.UNAWARE) or _holds_from_behind(toward, victim)


def is_prolonged(play: Play, bearer: Character, condition: Condition) -> bool:
    """Whether it outlasts its timer, as a Rear Position does on someone who cannot turn."""
    other = play.find(condition.other)
    return condition.is_a(c.REAR_POSITION) and other is not None and cannot_turn(other, bearer)


def holds_of(play: Play, holder: Character) -> list[tuple[Character, Condition]]:
    return [
        (held, hold)
        for held in play.characters.values()
        for hold in held.conditions
        if hold.other == holder.id and hold.is_a(*c.HOLDS)
    ]


def hands_on(held: Character, holder: Character) -> int:
    """The hands that a hold takes, with any choke. A whip's takes none but the whip's own."""
    return max(
        (
            condition.hands
            for condition in held.conditions
            if condition.other == holder.id and condition.is_a(*c.HOLDS, c.CHOKED)
        ),
        default=0,
    ) * (not _is_on_a_whip(held, holder))


def _is_on_a_whip(held: Character, holder: Character) -> bool:
    hold = held.condition(*c.HOLDS, other=holder)
    return hold is not None and hold.by_whip


def _is_gripped(play: Play, held: Character, holder: Character, hold: Condition) -> bool:
    """Where there are too few hands or whips for every hold, the first are kept."""
    room = len(holder.usable_arms)
    whips = sum(weapon.has(Trait.WHIP) and holder.is_ready(weapon) for weapon in holder.weapons)
    for victim, other in holds_of(play, holder):
        if other.by_whip:
            whips -= 1
        else:
            room -= hands_on(victim, holder)
        if victim is held:
            break
    return (whips if hold.by_whip else room) >= 0


def _is_wielded(wielder: Character, name: str | None) -> bool:
    if name in {None, UNARMED}:
        return True
    weapon = hands.weapon_called(wielder, name or "")
    return weapon is not None and wielder.is_ready(weapon)


def _attends_to(captor: Character, hostage: Character) -> bool:
    aims_elsewhere = captor.has(c.AIMING) and not captor.has(c.AIMING, other=hostage)
    return not (aims_elsewhere or captor.has(c.FEIGNING, c.RETREATING))


_OF_THE_BEARER: dict[Support, Callable[[Character], bool]] = {
    Support.FOOTING: lambda bearer: not bearer.has(c.PRONE),
    Support.FREE_LEGS: _has_use_of_legs,
    Support.FREE_ARMS: has_use_of_arms,
    Support.FREE_BODY: lambda bearer: not bearer.has(c.RESTRAINED, c.HELPLESS),
    Support.MOTION: lambda bearer: bearer.pace is not Pace.STILL,
    Support.SUBMERGED: lambda bearer: bearer.has(c.UNDERWATER),
    Support.SURFACED: lambda bearer: bearer.has(c.SWIMMING),
    Support.STANCE: lambda bearer: bearer.has(c.DEFENSIVE_STANCE),
}


def _is_there(play: Play, bearer: Character, condition: Condition, support: Support) -> bool:
    if support in _OF_THE_BEARER:
        return _OF_THE_BEARER[support](bearer)
    if not (other := play.find(condition.other)):
        return True
    if support is Support.OTHERS_ARMS:
        return has_use_of_arms(other)
    if support is Support.BUOYED:
        is_near = distance.within(play, bearer, other, distance.reach(play))
        return is_near and not other.has(c.UNDERWATER)
    if support is Support.GRIP:
        return _is_gripped(play, bearer, other, condition)
    if support is Support.HOLD:
        return bearer.has(*c.HOLDS, other=other)
    if support is Support.THREAT:
        in_power = not condition.at_mercy or is_at_mercy(bearer, other)
        return in_power and _is_wielded(other, other.threatens_with) and _attends_to(other, bearer)
    assert support is Support.SIGHT
    return other.alive and not other.has(c.HIDDEN) and distance.in_sight(play, bearer, other)


def is_gone(play: Play, bearer: Character, condition: Condition) -> bool:
    """Whether anything that a state's kind declares as sustaining it is missing."""
    kind = play.kind(condition)
    if kind is None:
        return False
    if (not bearer.alive and kind not in OUTLAST_DEATH) or (kind.takes_effort and bearer.down):
        return True
    if condition.other is not None:
        other = play.find(condition.other)
        if other is None or (kind.kept_up_by_other and other.helpless):
            return True
        most = play.tables.numbers.long_reach_feet if condition.by_whip else distance.reach(play)
        if kind.rests is Rests.TOGETHER and not distance.within(play, bearer, other, most):
            return True
    return not all(_is_there(play, bearer, condition, support) for support in kind.sustained_by)


def _has_a_hostage(play: Play, captor: Character) -> bool:
    return any(hostage.has(c.HOSTAGE, other=captor) for hostage in play.characters.values())


def in_tow(play: Play, bearer: Character) -> float:
    """The pounds of those whom someone holds, and of any rider, with all that they haul."""
    weight_of = play.tables.pounds_of
    pounds = sum(weight_of(held.size) + held.carried for held, _ in holds_of(play, bearer))
    rider = play.rider_of(bearer)
    return pounds + (weight_of(rider.size) + rider.hauled if rider else 0)


def follow_holds(play: Play) -> bool:
    """Give each holder's hands their grips, and the weight that they would drag.

    Returns whether anyone holds another.
    """
    holders = {
        hold.other
        for held in play.characters.values()
        for hold in held.conditions
        if hold.is_a(*c.HOLDS)
    }
    for holder in play.characters.values():
        if holder.threatens_with and not _has_a_hostage(play, holder):
            holder.threatens_with = None
        if not (holder.gripping or holder.in_tow or holder.id in holders):
            continue
        victims = [held for held, _ in holds_of(play, holder)]
        holder.in_tow = in_tow(play, holder)
        stowed = hands.grip_with(holder, sum(hands_on(held, holder) for held in victims))
        stowing.tell_of(play, holder, stowed, gm_only=holder.offstage)
    return bool(holders)
