from datetime import date
from pathlib import Path

import pytest

from bot import config
from bot.cli.failure import Status
from bot.store import migrate
from tests.store.archery import SERVER, SHOOT, gm, open_table, query, set_up
from tests.store.calendar import APPLICATION, keep_house

DATABASE = Path("kingsmark.db")


@pytest.fixture
async def doctor(kingsmark, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "not.a.real-token")
    async with open_table(DATABASE) as table:
        await set_up(table)
        await table.handle(gm(), SHOOT)
    return lambda: kingsmark("doctor")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_healthy_host_passes_and_nothing_changes(doctor, tmp_path):
    before = contents(tmp_path)
    ran = doctor()
    assert ran.status == Status.OK
    assert [line.split()[0] for line in ran.text.splitlines()] == ["ok"] * 8
    assert "not.a.real-token" not in ran.text
    assert contents(tmp_path) == before


async def test_it_sees_what_a_running_bot_has_written(doctor):
    stopped = doctor()
    async with open_table(DATABASE) as table:
        await table.handle(gm(), SHOOT)
        running = doctor()
    assert running.status == Status.OK
    assert running.text != stopped.text
    assert running == doctor()


def test_a_fresh_folder_lacks_only_a_token_and_stays_empty(kingsmark, tmp_path):
    ran = kingsmark("doctor")
    assert ran.status == Status.FAILED
    assert "PROBLEM  Token" in ran.text
    assert "made on the first start" in ran.text
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("harm", "finding"),
    [
        ("PRAGMA user_version = 999", "newer version"),
        ("UPDATE characters SET doc = '{}' WHERE id = 2", "character 2: name is missing"),
        ("UPDATE servers SET settings = '['", "settings"),
        ("""UPDATE servers SET replacements = '{"nonsense": {"a": 1}}'""", "tables"),
        ("UPDATE journal SET doc = '{}' WHERE id = 3", "entry 3"),
        ("UPDATE journal SET changes = replace(changes, 'weapons', 'x')", "before-images 3"),
    ],
)
def test_it_names_what_the_bot_could_not_read(doctor, harm, finding):
    query(DATABASE, harm)
    ran = doctor()
    assert ran.status == Status.FAILED
    assert finding in ran.text


def test_it_sets_a_damaged_record_aside_only_when_asked(doctor, kingsmark):
    query(DATABASE, "UPDATE characters SET doc = '{oops' WHERE name = 'Butt'")
    assert "kingsmark doctor --set-aside" in doctor().text
    assert query(DATABASE, "SELECT doc FROM set_aside") == []
    assert kingsmark("doctor", "--set-aside").status == Status.OK
    assert query(DATABASE, "SELECT name, doc FROM set_aside") == [("Butt", "{oops")]
    assert query(DATABASE, "SELECT name FROM characters") == [("Archer",)]


def test_it_names_the_backup_that_was_made_last(doctor, monkeypatch):
    assert "Backups: none yet" in doctor().text
    for day in (date(2040, 1, 1), date(2030, 1, 1)):
        copy = config.load().backups.back_up(DATABASE, day)
    assert f"Backups: the newest is {copy.name}" in doctor().text
    monkeypatch.setenv("KINGSMARK_BACKUPS", "off")
    assert "Backups: turned off" in doctor().text


async def test_it_counts_down_a_removed_server(doctor):
    async with open_table(DATABASE) as table:
        await keep_house(table.database, range(3), present=[])
    text = doctor().text
    assert f"application {APPLICATION}" in text
    assert f"Server {SERVER} has removed the bot. Its data will be deleted in 28 days" in text


def test_it_finds_a_damaged_file(doctor):
    content = DATABASE.read_bytes()
    DATABASE.write_bytes(content[:8192] + b"\xff" * 4096 + content[12288:])
    assert "PROBLEM  Integrity: The database is damaged" in doctor().text


def test_a_migration_that_is_due_is_no_problem(doctor, monkeypatch):
    newer = [*migrate.scripts(), "SELECT 1"]
    monkeypatch.setattr(migrate, "scripts", lambda: newer)
    ran = doctor()
    assert ran.status == Status.OK
    assert f"the next start brings to {len(newer)}" in ran.text
