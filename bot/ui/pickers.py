"""A member or a role by name. In a DM, Discord's own pickers have no server to list."""

import re
from contextlib import suppress

import discord

from bot.text.names import Index
from bot.text.refusal import Refusal
from bot.ui import callers
from bot.ui.host import AnyInteraction, host_of

_ID = re.compile(r"<?@?[!&]?([0-9]{17,19})>?")


async def find(interaction: AnyInteraction, kind: type, text: str) -> int:
    """The id of the one that has this name, id or mention, in the server that is being run."""
    caller = await callers.identify(interaction, host_of(interaction).dispatcher, None)
    guild: discord.Guild | None = interaction.client.get_guild(caller.server)
    if not guild:
        raise Refusal("I do not know which server you mean. Use any command in it once.")
    number = _ID.fullmatch(text.strip())
    wanted = number[1] if number else text.strip().removeprefix("@")
    if kind is discord.Role:
        roles = [(str(role.id) if number else role.name, role.id) for role in guild.roles[1:]]
        return Index[int]("role", roles).pick(wanted)
    if number:
        with suppress(discord.NotFound):
            return (await guild.fetch_member(int(wanted))).id
    members = await guild.query_members(wanted or "?", limit=25, cache=False)
    names = [
        (name, one.id) for one in members for name in dict.fromkeys((one.name, one.display_name))
    ]
    return Index[int]("member", names).pick(wanted)
