"""/recap: the story so far, a page at a time or as one file."""

import asyncio
import sys
from collections.abc import AsyncIterator
from functools import cache, partial

from bot.context.context import Context
from bot.context.posts import Post, To, reply
from bot.context.request import Reading, Sender
from bot.store import chronicle as stored
from bot.store.database import Database
from bot.store.offer import Offer
from bot.store.sql import Scope
from bot.views import chronicle
from bot.views.reports import Chapter, Chronicle, Later, WithChoices

_BATCH = 60
_PAGES_REMEMBERED = 20


async def previously(ctx: Context) -> list[Post]:
    """A button for the card that opens a scene, if the campaign has a past."""
    place = ctx.work.places[ctx.response.scene or 0]
    if not await stored.has_a_past(ctx.work.store, place):
        return []
    return [Post(To.TABLE, offers=[Offer.of("Previously…", ShowRecap()).kept()])]


async def _newest_first(
    ctx: Context, database: Database, before: int = sys.maxsize
) -> AsyncIterator[list[Chapter]]:
    """What the caller is told, in batches. No connection is held from one to the next."""
    caller = ctx.caller

    @cache
    def can_read(channel: int) -> bool:
        return channel in {caller.channel, caller.audience} or caller.can_see(channel)

    async with database.read() as sql:
        voids = await stored.voids(Scope(sql, ctx.campaign))
    taken_back = await asyncio.to_thread(chronicle.Voids, voids)
    reader = chronicle.Reader(ctx.asker.is_gm, can_read, taken_back, {})
    while True:
        async with database.read() as sql:
            store = Scope(sql, ctx.campaign)
            if not (rows := await stored.notable(store, before, _BATCH)):
                return
            reveals = await stored.reveals(store, rows)
            new_scenes = {row.scene for row in rows} - reader.stages.keys()
            reader.stages |= await stored.stages(store, new_scenes, caller.user)
        yield await asyncio.to_thread(reader.passages, rows, reveals)
        before = rows[-1].id


def _chronicle(ctx: Context, newest_first: list[Chapter]) -> Chronicle:
    name = ctx.work.settings.name or ctx.caller.server_name
    return Chronicle(name, chronicle.chapters(reversed(newest_first)), whole=ctx.asker.is_gm)


class ShowRecap(Reading):
    sender = Sender.PLAYER_EVEN_IN_A_DM

    turned: list[int] | None = None
    """For a turn of the page: the entry at which each later page starts, the latest first."""

    async def run(self, ctx: Context) -> Post:
        return reply(Later(partial(self._page, ctx)), replaces=self.turned is not None)

    async def _page(self, ctx: Context, database: Database) -> WithChoices:
        turned = self.turned or []
        passages: list[Chapter] = []
        length = None
        async for batch in _newest_first(ctx, database, *turned[-1:]):
            passages += batch
            length = chronicle.page_length(passages)
            if length and passages[length:]:
                break
        shown = passages[:length]
        is_the_start = len(shown) == len(passages)
        offers = []
        if not is_the_start:
            earlier = [*turned[-_PAGES_REMEMBERED:], shown[-1].entry]
            offers.append(Offer.of("Earlier", ShowRecap(turned=earlier)))
        if turned:
            offers.append(Offer.of("Later", ShowRecap(turned=turned[:-1])))
        if shown:
            offers.append(Offer.of("Download", DownloadRecap()))
        page = _chronicle(ctx, shown)._replace(is_the_start=is_the_start)
        return WithChoices(page, [offer.kept() for offer in offers])


class DownloadRecap(Reading):
    sender = Sender.PLAYER_EVEN_IN_A_DM

    async def run(self, ctx: Context) -> Later:
        return Later(partial(self._whole, ctx))

    async def _whole(self, ctx: Context, database: Database) -> Chronicle:
        passages = [passage async for batch in _newest_first(ctx, database) for passage in batch]
        whole = await asyncio.to_thread(_chronicle, ctx, passages)
        return whole._replace(as_a_file=True)
