"""Showing choices as buttons and selects. Each carries only an id, so it outlives a restart."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import discord

from bot.dispatch.outcome import Button
from bot.store.offer import Tone
from bot.ui import presses
from bot.ui.cards.text import clip
from bot.usecases.more import BUTTONS_IN_A_ROW, ROWS

_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.PRIMARY: discord.ButtonStyle.primary,
    Tone.DANGER: discord.ButtonStyle.danger,
}
AnyItem = discord.ui.Item[Any]


def laid_out(buttons: list[Button]) -> discord.ui.View | None:
    """The selects come first, a row each. The choices have been fitted to a message already."""
    menus: dict[str, list[Button]] = {}
    for button in buttons:
        menus.setdefault(button.offer.menu, []).append(button)
    plain = menus.pop("", [])
    items = [_select(*menu) for menu in menus.items()]
    rows = list(_in_rows(plain))
    if len(items) + len(rows) > ROWS:
        return _view([*items, *map(_button, plain)])
    for number, item in enumerate(items):
        item.row = number
    return _view([*items, *(_button(x, n) for n, row in enumerate(rows, len(items)) for x in row)])


def _in_rows(buttons: list[Button]) -> Iterator[list[Button]]:
    """The answers to a question keep to rows of their own."""
    for _, run in groupby(buttons, lambda button: button.offer.group.startswith("choice")):
        alike = list(run)
        yield from (alike[n : n + BUTTONS_IN_A_ROW] for n in range(0, len(alike), BUTTONS_IN_A_ROW))


def redrawn(message: discord.Message, spent: list[int]) -> discord.ui.View | None:
    """A message's controls, less the buttons that are spent. Sending them clears any pick."""
    kept: list[AnyItem] = []
    for item in discord.ui.View.from_message(message, timeout=None).children:
        item.row = None
        if not (isinstance(item, discord.ui.Button) and _place_of(item) in spent):
            kept.append(item)
    return _view(kept)


def _place_of(button: discord.ui.Button[Any]) -> int:
    return int((button.custom_id or "").rpartition(":")[2])


def _button(button: Button, row: int | None = None) -> AnyItem:
    return discord.ui.Button(
        row=row,
        label=clip(button.offer.label, 80),
        style=_STYLES[button.offer.tone],
        custom_id=presses.custom_id(button.press),
    )


def _select(placeholder: str, listed: list[Button]) -> AnyItem:
    options = [
        discord.SelectOption(
            label=clip(offer.label, 100),
            value=str(press.offer),
            description=clip(offer.detail, 100) or None,
        )
        for press, offer in listed
    ]
    custom_id = presses.custom_id(listed[0].press)
    return discord.ui.Select(placeholder=placeholder, options=options, custom_id=custom_id)


def _view(items: list[AnyItem]) -> discord.ui.View | None:
    if not items:
        return None
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # So that discord.py does not keep it: the id alone finds the way back.
    return view
