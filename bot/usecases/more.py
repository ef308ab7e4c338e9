"""More: whichever choices do not fit on their message."""

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender
from bot.store.offer import Offer, Tone
from bot.views.reports import Page

ROWS, BUTTONS_IN_A_ROW, OPTIONS = 5, 5, 25
"""What Discord allows. A select takes a whole row."""


class ShowMore(Reading):
    sender = Sender.PLAYER
    continues = True

    offers: list[Offer]

    async def run(self, ctx: Context) -> Post:
        return reply(Page("More"), *self.offers)


def fit(offers: list[Offer]) -> list[Offer]:
    """These as they are if one message holds them, and otherwise with the rest behind More."""
    menus: dict[str, list[Offer]] = {}
    for offer in offers:
        menus.setdefault(offer.menu, []).append(offer)
    buttons = menus.pop("", [])
    selects = list(menus.values())
    has_room = len(buttons) <= (ROWS - len(selects)) * BUTTONS_IN_A_ROW
    if has_room and all(len(options) <= OPTIONS for options in selects):
        return offers
    selects = selects[: ROWS - 1]
    room = (ROWS - len(selects)) * BUTTONS_IN_A_ROW - 1
    colored_first = sorted(buttons, key=lambda offer: offer.tone is Tone.PLAIN)
    shown = {
        id(x) for kept in (colored_first[:room], *(s[:OPTIONS] for s in selects)) for x in kept
    }
    rest = [offer for offer in offers if id(offer) not in shown]
    # They will be on another drawing, where their places in the list do not tell them apart.
    rest = [x.in_group(x.group or f"more {len(rest) - n}") for n, x in enumerate(rest)]
    more = Offer.of("More", ShowMore(offers=rest))
    return [*(offer for offer in offers if id(offer) in shown), more]
