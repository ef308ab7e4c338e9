"""Answers that are not a story of events. Each holds only what its reader may see."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from bot.rules.model.dice import Term
from bot.rules.model.events import Decided, Event, Standing
from bot.rules.model.vocabulary import Fate, Level
from bot.rules.odds import Odds
from bot.store.database import Database
from bot.store.offer import Offer
from bot.store.settings import Settings
from bot.views.chase import ChaseView
from bot.views.deeds import Deed
from bot.views.map_view import MapView
from bot.views.sheet_view import SheetView


class File(NamedTuple):
    name: str
    content: bytes


class Fact(str):
    """A line with a short lead-in for the eye to find, as in "Cost: 2 AP"."""

    __slots__ = ("lead", "stand_in", "text")
    lead: str
    text: str
    stand_in: bool

    def __new__(cls, lead: str, text: str, *, stand_in: bool = False) -> Self:
        text = f"{text} †" if stand_in else text
        fact = super().__new__(cls, f"{lead}: {text}" if lead else text)
        fact.lead, fact.text, fact.stand_in = lead, text, stand_in
        return fact


class Section(NamedTuple):
    heading: str
    lines: list[str]


@dataclass
class Page:
    """Plain text under headings."""

    title: str
    lines: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    footer: str = ""
    files: list[File] = field(default_factory=list)
    picture: File | None = None
    alt: str = ""
    about: list[int] = field(default_factory=list)
    """The characters whose faces go with it. Its reader must know of them."""


@dataclass
class SheetReport:
    character_id: int
    sheet: SheetView
    conditions: list[str]
    remarks: list[str] = field(default_factory=list)
    medical_record: bool = False


class Glance(NamedTuple):
    """A character in a line or two. The optional fields are None where a sheet is closed."""

    name: str
    npc: bool
    alive: bool
    state: str
    """Dead, owing a R.A.D. and the like. Empty for someone on their feet."""
    tracks: list[Standing]
    conditions: list[str]
    initiative: int | None
    ap: int | None
    most_ap: int | None
    up: bool
    acted: bool
    details: list[str]


@dataclass
class Tracker:
    name: str
    round: int
    fighters: list[Glance]
    notes: list[str]
    chase: ChaseView | None = None
    paused: bool = False
    ended: bool = False
    talk: bool = False
    exploring: bool = False
    stand_ins: list[str] = field(default_factory=list)
    positions: list[str] = field(default_factory=list)


@dataclass
class Screen:
    title: str
    party: list[Glance]
    npcs: list[Glance]
    stand_ins: list[str] = field(default_factory=list)
    about: list[int] = field(default_factory=list)


class Wager(NamedTuple):
    """The terms that the odds were worked out from."""

    bonuses: list[Term]
    tn: list[Term]
    opponent: tuple[str, list[Term]] | None


@dataclass
class OddsReport:
    title: str
    success: str
    """What success is called here, such as "to hit"."""
    odds: Odds
    wager: Wager | None = None
    comparisons: dict[str, dict[str, float]] = field(default_factory=dict)
    """Other chances of success, by name, under their headings."""
    remarks: list[str] = field(default_factory=list)
    stand_ins: list[str] = field(default_factory=list)


class Logged(NamedTuple):
    by: str
    at: int
    events: list[Event]
    undone: bool = False
    secret: bool = False
    command: int = 0
    """The id of the entry that began it."""


class Log(NamedTuple):
    title: str
    entries: list[Logged]


class Recap(NamedTuple):
    name: str
    rounds: int
    entries: Callable[[], Iterator[Logged]]
    """Read afresh each time. Holding a long scene's all at once would stall every table."""
    wounds: dict[str, list[Level]] = {}
    """By name: those of this scene that are on the sheets."""
    fates: dict[str, Fate] = {}
    gone: list[str] = []
    """The NPCs that were cleared away, and are not listed above."""
    remarks: list[str] = []
    whole: bool = False


class Told(NamedTuple):
    deed: Deed
    secret: bool = False
    """For the GM: whether the table was not told it."""


class Chapter(NamedTuple):
    """What one reader knows of a scene, or with `scene` 0, of the time between two."""

    entry: int
    """The first that it tells of."""
    scene: int
    name: str
    at: int
    told: list[Told]


class Chronicle(NamedTuple):
    """The story so far, or a page of it."""

    name: str
    chapters: list[Chapter]
    whole: bool
    """Whether it is the GM's."""
    is_the_start: bool = True
    as_a_file: bool = False


class Story(NamedTuple):
    """A card's events, to be shown with every term."""

    events: list[Event]


class Line(NamedTuple):
    """One command on a turn card."""

    events: list[Event]
    undone: bool = False


@dataclass
class Turn:
    """A turn card, or the private panel that has the same controls."""

    title: str
    is_a_players: bool = False
    """Whether it waits on whoever reads it, and not on the GM."""
    fighters: list[Glance] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    controls: "Panel | None" = None
    """For a private panel: how to draw it again."""
    in_full: bool = False
    """Whether each command is told as on a card of its own, and not in a line."""
    verdict: Decided | None = None


class Later(NamedTuple):
    """A report that takes long to make. It is made once the lock is let go."""

    make: Callable[[Database], Awaitable["Report | WithChoices"]]


class WithChoices(NamedTuple):
    """A `Later` report whose choices depend on what it found."""

    report: "Report"
    offers: list[Offer]


class FormField(NamedTuple):
    key: str
    label: str
    text: str
    long: bool = True
    example: str = ""
    """Shown in the box while it is empty."""


class Form(NamedTuple):
    """Submitting it presses `answer`, with what was typed as its draft."""

    title: str
    fields: list[FormField]
    answer: Offer


class SettingsReport(NamedTuple):
    settings: Settings
    changes: list[str] = []


class CampaignReport(NamedTuple):
    title: str
    settings: Settings
    channels: list[int]
    is_first: bool
    lines: list[str]


class Panel(NamedTuple):
    """The caller's private panel. It is drawn last, from the state that the command leaves."""

    actor: int = 0
    """Whom the controls are for. By default, whoever has done least."""
    asks_maneuver: bool = False


class SitePanel(NamedTuple):
    """The GM's picture of a site, or of one of its rooms. It is drawn last, as a panel is."""

    site: int
    room: int = 0
    remarks: tuple[str, ...] = ()


class ChannelCheck:
    """Everything that a scene needs of Discord is to be tried here, and the result told."""


class Suggestions(NamedTuple):
    choices: list[tuple[str, str]]
    """Each as it is shown, and as it is sent."""


Report = (
    Page
    | SheetReport
    | Tracker
    | Screen
    | OddsReport
    | Log
    | Recap
    | Chronicle
    | Story
    | Turn
    | Later
    | Form
    | ChaseView
    | MapView
    | SettingsReport
    | CampaignReport
    | Panel
    | SitePanel
    | ChannelCheck
    | Suggestions
)
