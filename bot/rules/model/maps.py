"""A battle map as it was drawn, and what a scene has changed on it."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.rules.model import limits
from bot.rules.model.light import Lamp, Zone
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Document, Name

Side = Annotated[int, Field(ge=1, le=limits.MAP_SQUARES)]
Height = Annotated[int, Field(ge=1, le=limits.HEIGHT_FEET)]
Along = Annotated[float, Field(ge=-10_000, le=10_000, allow_inf_nan=False)]
Corner = tuple[Along, Along]
"""In squares from the map's top left corner. The center of A1 is (0.5, 0.5)."""
MapKey = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
"""A digest of a map's layout and picture, neither of which ever changes."""


def _is_empty(value: object) -> bool:
    return not value


class Terrain(StrEnum):
    FLOOR = "floor"
    ROUGH = "rough"
    WATER = "water"
    DROP = "drop"
    RAISED = "raised ground"
    LOW = "low obstacle"
    WALL = "wall"


SYMBOLS = {
    **dict.fromkeys(".,;-%", Terrain.FLOOR),
    **dict.fromkeys(':"', Terrain.ROUGH),
    **dict.fromkeys("=o*", Terrain.LOW),
    **dict.fromkeys("#TI", Terrain.WALL),
    "~": Terrain.WATER,
    "v": Terrain.DROP,
    **dict.fromkeys("123456789", Terrain.RAISED),
}
"""Those of one terrain differ only in how they are drawn, but a digit is so many rises high."""


class Floor(StrEnum):
    STONE = "stone"
    WOOD = "wood"
    COBBLES = "cobbles"
    GRASS = "grass"


class DoorState(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    LOCKED = "locked"
    BROKEN = "broken"
    WINDOW = "window"
    """Sight and shots pass it, and walkers do not."""
    SECRET = "secret"  # noqa: S105
    """A wall, to all but the GM, until it is found."""

    @property
    def is_shut(self) -> bool:
        return self in {DoorState.CLOSED, DoorState.LOCKED}

    @property
    def stops_walkers(self) -> bool:
        return self.is_shut or self in {DoorState.WINDOW, DoorState.SECRET}


class Door(Document):
    ends: tuple[Corner, Corner]
    state: DoorState = DoorState.CLOSED


class Layout(Document):
    width: Side
    height: Side
    walls: list[Annotated[list[Corner], Field(min_length=2)]] = []
    pillars: list[Annotated[list[Corner], Field(min_length=4)]] = []
    """The outlines, among the walls, of solid things."""
    doors: list[Door] = Field(default=[], max_length=limits.DOORS)
    openings: list[tuple[Corner, Corner]] = Field(
        default=[], max_length=limits.DOORS, exclude_if=_is_empty
    )
    """Doorways with no door. They stop nothing, and part one room from the next."""
    lamps: list[Lamp] = Field(default=[], max_length=limits.LAMPS, exclude_if=_is_empty)
    rows: list[str] = []
    """For a text map: a symbol for each square."""
    floor: Floor = Floor.STONE
    drop_feet: int = Field(default=20, ge=5, le=1000)
    rise_feet: int = Field(default=5, ge=1, le=100, exclude_if=lambda feet: feet == 5)
    fog: bool = True
    party_start: Square | None = None
    enemies_start: Square | None = None

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if max(sum(map(len, lines)) for lines in (self.walls, self.pillars)) > limits.WALL_POINTS:
            raise ValueError(f"has more than {limits.WALL_POINTS:,} wall points")
        sizes = {(len(row), len(self.rows)) for row in self.rows}
        if sizes - {(self.width, self.height)} or set("".join(self.rows)) - SYMBOLS.keys():
            raise ValueError("has rows that do not fit it")
        return self

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height


class SceneMap(Document):
    key: MapKey
    name: Name
    doors: dict[int, DoorState] = Field(default={}, max_length=limits.DOORS)
    """By their place in the layout, those that are not as they were drawn."""
    doors_as_last_seen: dict[int, DoorState] = Field(
        default={}, max_length=limits.DOORS, exclude_if=_is_empty
    )
    """Those that have been worked out of the party's sight."""
    painted: dict[str, Terrain] = Field(default={}, max_length=limits.PAINTED)
    """By the square's name."""
    heights: dict[str, Height] = Field(default={}, max_length=limits.PAINTED)
    """In feet, of the squares that are painted as raised ground."""
    zones: list[Zone] = Field(default=[], max_length=limits.ZONES, exclude_if=_is_empty)
    lamps: list[Lamp] = Field(default=[], max_length=limits.CAMPFIRES, exclude_if=_is_empty)
    fog: bool = True
    seen: str = Field(default="0", pattern="^[0-9a-f]{1,10000}$")
    """A bit for each square that the party has seen, row by row, in hexadecimal."""
    uncovered_on: int | None = Field(default=None, exclude_if=lambda turn: turn is None)
    """The last turn on which more of it came into view."""
