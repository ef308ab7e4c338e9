"""The caller's end of an interaction, acknowledged in time however slow the work is."""

import asyncio
import logging
from typing import Any

import discord

from bot.ui import channels
from bot.ui.host import AnyInteraction
from bot.ui.messages import ALL_RIGHTS, Message

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 2.0


class Reply:
    """It never defers up front, because a defer fixes who can see the answer."""

    def __init__(self, interaction: AnyInteraction) -> None:
        self.interaction = interaction
        self.deferred = self._sent = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._lose_patience)

    @property
    def rights(self) -> discord.Permissions:
        return self.interaction.app_permissions if self.interaction.guild_id else ALL_RIGHTS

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
            await self.interaction.response.defer(ephemeral=True, thinking=True)
        except channels.FAILURES as error:
            log.warning("Could not acknowledge an interaction: %s", error)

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
            arguments: dict[str, Any] = {**message.arguments(), "ephemeral": ephemeral}
            if self.interaction.response.is_done():
                sent = (await self.interaction.followup.send(wait=True, **arguments)).id
            else:
                sent = (await self.interaction.response.send_message(**arguments)).message_id
            self._sent = True
        return sent


class NoReply(Reply):
    """For what the bot does unasked."""

    def __init__(self) -> None:
        self.deferred = self._sent = True

    rights = ALL_RIGHTS
    channel = pressed = None
    from_a_private_message = False

    def claim(self) -> bool:
        return False

    async def send(self, messages: list[Message], *, private: bool) -> None:
        log.debug("Nobody to tell: %s", [message.content for message in messages])
