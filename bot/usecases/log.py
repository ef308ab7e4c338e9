"""/log."""

from typing import Annotated

from pydantic import Field

from bot.context.context import Context
from bot.context.request import Reading
from bot.store import journal
from bot.usecases import details
from bot.views.history import logged
from bot.views.journal_entry import Entry
from bot.views.reports import Log

SEARCHED = 300


class ShowLog(Reading):
    count: Annotated[int, Field(ge=1, le=50)] = 15

    async def run(self, ctx: Context) -> Log:
        scene_id = ctx.asker.latest_scene
        rows = await journal.latest(ctx.work.store, scene_id, SEARCHED)
        caller = ctx.caller

        def admits(row: journal.Row, entry: Entry) -> bool:
            place = entry.place or row.channel
            in_this_scene = scene_id is not None and not entry.apart
            return (
                in_this_scene or place in {caller.channel, caller.audience} or caller.can_see(place)
            )

        entries = logged(rows, gm=ctx.asker.is_gm, admits=admits)[: self.count]
        if ctx.asker.is_gm:
            ctx.response.private_offers += details.to_open(entries)
        return Log(f"Log: {ctx.play.scenes[scene_id].name}" if scene_id else "Log", entries[::-1])
