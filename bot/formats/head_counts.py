"""A name that says how many there are: "Bandit x3", "3x Bandit", "Bandit (×3)" or "3 Bandits"."""

import re
from typing import NamedTuple

from bot.rules.model import limits
from bot.text.names import quoted
from bot.text.refusal import Refusal

_DIGITS = "[0-9]{1,4}"
# With a space after it, a capital X is a name's: "Malcolm X 2" is a numbered copy.
_TIMES = rf"(?:[x×] ?|X){_DIGITS}|{_DIGITS} ?[xX×]"
AFTER_A_NAME = re.compile(
    rf"(?:(?:[,:]| -)? (?:{_TIMES})|× ?{_DIGITS}| ?[(\[](?:{_TIMES}|{_DIGITS})[)\]])(?!\w)"
)
_BEFORE_A_NAME = re.compile(rf"(?:{_TIMES}|{_DIGITS}) (?=\S)|{_DIGITS}×")
_IRREGULAR = (
    *(("wolves", "wolf"), ("elves", "elf"), ("arves", "arf"), ("thieves", "thief")),
    *(("zombies", "zombie"), ("pixies", "pixie"), ("ies", "y"), ("men", "man"), ("mice", "mouse")),
    *(("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("xes", "x"), ("heroes", "hero")),
    *(("ss", "ss"), ("us", "us"), ("is", "is"), ("s", "")),
)
_MOST_IN_BRACKETS = 12
"""A larger number there is more likely an age."""


class HeadCount(NamedTuple):
    name: str
    number: int | None = None
    """None if the name gives none."""


def split(text: str) -> HeadCount:
    """A bare number counts only beside a plural, so "Guard (2)" and "50 Cent" are names."""
    if mark := _BEFORE_A_NAME.match(text):
        name = text[mark.end() :]
    elif mark := next((m for m in AFTER_A_NAME.finditer(text, 1) if m.end() == len(text)), None):
        name = text[: mark.start()]
    else:
        return HeadCount(text)
    number, name = int(re.sub("[^0-9]", "", mark[0])), name.strip()
    if re.search("[xX×]", mark[0]) and name:
        return HeadCount(name, number)
    singular = _singular(name)
    if singular == name or number < 2 or (mark.start() and number > _MOST_IN_BRACKETS):
        return HeadCount(text)
    return HeadCount(singular, number)


def settle(text: str, given: int | None) -> tuple[str, int]:
    """The name and the number of copies, where a count may also have been `given` apart."""
    name, number = split(text)
    if number is None:
        number = 1 if given is None else given
    if not 1 <= number <= limits.COPIES:
        raise Refusal(f"{quoted(text)} is {number} of them. Make from 1 to {limits.COPIES}.")
    if given not in {None, number}:
        raise Refusal(f"{quoted(text)} is {number} of them, but the count is {given}. Keep one.")
    return name, number


def _singular(name: str) -> str:
    noun, of, rest = re.split("( of |[ -]at[ -]|$)", name, maxsplit=1)
    for plural, ending in _IRREGULAR:
        if noun.lower().endswith(plural) and len(noun) > 2:
            stem = noun[: -len(plural)]
            whole = stem + (ending.upper() if noun.isupper() else ending)
            # An ending that is a whole word takes that word's capital.
            cased = "".join(a if a.lower() == b else b for a, b in zip(noun, whole, strict=False))
            return cased + of + rest
    return name
