"""Just enough of Discord, on loopback, for discord.py's real client to log in and connect."""

import asyncio
import json
import threading
from contextlib import contextmanager

from aiohttp import web

APPLICATION = 4242
_USER = {"id": str(APPLICATION), "username": "Kingsmark", "discriminator": "0", "avatar": None}
_APPLICATION = {
    "id": str(APPLICATION),
    "name": "Kingsmark",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": _USER,
    "verify_key": "",
}
_HELLO, _IDENTIFY = 10, 2


class Loopback:
    def __init__(self):
        self.url = ""
        self.status = 200
        self.calls = []
        self.application = dict(_APPLICATION)
        self.identity = None
        self.identified = threading.Event()
        self.farewell = None
        """The code that the bot closed the gateway with."""
        self.hung_up = threading.Event()

    async def rest(self, request):
        route = request.match_info["route"]
        self.calls.append(f"{request.method} {route}")
        gateway = {"shards": 1, "url": f"{self.url}/socket", "session_start_limit": {}}
        answers = {"users/@me": _USER, "oauth2/applications/@me": self.application}
        body = (answers | {"gateway/bot": gateway}).get(route, []) if self.status == 200 else {}
        # discord.py wants this content type exactly, with no charset.
        return web.Response(
            body=json.dumps(body).encode(), status=self.status, content_type="application/json"
        )

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            if (payload := message.json())["op"] == _IDENTIFY:
                self.identity = payload["d"]
                self.identified.set()
        self.farewell = socket.close_code
        self.hung_up.set()
        return socket


@contextmanager
def serving():
    """In a thread, because the command line runs an event loop of its own."""
    discord, application, loop = Loopback(), web.Application(), asyncio.new_event_loop()
    application.router.add_get("/socket", discord.gateway)
    application.router.add_route("*", "/{route:.*}", discord.rest)
    runner = web.AppRunner(application, access_log=None)
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
    discord.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield discord
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.run_until_complete(runner.cleanup())
        loop.close()
