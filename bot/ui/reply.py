"""The caller's end of an interaction, acknowledged in time however slow the work is."""

import asyncio
import logging
from typing import Any

import discord
from cachetools import TTLCache

from bot.context.caller import Caller
from bot.ui import failures
from bot.ui.host import AnyInteraction
from bot.ui.messages import Message

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 2.0
_TOKENS_KEPT = 5000
_TOKEN_SECONDS = 14 * 60


class Reply:
    """It never defers up front, because a defer fixes who can see the answer."""

    def __init__(self, interaction: AnyInteraction) -> None:
        self.interaction = interaction
        self.deferred = self._sent = False
        self.has_edited = False
        """Whether the message that was pressed has been drawn afresh."""
        self._awaits_its_message = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._lose_patience)

    @property
    def channel(self) -> int | None:
        return self.interaction.channel_id

    @property
    def message(self) -> discord.Message | None:
        """The one whose control was used."""
        return self.interaction.message

    @property
    def pressed(self) -> int | None:
        return self.message.id if self.message else None

    @property
    def is_a_pick(self) -> bool:
        return "values" in (self.interaction.data or {})

    @property
    def from_a_private_message(self) -> bool:
        message = self.message
        return message is not None and (message.flags.ephemeral or not self.interaction.guild_id)

    @property
    def answered(self) -> bool:
        return self._sent

    async def edit(self, message: Message) -> bool:
        """Answer by editing the message that was pressed, if it is not too late for that."""
        if self._sent or self.has_edited or not self.claim():
            return False
        if message.files:
            await self.interaction.response.defer()
            await self.interaction.edit_original_response(**message.as_an_edit())
        else:
            await self.interaction.response.edit_message(**message.as_an_edit())
        self._sent = self.has_edited = True
        return True

    async def redraw_controls(self, view: discord.ui.View | None) -> None:
        """Acknowledge a press by redrawing its message's controls. The answer is still to come."""
        if self.claim():
            await self.interaction.response.edit_message(view=view)
            self.has_edited = True

    async def show_form(self, form: discord.ui.Modal) -> bool:
        if self.claim():
            await self.interaction.response.send_modal(form)
        return not self.deferred

    def _lose_patience(self) -> None:
        self.deferred = True
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            await self._acknowledge(ephemeral=self.interaction.guild_id is not None)
        except failures.FAILURES as error:
            log.warning("Could not acknowledge an interaction: %s", error)

    async def _acknowledge(self, *, ephemeral: bool) -> None:
        await self.interaction.response.defer(ephemeral=ephemeral, thinking=True)
        self._awaits_its_message = True

    def claim(self) -> bool:
        """Stop the clock. Returns whether the first answer can still be public, or a form."""
        self._timer.cancel()
        return not self.deferred

    async def send(self, messages: list[Message], *, private: bool) -> int | None:
        """Returns the id of the last message."""
        self.claim()
        if self._deferral:
            await self._deferral
        # A DM is private already, and what is said there should not vanish.
        ephemeral = private and self.interaction.guild_id is not None
        sent = None
        for message in messages:
            sent = await self._send(message, ephemeral=ephemeral)
            self._sent = True
        return sent

    async def _send(self, message: Message, *, ephemeral: bool) -> int | None:
        response = self.interaction.response
        if message.files and not response.is_done():
            return await self._upload(message, ephemeral=ephemeral)
        if self._awaits_its_message:
            return await self._fill_in(message)
        if response.is_done():
            followup = self.interaction.followup
            return (await followup.send(wait=True, ephemeral=ephemeral, **message.arguments())).id
        return (await response.send_message(ephemeral=ephemeral, **message.arguments())).message_id

    async def _upload(self, message: Message, *, ephemeral: bool) -> int:
        """A file can take longer to send than Discord waits for a first answer."""
        if message.pinged:  # An edit notifies nobody, so the calls go ahead of the rest.
            calls = Message(message.content, pinged=message.pinged)
            await self.interaction.response.send_message(ephemeral=ephemeral, **calls.arguments())
        else:
            await self._acknowledge(ephemeral=ephemeral)
        try:
            return await self._fill_in(message)
        except failures.FAILURES:
            if not ephemeral:  # What is said next is private, and must not take its place.
                self._awaits_its_message = False
                await self.interaction.delete_original_response()
            raise

    async def _fill_in(self, message: Message) -> int:
        sent = await self.interaction.edit_original_response(**message.as_an_edit())
        self._awaits_its_message = False
        return sent.id


class NoReply(Reply):
    """For what the bot does unasked."""

    def __init__(self) -> None:
        self.deferred = self._sent = self.has_edited = True

    channel = message = None

    def claim(self) -> bool:
        return False

    async def send(self, messages: list[Message], *, private: bool) -> None:
        log.debug("Nobody to tell: %s", [message.content for message in messages])


class PrivateMessages:
    """Edits to earlier answers. An ephemeral one takes them only by the token that last drew it."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens = TTLCache[int, discord.Webhook](_TOKENS_KEPT, _TOKEN_SECONDS, _now)

    def note(self, message: int, reply: Reply) -> None:
        if reply.interaction.guild_id:
            self._tokens[message] = reply.interaction.followup

    def can_edit(self, message: int) -> bool:
        return message in self._tokens

    async def edit(
        self, caller: Caller, message: int, changes: dict[str, Any], reply: Reply | None = None
    ) -> None:
        """Edit a message in the caller's channel, if Discord still allows it."""
        token = self._tokens.get(message)
        if not token and reply and reply.message and reply.message.flags.ephemeral:
            token = reply.interaction.followup
        try:
            if token:
                await token.edit_message(message, **changes)
            else:
                channel = self._client.get_partial_messageable(caller.channel)
                await channel.get_partial_message(message).edit(**changes)
        except failures.FAILURES as error:
            log.debug("A message stays as it was: %s", error)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
