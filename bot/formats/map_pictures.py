"""The reduced copy that is kept of a map's picture."""

import math

from bot.formats import pictures
from bot.rules.model import limits
from bot.text.refusal import Refusal

_LONGEST_SIDE = 2400
_MOST_PER_SQUARE = 96
"""Both in pixels."""
_SLIVER = 0.05
"""So small a part of a square is an editor's rounding, and no row or column of its own."""


def whole_squares(width: float, height: float) -> tuple[int, int]:
    """The columns and rows that hold a map of that size. Refuses one past the limits."""
    columns, rows = math.ceil(width - _SLIVER), math.ceil(height - _SLIVER)
    if min(columns, rows) < 1 or max(columns, rows) > limits.MAP_SQUARES:
        raise Refusal(
            f"That map is {width:g} by {height:g} squares, and each side must be from 1 to "
            f"{limits.MAP_SQUARES}. Crop it."
        )
    return columns, rows


def reduced(content: bytes, across: float | None, down: float | None) -> tuple[bytes, int, int]:
    """A copy with a whole number of pixels to the square, then its columns and its rows.

    `across` and `down` are the squares that it spans. Given one, its shape gives the other.
    """
    whole_squares(across or 1, down or 1)
    with pictures.opened(content, _LONGEST_SIDE) as image:
        across = across or max(1, (down or 1) * image.width / image.height)
        down = down or max(1, across * image.height / image.width)
        columns, rows = whole_squares(across, down)
        each = min(_MOST_PER_SQUARE, _LONGEST_SIDE // max(columns, rows))
        small = image.resize((round(across * each), round(down * each)), reducing_gap=2)
    # A part of a square at the right or the bottom is filled out, since stretching moves the grid.
    return pictures.saved(small, (columns * each, rows * each), quality=75), columns, rows
