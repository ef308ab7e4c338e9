"""A creature's size, and its body: what it calls the twelve Hit Locations."""

from enum import StrEnum
from functools import cache

from bot.rules.model.vocabulary import LOCATIONS, Location
from bot.text.names import Index, fold, split_list


class Size(StrEnum):
    SMALL = "small"
    HUMAN = "human"
    LARGE = "large"
    HUGE = "huge"

    def over(self, other: "Size") -> int:
        """By how many sizes it is the larger."""
        sizes = list(Size)
        return sizes.index(self) - sizes.index(other)


class Body(StrEnum):
    HUMAN = "human"
    FOUR_LEGGED = "four-legged"
    SERPENT = "serpent"
    WINGED = "winged"
    FORMLESS = "formless"

    def name_of(self, location: Location) -> str:
        return location.label if self is Body.HUMAN else _NAMES[self][location - 1]

    @property
    def locations(self) -> Index[Location]:
        """By this body's names, or by the faces of the d12."""
        return _index(self)


def _pairs(*parts: str) -> list[str]:
    return [f"{side} {part}" for part in parts for side in ("Left", "Right")]


# The book has only a human's. These are ours, in the order of the same d12.
_NAMES = {
    Body.FOUR_LEGGED: [
        *_pairs("Hind Foot", "Hind Leg", "Forefoot", "Foreleg"),
        *("Hindquarters", "Chest", "Neck", "Head"),
    ],
    Body.SERPENT: [
        *("Tail Tip", "Tail", "Hind Belly", "Hind Back", "Middle Belly", "Middle Back"),
        *("Fore Belly", "Fore Back", "Gut", "Breast", "Neck", "Head"),
    ],
    Body.WINGED: [*_pairs("Talon", "Leg", "Wing Tip", "Wing"), "Belly", "Breast", "Neck", "Head"],
    Body.FORMLESS: [
        *_pairs("Trail", "Base", "Tendril", "Mass"),
        *("Underside", "Core", "Upper Mass", "Crown"),
    ],
}


@cache
def _index(body: Body) -> Index[Location]:
    if body is Body.HUMAN:
        return LOCATIONS
    named = [(body.name_of(location), location) for location in reversed(Location)]
    return Index("Hit Location", [*named, *((str(face.value), face) for face in Location)])


def locations_named(text: str) -> list[Location]:
    """By any body's names, since no name stands for two faces. A human's come first."""
    everyones = (body.locations.folded() for body in Body)
    exact = {name: location for names in everyones for name, location in names.items()}
    parts = [text] if LOCATIONS.exact(text) else split_list(text) or [text]
    return list(dict.fromkeys(exact.get(fold(part)) or LOCATIONS.pick(part) for part in parts))


SIZES = Index("size", [*((size.title(), size) for size in Size), ("medium", Size.HUMAN)])
BODIES = Index(
    "body",
    [
        *((body.capitalize(), body) for body in Body),
        ("humanoid", Body.HUMAN),
        ("quadruped", Body.FOUR_LEGGED),
    ],
)
