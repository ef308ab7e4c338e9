"""What the rules report. Cards, the log and the recap are all drawn from these.

Text fields are for showing, and may hold mentions. What happened is in the other fields.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from bot.rules.model.bodies import Body
from bot.rules.model.dice import Check, Roll, Term, total
from bot.rules.model.order import Order
from bot.rules.model.outcomes import Outcome
from bot.rules.model.vocabulary import DamageType, Fate, Level, Location, RadTable, Track
from bot.text.mentions import mentioned

Recorded = Annotated[Outcome | str, Field(union_mode="left_to_right")]
"""An outcome, or none if empty. An entry from format 1 may have finished words instead."""


@dataclass(kw_only=True)
class Happening:
    who: str = ""
    """A mention."""
    gm_only: bool = False

    @property
    def subject(self) -> int | None:
        """The id of `who`."""
        return next(iter(mentioned(self.who)), None)


@dataclass(kw_only=True)
class Began(Happening):
    """Opens a beat of the story, such as "Kael attacks Brom". What follows belongs to it."""

    kind: Literal["began"] = "began"
    text: str
    aside: bool = False
    """An earlier action that this command finished on the way."""
    cause: bool = False
    """Whether the text gives away why a secret roll was made."""
    action: str = ""
    """The id of the action that it opens, if it is one."""
    for_all: bool = False
    """Whether it befalls the whole table, and so is told even if it touches only the hidden."""


@dataclass(kw_only=True)
class Noted(Happening):
    kind: Literal["noted"] = "noted"
    text: str
    outcome: Recorded = ""
    amount: int = 0
    whom: str = ""
    """Those whom the outcome befell, where the beat's opening does not say."""
    from_sheet: bool = False
    """Whether it discloses the sheet of `who`."""
    injury: str = ""
    """A permanent one that `who` now bears."""
    in_passing: bool = False
    """Whether it is something given up on the way, which even the shortest telling includes."""
    quote: str = ""
    """The words that someone typed, where it is a note on their command."""
    things: list[str] = field(default_factory=list)
    """What was found in `source`, or with none, taken as loot."""
    source: str = ""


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
    hide_result: bool = False


@dataclass(kw_only=True)
class Threw(Happening):
    """Plain dice, outside the rules."""

    kind: Literal["threw"] = "threw"
    terms: list[Term]
    tn: int | None = None
    by_hand: bool = False

    @property
    def passed(self) -> bool | None:
        return None if self.tn is None else total(self.terms) >= self.tn


class Change(NamedTuple):
    """One stage of the Attack Sequence, and the rank after it."""

    label: str
    by: int
    to: int
    owner: int | None = None


@dataclass(kw_only=True)
class OnTheBody(Happening):
    location: Location | None = None
    body: Body = Body.HUMAN

    @property
    def where(self) -> str:
        """The Hit Location, as that body calls it. Empty if there is none."""
        return self.body.name_of(self.location) if self.location else ""


@dataclass(kw_only=True)
class Damaged(OnTheBody):
    """How a threatened level became the final one."""

    kind: Literal["damaged"] = "damaged"
    track: Track
    base: int
    changes: list[Change] = field(default_factory=list)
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
    worst: int = 0
    """The rank that `words` describes."""


@dataclass(kw_only=True)
class Wounded(OnTheBody):
    kind: Literal["wounded"] = "wounded"
    level: Level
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
    """Its label."""
    gained: bool
    detail: str = ""
    id: str = ""


class Gait(StrEnum):
    """How someone came to be elsewhere. Each follows their name."""

    WALK = "walks"
    DOUBLE_TIME = "jogs"
    SPRINT = "sprints"
    SWIM = "swims"
    FLY = "flies"
    DIVE = "dives"
    LEAP = "leaps"
    CLIMB = "climbs"
    PUSHED = "is driven back"
    THROWN = "is thrown"
    DRAGGED = "is dragged"
    PLACED = "is placed"


@dataclass(kw_only=True)
class Moved(Happening):
    kind: Literal["moved"] = "moved"
    gait: Gait
    feet: int


@dataclass(kw_only=True)
class Entered(Happening):
    """The party came into a room."""

    kind: Literal["entered"] = "entered"
    place: str
    text: str = ""
    """What the GM wrote to be read out, the first time."""
    again: bool = False
    is_the_end: bool = False
    """Whether it is the way out, and its text an ending."""


class Occasion(StrEnum):
    SPEECH = "speech"
    """In the character's own voice."""
    MOMENT = "moment"
    """A player's line about what has just happened."""
    LAST_WORDS = "last words"
    CONDITION = "condition"
    """What a fracture has changed in them."""


@dataclass(kw_only=True)
class Said(Happening):
    """Someone's own words, for or as `who`."""

    kind: Literal["said"] = "said"
    text: str
    occasion: Occasion = Occasion.SPEECH


@dataclass(kw_only=True)
class Handed(Happening):
    """The GM gave out a handout. Unless it is for all, it is `gm_only`, but for those in `to`."""

    kind: Literal["handed"] = "handed"
    title: str
    handout: str
    """Its key, by which the party's record of it is found until it is withdrawn."""
    to: list[int] = field(default_factory=list)
    """Users."""
    for_all: bool = False


@dataclass(kw_only=True)
class Edited(Happening):
    """Something was written over by hand. An empty side is one where it was not there."""

    kind: Literal["edited"] = "edited"
    gm_only: bool = True
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before or 'none'} → {self.after or 'none'}"


class Mark(StrEnum):
    """What a horror leaves for good."""

    FRACTURE = "fracture"
    BADGE = "badge"


@dataclass(kw_only=True)
class Horrified(Happening):
    kind: Literal["horrified"] = "horrified"
    horror: int
    text: str
    milestone: bool = False
    mark: Mark | None = None
    """Which milestone it is. Entries of formats 1 and 2 do not say."""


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
    may_be_waived: bool = False
    of_a_hero: bool = False


@dataclass(kw_only=True)
class Decided(Happening):
    """A fight is over, as far as the party can tell."""

    kind: Literal["decided"] = "decided"
    beaten: list[str]
    """The foes' names. It is empty if the party fell."""
    fled: bool = False
    """Whether all of them ran."""


@dataclass(kw_only=True)
class Asked(Happening):
    """An action paused. `who` must choose, or the GM when that is empty."""

    kind: Literal["asked"] = "asked"
    actor: int
    choice: int
    prompt: str
    options: list[str]
    outcome: Recorded = ""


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
    INJURY = "injury"
    MENTAL_TRAUMA = "mental trauma"
    HELD_TURN = "held turn"
    RENUMBERED = "renumbered"
    PASSED_OVER = "passed over"
    MEETING = "meeting"
    """Whether foes whom the party has come upon talk, fight or lie in ambush."""
    SITE_NOTE = "site note"
    HORROR = "horror"
    """A room's, which `piece` names."""
    STORY = "story"
    """The book gives no numbers for what follows."""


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
    shield: bool = False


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
    | Moved
    | Entered
    | Said
    | Handed
    | Edited
    | Horrified
    | Owed
    | Fated
    | Decided
    | Asked
    | Offered
    | Nudged
    | TurnBegan
    | RoundEnded
    | Leaned,
    Field(discriminator="kind"),
]


Opening = Began | RoundEnded | TurnBegan


def in_beats(events: list[Event]) -> list[list[Event]]:
    """Split events at each opening. The first beat has none, and may be empty."""
    beats: list[list[Event]] = [[]]
    for event in events:
        if isinstance(event, Opening):
            beats.append([])
        beats[-1].append(event)
    return beats


def reworded(event: Event, reword: Callable[[str], str]) -> Event:
    """A copy, with `reword` applied to each text that holds a mention."""

    def terms(old: list[Term]) -> list[Term]:
        return [term._replace(label=reword(term.label)) for term in old]

    def roll(old: Roll) -> Roll:
        return replace(old, bonuses=terms(old.bonuses))

    fields: dict[str, Any] = {
        key: reword(value) if isinstance(value, str) and "\x02" in value else value
        for key, value in vars(event).items()
    }
    if isinstance(event, Rolled):
        check = event.check
        fields["check"] = replace(
            check,
            roll=roll(check.roll),
            tn=check.tn and terms(check.tn),
            opposing=check.opposing and roll(check.opposing),
        )
    return type(event)(**fields)
