"""What the Medical Record shows, read once for its card, its picture and its alt text."""

from collections.abc import Iterable
from enum import Flag, auto
from typing import NamedTuple

from bot.rules.core import tracks
from bot.rules.harm import horror
from bot.rules.model.bodies import Body
from bot.rules.model.events import Standing
from bot.rules.model.gear import Armor
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import Tables
from bot.rules.model.vocabulary import Level, Location, Status, Track


class Cover(Flag):
    """Flags, since a Broken breastplate may lie over a gambeson that still protects."""

    BARE = 0
    ARMORED = auto()
    COMPROMISED = auto()
    BROKEN = auto()


class Finding(NamedTuple):
    wounds: list[Level]
    """The worst first."""
    armor: Cover
    shield: Cover


class TrackChart(NamedTuple):
    standing: Standing
    thresholds: list[int]
    """What each box adds to Pain or Distress."""


class Faced(NamedTuple):
    """How far a character has come with one of the Twelve Horrors."""

    exposures: int = 0
    badge: bool = False
    fractured: bool = False
    resolved: bool = False


class MedicalRecord(NamedTuple):
    name: str
    status: Status
    fate: str
    """Dead, Lost or Marked for Death. Empty for anyone else."""
    incorporeal: bool
    tracks: list[TrackChart]
    findings: dict[Location, Finding]
    horrors: dict[int, Faced]
    """All twelve, by number."""
    body: Body = Body.HUMAN


def view(sheet: Sheet, tables: Tables) -> MedicalRecord:
    """All that `sheet` says. Whatever the viewer may not know must be taken out first."""
    charts = [
        TrackChart(
            tracks.standing(sheet, track, tables), list(tracks.thresholds(sheet, track, tables))
        )
        for track in ([Track.MENTAL] if sheet.incorporeal else Track)
    ]
    horrors = {each.number: Faced() for each in horror.ALL}
    for met in sheet.horrors:
        horrors[met.horror] = Faced(met.exposures, met.badge, met.fractured, met.resolved)
    fate, findings = _fate(sheet), _examine(sheet)
    return MedicalRecord(
        sheet.name, sheet.status, fate, sheet.incorporeal, charts, findings, horrors, sheet.body
    )


def _fate(sheet: Sheet) -> str:
    if sheet.status is not Status.ALIVE:
        return sheet.status.title()
    return "Marked for Death" if sheet.marked_for_death else ""


def _examine(sheet: Sheet) -> dict[Location, Finding]:
    """From head to foot. Nothing, for an entity with no body."""
    if sheet.incorporeal:
        return {}
    worn = [piece for piece in sheet.armor if not piece.is_shield]
    shields = [sheet.shield] if sheet.shield else []
    wounds = sorted(sheet.physical_trauma, key=lambda wound: -wound.level.rank)
    return {
        location: Finding(
            [wound.level for wound in wounds if wound.location is location],
            _cover(worn, location),
            _cover(shields, location),
        )
        for location in reversed(Location)
    }


def _cover(pieces: Iterable[Armor], location: Location) -> Cover:
    cover = Cover.BARE
    for piece in pieces:
        if location not in piece.coverage:
            continue
        if location in piece.broken:
            cover |= Cover.BROKEN
        elif any(flaw.location is location and flaw.points for flaw in piece.compromised):
            cover |= Cover.ARMORED | Cover.COMPROMISED
        else:
            cover |= Cover.ARMORED
    return cover
