"""What the journal keeps about a command: its story, who heard it, and the buttons it offered."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, TypeAdapter, ValidationError

from bot.context.request import KINDS, Request
from bot.rules.model.events import Event
from bot.rules.model.vocabulary import BUILT_ON_USE, Document
from bot.text.refusal import Refusal


class Veil(StrEnum):
    CLOSED = "closed"
    """An NPC whose sheet players cannot see."""
    HIDDEN = "hidden"


class Heard(StrEnum):
    """How much of an entry the players may learn."""

    ALL = "all"
    OUTCOME = "outcome"
    NOTHING = "nothing"


class Tone(StrEnum):
    PLAIN = "plain"
    PRIMARY = "primary"
    DANGER = "danger"


@dataclass
class Offer:
    label: str
    kind: str
    fields: dict[str, Any]
    tone: Tone = Tone.PLAIN
    group: str = ""
    """Pressing one offer of a group uses up the rest."""

    @classmethod
    def of(cls, label: str, request: Request, tone: Tone = Tone.PLAIN, group: str = "") -> Self:
        fields = request.model_dump(mode="json", exclude_defaults=True)
        return cls(label=label, kind=type(request).__name__, fields=fields, tone=tone, group=group)

    @property
    def request(self) -> Request:
        try:
            return KINDS[self.kind].model_validate(self.fields)
        except (KeyError, ValidationError):
            raise Refusal("That button is from a newer version. Use the command instead.") from None


class SecondChance(Refusal):
    """A refusal that comes with a button for putting it right."""

    def __init__(self, text: str, offer: Offer) -> None:
        super().__init__(text)
        self.offer = offer


class Entry(Document):
    by: str
    events: list[Event] = []
    veils: dict[int, Veil] = {}
    """As they stood at the time, so that a later reveal does not open up the past."""
    heard: Heard = Heard.NOTHING
    rolled: bool = False
    players: set[int] = Field(default_factory=set, exclude=True)
    """Whose characters appear in it. It is stored in a column of its own."""
    offers: list[Offer] = []


Kind = Literal["character", "scene"]
Key = tuple[Kind, int]


class Image(NamedTuple):
    """One record before a command, and a digest of it afterward. None is no record."""

    kind: Kind
    id: int
    before: str | None
    after: str | None

    @property
    def key(self) -> Key:
        return self.kind, self.id


IMAGES = TypeAdapter(list[Image], config=BUILT_ON_USE)


def digest(doc: str | None) -> str | None:
    return doc and blake2b(doc.encode(), digest_size=12).hexdigest()
