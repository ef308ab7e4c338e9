"""How far and how fast someone has gone: in a round, and in a chase."""

from bot.rules.model.squares import Point, Square
from bot.rules.model.vocabulary import Document, Pace


class Runner(Document):
    """A place in a chase. The last six fields are this round's alone."""

    quarry: bool = False
    follows: int | None = None
    """A pursuer's quarry. With none named, the first."""
    ran: int = 0
    """The yards covered since leaving a square: the one where it began, or a map's edge."""
    on_map: bool = False
    """Whether it runs from square to square, so that walls count."""
    left_by: Square | None = None
    """The square from which it ran off the map."""
    bound_for: Square | None = None
    """On a map, where it has chosen to run."""
    gap: int = 0
    pace: Pace = Pace.DOUBLE_TIME
    sprints: int = 0
    reserved: int = 0
    paces_lost: int = 0
    yards: int = 0
    stopped: bool = False
    took_shortcut: bool = False
    dived: int = 0


class Stride(Document):
    """A fighter's movement since their turn began."""

    pace: Pace = Pace.STILL
    feet: float = 0
    """How much of it is spent."""
    stopped: bool = False
    committed: bool = False
    """Whether a shot or a spell was judged at this pace, so that it cannot now be raised."""
    struck: bool = False
    """Whether any attack was, so that it cannot now be a Sprint."""
    settled: bool = False
    """Whether something was done that cannot be done at a Sprint."""
    swam: bool = False
    """Whether a swim has been paid for."""
    climbed: bool = False
    barred: Point | None = None
    """The way that a Block has closed."""


class Chase(Document):
    visibility: int | None = None
    """The Visibility Distance in yards. None is open ground."""
