"""The rows of an .xlsx or .ods workbook."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from bot.formats import uploads
from bot.rules.model import limits
from bot.text.refusal import Refusal

_DAMAGED = "That is not a workbook that I can read. Save it again as .xlsx, .ods or CSV."
_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,9})", re.IGNORECASE)
_MOST_ELEMENTS = 4 * limits.FILE_CELLS
_MOST_AREA = 10 * limits.FILE_CELLS
_MOST_TEXT = 100_000_000


def read(content: bytes) -> dict[str, list[list[str]]]:
    """Each visible sheet by name. A formula counts as the value that was saved with it."""
    import python_calamine as calamine  # noqa: PLC0415 - rarely needed

    uploads.check_size(len(content))
    try:
        _check_size_unpacked(content)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        uploads.check_count(len(book.sheets_metadata), limits.WORKSHEETS, "sheets")
        return {
            sheet.name: [
                [_text(cell) for cell in row]
                for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            ]
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
        }
    except (
        calamine.CalamineError,
        expat.ExpatError,
        zipfile.BadZipFile,
        zlib.error,
        *(EOFError, LookupError, OSError, RuntimeError, ValueError),
    ):
        raise Refusal(_DAMAGED) from None


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _check_size_unpacked(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        uploads.check_count(len(parts), 10 * limits.WORKSHEETS, "parts")
        size = sum(part.file_size for part in parts)
        uploads.check_count(size, limits.UNPACKED_BYTES, "bytes once unpacked")
        if not {"xl/workbook.xml", "content.xml"}.intersection(archive.namelist()):
            raise Refusal(_DAMAGED)
        extent = _Extent()
        for part in parts:
            with archive.open(part) as stream:
                xml = stream.read(part.file_size + 1)
            if part.filename.lower().endswith(".xml") or xml.lstrip().startswith(b"<"):
                extent.measure(xml)


class _Extent:
    """The library fills in every cell up to the farthest one, so a tiny file can ask for gigabytes.

    This measures what it would build, without building it.
    """

    def __init__(self) -> None:
        self._elements = self._filled = self._longest = self._length = self._earlier_area = 0
        self._height = self._width = self._row = self._column = 0
        self._rows = self._columns = 1

    def measure(self, xml: bytes) -> None:
        if xml.strip():
            parser = expat.ParserCreate()
            parser.buffer_text = True
            parser.StartElementHandler = self._start
            parser.CharacterDataHandler = lambda text: self._lengthen(len(text))
            parser.EntityDeclHandler = self._refuse_entities
            parser.Parse(xml, True)

    def _refuse_entities(self, *_: object) -> None:
        raise Refusal(_DAMAGED)

    def _start(self, name: str, given: dict[str, str]) -> None:
        self._elements += 1
        uploads.check_count(self._elements // 4, _MOST_ELEMENTS // 4, "cells")
        match name.rpartition(":")[2]:
            case "sheetData" | "table":
                self._earlier_area += self._height * self._width
                self._height = self._width = self._row = 0
            case "row" | "table-row":
                self._rows = abs(int(given.get("table:number-rows-repeated", 1)))
                self._row, self._column = int(given.get("r", self._row + self._rows)), 0
            case "c" | "table-cell" | "covered-table-cell":
                self._next_cell(given)
            case "v" | "is" | "f" | "p":
                self._fill()
            case "si":
                self._length = 0
            case "s":
                self._lengthen(abs(int(given.get("text:c", 1))))
            case "sst":
                uploads.check_count(int(given.get("uniqueCount", 0)), limits.FILE_CELLS, "cells")

    def _next_cell(self, given: dict[str, str]) -> None:
        self._columns, self._length = abs(int(given.get("table:number-columns-repeated", 1))), 0
        self._column += self._columns
        if "r" in given:
            if not (reference := _REFERENCE.fullmatch(given["r"])):
                raise Refusal(_DAMAGED)
            letters = enumerate(reversed(reference[1].upper()))
            self._column = sum((ord(letter) - ord("@")) * 26**n for n, letter in letters)
            self._row = int(reference[2])
        if values := [value for key, value in given.items() if key.startswith("office:")]:
            self._fill()
            self._lengthen(max(map(len, values)))

    def _fill(self) -> None:
        self._filled += self._rows * self._columns
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._earlier_area + self._height * self._width > _MOST_AREA:
            raise Refusal(
                f"That workbook's rows and columns span more than {_MOST_AREA:,} cells. "
                "Delete whatever lies far from the table."
            )
        self._lengthen(0)

    def _lengthen(self, characters: int) -> None:
        # Any cell can repeat the longest text at no cost in bytes.
        self._length += characters
        self._longest = max(self._longest, self._length)
        if self._longest * self._filled > _MOST_TEXT:
            raise Refusal("A cell of that workbook holds far too much text. Shorten it.")
