"""The game's closed sets, under the book's names."""

from enum import IntEnum, StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from bot.rules.model import limits
from bot.text.names import Index

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Note = Annotated[str, Field(max_length=limits.NOTE)]
Rating = Annotated[int, Field(ge=-limits.RATING, le=limits.RATING)]
Count = Annotated[int, Field(ge=0, le=100_000)]
BUILT_ON_USE = ConfigDict(defer_build=True)
"""Building every validator at once would double the time to start."""


class Document(BaseModel):
    """Anything that is stored. An unknown key is a mistake to report, never one to drop."""

    model_config = BUILT_ON_USE | ConfigDict(extra="forbid")


class Track(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"

    @property
    def modifier(self) -> str:
        return "Pain" if self is Track.PHYSICAL else "Distress"


# The pure functions count in ranks, so that one rule serves both tracks. 0 is no harm.
MINOR, MODERATE, SEVERE, CRITICAL = 1, 2, 3, 4
BOXES = (6, 3, 2, 1)
"""How many of a track's twelve boxes belong to each level."""


class Level(StrEnum):
    MINOR = "minor"
    MODERATE = "moderate"
    SEVERE = "severe"
    CRITICAL = "critical"
    SHAKEN = "shaken"
    IMPAIRED = "impaired"
    UNSTABLE = "unstable"
    BROKEN = "broken"

    @classmethod
    def of(cls, track: Track, rank: int) -> "Level":
        return _LEVELS[rank - 1 + 4 * (track is Track.MENTAL)]

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def track(self) -> Track:
        return _TRACKS[self]


_LEVELS = list(Level)
_RANKS = {level: place % 4 + 1 for place, level in enumerate(_LEVELS)}
_TRACKS = {level: list(Track)[place // 4] for place, level in enumerate(_LEVELS)}


class DamageType(StrEnum):
    MENTAL = "mental"
    CONCUSSIVE = "concussive"
    PROJECTILES = "projectiles"
    BLADES = "blades"
    FIRE = "fire"
    ELECTRIC = "electric"
    COLD = "cold"
    SONIC = "sonic"
    LIGHT = "light"
    DARKNESS = "darkness"
    CHEMICALS = "chemicals"
    ARCANE = "arcane"

    @property
    def label(self) -> str:
        longer = {
            "mental": "Mental Trauma",
            "blades": "Blades & Spikes",
            "chemicals": "Chemicals & Poisons",
            "arcane": "Arcane/Psychic",
        }
        return longer.get(self, self.title())

    @property
    def track(self) -> Track:
        return Track.MENTAL if self is DamageType.MENTAL else Track.PHYSICAL


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


class Location(IntEnum):
    LEFT_FOOT = 1
    RIGHT_FOOT = 2
    LEFT_LEG = 3
    RIGHT_LEG = 4
    LEFT_HAND = 5
    RIGHT_HAND = 6
    LEFT_ARM = 7
    RIGHT_ARM = 8
    LOWER_TORSO = 9
    UPPER_TORSO = 10
    NECK = 11
    HEAD = 12

    @property
    def label(self) -> str:
        return self.name.replace("_ARM", " Shoulder & Arm").replace("_", " ").title()

    @property
    def side(self) -> Side | None:
        if self >= Location.LOWER_TORSO:
            return None
        return Side.LEFT if self % 2 else Side.RIGHT

    @property
    def mirrored(self) -> "Location":
        return Location(self + {Side.LEFT: 1, Side.RIGHT: -1, None: 0}[self.side])


class Layer(StrEnum):
    FOUNDATION = "foundation"
    MAIN = "main"
    ADDITIONAL = "additional"
    SHIELD = "shield"


class Precision(StrEnum):
    """Something smaller than a Hit Location, reached by Aim."""

    TINY_TARGET = "tiny target"
    ARMOR_GAP = "armor gap"
    UNCOVERED_PART = "uncovered part"


class Split(StrEnum):
    PRIMARY = "primary"
    EVEN = "even"
    PASS_THROUGH = "pass-through"  # noqa: S105


class Status(StrEnum):
    ALIVE = "alive"
    DEAD = "dead"
    LOST = "lost"


class RadTable(StrEnum):
    DEATH = "death"
    DISSOLUTION = "dissolution"
    SPELL_CASTERS_FATE = "spell_casters_fate"

    @property
    def label(self) -> str:
        if self is RadTable.SPELL_CASTERS_FATE:
            return "Spell Caster's Fate"
        return f"Roll Against {self.title()}"


class Fate(StrEnum):
    DEAD = "dead"
    LOST = "lost"
    BLEEDING = "bleeding"
    UNCONSCIOUS = "unconscious"
    COLLAPSE = "collapse"
    STANDING = "standing"

    @property
    def label(self) -> str:
        return {
            "dead": "dead",
            "lost": "lost to the player",
            "bleeding": "unconscious and Bleeding",
            "unconscious": "unconscious and stable",
            "collapse": "in temporary collapse",
            "standing": "still standing",
        }[self]


class Pace(StrEnum):
    STILL = "stationary"
    WALK = "walk"
    DOUBLE_TIME = "double-time"
    SPRINT = "sprint"

    def slowed(self, steps: int) -> "Pace":
        paces = list(Pace)
        return paces[max(0, paces.index(self) - steps)]

    def is_faster_than(self, other: "Pace") -> bool:
        paces = list(Pace)
        return paces.index(self) > paces.index(other)


LEVELS = Index("level", ((level.title(), level) for level in Level))
DAMAGE_TYPES = Index(
    "damage type",
    [
        *((kind.label, kind) for kind in DamageType),
        *((kind.value, kind) for kind in DamageType),
        ("poison", DamageType.CHEMICALS),
        ("acid", DamageType.CHEMICALS),
        ("blunt", DamageType.CONCUSSIVE),
        ("radiation", DamageType.DARKNESS),
    ],
)
LOCATIONS = Index(
    "Hit Location",
    [
        *((location.label, location) for location in reversed(Location)),
        *((str(location.value), location) for location in Location),
        ("chest", Location.UPPER_TORSO),
        ("groin", Location.LOWER_TORSO),
    ],
)
LAYERS = Index("armor layer", ((layer.title(), layer) for layer in Layer))
PACES = Index("pace", [*((pace.title(), pace) for pace in Pace), ("jog", Pace.DOUBLE_TIME)])
RAD_TABLES = Index(
    "R.A.D. table",
    [*((table.label, table) for table in RadTable), *((table.value, table) for table in RadTable)],
)
