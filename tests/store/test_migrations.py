import sqlite3
from importlib import resources

import pytest

from bot.store import health
from bot.store.errors import StoreUnavailable
from bot.store.migrate import migrate, scripts
from tests.store.archery import dump, open_table, query, set_up

CURRENT = len(scripts())
NEXT = "ALTER TABLE servers ADD COLUMN motto TEXT; -- A script may end in a comment."


@pytest.fixture
async def played(path):
    async with open_table(path) as table:
        await set_up(table)
    return path


def version(path):
    return query(path, "PRAGMA user_version")[0][0]


def test_migrations_are_numbered_without_gaps():
    names = sorted(f.name for f in resources.files("migrations").iterdir() if ".sql" in f.name)
    assert [int(name[:4]) for name in names] == list(range(1, CURRENT + 1))


def test_a_new_database_is_made_with_its_folder_and_needs_no_backup(tmp_path):
    path = tmp_path / "odd #1 100%?" / "kingsmark.db"
    migrate(path)
    migrate(path)
    assert version(path) == CURRENT
    assert list(path.parent.iterdir()) == [path]


def test_a_migration_takes_a_backup_first(played):
    before = dump(played)
    migrate(played, [*scripts(), NEXT])
    backup = played.with_name(f"kingsmark.db.schema-{CURRENT}.bak")
    assert (dump(backup), version(backup)) == (before, CURRENT)
    assert (query(played, "SELECT motto FROM servers"), version(played)) == ([(None,)], CURRENT + 1)


def test_a_migration_drops_the_before_images_and_keeps_the_log(played):
    migrate(played, [*scripts(), NEXT])
    assert query(played, "SELECT count(*), count(changes) FROM journal") == [(2, 0)]


def test_migrations_are_applied_all_or_not_at_all(played):
    before = dump(played)
    with pytest.raises(sqlite3.OperationalError, match="nowhere"):
        migrate(played, [*scripts(), NEXT, "DELETE FROM characters; DELETE FROM nowhere;"])
    assert (dump(played), version(played)) == (before, CURRENT)


def test_no_migration_runs_if_the_backup_cannot_be_made(played):
    played.with_name(f"kingsmark.db.schema-{CURRENT}.bak").mkdir()
    with pytest.raises(StoreUnavailable, match="Cannot write"):
        migrate(played, [*scripts(), NEXT])
    assert version(played) == CURRENT


def test_a_database_from_a_newer_version_is_refused_untouched(played):
    migrate(played, [*scripts(), NEXT])
    before = played.read_bytes()
    with pytest.raises(StoreUnavailable, match=r"newer version.*Upgrade"):
        migrate(played)
    assert played.read_bytes() == before


@pytest.mark.parametrize("its_version", [0, 1])
def test_another_programs_database_is_refused_untouched(path, its_version):
    query(path, "CREATE TABLE recipes (name)")
    query(path, f"PRAGMA user_version = {its_version}")
    before = path.read_bytes()
    with pytest.raises(StoreUnavailable, match="another program"):
        migrate(path)
    assert path.read_bytes() == before


def test_an_old_sqlite_is_refused_before_a_file_is_made(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreUnavailable, match=r"3\.35"):
        migrate(path)
    assert not path.exists()


def test_a_file_that_this_user_cannot_write_is_refused(played, monkeypatch):
    # The tests may run as root, whom no file mode stops.
    monkeypatch.setattr(health.os, "access", lambda target, _: target != played)
    with pytest.raises(StoreUnavailable, match="cannot write"):
        migrate(played)
