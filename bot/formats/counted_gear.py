"""Gear with a number, as in "20 arrows", "bolts (12)", "Dagger x2" or "three throwing knives"."""

import re
from typing import NamedTuple

from bot.formats.stat_names import StatNames
from bot.rules.core import belongings
from bot.rules.model import limits
from bot.text.names import fold
from bot.text.refusal import Refusal

_IN_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBERS = {word: n for n, word in enumerate(_IN_WORDS, 1)} | {
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "a pair of": 2,
    "half a dozen": 6,
    "a dozen": 12,
    "two dozen": 24,
}
_JOINS = r"(?:and|with|plus|or|no|not|of|for|in|to)\b"
_WORD = rf"(?!{_JOINS}|[x×] ?\d)[^\W\d_]{{1,30}}(?:-[^\W\d_]{{1,30}})?"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,3}})"
_ENDS = r"(?= ?(?:[,;.|)\]+&/]|$)| (?:and|with|plus|in|for)\b)"
_HOLDER = r"(?:an? )?(?:quiver|case|sheaf|bundle)(?: of | with | ?[(:] ?)"
_NUMBER_FIRST = re.compile(
    rf"(?:{_HOLDER})?(?P<sign>\+ ?)?(?P<before>[x×])?"
    rf"(?P<number>[0-9]{{1,9}}|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})"
    rf"(?P<times> ?[x×])?(?: |(?<=[x×])){_NAME}(?:{_ENDS}|(?= ?\())",
    re.IGNORECASE,
)
_NUMBER_LAST = re.compile(
    rf"{_NAME}(?: ?[(\[] ?| ?[:=] ?| ?)(?P<before>(?:×|(?<=\W)x) ?)?(?P<number>[0-9]{{1,9}})"
    rf"(?P<times> ?[x×])?(?:(?: left)? ?[)\]]|{_ENDS})",
    re.IGNORECASE,
)
_UNCOUNTED = re.compile(
    rf"(?:{_HOLDER})?(?:crossbow )?(?:arrows|bolts|quarrels){_ENDS}", re.IGNORECASE
)
_START = re.compile(r"(?<![\w+-])(?<!\d[.,/])\w|\+")
_MAY_HOLD_ONE = re.compile(rf"\d|arrows|bolts|quarrels|\b(?:{'|'.join(_NUMBERS)})\b", re.IGNORECASE)
_AFTER_A_MEASURE = {"handed", "hand", "h", "ft", "foot", "feet", "lb", "pound", "inch"}
_HIGHEST_BONUS = 5


class Counted(NamedTuple):
    end: int
    name: str = ""
    """In the catalog, or of ammunition. Empty for ammunition with no number, which is a note."""
    number: int = 0
    typed: str = ""
    """The name as it was written, if it says more than `name` does."""


def find(line: str, names: StatNames) -> dict[int, Counted]:
    """Every stretch of a line that could be read so, by where it starts. They may overlap."""
    found = {}
    for start in _START.finditer(line) if _MAY_HOLD_ONE.search(line) else ():
        at = start.start()
        if counted := _number_first(line, at, names) or _number_last(line, at, names):
            found[at] = counted
        elif uncounted := _UNCOUNTED.match(line, at):
            found[at] = Counted(uncounted.end())
    return found


def _number_first(line: str, at: int, names: StatNames) -> Counted | None:
    if not (match := _NUMBER_FIRST.match(line, at)):
        return None
    number = _NUMBERS.get(match["number"].lower()) or int(match["number"])
    if match["sign"] == "+" and number <= _HIGHEST_BONUS:
        return None  # As in "+1 arrows".
    said = match["name"].split()
    for skipped, word in enumerate(said):
        text = " ".join(said[skipped:])
        if item := _item(text, match, names, is_plain=number == 1):
            return _counted(match, item, number, match["name"] if skipped else "")
        if fold(word) in _AFTER_A_MEASURE or names.gear(word) or names.rating(word):
            break
    return None


def _number_last(line: str, at: int, names: StatNames) -> Counted | None:
    match = _NUMBER_LAST.match(line, at)
    if not match or names.rating(match["name"]):
        return None
    item = _item(match["name"], match, names)
    return _counted(match, item, int(match["number"])) if item else None


def _item(text: str, match: re.Match[str], names: StatNames, *, is_plain: bool = False) -> str:
    """What is counted. A singular needs an x, since the number in "Mail (2)" may be a rating."""
    if ammunition := belongings.ammunition_named(text):
        return ammunition
    if several := names.gear_in_plural(text):
        return several
    item = names.gear(text) or (None if " " in text else names.gear_like(text)) or ""
    weapon = names.tables.weapons.get(item)
    is_thrown = weapon is not None and weapon.skill == "throwing_weapons"
    return item if match["before"] or match["times"] or is_thrown or is_plain else ""


def _counted(match: re.Match[str], item: str, number: int, typed: str = "") -> Counted:
    if number > limits.ITEM_COUNT:
        raise Refusal(f"An item counts up to {limits.ITEM_COUNT:,}. Give fewer of {item}.")
    return Counted(match.end(), item, number, typed)
