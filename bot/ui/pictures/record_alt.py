"""The Medical Record in words."""

from collections.abc import Iterator, Mapping, Sequence

from bot.rules.harm import horror
from bot.rules.model.bodies import Body
from bot.rules.model.events import Standing
from bot.rules.model.vocabulary import Level, Location
from bot.ui.pictures.picture import alt_text
from bot.views.medical_record import Cover, Faced, MedicalRecord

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


def describe(record: MedicalRecord) -> str:
    return alt_text(_sentences(record))


def _sentences(record: MedicalRecord) -> Iterator[str]:
    findings = record.findings
    yield f"Medical Record of {record.name}."
    if record.fate:
        yield f"{record.fate}."
    if record.incorporeal:
        yield "Incorporeal: no body or physical track."
    for standing, _ in record.tracks:
        yield _track(standing)
    for location, finding in findings.items():
        if finding.wounds:
            yield f"{record.body.name_of(location)}: {_tally(finding.wounds)}."
    states = {HORROR_NAMES[n]: _horror_state(faced) for n, faced in record.horrors.items()}
    met = [f"{name} {state}" for name, state in states.items() if state]
    yield f"Horrors: {', '.join(met) or 'none faced'}."
    if findings and not any(finding.armor for finding in findings.values()):
        yield "No armor."
    yield from _covers(
        "Armor", record.body, {at: finding.armor for at, finding in findings.items()}
    )
    yield from _covers(
        "Shield", record.body, {at: finding.shield for at, finding in findings.items()}
    )


def _track(standing: Standing) -> str:
    track = standing.track
    filled = enumerate(standing.boxes or (), 1)
    levels = [Level.of(track, rank) for rank, count in filled for _ in range(count)]
    wounds = _tally(levels[::-1]) or "none"
    return f"{track.title()} Trauma: {wounds}; {track.modifier} {standing.modifier}."


def _tally(levels: Sequence[Level]) -> str:
    return ", ".join(f"{levels.count(level)} {level.title()}" for level in dict.fromkeys(levels))


def _horror_state(record: Faced) -> str:
    if record.fractured:
        return "fracture (resolved)" if record.resolved else "fracture"
    if record.badge:
        return "badge"
    return f"{record.exposures}/{horror.EXPOSURES_FOR_BADGE} exposures" if record.exposures else ""


def _covers(what: str, body: Body, covers: Mapping[Location, Cover]) -> Iterator[str]:
    for state, verb in _COVERS.items():
        places = [body.name_of(location) for location, cover in covers.items() if state in cover]
        if places:
            where = "every location" if len(places) == len(Location) else ", ".join(places)
            yield f"{what} {verb} {where}."
