"""Finding out who is calling, before the lock is taken."""

from dataclasses import replace
from functools import partial
from hashlib import blake2b

import discord

from bot.context.caller import NO_SERVER, Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.text.names import tidy
from bot.text.refusal import Refusal
from bot.ui import readers
from bot.ui.host import AnyInteraction, host_of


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
        can_see=partial(readers.can_see, guild, member),
    )


def _is_private(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def _placed(caller: Caller, interaction: AnyInteraction, member: discord.Member) -> Caller:
    guild, private = member.guild, _is_private(interaction.channel)
    channel = guild.get_channel(caller.text_channel)
    return replace(
        caller,
        category=channel.category_id if channel else None,
        restricted=private or not readers.is_open_to(guild, caller.text_channel),
        private_thread=private,
        is_open_to=lambda there: (
            not private and readers.is_open_to(guild, caller.text_channel, there)
        ),
    )


def _require_whole(guild: discord.Guild) -> None:
    """After a new gateway session a server has no roles or channels for a while."""
    if guild.unavailable:
        raise Refusal("Discord is still telling me about that server. Try again in a minute.")


async def in_server(client: discord.Client, caller: Caller, server: int) -> Caller | None:
    """Ask Discord how a user stands in a server now. None if they or the bot have left it."""
    guild = client.get_guild(server)
    if guild is None:
        return None
    _require_whole(guild)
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
    character: str | None = None,
) -> Caller:
    """In a DM the campaign is a button's own, else the one named, else the one remembered.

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
        if not host_of(interaction).is_in(interaction.guild.id):
            return replace(caller, in_dm=True)  # All that is left to them is what needs no server.
        _require_whole(interaction.guild)
        caller = _placed(caller, interaction, user)
        caller = replace(caller, campaign=server if isinstance(server, int) else None)
        return _as_member(caller, interaction.guild, user, interaction.permissions)
    campaigns = dispatcher.dm_servers
    if not isinstance(server, int):
        server = await campaigns.campaign_for_dm(
            user.id, server, lenient=lenient, character=character
        )
    if server == NO_SERVER:
        return caller
    guild = await campaigns.server_of(server)
    if member := await in_server(interaction.client, replace(caller, campaign=server), guild):
        return member
    if interaction.client.is_ready():
        await campaigns.forget(user.id, server)
    return caller
