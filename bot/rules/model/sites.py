"""A site as the GM prepared it: a map with rooms, locks, traps, containers, stairs and foes.

Everything in it is known by its square, and none of it changes in play. What the party has done
there is a `Progress`.
"""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from bot.rules.model import limits
from bot.rules.model.belongings import Item
from bot.rules.model.light import Light
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import DamageType, Document, Level, Name

Prose = Annotated[str, Field(max_length=limits.ROOM_TEXT)]
Tn = Annotated[int, Field(ge=1, le=limits.RATING)]


class Prepared(Document):
    """It is never changed in place, so that one reading of a site can serve many commands."""

    model_config = ConfigDict(frozen=True)


class Dread(Prepared):
    """A horror that the GM is offered when the party first comes in."""

    horror: Annotated[str, Field(min_length=1, max_length=limits.NOTE)]
    level: Level = Level.SHAKEN


class Room(Prepared):
    """What the GM has said of a room. The map's walls and doors give it its shape."""

    at: Square
    """Any square in it."""
    name: Name | None = None
    text: Prose = ""
    """Told to the players when they first come in."""
    gm_note: Prose = ""
    light: Light | None = None
    """None is the site's."""
    horror: Dread | None = None


class Topic(Prepared):
    """Something that the party can say to a person, and what comes of it."""

    ask: Annotated[str, Field(min_length=1, max_length=limits.QUESTION)]
    answer: Prose
    tn: Tn | None = None
    """Of a Social Skills test that wins the answer."""
    otherwise: Prose = ""
    """What they say if it fails."""
    joins: bool = False
    """Whether they then come along with the party."""
    yields: bool = False
    """Whether they then surrender, with all of their side who are here."""


class Foe(Prepared):
    """One who sleeps in the plan until the party comes upon it."""

    at: Square
    name: Name
    """With no number. One that shares its name is numbered when it becomes known."""
    template: Name
    pinned: bool = False
    """Whether the GM chose its square, and not just its room."""
    stats: Prose = ""
    """A stat line, which takes the place of the template."""
    items: tuple[Item, ...] = Field(default=(), max_length=limits.ITEMS)
    leader: bool = False
    heroes: Annotated[int, Field(ge=1, le=limits.FIGHTERS)] = 1
    """It is there only for a party of at least so many."""
    says: Prose = ""
    """When the party first comes upon it."""
    topics: tuple[Topic, ...] = Field(default=(), max_length=limits.TOPICS)
    runs: bool = False
    """Whether meeting it starts a chase."""

    @property
    def is_a_bystander(self) -> bool:
        """Whoever can be talked to is no foe, unless it is to be talked into yielding."""
        return bool(self.topics) and not any(topic.yields for topic in self.topics)

    @property
    def has_a_role(self) -> bool:
        return bool(self.says or self.topics or self.runs)


class Lock(Prepared):
    tn: Tn | None = None
    """To pick it. With none, it takes its key or force."""
    key: Name | None = None
    """The item that opens it."""


class Fitting(Prepared):
    """What sets one of the map's doors apart."""

    at: Square
    """The square that the door is named by."""
    secret: Tn | None = None
    """The TN to find it."""
    lock: Lock | None = None


class Trap(Prepared):
    """It does each kind of harm that it has, once."""

    at: Square
    name: Name = "Trap"
    find: Tn
    """The TN to find it, and to disarm it."""
    fall: Annotated[int, Field(ge=5, le=limits.HEIGHT_FEET)] | None = None
    """In feet."""
    wound: Level | None = None
    type: DamageType | None = None
    poison: Name | None = None

    @model_validator(mode="after")
    def _harms(self) -> Self:
        if not (self.fall or self.wound or self.poison):
            raise ValueError("does no harm. Give it a fall, a wound or a poison")
        if self.type and not self.wound:
            raise ValueError("has a type, and no wound")
        return self


class Container(Prepared):
    at: Square
    name: Name = "Chest"
    lock: Lock | None = None
    secret: Tn | None = None
    """The TN to find it, for one that is hidden."""
    items: tuple[Item, ...] = Field(default=(), max_length=limits.ITEMS)


class Ending(Prepared):
    """What is read out as the party leaves."""

    text: Prose
    needs: Name | None = None
    """An item that the party must have for this one."""


class Stairs(Prepared):
    at: Square
    name: Name = "Stairs"
    to: Name | None = None
    """The site that they lead to. With none, they lead out."""
    arrive: Square | None = None
    """Where they come out. With none, at the stairs that lead back, or else at its way in."""
    endings: tuple[Ending, ...] = Field(default=(), max_length=limits.TOPICS)
    """The first that fits is told."""


Part = Room | Foe | Fitting | Trap | Container | Stairs


class Plan(Prepared):
    """All of a site that its file holds, but for the map."""

    name: Name
    story: Prose = ""
    """For the GM."""
    light: Light = Light.GOOD
    start: Square | None = None
    """The way in. With none, it is the map's."""
    rooms: tuple[Room, ...] = Field(default=(), max_length=limits.ROOMS)
    foes: tuple[Foe, ...] = Field(default=(), max_length=limits.SITE_FOES)
    doors: tuple[Fitting, ...] = Field(default=(), max_length=limits.DOORS)
    traps: tuple[Trap, ...] = Field(default=(), max_length=limits.SITE_THINGS)
    containers: tuple[Container, ...] = Field(default=(), max_length=limits.SITE_THINGS)
    stairs: tuple[Stairs, ...] = Field(default=(), max_length=limits.SITE_THINGS)
