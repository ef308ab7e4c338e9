"""The real bot on simcord, with a GM and two players, and helpers that keep tests short."""

import json
import random
import re
from contextlib import asynccontextmanager

import discord
import simcord

from bot.app import create_bot
from bot.context.caller import Caller
from tests.strict_discord import Lagging, StrictDiscord

MANAGER = discord.Permissions(manage_guild=True)
KAEL = {
    "name": "Kael",
    "prisms": {"physical": 1, "mental": 1, "reflexes": 2},
    "attributes": {"strength": 1, "speed": 2, "stamina": 1, "discipline": 1},
    "skills": {"armed_combat": 2, "unarmed_combat": 1, "infantry_athletics": 1, "archery": 2},
    "weapons": [
        {
            "name": "Sword",
            "skill": "armed_combat",
            "damage": "moderate",
            "type": "blades",
            "critical_threshold": 9,
        },
        {
            "name": "Bow",
            "skill": "archery",
            "damage": "moderate",
            "type": "projectiles",
            "critical_threshold": 9,
        },
    ],
}
BROM = {
    "name": "Brom",
    "prisms": {"physical": 1},
    "weapons": [
        {"name": "Club", "damage": "minor", "type": "concussive", "critical_threshold": 11}
    ],
}


class LoadedDice:
    """Gives the queued faces first, and seeded ones after them."""

    def __init__(self):
        self.queue, self._rest = [], random.Random(1)

    def seed(self, seed):
        self._rest.seed(seed)

    def randint(self, a, b):
        return self.queue.pop(0) if self.queue else self._rest.randint(a, b)


def labels(message):
    rows = message.components
    if rows and not isinstance(rows[0], dict):
        rows = [row.to_dict() for row in rows]
    return [item["label"] for row in rows for item in row["components"] if "label" in item]


def selects(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item for row in rows for item in row["components"] if "options" in item]


def choices(message):
    return [option["label"] for select in selects(message) for option in select["options"]]


def text_of(message):
    """Everything that can be read in a message, without Markdown's marks."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [*(f"{field.name}\n{field.value}" for field in embed.fields), embed.footer.text]
    parts += [f"[{label}]" for label in labels(message)]
    parts += [f"{file.filename} {file.description or ''}" for file in message.attachments]
    return "\n".join(filter(None, parts)).replace("**", "").replace("\\", "")


class Said:
    """The bot's answer to one interaction."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        self.messages = list(filter(None, [result.response, *result.followups]))
        self.message = self.messages[0] if self.messages else None
        self.text = "\n".join(map(text_of, self.messages))
        self.buttons = [label for message in self.messages for label in labels(message)]

    @property
    def choices(self):
        return [label for message in self.messages for label in choices(message)]

    @property
    def refused(self):
        return "Nothing was changed" in self.text

    @property
    def private(self):
        return self.message.ephemeral

    async def file(self):
        attachment, *_ = [file for message in self.messages for file in message.attachments]
        return await attachment.read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text


class Person:
    def __init__(self, tavern, member, user):
        self.tavern, self.member, self.user = tavern, member, user
        self.id = user.id

    def caller(self, interaction):
        """For calling the dispatcher directly."""
        tavern = self.tavern
        return Caller(
            self.id,
            tavern.guild.id,
            manages_server=self is tavern.gm,
            channel=tavern.channel.id,
            interaction=interaction,
        )

    async def tries(self, command, /, where=None, **options):
        """Use a command in the scene's thread, if there is one, and accept any answer."""
        return Said(await self.member.slash(where or self.tavern.here, command, **options))

    async def __call__(self, command, /, **options):
        said = await self.tries(command, **options)
        assert not said.refused, said
        return said

    async def is_refused(self, command, /, **options):
        said = await self.tries(command, **options)
        assert said.refused, said
        assert said.private
        return said

    async def undo(self, **options):
        """Agreeing, if it asks first."""
        said = await self("undo", **options)
        return await self.press(said, "Undo it") if "Undo it" in said.buttons else said

    async def dm(self, command, /, **options):
        return Said(await self.user.slash(command, **options))

    async def press(self, source, label):
        """Press a button on a Said, on a message, or on the latest message in a channel with it."""
        if isinstance(source, simcord.ChannelHandle):
            shown = source.history(viewer=self.user)
            source = next(m for m in reversed(shown) if label in labels(m))
        elif isinstance(source, Said):
            source = next(m for m in source.messages if label in labels(m))
        return Said(await self._actor_at(source).click(source, label=label))

    async def choose(self, source, label, menu=""):
        """Pick the option whose label starts so, on the latest message that has one."""
        if isinstance(source, simcord.ChannelHandle):
            shown = source.history(viewer=self.user)[::-1]
        else:
            shown = source.messages if isinstance(source, Said) else [source]
        found = [
            (message, select["custom_id"], option["value"])
            for message in shown
            for select in selects(message)
            for option in sorted(select["options"], key=lambda option: option["label"] != label)
            if select["placeholder"].startswith(menu) and option["label"].startswith(label)
        ]
        assert found, f"no {label!r} among {[choices(message) for message in shown[:3]]}"
        message, custom_id, value = found[0]
        return Said(await self._actor_at(message).select(message, [value], custom_id=custom_id))

    async def press_twice(self, message, label):
        """The second tap is made before the first has redrawn anything. Returns its answer."""
        lagging = Lagging(self.tavern.env, message)
        assert not (first := await self.press(message, label)).refused, first
        with lagging as shown:
            return await self.press(shown, label)

    def _actor_at(self, message):
        channel = getattr(message, "channel_id", None) or message.channel.id
        return self.user if channel == self.user.dm_channel.id else self.member

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.member.autocomplete(self.tavern.here, command, option, typed, **filled)
        return [choice["name"] for choice in choices]

    async def brings(self, sheet, **changes):
        content = json.dumps(sheet | changes).encode()
        return await self("sheet import", file=("sheet.json", content))

    def sees(self, channel=None):
        """All that this person can read in a channel, or in the whole server and their DM."""
        tavern = self.tavern
        channels = (
            [channel]
            if channel
            else [tavern.channel, *tavern.channel.threads, self.user.dm_channel]
        )
        return "\n".join(text_of(m) for one in channels for m in one.history(viewer=self.user))


class Tavern:
    def __init__(self, env, path, dice):
        self.env, self.path, self.dice = env, path, dice
        self.discord = StrictDiscord(env)
        self.guild = env.create_guild("Tavern")
        self.here = self.channel = self.guild.create_text_channel("table")
        self.managers = self.guild.create_role("Managers", permissions=MANAGER)
        self.gm = self.seat("gm", roles=[self.managers])
        self.ann, self.bob = self.seat("ann"), self.seat("bob")

    def seat(self, name, guild=None, **options):
        user = self.env.create_user(name)
        return Person(self, (guild or self.guild).add_member(user, **options), user)

    def private_channel(self, name, *people, **options):
        allowed = {one.member: discord.PermissionOverwrite(view_channel=True) for one in people}
        allowed[self.guild.me] = discord.PermissionOverwrite(view_channel=True)
        allowed[self.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        return self.guild.create_text_channel(name, overwrites=allowed, **options)

    def private_thread(self, name, *people):
        backend = self.env.backend
        made = backend.create_thread(self.channel.id, name, people[0].id, type=12)
        for user in (backend.bot_user, *people):
            backend.add_thread_member(made.id, user.id)
        return self.channel.threads[-1]

    def load(self, *faces):
        """Fix the next dice that the bot rolls."""
        self.dice.queue[:] = faces

    async def sheet(self, name):
        return json.loads(await (await self.gm("sheet export", character=name)).file())

    async def wounds(self, name, track="physical"):
        return [wound["level"] for wound in (await self.sheet(name))[f"{track}_trauma"]]

    async def conditions(self, name):
        return [condition["name"] for condition in (await self.sheet(name))["conditions"]]

    async def heroes(self):
        """Ann plays Kael, and Bob plays Brom."""
        await self.ann.brings(KAEL)
        await self.bob.brings(BROM)

    async def scene(self, *fighters, name="The Bridge"):
        """Move into a new scene's thread, on the turn of the first of these fighters."""
        await self.gm("scene start", where=self.channel, name=name)
        self.here = self.channel.threads[-1]
        for place, fighter in enumerate(fighters):
            await self.gm("scene add", character=fighter, initiative=50 - 10 * place)
        if fighters:
            await self.gm("scene next")
        return self.here

    def tracker(self, thread=None):
        thread = thread or self.here
        titled = (m for m in reversed(thread.history()) if m.embeds and m.embeds[0].title)
        return next(m for m in titled if m.embeds[0].title.startswith(f"{thread.name} — "))

    def turn_card(self):
        """The newest, if its turn is still under way."""
        public = (m for m in self.here.history()[::-1] if m.embeds and not m.flags.ephemeral)
        cards = (m for m in public if re.match(r"Round \d+:", m.embeds[0].title or ""))
        return next(m for m in cards if {"End turn", "Run turn"} & set(labels(m)))

    async def full_cards(self):
        await self.gm("setup", full_cards=True)

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.path, dice=self.dice))
        await old.close()


@asynccontextmanager
async def open_tavern(path):
    dice = LoadedDice()
    bot = create_bot(path, dice=dice)
    env = None
    try:
        async with simcord.run(bot, settle_timeout=60) as env:
            tavern = Tavern(env, path, dice)
            await env.settle()
            yield tavern
    finally:
        await (env.bot if env else bot).close()
