"""What a command leaves to be delivered, already filtered for each reader."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.model.events import Asked, Event, Offered, Owed
from bot.store.offer import Offer
from bot.store.records import Place
from bot.views.faces import Face
from bot.views.reports import Report


class Press(NamedTuple):
    """Which choice of which drawing was picked."""

    campaign: int | None
    """None for the greeting's, which serve whichever campaign its channel plays."""
    drawing: int
    offer: int
    draft: dict[str, str] | None = None
    """What was typed, if the choice was a form's."""


class Button(NamedTuple):
    """A choice as it is shown: a button, or with a menu, one option of a select."""

    press: Press
    offer: Offer


class Private(NamedTuple):
    """For the caller. The first is the reply, and any others follow it."""

    replaces: bool = False
    is_aside: bool = False
    """Whether it comes after the reply, even a public one."""


class Table(NamedTuple):
    """For everyone, where the `Venue` says."""

    stays: bool = False
    """Whether it belongs where it was typed, whatever threads there are."""


class Here(NamedTuple):
    """For the readers of the caller's channel. Its scene then hears only whom it must summon."""


class TurnCard(NamedTuple):
    """The scene's turn card is part of the answer. The events are for where it cannot be."""


class Letter(NamedTuple):
    """For one person's DMs."""

    users: list[int]
    """Who may receive it, in order of preference."""
    fallback: "Telling | None"
    """A button to read it by, for where those are closed."""
    for_gm: bool = False


class Posted(NamedTuple):
    """In place of a card that is posted already."""

    channel: int
    message: int


class Pressed(NamedTuple):
    """The message that was pressed stays as it is, less the choices that are now spent."""

    spent: list[int]


Address = Private | Table | Here | TurnCard | Letter | Posted | Pressed


@dataclass
class Telling:
    """What one audience is shown."""

    to: Address = field(default_factory=Private)
    events: list[Event] = field(default_factory=list)
    report: Report | None = None
    refusal: str = ""
    buttons: list[Button] = field(default_factory=list)
    pings: dict[int, str] = field(default_factory=dict)
    """Users to notify, each with the reason."""
    lead: str = ""
    """A line above the card."""
    struck: str = ""
    """Why the card no longer counts."""
    about: list[int] = field(default_factory=list)
    """The characters that its story is about, whose faces its readers may see."""
    faces: list[Face] = field(default_factory=list)

    @property
    def is_only_a_call(self) -> bool:
        """Whether it tells no story, and only calls on a player."""
        return bool(self.events) and all(isinstance(e, Owed | Asked | Offered) for e in self.events)


class Style(NamedTuple):
    plain: bool = False
    full: bool = False


@dataclass
class Venue:
    """Where the table is."""

    home: int | None = None
    """The caller's channel, or for a DM, the one that the GM last played in."""
    place: Place | None = None
    """The scene's, if there is one."""
    cast: frozenset[int] = frozenset()
    """The users with a character in that scene, who may be brought into its thread."""
    unopened: list[Place] = field(default_factory=list)
    """Any other scenes that have no thread yet."""
    names: dict[int, str] = field(default_factory=dict)
    """Each scene's, for its thread."""
    standing_thread: int | None = None
    wants_standing_thread: bool = False


class Stirred(NamedTuple):
    """A scene whose live messages may no longer be true."""

    campaign: int
    scene: int
    struck: tuple[int, ...] = ()
    """Entries whose lines on a turn card now read otherwise."""
    new_tracker: bool = False
    pressed: str | None = None
    """A live message that is to be redrawn even if it is unchanged, to clear a pick."""


@dataclass
class Outcome:
    campaign: int
    tellings: list[Telling] = field(default_factory=list)
    entry: int = 0
    """Its id in the journal, if it is there."""
    venue: Venue = field(default_factory=Venue)
    scenes: list[Stirred] = field(default_factory=list)
    style: Style = field(default_factory=Style)

    def addressed(self, kind: type[Address]) -> list[Telling]:
        return [telling for telling in self.tellings if isinstance(telling.to, kind)]

    @property
    def public(self) -> Telling | None:
        """What the table is told."""
        return next(iter(self.addressed(Table)), None)

    @property
    def private(self) -> Telling | None:
        """The reply, if it must be private. Otherwise the public telling is the reply."""
        replies = (x for x in self.tellings if isinstance(x.to, Private) and not x.to.is_aside)
        return next(replies, None)
