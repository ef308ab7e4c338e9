"""The rights that the bot asks for, and the link that adds it to a server."""

import discord

RIGHTS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,  # Pinning takes it too.
)


def invite_link(application_id: int) -> str:
    scopes = ("bot", "applications.commands")
    return discord.utils.oauth_url(application_id, permissions=RIGHTS, scopes=scopes)
