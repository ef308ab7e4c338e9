"""A placed scene as one viewer may see it. Whatever is not in here cannot be in its picture."""

from typing import NamedTuple

from bot.rules.model.maps import Corner, DoorState, Layout, Terrain
from bot.rules.model.squares import Square


class Token(NamedTuple):
    label: str
    at: Square
    side: int
    """0 is the party. Each other side has its own shape and color."""
    worst: int
    """The rank of its worst physical wound."""
    stance: str
    down: bool
    up: bool
    unseen: bool
    """For the GM: whether the players cannot see it."""


class Board(NamedTuple):
    """A map, as far as it is known."""

    key: str
    layout: Layout
    picture: bytes
    painted: dict[Square, Terrain]
    doors: list[tuple[tuple[Corner, Corner], DoorState]]
    seen: int | None
    """A bit for each square that shows, row by row. None where all of it does."""


class MapView(NamedTuple):
    title: str
    tokens: list[Token]
    board: Board | None
    near: list[Square]
    far: list[Square]
    """Where whoever is up can go at their slowest open pace, and at their fastest free one."""
    weapons: list[Square]
    spots: dict[str, Square]
    who: list[str]
    ground: list[str]
    """The last two say in words what the picture shows."""
