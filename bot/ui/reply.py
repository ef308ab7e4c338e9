"""The caller's end of an interaction, acknowledged in time however slow the work is."""

import asyncio
import logging

import discord

from bot.ui import failures
from bot.ui.host import AnyInteraction
from bot.ui.messages import Message

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 2.0


class Reply:
    """It never defers up front, because a defer fixes who can see the answer."""

    def __init__(self, interaction: AnyInteraction) -> None:
        self.interaction = interaction
        self.deferred = self._sent = False
        self._awaits_its_message = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._lose_patience)

    @property
    def channel(self) -> int | None:
        return self.interaction.channel_id

    @property
    def pressed(self) -> int | None:
        """The message whose control was used."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def from_a_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and (
            message.flags.ephemeral or self.interaction.guild_id is None
        )

    @property
    def answered(self) -> bool:
        return self._sent

    async def edit(self, message: Message) -> bool:
        """Answer by editing the message that was pressed, if it is not too late for that."""
        if self._sent or not self.claim():
            return False
        if message.files:
            await self.interaction.response.defer()
            await self.interaction.edit_original_response(**message.as_an_edit())
        else:
            await self.interaction.response.edit_message(**message.as_an_edit())
        self._sent = True
        return True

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
        self.deferred = self._sent = True

    channel = pressed = None
    from_a_private_message = False

    def claim(self) -> bool:
        return False

    async def send(self, messages: list[Message], *, private: bool) -> None:
        log.debug("Nobody to tell: %s", [message.content for message in messages])
