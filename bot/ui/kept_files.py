"""Keeping one of a message's files through an edit that replaces the others."""

import re
from typing import Any, NamedTuple, cast

import discord

from bot.ui import failures


class _Kept(NamedTuple):
    """All that an edit needs of an attachment."""

    id: int

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id}


async def find(posted: discord.PartialMessage, name: str) -> list[discord.Attachment]:
    """The message's file of that name, if it can be found, to list in an edit's attachments."""
    try:
        message = await posted.fetch()
    except failures.FAILURES:
        return []
    # Discord leaves a file that an embed shows out of the list, and gives its id in the address.
    urls = [file.url for file in message.attachments]
    urls += [embed.thumbnail.url or "" for embed in message.embeds]
    for url in urls:
        if found := re.search(rf"/attachments/\d+/(\d+)/{re.escape(name)}", url):
            return [cast("discord.Attachment", _Kept(int(found[1])))]
    return []
