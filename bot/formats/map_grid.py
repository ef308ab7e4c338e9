"""A map as text: a few settings, and a symbol for each square."""

import re
import textwrap
from functools import cache
from importlib import resources
from typing import Any

from bot.formats import uploads
from bot.rules.model import limits
from bot.rules.model.maps import SYMBOLS, Corner, Door, DoorState, Layout, Terrain
from bot.rules.model.squares import Square
from bot.text.names import quoted, series
from bot.text.refusal import Refusal

_DOORS = {"+": DoorState.CLOSED, "/": DoorState.OPEN, "&": DoorState.LOCKED, "$": DoorState.SECRET}
_OPENING = "_"
_STARTS = {"@": "party_start", "!": "enemies_start"}
_MARKS = [*_DOORS, _OPENING, *_STARTS]
"""Each stands on floor."""
_MARK = re.compile("|".join(map(re.escape, _MARKS)))
_JAMBS = {*"#TI", *_DOORS, _OPENING}
_SETTINGS = {"floor": "floor", "fog": "fog", "drop": "drop_feet", "rise": "rise_feet"}
_SETTING = re.compile(r"\s*([A-Za-z]{3,})\s*:\s*(\w+)(?: ?ft)?\s*")
_AS_TYPED = str.maketrans(
    {"“": '"', "”": '"', "…": "...", "–": "-", "O": "o", "V": "v", "\xa0": " "}
)


@cache
def ready_made() -> dict[str, str]:
    """Each one's text, by name."""
    files = sorted(resources.files("bot.rules").joinpath("data", "maps").iterdir(), key=str)
    names = (file.name.removesuffix(".txt").replace("_", " ").title() for file in files)
    return {name: file.read_text("utf-8") for name, file in zip(names, files, strict=True)}


def read(text: str) -> Layout:
    fields, rows = _settings_and_rows(text)
    width = max(map(len, rows), default=0)
    if not width:
        raise Refusal("That map has no squares. Draw it with # for a wall and . for the floor.")
    if max(width, len(rows)) > limits.MAP_SQUARES:
        raise Refusal(f"A map is at most {limits.MAP_SQUARES} squares each way. Crop it.")
    rows = [row.ljust(width).replace(" ", "#") for row in rows]
    doors = []
    openings = []
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol in _DOORS:
                doors.append(Door(ends=_ends(rows, Square(x, y)), state=_DOORS[symbol]))
            elif symbol == _OPENING:
                openings.append(_ends(rows, Square(x, y)))
            elif symbol in _STARTS:
                fields.setdefault(_STARTS[symbol], Square(x, y))
            elif symbol not in SYMBOLS:
                known = " ".join([*SYMBOLS, *_MARKS])
                raise Refusal(f"{Square(x, y).name} is {quoted(symbol)}. The symbols are: {known}")
    rows = [_MARK.sub(_like_its_neighbor, row) for row in rows]
    with uploads.located("That map"):
        return Layout(
            width=width, height=len(rows), rows=rows, doors=doors, openings=openings, **fields
        )


def write(layout: Layout) -> str:
    """The text that reads back as this layout, which is a text map's."""
    door_symbols = {state: symbol for symbol, state in _DOORS.items()}
    marks = [(door.ends[0], door_symbols.get(door.state, "+")) for door in layout.doors]
    marks += [(ends[0], _OPENING) for ends in layout.openings]
    marks += [(at, symbol) for symbol, key in _STARTS.items() if (at := getattr(layout, key))]
    rows = [list(row) for row in layout.rows]
    for (x, y), symbol in marks:
        rows[int(y)][int(x)] = symbol
    changed = layout.model_dump(mode="json", include={*_SETTINGS.values()}, exclude_defaults=True)
    settings = [
        f"{word}: {'off' if changed[key] is False else changed[key]}"
        for word, key in _SETTINGS.items()
        if key in changed
    ]
    return "\n".join([*settings, *map("".join, rows)]) + "\n"


def _settings_and_rows(text: str) -> tuple[dict[str, Any], list[str]]:
    fields, rows = {}, []
    uploads.check_count(text.count("\n"), limits.FILE_LINES, "lines")
    for line in text.translate(_AS_TYPED).splitlines():
        if "\t" in line.strip():
            raise Refusal("A tab there could be any number of squares. Use a symbol for each.")
        setting = _SETTING.fullmatch(line)
        if setting and set(setting[1]) - SYMBOLS.keys():
            if setting[1].lower() not in _SETTINGS:
                known = series(list(_SETTINGS))
                raise Refusal(f"{quoted(setting[1])} is no setting. They are {known}.")
            fields[_SETTINGS[setting[1].lower()]] = setting[2].lower()
        elif line.strip() and not line.startswith("```"):
            rows.append(line.rstrip())
    return fields, textwrap.dedent("\n".join(rows)).splitlines()


def _like_its_neighbor(mark: re.Match[str]) -> str:
    beside = mark.string[max(0, mark.start() - 1) : mark.end() + 1]
    return next((symbol for symbol in beside if SYMBOLS.get(symbol) is Terrain.FLOOR), ".")


def _ends(rows: list[str], at: Square) -> tuple[Corner, Corner]:
    """A door hangs on its square's top edge between walls to either side, or else on its left."""
    x, y = at
    across = all(symbol in _JAMBS for symbol in rows[y][max(0, x - 1) : x + 2])
    return (x, y), (x + 1, y) if across else (x, y + 1)
