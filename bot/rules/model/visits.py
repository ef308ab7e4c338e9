"""What a party has done in a site, and the record that keeps it from one visit to the next."""

from typing import Annotated

from pydantic import Field

from bot.rules.model import limits
from bot.rules.model.belongings import Item, Lying
from bot.rules.model.engines import Engine
from bot.rules.model.maps import SceneMap
from bot.rules.model.sites import Plan
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Document, Name

Squares = Annotated[list[Square], Field(max_length=limits.SITE_MARKS)]


class Body(Document):
    """All that is kept of a dead foe, once the party has walked away."""

    at: Square
    name: Name
    items: list[Item] = Field(default=[], max_length=limits.STORED_ITEMS)


class Berth(Document):
    """Where an NPC waits while it is out of the scene."""

    at: Square
    name: Name
    """For the GM's picture."""
    unremarkable: bool = False
    """Whether a walker has no cause to stop for it, since it is down, hiding or no foe."""
    is_beaten: bool = False
    """Whether the noise of a fight is nothing to it."""
    has_surrendered: bool = False


class Progress(Document):
    """How far a map has been explored. The things of a plan are named by their squares."""

    entered: list[int] = Field(default=[], max_length=limits.SITE_MARKS)
    """The rooms' numbers, in the order that the party came into them."""
    woken: Squares = []
    """The foes who have left the plan, and are characters now."""
    resting: dict[int, Berth] = Field(default={}, max_length=limits.CHARACTERS)
    """The NPCs who are here and not in the scene, by id."""
    bodies: list[Body] = Field(default=[], max_length=limits.SITE_MARKS)
    found_traps: Squares = []
    spent_traps: Squares = []
    found_containers: Squares = []
    """Of the hidden ones."""
    tried_locks: Squares = []
    """The doors and containers that the party has found to be locked."""
    unlocked: Squares = []
    opened: Squares = []
    emptied: Squares = []
    roles: dict[int, Square] = Field(default={}, max_length=limits.SITE_MARKS)
    """For the NPCs who speak or run, by id: their squares in the plan."""
    spoken: list[tuple[Square, int]] = Field(default=[], max_length=limits.SITE_MARKS)
    """Whose lines have been heard: 0 for what they say first, and then their topics."""
    at_peace: list[int] = Field(default=[], max_length=limits.SITE_MARKS)
    """The NPCs who chose to talk, and so stay out of others' fights."""
    apart: list[int] = Field(default=[], max_length=limits.FIGHTERS)
    """Those who have gone off alone."""
    left_at: Square | None = None
    """Where the party stood when its last visit ended."""


class Remains(Document):
    """What belongs to the place. A scene that visits the site has it, under the same names."""

    map: SceneMap
    progress: Progress = Field(default_factory=Progress)
    lying: list[Lying] = Field(default=[], max_length=limits.LYING)
    engines: list[Engine] = Field(default=[], max_length=limits.ENGINES)
    barriers: dict[Name, int] = Field(default={}, max_length=limits.BARRIERS)
    spots: dict[Name, Square] = Field(default={}, max_length=limits.SPOTS)
    secret_spots: list[Name] = Field(default=[], max_length=limits.SPOTS)


class Site(Document):
    """Commands share one reading of it, so to change one, make a copy."""

    id: int
    plan: Plan
    remains: Remains
    """As the last visit left them."""

    @property
    def name(self) -> str:
        return self.plan.name
