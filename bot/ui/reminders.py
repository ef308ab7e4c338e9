"""Play by post: reminding whoever is up, and passing a turn that stands idle."""

import asyncio
import logging
import math

import discord

from bot.context.caller import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.outcome import Style, Telling
from bot.store.errors import StoreUnavailable
from bot.store.turn_cards import Waiting
from bot.ui import channels, failures
from bot.ui.delivery import Delivery
from bot.ui.messages import render
from bot.ui.reconciler import Reconciler
from bot.ui.reply import NoReply
from bot.usecases.scene_next import PassIdleTurn
from bot.views.reports import Page

log = logging.getLogger(__name__)

_HOUR = 3600


class Reminders:
    """One timer, set for the next deadline. Those are stored, so a restart only makes one late."""

    def __init__(self, client: discord.Client, dispatcher: Dispatcher, live: Reconciler) -> None:
        self._client, self._dispatcher, self._live = client, dispatcher, live
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()

    def stop(self) -> None:
        for pending in (self._timer, self._task):
            if pending:
                pending.cancel()

    async def check(self, now: int) -> None:
        """Do what is due, and set the timer."""
        async with self._lock:
            try:
                for waiting, server in await self._dispatcher.live.waiting():
                    await self._attend_to(waiting, server, now)
                waits = await self._dispatcher.live.waiting()
                later = [at - now for one, _ in waits for at in _deadlines(one) if at > now]
            except StoreUnavailable as error:
                log.warning("Reminders are put off: %s", error)
                later = [_HOUR]
            if self._timer:
                self._timer.cancel()
            if later:
                self._timer = asyncio.get_running_loop().call_later(min(later), self._wake)

    def _wake(self) -> None:
        self._task = asyncio.create_task(self.check(math.ceil(discord.utils.utcnow().timestamp())))

    async def _attend_to(self, waiting: Waiting, server: int, now: int) -> None:
        client, dispatcher, idle = self._client, self._dispatcher, now - waiting.idle_since
        if waiting.pass_hours and idle >= waiting.pass_hours * _HOUR:
            once = f"idle:{waiting.scene}:{waiting.turn}:{waiting.idle_since}"
            caller = Caller(
                0, server, "Kingsmark", interaction=once, now=now, campaign=waiting.campaign
            )
            outcome = await dispatcher.handle(
                caller, PassIdleTurn(scene=waiting.scene, turn=waiting.turn)
            )
            if outcome.entry:
                await Delivery(client, dispatcher, self._live, NoReply(), caller, outcome).run()
                return
        if waiting.remind_hours and idle >= waiting.remind_hours * _HOUR and not waiting.reminded:
            await _remind(client, dispatcher, waiting)


def _deadlines(waiting: Waiting) -> list[int]:
    hours = (waiting.remind_hours, waiting.pass_hours)
    return [waiting.idle_since + count * _HOUR for count in hours if count]


async def _remind(client: discord.Client, dispatcher: Dispatcher, waiting: Waiting) -> None:
    if not (found := await dispatcher.live.remind(waiting)):
        return
    place, pings = found
    lines = ["The turn card above has the controls."]
    if waiting.pass_hours:
        lines.append(f"A player's turn is passed after {waiting.pass_hours} idle hours.")
    telling = Telling(report=Page("The table is waiting", lines), pings=pings)
    rights = channels.rights_in(client, place.thread, place.channel)
    try:
        messages = await render(telling, Style(), rights)
        await channels.post(client, place.thread or place.channel, messages)
    except failures.FAILURES as error:
        log.warning("Could not post a reminder in scene %d: %s", waiting.scene, error)
