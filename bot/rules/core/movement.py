"""Effective Speed, and the Action Points and yards that follow from it."""

from enum import StrEnum

from bot.rules.core.play import Play
from bot.rules.model.bodies import Size
from bot.rules.model.character import Character
from bot.rules.model.sheet import Injury, Sheet
from bot.rules.model.tables import Tables, nearest_row
from bot.rules.model.vocabulary import Pace
from bot.text.refusal import Refusal

SPRINT_AP = 4
_TOO_HEAVY_TO_SPRINT = {"heavy", "severe", "overloaded"}


class NoSprint(StrEnum):
    """Why a sheet rules out a Sprint. Each follows the character's name."""

    HEAVY = "carries too much"
    SLOW = "is too slow"
    LAME = "has no stride left"


def action_points(speed: int) -> int:
    return max(1, 5 + speed)


def capacity(sheet: Sheet, tables: Tables) -> int:
    numbers = tables.numbers
    pounds = numbers.carrying_capacity + numbers.capacity_per_strength * sheet.rating("strength")
    return max(1, pounds) * int(numbers.capacity_per_size ** max(0, sheet.size.over(Size.HUMAN)))


def load_tier(sheet: Sheet, tables: Tables, *, moving: bool = False) -> tuple[str, int]:
    """The load's name and its change to Speed. On the move, whoever is held counts too."""
    pounds = sheet.hauled if moving else sheet.carried
    most = capacity(sheet, tables)
    for name, load in tables.encumbrance.items():
        if load.up_to is not None and pounds * 100 <= load.up_to * most:
            return name, load.speed
    return "overloaded", tables.encumbrance["overloaded"].speed


def too_heavy_to_sprint(sheet: Sheet, tables: Tables) -> bool:
    return load_tier(sheet, tables)[0] in _TOO_HEAVY_TO_SPRINT


def effective_speed(sheet: Sheet, tables: Tables, *, moving: bool = False) -> int:
    return (
        sheet.rating("speed") + load_tier(sheet, tables, moving=moving)[1] - sheet.armor_speed_loss
    )


def most_ap(sheet: Sheet, tables: Tables) -> int:
    return action_points(effective_speed(sheet, tables))


def adapted(sheet: Sheet, injury: Injury) -> bool:
    return any(part.injury == injury.name for part in sheet.prosthetics)


def _row(sheet: Sheet, tables: Tables) -> int:
    speed = sheet.mount.speed if sheet.mount else effective_speed(sheet, tables, moving=True)
    return nearest_row(tables.movement, speed)


def yards(sheet: Sheet, pace: Pace, tables: Tables, *, legs: Sheet | None = None) -> int:
    """A round's ground. A rider is slowed by the injuries of the mount given as `legs`."""
    distance = (0, *tables.movement[_row(sheet, tables)])[list(Pace).index(pace)]
    walker = legs if sheet.mount else sheet
    if walker is None:
        return distance
    for injury in walker.injuries:
        if not adapted(walker, injury):
            distance = -(-distance * injury.pace // 100)
    return distance


def sprint_hindrance(sheet: Sheet, tables: Tables, *, legs: Sheet | None = None) -> NoSprint | None:
    """A rider's load is borne by the mount given as `legs`."""
    if legs and load_tier(legs, tables, moving=True)[0] in _TOO_HEAVY_TO_SPRINT:
        return NoSprint.HEAVY
    if not sheet.mount and too_heavy_to_sprint(sheet, tables):
        return NoSprint.HEAVY
    if not sheet.mount and most_ap(sheet, tables) < SPRINT_AP:
        return NoSprint.SLOW
    return None if yards(sheet, Pace.SPRINT, tables) else NoSprint.LAME


def drop_load(play: Play, character: Character, pounds: int | None) -> None:
    """With no number of pounds, all of it."""
    if not character.load:
        raise Refusal(
            f"{character} has no load on the sheet. Record one with /sheet edit stats:load 60, "
            "or put items down with /give."
        )
    dropped = character.load if pounds is None else min(character.load, pounds)
    character.load -= dropped
    play.begin(f"{character} drops {dropped} lb", character)
    lean_on_movement(play, character)
    speed = effective_speed(character, play.tables)
    play.note_on_sheet(
        character, f"{character.carried:g} lb are left, for an effective Speed of {speed:+}."
    )


def lean_on_movement(play: Play, character: Character) -> None:
    play.lean("movement", _row(character, play.tables), "movement")
    for section, row in encumbrance_rows(character, play.tables):
        play.lean(section, row, "encumbrance", character)


def encumbrance_rows(sheet: Sheet, tables: Tables) -> list[tuple[str, str]]:
    """The section and key of each row that decides what a sheet's load costs it."""
    if not sheet.carried:
        return []
    rows = [("encumbrance", load_tier(sheet, tables)[0]), ("numbers", "carrying_capacity")]
    if sheet.size.over(Size.HUMAN) > 0:
        rows.append(("numbers", "capacity_per_size"))
    return [*rows, ("numbers", "capacity_per_strength")] if sheet.rating("strength") else rows
