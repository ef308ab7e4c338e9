"""Trying each thing that a scene needs of a channel, so that a GM hears before the game does."""

from collections.abc import Awaitable
from contextlib import suppress
from io import BytesIO
from typing import TypeVar

import discord

from bot.context.caller import Caller
from bot.ui import channels, failures
from bot.ui.cards.card import Card

T = TypeVar("T")
_NAME = "Kingsmark check"


class _Trials:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.passed = True

    async def attempt(self, what: str, right: str, call: Awaitable[T]) -> T | None:
        try:
            result = await call
        except failures.FAILURES as error:
            self.fail(what, failures.why(error, right))
            return None
        self.lines.append(f"I can {what}.")
        return result

    def fail(self, what: str, why: str) -> None:
        self.lines.append(f"**I cannot {what}**: {why}.")
        self.passed = False


async def run(client: discord.Client, caller: Caller) -> Card:
    """What it posts is taken down again."""
    trials = _Trials()
    if channels.is_voice(client, caller.channel):
        await _try_a_voice_chat(trials, client, caller.channel)
    else:
        await _try_a_thread(trials, client, caller)
    title = "This channel is ready for a scene" if trials.passed else "This channel needs a change"
    advice = "Rights are under Edit Channel, then Permissions. Use /setup again to recheck."
    return Card(title, trials.lines if trials.passed else [*trials.lines, advice])


async def _try_a_voice_chat(trials: _Trials, client: discord.Client, channel: int) -> None:
    right = channels.right_to_post_in_a_scene(client, channel)
    posting = client.get_partial_messageable(channel).send(_NAME)
    if posted := await trials.attempt("post in this channel", right, posting):
        await _try_cards(trials, posted)
        await _remove(posted)
    trials.lines.append(
        "A voice channel's chat has no threads or pins, so a scene is played in the chat itself. "
        "/scene show has who is up."
    )


async def _try_a_thread(trials: _Trials, client: discord.Client, caller: Caller) -> None:
    thread = None
    if not caller.in_thread:
        here = client.get_partial_messageable(caller.channel)
        await _remove(
            await trials.attempt("post in this channel", "Send Messages", here.send(_NAME))
        )
        opening = channels.start_thread(client, caller.channel, _NAME)
        thread = await trials.attempt("open a thread", "Create Public Threads", opening)
    place = client.get_partial_messageable(thread.id if thread else caller.channel)
    if thread or caller.in_thread:
        posting = place.send(_NAME)
        posted = await trials.attempt("post in a thread", "Send Messages in Threads", posting)
    else:
        posted = await _Trials().attempt("post", "", place.send(_NAME))
    if posted:
        await _try_cards(trials, posted)
        await trials.attempt("pin the tracker", channels.RIGHTS_TO_PIN, posted.pin())
        await _remove(posted)
    if thread:
        await _close(thread)


async def _try_cards(trials: _Trials, posted: discord.Message) -> None:
    card = posted.edit(embed=discord.Embed(title=_NAME))
    # Discord can drop an embed without an error.
    if (shown := await trials.attempt("show cards", "Embed Links", card)) and not shown.embeds:
        trials.lines.pop()
        trials.fail("show cards", "I need Embed Links there")
    file = discord.File(BytesIO(_NAME.encode()), "check.txt")
    await trials.attempt("show maps", "Attach Files", posted.edit(attachments=[file]))


async def _remove(message: discord.Message | None) -> None:
    with suppress(*failures.FAILURES):
        if message:
            await message.delete()


async def _close(thread: discord.Thread) -> None:
    """Deleting one takes Manage Threads, which the bot does not ask for."""
    try:
        await thread.delete()
    except failures.FAILURES:
        with suppress(*failures.FAILURES):
            await thread.edit(archived=True)
