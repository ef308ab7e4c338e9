"""Whose database it is, and what becomes of a server that removes the bot."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.dispatch import housekeeping
from bot.store import campaigns
from bot.store.errors import StoreUnavailable
from bot.usecases.roll import Roll
from bot.usecases.scene import StartScene
from tests.store.archery import SERVER, dump, gm, open_table, query, set_up
from tests.store.calendar import APPLICATION, keep_house

OTHER, STRANGER = SERVER + 10, APPLICATION + 1


def remembered(path, server):
    return str(server) in "".join(dump(path))


def load_release(path, number):
    """Returns its one server."""
    script = Path(__file__).parents[1] / "fixtures" / f"format-{number}" / "database.sql"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script.read_text("utf-8"))
    return query(path, "SELECT max(id) FROM servers")[0][0]


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(
    table, path, caplog, monkeypatch
):
    monkeypatch.setattr(campaigns, "_BATCH", 1)
    await set_up(table, OTHER)
    await table.handle(gm(), StartScene(name="Unfinished", fighters="Archer"))
    await keep_house(table.database, range(30), present=[OTHER])
    assert query(path, "SELECT count(*) FROM characters") == [(4,)]
    assert f"Server {SERVER} has removed the bot" in caplog.messages[0]
    assert "in 30 days" in caplog.messages[0]
    assert "in 1 day," in caplog.messages[-1]
    await keep_house(table.database, [30], present=[OTHER])
    assert not remembered(path, SERVER)
    assert query(path, "SELECT server_id, count(*) FROM characters") == [(OTHER, 2)]


async def test_a_servers_data_stays_if_the_bot_returns_in_time(table, path):
    await keep_house(table.database, range(30), present=[])
    await keep_house(table.database, range(30, 65), present=[SERVER])
    assert query(path, "SELECT count(*) FROM characters") == [(2,)]


async def test_a_server_that_only_ever_rolled_dice_is_forgotten_too(table, path):
    await keep_house(table.database, [0], present=[SERVER, OTHER])
    await table.handle(replace(gm(server=OTHER), manages_server=False), Roll(test="2d6"))
    await keep_house(table.database, range(31), present=[SERVER])
    assert not remembered(path, OTHER)


async def test_another_application_is_refused_and_changes_nothing(table, path):
    await housekeeping.admit(table.database, APPLICATION)
    before = dump(path)
    with pytest.raises(StoreUnavailable, match=f"kingsmark adopt {STRANGER}"):
        await housekeeping.admit(table.database, STRANGER)
    assert dump(path) == before


@pytest.mark.parametrize("release", [1, 2])
@pytest.mark.parametrize("removed_at", [None, 0], ids=["present", "counting down"])
async def test_an_old_database_first_started_with_the_wrong_token_loses_nothing(
    path, release, removed_at, caplog
):
    server = load_release(path, release)
    query(path, "UPDATE servers SET removed_at = ?", removed_at)
    characters = query(path, "SELECT name FROM characters")
    async with open_table(path) as table:
        await keep_house(table.database, range(35), present=[OTHER], application=STRANGER)
        assert f"not been seen in server {server}" in caplog.text
        await keep_house(table.database, range(35, 70), present=[server])
        with pytest.raises(StoreUnavailable, match="belongs to"):
            await housekeeping.admit(table.database, STRANGER)
    assert query(path, "SELECT name FROM characters") == characters


async def test_a_wrong_token_that_shares_one_old_server_cannot_delete_the_rest(path):
    server = load_release(path, 2)
    query(path, "INSERT INTO servers (id) VALUES (?)", OTHER)
    async with open_table(path) as table:
        await keep_house(table.database, range(35), present=[OTHER], application=STRANGER)
    assert query(path, "SELECT 1 FROM characters WHERE server_id = ?", server)


async def test_a_countdown_from_before_the_upgrade_begins_again(path):
    server = load_release(path, 2)
    query(path, "UPDATE servers SET removed_at = 0")
    query(path, "INSERT INTO servers (id) VALUES (?)", OTHER)
    async with open_table(path) as table:
        await keep_house(table.database, range(30), present=[OTHER])
        assert remembered(path, server)
        await keep_house(table.database, [30], present=[OTHER])
    assert not remembered(path, server)
    assert query(path, "SELECT name FROM characters") == []
