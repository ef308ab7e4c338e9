"""What a player is told when the database, or the bot's own code, fails or is slow."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.dispatch.live import LiveViews
from bot.store import journal, overview
from bot.ui import options, reply
from tests.store.archery import dump
from tests.tavern import KAEL

WOUND = {"level": "minor", "target": "Brom"}


async def configure_writer(tavern, pragma):
    """File modes do not stop root, and a real disk cannot be filled, so SQLite is told."""
    await tavern.env.bot.dispatcher.database._writer.execute_fetchall(f"PRAGMA {pragma}")


async def test_a_full_database_is_answered_clearly_and_play_resumes_with_space(tavern):
    await tavern.heroes()
    await tavern.gm("npc list")
    before = dump(tavern.path)
    await configure_writer(tavern, "max_page_count = 1")
    said = await tavern.gm.is_refused("npc add", name="Goblin", count=20)
    assert "disk is full" in said
    assert dump(tavern.path) == before
    await configure_writer(tavern, "max_page_count = 100000")
    assert "Goblin" in await tavern.gm("npc add", name="Goblin", count=20)


async def test_a_read_only_database_refuses_changes_and_still_shows_sheets(tavern):
    await tavern.heroes()
    await configure_writer(tavern, "query_only = ON")
    assert "read-only" in await tavern.gm.is_refused("harm wound", **WOUND)
    assert "Kael" in await tavern.gm("sheet show", character="Kael")


async def test_a_locked_database_is_answered_clearly(tavern):
    await tavern.heroes()
    tavern.env.bot.dispatcher.database.busy_seconds = 0
    with closing(sqlite3.connect(tavern.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in await tavern.gm.is_refused("harm wound", **WOUND)
    await tavern.gm("harm wound", **WOUND)
    assert await tavern.wounds("Brom") == ["minor"]


@pytest.mark.logs_errors
async def test_an_unexpected_error_is_logged_rolled_back_and_answered(tavern, monkeypatch, caplog):
    def broken(*_):
        raise ZeroDivisionError("a detail for the host")

    await tavern.heroes()
    with monkeypatch.context() as patch:
        patch.setattr(journal, "append", broken)  # The wound has been saved by then.
        said = await tavern.gm.is_refused("harm wound", **WOUND)
    assert "host's log" in said
    assert "a detail for the host" not in said
    assert "ZeroDivisionError: a detail for the host" in caplog.text
    assert await tavern.wounds("Brom") == []


@pytest.mark.logs_errors
async def test_an_error_after_the_commit_never_claims_that_nothing_changed(tavern, monkeypatch):
    async def broken(*_):
        raise ZeroDivisionError

    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    monkeypatch.setattr(LiveViews, "tracker", broken)
    assert "That was done" in await tavern.gm("harm wound", **WOUND)
    assert await tavern.wounds("Brom") == ["minor"]


def slow_the_store(tavern, monkeypatch):
    """The store answers only once the bot has lost patience and spoken to Discord."""
    calls, read = len(tavern.env.http_requests), overview.read

    async def slowly(*arguments):
        while len(tavern.env.http_requests) == calls:  # noqa: ASYNC110 - simcord has no event
            await asyncio.sleep(0.001)
        return await read(*arguments)

    monkeypatch.setattr(reply, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(overview, "read", slowly)


def was_deferred_privately(tavern):
    *_, latest = (call for call in tavern.env.http_requests if call.path.endswith("/callback"))
    thinking = discord.InteractionResponseType.deferred_channel_message.value
    return latest.json == {"type": thinking, "data": {"flags": discord.MessageFlags.ephemeral.flag}}


def test_patience_leaves_a_second_for_the_network():
    assert reply.PATIENCE_SECONDS <= 2


async def test_a_slow_command_is_deferred_privately_and_its_card_is_still_public(
    tavern, monkeypatch
):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    slow_the_store(tavern, monkeypatch)
    said = await tavern.ann("attack", target="Brom", action="strike")
    assert was_deferred_privately(tavern)
    assert said.private
    assert tavern.bob.sees(tavern.here).count("Kael attacks Brom") == 1


async def test_a_slow_secret_stays_private(tavern, monkeypatch):
    slow_the_store(tavern, monkeypatch)
    said = await tavern.gm("roll", test="2d6", note="the trap", secret=True)
    assert was_deferred_privately(tavern)
    assert "the trap" in said
    assert "the trap" not in tavern.bob.sees()


async def test_a_slow_card_that_cannot_be_posted_goes_to_the_caller(tavern, monkeypatch):
    slow_the_store(tavern, monkeypatch)
    tavern.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    said = await tavern.ann("roll", test="2d6", note="for luck")
    assert "for luck" in said
    assert "Send Messages" in said


async def test_a_form_that_comes_too_late_asks_for_the_command_again(tavern, monkeypatch):
    await tavern.ann.brings(KAEL)
    slow_the_store(tavern, monkeypatch)
    assert "Use the command again" in await tavern.ann("sheet edit")


async def test_autocomplete_answers_with_nothing_when_the_store_is_slow(tavern, monkeypatch):
    await tavern.heroes()
    assert await tavern.ann.suggestions("attack", "target")
    monkeypatch.setattr(options, "PATIENCE_SECONDS", 0)
    assert await tavern.ann.suggestions("attack", "target") == []
