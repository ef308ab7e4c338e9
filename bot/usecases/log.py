"""/log."""

from typing import Annotated

from pydantic import Field

from bot.context import secrecy
from bot.context.context import Context
from bot.context.journal_entry import Entry, Heard
from bot.context.request import Reading
from bot.context.views.reports import Log, Logged
from bot.rules.model import events as ev
from bot.store import journal

SEARCHED = 300


def logged(rows: list[journal.Row], *, gm: bool) -> list[Logged]:
    """Entries as a reader may see them, in the order given."""
    found = []
    for row in rows:
        entry = Entry.model_validate_json(row.doc)
        events = secrecy.view(entry.events, None if gm else entry.veils, entry.heard)
        told = any(isinstance(event, ev.Began | ev.TurnBegan) for event in events)
        if told and (gm or entry.heard is not Heard.NOTHING):
            found.append(
                Logged(entry.by, row.at, events, bool(row.undone), entry.heard is not Heard.ALL)
            )
    return found


class ShowLog(Reading):
    count: Annotated[int, Field(ge=1, le=50)] = 15

    async def run(self, ctx: Context) -> Log:
        scene_id = ctx.asker.latest_scene
        rows = await journal.latest(ctx.work.store, scene_id, SEARCHED)
        entries = logged(rows, gm=ctx.asker.is_gm)[: self.count]
        return Log(f"Log: {ctx.play.scenes[scene_id].name}" if scene_id else "Log", entries[::-1])
