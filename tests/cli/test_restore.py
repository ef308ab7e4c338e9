import os
import shutil
from pathlib import Path

import pytest

from bot.app import Kingsmark
from bot.cli.failure import Status
from bot.store import lock
from bot.usecases.undo import Undo
from tests.store.archery import SHOOT, dump, gm, open_table, query, refusal, set_up, shots
from tests.store.test_membership import load_release

DATABASE, LOG, BACKUP = Path("kingsmark.db"), Path("kingsmark.db-wal"), Path("copy.db")


@pytest.fixture
async def killed(kingsmark):
    """A backup after one shot, and a kill after three, with the last two only in the -wal.

    Gives the outcome of the last.
    """
    async with open_table(DATABASE) as table:
        await set_up(table)
        await table.handle(gm(), SHOOT)
        kingsmark("backup", BACKUP)
        await table.database.empty_log()
        await table.handle(gm(), SHOOT)
        last = await table.handle(gm(), SHOOT)
        files = {file: file.read_bytes() for file in (DATABASE, LOG, Path(f"{DATABASE}-shm"))}
    for file, content in files.items():
        file.write_bytes(content)
    assert files[LOG]
    return last


def kept():
    return sorted(Path().glob("kingsmark.db.replaced-*"))


async def test_beside_an_old_wal_it_gives_exactly_the_backup(kingsmark, killed):
    ran = kingsmark("restore", BACKUP)
    assert ran.status == Status.OK
    assert dump(DATABASE) == dump(BACKUP)
    [replaced] = kept()
    assert replaced.name in ran.text
    assert shots(replaced) == 3
    async with open_table(DATABASE) as table:
        await table.handle(gm(), Undo())
        assert "out of date" in refusal(await table.handle(gm(), killed.public.buttons[0].press))
    assert shots(DATABASE) == 0


@pytest.mark.usefixtures("killed")
def test_a_restore_can_be_reversed_and_overwrites_no_earlier_copy(kingsmark):
    kingsmark("restore", BACKUP)
    assert kingsmark("restore", kept()[0]).status == Status.OK
    assert shots(DATABASE) == 3
    assert sorted(map(shots, kept())) == [1, 3]


@pytest.mark.usefixtures("killed")
def test_a_killed_bots_database_is_moved_whole_into_an_empty_place(kingsmark, monkeypatch):
    monkeypatch.setenv("KINGSMARK_DATABASE", "volume/kingsmark.db")
    ran = kingsmark("restore", DATABASE)
    assert (ran.status, shots("volume/kingsmark.db")) == (Status.OK, 3)
    assert "replaced" not in ran.text


@pytest.mark.usefixtures("killed")
@pytest.mark.parametrize("with_log", [True, False])
@pytest.mark.parametrize("harm", ["missing", "empty", "garbage", "cut short", "copied over"])
def test_it_works_whatever_has_become_of_the_database(kingsmark, harm, with_log):
    left = {
        "empty": b"",
        "garbage": b"\xff" * 9000,
        "cut short": DATABASE.read_bytes()[:9000],
        "copied over": BACKUP.read_bytes(),
    }.get(harm)
    DATABASE.unlink()
    if left is not None:
        DATABASE.write_bytes(left)
    if not with_log:
        LOG.unlink()
    assert kingsmark("restore", BACKUP).status == Status.OK
    assert dump(DATABASE) == dump(BACKUP)
    if harm in {"empty", "garbage", "cut short"}:
        assert kept()[0].read_bytes() == left
    if with_log and harm in {"missing", "empty"}:
        assert kept()[-1].name.endswith("-wal")


@pytest.mark.usefixtures("killed")
async def test_it_is_refused_while_the_database_is_in_use(kingsmark):
    with lock.held(DATABASE):
        assert "in use" in kingsmark("restore", BACKUP).text
    async with open_table(DATABASE) as table:
        ran = kingsmark("restore", BACKUP)
        await table.handle(gm(), SHOOT)
    assert (ran.status, "in use" in ran.text) == (Status.TRY_LATER, True)
    assert (shots(DATABASE), kept()) == (4, [])


@pytest.mark.usefixtures("killed")
@pytest.mark.parametrize("job", [(), ("doctor",), ("backup",), ("doctor", "--set-aside")], ids=str)
def test_a_backup_copied_over_by_hand_is_never_opened_beside_the_old_wal(
    kingsmark, monkeypatch, job
):
    monkeypatch.setenv("DISCORD_TOKEN", "not.a.real-token")
    monkeypatch.setattr(Kingsmark, "login", lambda *_: pytest.fail("It went on to log in."))
    shutil.copy(BACKUP, DATABASE)
    assert "would corrupt it" in kingsmark(*job).text
    assert DATABASE.read_bytes() == BACKUP.read_bytes()


@pytest.mark.usefixtures("killed")
def test_a_stray_wal_beside_the_backup_is_ignored_too(kingsmark):
    expected = dump(BACKUP)
    shutil.copy(LOG, f"{BACKUP}-wal")
    assert kingsmark("restore", BACKUP).status == Status.OK
    assert dump(DATABASE) == expected


def damage(file):
    content = file.read_bytes()
    file.write_bytes(content[:8192] + b"\xff" * 4096 + content[12288:])


@pytest.mark.usefixtures("killed")
@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (Path.unlink, "There is no file"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_text("A shopping list. " * 50), "not a SQLite database"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (damage, "damaged"),
        (lambda file: query(file, "PRAGMA user_version = 999"), "newer version"),
        (lambda file: query(file, "PRAGMA application_id = 0"), "another program"),
        (lambda file: query(file, "DROP TABLE characters"), "lacks these tables: characters"),
    ],
)
def test_a_file_that_is_no_sound_backup_is_refused(kingsmark, spoil, why):
    spoil(BACKUP)
    before = DATABASE.read_bytes(), LOG.read_bytes()
    ran = kingsmark("restore", BACKUP)
    assert (ran.status, why in ran.text) == (Status.FAILED, True), ran.text
    assert (DATABASE.read_bytes(), LOG.read_bytes(), kept()) == (*before, [])


@pytest.mark.usefixtures("killed")
def test_the_database_is_no_backup_of_itself(kingsmark):
    assert "itself" in kingsmark("restore", DATABASE).text


@pytest.mark.usefixtures("killed")
def test_a_full_disk_changes_nothing(kingsmark, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    assert "No space left" in kingsmark("restore", BACKUP).text
    assert (shots(DATABASE), kept()) == (3, [])


@pytest.mark.usefixtures("killed")
@pytest.mark.skipif(os.name == "nt", reason="Windows has no root")
def test_root_may_not_take_the_database_from_the_bots_user(kingsmark, monkeypatch):
    if os.geteuid() == 0:
        os.chown(DATABASE, 10001, -1)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert "as the bot's user" in kingsmark("restore", BACKUP).text


@pytest.mark.parametrize("release", [1, 2])
def test_an_earlier_releases_backup_is_restored_as_it_is(kingsmark, release):
    load_release(BACKUP, release)
    assert kingsmark("restore", BACKUP).status == Status.OK
    assert dump(DATABASE) == dump(BACKUP)
    assert "the next start brings" in kingsmark("doctor").text
