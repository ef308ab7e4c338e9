"""The real bot on a simulated Discord, in a browser. It needs no token and no network."""

import asyncio
import sys

from bot.demo import hub, world
from bot.signals import on_stop_signal


async def _serve(port: int | None) -> None:
    stop = asyncio.Event()
    on_stop_signal(stop.set)
    async with world.build() as game, hub.serve(game, port) as address:
        print(f"The Kingsmark demo is at {address}\n")
        print(f"You are {world.HERO}, a soldier. Tap the buttons to play.")
        print("The bar at the top has the GM's seat, and commands to try.")
        print("\nNothing is kept. Press Ctrl+C to stop.", flush=True)
        await stop.wait()


def run(port: int | None = None) -> None:
    try:
        asyncio.run(_serve(port))
    except hub.PortTaken:
        sys.exit(f"Port {port} is in use. Choose another with --port, or leave it out.")
