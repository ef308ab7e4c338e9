"""Looking closer at a map's picture, or at the whole of it."""

from collections.abc import Callable

from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Document
from bot.store.offer import Offer, Offerable
from bot.views.map_view import CLOSE_COLUMNS, SHOWN_WHOLE, MapView

_PARTS = (
    ("Northwest", "North", "Northeast"),
    ("West", "The middle", "East"),
    ("Southwest", "South", "Southeast"),
)
_PANS = {"← West": (-1, 0), "↑ North": (0, -1), "↓ South": (0, 1), "→ East": (1, 0)}
_CLOSE = Square(CLOSE_COLUMNS - 2, CLOSE_COLUMNS - 4)
"""The columns and rows of a close look."""


class Look(Document):
    """How a picture is framed. With neither field, it is around the action."""

    whole: bool = False
    corners: tuple[Square, Square] | None = None

    def at(self, view: MapView) -> MapView:
        return view.whole() if self.whole else view._replace(focus=self.corners or ())


def offers(view: MapView, asking: Callable[[Look], Offerable]) -> list[Offer]:
    """The other ways to frame a picture. `asking` makes the request that shows it framed so."""
    whole = view.whole().focus
    if not whole or (view.board and max(view.board.width, view.board.height) <= SHOWN_WHOLE):
        return []
    xs, ys = zip(*whole, strict=True)
    first = Square(min(xs), min(ys))
    last = Square(max(xs), max(ys))
    is_whole = tuple(view.focus) == tuple(whole)
    looks = {}
    if view.focus and not is_whole:
        looks = _pans(view, first, last)
    if mover := next((token for token in view.tokens if token.up), None):
        looks["Look closer"] = _around(mover.at, _CLOSE, first, last)
    elif view.tokens:
        heroes = (token for token in view.tokens if not token.side)
        looks["Look closer"] = _around(next(heroes, view.tokens[0]).at, _CLOSE, first, last)
    if not is_whole:
        looks["Whole map"] = Look(whole=True)
    others = {label: look for label, look in looks.items() if look.corners != tuple(view.focus)}
    parts = [Offer.of(name, asking(look)) for name, look in _parts(first, last).items()]
    return [
        *(part.listed_in("Look at…") for part in parts if parts[1:]),
        *(Offer.of(label, asking(look)) for label, look in others.items()),
    ]


def _around(middle: Square, size: Square, first: Square, last: Square) -> Look:
    """That many columns and rows, moved as far as it takes to stay between two corners."""
    left = max(first.x, min(middle.x - size.x // 2, last.x - size.x + 1))
    top = max(first.y, min(middle.y - size.y // 2, last.y - size.y + 1))
    end = Square(min(last.x, left + size.x - 1), min(last.y, top + size.y - 1))
    return Look(corners=(Square(left, top), end))


def _pans(view: MapView, first: Square, last: Square) -> dict[str, Look]:
    """Each moves the frame by most of a close look, and closes in if it was wider than one."""
    xs, ys = zip(*view.focus, strict=True)
    middle = Square((min(xs) + max(xs) + 1) // 2, (min(ys) + max(ys) + 1) // 2)
    return {
        label: _around(
            middle.plus(Square(x * (_CLOSE.x - 3), y * (_CLOSE.y - 3))), _CLOSE, first, last
        )
        for label, (x, y) in _PANS.items()
    }


def _parts(first: Square, last: Square) -> dict[str, Look]:
    """Up to nine, which cover it all. One that is narrow or low is not cut that way."""
    width = last.x - first.x + 1
    height = last.y - first.y + 1
    columns = _thirds(width, _CLOSE.x)
    rows = _thirds(height, _CLOSE.y)
    size = Square(max(_CLOSE.x, -(-width // len(columns))), max(_CLOSE.y, -(-height // len(rows))))
    return {
        _PARTS[row][column]: _around(
            first.plus(Square(width * column // 2, height * row // 2)), size, first, last
        )
        for row in rows
        for column in columns
    }


def _thirds(length: int, close: int) -> tuple[int, ...]:
    if length <= close + 4:
        return (1,)
    return (0, 2) if length <= 2 * close else (0, 1, 2)
