import asyncio
from pathlib import Path

from bot.cli.failure import Status
from bot.store.migrate import migrate
from tests.store.archery import SHOOT, gm, open_table, query, set_up, shots

DATABASE = Path("kingsmark.db")


async def test_a_backup_taken_during_play_is_whole(kingsmark):
    async with open_table(DATABASE) as table:
        await set_up(table)
        await table.handle(gm("shot"), SHOOT)
        backup = asyncio.create_task(asyncio.to_thread(kingsmark, "backup", "copy.db"))
        while not backup.done() and shots(DATABASE) < 500:
            await table.handle(gm(f"shot-{shots(DATABASE)}"), SHOOT)
        assert (await backup).status == Status.OK
    [(journaled,)] = query("copy.db", "SELECT count(*) FROM journal WHERE interaction LIKE 'shot%'")
    assert shots("copy.db") == journaled >= 1
    assert query("copy.db", "PRAGMA integrity_check") == [("ok",)]


def test_a_backup_is_named_for_its_time_unless_a_file_is_given(kingsmark, tmp_path):
    migrate(DATABASE)
    (tmp_path / "vault").mkdir()
    for arguments, folder in (((), tmp_path), (("vault",), tmp_path / "vault")):
        ran = kingsmark("backup", *arguments)
        [copy] = folder.glob("kingsmark.db.2*")
        assert copy.name in ran.text


def test_a_backup_never_overwrites(kingsmark):
    migrate(DATABASE)
    Path("precious").write_text("keep")
    ran = kingsmark("backup", "precious")
    assert (ran.status, Path("precious").read_text()) == (Status.FAILED, "keep")
    assert "exists already" in ran.text


def test_a_backup_names_a_missing_database_or_folder(kingsmark):
    assert "no database at" in kingsmark("backup").text
    migrate(DATABASE)
    assert "no folder" in kingsmark("backup", "nowhere/copy.db").text


def test_a_failed_backup_leaves_no_file(kingsmark, tmp_path):
    DATABASE.write_text("This is a shopping list, and it is long enough to have a header." * 4)
    assert "not a SQLite database" in kingsmark("backup", "copy.db").text
    assert [file.name for file in tmp_path.iterdir()] == [DATABASE.name]


def test_an_empty_file_is_not_backed_up_or_passed_as_sound(kingsmark):
    DATABASE.touch()
    assert "is empty" in kingsmark("backup").text
    assert "PROBLEM  Schema" in kingsmark("doctor").text


def test_a_folder_that_is_missing_does_not_become_a_file(kingsmark):
    migrate(DATABASE)
    assert "no folder" in kingsmark("backup", "vault/").text


async def test_a_tracker_newer_than_the_backup_does_not_run_another_scene(tavern):
    await tavern.heroes()
    [(serial,)] = query(tavern.path, "SELECT serial FROM servers")
    await tavern.gm("scene start", name="Lost")
    lost = tavern.channel.threads[0]
    for forget in (
        "DELETE FROM scenes",
        "DELETE FROM places",
        "DELETE FROM drawings",
        f"UPDATE servers SET serial = {serial}",
    ):
        query(tavern.path, forget)
    await tavern.gm("scene start", name="Fresh")
    assert "out of date" in await tavern.ann.press(lost, "Join")
    assert query(tavern.path, "SELECT name FROM characters WHERE scene_id") == []
