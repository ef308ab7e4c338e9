"""What a use case wants said and offered, beyond the events that the rules reported."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.model.character import Character
from bot.store.offer import Offer
from bot.views.journal_entry import Heard, Veil
from bot.views.reports import Report


class Word(NamedTuple):
    """Something for one user's DMs."""

    to: int
    text: str
    title: str = "The GM whispers"


@dataclass
class Response:
    scene: int | None = None
    """The scene whose thread, log and undo stack the result goes to."""
    heard: Heard | None = None
    """Overrides what the request's voice implies."""
    public_report: bool = False
    offers: list[Offer] = field(default_factory=list)
    private_offers: list[Offer] = field(default_factory=list)
    pings: dict[int, str] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)
    tells_the_gm: bool = False
    """Whether the GM is sent the whole of what a player did."""
    for_the_gm: Report | None = None
    """What the caller is shown beside a public report, with the private offers."""
    stays_here: bool | None = None
    """Whether a private channel keeps it from its scene. By default the request's voice says."""
    on_card: bool = False
    """Whether it is told on the turn card, in place of a message of its own."""
    has_its_own_card: bool = False
    """Whether whatever it has to tell is posted even so."""
    continues: int | None = None
    """The command that it is a step of, where no stored button says."""
    replaces: bool = False
    """Whether the answer takes the place of the private message that was pressed."""
    in_this_channel: bool = False
    """Whether it is about the channel itself, and so is never sent on to a thread."""
    undoes: list[int] | None = None
    """The entries that it took back."""
    voids: int | None = None
    struck: dict[int, str] = field(default_factory=dict)
    """Entries whose cards are to be struck out, each with why. An empty reason restores one."""
    veils: dict[int, Veil] = field(default_factory=dict)
    """For events from an earlier entry: the veils that they were made under."""
    echo: bool = False
    """Whether the events have been told before, with their buttons and pings."""
    repost_tracker: bool = False
    discreet: bool = False
    """Whether the options typed must not be seen. Discord shows them on a public reply."""
    stale_trackers: list[tuple[int, int]] = field(default_factory=list)
    """The campaign and scene of each tracker that is out of date."""
    checks_channel: bool = False
    """Whether everything that a scene needs of Discord is to be tried here."""
    reusable: bool = False
    """Whether the button that was pressed can be pressed again."""
    journaled: bool = True
    on_the_stack: bool = True
    """False keeps undo from reaching what it changed, as for a redo."""

    def in_scene_of(self, *characters: Character) -> None:
        """The result belongs to the scene of the first of these who is in one."""
        self.scene = next((one.fighter.scene for one in characters if one.fighter), None)
