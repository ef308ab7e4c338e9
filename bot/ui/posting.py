"""Posting to a command's table: finding its channel, opening its thread, and falling back."""

import logging
from dataclasses import dataclass, replace

import discord

from bot.context.caller import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.outcome import Here, Outcome, Stirred, Table, Telling
from bot.store import journal
from bot.ui import channels, failures, readers
from bot.ui.messages import render
from bot.ui.threads import Threads
from bot.views.reports import Page

log = logging.getLogger(__name__)


@dataclass
class Poster:
    client: discord.Client
    dispatcher: Dispatcher
    caller: Caller
    outcome: Outcome
    problems: list[str]

    def __post_init__(self) -> None:
        self._venue = self.outcome.venue
        self._threads = Threads(self.client, self.dispatcher, self.outcome.campaign, self.problems)

    async def destination(self) -> int | None:
        """Where the public telling belongs."""
        venue, caller, public = self._venue, self.caller, self.outcome.public
        if venue.place and not venue.place.thread:
            await self._open_scene_thread()
        if not public:
            return None
        only_a_report = public.report and not public.events and not caller.in_dm
        if only_a_report or (isinstance(public.to, Table) and public.to.stays):
            return caller.channel
        if venue.place:
            return venue.place.thread
        if caller.in_thread:
            return caller.channel
        return await self._home(in_a_thread=venue.wants_standing_thread)

    async def _home(self, *, in_a_thread: bool) -> int | None:
        """A forum takes no messages of its own."""
        home = self._venue.home
        if home and (in_a_thread or channels.is_forum(self.client, home)):
            return self._venue.standing_thread or await self._threads.standing(home)
        return home

    async def _open_scene_thread(self) -> None:
        venue, public = self._venue, self.outcome.public
        assert venue.place
        venue.place = await self._threads.for_scene(venue.place, venue.names[venue.place.scene])
        self.outcome.scenes.append(Stirred(self.outcome.campaign, venue.place.scene))
        if public and self.caller.user:  # Only a mention adds someone to a thread.
            public.pings.setdefault(self.caller.user, "play is here")

    async def open_other_threads(self) -> None:
        for place in self._venue.unopened:
            await self._threads.for_scene(place, self._venue.names[place.scene])

    def note_card(self, telling: Telling, channel: int, message: int | None) -> None:
        """So that an undo can strike it out."""
        outcome = self.outcome
        if message and outcome.entry and telling.events:
            card = journal.Card(outcome.campaign, outcome.entry, channel, message)
            self.dispatcher.cards.note(card)

    async def without_outsiders(self, telling: Telling, channel: int) -> Telling:
        """A mention would let an outsider into a private thread, so each is called elsewhere."""
        pings = dict(telling.pings)
        for user in telling.pings.keys() - self._venue.cast - {self.caller.user}:
            if await readers.is_outside(self.client, user, channel):
                theirs = [button for button in telling.buttons if button.offer.for_user == user]
                call = Telling(Table(), report=Page("A word for you"), buttons=theirs)
                await self.reach(user, replace(call, pings={user: pings.pop(user)}), channel)
        return replace(telling, pings=pings)

    async def reach(self, user: int | None, telling: Telling, best: int | None) -> bool:
        """Post where that user can read it, or with None, wherever the table is."""
        place = self._venue.place
        if not best and place and not self.caller.in_thread:
            best = place.thread
        best = best or await self._home(in_a_thread=False)
        if user:
            best = await readers.channel_for(self.client, self.caller.server, user, best)
        return best is not None and await self.post(telling, best)

    async def post(self, telling: Telling, channel: int) -> bool:
        """Post, in a new thread if the old one is gone, or failing that in the channel above.

        Returns whether it is posted anywhere.
        """
        telling = await self.without_outsiders(telling, channel)
        if (error := await self._try_post(telling, channel)) is None:
            return True
        instead = await self._instead_of(channel, error, telling)
        in_thread = channel != instead or self.caller.in_thread
        in_thread = in_thread and not channels.is_voice(self.client, channel)
        why = failures.why(error, "Send Messages in Threads" if in_thread else "Send Messages")
        rescued = instead and instead != channel and await self._try_post(telling, instead) is None
        now = f"It is in <#{instead}> instead." if rescued else "It is done, and is in /log."
        self.problems.append(f"I could not post in <#{channel}>: {why}. {now}")
        return bool(rescued)

    async def _instead_of(self, channel: int, error: BaseException, telling: Telling) -> int | None:
        venue, place = self._venue, self._venue.place
        # Nothing falls back to where more people can read it.
        if isinstance(telling.to, Here) or (place.private if place else self.caller.private_thread):
            return None
        instead = place.channel if place else venue.home
        if failures.code(error) == failures.UNKNOWN_CHANNEL:
            if place and channel == place.thread != place.channel:
                await self._open_scene_thread()
                instead = venue.place.thread if venue.place else None
            elif channel == venue.standing_thread and venue.home:
                instead = await self._threads.standing(venue.home, gone=channel)
        return None if instead and channels.is_forum(self.client, instead) else instead

    async def _try_post(self, telling: Telling, channel: int) -> BaseException | None:
        place = self._venue.place
        rights = channels.rights_in(self.client, channel, place.channel if place else None)
        try:
            messages = await render(telling, self.outcome.style, rights)
            self.note_card(
                telling, channel, (await channels.post(self.client, channel, messages)).id
            )
        except failures.FAILURES as error:
            log.warning("Could not post entry %d in %d: %s", self.outcome.entry, channel, error)
            return error
        return None
