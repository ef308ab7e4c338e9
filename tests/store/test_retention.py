from dataclasses import replace

from bot.dispatch import housekeeping
from bot.dispatch.outcome import Press
from bot.store import retention
from bot.store.retention import DAY
from bot.usecases.roll import Roll
from bot.usecases.scene import StartScene
from bot.usecases.scene_end import EndScene
from tests.store.archery import SERVER, SHOOT, dump, gm, query, refusal, set_up, shots

OTHER = SERVER + 10


def entries(path):
    return query(path, "SELECT count(*) FROM journal")[0][0]


def remembered(path, server):
    return str(server) in "".join(dump(path))


async def test_entries_go_after_90_days_and_what_they_did_stays(table, path, monkeypatch):
    monkeypatch.setattr(retention, "_BATCH", 2)
    for now in (0, 0, 0, 5 * DAY):
        await table.handle(gm(now=now), SHOOT)
    await housekeeping.tidy_up(table.database, 90 * DAY)
    assert entries(path) == 6
    await housekeeping.tidy_up(table.database, 91 * DAY)
    assert entries(path) == 1
    assert shots(path) == 4


async def test_a_running_scene_keeps_its_entries_however_old(table, path):
    await table.handle(gm(), StartScene(name="By post", fighters="Archer"))
    await table.handle(gm(), SHOOT)
    await housekeeping.tidy_up(table.database, 1000 * DAY)
    assert entries(path) == 2
    assert not refusal(await table.handle(gm(), EndScene()))
    await housekeeping.tidy_up(table.database, 1000 * DAY)
    assert entries(path) == 0
    assert query(path, "SELECT id FROM scenes UNION SELECT scene_id FROM places") == []


async def test_a_pruned_entrys_button_never_comes_to_mean_another(table):
    old = await table.handle(gm(), SHOOT)
    await housekeeping.tidy_up(table.database, 91 * DAY)
    newer = [await table.handle(gm(), SHOOT) for _ in range(3)]
    assert all(outcome.entry > old.entry for outcome in newer)
    assert "too old" in refusal(await table.handle(gm(), Press(SERVER, old.entry, 0)))


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(table, path):
    await set_up(table, OTHER)
    await table.handle(gm(), StartScene(name="Unfinished", fighters="Archer"))
    for day in (1, 15, 30):
        await housekeeping.note_servers(table.database, [OTHER], day * DAY)
        await housekeeping.tidy_up(table.database, day * DAY)
    assert remembered(path, SERVER)
    await housekeeping.tidy_up(table.database, 31 * DAY)
    assert not remembered(path, SERVER)
    assert query(path, "SELECT server_id, count(*) FROM characters") == [(OTHER, 2)]


async def test_a_servers_data_stays_if_the_bot_returns_in_time(table, path):
    await housekeeping.note_servers(table.database, [], 0)
    await housekeeping.note_servers(table.database, [SERVER], 29 * DAY)
    await housekeeping.tidy_up(table.database, 60 * DAY)
    assert query(path, "SELECT count(*) FROM characters") == [(2,)]


async def test_a_server_that_only_ever_rolled_dice_is_forgotten_too(table, path):
    await housekeeping.note_servers(table.database, [SERVER, OTHER], 0)
    player = replace(gm(server=OTHER), manages_server=False)
    await table.handle(player, Roll(test="2d6"))
    assert remembered(path, OTHER)
    await housekeeping.note_servers(table.database, [SERVER], 0)
    await housekeeping.tidy_up(table.database, 30 * DAY)
    assert not remembered(path, OTHER)
