"""What a command leaves to be delivered, already filtered for each reader."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.rules.model import events as ev
from bot.rules.model.events import Event
from bot.store.offer import Tone
from bot.store.records import Place
from bot.views.reports import Report


class Press(NamedTuple):
    """A button's identity: which offer of which journal entry."""

    server: int
    """The campaign's id, which for a server's first campaign is the server's."""
    entry: int
    offer: int
    draft: dict[str, str] | None = None
    """For a form: what was typed in each box."""


class Button(NamedTuple):
    label: str
    offer: int
    tone: Tone
    menu: str = ""
    detail: str = ""


@dataclass
class Telling:
    events: list[Event] = field(default_factory=list)
    report: Report | None = None
    refusal: str = ""
    buttons: list[Button] = field(default_factory=list)
    pings: dict[int, str] = field(default_factory=dict)
    """Users to notify, each with the reason."""
    struck: str = ""
    """Why the card no longer counts."""

    def before_the_turn(self) -> "Telling | None":
        """The turn card says who is up, and calls them. This is whatever else there is to tell."""
        events: list[Event] = [e for e in self.events if not isinstance(e, ev.TurnBegan | ev.Spent)]
        said = (event for event in events if not isinstance(event, ev.RoundEnded | ev.Leaned))
        has_news = any(not isinstance(event, ev.Began) or event.text for event in said)
        return replace(self, events=events) if has_news or self.report else None


class Redrawn(NamedTuple):
    """A card that is posted already, and what it should say now."""

    channel: int
    message: int
    telling: Telling


class Letter(NamedTuple):
    """Something for one person's DMs, with a button to read it by if those are closed."""

    to: list[int]
    """Who may receive it, in order of preference."""
    telling: Telling
    fallback: Telling
    for_gm: bool


@dataclass
class Outcome:
    campaign: int
    entry: int = 0
    private: Telling | None = None
    """The reply, if it must be private. Otherwise the public telling is the reply."""
    public: Telling | None = None
    here: Telling | None = None
    """For those who can see a private channel. Its scene then hears only whom it must summon."""
    stays: bool = False
    """Whether the public telling belongs where it was typed, whatever threads there are."""
    begins_a_turn: bool = False
    aside: Telling | None = None
    """For the caller alone, after a public reply."""
    letters: list[Letter] = field(default_factory=list)
    place: Place | None = None
    """The scene that the public telling belongs in."""
    scene_name: str = ""
    opened: list[tuple[Place, str]] = field(default_factory=list)
    """Any other scenes that have no thread yet, with their names."""
    home: int | None = None
    """For a DM with no scene: the channel that the GM last played in."""
    standing_thread: int | None = None
    wants_standing_thread: bool = False
    trackers: list[tuple[int, int]] = field(default_factory=list)
    """The campaign and scene of each tracker that is now out of date."""
    repost_tracker: bool = False
    spent: list[Press] = field(default_factory=list)
    """The buttons of the pressed message that can do nothing more."""
    on_card: bool = False
    """Whether the turn card is the answer."""
    replaces: bool = False
    struck: list[int] = field(default_factory=list)
    """Entries whose lines on a turn card now read otherwise."""
    full: bool = False
    redrawn: list[Redrawn] = field(default_factory=list)
    notice: str = ""
    """For the caller: whom they now play."""
    plain: bool = False
    title: str = ""
    """The server and the campaign, to head a letter."""
    context: str = ""
    """Which campaign and scene a DM is speaking of."""
    checks_channel: bool = False
    warning: str = ""
    """For the caller: that a record was damaged."""

    @property
    def tellings(self) -> list[Telling]:
        return [one for one in (self.private, self.public, self.here, self.aside) if one]
