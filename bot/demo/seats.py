"""Who the visitor is and where they are, and what the bar offers from there."""

from typing import Any, NamedTuple

import discord
import simcord

from bot.demo.page import Viewer
from bot.demo.world import World
from bot.store.turn_cards import Posted

PLAYER, GM = "player", "gm"
_TRY_IN_A_THREAD = {
    PLAYER: ("/sheet show", "/roll archery", "/rules AP", "/say Hello!", "/recap", "/help"),
    GM: ("/gm screen", "/npc add Wolf", "/undo"),
}
_TRY_IN_THE_CHANNEL = {
    PLAYER: ("/help", "/sheet create Mateo hero:Rogue", "/sheet list"),
    GM: ("/help", "/setup"),
}
_TRY_IN_A_DM = {PLAYER: ("/sheet show",), GM: ("/gm screen", "/site show", "/log")}


class Seat(NamedTuple):
    role: str
    channel: simcord.ChannelHandle

    @property
    def name(self) -> str:
        """As the page's address has it, after the #."""
        return f"{self.role}-{self.channel.id}"


class Seats:
    """The seats that there are now."""

    def __init__(self, world: World, latest_cards: list[Posted]) -> None:
        self._world = world
        self._threads = world.channel.threads
        self._cards = {
            thread.id: card
            for thread in self._threads
            for card in latest_cards
            if card.message in world.env.backend.messages.get(thread.id, {})
        }
        in_play = [thread for thread in self._threads if thread.id in self._cards]
        self._latest_thread = in_play[-1] if in_play else self._threads[0]

    def _member(self, role: str) -> simcord.MemberActor:
        return self._world.gm if role == GM else self._world.player

    def _dm(self, role: str) -> simcord.ChannelHandle:
        return self._member(role).user.dm_channel

    def named(self, name: str) -> Seat:
        """A name that leads nowhere, such as an earlier run's, gets the scene in play."""
        role = GM if name.startswith(GM) else PLAYER
        places = [*self._threads, self._world.channel, self._dm(role)]
        seats = (Seat(role, place) for place in places)
        return next((seat for seat in seats if seat.name == name), Seat(role, self._latest_thread))

    def viewer(self, seat: Seat) -> Viewer:
        member = self._member(seat.role)
        return member if seat.channel.guild else member.user

    def things_to_try(self, seat: Seat) -> tuple[str, ...]:
        if not seat.channel.guild:
            return _TRY_IN_A_DM[seat.role]
        if seat.channel.id == self._world.channel.id:
            return _TRY_IN_THE_CHANNEL[seat.role]
        return _TRY_IN_A_THREAD[seat.role]

    def _played_on(self, place: simcord.ChannelHandle) -> int | None:
        """The open card. Between a chase's rounds there is none, and a later message leads on."""
        if not (card := self._cards.get(place.id)):
            return None
        if not card.closed:
            return card.message
        for message in reversed(self._world.env.backend.messages[place.id].values()):
            styles = {item.get("style") for row in message.components for item in row["components"]}
            leads_on = discord.ButtonStyle.primary.value in styles
            if leads_on and message.id > card.message and not message.is_ephemeral:
                return message.id
        return None

    def described(self, seat: Seat) -> dict[str, Any]:
        """What the page's scripts need to know."""
        channel = self._world.channel
        is_a_thread = any(thread.id == seat.channel.id for thread in self._threads)
        thread = seat.channel if is_a_thread else self._latest_thread
        tabs = {
            "Play": Seat(PLAYER, thread),
            "Channel": Seat(PLAYER, channel),
            "As GM": Seat(GM, thread),
            "GM's DM": Seat(GM, self._dm(GM)),
        }
        places = {place.id: f"#{place.name}" for place in (channel, *self._threads)}
        if self._world.env.backend.messages.get(self._dm(seat.role).id):
            places[self._dm(seat.role).id] = "Your DM"
        return {
            "seat": seat.name,
            "role": seat.role,
            "tabs": {label: tab.name for label, tab in tabs.items()},
            "places": [{"id": str(place), "name": name} for place, name in places.items()],
            "tries": self.things_to_try(seat),
            "card": str(self._played_on(seat.channel) or ""),
        }
