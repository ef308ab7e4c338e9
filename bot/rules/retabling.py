"""A server's own tables: reading them from TOML, writing them out, and telling what changed."""

import json
import tomllib
from typing import Any

from bot.rules import files, limits
from bot.rules.dice import D12
from bot.rules.names import fold, plain_signs, quoted, tidy
from bot.rules.refusal import Refusal
from bot.rules.stats import key_for
from bot.rules.tables import (
    Replacements,
    Tables,
    data_text,
    faces_in,
    stock_rows,
    with_replacements,
)

# In these a row has named fields, and a file may give only the ones that it changes.
_BY_FIELD = {"weapons", "armor", "unarmed", "encumbrance"}
_BY_NUMBER = {"physical_thresholds", "mental_thresholds", "movement", "unarmed"}


def checked(replacements: Replacements) -> Tables:
    with files.located("Those tables"):
        if crowded := [n for n, rows in replacements.items() if len(rows) > limits.TABLE_ROWS]:
            raise Refusal(f"{crowded[0][:40]} has more than {limits.TABLE_ROWS} rows.")
        return with_replacements(replacements)


def rows_of(section: str, replacements: Replacements) -> dict[str, Any]:
    return stock_rows().get(section, {}) | replacements.get(section, {})


def _row_key(section: str, typed: str, rows: dict[str, Any]) -> str:
    if section in _BY_NUMBER:
        return plain_signs(typed).lstrip("+")
    return next((key for key in rows if fold(key) == fold(typed)), typed)


def _respelled(value: Any) -> Any:  # noqa: ANN401
    """Lower-case the words of a row, and take Armor Ratings of either sign."""
    if isinstance(value, dict):
        row = {key.lower(): _respelled(item) for key, item in value.items()}
        if isinstance(ratings := row.get("ratings"), dict):
            row["ratings"] = {k: abs(n) if isinstance(n, int) else n for k, n in ratings.items()}
        return row
    return value.lower() if isinstance(value, str) else value


def amended(current: Replacements, changes: Replacements, *, only_if_new: bool) -> Replacements:
    """Lay changes over a server's replacements.

    With `only_if_new`, a row left as it was downloaded stays a stand-in, since sending it back
    does not make it the book's.
    """
    result = {section: dict(rows) for section, rows in current.items()}
    for section, given in changes.items():
        rows = rows_of(section, current)
        for typed, value in given.items():
            key = _row_key(section, typed, rows)
            row = _respelled(value)
            if section in _BY_FIELD and isinstance(row, dict):
                row = rows.get(key, {}) | row
            if only_if_new and row == rows.get(key):
                continue
            if only_if_new and row == stock_rows().get(section, {}).get(key):
                del result[section][key]
            else:
                result.setdefault(section, {})[key] = row
    result = {section: rows for section, rows in result.items() if rows}
    checked(result)
    return result


def read(content: bytes) -> Replacements:
    text = files.decode(content)
    files.check_nesting(text)
    try:
        parsed = tomllib.loads(text)
    except ValueError as error:
        raise Refusal(f"That is not valid TOML: {str(error)[:200]}. Correct that line.") from None
    try:
        # Dates have no place here, and this is how the rows will be stored.
        parsed = json.loads(json.dumps(parsed, allow_nan=False))
    except (TypeError, ValueError, RecursionError):
        raise Refusal("A value there is a date or not a finite number. Put it in quotes.") from None
    files.check_nesting(json.dumps(parsed))
    changes: Replacements = {}
    for name, rows in parsed.items():
        if key_for(name) not in stock_rows() or not isinstance(rows, dict):
            known = ", ".join(stock_rows())
            raise Refusal(f"{quoted(name)} is an unknown key. The sections are: {known}.")
        changes[key_for(name)] = {tidy(key): files.tidied(row) for key, row in rows.items()}
    return changes


def write(replacements: Replacements) -> bytes:
    """The stand-in file with its comments, and with the server's rows written into it."""
    import tomlkit  # noqa: PLC0415 - rarely needed, and slow to import

    document: Any = tomlkit.parse(data_text("standins.toml"))
    for section, rows in replacements.items():
        for key, row in rows.items():
            if isinstance(row, dict) and section != "rad":
                inline = tomlkit.inline_table()
                inline.update(row)
                document[section][key] = inline
            else:
                document[section][key] = row
    return tomlkit.dumps(document).encode()


def _shown(row: object) -> str:
    if isinstance(row, dict):
        return ", ".join(f"{key} {_shown(value)}" for key, value in row.items())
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
