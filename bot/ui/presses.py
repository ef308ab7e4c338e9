"""The id that every button, select and form carries, and reading it back."""

import re
from collections.abc import Iterator
from typing import Any

import discord

from bot.dispatch.outcome import Press
from bot.ui.host import AnyInteraction

# Messages from earlier versions have one of three words in front.
_ID = re.compile(r"(?:offer|menu|form):([0-9]*):([0-9]+):([0-9]+)")
_UNKNOWN = Press(None, 0, 0)
"""No drawing has this id, so whatever carries one that cannot be read is out of date."""


def custom_id(press: Press) -> str:
    campaign = "" if press.campaign is None else press.campaign
    return f"offer:{campaign}:{press.drawing}:{press.offer}"


def read(interaction: AnyInteraction) -> Press | None:
    """None if it is no use of a button, a select or a form."""
    data: dict[str, Any] = dict(interaction.data or {})
    if "custom_id" not in data:
        return None
    if not (match := _ID.fullmatch(data["custom_id"])):
        return _UNKNOWN
    press = Press(int(match[1]) if match[1] else None, int(match[2]), int(match[3]))
    if interaction.type is discord.InteractionType.modal_submit:
        return press._replace(draft=dict(_boxes(data["components"])))
    return press._replace(offer=int(data["values"][0])) if data.get("values") else press


def _boxes(components: list[Any]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
            yield component["custom_id"], component["value"] or ""
        yield from _boxes(
            [*component.get("components", ()), *filter(None, [component.get("component")])]
        )
