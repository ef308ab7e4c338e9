"""Who is calling and from where, as plain facts gathered before the lock is taken."""

from dataclasses import dataclass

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

    @property
    def in_thread(self) -> bool:
        return self.parent is not None

    @property
    def text_channel(self) -> int:
        return self.parent or self.channel
