"""Who is told what. A use case returns these, beside the events that the rules reported."""

from dataclasses import dataclass, field
from enum import Enum, auto

from bot.rules.model.events import Event
from bot.store.offer import Offer
from bot.views.reports import Page, Report


class To(Enum):
    CALLER = auto()
    TABLE = auto()
    """Whoever hears the command's story. The post goes on the same card."""
    THIS_CHANNEL = auto()
    """As `TABLE`, for what is about the channel itself, and so is never sent on to a thread."""
    GM = auto()
    """In private: beside the answer if the caller is a GM, and otherwise by DM."""
    TURN_CARD = auto()
    """The story is a line on the turn card, unless there is a post to the table too."""
    NEW_TRACKER = auto()
    """The tracker is posted afresh, at the foot of its thread."""


@dataclass
class Post:
    to: To | int
    """An int is a user, who is sent a DM."""
    report: Report | None = None
    offers: list[Offer] = field(default_factory=list)
    pings: dict[int, str] = field(default_factory=dict)
    """Users to notify, each with the reason."""
    events: list[Event] = field(default_factory=list)
    """For the GM: a story to tell whole, of which the table hears less. It may yet grow."""
    replaces: bool = False
    """Whether it takes the place of the private message that was pressed."""


Posts = Report | Post | list[Post] | None
"""What a use case returns. A bare report is for the caller."""


def posts_of(answer: Posts) -> list[Post]:
    if isinstance(answer, list):
        return answer
    if isinstance(answer, Post):
        return [answer]
    return [] if answer is None else [Post(To.CALLER, answer)]


def reply(report: Report | None, *offers: Offer, replaces: bool = False) -> Post:
    """A post to the caller, with choices."""
    return Post(To.CALLER, report, list(offers), replaces=replaces)


def whisper(user: int, text: str, title: str = "The GM whispers") -> Post:
    return Post(user, Page(title, [text]))
