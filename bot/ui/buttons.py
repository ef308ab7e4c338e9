"""Laying out buttons and selects. Each carries only an id, so that it outlives a restart."""

import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import discord

from bot.dispatch.outcome import Button, Press
from bot.store.offer import Tone
from bot.ui.cards.text import clip
from bot.views.reports import Control, Tracker, Turn

_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.PRIMARY: discord.ButtonStyle.primary,
    Tone.DANGER: discord.ButtonStyle.danger,
}
TRACKER_ACTIONS = {
    "still": "Do Nothing",
    "walk": "Walk",
    "jog": "Double-Time",
    "sprint": "Sprint",
    "defend": "Defensive Stance",
}
_STARTS = {"create": "Make a character", "join": "Join the scene"}
_ROWS, _ROW, _OPTIONS = 5, 5, 25
AnyItem = discord.ui.Item[Any]


def _view(items: Iterable[AnyItem]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # So that discord.py does not keep it: the id alone finds the way back.
    return view


def _offer_id(press: Press) -> str:
    return f"offer:{press.server}:{press.entry}:{press.offer}"


class _Choice(NamedTuple):
    """A button, or with a `menu`, one option of a select."""

    custom_id: str
    label: str
    tone: Tone
    menu: str
    value: str
    detail: str


def _laid_out(choices: list[_Choice], edition: object = None) -> discord.ui.View | None:
    """A select takes a row, and the buttons share those that are left."""
    menus: dict[str, list[_Choice]] = {}
    for choice in choices:
        menus.setdefault(choice.menu, []).append(choice)
    plain = menus.pop("", [])
    most = _ROWS - min(2, -(-len(plain) // _ROW))
    items = [_select(*menu, edition) for menu in list(menus.items())[:most]]
    items += [
        discord.ui.Button(
            label=clip(one.label, 80), style=_STYLES[one.tone], custom_id=one.custom_id
        )
        for one in plain[: (_ROWS - len(items)) * _ROW]
    ]
    return _view(items) if items else None


def _select(placeholder: str, listed: list[_Choice], edition: object) -> AnyItem:
    options = [
        discord.SelectOption(
            label=clip(one.label, 100), value=one.value, description=clip(one.detail, 100) or None
        )
        for one in listed[:_OPTIONS]
    ]
    custom_id = listed[0].custom_id
    # With a new number, a client does not go on showing the last pick, which blocks a repeat.
    number = 100 + zlib.crc32(f"{custom_id} {edition}".encode()) % 2**30
    return discord.ui.Select(
        placeholder=placeholder, options=options, custom_id=custom_id, id=number
    )


def for_offers(presses: list[tuple[Button, Press]]) -> discord.ui.View | None:
    def choice(button: Button, press: Press) -> _Choice:
        custom_id = _offer_id(press).replace("offer", "menu") if button.menu else _offer_id(press)
        return _Choice(
            custom_id, button.label, button.tone, button.menu, str(press.offer), button.detail
        )

    return _laid_out([choice(*pair) for pair in presses])


def for_turn(campaign: int, turn: Turn) -> discord.ui.View | None:
    flags = int(turn.private) + 2 * turn.asks_maneuver

    def choice(one: Control) -> _Choice:
        kind, value = ("pick", "") if one.menu else ("tap", one.value)
        custom_id = (
            f"{kind}:{campaign}:{turn.scene}:{turn.number}:{turn.actor}:{flags}:{one.verb}:{value}"
        )
        return _Choice(custom_id, one.label, one.tone, one.menu, one.value, one.detail)

    return _laid_out(list(map(choice, turn.controls)), (turn.title, turn.lines, turn.fighters))


def for_newcomers() -> discord.ui.View | None:
    return _laid_out(
        [
            _Choice(f"start:{verb}", label, Tone.PRIMARY, "", "", "")
            for verb, label in _STARTS.items()
        ]
    )


def without(message: discord.Message, spent: list[Press]) -> discord.ui.View | None:
    """A message's controls, less the buttons that can do nothing more."""
    gone = set(map(_offer_id, spent))
    view = discord.ui.View.from_message(message, timeout=None)
    kept = [item for item in view.children if getattr(item, "custom_id", None) not in gone]
    for item in kept:
        item.row = None
    return _view(kept) if kept else None


def for_tracker(tracker: Tracker) -> discord.ui.View | None:
    def button(verb: str, label: str, row: int, tone: Tone = Tone.PLAIN) -> AnyItem:
        custom_id = f"tracker:{tracker.scene}:{tracker.turn}:{verb}"
        return discord.ui.Button(label=label, style=_STYLES[tone], custom_id=custom_id, row=row)

    if tracker.ended or tracker.paused:
        return None
    if not tracker.round:
        first = "Roll Initiative (GM)" if tracker.talk else "First turn (GM)"
        return _view(
            [
                button("join", "Join", 0, Tone.PRIMARY),
                button("menu", "Act…", 0),
                button("next", first, 0),
            ]
        )
    return _view(
        [
            *([button("still", "Stand still", 0)] if tracker.chase else []),
            *(button(verb, TRACKER_ACTIONS[verb], 0) for verb in ("walk", "jog", "sprint")),
            button("defend", "Defensive Stance", 1),
            button("next", "End turn", 1, Tone.PRIMARY),
            button("menu", "Act…", 1),
            button("join", "Join", 1),
        ]
    )
