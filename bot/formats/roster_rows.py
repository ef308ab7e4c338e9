"""The one reader of rows, whichever kind of file they came from."""

import re
import unicodedata

from bot.formats import roster_header, uploads
from bot.formats.arrivals import Draft
from bot.formats.roster_header import Column, Header, Rows
from bot.formats.stat_names import Section, StatNames
from bot.formats.stat_scanner import Scanner
from bot.rules.model import limits
from bot.text.names import first_few, fold, plain_signs, quoted, tidy
from bot.text.refusal import Refusal

FORMULA_STARTS = ("=", "+", "-", "@", "'")
_BLANKS = {"", "-", "--", "n/a", "na", "none"}
_SUMS = {"total", "totals", "subtotal", "grandtotal", "sum", "average", "averages", "avg"}
_MAY_REPEAT = {None, Column.GEAR, Column.STATS, Column.NOTES, Column.RANK}
_HOLD_NOTHING = {Column.NAME, Column.STATS, Column.COUNT, Column.PLAYER, Column.RANK}
_EXPORT_STARTS = [Column.NAME, Column.SIDE, Column.GROUP, Column.GEAR]


class Reader:
    """Gathers the drafts and remarks of every table in a file."""

    def __init__(self, names: StatNames) -> None:
        self.drafts, self.remarks = list[Draft](), list[str]()
        self._names, self._cells, self._words = names, 0, 0
        self._headings, self._keys, self._name_at = list[str](), list[str | None](), 0
        self._scanners: dict[str, tuple[Draft, Scanner]] = {}
        self._in_this_table: set[str] = set()

    def read(self, rows: Rows, header: Header, sheet: str = "", *, exact: bool = False) -> None:
        """With `exact`, a row must have a cell under every heading, as nothing marks a gap."""
        self._check_size(rows, header)
        lines = roster_header.turned(rows) if header.by_column else rows
        lines = [[_unguarded(tidy(cell)) if cell else "" for cell in line] for line in lines]
        places = [_place(sheet, n, by_column=header.by_column) for n in range(len(lines))]
        with uploads.located(places[header.top]):
            self._head(lines[header.top], header.name_at)
        has_details = any(sum(map(bool, line)) > 1 for line in lines[header.top + 1 :])
        elsewhere = after_gap = False
        for where, line in list(zip(places, lines, strict=True))[header.top + 1 :]:
            if not any(line):
                after_gap = True
                continue
            with uploads.located(where):
                if self._heads_anew(line):
                    elsewhere = False
                elif not elsewhere and after_gap and self._heads_something_else(line):
                    elsewhere = True
                    self.remarks.append(f"{where} starts a table of something else: it is skipped.")
                elif not elsewhere:
                    self._read_line(where, line, has_details=has_details, exact=exact)
            after_gap &= sum(map(bool, line)) < 2

    def _read_line(self, where: str, line: list[str], *, has_details: bool, exact: bool) -> None:
        if self._is_skipped(line, has_details=has_details):
            self.remarks.append(f"{where} is skipped: {quoted(' '.join(line))}.")
        elif exact and len(line) != len(self._keys):
            raise Refusal("a cell is missing. Put a - in each empty one.")
        elif stray := next(filter(None, line[len(self._keys) :]), None):
            raise Refusal(
                f"{quoted(stray)} is under no heading. Quote any cell that holds a comma."
            )
        else:
            self._fill_in(*self._draft_for(where, self._name_in(line)), line)

    def _heads_something_else(self, line: list[str]) -> bool:
        """A list of loot, say. It has words where this table has numbers, and has no numbers."""
        cells = zip(self._keys, line, strict=False)
        rated = [cell for key, cell in cells if key and not isinstance(key, Column) and cell]
        is_worded = all(
            re.fullmatch(r"\D{2,}", cell) and cell.lower() not in _BLANKS for cell in rated
        )
        return bool(rated) and is_worded and not any(cell.strip("+-").isdigit() for cell in line)

    def _draft_for(self, where: str, name: str) -> tuple[Draft, Scanner]:
        """A character goes on in another table, or in more rows if they give a rating each."""
        in_several_rows = Column.RANK in self._keys
        if not name and not (in_several_rows and self._in_this_table):
            raise Refusal("the Name is empty. Fill it in, or delete the row.")
        key = fold(name[: limits.NAME + 1]) if name else next(reversed(self._scanners))
        if key in self._in_this_table and not in_several_rows:
            raise Refusal(f"{quoted(name)} is on an earlier row too. Rename one.")
        self._in_this_table.add(key)
        if key not in self._scanners:
            scanner = Scanner(self._names)
            self.drafts.append(Draft(where, name, scanner.found))
            if not self._is_export:  # Its names are just as they were in play.
                self.drafts[-1].count_heads()
            uploads.check_count(len(self.drafts), limits.CHARACTERS, "characters")
            self._scanners[key] = self.drafts[-1], scanner
        return self._scanners[key]

    def _check_size(self, rows: Rows, header: Header) -> None:
        width = max(map(len, rows))
        uploads.check_count(width, limits.FILE_COLUMNS, "columns")
        uploads.check_count(len(rows), limits.FILE_LINES, "rows")
        self._cells += (
            width * len(rows) if header.by_column else sum(len(r) for r in rows if any(r))
        )
        uploads.check_count(self._cells, limits.FILE_CELLS, "cells")

    def _heads_anew(self, line: list[str]) -> bool:
        """A file may repeat its header, or hold several tables."""
        if line == self._headings:
            return True
        name = self._name_in(line)
        keys = (roster_header.meaning(cell, self._names) for cell in line if cell != name)
        if roster_header.meaning(name, self._names) is not Column.NAME or not any(keys):
            return False
        self._head(line, self._name_at)
        return True

    def _head(self, headings: list[str], name_at: int) -> None:
        keys = roster_header.meanings(headings, self._names)
        self._in_this_table = set()
        remarks = []
        if keys[name_at] is not Column.NAME and headings[name_at]:
            remarks.append(f"{quoted(headings[name_at])} is read as the names.")
        keys = [None if key is Column.NAME else key for key in keys]
        keys[name_at] = Column.NAME
        for n, (heading, key) in enumerate(zip(headings, keys, strict=True)):
            if key not in _MAY_REPEAT and key in keys[:n]:
                raise Refusal(f"{quoted(heading)} heads two columns. Keep one.")
            if key is Column.PLAYER:
                remarks.append(
                    "Player goes to the notes. /npc assign gives a character to someone."
                )
            elif heading and not key:
                hint = self._names.did_you_mean(heading[: limits.NAME]) if len(remarks) < 20 else ""
                remarks.append(f"{quoted(heading)} is no rating, so it goes to the notes.{hint}")
        self.remarks += [one for one in first_few(remarks, 20) if one not in self.remarks[-40:]]
        self._headings, self._keys, self._name_at = headings, keys, name_at

    def _name_in(self, line: list[str]) -> str:
        return line[self._name_at] if self._name_at < len(line) else ""

    def _is_skipped(self, line: list[str], *, has_details: bool) -> bool:
        """A title, a section's name, a footnote or a row of sums."""
        name, filled = self._name_in(line), [cell for cell in line if cell]
        if fold((name or filled[0])[: limits.NAME]) in _SUMS and not self._is_export:
            return True
        if len(filled) > 1 or (not name and Column.RANK in self._keys):
            return False
        # An export of format 1 wrote a blank sheet as a name alone.
        is_blank_sheet = self._is_export and not name.isupper()
        return not name or (has_details and not is_blank_sheet)

    @property
    def _is_export(self) -> bool:
        return self._keys[:4] == _EXPORT_STARTS and len(self._keys) > 30

    def _fill_in(self, draft: Draft, scanner: Scanner, line: list[str]) -> None:
        draft.holds |= {key for key in self._keys if key} - _HOLD_NOTHING
        cells = list(zip(self._headings, self._keys, line, strict=False))
        for n, (heading, key, cell) in enumerate(cells):
            ranks = [rank for _, after, rank in cells[n + 1 : n + 2] if after is Column.RANK]
            if cell and key is Column.NOTES:
                draft.notes.insert(0, cell)
            elif cell and key in {Column.SIDE, Column.GROUP}:
                setattr(draft, str(key), cell)
            elif key in {Column.NAME, Column.RANK} or plain_signs(cell).lower() in _BLANKS:
                continue
            elif key is None or key is Column.PLAYER:
                draft.notes.append(f"{heading}: {cell}" if heading else cell)
            else:
                text = " ".join([cell, *map(_whole, ranks)])
                self._read_cell(draft, scanner, key, text, heading)

    def _read_cell(self, draft: Draft, scanner: Scanner, key: str, cell: str, heading: str) -> None:
        if key is Column.COUNT:
            if draft.count not in {1, _count(cell)}:
                raise Refusal(f"there are {draft.count} of them, but Count is {cell}. Keep one.")
            draft.count = _count(cell)
        elif key not in {Column.GEAR, Column.STATS}:
            if cell != "0" or not self._is_export:
                draft.line.rate(key, _whole(cell), self._names)
        elif cell.isdigit():
            draft.line.notes.append(f"{heading}: {cell}")
        else:
            self._words += len(re.findall(r"\w+|\S", cell))
            uploads.check_count(self._words, limits.FILE_WORDS, "words of gear and stats")
            scanner.section = Section.GEAR if key is Column.GEAR else Section.RATINGS
            scanner.read(cell)


def _place(sheet: str, number: int, *, by_column: bool) -> str:
    place = f"Column {number + 1}" if by_column else f"Row {number + 1}"
    return f"{place} of {quoted(sheet)}" if sheet else place


def _count(cell: str) -> int:
    digits = _whole(cell.lower().strip("x× "))
    if not re.fullmatch("[0-9]{1,3}", digits) or not 1 <= int(digits) <= limits.COPIES:
        raise Refusal(
            f"Count must be a whole number from 1 to {limits.COPIES}, not {quoted(cell)}."
        )
    return int(digits)


def _whole(cell: str) -> str:
    """Undo a spreadsheet's number format: 2.00, (2), 2- or 2E+00. Anything else is left as it is.

    1,000 is not read, since half the world means 1 by it.
    """
    if cell.isascii() and cell.isdigit():
        return cell
    number = plain_signs(unicodedata.normalize("NFKC", cell[:40])).replace(" ", "")
    number = number.removeprefix("'")
    if bracketed := re.fullmatch(r"\(([+-].+)\)", number):
        number = bracketed[1]
    elif negative := re.fullmatch(r"\((.+)\)|(.+)-", number):
        number = f"-{negative[1] or negative[2]}"
    if re.fullmatch(r"[+-]?[0-9]([.,][0-9]{1,9})?[eE]\+?0?[0-6]", number):
        number = f"{float(number.replace(',', '.')):.2f}"
    number = re.sub(r"[.,]0{1,2}$", "", number)
    return number if len(cell) <= 40 and re.fullmatch(r"[+-]?[0-9]+", number) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell
