"""The bot: wiring and lifecycle."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from datetime import UTC, date, datetime
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.context.request import Request
from bot.dispatch import housekeeping
from bot.dispatch.dispatcher import Dispatcher
from bot.rules.model.dice import Dice
from bot.store.backups import Rotation
from bot.store.database import Database
from bot.store.errors import StoreUnavailable
from bot.text.refusal import Refusal
from bot.ui import answering, buttons, channels, command_sync, failures, presses
from bot.ui.cards import pages
from bot.ui.host import AnyInteraction, Asked
from bot.ui.invite import RIGHTS
from bot.ui.messages import pack
from bot.ui.reconciler import Reconciler
from bot.ui.reminders import Reminders
from bot.usecases.help import WELCOME

__all__ = ["RIGHTS", "Kingsmark", "create_bot"]

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 10
_SECONDS_BETWEEN_CHORES = 3600


class Kingsmark(commands.AutoShardedBot):
    dispatcher: Dispatcher
    live: Reconciler
    reminders: Reminders

    def __init__(
        self, database: Path, shard_count: int | None, dice: Dice, backups: Rotation | None = None
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **({"shard_count": shard_count} if shard_count else {}),  # type: ignore[arg-type]
        )
        self._path, self._dice, self._backups = database, dice, backups
        self._left_unseen: set[int] = set()
        self._database: Database | None = None
        self._answering: set[asyncio.Task[object]] = set()
        self._chores: dict[str, asyncio.Task[None]] = {}
        self._copying: asyncio.Task[Path | None] | None = None
        self._kept_house_on: date | None = None
        self._stopping = False
        # Loading an extension needs a running loop, and the tree is wanted before there is one.
        for command in cogs.COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        self._database = self._database or await Database.open(self._path)
        self.dispatcher = Dispatcher(self._database, self._dice)
        self.live = Reconciler(self, self.dispatcher)
        self.reminders = Reminders(self, self.dispatcher, self.live)
        assert self.application_id
        await housekeeping.admit(self._database, self.application_id)
        if not self.extensions:
            for command in cogs.COMMANDS:
                self.tree.remove_command(command.name)
            for extension in cogs.EXTENSIONS:
                await self.load_extension(extension)
        self._every_hour("The backup", self.back_up)
        await command_sync.sync(self.tree)

    def is_in(self, server: int) -> bool:
        return self.get_guild(server) is not None and server not in self._left_unseen

    async def answer(
        self, interaction: AnyInteraction, asked: Asked, server: str | None = None
    ) -> None:
        task = asyncio.current_task()
        assert task
        self._answering.add(task)
        asked = _turn_away if self._stopping else asked
        try:
            await answering.answer(interaction, self.dispatcher, self.live, asked, server)
            if self.dispatcher.live.deadlines_moved:
                await self.reminders.check(_now())
        finally:
            self._answering.discard(task)

    async def on_interaction(self, interaction: AnyInteraction) -> None:
        if press := presses.read(interaction):
            await self.answer(interaction, press)

    async def on_message(self, _: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))
        if "Housekeeping" in self._chores:  # It is a new gateway session.
            await self._note_servers()
            return
        self._every_hour("Housekeeping", self.keep_house)
        await self.live.start(_now())
        await self.reminders.check(_now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._left_unseen.discard(guild.id)
        await self._note({guild.id}, only=guild.id)
        open_to_me = [
            channel
            for channel in (guild.system_channel, *guild.text_channels)
            if channel and channel.permissions_for(guild.me).send_messages
        ]
        if open_to_me and await housekeeping.is_first_visit(self.dispatcher.database, guild.id):
            channel = open_to_me[0]
            greeting = pack([pages.page(WELCOME)], channel.permissions_for(guild.me))
            greeting[-1].view = buttons.laid_out(await self.dispatcher.live.greeting(guild.id))
            try:
                await channels.post(self, channel.id, greeting)
            except failures.FAILURES as error:
                log.warning("Could not greet server %d: %s", guild.id, error)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(set(), only=guild.id)

    async def _note_servers(self) -> None:
        """Discord is asked, since the cache keeps a server that was left between two sessions."""
        cached = {guild.id for guild in self.guilds}
        try:
            present = {guild.id async for guild in self.fetch_guilds(limit=None, with_counts=False)}
        except failures.FAILURES as error:
            log.warning("Could not list the servers: %s", error)
            present = cached - self._left_unseen
        self._left_unseen = cached - present
        joined_since = {guild.id for guild in self.guilds} - cached
        await self._note(present | joined_since)

    async def _note(self, present: set[int], only: int | None = None) -> None:
        assert self.application_id
        database = self.dispatcher.database
        await housekeeping.note_servers(database, self.application_id, present, _today(), only)

    def _every_hour(self, name: str, chore: Callable[[], Awaitable[None]]) -> None:
        if name not in self._chores:
            self._chores[name] = asyncio.create_task(_repeat(name, chore))

    async def back_up(self) -> None:
        """Make today's backup, if it is wanted and not yet made."""
        if not self._backups:
            return
        copying = asyncio.to_thread(self._backups.back_up, self._path, _today())
        self._copying = asyncio.create_task(copying)
        if copy := await asyncio.shield(self._copying):
            log.info("Backed up to %s", copy)

    async def keep_house(self) -> None:
        """Do today's housekeeping, unless this run of the bot has done it."""
        today = _today()
        if today == self._kept_house_on:
            return
        await self._note_servers()
        await housekeeping.tidy_up(self.dispatcher.database, today)
        await housekeeping.expire_spare_copies(self.dispatcher.database, self._path, today)
        self._kept_house_on = today

    async def close(self) -> None:
        """Let commands under way finish, then let go of Discord and the database."""
        self._stopping = True
        for chore in self._chores.values():
            chore.cancel()
        try:
            if self._database:
                self.dispatcher.forecasts.close()
            if self._answering:
                await asyncio.wait(self._answering, timeout=_SECONDS_TO_FINISH)
            if self._database:
                self.reminders.stop()
                await self.dispatcher.close()
            await super().close()
            if self._copying:  # Were its reader the last to close, the -wal would be left behind.
                await asyncio.gather(self._copying, return_exceptions=True)
        finally:
            database, self._database = self._database, None
            if database:
                await database.close()


async def _turn_away() -> Request:
    raise Refusal("The bot is shutting down or restarting. Try again in a minute.")


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


def _today() -> date:
    return datetime.fromtimestamp(_now(), UTC).date()


async def _repeat(name: str, chore: Callable[[], Awaitable[None]]) -> None:
    # discord.py's loops wait by the wall clock, and would stall for as long as it was set back.
    while True:
        try:
            await chore()
        except (StoreUnavailable, OSError) as error:
            log.warning("%s is put off for an hour: %s", name, error)
        except Exception:
            log.exception("%s failed", name)
        await asyncio.sleep(_SECONDS_BETWEEN_CHORES)


def create_bot(
    database: Path,
    *,
    shard_count: int | None = 1,
    dice: Dice | None = None,
    backups: Rotation | None = None,
) -> Kingsmark:
    """The bot, not yet logged in. With `shard_count` None, Discord says how many shards to run."""
    # The bot has no voice, so the libraries for it are not missed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    return Kingsmark(database, shard_count, dice or random.SystemRandom(), backups)
