"""A placed scene as one viewer may see it. Whatever is not in here cannot be in its picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from bot.rules.model.maps import Corner, DoorState, Floor, Terrain
from bot.rules.model.squares import Square
from bot.text.names import first_few
from bot.views.faces import Face

if TYPE_CHECKING:
    from PIL.Image import Image

# The painters take the enums from here, since their own module also holds the whole map.
__all__ = ["UNSEEN", "Board", "DoorState", "Floor", "Glow", "MapView", "Terrain", "Token", "Wall"]

CLOSE_COLUMNS = 14
"""How many squares across the closest picture is."""
SHOWN_WHOLE = 20
"""A map no larger than this is never cropped."""
UNSEEN = " "
"""The symbol of a square that the viewer has not seen."""
Wall = list[Corner]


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
    fills: tuple[Square, ...] = ()
    """Every square of a creature that fills several. A rider is drawn small, on their mount."""
    face: Face | None = None


class EngineMark(NamedTuple):
    at: Square
    throws: bool
    """Whether it is a catapult, and not a ballista."""
    loaded: bool
    wrecked: bool


class MarkKind(StrEnum):
    ROOM = "room"
    """Its label is the room's number."""
    TRAP = "trap"
    CONTAINER = "container"
    BODY = "body"
    STAIRS = "stairs"
    SLEEPER = "waiting foe"
    """For the GM: one who is not in the scene yet. Its label is a letter or two."""
    CHOICE = "choice"
    """A square that a select offers. Its label is the option's letter."""
    CURSOR = "cursor"
    """The square that is being picked."""


_NAMED = 12
_HEADINGS = {
    MarkKind.CURSOR: "The marker",
    MarkKind.CHOICE: "Choices",
    MarkKind.TRAP: "Traps",
    MarkKind.CONTAINER: "Containers",
    MarkKind.STAIRS: "Stairs",
    MarkKind.SLEEPER: "Waiting foes",
    MarkKind.BODY: "Bodies",
    MarkKind.ROOM: "Rooms",
}


class Mark(NamedTuple):
    kind: MarkKind
    at: Square
    label: str = ""


@dataclass(frozen=True)
class Board:
    """A map, as far as the viewer has seen it."""

    key: str
    """Which map it is. With `fog`, it settles what `walls` and `picture` return."""
    width: int
    height: int
    floor: Floor
    rows: tuple[str, ...]
    """For a text map: a symbol for each square."""
    painted: dict[Square, Terrain]
    heights: dict[Square, int]
    """Of raised ground, in feet."""
    doors: list[tuple[tuple[Corner, Corner], DoorState]]
    fog: bytes
    """A byte for each square, row by row: 255 if it is unseen. Empty if none is."""
    walls: Callable[[], list[Wall]] = field(compare=False, repr=False)
    """Cuts the walls to the seen squares. It is slow, so call it in a thread."""
    picture: Callable[[tuple[int, int, int]], "Image | None"] = field(compare=False, repr=False)
    """Decodes any uploaded picture, with unseen squares in the given color. It is slow too."""

    @property
    def corners(self) -> tuple[Square, Square]:
        """The top left and the bottom right of all that has been seen."""
        starts = range(0, len(self.fog), self.width)
        rows = {y: self.fog[start : start + self.width] for y, start in enumerate(starts)}
        rows = {y: row for y, row in rows.items() if 0 in row}
        if not rows:
            return Square(0, 0), Square(self.width - 1, self.height - 1)
        left = min(row.index(0) for row in rows.values())
        right = max(row.rindex(0) for row in rows.values())
        return Square(left, min(rows)), Square(right, max(rows))


class Glow(NamedTuple):
    """The light, smoke and fire that the viewer can see."""

    levels: bytes = b""
    """A byte for each square of the board: 0 is dark, 1 dim and 2 good. Empty if all is good."""
    lights: tuple[Square, ...] = ()
    smoke: tuple[Square, ...] = ()
    fire: tuple[Square, ...] = ()


class MapView(NamedTuple):
    title: str
    tokens: list[Token]
    board: Board | None
    near: list[Square]
    far: list[Square]
    """Where whoever is up can go at their slowest open pace, and at their fastest free one."""
    weapons: list[Square]
    engines: list[EngineMark]
    spots: dict[str, Square]
    who: list[str]
    ground: list[str]
    """The last two say in words what the picture shows."""
    glow: Glow = Glow()
    marks: Sequence[Mark] = ()
    focus: Sequence[Square] = ()
    """The squares that the picture is framed around. With none, it is framed around the tokens."""
    news: Sequence[Square] = ()
    """The corners of what has just come into view, which is framed with the tokens."""

    def whole(self) -> "MapView":
        """Framed around all that shows of the map. On open ground, that is every token."""
        if self.board:
            return self._replace(focus=self.board.corners)
        return self._replace(focus=[*(token.at for token in self.tokens), *self.spots.values()])

    @property
    def things(self) -> list[str]:
        """In words, all that the picture shows but its tokens."""
        lines = []
        for kind, heading in _HEADINGS.items():
            places = [
                f"{mark.label} at {mark.at.name}" if mark.label else mark.at.name
                for mark in self.marks
                if mark.kind is kind
            ]
            if places:
                lines.append(f"{heading}: {', '.join(first_few(places, _NAMED))}")
        return lines + self.ground

    @property
    def digest(self) -> bytes:
        """Views with the same digest have the same picture and alt text."""
        return blake2b(repr(self).encode()).digest()
