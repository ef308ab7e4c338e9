"""The Details button: every term of a card, in private."""

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender
from bot.rules.model.events import Began
from bot.store import journal
from bot.store.offer import Offer
from bot.text.refusal import Refusal
from bot.usecases import rewind
from bot.views import history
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
    sender = Sender.PLAYER

    command: int | None = None
    """From the GM's log. Otherwise it is the card that was pressed."""

    async def run(self, ctx: Context) -> Post:
        if self.command:
            ctx.asker.require_gm()
        row = await journal.entry(ctx.work.store, self.command) if self.command else None
        row = row if self.command else ctx.require_source().row
        if not row:
            raise Refusal("That has been erased.")
        entry = Entry.of(row)
        if row.user == ctx.caller.user and row.root is None and not ctx.asker.is_gm:
            entry.heard = Heard.ALL  # It is no secret from whoever rolled it.
        corrections = await rewind.corrections(ctx, row.command) if ctx.asker.is_gm else []
        return reply(Story(history.story(entry, ctx.viewer)), *corrections)
