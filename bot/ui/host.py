"""What commands and buttons need from the running bot."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol, cast

import discord

from bot.context.request import Request
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.outcome import Press

AnyInteraction = discord.Interaction[Any]
Asked = Request | Press | Callable[[], Awaitable[Request]]
"""A function, where building the request can be slow or can fail."""


class Host(Protocol):
    dispatcher: Dispatcher

    def is_in(self, server: int) -> bool:
        """A server can have the commands without having the bot."""

    async def answer(
        self, interaction: AnyInteraction, asked: Asked, server: str | None = None
    ) -> None:
        """`server` is the name of the campaign, if a GM typed one in a DM."""


def host_of(interaction: AnyInteraction) -> Host:
    return cast("Host", interaction.client)
