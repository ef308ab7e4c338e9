"""Small pieces of Markdown, and the escaping that keeps users' text as text."""

import re
from collections.abc import Iterable

from bot.rules.model.dice import Term
from bot.rules.model.events import Standing
from bot.rules.model.vocabulary import BOXES, Level
from bot.text.numbers import counted as counted  # noqa: PLC0414
from bot.text.numbers import signed as signed  # noqa: PLC0414

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[>#-]|:(?=//|[\w+-]{1,40}:)")
_LIST = re.compile(r"^(\s*\d+)\.")
_PING = re.compile(r"@(?=everyone|here|[!&]?\d)")


def plain(text: str) -> str:
    """Make text inert: no formatting, no link and no mention."""
    escaped = _LIST.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", text))
    return _PING.sub("@\u200b", escaped)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def added(terms: Iterable[Term]) -> str:
    """Terms that follow something else: " + 1 Physical − 2 Aim"."""
    return "".join(
        f" {'−' if term.value < 0 else '+'} {abs(term.value)} {plain(term.label)}".rstrip()
        for term in terms
    )


def summed(terms: list[Term]) -> str:
    if not terms:
        return "0"
    return f"{number(terms[0].value)} {plain(terms[0].label)}".rstrip() + added(terms[1:])


def track(standing: Standing, *, plain_text: bool) -> str:
    """Boxes for the eye, with the modifier in words. A closed sheet has only words."""
    if standing.boxes is None:
        return standing.words
    modifier = f"{standing.track.modifier} {signed(standing.modifier)}"
    if plain_text:
        return f"{tally(standing) or standing.words}, {modifier}"
    return f"{boxes(standing)} {modifier}"


def boxes(standing: Standing) -> str:
    levels = zip(standing.boxes or (), BOXES, strict=False)
    return " ".join("■" * filled + "□" * (most - filled) for filled, most in levels)


def tally(standing: Standing) -> str:
    filled = enumerate(standing.boxes or (), 1)
    return ", ".join(f"{n} {Level.of(standing.track, rank).title()}" for rank, n in filled if n)


def daggers(names: Iterable[str]) -> str:
    listed = ", ".join(dict.fromkeys(names))
    return f"† stand-ins: {listed}" if listed else ""
