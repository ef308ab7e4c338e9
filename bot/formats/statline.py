"""Stat lines such as ``ppp 1, reflexes +2, armed combat 2, sword``."""

import re
from functools import cache
from typing import NamedTuple

from bot.rules.core import equipment
from bot.rules.model import limits
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import Group
from bot.rules.model.tables import Tables, data
from bot.text.names import Index, index_of, plain_signs, quoted, split_list, tidy
from bot.text.refusal import Refusal


class Counter(NamedTuple):
    label: str
    least: int
    most: int


COUNTERS = {
    "tab": Counter("TAB", -limits.RATING, limits.RATING),
    "favor": Counter("Favor", 0, limits.NUMBER),
    "load": Counter("Load", 0, 100_000),
    "terror_level": Counter("Terror Level", 0, 20),
}
_PAIR = re.compile(r"\s*([^\d+\-:=]+(?:-[^\W\d][^\d+\-:=]*)*)[:=]?\s*([+-]?)\s*([0-9]+)(?![\w.])")


def index(tables: Tables) -> Index[str]:
    stats = tables.stats
    names = [(name, key) for key, names in stats.names.items() for name in (*names, key)]
    counters = [(counter.label, key) for key, counter in COUNTERS.items()]
    return Index("rating", [*names, *counters], stats.index.hint)


def set_rating(sheet: Sheet, key: str, digits: str, tables: Tables) -> None:
    stats = tables.stats
    label, least, most = COUNTERS.get(key) or (stats.label(key), -limits.RATING, limits.RATING)
    digits = plain_signs(digits).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,7}", digits) or not least <= int(digits) <= most:
        raise Refusal(
            f"{label} must be a whole number from {least} to {most}, not {quoted(digits)}."
        )
    if key in COUNTERS:
        setattr(sheet, key, int(digits))
    else:
        getattr(sheet, stats.groups[key])[key] = int(digits)


def apply(sheet: Sheet, text: str, tables: Tables) -> None:
    """Write each rating, and equip each item, that a stat line names."""
    if len(text) > limits.TEXT:
        raise Refusal(f"A stat line can be {limits.TEXT} characters long. Send it in two parts.")
    ratings, gear, seen = index(tables), equipment.catalog(tables), dict[str, int]()
    # Single spaces, or a long run of them would make the pattern backtrack for hours.
    for part in map(tidy, split_list(plain_signs(text))):
        at = 0
        is_gear = bool(gear.exact(part))  # A server's own gear may have a number in its name.
        while not is_gear and (match := _PAIR.match(part, at)):
            key = ratings.pick(match[1].strip())
            set_rating(sheet, key, match[2] + match[3], tables)
            if seen.setdefault(key, value := int(match[2] + match[3])) != value:
                raise Refusal(f"{ratings.label(key)} is given twice. Keep one of the two.")
            at = match.end()
        if rest := part[at:].strip():
            _equip(sheet, rest, ratings, gear, tables)


def _equip(sheet: Sheet, text: str, ratings: Index[str], gear: Index[str], tables: Tables) -> None:
    like_a_rating = (
        re.search(r"\d", text)
        or ratings.candidates(text)
        or ratings.exact(text.split(maxsplit=1)[0])
    )
    if like_a_rating and not gear.candidates(text):
        raise Refusal(
            f"I cannot read {quoted(text)}. Write a name and then a whole number, like "
            "“ppp 1, reflexes +2, armed combat 2”."
        )
    equipment.equip(sheet, gear.pick(text), tables)


def write(sheet: Sheet, group: Group, tables: Tables) -> str:
    """One group of ratings, as `apply` reads it."""
    ratings: dict[str, int] = getattr(sheet, group)
    return ", ".join(f"{tables.stats.label(key)} {n:+}" for key, n in ratings.items() if n)


@cache
def ready_made(kind: str) -> dict[str, dict[str, str]]:
    """The "heroes" or the "foes", each with a stat line and a few words about it."""
    return dict(data("cast.toml")[kind])


def heroes() -> Index[str]:
    return index_of("ready-made hero", ready_made("heroes"))
