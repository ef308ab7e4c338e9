"""How well a place is lit, how well it is seen, and what burns or lingers there."""

from enum import IntEnum, StrEnum

from pydantic import Field

from bot.rules.model import limits
from bot.rules.model.causes import Caused
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Document


class Light(IntEnum):
    DARK = 0
    DIM = 1
    GOOD = 2

    @property
    def words(self) -> str:
        return ("darkness", "dim light", "good light")[self]


class Sight(IntEnum):
    """What an observer makes of a square."""

    NOTHING = 0
    OUTLINE = 1
    """The next square, in darkness or smoke."""
    DIM = 2
    CLEAR = 3

    @property
    def light(self) -> Light:
        """The light that a roll is made by."""
        return Light(max(0, self - 1))


class Flame(Document):
    """How far a torch or a lantern has burned. Of several, it is the one in use."""

    lit: bool = True
    seconds: int = Field(default=0, ge=0, le=10**10)


class Lamp(Document):
    """A light that stays where it is, and never burns out."""

    at: Square
    feet: int = Field(ge=1, le=limits.LIGHT_FEET)
    """How far it reaches. The nearer half is good light."""


class Zone(Document):
    """A rectangle of a map that has a light of its own."""

    first: Square
    last: Square
    """The top left and the bottom right."""
    light: Light | None = None
    """None is the scene's."""

    def holds(self, square: Square) -> bool:
        return self.first.x <= square.x <= self.last.x and self.first.y <= square.y <= self.last.y


class Lingering(StrEnum):
    SMOKE = "smoke"
    FIRE = "fire"


class Patch(Document):
    """Smoke or fire on some squares."""

    kind: Lingering
    squares: list[Square] = Field(min_length=1, max_length=limits.PATCH_SQUARES)
    """A fire shines from the first."""
    rounds: int = Field(ge=1, le=limits.NUMBER)
    """How many more ends of a round it sees."""
    cause: Caused = None
