"""What the rules report. Cards, the log and the recap are all drawn from these.

Text fields may hold mentions, and `who` always is one. They are plain dataclasses, since each
command makes and copies dozens; pydantic checks them when they are read back.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.model.dice import Check, Term
from bot.rules.model.order import Order
from bot.rules.model.vocabulary import DamageType, Fate, Level, Location, RadTable, Track


@dataclass(kw_only=True)
class Happening:
    who: str = ""
    gm_only: bool = False


@dataclass(kw_only=True)
class Began(Happening):
    """Opens a beat of the story, such as "Kael attacks Brom". What follows belongs to it."""

    kind: Literal["began"] = "began"
    text: str
    aside: bool = False
    """An earlier action that this command finished on the way."""
    cause: bool = False
    """Whether the text gives away why a secret roll was made."""


@dataclass(kw_only=True)
class Noted(Happening):
    kind: Literal["noted"] = "noted"
    text: str
    outcome: str = ""
    """A few words fit for a headline, if this is a result."""
    from_sheet: bool = False
    """Whether it discloses the sheet of `who`."""


@dataclass(kw_only=True)
class Spent(Happening):
    kind: Literal["spent"] = "spent"
    costs: list[Term]
    left: int | None = None
    most: int | None = None


@dataclass(kw_only=True)
class Rolled(Happening):
    kind: Literal["rolled"] = "rolled"
    check: Check
    attack: bool = False
    hide_tn: bool = False
    passed: bool | None = None
    """None for an open roll."""


@dataclass(kw_only=True)
class Threw(Happening):
    """Plain dice, outside the rules."""

    kind: Literal["threw"] = "threw"
    terms: list[Term]
    tn: int | None = None
    by_hand: bool = False


class Change(NamedTuple):
    """One stage of the Attack Sequence, and the rank after it."""

    label: str
    by: int
    to: int
    owner: int | None = None


@dataclass(kw_only=True)
class Damaged(Happening):
    """How a threatened level became the final one."""

    kind: Literal["damaged"] = "damaged"
    track: Track
    base: int
    changes: list[Change] = field(default_factory=list)
    location: Location | None = None
    type: DamageType | None = None

    @property
    def rank(self) -> int:
        return self.changes[-1].to if self.changes else self.base


@dataclass(kw_only=True)
class Standing:
    """One track, as a card shows it."""

    track: Track
    words: str
    boxes: tuple[int, ...] | None = None
    modifier: int = 0


@dataclass(kw_only=True)
class Wounded(Happening):
    kind: Literal["wounded"] = "wounded"
    level: Level
    location: Location | None = None
    overflowed_from: Level | None = None
    standing: Standing


@dataclass(kw_only=True)
class Healed(Happening):
    kind: Literal["healed"] = "healed"
    text: str
    standing: Standing


@dataclass(kw_only=True)
class Changed(Happening):
    """A condition began or ended."""

    kind: Literal["changed"] = "changed"
    condition: str
    gained: bool
    detail: str = ""


@dataclass(kw_only=True)
class Horrified(Happening):
    kind: Literal["horrified"] = "horrified"
    horror: int
    text: str
    milestone: bool = False


@dataclass(kw_only=True)
class Owed(Happening):
    kind: Literal["owed"] = "owed"
    table: RadTable


@dataclass(kw_only=True)
class Fated(Happening):
    """A R.A.D. was settled, or death came without one."""

    kind: Literal["fated"] = "fated"
    cause: str
    fate: Fate
    face: int | None = None
    by_hand: bool = False
    may_be_marked: bool = False


@dataclass(kw_only=True)
class Asked(Happening):
    """An action paused. `who` must choose, or the GM when that is empty."""

    kind: Literal["asked"] = "asked"
    actor: int
    choice: int
    prompt: str
    options: list[str]
    outcome: str = ""


@dataclass(kw_only=True)
class Offered(Happening):
    """Something that `who` may do now. Nothing waits for it."""

    kind: Literal["offered"] = "offered"
    label: str
    order: Order


class Call(StrEnum):
    """A decision that the book leaves to the GM."""

    MORALE = "morale"
    SORROW = "sorrow"
    COMPROMISE = "compromise"
    WORSEN = "worsen"
    CERTAIN_DEATH = "certain death"
    ROLL_AGAINST_DEATH = "roll against death"


@dataclass(kw_only=True)
class Nudged(Happening):
    kind: Literal["nudged"] = "nudged"
    gm_only: bool = True
    call: Call
    text: str
    targets: list[int]
    side: str = ""
    """Whom it concerns where no scene says who is present."""
    piece: str = ""
    location: Location | None = None
    type: DamageType | None = None
    level: Level | None = None


@dataclass(kw_only=True)
class TurnBegan(Happening):
    kind: Literal["turn"] = "turn"
    round: int
    ap: int | None


@dataclass(kw_only=True)
class RoundEnded(Happening):
    kind: Literal["round"] = "round"
    round: int
    chase: bool = False


@dataclass(kw_only=True)
class Leaned(Happening):
    """A stand-in value was used."""

    kind: Literal["leaned"] = "leaned"
    name: str


Event = Annotated[
    Began
    | Noted
    | Spent
    | Rolled
    | Threw
    | Damaged
    | Wounded
    | Healed
    | Changed
    | Horrified
    | Owed
    | Fated
    | Asked
    | Offered
    | Nudged
    | TurnBegan
    | RoundEnded
    | Leaned,
    Field(discriminator="kind"),
]
