"""The demo's server. simcord's page shows one place, so this one stands in front of it.

It adds a bar for moving between places, and takes commands that are typed out whole.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import resources
from typing import NamedTuple

import aiohttp
import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from simcord.backend.errors import SetupError
from simcord.preview import Preview
from yarl import URL

from bot.demo import typed
from bot.demo.world import THINGS_TO_TRY, World

_LOOPBACK = "127.0.0.1"
_NO_STORE = {"Cache-Control": "no-store"}
_OURS = (
    '<meta name="application-name" content="Kingsmark">'
    '<link rel="stylesheet" href="/demo/bar.css"><script defer src="/demo/bar.js"></script>'
)
# Discord clears a select once the bot has redrawn it, and simcord's page never does.
_AFTER_A_PICK = b"{ control_key: key, values });"
_FORGET_IT = b" if (!dropdown.modal) clearSelection(key);"
_PASSED_BACK = ("content-type", "content-security-policy", "x-simcord")

Viewer = simcord.MemberActor | simcord.UserHandle


class PortTaken(Exception):
    pass


class Place(NamedTuple):
    label: str
    channel: simcord.ChannelHandle
    viewers: list[Viewer]
    things_to_try: tuple[str, ...]


class Hub:
    def __init__(self, world: World, client: aiohttp.ClientSession) -> None:
        self._world, self._client = world, client
        self._open, self._lock = AsyncExitStack(), asyncio.Lock()
        self._here = "thread"
        self._preview: Preview | None = None

    def _places(self) -> dict[str, Place]:
        world = self._world
        in_thread, in_channel, in_dm = THINGS_TO_TRY.values()
        table: list[Viewer] = [*world.players, world.gm]
        threads = {
            "thread" if number == 1 else f"thread-{number}": Place(
                thread.name or "" if number > 1 else "The fight",
                thread,
                [*table, world.newcomer],
                in_thread,
            )
            for number, thread in enumerate(world.channel.threads, 1)
        }
        return threads | {
            "channel": Place("The channel", world.channel, [world.newcomer, *table], in_channel),
            "dm": Place("The GM's DM", world.gm_user.dm_channel, [world.gm_user], in_dm),
        }

    async def enter(self, request: web.Request) -> web.Response:
        name = request.match_info.get("place", "thread")
        if name not in self._places():
            return await self.pass_on(request)
        place = self._places()[name]
        async with self._lock:
            await self.close()
            preview = self._world.env.preview(
                place.channel, viewers=place.viewers, layout="channel"
            )
            self._preview, self._here = await self._open.enter_async_context(preview), name
        page = URL(f"/play?in={name}").with_fragment(URL(preview.url).fragment)
        raise web.HTTPFound(request.url.join(page), headers=_NO_STORE)

    async def pass_on(self, request: web.Request) -> web.Response:
        if not self._preview:
            raise web.HTTPFound("/")
        is_page = request.path == "/play"
        sent = {k: v for k, v in request.headers.items() if k.lower().startswith(_PASSED_BACK)}
        try:
            address = URL(self._preview.url).join(URL("/") if is_page else request.rel_url)
            asking = self._client.request(
                request.method, address, headers=sent, data=await request.read()
            )
            async with asking as answer:
                body = await answer.read()
        except (aiohttp.ClientError, SetupError):
            raise web.HTTPServiceUnavailable from None  # Between two places.
        if is_page:
            body = body.replace(b"</head>", _OURS.encode() + b"</head>")
        elif request.path.endswith("/select-drafts.js"):
            body = body.replace(_AFTER_A_PICK, _AFTER_A_PICK + _FORGET_IT)
        headers = {k: v for k, v in answer.headers.items() if k.lower().startswith(_PASSED_BACK)}
        return web.Response(status=answer.status, body=body, headers=headers | _NO_STORE)

    async def state(self, _: web.Request) -> web.Response:
        places = self._places()
        here = places[self._here]
        return web.json_response(
            {
                "places": [
                    {
                        "path": path,
                        "label": one.label,
                        "id": str(one.channel.id),
                        "name": one.channel.name,
                    }
                    for path, one in places.items()
                ],
                "here": self._here,
                "up": str(self._world.whose_turn(here.channel) or ""),
                "tries": here.things_to_try,
            },
            headers=_NO_STORE,
        )

    async def command(self, request: web.Request) -> web.Response:
        asked, place = await request.json(), self._places()[self._here]
        who = next(one for one in place.viewers if str(one.id) == asked["viewer"])
        try:
            name, options = typed.parse(asked["text"], self._world)
            if isinstance(who, simcord.UserHandle):
                result = await who.slash(name, **options)
            else:
                result = await who.slash(place.channel, name, **options)
        except (SetupError, ValueError) as error:
            return web.json_response({"problem": str(error).splitlines()[0]})
        assert self._preview
        await self._preview.refresh()
        problem = (
            "That opens a form. Type just /, and pick it from the list." if result.modal else ""
        )
        return web.json_response({"problem": problem})

    async def close(self) -> None:
        await self._open.aclose()


async def _file(request: web.Request) -> web.Response:
    name = f"bar.{request.match_info['kind']}"
    text = resources.files("bot.demo").joinpath(name).read_text("utf-8")
    return web.Response(text=text, content_type="text/css" if "css" in name else "text/javascript")


@web.middleware
async def _only_from_here(request: web.Request, handler: Handler) -> web.StreamResponse:
    """No other site that is open in the browser may drive the demo."""
    origin = request.headers.get("Origin", str(request.url.origin()))
    if request.url.host not in {_LOOPBACK, "localhost"} or origin != str(request.url.origin()):
        raise web.HTTPForbidden
    return await handler(request)


@asynccontextmanager
async def serve(world: World, port: int | None) -> AsyncIterator[str]:
    """Yields its address."""
    async with aiohttp.ClientSession() as client:
        hub = Hub(world, client)
        app = web.Application(middlewares=[_only_from_here], client_max_size=2**25)
        app.add_routes(
            [
                web.get("/", hub.enter),
                web.get("/demo/state", hub.state),
                web.post("/demo/command", hub.command),
                web.get("/demo/bar.{kind:css|js}", _file),
                web.get("/{place}", hub.enter),
                web.route("*", "/{rest:.+}", hub.pass_on),
            ]
        )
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
