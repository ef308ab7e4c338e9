"""Many characters in one file: a spreadsheet, a table in text, or stat blocks."""

import csv
import io
from collections.abc import Iterable

from bot.formats import (
    arrivals,
    csv_rows,
    roster_header,
    stat_blocks,
    statline,
    uploads,
    workbooks,
)
from bot.formats.arrivals import Roster
from bot.formats.roster_rows import FORMULA_STARTS, Reader
from bot.formats.stat_names import StatNames
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.stats import PRISMS
from bot.rules.model.tables import Tables
from bot.text.names import quoted
from bot.text.refusal import Refusal

_SAMPLE = 20_000


def read(content: bytes, tables: Tables) -> list[Character]:
    return [arrival.character for arrival in read_roster(content, tables).arrivals]


def read_roster(content: bytes, tables: Tables) -> Roster:
    """Any fault refuses the whole file, and names its row."""
    names = StatNames(tables)
    reader = Reader(names)
    if uploads.is_archive(content):
        _read_workbook(content, reader, names)
    else:
        _read_text(uploads.decode(content), reader, names)
    if not reader.drafts:
        raise Refusal(
            "I find no characters there. A table needs a Name column with a row for each, and a "
            "stat block a name and then ratings. /gm export what:template gives an example."
        )
    return arrivals.build(reader.drafts, reader.remarks, tables)


def _read_workbook(content: bytes, reader: Reader, names: StatNames) -> None:
    sheets = {title: rows for title, rows in workbooks.read(content).items() if rows}
    headers = {title: roster_header.find(rows, names) for title, rows in sheets.items()}
    best = max((header.known for header in headers.values() if header), default=0)
    if not best:
        blocks = ("\n".join(" | ".join(filter(None, r)) for r in rows) for rows in sheets.values())
        _read_blocks("\n\n".join(blocks), reader, names)
        return
    for title, header in headers.items():
        # A list of places has a Name column too, but nothing else that a roster has.
        if header and header.known >= min(best, 2):
            reader.read(sheets[title], header, title if len(sheets) > 1 else "")
        else:
            reader.remarks.append(f"The sheet {quoted(title)} is skipped: it has no roster.")


def _read_text(text: str, reader: Reader, names: StatNames) -> None:
    # A spreadsheet may save a million empty rows.
    filled = text.rstrip(" ,;\t\n")
    text = filled + text[len(filled) :].partition("\n")[0]
    uploads.check_count(text.count("\n"), limits.FILE_LINES, "lines")
    found = [
        (header, delimiter)
        for delimiter in csv_rows.DELIMITERS
        if (header := roster_header.find(csv_rows.read(text[:_SAMPLE], delimiter), names))
    ]
    if not found:
        _read_blocks(text, reader, names)
        return
    header, delimiter = max(found, key=lambda pair: pair[0].known)
    reader.read(csv_rows.read(text, delimiter), header, exact=delimiter == csv_rows.ALIGNED)


def _read_blocks(text: str, reader: Reader, names: StatNames) -> None:
    reader.drafts, reader.remarks = stat_blocks.read(text, names)


def _guarded(cell: str | int) -> str | int:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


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
        # A name with nothing beside it would read as the title of a section.
        row += [ratings.get(key) or (0 if key in PRISMS else "") for key in stats.names]
        row += [getattr(one, key) or "" for key in statline.COUNTERS]
        writer.writerow(map(_guarded, [*row, one.notes]))
    return out.getvalue().encode("utf-8-sig")


def template(tables: Tables) -> bytes:
    examples = []
    for name, foe in list(statline.ready_made("foes").items())[:2]:
        examples.append(Character(id=0, name=name, notes=foe["about"]))
        statline.apply(examples[-1], foe["stats"], tables)
    return write(examples, tables)
