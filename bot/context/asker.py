"""Who is asking: the caller, with what the stored game says of their rights and their place."""

from dataclasses import dataclass
from typing import Self

from bot.context import who_is_gm
from bot.context.caller import Caller
from bot.rules.model.character import Character
from bot.store.overview import Overview
from bot.store.records import Listing, Place
from bot.store.seats import Home
from bot.store.settings import Settings
from bot.text.refusal import Refusal


@dataclass(frozen=True)
class Asker:
    caller: Caller
    is_gm: bool
    current_scene: int | None
    """The running scene of this thread. In a DM, the one picked, or else the only one."""
    latest_scene: int | None
    """The current scene, or else the last that ended in this thread."""
    last_channel: int | None
    """Where they last played as a GM."""

    @classmethod
    def of(cls, caller: Caller, settings: Settings, seen: Overview) -> Self:
        running = [scene_id for scene_id, row in seen.scenes.items() if not row.ended]
        held_here = [one for one, row in seen.scenes.items() if row.place.thread == caller.channel]
        if not caller.in_dm:
            current = max(set(held_here) & set(running), default=None)
        elif seen.picked_scene in running:
            current = seen.picked_scene
        else:
            current = running[0] if len(running) == 1 else None
        latest = current or max(held_here, default=None)
        return cls(caller, who_is_gm.is_gm(caller, settings), current, latest, seen.last_channel)

    @property
    def home(self) -> int | None:
        """The channel that they play in. For a DM, the one that they last played in."""
        return self.last_channel if self.caller.in_dm else self.caller.text_channel

    def require_home(self) -> int:
        if not self.home:
            raise Refusal("I have no channel for that. Use any command in this campaign's once.")
        return self.home

    def require_gm(self, what: str = "That") -> None:
        if not self.is_gm:
            raise Refusal(f"{what} is for the GM. Ask them, or see who they are with /setup.")

    def controls(self, character: Character | Listing) -> bool:
        return self.is_gm or self.plays(character)

    def plays(self, character: Character | Listing) -> bool:
        """Whether it is theirs, or lent to them."""
        return self.caller.user in {character.player, character.lent_to}

    def is_apart_from(self, place: Place) -> bool:
        """Whether a scene's thread has readers who cannot see where the caller is typing."""
        caller = self.caller
        beside = caller.channel == place.thread or caller.audience == place.channel
        return caller.restricted and not (beside or caller.is_open_to(place.channel))

    @property
    def seat(self) -> Home:
        return Home(self.caller.server_name, self.home or 0, self.caller.category)
