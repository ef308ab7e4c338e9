"""Many characters as a spreadsheet, one to a row."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from bot.formats import sheet_json, statline, uploads
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.tables import Tables
from bot.text.names import Index, fold, plain_signs, quoted, tidy
from bot.text.refusal import Refusal

_TEXT_COLUMNS = {
    "name": ("Name", "Character", "Character Name"),
    "gear": ("Gear", "Equipment", "Stats"),
    "side": ("Side",),
    "group": ("Group",),
    "notes": ("Notes", "Note"),
}
_DELIMITERS = ",;\t|"
_FORMULA_STARTS = ("=", "+", "-", "@", "'")
_BLANKS = {"", "-", "n/a", "na"}
_TOTALS = {"total", "totals", "subtotal", "grandtotal"}


def _columns(tables: Tables) -> Index[str]:
    ratings = [(n, key) for key, names in tables.stats.names.items() for n in (*names, key)]
    counters = [(counter.label, key) for key, counter in statline.COUNTERS.items()]
    texts = [(name, key) for key, names in _TEXT_COLUMNS.items() for name in names]
    hint = "Delete that column, or head it as in the template that /gm export offers."
    return Index("column", [*texts, *ratings, *counters], hint)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return [[_unguarded(tidy(cell)) for cell in row] for row in reader]
    except csv.Error as error:
        raise Refusal(f"Row {reader.line_num} cannot be read: {error}. Check its quotes.") from None


def _find_header(text: str) -> tuple[list[list[str]], int]:
    """Rows under the delimiter that makes the widest header, and where that header is."""
    names = {fold(name) for name in _TEXT_COLUMNS["name"]}
    found = [
        (sum(map(bool, row)), -number, rows)
        for rows in (_rows(text, delimiter) for delimiter in _DELIMITERS)
        for number, row in enumerate(rows[:30])
        if any(fold(cell[: limits.NAME]) in names for cell in row[:400])
    ]
    if not found:
        raise Refusal("No row has a Name column. Start from the template that /gm export offers.")
    _, number, rows = max(found, key=lambda candidate: candidate[:2])
    return rows, -number


def read(content: bytes, tables: Tables) -> list[Character]:
    """NPCs without ids. Any fault refuses the whole file, and names its row."""
    rows, top = _find_header(uploads.decode(content))
    columns = _columns(tables)
    with uploads.located(f"Row {top + 1}"):
        keys = [columns.pick(cell) if cell else None for cell in rows[top][:400]]
        if twice := next((key for key in keys if key and keys.count(key) > 1), None):
            raise Refusal(f"{columns.label(twice)} heads two columns. Keep one.")
    characters: dict[str, Character] = {}
    for number, row in enumerate(rows[top + 1 :], top + 2):
        if not any(row) or row == rows[top]:
            continue
        with uploads.located(f"Row {number}"):
            character = _character(keys, row, tables)
            if characters.setdefault(fold(character.name), character) is not character:
                raise Refusal(f"{quoted(character.name)} is on an earlier row too. Rename one.")
            if len(characters) > limits.CHARACTERS:
                raise Refusal(f"a server holds at most {limits.CHARACTERS} characters.")
    if not characters:
        raise Refusal("That file has a header but no characters. Add a row for each.")
    return list(characters.values())


def _character(keys: list[str | None], row: list[str], tables: Tables) -> Character:
    cells = {}
    for position, cell in enumerate(row):
        key = keys[position] if position < len(keys) else None
        if key:
            cells[key] = cell
        elif cell:
            raise Refusal(f"{quoted(cell)} is under no heading. Quote any cell that holds a comma.")
    if not cells.get("name"):
        raise Refusal("the Name is empty. Fill it in, or delete the row.")
    if fold(cells["name"]) in _TOTALS:
        raise Refusal(f"{quoted(cells['name'])} looks like a row of sums. Delete it, or rename it.")
    texts = {key: cells[key] for key in ("name", "side", "group", "notes") if cells.get(key)}
    character = Character.model_validate({"id": 0, **texts})
    character.side = sheet_json.side_named(character.side)
    for key, cell in cells.items():
        if key not in _TEXT_COLUMNS and plain_signs(cell).lower() not in _BLANKS:
            statline.set_rating(character, key, _whole(cell), tables)
    statline.apply(character, cells.get("gear", ""), tables)
    return character


def _whole(cell: str) -> str:
    """Undo a spreadsheet's number format: 2.00, (2), 2- or 2E+00. Anything else is left as it is.

    1,000 is not read, since half the world means 1 by it.
    """
    number = plain_signs(unicodedata.normalize("NFKC", cell)).replace(" ", "")
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", number):
        number = f"-{negative[1] or negative[2]}"
    if re.fullmatch(r"[+-]?[0-9]([.,][0-9]{1,9})?[eE]\+?0?[0-6]", number):
        number = f"{float(number.replace(',', '.')):.2f}"
    number = re.sub(r"[.,]0{1,2}$", "", number)
    return number if re.fullmatch(r"[+-]?[0-9]+", number) else cell


def _guarded(cell: str | int) -> str | int:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_STARTS) else cell


def write(characters: Iterable[Character], tables: Tables) -> bytes:
    """Ratings and catalog gear. Wounds and custom gear need the JSON export."""
    stats, out = tables.stats, io.StringIO()
    writer = csv.writer(out)
    counters = [counter.label for counter in statline.COUNTERS.values()]
    header = ["Name", "Side", "Group", "Gear", *map(stats.label, stats.names), *counters, "Notes"]
    writer.writerow(map(_guarded, header))
    for one in characters:
        ratings = one.prisms | one.attributes | one.skills
        gear = [w.stock for w in one.weapons] + [piece.stock for piece in one.armor]
        row: list[str | int] = [
            one.name,
            one.side or "",
            one.group or "",
            ", ".join(filter(None, gear)),
        ]
        row += [ratings.get(key) or "" for key in stats.names]
        row += [getattr(one, key) or "" for key in statline.COUNTERS]
        writer.writerow(map(_guarded, [*row, one.notes]))
    return out.getvalue().encode("utf-8-sig")


def template(tables: Tables) -> bytes:
    examples = []
    for name, foe in list(statline.ready_made("foes").items())[:2]:
        examples.append(Character(id=0, name=name, notes=foe["about"]))
        statline.apply(examples[-1], foe["stats"], tables)
    return write(examples, tables)
