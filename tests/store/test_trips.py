"""Statements travel together, and work that can wait gives way to commands."""

import asyncio
import gc
import sqlite3

import pytest

from bot.context.desk import Desk
from bot.store import database as store
from bot.store.sql import Connection, Statement
from bot.usecases.scene import JoinScene, StartScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.undo import Undo
from tests.store.archery import SERVER, SHOOT, gm, query, refusal, shots

COUNT = "SELECT count(*) FROM characters"


@pytest.fixture
async def scene(table):
    """The id of a scene in channel 1, where the archer is up."""
    await table.handle(gm(), StartScene(fighters="Archer, Butt"))
    outcome = await table.handle(gm(), JoinScene(character="Archer", initiative=50))
    await table.places.move(SERVER, outcome.place._replace(thread=1))
    await table.handle(gm(), NextTurn())
    return outcome.place.scene


@pytest.mark.usefixtures("scene")
async def test_an_attack_in_its_scenes_thread_takes_two_trips(table, path, monkeypatch):
    trips, trip = [], Connection.trip
    monkeypatch.setattr(Connection, "trip", lambda *args: trips.append(args) or trip(*args))
    await table.handle(gm(), SHOOT)
    assert (len(trips), shots(path)) == (2, 1)


async def test_a_read_sees_the_writes_that_were_waiting_for_it(table):
    async with table.database.write() as sql:
        sql.run("DELETE FROM characters WHERE name = 'Butt'")
        assert await sql.rows(COUNT) == [(1,)]


async def test_a_write_that_fails_at_the_end_takes_its_own_command_alone(table, path):
    async def add(*servers):
        async with table.database.write() as sql:
            for server in servers:
                sql.run("INSERT INTO servers (id) VALUES (?)", server)

    with pytest.raises(sqlite3.IntegrityError):
        await add(9, 9)
    results = await asyncio.gather(add(1), add(2, 1), add(3, 2**70), add(4), return_exceptions=True)
    assert [r and type(r) for r in results] == [None, sqlite3.IntegrityError, OverflowError, None]
    assert query(path, "SELECT id FROM servers WHERE id < 100") == [(1,), (4,)]


async def test_a_command_that_fails_before_its_first_trip_spares_its_batch(table, path):
    async def fail():
        async with table.database.write() as sql:
            sql.run("DELETE FROM characters")
            raise LookupError

    first, _ = await asyncio.gather(table.handle(gm(), SHOOT), fail(), return_exceptions=True)
    assert not refusal(first)
    assert shots(path) == 1


async def test_reads_sent_together_see_one_state(table, path):
    await table.database._reader.create_function(
        "meanwhile", 0, lambda: len(query(path, "DELETE FROM characters"))
    )
    async with table.database.read() as sql:
        statements = map(Statement, (COUNT, "SELECT meanwhile()", COUNT))
        before, _, after = await sql.together(*statements)
        assert (before, after, await sql.rows(COUNT)) == ([(2,)], [(2,)], [(0,)])


async def test_a_tracker_is_not_drawn_while_a_command_is_writing(table, scene):
    async with table.database.write():
        drawing = asyncio.create_task(table.tracker(SERVER, scene))
        for _ in range(3):  # Time enough for it, since these share its connection.
            await table.is_gm(gm())
        assert not drawing.done()
    assert (await drawing)[1].round == 1


async def test_a_tracker_does_not_wait_for_a_lull_that_never_comes(table, scene, monkeypatch):
    monkeypatch.setattr(store, "GIVE_WAY_SECONDS", 0)
    async with table.database.write():
        _, tracker, _ = await table.tracker(SERVER, scene)
    assert [fighter.name for fighter in tracker.fighters] == ["Archer", "Butt"]


async def test_a_commands_state_is_freed_without_the_garbage_collector(table):
    gc.collect()
    gc.disable()
    try:
        await table.handle(gm(), SHOOT)
        assert not [kept for kept in gc.get_objects() if type(kept) is Desk]
    finally:
        gc.enable()


async def test_undo_puts_back_exactly_a_document_from_before_a_field_was_added(table, path):
    """Or the command beneath it would no longer match, and could not be undone in its turn."""
    query(path, "UPDATE characters SET doc = json_remove(doc, '$.epitaph')")
    before = query(path, "SELECT doc FROM characters WHERE name = 'Archer'")
    await table.handle(gm(), SHOOT)
    await table.handle(gm(), Undo())
    assert query(path, "SELECT doc FROM characters WHERE name = 'Archer'") == before
