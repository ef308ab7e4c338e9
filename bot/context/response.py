"""What a use case wants said and offered, beyond the events that the rules reported."""

from dataclasses import dataclass, field

from bot.context.journal_entry import Heard, Veil
from bot.context.offer import Offer
from bot.rules.model.character import Character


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
    whisper_to: int | None = None
    veils: dict[int, Veil] = field(default_factory=dict)
    """For events from an earlier entry: the veils that they were made under."""
    echo: bool = False
    """Whether the events have been told before, with their buttons and pings."""
    repost_tracker: bool = False
    discreet: bool = False
    """Whether the options typed must not be seen. Discord shows them on a public reply."""
    stale_trackers: list[tuple[int, int]] = field(default_factory=list)
    """The server and scene of each tracker that is out of date."""
    reusable: bool = False
    """Whether the button that was pressed can be pressed again."""
    journaled: bool = True

    def in_scene_of(self, *characters: Character) -> None:
        """The result belongs to the scene of the first of these who is in one."""
        self.scene = next((one.fighter.scene for one in characters if one.fighter), None)
