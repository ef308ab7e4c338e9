"""The Again button: when an attack can be repeated, and what carries over to the next one."""

from bot.rules.actions import planning
from bot.rules.actions.book import catalog
from bot.rules.core.play import Play
from bot.rules.model.order import EXCHANGE, Order
from bot.rules.model.tags import Tag


def repeat_of(play: Play, order: Order) -> Order | None:
    """None unless it was an attack that could be made again right now."""
    actor = play.characters[order.actor]
    # What belonged to that one attack is dropped, and a maneuver is chosen afresh.
    again = order.model_copy(
        update={"force": False, "note": "", "locations": [], "precision": None}
    )
    again.action = EXCHANGE if order.open_exchange else order.action
    standing = all((target := play.find(one)) and not target.down for one in order.targets)
    if not standing or actor.pending or planning.first_obstacle(play, again):
        return None
    action = catalog.of_order(play, again).action
    again.action = again.action if order.open_exchange else action.name
    return again if Tag.ATTACK in action.tags else None
