"""What the journal keeps about a command: its story, who heard it, and the buttons it offered."""

from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple, Self

from pydantic import Field, TypeAdapter, ValidationError

from bot.rules.model.events import Began, Event
from bot.rules.model.vocabulary import BUILT_ON_USE, Document
from bot.store.offer import Offer
from bot.store.records import Key, Kind


class Veil(StrEnum):
    CLOSED = "closed"
    """An NPC whose sheet players cannot see."""
    HIDDEN = "hidden"


class Heard(StrEnum):
    """How much of an entry the players may learn."""

    ALL = "all"
    OUTCOME = "outcome"
    NOTHING = "nothing"


class Entry(Document):
    by: str
    events: list[Event] = []
    veils: dict[int, Veil] = {}
    """As they stood at the time, so that a later reveal does not open up the past."""
    heard: Heard = Heard.NOTHING
    rolled: bool = False
    showed_a_foe: bool = False
    players: set[int] = Field(default_factory=set, exclude=True)
    """Whose characters appear in it. It is stored in a column of its own."""
    offers: list[Offer] = []
    place: int = 0
    """The channel whose readers heard it. 0 in format 1."""
    apart: bool = False
    """Whether it stayed in a private place, with no scene or away from its own."""
    on_card: bool = False
    """Whether the turn card shows it."""
    voids: int | None = None
    """The command whose wounds and conditions it took back."""

    @classmethod
    def read(cls, doc: str) -> Self:
        """One that is damaged tells only the GM so, and the rest of the log is read as usual."""
        try:
            return cls.model_validate_json(doc)
        except ValidationError:
            return cls(by="Nobody", events=[Began(text="This entry is damaged. See /gm repair.")])


class Image(NamedTuple):
    """One record before a command, and a digest of it afterward. None is no record."""

    kind: Kind
    id: int
    before: str | None
    after: str | None
    written: str | None = None
    """The record afterward, to repair it from. It is left out for a change to a character or
    scene, which would double the journal."""

    @property
    def key(self) -> Key:
        return self.kind, self.id


IMAGES = TypeAdapter(list[Image], config=BUILT_ON_USE)


def digest(doc: str | None) -> str | None:
    return doc and blake2b(doc.encode(), digest_size=12).hexdigest()
