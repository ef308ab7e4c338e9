"""Forms. Each carries the id of a stored request, so a restart loses nothing that was typed."""

import re
from collections.abc import Iterator
from typing import Any

import discord

from bot.dispatch.outcome import Press
from bot.rules.model import limits
from bot.ui.cards.text import clip
from bot.ui.host import AnyInteraction
from bot.usecases.sheet_edit import SubmitForm
from bot.views.reports import Form

_ID = re.compile(r"form:(\d+):(\d+)(?::(\d+))?")


def modal(form: Form, press: Press) -> discord.ui.Modal:
    dialog = discord.ui.Modal(
        title=clip(form.title, 45), custom_id=f"form:{press.server}:{press.entry}:{press.offer}"
    )
    for field in form.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.key,
            default=field.text[: limits.TEXT] or None,
            placeholder=clip(field.label, 100) if len(field.label) > 45 else None,
            required=False,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        )
        dialog.add_item(discord.ui.Label(text=clip(field.label, 45), component=box))
    dialog.stop()
    return dialog


def _boxes(components: list[Any]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
            yield component["custom_id"], component["value"] or ""
        yield from _boxes(
            [*component.get("components", ()), *filter(None, [component.get("component")])]
        )


def submitted(interaction: AnyInteraction) -> tuple[int, Press | SubmitForm] | None:
    """The server and the request, if this interaction is one of our forms."""
    data: dict[str, Any] = dict(interaction.data or {})
    match = _ID.fullmatch(data.get("custom_id", ""))
    if interaction.type is not discord.InteractionType.modal_submit or not match:
        return None
    server, draft = int(match[1]), dict(_boxes(data["components"]))
    if match[3] is None:  # Release 1's form named a character.
        return server, SubmitForm(character=int(match[2]), draft=draft)
    return server, Press(server, int(match[2]), int(match[3]), draft)
