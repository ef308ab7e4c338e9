"""Weapons, armor and shields: their statistics and their state in a fight."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from bot.rules.model import limits, old_gear
from bot.rules.model.vocabulary import (
    Count,
    DamageType,
    Document,
    Layer,
    Level,
    Location,
    Name,
    Side,
)
from bot.text.names import fold, words

LOWEST_CRITICAL_THRESHOLD = 7
ArmorRating = Annotated[int, Field(ge=0, le=20)]
CriticalThreshold = Annotated[int, Field(ge=1, le=99)]
Pounds = Annotated[float, Field(ge=0, le=limits.ITEM_POUNDS, allow_inf_nan=False)]


class Trait(StrEnum):
    """What an action may ask a weapon to be."""

    KNIFE = "knife"
    AXE = "axe"
    SHURIKEN = "shuriken"
    WHIP = "whip"
    NUNCHAKU = "nunchaku"
    CROSSBOW = "crossbow"
    EXPLOSIVE = "explosive"
    SMOKE = "smoke"
    """An explosive that makes smoke, and wounds nobody."""


_TRAIT_WORDS = {trait.value: trait for trait in Trait} | {
    "knives": Trait.KNIFE,
    "dagger": Trait.KNIFE,
    "daggers": Trait.KNIFE,
    "hatchet": Trait.AXE,
    "potion": Trait.EXPLOSIVE,
}
_TWO_HANDED = ("twohand", "greatsword", "greataxe", "halberd", "glaive", "polearm", "poleaxe")
_LONG = ("heavyspear", "longspear", "lance", "pike", "halberd", "glaive", "polearm")
_NATURAL_WEAPONS = {
    *("bite", "jaws", "fang", "fangs", "teeth", "claw", "claws", "talon", "talons", "beak"),
    *("horns", "antlers", "tusk", "tusks", "hoof", "hooves", "sting", "stinger", "tail"),
    *("coils", "tentacle", "tentacles", "touch"),
}
_NATURAL_ARMOR = {"hide", "skin", "scales", "shell", "carapace", "chitin", "bark"}
_THROWN = {"throwing", "thrown", "javelin", "javelins", "dart", "darts"}


@lru_cache(maxsize=1024)
def _is_named_two_handed(name: str) -> bool:
    return any(part in fold(name) for part in _TWO_HANDED)


def likely_skill(name: str, damage_type: DamageType | None, traits: Iterable[Trait]) -> str:
    """For a weapon whose owner has not said."""
    said, traits = words(name), set(traits)
    if traits & {Trait.SHURIKEN, Trait.EXPLOSIVE} or _THROWN.intersection(said):
        return "throwing_weapons"
    if _NATURAL_WEAPONS.intersection(said[-1:]):
        return "unarmed_combat"
    shoots = Trait.CROSSBOW in traits or said[-1].endswith("bow")
    return "archery" if shoots or damage_type is DamageType.PROJECTILES else "armed_combat"


class WeaponStats(Document):
    skill: Name = "armed_combat"
    damage: Level = Level.MINOR
    type: DamageType = DamageType.CONCUSSIVE
    critical_threshold: CriticalThreshold = LOWEST_CRITICAL_THRESHOLD
    traits: list[Trait] = Field(default=[], max_length=len(Trait))
    reloads: int = Field(default=0, ge=0, le=20)
    """Reload actions needed between shots. 0 for a bow, which is nocked."""
    blast_value: int = Field(default=12, ge=1, le=99)
    hands: int | None = Field(default=None, ge=0, le=2)
    reach: int | None = Field(default=None, ge=5, le=30)
    """In feet."""
    ranges: Annotated[list[Count], Field(min_length=3, max_length=3)] | None = None
    """The yards at which Close, Effective and Long Range end. These three have usual values."""

    @model_validator(mode="after")
    def _a_crossbow_is_reloaded(self) -> Self:
        if Trait.CROSSBOW in self.traits:
            self.reloads = self.reloads or 1
        return self


class Gear(Document):
    name: Name
    stock: Name | None = None
    """The catalog entry that its statistics follow."""
    weight: Pounds = 0
    natural: bool | None = Field(default=None, exclude_if=lambda said: said is None)
    """Whether it is part of its owner's body. Unless this says, its name does."""

    @model_validator(mode="before")
    @classmethod
    def _leave_the_marks_to_the_sheet(cls, given: Any) -> Any:  # noqa: ANN401
        return old_gear.unmarked(given)


class Weapon(Gear, WeaponStats):
    loaded: bool = False
    reloads_done: int = Field(default=0, ge=0, le=20)
    ammunition: Count | None = None
    coating: Name | None = None

    @model_validator(mode="after")
    def _fill_in_from_name(self) -> Self:
        """Let a bare "Whip" or "Heavy Crossbow" act like one."""
        given = self.model_fields_set
        if "traits" not in given:
            found = (
                trait
                for word in words(self.name)
                for ending, trait in _TRAIT_WORDS.items()
                if word.endswith(ending)
            )
            self.traits = list(dict.fromkeys(found))
        if "skill" not in given:
            self.skill = likely_skill(self.name, None, self.traits)
        if Trait.CROSSBOW in self.traits:
            self.reloads = self.reloads or 1
            self.loaded = self.loaded or "loaded" not in given
        return self

    @property
    def is_natural(self) -> bool:
        """Fists, claws and teeth."""
        if self.natural is not None:
            return self.natural
        is_named_so = not _NATURAL_WEAPONS.isdisjoint(words(self.name)[-1:])
        return (self.skill == "unarmed_combat" or is_named_so) and not self.traits

    @property
    def shoots(self) -> bool:
        return self.skill == "archery"

    @property
    def thrown(self) -> bool:
        return self.skill == "throwing_weapons"

    @property
    def melee(self) -> bool:
        return not (self.shoots or self.thrown)

    @property
    def hands_needed(self) -> int:
        if self.hands is not None:
            return self.hands
        if self.is_natural:
            return 0
        return 2 if self.shoots or _is_named_two_handed(self.name) else 1

    @property
    def is_long(self) -> bool:
        return self.has(Trait.WHIP) or fold(self.name).endswith(_LONG)

    def has(self, *traits: Trait) -> bool:
        return any(trait in self.traits for trait in traits)


class ArmorStats(Document):
    layer: Layer = Layer.MAIN
    covers: list[Location] = Field(default=[], max_length=len(Location))
    """For a shield, as if it were carried on the left."""
    ratings: dict[DamageType, ArmorRating] = {}
    partial: bool = False
    """Whether it leaves part of its locations bare, as a bracer does."""


class Compromise(Document):
    location: Location
    type: DamageType
    points: ArmorRating = 1


class Armor(Gear, ArmorStats):
    side: Side = Side.LEFT
    compromised: list[Compromise] = Field(default=[], max_length=144)
    broken: list[Location] = Field(default=[], max_length=len(Location))

    @property
    def is_natural(self) -> bool:
        """Hide and scales."""
        if self.natural is not None:
            return self.natural
        return not (self.is_shield or _NATURAL_ARMOR.isdisjoint(words(self.name)[-1:]))

    @property
    def is_shield(self) -> bool:
        return self.layer is Layer.SHIELD

    @property
    def coverage(self) -> list[Location]:
        if self.is_shield and self.side is Side.RIGHT:
            return [location.mirrored for location in self.covers]
        return self.covers

    @property
    def whole_broken(self) -> bool:
        return bool(self.broken) and set(self.coverage) <= set(self.broken)

    def move_to(self, side: Side) -> None:
        """A shield's damage goes with it to the other arm."""
        if self.is_shield and side is not self.side:
            self.broken = sorted(location.mirrored for location in self.broken)
            self.compromised = [
                flaw.model_copy(update={"location": flaw.location.mirrored})
                for flaw in self.compromised
            ]
        self.side = side

    def rating(self, location: Location, damage_type: DamageType) -> int:
        if location not in self.coverage or location in self.broken:
            return 0
        lost = sum(
            flaw.points
            for flaw in self.compromised
            if flaw.location is location and flaw.type is damage_type
        )
        if self.is_shield and location.side not in {None, self.side}:
            lost += 1
        return max(0, self.ratings.get(damage_type, 0) - lost)


class BadassItem(Document):
    name: Name
    rating: int = Field(ge=1, le=4)
    points: Count | None = None
    """Levels left to absorb before it breaks. None never breaks."""
    insight: int = Field(default=0, ge=0, le=12, exclude_if=lambda bonus: not bonus)
    """Off the TN to sense ill intent, while it is whole."""


SUNGLASSES = BadassItem(name="Ass Brand Sunglasses", rating=3, points=10, insight=3)
