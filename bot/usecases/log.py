"""/log."""

from typing import Annotated

from pydantic import Field

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender
from bot.store import journal
from bot.usecases import details
from bot.views.history import logged
from bot.views.journal_entry import Entry
from bot.views.reports import Log

SEARCHED = 300


class ShowLog(Reading):
    sender = Sender.PLAYER

    count: Annotated[int, Field(ge=1, le=50)] = 15

    async def run(self, ctx: Context) -> Post:
        scene_id = ctx.asker.latest_scene
        rows = await journal.latest(ctx.work.store, scene_id, SEARCHED)
        caller = ctx.caller

        def admits(row: journal.Row, entry: Entry) -> bool:
            place = entry.place or row.channel
            in_this_scene = scene_id is not None and not entry.apart
            return (
                in_this_scene or place in {caller.channel, caller.audience} or caller.can_see(place)
            )

        entries = logged(rows, ctx.viewer, admits)[: self.count]
        log = Log(f"Log: {ctx.play.scenes[scene_id].name}" if scene_id else "Log", entries[::-1])
        return reply(log, *(details.to_open(entries) if ctx.asker.is_gm else ()))
