"""Keeping a scene's turn card true: edited in place during a turn, and posted anew for the next."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import discord

from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.outcome import Outcome, Telling
from bot.dispatch.turn_cards import Due
from bot.store.turn_cards import Posted
from bot.ui import channels, failures
from bot.ui.messages import Message, render
from bot.ui.reply import Reply
from bot.views.reports import Turn

log = logging.getLogger(__name__)

_drawing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


class TurnCard:
    """One delivery's work on one scene's cards."""

    def __init__(
        self, client: discord.Client, dispatcher: Dispatcher, key: tuple[int, int], now: int
    ) -> None:
        self._client, self._cards, self._key, self._now = client, dispatcher.turn_cards, key, now
        self.has_a_picture = False
        self._record: list[Posted] = []
        self._problem: str | None = None

    async def refresh(
        self,
        reply: Reply,
        struck: list[int],
        before_a_new_one: Callable[[], Awaitable[None]],
        after_it: Callable[[], Awaitable[None]],
        *,
        as_the_reply: bool,
    ) -> str | None:
        """Returns any problem. With `as_the_reply`, a new card may answer the interaction."""
        async with _drawing.setdefault(self._key, asyncio.Lock()):
            due = await self._cards.due(
                *self._key, struck, self._now, may_share=reply.pressed is not None
            )
            self.has_a_picture = due.has_a_picture
            self._record = list(due.to_record)
            # Discord may hold an edit up, so only the one that is the reply goes before the reply.
            await self._edit_all(reply, due, pressed=True)
            await before_a_new_one()
            if due.new:
                await self._try_post(reply, due, due.new, as_the_reply=as_the_reply)
            await after_it()
            await self._edit_all(reply, due, pressed=False)
            await self._cards.record(*self._key, self._record)
        return self._problem

    async def _edit_all(self, reply: Reply, due: Due, *, pressed: bool) -> None:
        """An open card that has been deleted is posted again."""
        for card, view in due.edits:
            if (card.message == reply.pressed) != pressed:
                continue
            if not await self._edit(reply, due, card, view) and not card.closed:
                self._record = [card._replace(closed=True)]
                await self._try_post(reply, due, view, as_the_reply=False)

    async def _try_post(self, reply: Reply, due: Due, view: Turn, *, as_the_reply: bool) -> None:
        try:
            self._record.append(await self._post(reply, due, view, as_the_reply=as_the_reply))
        except failures.FAILURES as error:
            log.warning("Could not post a turn card: %s", error)
            assert due.place
            where = due.place.thread or due.place.channel
            why = failures.why(error, channels.right_to_post_in_a_scene(self._client, where))
            self._problem = f"I could not post the turn card: {why}. /scene show has who is up."

    async def _message(self, due: Due, view: Turn) -> Message:
        assert due.place
        rights = channels.rights_in(self._client, due.place.thread, due.place.channel)
        outcome = Outcome(self._key[0], plain=due.plain_text)
        first, *rest = await render(Telling(report=view, pings=view.pings), outcome, rights)
        first.view = rest[-1].view if rest else first.view
        return first

    async def _edit(self, reply: Reply, due: Due, card: Posted, view: Turn) -> bool:
        """False if the card is gone."""
        assert due.place
        message = await self._message(due, view)
        message.pinged, message.keeps_files = [], due.has_a_picture and not card.closed
        try:
            if not (reply.pressed == card.message and await reply.edit(message)):
                channel = self._client.get_partial_messageable(due.place.thread or 0)
                await channel.get_partial_message(card.message).edit(**message.as_an_edit())
        except failures.FAILURES as error:
            log.info("A turn card stays as it was: %s", error)
            return failures.code(error) not in {failures.UNKNOWN_MESSAGE, failures.UNKNOWN_CHANNEL}
        return True

    async def _post(self, reply: Reply, due: Due, view: Turn, *, as_the_reply: bool) -> Posted:
        assert due.place
        message, thread = await self._message(due, view), due.place.thread or due.place.channel
        if as_the_reply and reply.channel == thread and reply.claim():
            sent = await reply.send([message], private=False)
        else:
            sent = (await channels.post(self._client, thread, [message])).id
        return Posted(
            sent or 0, due.last_entry, view.number, view.for_npcs, view.title_afterward, self._now
        )
