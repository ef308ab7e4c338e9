"""`kingsmark`: run the bot until it is told to stop."""

import asyncio
import logging
import sys
from http import HTTPStatus

import aiohttp
import discord

from bot import config
from bot.app import create_bot
from bot.cli import logs
from bot.cli.failure import Failure, Status
from bot.signals import on_stop_signal
from bot.store import lock, migrate, placement
from bot.store.errors import StoreUnavailable
from bot.ui.invite import invite_link

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004
SECONDS_A_THREAD_RUNS = 0.001
"""While a thread reads a file or writes a recap, each statement of every command waits this long
for the interpreter, several times over. Python's own 5 ms would add up to a visible pause."""
_REJECTED = (
    "Discord rejected the token. Get a new one at https://discord.com/developers/applications "
    "(Bot, then Reset Token), and set DISCORD_TOKEN to it in .env."
)
_SENT_ELSEWHERE = (
    "Discord sends this application's commands to a web address, so the bot would get none. At "
    "https://discord.com/developers/applications, under General Information, clear Interactions "
    "Endpoint URL."
)


def serve() -> None:
    settings = config.load()
    token = settings.require_token()
    logs.start(token)
    sys.setswitchinterval(SECONDS_A_THREAD_RUNS)
    try:
        # Before logging in, since Discord rations logins and a bad database would waste one.
        with lock.held(settings.database):
            placement.check(settings.database)
            migrate.migrate(settings.database)
            log.info("Using the database %s", settings.database.resolve())
            asyncio.run(_run_until_stopped(settings, token))
    except (StoreUnavailable, Failure):
        raise
    except Exception as error:  # noqa: BLE001 - Python's own traceback would not be redacted
        raise _explain(error) from None
    log.info("Stopped")


async def _run_until_stopped(settings: config.Config, token: str) -> None:
    stop = asyncio.Event()
    on_stop_signal(stop.set)
    async with create_bot(settings.database, shard_count=None, backups=settings.backups) as bot:
        running = asyncio.create_task(_connect(bot, token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if running.done():
            running.result()
        running.cancel()


async def _connect(bot: discord.Client, token: str) -> None:
    await bot.login(token)
    assert bot.application_id
    if bot.application and bot.application.interactions_endpoint_url:
        raise Failure(_SENT_ELSEWHERE, Status.MISCONFIGURED)
    print(f"Invite the bot to a server: {invite_link(bot.application_id)}")
    await bot.connect()


def _explain(error: Exception) -> Failure:
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=HTTPStatus.UNAUTHORIZED):
            return Failure(_REJECTED, Status.MISCONFIGURED)
        case discord.ConnectionClosed(code=code) if code == _AUTHENTICATION_FAILED:
            return Failure(_REJECTED, Status.MISCONFIGURED)
        case discord.HTTPException(status=status) if status != HTTPStatus.BAD_REQUEST:
            return Failure(
                f"Discord answered with status {status}. See https://discordstatus.com, check "
                "that no proxy or firewall is in the way, and try again later.",
                Status.TRY_LATER,
            )
        case aiohttp.ClientError() | OSError() | discord.GatewayNotFound():
            return Failure(
                f"Cannot reach Discord ({type(error).__name__}). Check the network, DNS and "
                "firewall, and try again.\nTo try the bot offline, run: kingsmark demo",
                Status.TRY_LATER,
            )
    log.error("Unexpected error", exc_info=error)
    return Failure("The bot stopped on an unexpected error. Please report the log above.")
