"""Stat lines such as ``ppp 1, reflexes +2, armed combat 2, sword``."""

from functools import cache

from bot.formats import counted_gear
from bot.formats.stat_names import COUNTERS, Counter, StatNames, index, whole_number
from bot.formats.stat_scanner import Scanner, StatLine, unmarked
from bot.rules.core import belongings, equipment, hands
from bot.rules.model import limits
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import Group
from bot.rules.model.tables import Tables, data
from bot.text.names import Index, index_of, quoted, split_list
from bot.text.refusal import Refusal

__all__ = ["COUNTERS", "Counter", "StatLine", "index"]


def set_rating(sheet: Sheet, key: str, digits: str, tables: Tables) -> None:
    value = whole_number(key, digits, tables)
    if key in COUNTERS:
        setattr(sheet, key, value)
    else:
        getattr(sheet, tables.stats.groups[key])[key] = value


def parse(text: str, tables: Tables, name: str = "") -> StatLine:
    """A pasted stat block may open with the character's `name`."""
    if len(text) > limits.TEXT:
        raise Refusal(f"A stat line can be {limits.TEXT} characters long. Send it in two parts.")
    scanner = Scanner(StatNames(tables), typed=True, name=name)
    for line in text.splitlines():
        scanner.read(line)
    scanner.mistakes.refuse()
    return with_notes_remarked(scanner.found)


def gear_list(text: str, tables: Tables) -> StatLine:
    """A list of catalog gear and ammunition, each with or without a number, and nothing else."""
    names, found = StatNames(tables), StatLine()
    for part in [text] if names.catalog.exact(text) else split_list(text) or [text]:
        if names.catalog.exact(part) or not counted_gear.find(unmarked(part), names):
            found.gear.append(names.catalog.pick(part))
            continue
        scanner = Scanner(names, typed=True)
        scanner.found = found
        scanner.read(part)
        scanner.mistakes.refuse()
        if found.ratings or found.notes or found.is_a_creature or found.own_gear:
            raise Refusal(f"I cannot read {quoted(part)}. Write it like “bow, 20 arrows”.")
    return found


def with_notes_remarked(line: StatLine) -> StatLine:
    if line.notes:
        kept = quoted("; ".join(line.notes))
        line.remarks.append(f"Kept in the notes, as no rating or catalog gear: {kept}.")
    return line


def apply(sheet: Sheet, text: str, tables: Tables) -> StatLine:
    """Write each rating, and equip each item, that a stat line names."""
    line = parse(text, tables, sheet.name)
    fill_in(sheet, line, tables)
    return line


def fill_in(sheet: Sheet, line: StatLine, tables: Tables) -> None:
    for key, rating in line.ratings.items():
        set_rating(sheet, key, str(rating), tables)
    sheet.size = line.size or sheet.size
    sheet.body = line.body or sheet.body
    for piece in line.own_gear:
        equipment.give(sheet, piece.model_copy(deep=True))
    for item in dict.fromkeys(line.gear):
        equipment.equip(sheet, item, tables)
    for item, count in line.counts.items():
        belongings.stock_up(sheet, item, count, tables)
    sheet.sees_in_dark |= line.sees_in_dark
    sheet.incorporeal |= line.incorporeal
    hands.mend(sheet)
    fresh = [note for note in line.notes if note and note not in sheet.notes]
    notes = "; ".join(filter(None, [sheet.notes, *fresh]))
    sheet.notes = notes[: limits.NOTE].strip()
    if lost := notes[limits.NOTE :]:
        line.remarks.append(f"Notes hold {limits.NOTE} characters. Left out: {quoted(lost)}.")


def write(sheet: Sheet, group: Group, tables: Tables) -> str:
    """One group of ratings, as `apply` reads it."""
    ratings: dict[str, int] = getattr(sheet, group)
    return ", ".join(f"{tables.stats.label(key)} {n:+}" for key, n in ratings.items() if n)


@cache
def ready_made(kind: str) -> dict[str, dict[str, str]]:
    """The "heroes", "foes" or "creatures", each with a stat line and a few words about it."""
    return dict(data("cast.toml")[kind])


def heroes() -> Index[str]:
    return index_of("ready-made hero", ready_made("heroes"))


def starter_npcs() -> dict[str, dict[str, str]]:
    return ready_made("foes") | ready_made("creatures")
