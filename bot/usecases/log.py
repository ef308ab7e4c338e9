"""/log."""

from typing import Annotated

from pydantic import Field

from bot.context.context import Context
from bot.context.journal_entry import Entry
from bot.context.offer import Offer
from bot.context.request import Request, Voice
from bot.context.views.history import logged
from bot.context.views.reports import Log
from bot.rules.model import events as ev
from bot.store import journal
from bot.usecases.details import ShowDetails

SEARCHED = 300
_OPENED = 25
_MENU = "Details, rewind or void…"


class ShowLog(Request):
    voice = Voice.GM
    when_archived = True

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
        for entry in entries[:_OPENED] if ctx.asker.is_gm else []:
            began = (event.text for event in entry.events if isinstance(event, ev.Began))
            label = next(filter(None, began), "The next turn")
            offer = Offer.of(label, ShowDetails(command=entry.command))
            if not entry.undone:
                ctx.response.private_offers.append(offer.listed_in(_MENU, entry.by))
        ctx.response.journaled = bool(ctx.response.private_offers)
        return Log(f"Log: {ctx.play.scenes[scene_id].name}" if scene_id else "Log", entries[::-1])
