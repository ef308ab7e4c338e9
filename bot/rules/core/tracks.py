"""Reading a Trauma Chart: its boxes, its modifier, and how it looks to an onlooker."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.dice import Term
from bot.rules.model.events import Standing
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import Tables, nearest_row
from bot.rules.model.vocabulary import BOXES, Track

_FIRST_BOX = (0, 6, 9, 11)
_WORDS = {
    Track.PHYSICAL: ("unhurt", "scratched", "wounded", "badly wounded", "critically wounded"),
    Track.MENTAL: ("steady", "rattled", "frayed", "near breaking", "broken"),
}


def filled_boxes(boxes: Sequence[int]) -> list[int]:
    """The positions, from 0, of the filled boxes: each level fills from its lowest."""
    return [first + n for first, count in zip(_FIRST_BOX, boxes, strict=True) for n in range(count)]


def overflow(rank: int, boxes: Sequence[int]) -> int | None:
    """The first level from `rank` up with a free box, or None if even box 12 is full."""
    return next((r for r in range(rank, 5) if boxes[r - 1] < BOXES[r - 1]), None)


def _stock_row(sheet: Sheet, track: Track, tables: Tables) -> tuple[int, list[int]]:
    rows = tables.physical_thresholds if track is Track.PHYSICAL else tables.mental_thresholds
    row = nearest_row(rows, sheet.rating(track))
    return row, rows[row]


def _own(sheet: Sheet, track: Track) -> list[int] | None:
    return sheet.physical_thresholds if track is Track.PHYSICAL else sheet.mental_thresholds


def thresholds(sheet: Sheet, track: Track, tables: Tables) -> list[int]:
    return _own(sheet, track) or _stock_row(sheet, track, tables)[1]


def modifier(sheet: Sheet, track: Track, tables: Tables) -> int:
    """Pain or Distress."""
    if not sheet.trauma(track):
        return 0
    row = thresholds(sheet, track, tables)
    return sum(row[box] for box in filled_boxes(sheet.boxes(track)))


def suffering(sheet: Sheet, tables: Tables) -> int:
    return modifier(sheet, Track.PHYSICAL, tables) + modifier(sheet, Track.MENTAL, tables)


def are_stand_ins(sheet: Sheet, track: Track, tables: Tables) -> bool:
    row, _ = _stock_row(sheet, track, tables)
    return _own(sheet, track) is None and tables.is_stand_in(f"{track}_thresholds", row)


def lean_on_thresholds(play: Play, character: Character, track: Track) -> None:
    if _own(character, track) is None:
        row, _ = _stock_row(character, track, play.tables)
        play.lean(f"{track}_thresholds", row, "trauma thresholds")


def suffering_terms(play: Play, character: Character, *, defending: bool = False) -> list[Term]:
    """Pain and Distress on a TN: one's own raise it, a defender's lower it."""
    terms = []
    for track in Track:
        if amount := modifier(character, track, play.tables):
            lean_on_thresholds(play, character, track)
            label = f"{character}'s {track.modifier}" if defending else track.modifier
            terms.append(Term(label, -amount if defending else amount, character.id))
    return terms


def outward(sheet: Sheet, track: Track) -> Standing:
    """All that an onlooker can tell."""
    worst = max((wound.level.rank for wound in sheet.trauma(track)), default=0)
    return Standing(track=track, words=_WORDS[track][worst], worst=worst)


def standing(sheet: Sheet, track: Track, tables: Tables) -> Standing:
    return replace(
        outward(sheet, track), boxes=sheet.boxes(track), modifier=modifier(sheet, track, tables)
    )
