"""The demo's front page. simcord previews one channel at a time, so each link reopens it there."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from html import escape
from importlib import resources
from string import Template

import simcord
from aiohttp import web

from bot.demo.world import THINGS_TO_TRY, World

_LOOPBACK = "127.0.0.1"
_NO_STORE = {"Cache-Control": "no-store"}


class PortTaken(Exception):
    pass


class Hub:
    def __init__(self, world: World) -> None:
        self._world = world
        self._preview = AsyncExitStack()
        self._lock = asyncio.Lock()

    def _places(self) -> dict[str, tuple[str, str, simcord.ChannelHandle]]:
        """Each place's link, with its label and a few words about it."""
        world = self._world
        threads = {
            "thread" if number == 1 else f"thread-{number}": ("Thread", thread.name or "", thread)
            for number, thread in enumerate(world.channel.threads, 1)
        }
        return threads | {
            "channel": ("Channel", "Sheets, rolls and new scenes", world.channel),
            "dm": ("GM's DM", "The table, run in private", world.gm_user.dm_channel),
        }

    async def front_page(self, _: web.Request) -> web.Response:
        links = "".join(
            f'<a href="/{path}" target="kingsmark"><b>{label}</b><span>{escape(about)}</span></a>'
            for path, (label, about, _) in self._places().items()
        )
        things = "".join(
            f"<h2>{escape(place)}</h2>" + "".join(f"<code>{escape(one)}</code>" for one in tries)
            for place, tries in THINGS_TO_TRY.items()
        )
        page = Template(resources.files("bot.demo").joinpath("hub.html").read_text("utf-8"))
        return web.Response(
            text=page.substitute(links=links, things=things),
            content_type="text/html",
            headers=_NO_STORE,
        )

    async def enter(self, request: web.Request) -> web.Response:
        world, name = self._world, request.match_info["place"]
        if name not in self._places():
            raise web.HTTPNotFound
        viewers: list[simcord.MemberActor | simcord.UserHandle] = [*world.players, world.gm]
        viewers.insert(0 if name == "channel" else len(viewers), world.newcomer)
        async with self._lock:
            await self.close()
            preview = world.env.preview(
                self._places()[name][2],
                viewers=[world.gm_user] if name == "dm" else viewers,
                layout="channel",
            )
            await self._preview.enter_async_context(preview)
        raise web.HTTPFound(preview.url, headers=_NO_STORE)

    async def close(self) -> None:
        await self._preview.aclose()


@asynccontextmanager
async def serve(world: World, port: int | None) -> AsyncIterator[str]:
    """Yields the front page's address."""
    hub, app = Hub(world), web.Application()
    app.add_routes([web.get("/", hub.front_page), web.get("/{place}", hub.enter)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, _LOOPBACK, port or 0).start()
        except OSError as error:
            raise PortTaken from error
        yield f"http://{_LOOPBACK}:{runner.addresses[0][1]}/"
    finally:
        await hub.close()
        await runner.cleanup()
