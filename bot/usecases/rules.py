"""/rules."""

from bot.context.context import Context
from bot.context.request import Reading, Sender, Text
from bot.views import reference
from bot.views.reports import Page

_STAND_IN = "† A stand-in, not the book's. A GM can replace it with /tables."


class LookUp(Reading):
    sender = Sender.ANYONE

    topic: Text

    async def run(self, ctx: Context) -> Page:
        topic = reference.index(ctx.tables, ctx.rulebook).pick(self.topic)
        entry = topic(ctx.tables)
        footer = _STAND_IN if entry.stand_in else ""
        return Page(entry.title, entry.lines, footer=footer)
