"""What the journal keeps about a command: its story, and who heard it."""

from collections.abc import Mapping
from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple, Self

from pydantic import Field, TypeAdapter, ValidationError

from bot.rules.model.events import Asked, Began, Event, Nudged, Offered, Owed, TurnBegan, reworded
from bot.rules.model.vocabulary import BUILT_ON_USE, Document
from bot.store.journal import Row
from bot.store.records import Key, Kind
from bot.store.user_data import Trace
from bot.text.mentions import renamed


class Veil(StrEnum):
    CLOSED = "closed"
    """An NPC whose sheet players cannot see."""
    OUT_OF_SIGHT = "out of sight"
    """One that they know by name, but whose doings they do not witness."""
    HIDDEN = "hidden"


class Heard(StrEnum):
    """How much of an entry the players may learn."""

    ALL = "all"
    OUTCOME = "outcome"
    NOTHING = "nothing"


class Part(StrEnum):
    JOINED = "joined"
    """One of the party came into a scene."""
    MET = "met"
    """Another NPC did, or came into sight there."""
    GONE = "gone"
    """The GM ruled them dead or lost, with no roll."""
    REVIVED = "revived"
    SPARED = "spared"
    """A void took back their R.A.D., or their death."""
    MENDED = "mended"
    """A void took back an injury, whose name the cue has in place of theirs."""


class Cue(NamedTuple):
    """A change in who is in the story."""

    part: Part
    who: int
    name: str
    unseen: bool = False
    """Whether the party did not witness it."""


class Entry(Document):
    by: str
    events: list[Event] = []
    veils: dict[int, Veil] = {}
    """As they stood at the time, so that a later reveal does not open up the past."""
    heard: Heard = Heard.NOTHING
    rolled: bool = False
    showed_a_foe: bool = False
    showed_a_secret: bool = False
    players: set[int] = Field(default_factory=set, exclude=True)
    """Whose characters appear in it. It is stored in a column of its own."""
    names: dict[int, str] = {}
    """For a reveal: what those in the story are called by now."""
    place: int = 0
    """The channel whose readers heard it. 0 in format 1."""
    apart: bool = False
    """Whether it stayed in a private place, with no scene or away from its own."""
    on_card: bool = False
    """Whether the turn card shows it."""
    voids: int | None = None
    """The command whose wounds and conditions it took back."""
    cast: list[Cue] = []

    @property
    def is_of_an_earlier_format(self) -> bool:
        """Formats 1 and 2 kept no cast, not even an empty one."""
        return "cast" not in self.model_fields_set

    @classmethod
    def of(cls, row: Row | Trace) -> Self:
        """A reveal stores no events. It is given those of the entry that it points at."""
        entry = cls._read(row.doc)
        if row.revealed_doc:
            entry.events = cls._read(row.revealed_doc).retold(entry.names)
        return entry

    def retold(self, names: Mapping[int, str]) -> list[Event]:
        """Its story under these names, without what called on someone at the time."""
        calls = Nudged | Asked | Offered | Owed | TurnBegan
        story = (event for event in self.events if not isinstance(event, calls))
        return [reworded(event, lambda text: renamed(text, names)) for event in story]

    @classmethod
    def _read(cls, doc: str) -> Self:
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
