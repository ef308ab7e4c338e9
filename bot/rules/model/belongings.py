"""Counted items, and what a party has in common."""

from typing import Annotated

from pydantic import Field

from bot.rules.model import limits
from bot.rules.model.gear import Armor, Pounds, Weapon
from bot.rules.model.handouts import Handout
from bot.rules.model.light import Flame
from bot.rules.model.maps import MapKey
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Document, Name, Note

ItemCount = Annotated[int, Field(ge=0, le=limits.ITEM_COUNT)]


class Item(Document):
    name: Name
    count: ItemCount = 1
    weight: Pounds = 0
    """Of each."""
    weapon: Weapon | None = Field(default=None, exclude_if=lambda gear: gear is None)
    armor: Armor | None = Field(default=None, exclude_if=lambda gear: gear is None)
    """What it is in use, for gear that is only being carried."""
    flame: Flame | None = Field(default=None, exclude_if=lambda flame: flame is None)

    @property
    def is_lit(self) -> bool:
        return self.flame is not None and self.flame.lit

    @property
    def pounds(self) -> float:
        gear = self.weapon or self.armor
        return self.count * (self.weight or (gear.weight if gear else 0))


class Lying(Document):
    """A thing on the ground."""

    item: Item
    at: Square | None = None
    """None where nobody had a square."""
    along: int | None = Field(default=None, exclude_if=lambda yards: yards is None)
    """In a chase with no map, the yards along the quarry's way at which it fell."""
    owner: int | None = None
    """Who last had it, and gets it back when things are gathered."""
    place: int = Field(default=0, ge=0, le=limits.GEAR)
    """Where a weapon was in its owner's list."""


class Party(Document):
    hours: int = Field(default=0, ge=0, le=10**12)
    """The campaign's clock."""
    seconds: int = Field(default=0, ge=0, lt=3600, exclude_if=lambda seconds: not seconds)
    """Past the hour."""
    items: list[Item] = Field(default=[], max_length=limits.STORED_ITEMS)
    notebook: list[Note] = Field(default=[], max_length=limits.NOTES)
    gm_notebook: list[Note] = Field(default=[], max_length=limits.NOTES)
    maps: dict[Name, MapKey] = Field(default={}, max_length=limits.MAPS)
    staged_maps: dict[Name, Name] = Field(default={}, max_length=limits.CHARACTERS)
    """The map that each staged encounter opens on."""
    powers_seen: list[Name] = Field(default=[], max_length=limits.TABLE_ROWS)
    """The ids of the creatures' own powers that have been used before the players."""
    handouts: list[Handout] = Field(
        default=[], max_length=limits.HANDOUTS, exclude_if=lambda handouts: not handouts
    )

    def __str__(self) -> str:
        return "the party store"
