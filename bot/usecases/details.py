"""The Details button: every term of a card, in private."""

from bot.context import secrecy
from bot.context.context import Context
from bot.context.journal_entry import Entry
from bot.context.request import Request, Voice
from bot.context.views.reports import Story
from bot.store import journal
from bot.text.refusal import Refusal
from bot.usecases import rewind


class ShowDetails(Request):
    voice = Voice.GM
    when_archived = True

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
        entry = Entry.model_validate_json(row.doc)
        ctx.response.reusable = True
        if not ctx.asker.is_gm:
            return Story(secrecy.view(entry.events, entry.veils, entry.heard))
        ctx.response.private_offers += rewind.corrections(row.command, [entry])
        return Story(secrecy.view(entry.events, None))
