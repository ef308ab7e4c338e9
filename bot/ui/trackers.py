"""Keeping each scene's one tracker up to date, with as few edits as will do."""

import logging
from datetime import datetime, timedelta

import discord

from bot.dispatch.dispatcher import Dispatcher
from bot.store.records import Place
from bot.ui import buttons, channels, failures
from bot.ui.cards.card import CONTENT, Card
from bot.ui.cards.text import clip
from bot.ui.cards.tracker import tracker as tracker_card
from bot.ui.map_pictures import MapPictures
from bot.ui.messages import Message, pack
from bot.views.reports import Tracker

log = logging.getLogger(__name__)

_OLD, _IN_A_ROW = timedelta(hours=1), timedelta(seconds=30)
_NEEDS_REPOSTING = {failures.UNKNOWN_MESSAGE, failures.TOO_MANY_OLD_EDITS, failures.THREAD_ARCHIVED}


class Trackers:
    def __init__(self, client: discord.Client, dispatcher: Dispatcher) -> None:
        self._client, self._dispatcher = client, dispatcher
        self.pictures = MapPictures(client, dispatcher)
        # For each edit in flight: None, or whether the one more that is due should be a repost.
        self._due: dict[tuple[int, int], bool | None] = {}
        self._old_edits: dict[int, datetime] = {}

    async def refresh(self, campaign: int, scene: int, *, repost: bool = False) -> str | None:
        """One edit in flight, then one more for all that came meanwhile. Returns any problem."""
        key, problem = (campaign, scene), None
        in_flight = key in self._due
        self._due[key] = repost or bool(self._due.get(key))
        if in_flight:
            return None
        try:
            while (due := self._due[key]) is not None:
                self._due[key] = None
                problem = await self._draw(campaign, scene, repost=due)
        finally:
            del self._due[key]
        return problem

    async def _draw(self, campaign: int, scene: int, *, repost: bool) -> str | None:
        place, tracker, plain_text = await self._dispatcher.tracker(campaign, scene)
        if not (place and place.thread):
            return None
        message = self._message(place, tracker, plain_text=plain_text)
        running = tracker is not None and not tracker.ended
        try:
            if place.tracker and not repost and await self._edit(place, message, running=running):
                return None
            return await self._post(campaign, place, message, pin=not repost) if running else None
        except failures.FAILURES as error:
            log.warning(
                "Could not update the tracker of scene %d in %d: %s", scene, campaign, error
            )
            why = failures.why(error, channels.right_to_post_in_a_scene(self._client, place.thread))
            return f"The tracker is out of date: {why}. /scene show has the true state."

    def _message(self, place: Place, tracker: Tracker | None, *, plain_text: bool) -> Message:
        card = (
            tracker_card(tracker, plain_text=plain_text, one_message=True)
            if tracker
            else Card("This scene was undone")
        )
        first, *rest = pack([card], channels.rights_in(self._client, place.thread, place.channel))
        first.content = clip("\n".join(part.content for part in (first, *rest)).strip(), CONTENT)
        first.view = buttons.for_tracker(tracker) if tracker else None
        return first

    def _posted(self, place: Place) -> discord.PartialMessage:
        assert place.thread
        assert place.tracker
        return self._client.get_partial_messageable(place.thread).get_partial_message(place.tracker)

    def _would_lag(self, posted: discord.PartialMessage) -> bool:
        """Discord slows edits to an old message, and discord.py waits that out without a word."""
        now = discord.utils.utcnow()
        self._old_edits = {one: at for one, at in self._old_edits.items() if now - at < _IN_A_ROW}
        if now - posted.created_at < _OLD:
            return False
        again, self._old_edits[posted.id] = posted.id in self._old_edits, now
        return again

    async def _edit(self, place: Place, message: Message, *, running: bool) -> bool:
        """False if it must be posted anew."""
        posted = self._posted(place)
        if running and self._would_lag(posted):
            return False
        try:
            await posted.edit(content=message.content, embeds=message.embeds, view=message.view)
        except discord.HTTPException as error:
            if error.code not in _NEEDS_REPOSTING:
                raise
            return False
        return True

    async def _post(
        self, campaign: int, place: Place, message: Message, *, pin: bool
    ) -> str | None:
        assert place.thread
        posted = await channels.post(self._client, place.thread, [message])
        await self._dispatcher.places.move(campaign, place._replace(tracker=posted.id))
        if place.tracker:
            try:
                await self._posted(place).delete()
            except discord.HTTPException as error:
                log.debug("The old tracker stays: %s", error)
        if pin and not channels.is_voice(self._client, place.thread):
            try:
                await posted.pin()
            except failures.FAILURES as error:
                why = failures.why(error, channels.RIGHTS_TO_PIN)
                return f"The tracker is posted but not pinned: {why}."
        return None
