"""A character sheet, and the card of its Medical Record."""

from bot.rules.model.vocabulary import Status, Track
from bot.ui.cards import text
from bot.ui.cards.card import GAP, Card, Color
from bot.ui.cards.text import plain
from bot.views.medical_record import MedicalRecord
from bot.views.reports import SheetReport
from bot.views.sheet_view import Protection


def card(report: SheetReport, *, plain_text: bool) -> Card:
    sheet = report.sheet
    found = Card(plain(_title(report)), footer=text.daggers(sheet.stand_ins))
    found.color = Color.INFO if sheet.record.status is Status.ALIVE else Color.GRAVE
    if report.remarks:
        found.lines += [*map(plain, report.remarks), GAP]
    found.lines += _tracks(sheet.record, plain_text=plain_text)
    if report.conditions:
        found.lines.append(f"**Conditions** {plain(', '.join(report.conditions))}")
    sections = sheet.details
    if not report.medical_record:
        found.lines += [f"**{sheet.ap}** · {sheet.paces}", *map(plain, sheet.load_and_mount)]
        sections = sheet.abilities | sheet.details
    for heading, lines in sections.items():
        found.section(heading, [_line(line) for line in lines])
    return found


def _title(report: SheetReport) -> str:
    title = report.sheet.name
    if report.sheet.role:
        title += f" ({report.sheet.role})"
    if report.medical_record:
        title += ": Medical Record"
    if report.sheet.state:
        title += f" — {report.sheet.state}"
    return title


def _tracks(record: MedicalRecord, *, plain_text: bool) -> list[str]:
    lines = ["**Body** none: incorporeal"] if record.incorporeal else []
    for standing, _ in record.tracks:
        name = "Body" if standing.track is Track.PHYSICAL else "Mind"
        lines.append(f"**{name}** {text.track(standing, plain_text=True)}")
        if not plain_text:
            lines.append(text.boxes(standing))
    return lines


def _line(line: str | Protection) -> str:
    return f"*{line.places}*: {line.ratings}" if isinstance(line, Protection) else plain(line)
