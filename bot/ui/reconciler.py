"""Keeps a scene's live messages true to its state: tracker, turn card, picture and panels.

Each is compared with what Discord last took, so it is safe to ask at any time, and as often.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.context.caller import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.live import PICTURE, TRACKER, Due
from bot.dispatch.outcome import Stirred, Telling
from bot.store.errors import Damaged
from bot.ui import channels, failures, kept_files
from bot.ui.cards.card import PORTRAIT
from bot.ui.messages import Message, can_show_a_face, picture_of, portrait_of, render, render_as_one
from bot.ui.reply import PrivateMessages, Reply
from bot.usecases.turn_card import RedrawPanel
from bot.views.map_view import MapView
from bot.views.reports import Turn

log = logging.getLogger(__name__)

_OLD, _IN_A_ROW = timedelta(hours=1), timedelta(seconds=30)
_GONE = {failures.UNKNOWN_MESSAGE, failures.UNKNOWN_CHANNEL}
_NEEDS_REPOSTING = {failures.UNKNOWN_MESSAGE, failures.TOO_MANY_OLD_EDITS, failures.THREAD_ARCHIVED}
_PANELS, _PANEL_SECONDS = 2000, 3600


@dataclass
class _OpenPanel:
    caller: Caller
    scene: int
    shown: Telling


class Reconciler:
    def __init__(self, client: discord.Client, dispatcher: Dispatcher) -> None:
        self.private = PrivateMessages(client)
        self._client = client
        self._dispatcher = dispatcher
        self._views = dispatcher.live
        self._locks = WeakValueDictionary[tuple[int, int, str], asyncio.Lock]()
        self._panels = TTLCache[int, _OpenPanel](_PANELS, _PANEL_SECONDS)
        self._old_edits: dict[int, float] = {}

    def _lock(self, stirred: Stirred, name: str) -> asyncio.Lock:
        """One for each kind of message, so that a slow edit of one holds up no other."""
        return self._locks.setdefault((stirred.campaign, stirred.scene, name), asyncio.Lock())

    async def start(self, now: int) -> None:
        """Draw whatever a stop or a crash left undrawn."""
        for stirred, server in await self._views.running():
            if self._client.get_guild(server):
                with suppress(Damaged):  # The next command there sets it aside, and redraws.
                    await self.reconcile(stirred, now)

    async def reconcile(self, stirred: Stirred, now: int, *, cards: bool = True) -> list[str]:
        """Returns any problems. Without `cards`, the turn cards have just been drawn."""
        problems = await self._tracker(stirred)
        if cards:
            async with self.turn_cards(stirred, now, problems):
                pass
        await self._redraw_panels(stirred)
        await self._picture(stirred)
        return problems

    # The turn cards

    @asynccontextmanager
    async def turn_cards(
        self, stirred: Stirred, now: int, problems: list[str], *, may_share: bool = False
    ) -> AsyncIterator["TurnCards"]:
        """Whatever the caller has not used for a reply is drawn on the way out."""
        async with self._lock(stirred, "cards"):
            due = await self._views.cards(stirred, now, may_share=may_share)
            cards = TurnCards(self._client, due, problems)
            try:
                yield cards
                await cards.post_the_new(None)
                await cards.edit_the_rest()
            finally:
                await self._views.record(stirred, cards.delivered)

    async def _picture(self, stirred: Stirred) -> None:
        """It follows the card's text, so that a tap never waits for it."""
        async with self._lock(stirred, PICTURE):
            due = await self._views.picture(stirred)
            if not (due and _rights(self._client, due).attach_files):
                return
            view = due.telling.report
            files = [await picture_of(view)] if isinstance(view, MapView) else []
            card = _posted(self._client, due)
            kept = await kept_files.find(card, PORTRAIT) if due.telling.faces else []
            if not kept:
                files += map(portrait_of, due.telling.faces)
            try:
                await card.edit(
                    attachments=[*kept, *Message(files=files).arguments().get("files", [])]
                )
            except failures.FAILURES as error:
                log.info("A turn card goes without its picture: %s", error)
            else:
                await self._views.record(stirred, [due])

    # The tracker

    async def _tracker(self, stirred: Stirred) -> list[str]:
        async with self._lock(stirred, TRACKER):
            if not (due := await self._views.tracker(stirred)):
                return []
            message = await render_as_one(due.telling, due.style, _rights(self._client, due))
            problems: list[str] = []
            try:
                if not await self._edit_tracker(due, message) and due.is_open:
                    problems = await self._post_tracker(stirred, due, message)
            except failures.FAILURES as error:
                log.warning("Could not update the tracker of %s: %s", stirred[:2], error)
                why = _why_not_posted(self._client, due, error)
                return [f"The tracker is out of date: {why}. /scene show has the true state."]
            await self._views.record(stirred, [due])
            return problems

    async def _edit_tracker(self, due: Due, message: Message) -> bool:
        """False if it must be posted anew."""
        if not due.message or (due.is_open and self._would_lag(due.message)):
            return False
        try:
            await _posted(self._client, due).edit(**message.as_an_edit())
        except discord.HTTPException as error:
            if error.code not in _NEEDS_REPOSTING:
                raise
            return False
        return True

    def _would_lag(self, message: int) -> bool:
        """Discord slows edits to an old message, and discord.py waits that out without a word."""
        now = discord.utils.utcnow()
        if now - discord.utils.snowflake_time(message) < _OLD:
            return False
        recent = (now - _IN_A_ROW).timestamp()
        self._old_edits = {old: at for old, at in self._old_edits.items() if at > recent}
        is_in_a_row = message in self._old_edits
        self._old_edits[message] = now.timestamp()
        return is_in_a_row

    async def _post_tracker(self, stirred: Stirred, due: Due, message: Message) -> list[str]:
        place = due.place
        assert place.thread
        posted = await channels.post(self._client, place.thread, [message])
        await self._dispatcher.places.move(stirred.campaign, place._replace(tracker=posted.id))
        if place.tracker:
            with suppress(discord.HTTPException):  # Its buttons are out of date in any case.
                await _posted(self._client, replace(due, message=place.tracker)).delete()
        if stirred.new_tracker or channels.is_voice(self._client, place.thread):
            return []
        try:
            await posted.pin()
        except failures.FAILURES as error:
            why = failures.why(error, channels.RIGHTS_TO_PIN)
            return [f"The tracker is posted but not pinned: {why}."]
        return []

    # The private panels

    def note_private(self, message: int, caller: Caller, scene: int | None, told: Telling) -> None:
        """Keep a panel up to date from now on, until something else takes its place."""
        self._panels.pop(message, None)
        if scene and isinstance(told.report, Turn) and told.report.controls:
            for old, panel in list(self._panels.items()):
                if (panel.caller.user, panel.scene) == (caller.user, scene):
                    del self._panels[old]
            self._panels[message] = _OpenPanel(replace(caller, interaction=""), scene, told)

    async def _redraw_panels(self, stirred: Stirred) -> None:
        for message, panel in list(self._panels.items()):
            if (panel.caller.campaign, panel.scene) != stirred[:2]:
                continue
            was = panel.shown.report
            assert isinstance(was, Turn)
            assert was.controls
            again = RedrawPanel(scene=panel.scene, **was.controls._asdict())
            outcome = await self._dispatcher.handle(panel.caller, again)
            told = outcome.private
            if not told or told.refusal or self._panels.get(message) is not panel:
                continue
            is_same = told.report == replace(was, lines=[]) and told.buttons == panel.shown.buttons
            if not is_same:
                self.note_private(message, panel.caller, panel.scene, told)
                first, *_ = await render(told, outcome.style)
                await self.private.edit(panel.caller, message, first.as_an_edit())


@dataclass
class TurnCards:
    """The turn cards that are due, while nothing else can draw them."""

    client: discord.Client
    due: list[Due]
    problems: list[str]
    delivered: list[Due] = field(default_factory=list)

    async def answer_on_the_pressed(self, reply: Reply) -> None:
        """Discord may hold an edit up, so only the one that is the reply goes before the reply."""
        for due in [due for due in self.due if due.message and due.message == reply.pressed]:
            await self._edit(due, reply)

    async def post_the_new(self, reply: Reply | None) -> None:
        """As the reply, if one is given and it is still open."""
        for due in [due for due in self.due if not due.message]:
            self.due.remove(due)
            await self._post(due, reply)

    async def edit_the_rest(self) -> None:
        for due in list(self.due):
            await self._edit(due, None)

    async def _edit(self, due: Due, reply: Reply | None) -> None:
        """An open card that has been deleted is posted again."""
        assert due.card
        self.due.remove(due)
        message = await render_as_one(due.telling, due.style, _rights(self.client, due))
        message.pinged = []
        drawn = due.card._replace(face=_face_key(self.client, due))
        if due.is_open and drawn.face == due.card.face:
            message.keeps_files = True
            message.files = []
        try:
            if not (reply and await reply.edit(message)):
                await _posted(self.client, due).edit(**message.as_an_edit())
        except failures.FAILURES as error:
            log.info("A turn card stays as it was: %s", error)
            is_gone = failures.code(error) in _GONE
            self.delivered.append(
                replace(due, digest="", card=due.card._replace(closed=due.card.closed or is_gone))
            )
            if is_gone and due.is_open:
                await self._post(due, None)
        else:
            self.delivered.append(replace(due, card=drawn))

    async def _post(self, due: Due, reply: Reply | None) -> None:
        assert due.card
        assert due.place.thread
        message = await render_as_one(due.telling, due.style, _rights(self.client, due))
        try:
            if reply and reply.channel == due.place.thread and reply.claim():
                sent = await reply.send([message], private=False)
            else:
                sent = (await channels.post(self.client, due.place.thread, [message])).id
        except failures.FAILURES as error:
            log.warning("Could not post a turn card: %s", error)
            why = _why_not_posted(self.client, due, error)
            self.problems.append(
                f"I could not post the turn card: {why}. /scene show has who is up."
            )
        else:
            drawn = due.card._replace(message=sent or 0, face=_face_key(self.client, due))
            self.delivered.append(replace(due, card=drawn))


def _rights(client: discord.Client, due: Due) -> discord.Permissions:
    return channels.rights_in(client, due.place.thread, due.place.channel)


def _face_key(client: discord.Client, due: Due) -> str:
    """That of the portrait which a turn card has once it is drawn. Empty for none."""
    faces = due.telling.faces
    return faces[0].key if faces and can_show_a_face(_rights(client, due)) else ""


def _posted(client: discord.Client, due: Due) -> discord.PartialMessage:
    assert due.place.thread
    assert due.message
    return client.get_partial_messageable(due.place.thread).get_partial_message(due.message)


def _why_not_posted(client: discord.Client, due: Due, error: BaseException) -> str:
    assert due.place.thread
    return failures.why(error, channels.right_to_post_in_a_scene(client, due.place.thread))
