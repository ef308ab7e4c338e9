"""Takes each of a command's tellings to where it is addressed.

The command is committed before any of this runs, so a failure here loses nothing: it is
explained to the caller, and the result is in /log.
"""

import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace

import discord

from bot.context.caller import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.outcome import (
    Here,
    Letter,
    Outcome,
    Posted,
    Pressed,
    Private,
    Stirred,
    Telling,
    TurnCard,
)
from bot.text.refusal import Refusal
from bot.ui import buttons, callers, channel_check, channels, failures, forms
from bot.ui.cards.card import CONTENT
from bot.ui.cards.text import clip
from bot.ui.messages import Message, pack, render
from bot.ui.posting import Poster
from bot.ui.reconciler import Reconciler
from bot.ui.reply import Reply
from bot.views.reports import ChannelCheck, Form, Page

log = logging.getLogger(__name__)


@dataclass
class Delivery:
    client: discord.Client
    dispatcher: Dispatcher
    live: Reconciler
    reply: Reply
    caller: Caller
    outcome: Outcome
    problems: list[str] = field(default_factory=list)
    answer: int | None = None
    """The message of the private reply, once there is one."""

    def __post_init__(self) -> None:
        self._poster = Poster(
            self.client, self.dispatcher, self.caller, self.outcome, self.problems
        )

    async def run(self) -> None:
        outcome = self.outcome
        drawn = None
        if not await self._show_form():
            await self._clear_pick_while_it_can_be()
            destination = await self._poster.destination()
            drawn = await self._answer(destination)
            await self._tell_asides()
            for letter in outcome.addressed(Letter):
                await self._send(letter, destination)
            await self._poster.open_other_threads()
        await self._redraw_the_pressed()
        for key, stirred in _merged(outcome.scenes).items():
            self.problems += await self.live.reconcile(stirred, self.caller.now, cards=key != drawn)
        if self.problems:
            text = "\n".join(dict.fromkeys(self.problems))
            await self._tell_caller([Message(clip(text, CONTENT))])
        # Last, since Discord makes a run of edits wait.
        for telling in outcome.addressed(Posted):
            await self._redraw(telling)

    async def edit_answer(self, message: Message) -> None:
        """Put this in the place of the private reply, for as long as Discord allows that."""
        assert self.answer
        await self.live.private.edit(self.caller, self.answer, message.as_an_edit())

    async def _show_form(self) -> bool:
        told = self.outcome.private
        if not (told and isinstance(told.report, Form) and told.buttons):
            return False
        return await self.reply.show_form(forms.modal(told.report, told.buttons.pop().press))

    async def _answer(self, destination: int | None) -> tuple[int, int] | None:
        """Reply, and post the public card. Returns the scene whose turn cards that drew, if any."""
        outcome, reply, place = self.outcome, self.reply, self.outcome.venue.place
        if not (place and (on_the_card := outcome.addressed(TurnCard))):
            await self._tell(destination)
            await self._acknowledge(Telling())
            return None
        key = outcome.campaign, place.scene
        outcome.scenes.append(Stirred(*key))
        stirred = _merged(outcome.scenes)[key]
        receipt = Telling(Private(replaces=True), on_the_card[0].events)
        if not receipt.events:
            receipt.report = Page("Done", ["It is on the turn card."])
        if reply.from_a_private_message and not outcome.private:
            await self._answer_in_private(receipt, place.thread)
        elif outcome.private:
            await self._answer_in_private(outcome.private, self._link(destination))
        may_share = reply.pressed is not None
        async with self.live.turn_cards(
            stirred, self.caller.now, self.problems, may_share=may_share
        ) as cards:
            await cards.answer_on_the_pressed(reply)
            await self._tell_the_table(destination)
            is_private = outcome.private or reply.from_a_private_message
            await cards.post_the_new(None if is_private else reply)
            await self._acknowledge(receipt)
        return key

    async def _tell(self, destination: int | None) -> None:
        if self.outcome.private:
            await self._answer_in_private(self.outcome.private, self._link(destination))
        await self._tell_the_table(destination)

    def _link(self, destination: int | None) -> int | None:
        return destination if self.outcome.public else None

    async def _tell_the_table(self, destination: int | None) -> None:
        """In the usual case this is a single call: the reply is the card that everyone sees."""
        public, channel = self.outcome.public, self.caller.channel
        here = next(iter(self.outcome.addressed(Here)), public if destination == channel else None)
        is_the_reply = not (self.outcome.private or self.reply.answered)
        if here and is_the_reply:
            await self._answer_in_public(here)
        elif here:
            await self._poster.post(here, channel)
        elif public and is_the_reply:
            await self._answer_in_private(replace(public, to=Private()), destination)
        if public and public is not here and destination:
            await self._poster.post(replace(public, lead=""), destination)

    async def _acknowledge(self, receipt: Telling) -> None:
        """If nothing else was the reply. It goes before any edit that Discord might hold up."""
        if not self.reply.answered:
            place = self.outcome.venue.place
            await self._answer_in_private(receipt, place.thread if place else None)

    async def _answer_in_public(self, telling: Telling) -> None:
        telling = await self._poster.without_outsiders(telling, self.caller.channel)
        messages = await render(telling, self.outcome.style)
        if self.reply.claim():
            try:
                sent = await self.reply.send(messages, private=False)
            except failures.FAILURES as error:
                log.warning("Could not answer entry %d: %s", self.outcome.entry, error)
            else:
                self._poster.note_card(telling, self.caller.channel, sent)
                return
        # The reply was deferred in private, or it failed, so the card is posted by itself.
        await self._tell_caller([Message("Done.")])
        if not await self._poster.post(telling, self.caller.channel):
            await self._answer_in_private(replace(telling, to=Private()), None)

    async def _answer_in_private(self, telling: Telling, posted_in: int | None) -> None:
        link = ""
        if posted_in not in {None, self.caller.channel}:
            public = self.outcome.public
            is_only_a_call = public and public.is_only_a_call
            link = f"{'Only the call on a player is posted' if is_only_a_call else 'Posted'} in "
            link += f"<#{posted_in}>."
        messages = await render(replace(telling, pings={}), self.outcome.style, link=link)
        in_place = isinstance(telling.to, Private) and telling.to.replaces and len(messages) == 1
        sent = None
        with suppress(*failures.FAILURES):
            if (
                in_place
                and self.reply.from_a_private_message
                and await self.reply.edit(messages[0])
            ):
                sent = self.reply.pressed
        if sent := sent or await self._tell_caller(messages):
            self._note_private(sent, telling)

    def _note_private(self, message: int, telling: Telling) -> None:
        place = self.outcome.venue.place
        self.answer = message
        self.live.private.note(message, self.reply)
        caller = replace(self.caller, campaign=self.outcome.campaign)
        self.live.note_private(message, caller, place.scene if place else None, telling)

    async def _tell_asides(self) -> None:
        for telling in self.outcome.addressed(Private):
            if telling is self.outcome.private:
                continue
            if isinstance(telling.report, ChannelCheck):
                await self._tell_caller(pack([await channel_check.run(self.client, self.caller)]))
            elif not (telling.events or telling.report):
                self.problems.append(telling.lead)
            elif sent := await self._tell_caller(await render(telling, self.outcome.style)):
                self.live.private.note(sent, self.reply)

    async def _tell_caller(self, messages: list[Message]) -> int | None:
        try:
            return await self.reply.send(messages, private=True)
        except failures.FAILURES as error:
            log.warning("Could not answer entry %d: %s", self.outcome.entry, error)
            why = failures.why(error, "Attach Files")
            self.problems.append(
                f"That is done, but my answer did not go through: {why}. See /log."
            )
            return None

    async def _clear_pick_while_it_can_be(self) -> None:
        """An old private message can be edited only by the first answer to a press on it."""
        message, told = self.reply.message, self.outcome.private
        is_replaced = bool(self.outcome.addressed(TurnCard))
        is_replaced |= bool(told and isinstance(told.to, Private) and told.to.replaces)
        if message and self.reply.is_a_pick and message.flags.ephemeral and not is_replaced:
            with suppress(*failures.FAILURES):
                if not self.live.private.can_edit(message.id):
                    await self.reply.redraw_controls(buttons.redrawn(message, []))

    async def _redraw_the_pressed(self) -> None:
        """Take spent buttons off it, and make its selects forget their picks."""
        message = self.reply.message
        if not message or self.reply.has_edited:
            return
        spent = [x.to.spent for x in self.outcome.tellings if isinstance(x.to, Pressed)]
        if message.flags.ephemeral:
            # A spent button stays, and says that it is spent if it is pressed again.
            spent = [[]] if self.reply.is_a_pick else []
        elif self.reply.from_a_private_message and self.reply.is_a_pick:
            spent = spent or [[]]
        for gone in spent:
            view = buttons.redrawn(message, gone)
            await self.live.private.edit(self.caller, message.id, {"view": view}, self.reply)

    async def _redraw(self, telling: Telling) -> None:
        assert isinstance(telling.to, Posted)
        channel, message = telling.to
        rights = channels.rights_in(self.client, channel)
        first, *_ = await render(telling, self.outcome.style, rights)
        posted = self.client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await posted.edit(**first.as_an_edit())
        except failures.FAILURES as error:
            log.info("A card of an undone command stays as it was: %s", error)

    async def _send(self, telling: Telling, destination: int | None) -> None:
        """A DM, or where DMs are closed, a button in the server that answers in private."""
        letter = telling.to
        assert isinstance(letter, Letter)
        messages, why = await render(telling, self.outcome.style), ""
        for user in letter.users:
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
        reader = None if letter.for_gm else letter.users[0]
        is_posted = letter.fallback and await self._poster.reach(
            reader, letter.fallback, destination
        )
        if reader:
            now = "They have a button in the server to read it by."
            now = now if is_posted else "Nor is there a channel where I can reach them."
            self.problems.append(f"I could not send a DM: {why}. {now}")

    async def _is_still_gm(self, user: int) -> bool:
        asked = Caller(user, campaign=self.outcome.campaign)
        standing = await callers.in_server(self.client, asked, self.caller.server)
        return standing is not None and await self.dispatcher.is_gm(standing)


def _merged(scenes: list[Stirred]) -> dict[tuple[int, int], Stirred]:
    """One for each scene, with all that any says of it."""
    merged: dict[tuple[int, int], Stirred] = {}
    for new in scenes:
        old = merged.get((new.campaign, new.scene), new)
        merged[new.campaign, new.scene] = Stirred._make(
            a or b for a, b in zip(old, new, strict=True)
        )
    return merged
