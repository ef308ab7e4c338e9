"""/rules."""

from bot.context.desk import Desk
from bot.context.request import Reading, Text
from bot.context.views import reference
from bot.context.views.reports import Page


class LookUp(Reading):
    anywhere = True

    topic: Text

    async def run(self, desk: Desk) -> Page:
        topic = reference.index(desk.tables).pick(self.topic)
        entry = topic(desk.tables)
        footer = "† A stand-in, not the book's. A GM can replace it with /tables." * entry.stand_in
        return Page(entry.title, entry.lines, footer=footer)
