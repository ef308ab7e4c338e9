"""The Medical Record in words."""

from collections.abc import Iterator, Mapping, Sequence

from bot.rules.core import tracks
from bot.rules.harm import horror
from bot.rules.model.sheet import HorrorRecord, Sheet
from bot.rules.model.tables import Tables
from bot.rules.model.vocabulary import Level, Location, Status, Track
from bot.ui.pictures.findings import Cover, Finding
from bot.ui.pictures.picture import alt_text

HORROR_NAMES = {
    1: "Death",
    2: "Innocents",
    3: "Betrayal",
    4: "Torture seen",
    5: "Tortured",
    6: "Supernatural",
    7: "Madness",
    8: "Lost faith",
    9: "Guilt",
    10: "Revulsion",
    11: "Isolation",
    12: "Possession",
}
"""Short enough that all twelve fit across a phone."""
_COVERS = {Cover.ARMORED: "covers", Cover.COMPROMISED: "Compromised at", Cover.BROKEN: "Broken at"}


def fate(sheet: Sheet) -> str:
    if sheet.status is not Status.ALIVE:
        return sheet.status.title()
    return "Marked for Death" if sheet.marked_for_death else ""


def describe(sheet: Sheet, tables: Tables, findings: Mapping[Location, Finding]) -> str:
    return alt_text(_sentences(sheet, tables, findings))


def _sentences(sheet: Sheet, tables: Tables, findings: Mapping[Location, Finding]) -> Iterator[str]:
    yield f"Medical Record of {sheet.name}."
    if ending := fate(sheet):
        yield f"{ending}."
    if sheet.incorporeal:
        yield "Incorporeal: no body or physical track."
    else:
        yield _track(sheet, Track.PHYSICAL, tables)
    yield _track(sheet, Track.MENTAL, tables)
    for location, finding in findings.items():
        if finding.wounds:
            yield f"{location.label}: {_tally(finding.wounds)}."
    records = sorted(sheet.horrors, key=lambda record: record.horror)
    met = [f"{HORROR_NAMES[r.horror]} {state}" for r in records if (state := _horror_state(r))]
    yield f"Horrors: {', '.join(met) or 'none faced'}."
    if findings and not any(finding.armor for finding in findings.values()):
        yield "No armor."
    yield from _covers("Armor", {at: finding.armor for at, finding in findings.items()})
    yield from _covers("Shield", {at: finding.shield for at, finding in findings.items()})


def _track(sheet: Sheet, track: Track, tables: Tables) -> str:
    levels = sorted((wound.level for wound in sheet.trauma(track)), key=lambda level: -level.rank)
    amount = tracks.modifier(sheet, track, tables)
    return f"{track.title()} Trauma: {_tally(levels) or 'none'}; {track.modifier} {amount}."


def _tally(levels: Sequence[Level]) -> str:
    return ", ".join(f"{levels.count(level)} {level.title()}" for level in dict.fromkeys(levels))


def _horror_state(record: HorrorRecord) -> str:
    if record.fractured:
        return "fracture (resolved)" if record.resolved else "fracture"
    if record.badge:
        return "badge"
    return f"{record.exposures}/{horror.EXPOSURES_FOR_BADGE} exposures" if record.exposures else ""


def _covers(what: str, covers: Mapping[Location, Cover]) -> Iterator[str]:
    for state, verb in _COVERS.items():
        places = [location.label for location, cover in covers.items() if state in cover]
        if places:
            where = "every location" if len(places) == len(Location) else ", ".join(places)
            yield f"{what} {verb} {where}."
