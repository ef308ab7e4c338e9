"""Telling Discord which commands the bot has."""

from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.ui import failures

_ENTRY_POINT = 4
_WRITABLE = {
    "type",
    "name",
    "name_localizations",
    "description",
    "description_localizations",
    "default_member_permissions",
    "contexts",
    "integration_types",
    "nsfw",
    "handler",
}


async def sync(tree: app_commands.CommandTree[Any]) -> None:
    """Overwrite the application's commands, but keep the one that launches its Activity."""
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.code != failures.ENTRY_POINT_LEFT_OUT:
            raise
        await _sync_with_entry_point(tree)


async def _sync_with_entry_point(tree: app_commands.CommandTree[Any]) -> None:
    """Entry Point commands are unknown to discord.py, so this speaks to the API in plain data."""
    http, application = tree.client.http, tree.client.application_id
    assert application
    listing = Route("GET", "/applications/{application_id}/commands", application_id=application)
    registered = await http.request(listing, params={"with_localizations": "true"})
    payload: list[Any] = [command.to_dict(tree) for command in tree.get_commands()]
    payload += [
        {key: value for key, value in command.items() if key in _WRITABLE}
        for command in registered
        if command["type"] == _ENTRY_POINT
    ]
    await http.bulk_upsert_global_commands(application, payload)
