"""The Details button: every term of a card, in private."""

from bot.context.context import Context
from bot.context.request import Reading
from bot.rules.model.events import Began
from bot.store import journal
from bot.store.offer import Offer
from bot.text.refusal import Refusal
from bot.usecases import rewind
from bot.views import secrecy
from bot.views.journal_entry import Entry, Heard
from bot.views.reports import Logged, Story


def to_open(entries: list[Logged]) -> list[Offer]:
    """For the GM: a way to each entry's details, where it can be rewound or voided."""
    offers = []
    for entry in [one for one in entries if not one.undone][:25]:
        began = (event.text for event in entry.events if isinstance(event, Began))
        offer = Offer.of(
            next(filter(None, began), "The next turn"), ShowDetails(command=entry.command)
        )
        offers.append(offer.listed_in("Details, rewind or void…", entry.by))
    return offers


class ShowDetails(Reading):
    command: int | None = None
    """From the GM's log. Otherwise it is the card that was pressed."""

    async def run(self, ctx: Context) -> Story:
        assert ctx.pressed
        row: journal.Row | None = ctx.pressed.row
        if self.command:
            ctx.asker.require_gm()
            row = await journal.entry(ctx.work.store, self.command)
        if not row:
            raise Refusal("That is too old to show.")
        entry = Entry.read(row.doc)
        if not ctx.asker.is_gm:
            own_secret = row.user == ctx.caller.user and row.root is None
            return Story(
                secrecy.view(entry.events, entry.veils, Heard.ALL if own_secret else entry.heard)
            )
        ctx.response.private_offers += await rewind.corrections(ctx, row.command)
        return Story(secrecy.view(entry.events, None))
