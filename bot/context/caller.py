"""Who is calling and from where, as plain facts gathered before the lock is taken."""

from collections.abc import Callable
from dataclasses import dataclass, field

NO_SERVER = 0


@dataclass(frozen=True)
class Caller:
    user: int
    server: int = NO_SERVER
    name: str = ""
    server_name: str = ""
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    channel: int = 0
    parent: int | None = None
    """The channel above, if `channel` is a thread."""
    in_dm: bool = False
    interaction: str = ""
    """Unique to this interaction, so that a repeat of it can be recognized."""
    now: int = 0
    campaign: int | None = None
    """A button's own, or the one picked for a DM. Otherwise the channel decides."""
    category: int | None = None
    restricted: bool = False
    """Whether some of the server's members cannot see this channel."""
    private_thread: bool = False
    can_see: Callable[[int], bool] = field(default=lambda _: True, compare=False)
    """Whether they may read another channel."""
    is_open_to: Callable[[int], bool] = field(default=lambda _: False, compare=False)
    """Whether everyone who can read another channel can read this one too."""

    @property
    def in_thread(self) -> bool:
        return self.parent is not None

    @property
    def text_channel(self) -> int:
        return self.parent or self.channel

    @property
    def audience(self) -> int:
        """The channel whose readers can read what is said here."""
        return self.channel if self.private_thread else self.text_channel
