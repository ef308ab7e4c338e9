"""The log lasts as long as its campaign. Only what undo needs, and stale menus, age out."""

import pytest

from bot.dispatch import housekeeping
from bot.rules.model import limits
from bot.store import aging, journal, migrate
from bot.store.sql import Scope
from bot.usecases.log import ShowLog
from bot.usecases.privacy import DeleteMine
from bot.usecases.redo import Redo
from bot.usecases.rewind import Correct, Rewind, Void
from bot.usecases.scene import StartScene
from bot.usecases.scene_end import EndScene
from bot.usecases.undo import Undo
from tests.formats.maps import universal_vtt
from tests.store.archery import GM, SERVER, SHOOT, dump, gm, query, refusal, shots
from tests.store.calendar import FIRST, keep_house
from tests.tavern import open_tavern

A_SEASON = range(aging.UNDO_DAYS + 1)


def entries(path):
    """How many there are, and how many of them can be undone."""
    return query(path, "SELECT count(*), count(changes) FROM journal")[0]


async def test_after_90_days_an_entry_keeps_its_story_and_loses_its_undo(table, path, monkeypatch):
    monkeypatch.setattr(aging, "_BATCH", 2)
    for _ in range(3):
        await table.handle(gm(), SHOOT)
    await keep_house(table.database, [0])
    await table.handle(gm(), SHOOT)
    stories = query(path, "SELECT doc FROM journal")
    await keep_house(table.database, range(90))
    assert entries(path) == (6, 6)
    await keep_house(table.database, [90])
    assert entries(path) == (6, 1)
    assert query(path, "SELECT doc FROM journal") == stories
    assert not refusal(await table.handle(gm(), Undo()))
    assert "nothing to undo" in refusal(await table.handle(gm(), Undo()))
    assert shots(path) == 3


@pytest.mark.parametrize(
    "days", [[0, 365, 1], [0, -3650, 1], [0] * 100, [0, 400] * 100], ids=lambda days: str(days[:3])
)
async def test_no_wrong_clock_and_no_run_of_restarts_deletes_anything(table, path, days):
    await table.handle(gm(), SHOOT)
    await table.handle(gm(), ShowLog())
    before = query(path, "SELECT * FROM journal")
    await keep_house(table.database, days, present=[])
    assert query(path, "SELECT * FROM journal") == before


async def test_a_clock_that_was_once_ahead_does_not_stop_the_count(table, path):
    await keep_house(table.database, [3650, *A_SEASON])
    assert entries(path) == (2, 0)


async def test_a_running_scene_keeps_its_undo_and_an_ended_one_its_log(table, path):
    await table.handle(gm(), StartScene(name="By post", fighters="Archer"))
    await table.handle(gm(), SHOOT)
    await keep_house(table.database, A_SEASON)
    assert entries(path) == (4, 2)
    assert not refusal(await table.handle(gm(), EndScene()))
    await keep_house(table.database, range(100, 191))
    assert entries(path) == (5, 0)
    assert query(path, "SELECT ended FROM scenes JOIN places ON id = scene_id") == [(1,)]


async def test_a_scene_that_was_undone_can_be_redone_after_a_restart(table, path):
    await table.handle(gm(), StartScene(name="Bridge", fighters="Archer"))
    await table.handle(gm(), Undo())
    await keep_house(table.database, [0])
    assert not refusal(await table.handle(gm(), Redo()))
    assert query(path, "SELECT ended FROM scenes JOIN places ON id = scene_id") == [(0,)]


@pytest.mark.parametrize("correction", [Correct, Rewind, Void])
async def test_an_aged_entry_cannot_be_corrected(table, path, correction):
    old = await table.handle(gm(), SHOOT)
    await keep_house(table.database, A_SEASON)
    await table.handle(gm(), SHOOT)
    assert "too old to undo" in refusal(await table.handle(gm(), correction(command=old.entry)))
    assert shots(path) == 2


async def test_a_rewind_does_not_pretend_to_cross_a_migration(table, path):
    old = await table.handle(gm(), SHOOT)
    migrate.migrate(path, [*migrate.scripts(), "SELECT 1"])
    new = await table.handle(gm(), SHOOT)
    assert "upgrade" in refusal(await table.handle(gm(), Rewind(command=old.entry)))
    assert not refusal(await table.handle(gm(), Rewind(command=new.entry, upto=new.entry)))


async def test_an_old_menu_goes_and_its_button_never_comes_to_mean_another(table, path):
    menu = await table.handle(gm(), ShowLog())
    press = menu.private.buttons[0].press
    assert not refusal(await table.handle(gm(), press))
    await keep_house(table.database, A_SEASON)
    await table.handle(gm(), SHOOT)
    assert "out of date" in refusal(await table.handle(gm(), press))


async def test_privacy_delete_erases_aged_entries(table, path):
    await table.handle(gm(), SHOOT)
    await keep_house(table.database, A_SEASON)
    await table.handle(gm(), DeleteMine(confirmed_by=GM))
    assert str(GM) not in "".join(dump(path))


async def test_whispers_and_secret_rolls_outlast_a_season(tavern):
    await tavern.heroes()
    await tavern.gm("gm whisper", character="Kael", text="The miller lies")
    secret = await tavern.gm("roll", test="2d6", secret=True)
    wound = await tavern.gm("harm wound", target="Brom", level="minor")
    await keep_house(tavern.env.bot.dispatcher.database, A_SEASON)
    assert b"The miller lies" in await (await tavern.ann("privacy export")).file()
    assert "A whisper to Kael" in await tavern.gm("log")
    assert "2d6" not in tavern.ann.sees()
    await tavern.gm.press(secret, next(label for label in secret.buttons if "Reveal" in label))
    assert "2d6" in tavern.ann.sees()
    assert "too old to undo" in await tavern.gm.press(wound, "Undo")


async def test_a_long_history_costs_housekeeping_and_undo_nothing(table, path):
    async def work():
        """SQLite's own count of its steps, which no load on the machine changes."""
        steps = []
        await table.database._writer.set_progress_handler(lambda: steps.append(1), 10)
        await keep_house(table.database, [90], present=[SERVER])
        async with table.database.write() as sql:
            assert await journal.newest_undoable(Scope(sql, SERVER), None) is None
            assert await journal.newest_undoable(Scope(sql, SERVER), 0, 1) is None
            assert len(await journal.steps(Scope(sql, SERVER), 1)) == 1
        return len(steps)

    await keep_house(table.database, A_SEASON, present=[SERVER])
    short = await work()
    columns = "server_id, scene_id, channel_id, user_id, at, players, doc, aged"
    query(
        path,
        "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 5000) "
        f"INSERT INTO journal (interaction, {columns}) "
        f"SELECT n, {columns} FROM c, journal WHERE id = 1",
    )
    assert await work() < 2 * short


@pytest.mark.parametrize("order", [1, -1], ids=["map first", "map last"])
async def test_a_restart_between_the_parts_of_an_import_keeps_the_map(tmp_path, monkeypatch, order):
    async with open_tavern(tmp_path / "old.db") as tavern:
        await tavern.heroes()
        await tavern.scene("Kael", "Brom")
        await tavern.gm("map start", map="Tavern")
        monkeypatch.setattr(limits, "SERVER_FILE_BYTES", 1000)
        said = await tavern.gm("gm export")
        monkeypatch.undo()
        parts = [await file.read() for message in said.messages for file in message.attachments]
    assert len(parts) == 2
    async with open_tavern(tmp_path / "new.db") as tavern:
        first, second = parts[::order]
        said = await tavern.gm("gm import", file=("first.json", first))
        assert ("has no map until" in said) == (order == -1)
        await tavern.restart()
        await keep_house(tavern.env.bot.dispatcher.database, [365, -365])
        assert "has no map" not in await tavern.gm("gm import", file=("second.json", second))
        await keep_house(tavern.env.bot.dispatcher.database, A_SEASON)
    assert query(tmp_path / "new.db", "SELECT 1 FROM maps, scenes WHERE instr(doc, key)") == [(1,)]


async def test_a_map_goes_90_days_after_undo_last_needed_it(tavern):
    database = tavern.env.bot.dispatcher.database
    for name, walls in (("Lair", 4), ("Den", 3)):
        file = universal_vtt(walls=[[(walls, 0), (walls, 3)]])
        await tavern.gm("map save", name=name, file=("lair.dd2vtt", file))
    await tavern.gm("map delete", map="Den")
    await keep_house(database, range(180))
    assert query(tavern.path, "SELECT count(*) FROM maps") == [(2,)]
    await keep_house(database, [180])
    assert query(tavern.path, "SELECT instr(party, key) > 0 FROM maps, servers") == [(1,)]


async def test_copies_left_by_an_upgrade_or_a_restore_go_after_30_days(table, path):
    names = ["schema-2.bak", "replaced-20300101-000000.bak", "20300101-000000.bak"]
    for name in names:
        path.with_name(f"{path.name}.{name}").touch()
    left = []
    for day in range(1, 32):
        await housekeeping.expire_spare_copies(table.database, path, FIRST.replace(day=day))
        left.append([file.name for file in path.parent.glob("*.bak")])
    assert len(left[-2]) == 3
    assert left[-1] == ["kingsmark.db.20300101-000000.bak"]
