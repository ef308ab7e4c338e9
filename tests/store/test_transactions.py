"""Commands that queue for the lock each stand or fall as they were told."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest

from bot.store import database as database_module
from bot.store import transactions
from bot.store.errors import StoreUnavailable
from tests.store.archery import query


@pytest.fixture
def database(table):
    return table.database


def saved(path):
    return [server for (server,) in query(path, "SELECT id FROM servers WHERE id < 100")]


async def add(database, server, *, settings="{}", then=None):
    async with database.write() as sql:
        await sql.rows("INSERT INTO servers (id, settings) VALUES (?, ?)", server, settings)
        if then:
            await then(sql)


async def refuse(_sql):
    raise LookupError


async def together(*commands):
    results = await asyncio.gather(*commands, return_exceptions=True)
    return [result and type(result) for result in results]


async def test_a_command_is_on_the_disk_before_it_ends(database, path):
    seen = []

    async def add_and_look(server):
        await add(database, server)
        seen.append(server in saved(path))

    await together(*map(add_and_look, (1, 2, 3)))
    assert seen == [True] * 3


@pytest.mark.parametrize("refused", [{1}, {2}, {4}, {2, 3}, {1, 2, 3, 4}])
async def test_a_refused_command_takes_back_only_its_own_work(database, path, refused):
    everyone = (1, 2, 3, 4)
    results = await together(
        *(add(database, n, then=refuse if n in refused else None) for n in everyone)
    )
    assert results == [LookupError if n in refused else None for n in everyone]
    assert saved(path) == [n for n in everyone if n not in refused]


async def test_on_a_full_disk_exactly_those_told_that_they_were_saved_are(database, path):
    async with database.write() as sql:
        await sql.rows("PRAGMA max_page_count = 1")
    results = await together(
        add(database, 1), add(database, 2, settings="x" * 10**6), add(database, 3)
    )
    assert results == [None, StoreUnavailable, None]
    assert saved(path) == [1, 3]


async def test_a_failed_commit_is_reported_and_takes_its_own_command_alone(database, path):
    await database._writer.executescript(
        "PRAGMA foreign_keys = ON;"
        "CREATE TABLE trap (id REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED);"
    )
    results = await together(
        add(database, 1),
        add(database, 2, then=lambda sql: sql.rows("INSERT INTO trap VALUES (99)")),
        add(database, 3, then=refuse),
    )
    assert results == [None, sqlite3.IntegrityError, LookupError]
    await add(database, 4)
    assert saved(path) == [1, 4]


async def test_cancelling_one_command_spares_the_others(database, path):
    hanging = asyncio.Event()

    async def hang(_sql):
        hanging.set()
        await asyncio.Event().wait()

    commands = add(database, 1), add(database, 2, then=hang), add(database, 3)
    tasks = [asyncio.create_task(command) for command in commands]
    await hanging.wait()
    tasks[1].cancel()
    assert await together(*tasks) == [None, asyncio.CancelledError, None]
    assert saved(path) == [1, 3]


async def test_emptying_the_log_waits_its_turn(database, path):
    results = await together(add(database, 1), database.empty_log(), add(database, 2))
    assert results == [None] * 3
    assert saved(path) == [1, 2]


async def test_a_command_cancelled_as_the_disk_fills_leaves_nobody_falsely_answered(database, path):
    async def overflow(sql):
        try:
            await sql.rows("INSERT INTO servers (id, settings) VALUES (9, zeroblob(1000000))")
        finally:
            asyncio.get_running_loop().call_soon(asyncio.current_task().cancel)

    async with database.write() as sql:
        await sql.rows("PRAGMA max_page_count = 1")
    results = await together(add(database, 1), add(database, 2, then=overflow), add(database, 3))
    assert results == [None, asyncio.CancelledError, None]
    assert saved(path) == [1, 3]


async def test_a_reader_sees_one_state_throughout(database, path):
    count = "SELECT count(*) FROM characters"
    async with database.read() as sql:
        before = await sql.rows(count)
        query(path, "DELETE FROM characters")
        assert before == await sql.rows(count) == [(2,)]
    async with database.read() as sql:
        assert await sql.rows(count) == [(0,)]


async def test_waits_for_a_locked_database_do_not_add_up(database, path, monkeypatch):
    """The clock moves a second with each try, so the tries count the seconds waited."""
    tries = count(1)
    monkeypatch.setattr(database_module, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(transactions, "time", SimpleNamespace(monotonic=lambda: next(tries)))
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert await together(*(add(database, n) for n in range(4))) == [StoreUnavailable] * 4
    assert next(tries) - 1 == 3 + 1 + 1 + 1
