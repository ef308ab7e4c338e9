"""What a sheet says about each Hit Location, read once for both the figure and its alt text."""

from collections.abc import Iterable
from enum import Flag, auto
from typing import NamedTuple

from bot.rules.model.gear import Armor
from bot.rules.model.sheet import Sheet
from bot.rules.model.vocabulary import Level, Location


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


def examine(sheet: Sheet) -> dict[Location, Finding]:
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
