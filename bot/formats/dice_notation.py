"""Dice notation such as ``2d6+3``: parsed whole or refused, never in part."""

import re
from typing import NamedTuple

from bot.rules.model import limits
from bot.text.names import plain_signs, quoted, tidy, words
from bot.text.refusal import Refusal

_LOOKS_LIKE_DICE = re.compile(r"\s*[+-]?\s*(\d|d\s*[\d%])", re.IGNORECASE)
_PART = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+|%)|([0-9]+))", re.IGNORECASE)
# Trailing words are a label, unless they could be arithmetic or another bot's notation.
_LABEL = re.compile(r" (?!.* -)[^\W\d_][^\d+*/%×÷]*")
_NOTATION = {"k", "kh", "kl", "dh", "dl", "x", "e", "d", "keep", "drop", "times", "twice"}
_ARITHMETIC = {"adv", "dis", "advantage", "disadvantage", "plus", "minus", "reroll", "explode"}
_ARITHMETIC |= {"highest", "lowest"}


class Part(NamedTuple):
    """`number` dice with `sides` faces, or a plain `number` when `sides` is None."""

    sign: int
    number: int
    sides: int | None


class Expression(NamedTuple):
    parts: list[Part]
    label: str


def looks_like_dice(text: str) -> bool:
    return bool(_LOOKS_LIKE_DICE.match(plain_signs(tidy(text))))


def _number(digits: str, what: str, least: int, most: int) -> int:
    if len(digits) > 7 or not least <= int(digits) <= most:
        raise Refusal(f"{what} must be from {least} to {most:,}, not {quoted(digits)}.")
    return int(digits)


def _part(match: re.Match[str]) -> Part:
    sign, count, sides, constant = match.groups()
    direction = -1 if sign == "-" else 1
    if constant:
        return Part(direction, _number(constant, "A bonus", 0, 100_000), None)
    return Part(
        direction,
        _number(count or "1", "The number of dice", 1, limits.DICE),
        _number(sides.replace("%", "100"), "A die's sides", 2, limits.DIE_SIDES),
    )


def _is_label(text: str) -> bool:
    said = words(text)
    return bool(_LABEL.fullmatch(text)) and said[0] not in _NOTATION and not _ARITHMETIC & {*said}


def parse(text: str) -> Expression:
    # Single spaces, or a long run of them would make the patterns backtrack for minutes.
    text = plain_signs(tidy(text))
    parts: list[Part] = []
    at = 0
    while (match := _PART.match(text, at)) and (match[1] or not parts):
        parts.append(_part(match))
        at = match.end()
    rest = text[at:]
    if rest and not _is_label(rest):
        raise Refusal(f"I do not understand {quoted(rest)} in those dice. Write them like 2d6+3.")
    rolled = sum(part.number for part in parts if part.sides)
    if not rolled:
        raise Refusal(f"{quoted(text)} has no dice in it. Write them like 2d6+3.")
    if max(rolled, len(parts)) > limits.DICE:
        raise Refusal(f"Roll at most {limits.DICE} dice and numbers at once.")
    return Expression(parts, rest.strip())
