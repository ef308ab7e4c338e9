"""Finding a roster's headings, along a row or down a column, and what each one means."""

import re
from enum import StrEnum
from itertools import pairwise, zip_longest
from typing import NamedTuple

from bot.formats.stat_names import StatNames
from bot.rules.model import limits
from bot.text.names import fold

Rows = list[list[str]]
ROWS_SEARCHED = 30
_COLUMNS_SEARCHED = 4
_CELLS_SEARCHED = 200


class Column(StrEnum):
    """One that is not a rating. Its value is the field of a character that it fills."""

    NAME = "name"
    GEAR = "gear"
    STATS = "stats"
    SIDE = "side"
    GROUP = "group"
    NOTES = "notes"
    COUNT = "count"
    PLAYER = "player"
    RANK = "rank"
    """The number for the rating that the cell before it names."""


_HEADINGS = {
    Column.NAME: "name, names, character, character name, npc, npc name",
    Column.GEAR: "gear, equipment, weapon, weapons, armor, armour, kit, weapons and armor",
    Column.STATS: "stats, stat, skills, skill, attributes, attribute, prisms, other skills, rating",
    Column.SIDE: "side",
    Column.GROUP: "group",
    Column.NOTES: "notes, note",
    Column.COUNT: "count, qty, quantity, how many, copies",
    Column.PLAYER: "player",
}
_COLUMNS = {fold(name): key for key, names in _HEADINGS.items() for name in names.split(",")}
# Over a single column of numbers, these head a stat block, and name nobody.
_NOT_NAMES = {"value", "rating", "score", "rank", "level", "mod", "modifier", "bonus"}
_NUMBER = re.compile(r"^[+ -]*\d++ *$|[:=(\[][+ -]*\d")
_BRACKETS = re.compile(r"\(([^()]*+)\)")


def meaning(heading: str, names: StatNames) -> str | None:
    """A rating's key or a `Column`. Only whole names count, so Level is not Terror Level."""
    if not heading or len(heading) > limits.NAME + len(" Attribute"):
        return None
    if re.search(r": [^\w\s*(\[]", heading):  # As in "Name: 🔥", which opens a stat block.
        return None
    if found := _COLUMNS.get(fold(heading)) or names.rating(heading):
        return found
    # "Strength (STR)" and "Load (lb)" are plain. "Speed (mounted)" is something else.
    aside, bare = _BRACKETS.search(heading), _BRACKETS.sub("", heading)
    if aside and (names.rating(aside[1]) or fold(aside[1]) in {"lb", "lbs", "prism", "skill"}):
        return names.rating(bare)
    numbered = _COLUMNS.get(fold(bare).rstrip("0123456789"))
    return numbered if numbered in {Column.GEAR, Column.STATS} else None


def meanings(headings: list[str], names: StatNames) -> list[str | None]:
    keys = [meaning(heading.strip(), names) for heading in headings]
    for n in range(1, len(keys)):
        is_number = fold(headings[n][: limits.NAME]).rstrip("0123456789") in _NOT_NAMES
        if keys[n - 1] is Column.STATS and is_number:
            keys[n] = Column.RANK
    return keys


class Header(NamedTuple):
    known: int
    """How many of its headings mean something."""
    by_column: bool
    """Whether each character has a column, and not a row."""
    top: int
    name_at: int


def turned(rows: Rows) -> Rows:
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def find(rows: Rows, names: StatNames) -> Header | None:
    """The line with the most known headings, among those with names beside or below them."""
    across = [row[:_CELLS_SEARCHED] for row in rows[:_CELLS_SEARCHED]]
    down = turned([row[: _COLUMNS_SEARCHED + 1] for row in across])
    found = [
        header
        for lines, by_column, most in (
            (across, False, ROWS_SEARCHED),
            (down, True, _COLUMNS_SEARCHED),
        )
        for top in range(min(most, len(lines)))
        if (header := _header(lines, top, names, by_column=by_column))
    ]
    best = max(found, key=lambda header: header.known, default=None)
    # Of several tables that are headed alike, the first is where reading starts.
    alike = (
        one
        for one in found
        if best and one.known > 1 and _corner(one, across) == _corner(best, across)
    )
    return next(alike, best)


def _corner(header: Header, rows: Rows) -> tuple[bool, int, str]:
    if header.by_column:
        return True, header.top, ""
    return False, header.name_at, rows[header.top][header.name_at].strip()


def _header(lines: Rows, top: int, names: StatNames, *, by_column: bool) -> Header | None:
    keys = meanings(lines[top], names)
    known = len(set(keys) - {None})
    below = [line for line in lines[top + 1 : top + 6] if any(line)]
    if Column.NAME in keys:
        name_at = keys.index(Column.NAME)
        if known == 1 and any(names.rating(_cell(line, name_at)) for line in below):
            return None
    elif known >= 2 or (known and len(keys) > 1 and not lines[top][0]):
        # With no Name heading, the names are the text that comes before the first rating.
        ratings = (n for n, key in enumerate(keys) if key and not isinstance(key, Column))
        first = next(ratings, 0)
        places = [
            n
            for n in range(first)
            if keys[n] in {None, Column.STATS}
            and _are_names(below, n, names)
            and _has_a_named_row(below, n)
        ]
        if not places or any(map(_NUMBER.search, lines[top])):
            return None
        name_at = max(places, key=lambda n: sum(bool(_cell(line, n)) for line in below))
    else:
        return None
    # Cards one under another, or a form with ratings all over it, are stat blocks.
    if by_column and (keys.count(Column.NAME) > 1 or not _are_names(below, name_at, names)):
        return None
    if by_column and any(_is_a_pair(pair, names) for pair in pairwise(below)):
        return None
    return Header(known, by_column, top, name_at)


def _is_a_pair(columns: tuple[list[str], list[str]], names: StatNames) -> bool:
    cells = zip(*columns, strict=True)
    return any(_NUMBER.search(value) and names.rating(label[:60]) for label, value in cells)


def _cell(line: list[str], at: int) -> str:
    return line[at].strip()[: limits.NAME] if at < len(line) else ""


def _has_a_named_row(lines: Rows, at: int) -> bool:
    full = next((line for line in lines if sum(bool(cell.strip()) for cell in line) > 1), [])
    return bool(_cell(full, at))


def _are_names(lines: Rows, at: int, names: StatNames) -> bool:
    cells = [cell for line in lines if (cell := _cell(line, at))]
    return bool(cells) and all(
        re.search(r"[^\W\d]", cell) and fold(cell) not in _NOT_NAMES and not names.rating(cell)
        for cell in cells
    )
