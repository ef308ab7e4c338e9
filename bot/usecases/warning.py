"""The warning that comes before a move which a foe can intercept."""

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Request
from bot.rules.actions import menu
from bot.rules.core.threats import Chance
from bot.rules.model.character import Character
from bot.rules.model.order import Order
from bot.store.offer import Offer, Tone
from bot.text.names import first_few, series
from bot.views.reports import Page

_FOES_LOOKED_AT = 8


def words(chances: list[Chance]) -> str:
    """Such as "Brom and Wolf can intercept"."""
    return f"{series(first_few([chance.foe.name for chance in chances], 3))} can intercept"


def before(
    ctx: Context, orders: list[Order], anyway: Request, withdraw: Request, *, replaces: bool = False
) -> Post | None:
    """Ask first, if an order would leave or pass a foe's reach. Closing in is never asked about.

    Args:
        ctx: The command under way.
        orders: What is about to be done.
        anyway: The same request, marked as warned.
        withdraw: A Withdraw by the mover, offered if it is possible.
        replaces: Whether the question takes the place of the menu that led to it.
    """
    for order in orders:
        chances = menu.risks(ctx.play, order.model_copy(update={"by_gm": ctx.asker.is_gm}))
        if any(chance.is_parting for chance in chances):
            offers = [Offer.of("Go anyway", anyway, Tone.DANGER)]
            if not orders[1:] and isinstance(menu.attempt(ctx.play, withdrawal(order)), menu.Way):
                offers.append(Offer.of("Withdraw", withdraw))
            return reply(Page(f"{words(chances)} that move"), *offers, replaces=replaces)
    return None


def withdrawal(order: Order) -> Order:
    return Order(action="Withdraw", actor=order.actor)


def risky_targets(ctx: Context, attacker: Character, weapon: str | None) -> set[str]:
    """The names of the nearest foes whom an attacker cannot close in on unopposed."""
    play = ctx.known().play
    actor = play.characters[attacker.id]
    names = set()
    for foe in menu.foes(play, actor)[:_FOES_LOOKED_AT] if actor.at else ():
        order = menu.attack_on(actor, foe).model_copy(update={"weapon": weapon or None})
        if menu.risks(play, order):
            names.add(foe.name)
    return names
