"""A server with a GM, three heroes and a fight under way, built through the bot's own commands."""

import random
import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from bot.app import create_bot

THINGS_TO_TRY = {
    "In the fight, as whoever is up": (
        "/odds target:Goblin 2",
        "/attack target:Goblin 2",
        "/act action:Battle Cry",
        "/map show",
        "/sheet record",
        "/scene next",
    ),
    "In the channel, as Newcomer": (
        "/help",
        "/sheet create name:Mateo hero:Rogue",
        "/roll test:c&d tn:8",
    ),
    "In the GM's DM": (
        "/gm screen",
        "/horror horror:Supernatural level:Impaired",
        "/npc launch encounter:Reinforcements",
        "/chase start quarry:Calvia pursuers:Valera terrain:dense forest",
    ),
}
_HEROES = {"Kael": "Soldier", "Valera": "Archer", "Calvia": "Pilgrim"}


class OpeningDice:
    """Set faces for the opening exchange, so that the demo always starts well. Chance after."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self.chance: random.Random = random.SystemRandom()

    def randint(self, a: int, b: int) -> int:
        return self.faces.pop(0) if self.faces else self.chance.randint(a, b)


@dataclass
class World:
    env: simcord.Env
    dice: OpeningDice
    channel: simcord.ChannelHandle
    gm_user: simcord.UserHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]
    newcomer: simcord.MemberActor

    def whose_turn(self, place: simcord.ChannelHandle) -> int | None:
        """The user whom the open turn card calls, or for an NPC's or a won fight, the GM."""
        for message in reversed(self.env.backend.messages.get(place.id, {}).values()):
            labels = {item.get("label") for row in message.components for item in row["components"]}
            title = message.embeds[0].get("title", "") if message.embeds else ""
            is_open = re.match(r"Round \d+:", title) and labels & {"End turn", "Run turn"}
            if is_open and all(message.visible_to(one.id) for one in self.players):
                called = re.search(r"<@(\d+)>", message.content)
                won = "End scene (GM)" in labels
                return int(called[1]) if called and not won else self.gm.id
        return None


async def _open_the_fight(world: World) -> None:
    gm, channel = world.gm, world.channel
    for player, (name, hero) in zip(world.players, _HEROES.items(), strict=True):
        await player.slash(channel, "sheet create", name=name, hero=hero)
    await gm.slash(channel, "npc add", name="Wolf", count=2, encounter="Reinforcements")
    world.dice.faces = [9, 11, 4]
    await gm.slash(
        channel, "scene start", name="Ambush at the Old Bridge", fighters="party", map="Bridge"
    )
    thread = channel.threads[0]
    await gm.slash(thread, "npc add", name="Goblin", count=3, initiative=3, at="G8")
    await gm.slash(thread, "scene next")
    archer = world.players[1]
    world.dice.faces = [2, 8, 3]
    await archer.slash(thread, "attack", target="Goblin 1")
    await archer.slash(thread, "scene next")
    world.dice.faces = []
    await world.newcomer.slash(channel, "help")
    await world.gm_user.slash("gm screen")


@asynccontextmanager
async def build() -> AsyncIterator[World]:
    with tempfile.TemporaryDirectory(prefix="kingsmark-demo-") as folder:
        dice = OpeningDice()
        bot = create_bot(Path(folder) / "demo.db", dice=dice)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                env.backend.bot_user.name = "Kingsmark"
                guild = env.create_guild("The Adventurers' Tavern")
                managers = guild.create_role(
                    "GM", permissions=discord.Permissions(manage_guild=True)
                )
                gm = env.create_user("GM")
                world = World(
                    env,
                    dice,
                    guild.create_text_channel("table", topic="Type / to see the commands"),
                    gm,
                    guild.add_member(gm, roles=[managers]),
                    [guild.add_member(env.create_user(f"{name}'s player")) for name in _HEROES],
                    guild.add_member(env.create_user("Newcomer")),
                )
                await env.settle()
                await _open_the_fight(world)
                yield world
        finally:
            await bot.close()
