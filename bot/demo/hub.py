"""The demo's server, which stands in front of simcord's.

simcord allows one preview, of one channel. The hub keeps that one open, remembers each tab's
seat, and points the preview at that seat for each of the tab's requests.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler
from simcord.preview import Preview
from yarl import URL

from bot.demo import page, typed
from bot.demo.seats import Seat, Seats
from bot.demo.world import World

MOST_TABS = 12
"""Fewer than simcord's own limit, at which it would refuse a new one."""
_LOOPBACK = "127.0.0.1"
_PASSED_ON = ("content-type", "content-security-policy", "content-disposition", "x-")
# simcord's page sends what follows the # in its address. Here that is a seat, and no secret.
_KEY, _TAB = "X-Simcord-Capability", "X-Simcord-Context"
_SEEN_BY_OTHER_TABS = {"click", "select", "modal_submit"}

Json = dict[str, Any]


class PortTaken(Exception):
    pass


@dataclass
class _Tab:
    id: str
    seat: Seat
    problem: str = ""
    """What was wrong with the command that was just typed."""


class Hub:
    def __init__(self, world: World, preview: Preview, client: aiohttp.ClientSession) -> None:
        self._world = world
        self._preview = preview
        self._client = client
        self._tabs: dict[str, _Tab] = {}
        """The one that was heard from longest ago is first."""
        self._lock = asyncio.Lock()

    async def open_tab(self, request: web.Request) -> web.Response:
        async with self._lock:
            if len(self._tabs) >= MOST_TABS:
                await self._close(next(iter(self._tabs)))
            seats = await self._seats()
            seat = seats.named(request.headers.get(_KEY, ""))
            self._preview.channel = seat.channel
            self._preview.viewers = (seats.viewer(seat),)
            snapshot = await self._ask("POST", "/api/pages", "", {})
            tab = _Tab(snapshot["context"]["id"], seat)
            self._tabs[tab.id] = tab
            return await self._shown(snapshot, tab)

    async def close_tab(self, request: web.Request) -> web.Response:
        async with self._lock:
            await self._close(self._tab_of(request).id)
        return web.json_response({})

    async def state(self, request: web.Request) -> web.Response:
        async with self._lock:
            tab = self._tab_of(request)
            return await self._shown(await self._ask("GET", "/api/state", tab.id), tab)

    async def act(self, request: web.Request) -> web.Response:
        """A message that starts with a slash is run as the command that it spells."""
        is_json = request.content_type == "application/json"
        action = await request.json() if is_json else {"kind": "modal_submit"}  # It has files.
        async with self._lock:
            tab = self._tab_of(request)
            self._preview.channel = tab.seat.channel
            tab.problem = ""
            if action["kind"] == "send_message" and action["content"].lstrip().startswith("/"):
                return web.json_response(await self._run_typed(action, tab))
            answer = await self.pass_on(request)
            if action["kind"] in _SEEN_BY_OTHER_TABS:
                await self._preview.refresh()
            return answer

    async def pass_on(self, request: web.Request) -> web.Response:
        headers = {
            _KEY: self._preview.capability,
            _TAB: request.headers.get(_TAB, ""),
            "Content-Type": request.headers.get("Content-Type", ""),
        }
        address = URL(self._preview.url).with_path(request.path).with_query(request.query)
        asking = self._client.request(
            request.method, address, headers=headers, data=await request.read()
        )
        async with asking as answer:
            body = page.amended(request.path, await answer.read())
        kept = {k: v for k, v in answer.headers.items() if k.lower().startswith(_PASSED_ON)}
        # The fonts are 30 MB, and every change of seat loads the page again.
        kept["Cache-Control"] = "max-age=3600" if request.path.startswith("/fonts/") else "no-store"
        return web.Response(status=answer.status, body=body, headers=kept)

    async def _ask(self, method: str, path: str, tab: str, body: Json | None = None) -> Json:
        """Raises HTTPGone if simcord has forgotten the tab, which then opens itself again."""
        headers = {_KEY: self._preview.capability, _TAB: tab}
        address = URL(self._preview.url).with_path(path)
        async with self._client.request(method, address, headers=headers, json=body) as answer:
            if not answer.ok:
                raise web.HTTPGone
            return dict(await answer.json())

    async def _seats(self) -> Seats:
        return Seats(self._world, await self._world.latest_cards())

    def _tab_of(self, request: web.Request) -> _Tab:
        if not (tab := self._tabs.pop(request.headers.get(_TAB, ""), None)):
            raise web.HTTPGone
        self._tabs[tab.id] = tab
        return tab

    async def _close(self, tab: str) -> None:
        del self._tabs[tab]
        await self._ask("DELETE", f"/api/pages/{tab}", tab)

    async def _shown(self, snapshot: Json, tab: _Tab) -> web.Response:
        ours = (await self._seats()).described(tab.seat)
        ours |= {"problem": tab.problem, "needNoOption": typed.NEED_NO_OPTION}
        # With a target, simcord's page would scroll to it.
        return web.json_response(snapshot | {"demo": ours, "targetId": None})

    async def _run_typed(self, action: Json, tab: _Tab) -> Json:
        """Returns simcord's receipt. It refuses an action of no kind, and so keeps the text."""
        try:
            action |= await self._as_a_command(action["content"], tab)
        except typed.Unreadable as error:
            tab.problem = str(error)
            action["kind"] = None
        receipt = await self._ask("POST", "/api/action", tab.id, action)
        if receipt["rejected"] and not tab.problem:
            tab.problem = receipt["diagnostics"][0]["message"]
        return receipt

    async def _as_a_command(self, text: str, tab: _Tab) -> Json:
        name, options = typed.parse(text, self._world)
        catalog = await self._ask("GET", "/api/commands", tab.id)
        entry = next((entry for entry in catalog["entries"] if entry["invocation"] == name), None)
        if not entry:
            raise typed.Unreadable(f"/{name} cannot be used here. Type just / to see what can.")
        return {
            "kind": "run_command",
            "command_id": entry["commandId"],
            "path": entry["path"],
            "schema_fingerprint": entry["schemaFingerprint"],
            "options": {key: _as_sent(value) for key, value in options.items()},
        }


def _as_sent(value: object) -> bool | str:
    """As simcord's page sends an option: a user or a role by its id, and a number as text."""
    return value if isinstance(value, bool) else str(getattr(value, "id", value))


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
    async with (
        page.preview(world.env, world.channel, world.player) as preview,
        aiohttp.ClientSession() as client,
    ):
        hub = Hub(world, preview, client)
        app = web.Application(middlewares=[_only_from_here], client_max_size=2**25)
        app.add_routes(
            [
                web.static("/demo", Path(__file__).with_name("static")),
                web.post("/api/pages", hub.open_tab),
                web.delete("/api/pages/{tab}", hub.close_tab),
                web.get("/api/state", hub.state),
                web.post("/api/action", hub.act),
                web.get("/{rest:.*}", hub.pass_on),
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
            await runner.cleanup()
