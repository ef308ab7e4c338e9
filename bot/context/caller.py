"""Who is calling and from where, as plain facts gathered before the lock is taken."""

from dataclasses import dataclass

from pydantic import Field

from bot.rules.model.house_rules import HouseRules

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


class Settings(HouseRules):
    gms: list[int] = Field(default_factory=list)
    gm_role: int | None = None
    standing_threads: dict[int, int] = Field(default_factory=dict)
    """Each channel's thread for results outside scenes."""

    def is_gm(self, caller: Caller) -> bool:
        if not self.gms and self.gm_role is None:
            return caller.manages_server
        return caller.user in self.gms or self.gm_role in caller.roles
