"""A server's own tables: reading them from TOML, writing them out, and telling what changed."""

import json
import re
import tomllib
from typing import Any

from bot.formats import house_words, uploads
from bot.rules.actions.book import catalog
from bot.rules.model import limits
from bot.rules.model.dice import D12
from bot.rules.model.stats import key_for
from bot.rules.model.tables import (
    Replacements,
    Tables,
    data_text,
    faces_in,
    stock_rows,
    with_replacements,
)
from bot.text.names import fold, plain_signs, quoted
from bot.text.refusal import Refusal

# In these a row has named fields, and a file may give only the ones that it changes.
_BY_FIELD = {"weapons", "armor", "unarmed", "encumbrance"}
_BY_NUMBER = {"physical_thresholds", "mental_thresholds", "movement", "unarmed"}
_AS_WRITTEN = {"summary", "say", "item", "condition", "end", "has", "lacks", "rating", "against"}
_KEY_PARTS = 6
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?>(?:[^"\\\n]|\\.)*)"|'[^'\n]*+')[ \t]*+){{{_KEY_PARTS}}}"""
)


def _check_sizes(replacements: Replacements) -> None:
    if crowded := [name for name, rows in replacements.items() if len(rows) > limits.TABLE_ROWS]:
        raise Refusal(f"{crowded[0][:40]} has more than {limits.TABLE_ROWS} rows. Remove some.")


def checked(replacements: Replacements) -> Tables:
    _check_sizes(replacements)
    with uploads.located("Those tables"):
        tables = with_replacements(replacements)
    catalog.rulebook_for(tables)
    return tables


def rows_of(section: str, replacements: Replacements) -> dict[str, Any]:
    return stock_rows().get(section, {}) | replacements.get(section, {})


def _row_key(section: str, typed: str, rows: dict[str, Any]) -> str:
    if section in _BY_NUMBER:
        if not re.fullmatch(r"[+-]?[0-9]{1,4}", plain_signs(typed)):
            raise Refusal(f"{quoted(typed)} is an unknown key in {section}. Its rows are ratings.")
        return str(int(plain_signs(typed)))
    return next((key for key in rows if fold(key) == fold(typed)), typed)


def _respelled(value: Any, key: str = "") -> Any:  # noqa: ANN401
    """Spell the words of a row as the tables do, and take Armor Ratings of either sign."""
    if isinstance(value, dict):
        row = {name.lower(): _respelled(item, name.lower()) for name, item in value.items()}
        if len(row) < len(value):
            raise Refusal(f"Two of these keys mean the same: {quoted(', '.join(value))}. Keep one.")
        if key == "ratings":
            return {kind: abs(n) if isinstance(n, int) else n for kind, n in row.items()}
        return row
    if key in _AS_WRITTEN:
        return value
    if key in {"traits", "needs", "effects", "on_failure", "modifiers"} and isinstance(value, list):
        return [_respelled(item) for item in value]
    if isinstance(value, str):
        return key_for(value) if key == "skill" else value.lower()
    return value


def _laid_over(section: str, given: dict[str, Any], rows: dict[str, Any]) -> dict[str, Any]:
    """The given rows under the tables' own keys, each filled in from the row that it replaces."""
    found: dict[str, Any] = {}
    for typed, value in given.items():
        key, row = _row_key(section, typed, rows | found), _respelled(value)
        if section == "actions" and isinstance(row, dict) and "skill" in row:
            row["skill"] = next(v for k, v in value.items() if k.lower() == "skill")  # A pool.
        if key in found:
            raise Refusal(f"{section} gives {quoted(key)} twice. Keep one.")
        by_field = section in _BY_FIELD and isinstance(row, dict)
        found[key] = rows.get(key, {}) | row if by_field else row
    return found


def amended(current: Replacements, changes: Replacements, *, only_if_new: bool) -> Replacements:
    """Lay changes over a server's replacements.

    With `only_if_new`, a row left as it was downloaded stays a stand-in, since sending it back
    does not make it the book's.
    """
    _check_sizes(changes)
    given = {name: _laid_over(name, rows, rows_of(name, current)) for name, rows in changes.items()}
    result = {name: current.get(name, {}) | given.get(name, {}) for name in current | given}
    # Rows are kept as they were understood, so that "5", 5.0 and 5 are one value.
    understood = checked(result).model_dump(mode="json", exclude_unset=True)
    for section, rows in given.items():
        stock, own = stock_rows()[section], current.get(section, {})
        for key in rows:
            row = result[section][key] = understood[section][key]
            if only_if_new and row == stock.get(key) and row != own.get(key):
                del result[section][key]
    return {section: rows for section, rows in result.items() if rows}


def _check_shape(text: str) -> None:
    """Each part of a dotted key is a level of nesting, and costs the parser more than the last."""
    uploads.check_count(text.count("\n"), limits.FILE_LINES, "lines")
    uploads.check_values(text)
    uploads.check_nesting(text)
    if _DEEP_KEY.search(text):
        raise Refusal(f"A key there is nested more than {_KEY_PARTS} deep. Start from a download.")


def read(content: bytes) -> Replacements:
    text = uploads.decode(content)
    _check_shape(text)
    try:
        parsed = tomllib.loads(text)
    except ValueError as error:
        raise Refusal(f"That is not valid TOML: {str(error)[:200]}. Correct that line.") from None
    try:
        # Dates have no place here, and this is how the rows will be stored.
        stored = json.dumps(parsed, allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        raise Refusal("A value there is a date or not a finite number. Put it in quotes.") from None
    return from_data(uploads.read_json(stored))


def from_data(data: dict[str, Any]) -> Replacements:
    """Parsed sections under their own names, ready for `amended`."""
    changes: Replacements = {}
    for name, rows in data.items():
        if key_for(name) not in stock_rows() or not isinstance(rows, dict):
            known = ", ".join(stock_rows())
            raise Refusal(f"{quoted(name)} is an unknown key. The sections are: {known}.")
        if changes.setdefault(key_for(name), rows) is not rows:
            raise Refusal(f"The section {key_for(name)} is given twice. Join the two.")
    return changes


def write(replacements: Replacements) -> bytes:
    """The stand-in file with its comments, and with the server's rows written into it."""
    import tomlkit  # noqa: PLC0415 - rarely needed, and slow to import

    def inline(value: object) -> object:
        if isinstance(value, list):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array
        if not isinstance(value, dict):
            return value
        table = tomlkit.inline_table()
        table.update({key: inline(item) for key, item in value.items() if item is not None})
        return table

    document: Any = tomlkit.parse(data_text("standins.toml"))
    for section, rows in replacements.items():
        for key, row in rows.items():
            if isinstance(row, dict) and section != "rad":
                document[section][key] = inline(row)
            else:
                document[section][key] = row
    return tomlkit.dumps(document).encode()


_HOUSE_PARTS = {"needs", "effects", "on_failure"}


def _shown(row: object) -> str:
    if isinstance(row, dict):
        typed = {key: f"({house_words.written(row[key])})" for key in _HOUSE_PARTS & row.keys()}
        return ", ".join(f"{key} {_shown(value)}" for key, value in (row | typed).items())
    return " ".join(map(_shown, row)) if isinstance(row, list) else str(row)


def differences(before: Replacements, after: Replacements) -> list[str]:
    lines = []
    for section in stock_rows():
        old, new = rows_of(section, before), rows_of(section, after)
        for key in old | new:
            was_own, is_own = (key in side.get(section, {}) for side in (before, after))
            if old.get(key) != new.get(key):
                was, now = (_shown(rows.get(key, "nothing")) for rows in (old, new))
                lines.append(f"{section}.{key}: {was} → {now}")
            elif was_own != is_own:
                lines.append(
                    f"{section}.{key}: the same, but {'without' if is_own else 'with'} its †"
                )
    return lines


def with_faces(table: dict[str, str], span: str, outcome: str) -> dict[str, str]:
    """An R.A.D. table with one span of faces given a new outcome."""
    try:
        changed = faces_in(span)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    by_face = {face: fate for faces, fate in table.items() for face in faces_in(faces)}
    by_face |= dict.fromkeys(changed, outcome)
    starts = [face for face in range(1, D12 + 1) if by_face[face] != by_face.get(face - 1)]
    ends = [*(start - 1 for start in starts[1:]), D12]
    spans = zip(starts, ends, strict=True)
    return {f"{low}-{high}" if high > low else str(low): by_face[low] for low, high in spans}
