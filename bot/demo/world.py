"""A server with a GM and one player, whose hero has just begun the adventure."""

import random
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from bot.app import Kingsmark, create_bot
from bot.store import records, turn_cards
from bot.store.sql import Scope

HERO = "Kael"


class LoadedDice:
    """Set faces while there are any, and chance after."""

    def __init__(self, seed: int | None) -> None:
        self.faces: list[int] = []
        self._chance = random.Random(seed)  # noqa: S311 - nothing is at stake

    def randint(self, a: int, b: int) -> int:
        return self.faces.pop(0) if self.faces else self._chance.randint(a, b)


@dataclass
class World:
    env: simcord.Env
    bot: Kingsmark
    dice: LoadedDice
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    player: simcord.MemberActor
    gm_role: simcord.RoleHandle

    async def latest_cards(self) -> list[turn_cards.Posted]:
        """Each running scene's turn card or exploring card."""
        async with self.bot.dispatcher.database.read() as sql:
            cards = [
                await turn_cards.latest(Scope(sql, campaign), scene)
                for campaign, scene in await records.running_scenes(sql)
            ]
        return [card for card in cards if card]


async def _begin(world: World) -> None:
    """Everything is done by the bot's own commands."""
    await world.player.slash(world.channel, "sheet create", name=HERO, hero="Soldier")
    await world.player.slash(world.channel, "adventure")
    await world.gm.slash(world.channel, "help")  # A DM knows only servers that were played in.
    await world.gm.user.slash("gm screen")
    # The bot joined before there was a channel. Its greeting is the first thing seen there.
    server = world.bot.get_guild(world.player.guild.id)
    assert server
    await world.bot.on_guild_join(server)


@asynccontextmanager
async def build(seed: int | None = None) -> AsyncIterator[World]:
    """With a `seed`, the dice fall the same way each time."""
    with tempfile.TemporaryDirectory(prefix="kingsmark-demo-") as folder:
        dice = LoadedDice(seed)
        bot = create_bot(Path(folder) / "demo.db", dice=dice)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                env.backend.bot_user.name = "Kingsmark"
                guild = env.create_guild("The Adventurers' Tavern")
                managers = guild.create_role(
                    "GM", permissions=discord.Permissions(manage_guild=True)
                )
                world = World(
                    env,
                    bot,
                    dice,
                    guild.create_text_channel("table"),
                    gm=guild.add_member(env.create_user("GM"), roles=[managers]),
                    player=guild.add_member(env.create_user("Player")),
                    gm_role=managers,
                )
                await env.settle()
                await _begin(world)
                yield world
        finally:
            await bot.close()
