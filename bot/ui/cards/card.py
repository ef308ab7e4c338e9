"""A card, and how one of any length is cut to fit Discord's limits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

import discord

from bot.table.reports import File
from bot.ui.cards.text import clip

TITLE, DESCRIPTION, MESSAGE, CONTENT = 256, 4096, 6000, 2000
_FOOTER = 500
_MOST_EMBEDS = 10


class Color(IntEnum):
    """Only ever a repeat of what the title says."""

    NEUTRAL = 0x7A869A
    GOOD = 0x3BA55D
    HURT = 0xD9534F
    MIND = 0x9B6BDF
    WAITING = 0xE0A526
    GRAVE = 0x2B2D31
    INFO = 0x4A8FD9


@dataclass
class Card:
    """Title and lines are Markdown, with users' text already escaped. The footer is plain."""

    title: str
    lines: list[str] = field(default_factory=list)
    footer: str = ""
    color: Color = Color.NEUTRAL
    files: list[File] = field(default_factory=list)
    picture: File | None = None
    alt: str = ""

    def section(self, heading: str, lines: list[str]) -> None:
        if lines:
            self.lines += [""] * bool(self.lines) + [f"**{heading}**", *lines]


def chunks(lines: list[str], most: int) -> Iterator[str]:
    """Join lines into pieces of at most `most` characters, breaking between lines if possible."""
    piece = ""
    for line in lines:
        rest = line
        while len(rest) > most:
            cut = rest.rfind(" ", most // 2, most) + 1 or most
            yield from filter(None, (piece, rest[:cut]))
            piece, rest = "", rest[cut:]
        if piece and len(piece) + 1 + len(rest) > most:
            yield piece
            piece = ""
        piece = f"{piece}\n{rest}" if piece else rest
    if piece:
        yield piece


def embeds(card: Card) -> list[discord.Embed]:
    pieces = list(chunks(card.lines, DESCRIPTION - 100)) or [""]
    found = [discord.Embed(description=piece or None, color=card.color.value) for piece in pieces]
    found[0].title = clip(card.title, TITLE)
    if card.footer:
        found[-1].set_footer(text=clip(card.footer, _FOOTER))
    if card.picture:
        found[-1].set_image(url=f"attachment://{card.picture.name}")
    return found


def pages(all_embeds: list[discord.Embed]) -> list[list[discord.Embed]]:
    """Group embeds into messages."""
    found: list[list[discord.Embed]] = [[]]
    for embed in all_embeds:
        page = found[-1]
        if len(page) == _MOST_EMBEDS or sum(map(len, page)) + len(embed) > MESSAGE:
            found.append([])
        found[-1].append(embed)
    return found
