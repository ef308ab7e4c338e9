"""The parts of an order that only the GM may give."""

from collections.abc import Callable, Iterator

from bot.rules.actions.model import Act
from bot.rules.character import Character
from bot.rules.dice import total
from bot.rules.order import Order
from bot.rules.refusal import Refusal
from bot.rules.tags import Tag


def check_player(act: Act, is_theirs: Callable[[Character], bool]) -> None:
    """Refuse what a player may not decide. It takes a plan, so that default targets count too."""
    if what := next(_overreach(act, is_theirs), None):
        raise Refusal(f"{what} is for the GM. Leave that option out, or ask them.")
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


def _only_raises_tn(act: Act) -> bool:
    """A player may relay a harder TN that the GM named, but never replace an opponent's roll."""
    test = act.action.test
    if test is None:
        return True
    usual = act.with_order(tn=None)
    if act.tags & {Tag.HOSTILE, Tag.CONTROL} or test.resistance(usual):
        return False
    if getattr(test, "on_request", False):
        return True
    stated, unstated = test.contest(act), test.contest(usual)
    return not unstated or bool(stated and total(stated.tn or ()) >= total(unstated.tn or ()))
