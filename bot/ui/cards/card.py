"""A card, and how one of any length is cut to fit Discord's limits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

import discord

from bot.ui.cards.text import clip
from bot.views.faces import Face
from bot.views.reports import File

TITLE, DESCRIPTION, FIELD, MESSAGE, CONTENT = 256, 4096, 1024, 6000, 2000
_FOOTER = 500
_MOST_EMBEDS, _MOST_FIELDS = 10, 25
GAP = "\u200b"
"""A line that looks blank. Some clients collapse one that really is."""
PORTRAIT = "portrait.webp"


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
    """Everything but the footer is Markdown, with users' text already escaped."""

    title: str
    lines: list[str] = field(default_factory=list)
    footer: str = ""
    color: Color = Color.NEUTRAL
    files: list[File] = field(default_factory=list)
    picture: File | None = None
    alt: str = ""
    sections: list[tuple[str, list[str]]] = field(default_factory=list)
    face: Face | None = None
    """It goes in the corner. A card is whole without it."""

    def section(self, heading: str, lines: list[str]) -> None:
        if lines:
            self.sections.append((heading, lines))

    @property
    def body(self) -> list[str]:
        """The lines and the sections, for where there are no embeds."""
        headed = (line for heading, lines in self.sections for line in (f"**{heading}**", *lines))
        return [line for line in (*self.lines, *headed) if line != GAP]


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
    def blank(description: str | None = None) -> discord.Embed:
        return discord.Embed(description=description, color=card.color.value)

    found = [blank(piece) for piece in chunks(card.lines, DESCRIPTION)] or [blank()]
    found[0].title = clip(card.title, TITLE)
    for heading, lines in card.sections:
        for number, piece in enumerate(chunks(lines, FIELD)):
            name = clip(f"{heading}, continued" if number else heading, TITLE)
            full = len(found[-1]) + len(name) + len(piece) > MESSAGE - _FOOTER
            if full or len(found[-1].fields) == _MOST_FIELDS:
                found.append(blank())
            found[-1].add_field(name=name, value=piece, inline=False)
    if card.footer:
        found[-1].set_footer(text=clip(card.footer, _FOOTER))
    if card.face:
        found[0].set_thumbnail(url=f"attachment://{PORTRAIT}")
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
