"""A server's own tables: reading them from TOML, writing them out, and telling what changed."""

import json
import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from bot.formats import house_words, toml_text, uploads
from bot.rules.actions.book import catalog
from bot.rules.model import limits
from bot.rules.model.dice import D12
from bot.rules.model.stats import key_for
from bot.rules.model.table_values import (
    BY_FIELD,
    CONFIRMED,
    WHOLE,
    faces_in,
    span_of,
    unchanged,
    values_in,
)
from bot.rules.model.tables import (
    Replacements,
    Tables,
    data_text,
    stock_rows,
    stock_tables,
    with_replacements,
)
from bot.rules.model.vocabulary import RadTable
from bot.text.names import fold, plain_signs, quoted, series
from bot.text.refusal import Refusal

_BY_NUMBER = {"physical_thresholds", "mental_thresholds", "movement", "unarmed"}
_AS_WRITTEN = {"summary", "say", "item", "condition", "end", "has", "lacks", "rating", "against"}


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
        by_field = section in BY_FIELD and isinstance(row, dict)
        found[key] = rows.get(key, {}) | row if by_field else row
    return found


def amended(current: Replacements, changes: Replacements, *, only_if_new: bool) -> Replacements:
    """Lay changes over a server's replacements.

    With `only_if_new`, a value left as it was downloaded stays a stand-in, since sending it back
    does not make it the book's.
    """
    _check_sizes(changes)
    given = {
        name: _laid_over(name, rows, rows_of(name, current))
        for name, rows in changes.items()
        if name != CONFIRMED
    }
    result = {name: current.get(name, {}) | given.get(name, {}) for name in current | given}
    confirmed = result.pop(CONFIRMED, {}) | _confirmations(changes.get(CONFIRMED, {}))
    # Rows are kept as they were understood, so that "5", 5.0 and 5 are one value.
    understood = checked(result).model_dump(mode="json", exclude_unset=True)
    for section, rows in given.items():
        for key in rows:
            row = result[section][key] = understood[section][key]
            if only_if_new and key in stock_rows()[section]:
                _keep_what_is_new(current, result, confirmed, (section, key), row)
    _confirm(result, confirmed)
    return {section: rows for section, rows in result.items() if rows}


def _keep_what_is_new(
    current: Replacements,
    result: Replacements,
    confirmed: dict[str, list[str]],
    place: tuple[str, str],
    row: Any,  # noqa: ANN401
) -> None:
    """Settle what a file's row changes in `result` and `confirmed`."""
    section, key = place
    stock = values_in(section, stock_rows()[section][key])
    before = values_in(section, rows_of(section, current)[key])
    after = values_in(section, row)
    if after == before and key in current.get(section, {}):
        result[section][key] = current[section][key]
    elif after == stock:
        del result[section][key]
        if before != stock:  # It has been put back.
            confirmed.pop(f"{section}.{key}", None)
    elif section == "rad":
        # A span that was edited is set whole, as it is by /tables rad.
        spans = ([str(face) for face in faces_in(span)] for span in row)
        edited = {face for face in after if after[face] not in {before[face], stock[face]}}
        faces = [face for span in spans if edited.intersection(span) for face in span]
        confirmed[f"rad.{key}"] = [*confirmed.get(f"rad.{key}", ()), *faces]


def _stock_place(typed: str) -> tuple[str, str] | None:
    """The section and key of the stand-in row that "section.row" names."""
    name, _, row = typed.partition(".")
    section = key_for(name)
    rows = stock_rows().get(section, {})
    key = _row_key(section, row, rows)
    return (section, key) if key in rows else None


def _confirmations(given: dict[str, Any]) -> dict[str, list[str]]:
    """A file's confirmed section, under the tables' own keys."""
    found = {}
    for typed, values in given.items():
        place = _stock_place(typed)
        if place is None or not isinstance(values, list):
            raise Refusal(
                f"{CONFIRMED}: {quoted(typed)} must name a stand-in row and list its values, as in "
                '"weapons.Sword" = ["damage"].'
            )
        known = _stand_ins_at(*place)
        names = found[".".join(place)] = [key_for(str(value)) for value in values]
        if unknown := [name for name in names if name not in known]:
            raise Refusal(
                f"{CONFIRMED}: {quoted(typed)} has no stand-in called {quoted(unknown[0])}. "
                f"Choose {series(known, 'or')}."
            )
    return found


def _stand_ins_at(section: str, key: str) -> list[str]:
    return stock_tables().stand_ins(section, key)


def _confirm(result: Replacements, confirmed: dict[str, list[str]]) -> None:
    """Record each confirmed value that equals its stand-in. One that differs speaks for itself."""
    result[CONFIRMED] = {}
    for place, names in confirmed.items():
        section, _, key = place.partition(".")
        row = rows_of(section, result)[key]
        same = unchanged(section, stock_rows()[section][key], row)
        if kept := [name for name in same if name in names]:
            result.setdefault(section, {})[key] = row
            result[CONFIRMED][place] = kept


def with_row(
    current: Replacements, section: str, key: str, row: object, typed: Iterable[str]
) -> Replacements:
    """Set a row by command. The values that were `typed` lose their †, even if they are ours."""
    changes: Replacements = {section: {key: json.loads(json.dumps(row))}}
    if place := _stock_place(f"{section}.{key}"):
        names = {*typed, *current.get(CONFIRMED, {}).get(".".join(place), ())}
        changes[CONFIRMED] = {".".join(place): [x for x in _stand_ins_at(*place) if x in names]}
    return amended(current, changes, only_if_new=False)


def replaced_sections(replacements: Replacements) -> list[str]:
    return [section for section in replacements if section != CONFIRMED]


def without_section(current: Replacements, section: str) -> Replacements:
    confirmed = {
        place: names
        for place, names in current.get(CONFIRMED, {}).items()
        if not place.startswith(f"{section}.")
    }
    after = current | {CONFIRMED: confirmed, section: {}}
    return {name: rows for name, rows in after.items() if rows}


def read(content: bytes) -> Replacements:
    parsed = toml_text.parse(uploads.decode(content))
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

    document: Any = tomlkit.parse(data_text("standins.toml"))
    for section, rows in replacements.items():
        for key, row in rows.items():
            if section == "rad":
                # Split where the † ends, or an upload elsewhere would set the whole span.
                spans = with_replacements(replacements).rad_spans(RadTable(key))
                document[section][key] = {span: fate.value for span, (fate, _) in spans.items()}
            elif isinstance(row, dict):
                document[section][key] = toml_text.inline(row)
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
    old_tables, new_tables = with_replacements(before), with_replacements(after)
    for section in replaced_sections(stock_rows()):
        old, new = rows_of(section, before), rows_of(section, after)
        for key in old | new:
            had, has = (set(tables.stand_ins(section, key)) for tables in (old_tables, new_tables))
            if old.get(key) != new.get(key):
                was, now = (_shown(rows.get(key, "nothing")) for rows in (old, new))
                lines.append(f"{section}.{key}: {was} → {now}")
            elif had != has:
                changed = [name for name in _stand_ins_at(section, key) if name in had ^ has]
                which = "" if changed == [WHOLE] else f" on {series(changed)}"
                mark = "with" if has - had else "without"
                lines.append(f"{section}.{key}: the same, but {mark} its †{which}")
    return lines


def with_faces(table: dict[str, str], span: str, outcome: str) -> dict[str, str]:
    """An R.A.D. table with one span of faces given a new outcome."""
    try:
        changed = faces_in(span)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    by_face = {face: fate for faces, fate in table.items() for face in faces_in(faces)}
    by_face |= dict.fromkeys(changed, outcome)
    runs = groupby(range(1, D12 + 1), by_face.__getitem__)
    return {span_of(list(faces)): fate for fate, faces in runs}
