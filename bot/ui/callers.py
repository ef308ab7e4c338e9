"""Finding out who is calling, before the lock is taken."""

from dataclasses import replace
from hashlib import blake2b

import discord

from bot.context.caller import NO_SERVER, Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.text.names import tidy
from bot.ui.host import AnyInteraction


def _fingerprint(interaction: AnyInteraction) -> str:
    content = blake2b(repr(interaction.data).encode(), digest_size=6).hexdigest()
    return f"{interaction.id}:{content}"


def _as_member(
    caller: Caller, guild: discord.Guild, member: discord.Member, rights: discord.Permissions
) -> Caller:
    return replace(
        caller,
        server=guild.id,
        name=tidy(member.display_name),
        server_name=tidy(guild.name or "your server"),
        roles=frozenset(role.id for role in member.roles),
        manages_server=rights.manage_guild or rights.administrator,
    )


async def in_server(client: discord.Client, caller: Caller, server: int) -> Caller | None:
    """Ask Discord how a user stands in a server now. None if they or the bot have left it."""
    guild = client.get_guild(server)
    if guild is None:
        return None
    try:
        member = await guild.fetch_member(caller.user)
    except discord.NotFound:
        return None
    return _as_member(caller, guild, member, member.guild_permissions)


async def identify(
    interaction: AnyInteraction,
    dispatcher: Dispatcher,
    server: int | str | None,
    *,
    lenient: bool = False,
) -> Caller:
    """In a DM the server is a button's own, else the one named, else the one remembered.

    With `lenient`, a GM who has not picked among several is taken to be in none.
    """
    user, channel = interaction.user, interaction.channel
    caller = Caller(
        user=user.id,
        name=tidy(user.display_name),
        channel=interaction.channel_id or 0,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        in_dm=interaction.guild_id is None,
        interaction=_fingerprint(interaction),
        now=int(interaction.created_at.timestamp()),
    )
    if interaction.guild and isinstance(user, discord.Member):
        return _as_member(caller, interaction.guild, user, interaction.permissions)
    if not isinstance(server, int):
        server = await dispatcher.dm_servers.server_for_dm(user.id, server, lenient=lenient)
    if server == NO_SERVER:
        return caller
    if member := await in_server(interaction.client, caller, server):
        return member
    if interaction.client.is_ready():
        await dispatcher.dm_servers.forget(user.id, server)
    return caller
