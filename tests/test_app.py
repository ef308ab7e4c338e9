"""Joining and leaving servers, housekeeping, and closing."""

import asyncio

import pytest

from bot import app
from bot.dispatch import housekeeping
from bot.store import overview
from bot.usecases.help import WELCOME
from tests.store.archery import query
from tests.store.calendar import DAY


async def test_a_server_is_greeted_once(tavern):
    bot = tavern.env.bot
    guild = tavern.env.create_guild("Inn")
    await tavern.env.settle()
    channel = guild.create_text_channel("general")
    for _ in range(2):
        await bot.on_guild_join(bot.get_guild(guild.id))
    assert [message.embeds[0].title for message in channel.history()] == [WELCOME.title]


async def test_a_greeting_that_discord_refuses_is_only_a_warning(tavern, caplog):
    guild = tavern.env.create_guild("Inn")
    guild.create_text_channel("general")
    tavern.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await tavern.env.bot.on_guild_join(tavern.env.bot.get_guild(guild.id))
    assert "Could not greet" in caplog.text


async def test_housekeeping_erases_a_server_30_days_after_it_removes_the_bot(tavern, monkeypatch):
    await tavern.heroes()
    tavern.env.backend.remove_guild(tavern.guild.id)
    await tavern.env.settle()
    removed, left = int(tavern.env.now().timestamp()), []
    for days in range(1, 31):
        monkeypatch.setattr(app, "_now", lambda days=days: removed + days * DAY)
        await tavern.env.bot.keep_house()
        left += query(tavern.path, "SELECT count(*) FROM characters")
    assert left == [(2,)] * 29 + [(0,)]


@pytest.mark.logs_errors
async def test_housekeeping_outlives_an_error(tavern, monkeypatch, caplog):
    async def broken(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(housekeeping, "tidy_up", broken)
    await tavern.env.advance_time(DAY)
    assert "Housekeeping failed" in caplog.text
    caplog.clear()
    await tavern.env.advance_time(3600)
    assert "Housekeeping failed" in caplog.text


async def test_closing_lets_a_command_under_way_finish_and_answer(tavern, monkeypatch):
    closing, read = [], overview.read

    async def close_midway(*arguments):
        closing.append(asyncio.create_task(tavern.env.bot.close()))
        await asyncio.sleep(0)
        return await read(*arguments)

    monkeypatch.setattr(overview, "read", close_midway)
    assert "Kael" in await tavern.ann("sheet create", name="Kael")
    await closing[0]
    assert query(tavern.path, "SELECT name FROM characters") == [("Kael",)]


async def test_a_command_that_arrives_while_closing_is_asked_to_come_back(tavern):
    tavern.env.bot._stopping = True
    assert "restarting" in await tavern.ann.is_refused("sheet create", name="Kael")
