"""Posting to channels and threads."""

import discord

from bot.ui.cards.text import bold, clip
from bot.ui.messages import ALL_RIGHTS, Message

RIGHTS_TO_PIN = "Pin Messages and Read Message History"


def rights_in(client: discord.Client, *candidates: int | None) -> discord.Permissions:
    """The bot's rights in the first of these channels that it has cached."""
    for channel in map(client.get_channel, filter(None, candidates)):
        channel_or_parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if isinstance(channel_or_parent, discord.abc.GuildChannel) and channel_or_parent.guild.me:
            # The subclasses drop Embed Links wherever Send Messages is denied. Threads keep it.
            me = channel_or_parent.guild.me
            return discord.abc.GuildChannel.permissions_for(channel_or_parent, me)
    return ALL_RIGHTS


async def post(client: discord.Client, channel_id: int, messages: list[Message]) -> discord.Message:
    """Needs no cache, so it reaches an archived thread too. Returns the last message."""
    channel = client.get_partial_messageable(channel_id)
    return [await channel.send(**message.arguments()) for message in messages][-1]


def is_forum(client: discord.Client, channel_id: int) -> bool:
    return isinstance(client.get_channel(channel_id), discord.ForumChannel)


def is_voice(client: discord.Client, channel_id: int) -> bool:
    """Whether it is the chat of a voice or stage channel, which has neither threads nor pins."""
    return isinstance(client.get_channel(channel_id), discord.VoiceChannel | discord.StageChannel)


def right_to_post_in_a_scene(client: discord.Client, channel_id: int) -> str:
    """A scene that has no thread is played in its channel."""
    if is_voice(client, channel_id):
        return "Connect and Send Messages"
    if isinstance(client.get_channel(channel_id), discord.TextChannel):
        return "Send Messages"
    return "Send Messages in Threads"


def right_to_open_a_thread(client: discord.Client, channel_id: int) -> str:
    return "Create Posts" if is_forum(client, channel_id) else "Create Public Threads"


async def start_thread(client: discord.Client, channel_id: int, name: str) -> discord.Thread | None:
    """A post, in a forum. None where threads do not exist, as in a voice channel's chat."""
    channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    name = clip(name, 100) or "Kingsmark"
    if isinstance(channel, discord.ForumChannel):
        open_tags = [tag for tag in channel.available_tags if not tag.moderated]
        tags = open_tags[:1] if channel.flags.require_tag else []
        return (
            await channel.create_thread(name=name, content=bold(name), applied_tags=tags)
        ).thread
    if not isinstance(channel, discord.TextChannel):
        return None
    kind = (
        discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    )
    return await channel.create_thread(name=name, type=kind)


async def open_thread(client: discord.Client, channel_id: int, name: str) -> int | None:
    thread = await start_thread(client, channel_id, name)
    return thread.id if thread else None
