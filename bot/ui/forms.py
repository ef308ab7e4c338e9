"""Forms. Each carries the id of a stored request, so a restart loses nothing that was typed."""

import discord

from bot.dispatch.outcome import Press
from bot.rules.model import limits
from bot.ui import presses
from bot.ui.cards.text import clip
from bot.views.reports import Form


def modal(form: Form, press: Press) -> discord.ui.Modal:
    dialog = discord.ui.Modal(title=clip(form.title, 45), custom_id=presses.custom_id(press))
    for field in form.fields:
        hint = field.label if len(field.label) > 45 else field.example
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.key,
            default=field.text[: limits.TEXT] or None,
            placeholder=clip(hint, 100) or None,
            required=False,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        )
        dialog.add_item(discord.ui.Label(text=clip(field.label, 45), component=box))
    dialog.stop()
    return dialog
