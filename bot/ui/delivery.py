"""The one place that decides where a message goes.

The command is committed before any of this runs, so a failure here loses nothing: it is
explained to the caller, and the result is in /log.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.context.caller import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.outcome import Letter, Outcome, Press, Telling
from bot.store import journal
from bot.text.refusal import Refusal
from bot.ui import buttons, callers, channel_check, channels, failures, forms
from bot.ui.cards.card import CONTENT
from bot.ui.cards.text import clip, plain
from bot.ui.messages import Message, pack, render
from bot.ui.reply import Reply
from bot.ui.threads import Threads
from bot.ui.trackers import Trackers
from bot.ui.turn_cards import TurnCard
from bot.views.reports import Form, Page

log = logging.getLogger(__name__)

Step = Callable[[], Awaitable[None]]


@dataclass
class Delivery:
    client: discord.Client
    dispatcher: Dispatcher
    trackers: Trackers
    reply: Reply
    caller: Caller
    outcome: Outcome
    problems: list[str] = field(default_factory=list)
    pictured: list[tuple[int, int]] = field(default_factory=list)
    """The scenes whose turn cards show a map."""

    @property
    def _threads(self) -> Threads:
        return Threads(self.client, self.dispatcher, self.outcome.campaign, self.problems)

    async def run(self) -> None:
        outcome = self.outcome
        if (told := outcome.private) and isinstance(told.report, Form) and told.buttons:
            press = Press(outcome.campaign, outcome.entry, told.buttons.pop().offer)
            if await self.reply.show_form(forms.modal(told.report, press)):
                return
        destination = await self._destination()
        drawn = await self._answer(destination)
        if outcome.aside:
            await self._tell_caller(await render(outcome.aside, outcome))
        await self._retire_buttons()
        for letter in outcome.letters:
            await self._send(letter, destination)
        for place, name in outcome.opened:
            await self._threads.for_scene(place, name)
        await self._refresh_trackers()
        for key in dict.fromkeys(outcome.trackers).keys() - {drawn}:
            await self._refresh_turn_card(key, _nothing, _nothing)
        if outcome.checks_channel:
            await self._tell_caller(pack([await channel_check.run(self.client, self.caller)]))
        if problems := [*dict.fromkeys(self.problems), *filter(None, [outcome.warning])]:
            await self._tell_caller([Message(clip("\n".join(problems), CONTENT))])
        for key in self.pictured:
            await self.trackers.pictures.refresh(*key)
        # Last, since Discord makes a run of edits wait.
        await self._redraw_cards()

    async def _answer(self, destination: int | None) -> tuple[int, int] | None:
        """Reply, and post the public card. Returns the scene whose turn card that took, if any."""
        outcome = self.outcome
        home = (outcome.campaign, outcome.place.scene) if outcome.place else None
        receipt = None
        if outcome.begins_a_turn and outcome.public:
            receipt, outcome.public = (
                Telling(outcome.public.events),
                outcome.public.before_the_turn(),
            )
        acknowledge = partial(self._acknowledge, receipt)
        if outcome.on_card and home:
            await self._replace_the_menu()
            await self._refresh_turn_card(home, partial(self._tell, destination), acknowledge)
        else:
            await self._tell(destination)
            if home and receipt:
                await self._refresh_turn_card(home, _nothing, acknowledge)
            else:
                await acknowledge()
        return home if outcome.on_card or receipt else None

    async def _acknowledge(self, receipt: Telling | None) -> None:
        """If nothing else was the reply. It goes before any edit that Discord might hold up."""
        if not self.reply.answered:
            place = self.outcome.place
            await self._answer_in_private(receipt, place.thread if place else None)

    async def _replace_the_menu(self) -> None:
        """A private panel is redrawn, and a private menu gives way to what came of it."""
        outcome = self.outcome
        if self.reply.from_a_private_message:
            done = Telling(report=Page("Done", ["It is on the turn card."]))
            await self._answer_in_private(outcome.private or done, None)
            outcome.private = None

    async def _refresh_turn_card(self, key: tuple[int, int], first: Step, then: Step) -> None:
        outcome = self.outcome
        as_the_reply = not (outcome.private or self.reply.from_a_private_message)
        card = TurnCard(self.client, self.dispatcher, key, self.caller.now)
        if problem := await card.refresh(
            self.reply, outcome.struck, first, then, as_the_reply=as_the_reply
        ):
            self.problems.append(problem)
        self.pictured += [key] if card.has_a_picture else []

    async def _tell(self, destination: int | None) -> None:
        outcome = self.outcome
        here = outcome.here or (outcome.public if destination == self.caller.channel else None)
        if here and not (outcome.private or self.reply.answered):
            await self._answer_in_public(here)
        else:
            if outcome.private or (outcome.public and not self.reply.answered):
                await self._answer_in_private(outcome.private or outcome.public, destination)
            if here:
                await self._post(here, self.caller.channel)
        if outcome.public and outcome.public is not here and destination:
            await self._post(outcome.public, destination)

    async def _destination(self) -> int | None:
        """Where the public telling belongs."""
        outcome, caller = self.outcome, self.caller
        if outcome.place and not outcome.place.thread:
            await self._open_scene_thread()
        if not outcome.public:
            return None
        only_a_report = outcome.public.report and not outcome.public.events and not caller.in_dm
        if outcome.stays or only_a_report:
            return caller.channel
        if outcome.place:
            return outcome.place.thread
        if caller.in_thread:
            return caller.channel
        return await self._home(in_a_thread=outcome.wants_standing_thread)

    async def _home(self, *, in_a_thread: bool) -> int | None:
        """A forum takes no messages of its own."""
        home = self.outcome.home
        if home and (in_a_thread or channels.is_forum(self.client, home)):
            return self.outcome.standing_thread or await self._threads.standing(home)
        return home

    async def _fallback_channel(self) -> int | None:
        place = self.outcome.place
        if place and not self.caller.in_thread:
            return place.thread
        return await self._home(in_a_thread=False)

    async def _open_scene_thread(self) -> None:
        outcome = self.outcome
        assert outcome.place
        outcome.place = await self._threads.for_scene(outcome.place, outcome.scene_name)
        outcome.trackers.append((outcome.campaign, outcome.place.scene))
        if outcome.public and self.caller.user:  # Only a mention adds someone to a thread.
            outcome.public.pings.setdefault(self.caller.user, "play is here")

    async def _answer_in_public(self, telling: Telling) -> None:
        """The usual case, in a single call: the reply is the card that everyone sees."""
        lead = plain(self.outcome.notice and f"{self.caller.name}: {self.outcome.notice}")
        messages = await render(telling, self.outcome, lead=lead)
        if self.reply.claim():
            try:
                sent = await self.reply.send(messages, private=False)
            except failures.FAILURES as error:
                log.warning("Could not answer entry %d: %s", self.outcome.entry, error)
            else:
                self._note_card(telling, self.caller.channel, sent)
                return
        # The reply was deferred in private, or it failed, so the card is posted by itself.
        await self._tell_caller([Message("Done.")])
        if not await self._post(telling, self.caller.channel):
            await self._answer_in_private(telling, None)

    async def _answer_in_private(self, telling: Telling | None, destination: int | None) -> None:
        outcome, telling = self.outcome, telling or Telling()
        link = (
            f"Posted in <#{destination}>." if destination not in {None, self.caller.channel} else ""
        )
        lead = " · ".join(filter(None, (plain(outcome.context), link, plain(outcome.notice))))
        messages = await render(telling, outcome, lead=lead, ping=False)
        in_place = outcome.replaces and self.reply.from_a_private_message and len(messages) == 1
        with suppress(*failures.FAILURES):
            if in_place and await self.reply.edit(messages[0]):
                return
        await self._tell_caller(messages)

    async def _tell_caller(self, messages: list[Message]) -> None:
        try:
            await self.reply.send(messages, private=True)
        except failures.FAILURES as error:
            log.warning("Could not answer entry %d: %s", self.outcome.entry, error)
            why = failures.why(error, "Attach Files")
            self.problems.append(
                f"That is done, but my answer did not go through: {why}. See /log."
            )

    def _note_card(self, telling: Telling, channel: int, message: int | None) -> None:
        outcome = self.outcome
        if message and outcome.entry and telling.events:
            self.dispatcher.cards.note(
                journal.Card(outcome.campaign, outcome.entry, channel, message)
            )

    async def _redraw_cards(self) -> None:
        for channel, message, telling in self.outcome.redrawn:
            first, *_ = await render(
                telling, self.outcome, channels.rights_in(self.client, channel)
            )
            posted = self.client.get_partial_messageable(channel).get_partial_message(message)
            try:
                await posted.edit(**first.as_an_edit())
            except failures.FAILURES as error:
                log.info("A card of an undone command stays as it was: %s", error)

    async def _try_post(self, telling: Telling, channel: int) -> BaseException | None:
        place = self.outcome.place
        rights = channels.rights_in(self.client, channel, place.channel if place else None)
        try:
            messages = await render(telling, self.outcome, rights)
            self._note_card(
                telling, channel, (await channels.post(self.client, channel, messages)).id
            )
        except failures.FAILURES as error:
            log.warning("Could not post entry %d in %d: %s", self.outcome.entry, channel, error)
            return error
        return None

    async def _post(self, telling: Telling, channel: int) -> bool:
        """Post, in a new thread if the old one is gone, or failing that in the channel above.

        Returns whether it is posted anywhere.
        """
        outcome = self.outcome
        if (error := await self._try_post(telling, channel)) is None:
            return True
        place = outcome.place
        instead = place.channel if place else outcome.home
        # Nothing falls back to where more people can read it.
        if telling is outcome.here or (place.private if place else self.caller.private_thread):
            instead = None
        elif failures.code(error) == failures.UNKNOWN_CHANNEL:
            if place and channel == place.thread != place.channel:
                await self._open_scene_thread()
                instead = outcome.place and outcome.place.thread
            elif channel == outcome.standing_thread and outcome.home:
                instead = await self._threads.standing(outcome.home, gone=channel)
        if instead and channels.is_forum(self.client, instead):
            instead = None
        in_thread = channel != instead or self.caller.in_thread
        why = failures.why(error, "Send Messages in Threads" if in_thread else "Send Messages")
        rescued = instead and instead != channel and await self._try_post(telling, instead) is None
        now = f"It is in <#{instead}> instead." if rescued else "It is done, and is in /log."
        self.problems.append(f"I could not post in <#{channel}>: {why}. {now}")
        return bool(rescued)

    async def _retire_buttons(self) -> None:
        outcome = self.outcome
        message = self.reply.interaction.message if outcome.spent else None
        if not message or message.flags.ephemeral or outcome.replaces:
            return
        try:
            await message.edit(view=buttons.without(message, outcome.spent))
        except failures.FAILURES as error:
            log.debug("A spent button stays, and will say that it is spent: %s", error)

    async def _refresh_trackers(self) -> None:
        outcome = self.outcome
        reposted = (
            (outcome.campaign, outcome.place.scene)
            if outcome.place and outcome.repost_tracker
            else None
        )
        for key in dict.fromkeys(filter(None, (*outcome.trackers, reposted))):
            if problem := await self.trackers.refresh(*key, repost=key == reposted):
                self.problems.append(problem)

    async def _send(self, letter: Letter, fallback: int | None) -> None:
        """A DM, or where DMs are closed a button in the server that answers in private."""
        messages = await render(letter.telling, self.outcome, lead=plain(self.outcome.title))
        why = ""
        for user in letter.to:
            try:
                if letter.for_gm and not await self._is_still_gm(user):
                    continue
                dm = await self.client.create_dm(discord.Object(user))
                await channels.post(self.client, dm.id, messages)
            except (*failures.FAILURES, Refusal) as error:
                log.info("Could not send a DM: %s", error)
                why = failures.why(error, "Send Messages")
                break
            return
        if fallback := fallback or await self._fallback_channel():
            await self._post(letter.fallback, fallback)
        if not letter.for_gm:
            self.problems.append(
                f"I could not send a DM: {why}. They have a button in the server to read it by."
            )

    async def _is_still_gm(self, user: int) -> bool:
        asked = Caller(user, campaign=self.outcome.campaign)
        standing = await callers.in_server(self.client, asked, self.caller.server)
        return standing is not None and await self.dispatcher.is_gm(standing)


async def _nothing() -> None:
    pass
