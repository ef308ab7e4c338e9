"""Who can read where. The bot has no list of members, so it compares the channels' rights."""

from itertools import combinations_with_replacement

import discord

from bot.ui import failures

_VIEW = discord.Permissions(view_channel=True).value
Overwrites = dict[int, bool]
"""By the id of a role or a member: whether View Channel is allowed or denied."""


def can_see(guild: discord.Guild, member: discord.Member, channel_id: int) -> bool:
    """False for whatever is not cached, and for a private thread, whose members are not."""
    channel = guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return channel is not None and channel.permissions_for(member).view_channel


def is_open_to(guild: discord.Guild, here: int, there: int | None = None) -> bool:
    """Whether all who can read `there` can read `here`. With no `there`, whether everyone can."""
    ours = _overwrites(guild, here)
    theirs = {guild.id: True} if there is None else _overwrites(guild, there)
    if ours is None or theirs is None or not guild.get_role(guild.id):
        return False
    named = {*ours, *theirs} - {guild.id, guild.me.id}
    roles = {role.id for role in guild.roles if role.id in named or _grants(role)} - {guild.id}
    roles -= {role.id for role in guild.me.roles if role.is_bot_managed()}
    if not named and _grants(guild.default_role):
        roles = set()
    members = {who for who in named if not guild.get_role(who)}
    # A role that lets someone in there, and one that shuts them out here, is the most it can take.
    return not any(
        _reads(guild, theirs, member, pair) and not _reads(guild, ours, member, pair)
        for pair in combinations_with_replacement([None, *roles], 2)
        for member in (None, *members)
    )


def _overwrites(guild: discord.Guild, channel_id: int) -> Overwrites | None:
    if not (channel := guild.get_channel(channel_id)):
        return None
    views = ((who.id, rights.view_channel) for who, rights in channel.overwrites.items())
    return {who: view for who, view in views if view is not None}


def _grants(role: discord.Role | None) -> bool:
    return bool(role and role.permissions.value & _VIEW)


def _reads(
    guild: discord.Guild, overwrites: Overwrites, member: int | None, roles: tuple[int | None, ...]
) -> bool:
    """By Discord's order: the server, then everyone's overwrite, the roles', and the member's."""
    if member in overwrites:
        return overwrites[member]
    if by_role := [overwrites[role] for role in roles if role in overwrites]:
        return any(by_role)
    held = (guild.get_role(role) for role in (guild.id, *roles) if role)
    return overwrites.get(guild.id, any(map(_grants, held)))


async def is_outside(client: discord.Client, user: int, channel_id: int) -> bool:
    """Whether it is a private thread that they are not in, which a mention would let them into."""
    try:
        thread = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except failures.FAILURES:
        return False  # Nothing can be posted there either.
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    try:
        await thread.fetch_member(user)
    except failures.FAILURES:
        return True
    return False


async def channel_for(
    client: discord.Client, server: int, user: int, best: int | None
) -> int | None:
    """Somewhere to reach a member: `best` or the channel above it, or else any that they read."""
    guild, wanted = client.get_guild(server), client.get_channel(best or 0)
    if not guild:
        return best
    try:
        member = await guild.fetch_member(user)
    except failures.FAILURES:
        return None
    above = wanted.parent if isinstance(wanted, discord.Thread) else wanted
    is_readable = not isinstance(above, discord.abc.GuildChannel) or can_see(
        guild, member, above.id
    )
    if best and is_readable and not await is_outside(client, user, best):
        return best
    for channel in sorted(guild.text_channels, key=lambda channel: channel != above):
        if can_see(guild, member, channel.id) and channel.permissions_for(guild.me).send_messages:
            return channel.id
    return None
