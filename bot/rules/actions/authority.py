"""The parts of an order that only the GM may give."""

from collections.abc import Callable, Iterator

from bot.rules.actions.parts import reach
from bot.rules.actions.parts.action import Act
from bot.rules.actions.parts.rolls import is_on_request
from bot.rules.core import contests
from bot.rules.model.character import Character
from bot.rules.model.conditions import BRACED, EXPOSED_RETREAT, HAD_THE_CHANCE
from bot.rules.model.dice import total
from bot.rules.model.order import Order
from bot.rules.model.situations import Situation
from bot.rules.model.tags import Tag
from bot.text.refusal import Refusal


def check_player(act: Act, is_theirs: Callable[[Character], bool]) -> None:
    """Refuse what a player may not decide. It takes a plan, so that default targets count too."""
    if what := next(_overreach(act, is_theirs), None):
        raise Refusal(f"{what} is for the GM. Leave that option out, or ask them.")
    if _intercepts_nothing(act):
        raise Refusal(f"An interception meets {act.target}'s movement, on their turn. Wait for it.")
    for target in act.targets:
        scene = act.play.scene_of(target)
        if scene and scene is not act.play.scene_of(act.actor):
            raise Refusal(f"{target} is in a scene that {act.actor} is not. Use /scene join there.")


def without_rulings(order: Order) -> Order:
    """What a GM ruled for one action does not carry over when a player repeats it."""
    rulings = {"defense": None, "tn": None, "shield": None, "skill": None, "amount": None}
    return order.model_copy(update=rulings) if order.by_gm else order


def _overreach(act: Act, is_theirs: Callable[[Character], bool]) -> Iterator[str]:
    order, allowed = act.order, act.action.players_amount
    if order.force:
        yield "Forcing an action"
    if order.shield is not None:
        yield "Ruling on a shield"
    if len(order.locations) > 1:
        yield "Splitting a hit"
    if order.defense and not all(map(is_theirs, act.targets)):
        yield "Choosing another's defense"
    if order.amount is not None and allowed is not None and order.amount not in allowed:
        yield f"An amount of {order.amount} on {act.action.label}"
    if order.tn is not None and not _only_raises_tn(act):
        yield "Setting that TN"
    if lifted := _lifted_situation(act):
        yield f"Doing away with the {lifted}"


def _intercepts_nothing(act: Act) -> bool:
    """Otherwise it would be a free attack every round."""
    timed = Tag.INTERRUPTING in act.action.tags and act.play.turns_of(act.actor)
    if not timed or act.at_contact:
        return False
    mover = act.target.fighter
    set_off = act.actor.has(HAD_THE_CHANCE, other=act.target) or act.target.has(EXPOSED_RETREAT)
    still = act.target.has(BRACED) or bool(
        mover and mover.at and not (mover.stride.feet or set_off)
    )
    return still or not act.play.is_turn_of(act.target)


def _lifted_situation(act: Act) -> str | None:
    """A situation in force that the order's own would replace with an easier one."""
    play = act.play

    def in_force(given: list[str]) -> list[Situation]:
        derived = reach.situations_of(act)
        return contests.situations_for(
            play, act.actor, act.maybe_target, given, act.tags, derived, act.order.to
        )

    for lasting in in_force([]):
        rivals = in_force(act.order.situation)
        if any(
            one.group == lasting.group and play.amount(one.amount) < play.amount(lasting.amount)
            for one in rivals
        ):
            return lasting.name
    return None


def _only_raises_tn(act: Act) -> bool:
    """A player may relay a harder TN that the GM named, but never replace an opponent's roll."""
    test = act.action.test
    if test is None:
        return True
    usual = act.with_order(tn=None)
    if act.tags & {Tag.HOSTILE, Tag.CONTROL} or test.resistance(usual):
        return False
    if is_on_request(test):
        return True
    stated, unstated = test.contest(act), test.contest(usual)
    return not unstated or bool(stated and total(stated.tn or ()) >= total(unstated.tn or ()))
