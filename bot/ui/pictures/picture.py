"""A finished picture, and the words that stand in for it."""

from collections.abc import Iterable
from typing import NamedTuple

ALT_LIMIT = 1024
"""Discord's limit on an attachment's description."""
_MORE = " Further details omitted."


class Picture(NamedTuple):
    png: bytes
    alt: str


def alt_text(sentences: Iterable[str]) -> str:
    """Join sentences, the most important first, dropping whole ones that pass the limit."""
    kept = list(sentences)
    ending = ""
    while _length(text := " ".join(kept) + ending) > ALT_LIMIT:
        kept.pop()
        ending = _MORE
    return text


def _length(text: str) -> int:
    """In UTF-16 units, where an emoji is two, so that the text fits however it is counted."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
