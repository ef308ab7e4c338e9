"""Effects that several families share."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.actions.parts.action import Act, Does, Effect, Need, effect
from bot.rules.core import litter, moves, states
from bot.rules.ground.floods import straight_steps
from bot.rules.harm import blows, hazards, lingering, trauma
from bot.rules.model import conditions as c
from bot.rules.model import limits, squares
from bot.rules.model.character import Character
from bot.rules.model.events import Gait, Offered
from bot.rules.model.order import Order
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import Wound
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import DamageType, Level


def described(kind: c.Kind) -> str:
    """A condition as the action reference gives it."""
    when = "" if kind.lasts in {c.Lasts.CLEARED, c.Lasts.SCENE} else f" {kind.lasts.value}"
    return f"“{kind.label}”{when}. {kind.summary}"


def gain(kind: c.Kind, *, toward_target: bool = False) -> Does:
    """The actor takes a condition."""

    def apply(act: Act) -> None:
        other = act.target if toward_target else None
        old = act.actor.condition(kind, other=other)
        stack = min(kind.stacks_to, (max(1, old.amount) if old else 0) + 1)
        states.gain(act.play, act.actor, kind, other, amount=stack)

    return Does(f"The actor gains {described(kind)}", apply)


def inflict(kind: c.Kind) -> Does:
    """The target takes a condition from the actor."""

    def apply(act: Act) -> None:
        sourced = kind.link or kind.lasts is c.Lasts.OTHER_START
        states.gain(act.play, act.target, kind, act.actor if sourced else None)

    return Does(f"The target gains {described(kind)}", apply)


def tell(text: str, outcome: Outcome | None = None, *, about: str | None = None) -> Does:
    """For what the book leaves to the story."""
    plain = text.format(actor="the actor", target="the target", weapon="weapon")
    in_reference = plain[0].upper() + plain[1:] if about is None else about
    return Does(in_reference, lambda act: act.play.note(act.fill(text), outcome))


class When(NamedTuple):
    need: Need
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()

    @property
    def text(self) -> str:
        then, otherwise = (" ".join(e.text for e in es) for es in (self.then, self.otherwise))
        return f"If {self.need.text}: {then}" + (f" Otherwise: {otherwise}" if otherwise else "")

    def branch(self, act: Act) -> tuple[Effect, ...]:
        return self.then if self.need.holds(act) else self.otherwise

    def __call__(self, act: Act, /) -> None:
        for step in self.branch(act):
            step(act)


def in_play(act: Act, steps: tuple[Effect, ...]) -> list[Effect]:
    """The effects that would be applied as things stand, with each `When` decided."""
    return [e for step in steps for e in (step.branch(act) if isinstance(step, When) else (step,))]


def case(text: str, holds: Callable[[Act], object]) -> Need:
    """A question for `When` or `Either`, which never refuses."""
    return Need(text, holds, "")


@effect("The target falls Prone, and its movement ends.")
def knock_down(act: Act) -> None:
    states.knock_down(act.play, act.target)


def dislodge(
    act: Act,
    victim: Character,
    feet: int = 0,
    gait: Gait = Gait.PUSHED,
    toward: Square | None = None,
) -> bool:
    """Force someone away from the actor. Returns whether the ground said how far they went."""
    play = act.play
    start = victim.at
    went = moves.force(play, victim, act.actor, feet, gait, toward)
    rider = play.rider_of(victim)
    over_the_edge = rider.fighter.height if rider and rider.fighter else 0
    if rider and rider.fighter and over_the_edge:
        rider.fighter.height = 0
        states.unhorse(play, rider)
        rider.fighter.falling += over_the_edge
    hazards.come_down(play, victim)
    if went and start and victim.at:
        path = [step.square for step in straight_steps(start, victim.at)]
        lingering.cross(play, rider or victim, gait, path)
    return went is not None


def push(feet: int, act: Act) -> None:
    if not dislodge(act, act.target, feet):
        text = f"{act.target} is driven back {feet} ft, or to an obstacle."
        act.play.note(text, Outcome.PUSHED, amount=feet)


def landing(act: Act, near: Character, feet: int = 0) -> Square | None:
    """That character's square, or so many feet beyond it."""
    if not (near.at and act.actor.at and feet):
        return near.at
    way = squares.heading(act.actor.at, near.at)
    return (near.at, *act.play.ground_of(near).straight(near.at, way, feet))[-1]


def drop_weapon(feet_per_point: int = 0) -> Does:
    def apply(act: Act) -> None:
        target = act.target
        if not (weapon := target.weapon_to_lose):
            act.play.note(f"{target} has nothing to drop.")
            return
        feet = feet_per_point * act.margin
        litter.knock_from(act.play, target, weapon.name, landing(act, target, feet))
        where = f"{feet} ft away" if feet else "within reach"
        act.play.note(f"{target}'s {weapon.name} lands {where}.", Outcome.DISARMED)

    far = f", {feet_per_point} ft away for each point over the TN" if feet_per_point else ""
    return Does(f"The target drops the weapon in hand{far}.", apply)


def threat_from(act: Act, rank: int, damage_type: DamageType, means: str) -> blows.Threat:
    source = f"{act.actor.name}: {means}"
    note = act.order.note[: limits.NOTE]
    return blows.Threat(rank, damage_type, source, note, secret=act.actor.offstage)


def shake(act: Act, victim: Character, *, by_enemy: bool = True) -> bool:
    """One Shaken that can never become anything worse."""
    scene = act.play.scene_of(victim)
    wound = Wound(
        level=Level.SHAKEN,
        type=DamageType.MENTAL,
        source=f"{act.actor.name}: {act.action.label}",
        taunt_in=(scene.id if scene else 0) if by_enemy else None,
        secret=act.actor.offstage,
    )
    return trauma.record(act.play, victim, wound, overflows=False) is not None


@effect("The target takes one Shaken, at most once a turn, and it never escalates.")
def taunt(act: Act) -> None:
    if act.target.has(c.TAUNTED):
        act.play.note(f"{act.target} has been Shaken once this turn already.", Outcome.NO_EFFECT)
    elif shake(act, act.target):
        act.attempt.landed += 1
        if act.play.turns_of(act.target):
            states.gain(act.play, act.target, c.TAUNTED)


@effect("The same tactic will not work on that target again until the GM says things changed.")
def wear_out_tactic(act: Act) -> None:
    states.gain(act.play, act.target, c.UNIMPRESSED, act.actor, tactic=act.action.name)


def tactic_is_stale(act: Act) -> str | None:
    if act.target.down:
        return f"{act.target} is past noticing."
    seen = (c.UNIMPRESSED.id, act.actor.id, act.action.name)
    if any((x.name, x.other, x.tactic) == seen for x in act.target.conditions):
        return f"{act.target} has seen that before. It works again after the GM's /scene shift."
    return None


def offer(act: Act, who: Character, action: str, target: Character | None = None) -> None:
    order = Order(action=action, actor=who.id, targets=[target.id] if target else [])
    act.play.emit(Offered(who=str(who), label=action, order=order))
