"""Dice notation such as ``2d6+3``: parsed whole or refused, never in part."""

import re
from typing import NamedTuple

from bot.rules.model import limits
from bot.rules.model.stats import Stats
from bot.text.names import plain_signs, quoted, tidy, words
from bot.text.refusal import Refusal

_LOOKS_LIKE_DICE = re.compile(r"\s*[+-]?\s*(\d|d\s*[\d%]|\(|\{)", re.IGNORECASE)
_PART = re.compile(
    r" ?(?P<signs>(?:[+-] ?){0,2})(?:(?P<count>[0-9]*) ?d ?(?P<sides>[0-9]+|%)"
    r"(?P<explodes>!(?!\w*[!<>=0-9]) ?|! ?(?=k)| explod(?:ing|es?)\b)?"
    r"(?:(?:(?P<short>k[hl]?)| (?:keep )?(?P<long>best|highest|worst|lowest)\b)"
    r"(?P<kept>(?:(?<=[khl])| )[0-9]+)?)?"
    r"|(?P<constant>[0-9]+))",
    re.IGNORECASE,
)
_MODIFIER = re.compile(r"(?P<signs>(?:[+-] ?){1,2})(?P<constant>[0-9]++) ?(?=[+,-]|$)")
# Trailing words are a label, unless they could be arithmetic or another bot's notation.
_LABEL = re.compile(r" (?!.* -)[^\W\d_][^\d+*/%×÷]*")
_NOTATION = {"k", "kh", "kl", "dh", "dl", "x", "e", "d", "keep", "drop", "times", "twice"}
_ARITHMETIC = {"adv", "dis", "advantage", "disadvantage", "plus", "minus", "reroll", "rerolling"}
_ARITHMETIC |= {"highest", "lowest", "best", "worst", "higher", "lower", "high", "low", "max"}
_ARITHMETIC |= {"min", "explode", "explodes", "exploding", "double", "doubled", "half", "halved"}


class Part(NamedTuple):
    """`number` dice with `sides` faces, or a plain `number` when `sides` is None."""

    sign: int
    number: int
    sides: int | None


class Reading(NamedTuple):
    """How the dice of one part are read."""

    explodes: bool = False
    keep: int = 0
    """How many count: the highest, or if negative the lowest. 0 is all."""


class SpecialPart(Part):
    """Dice that explode, or of which only some count."""

    reading = Reading()


class Expression(NamedTuple):
    parts: list[Part]
    label: str


class Test(NamedTuple):
    """A test as typed: ``archery+2 # the rope``."""

    ratings: str
    modifier: int
    label: str


def looks_like_dice(text: str) -> bool:
    return bool(_LOOKS_LIKE_DICE.match(plain_signs(tidy(text))))


def _number(digits: str, what: str, least: int, most: int) -> int:
    if len(digits) > 7 or not least <= int(digits) <= most:
        raise Refusal(f"{what} must be from {least} to {most:,}, not {quoted(digits)}.")
    return int(digits)


def _sign(match: re.Match[str]) -> int:
    return -1 if match["signs"].count("-") == 1 else 1


def _part(match: re.Match[str]) -> Part:
    if match["constant"]:
        return Part(_sign(match), _number(match["constant"], "A bonus", 0, 100_000), None)
    count = _number(match["count"] or "1", "The number of dice", 1, limits.DICE)
    sides = _number(match["sides"].replace("%", "100"), "A die's sides", 2, limits.DIE_SIDES)
    which = (match["short"] or match["long"] or "").lower()
    if not (which or match["explodes"]):
        return Part(_sign(match), count, sides)
    keep = _number((match["kept"] or "1").strip(), "The dice kept", 1, count) if which else 0
    part = SpecialPart(_sign(match), count, sides)
    part.reading = Reading(
        bool(match["explodes"]), -keep if which in {"kl", "worst", "lowest"} else keep
    )
    return part


def _is_label(text: str) -> bool:
    said = words(text)
    return bool(_LABEL.fullmatch(text)) and said[0] not in _NOTATION and not _ARITHMETIC & {*said}


def parse(text: str) -> Expression:
    # Single spaces, or a long run of them would make the patterns backtrack for minutes.
    text, _, label = tidy(text).partition("#")
    text = plain_signs(text).rstrip()
    parts: list[Part] = []
    at = 0
    while (match := _PART.match(text, at)) and (match["signs"] or not parts):
        parts.append(_part(match))
        at = match.start() + len(match[0].rstrip())
    rest = text[at:]
    if rest and not _is_label(rest):
        raise Refusal(
            f"I do not understand {quoted(rest)} in those dice. Write them like 2d6+3, d12! or "
            "2d12kh1, and put any label after a #."
        )
    rolled = sum(part.number for part in parts if part.sides)
    if not rolled:
        raise Refusal(f"{quoted(text)} has no dice in it. Write them like 2d6+3.")
    if max(rolled, len(parts)) > limits.DICE:
        raise Refusal(f"Roll at most {limits.DICE} dice and numbers at once.")
    return Expression(parts, tidy(f"{rest} {label}"))


def parse_test(text: str, stats: Stats) -> Test | None:
    """None if it is plain dice. A d12 beside a rating is that rating's test."""
    text, _, label = tidy(text).partition("#")
    text = plain_signs(text).strip()
    bare = re.sub(r"^1?d12!?(?![\w!]) ?\+? ?| ?\+? ?\b1?d12!?$", "", text, flags=re.IGNORECASE)
    modifiers = list(_MODIFIER.finditer(bare))
    ratings = _MODIFIER.sub("", re.sub(r"^[+-]?[0-9]++ ", "", bare)).strip(" +,")
    named = [part for part in re.split("[+,]", ratings) if part.strip()]
    is_rated = bool(named) and all(stats.index.exact(part) for part in named)
    if looks_like_dice(text):
        if not is_rated:
            _refuse_a_rating_beside_dice(text, stats)
            return None
        modifiers += re.finditer(r"^(?P<signs>[+-]?)(?P<constant>[0-9]++) ", bare)
    elif re.search(r"\b[0-9]*d[0-9]|[0-9]", ratings, re.IGNORECASE) and not is_rated:
        raise Refusal(
            f"I do not understand {quoted(text)}. Write a test like archery+2, or dice like 2d6+3."
        )
    bonus = sum(_sign(m) * _number(m["constant"], "A bonus", 0, limits.NUMBER) for m in modifiers)
    if abs(bonus) > limits.NUMBER:
        raise Refusal(f"A bonus must be from -{limits.NUMBER:,} to {limits.NUMBER:,}.")
    return Test(ratings or text, bonus, label.strip())


def _refuse_a_rating_beside_dice(text: str, stats: Stats) -> None:
    if (label := parse(text).label) and (found := stats.index.exact(label)):
        name = stats.label(found[0])
        raise Refusal(
            f"{name} is tested with one d12. For the test, type just “{name}”. For plain dice "
            f"with that label, put a # before it."
        )
