"""Posting to channels and threads, and explaining it when Discord will not allow that."""

import aiohttp
import discord

from bot.ui.cards.text import clip
from bot.ui.messages import ALL_RIGHTS, Message

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
TOO_MANY_OLD_EDITS, THREAD_ARCHIVED, THREAD_LOCKED = 30046, 50083, 160005
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
"""Every way that a call to Discord can fail."""


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def why(error: BaseException, right: str) -> str:
    """The cause and the fix, given the right that the call needed."""
    if code(error) == THREAD_LOCKED:
        return "the thread is locked, and a moderator needs to unlock it"
    if code(error) == THREAD_ARCHIVED:
        return "the thread is archived, and any message in it will reopen it"
    if code(error) == UNKNOWN_CHANNEL:
        return "it has been deleted"
    if isinstance(error, discord.Forbidden):
        return f"I need the {right} right there"
    return "Discord did not answer"


def rights_in(client: discord.Client, *candidates: int | None) -> discord.Permissions:
    """The bot's rights in the first of these channels that it has cached."""
    for channel in map(client.get_channel, filter(None, candidates)):
        channel_or_parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if isinstance(channel_or_parent, discord.abc.GuildChannel) and channel_or_parent.guild.me:
            return channel_or_parent.permissions_for(channel_or_parent.guild.me)
    return ALL_RIGHTS


async def post(client: discord.Client, channel_id: int, messages: list[Message]) -> discord.Message:
    """Needs no cache, so it reaches an archived thread too. Returns the last message."""
    channel = client.get_partial_messageable(channel_id)
    return [await channel.send(**message.arguments()) for message in messages][-1]


async def open_thread(client: discord.Client, channel_id: int, name: str) -> int | None:
    """None where threads do not exist, as in a voice channel's chat."""
    channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return None
    kind = (
        discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    )
    return (await channel.create_thread(name=clip(name, 100) or "Kingsmark", type=kind)).id
