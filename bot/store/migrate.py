"""Bringing a database file up to date."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.store import health, spare_copies
from bot.store.backups import back_up
from bot.store.errors import StoreUnavailable, explained

_APPLICATION_ID = int.from_bytes(b"KING")
"""Written in the file's header, so that another program's database is never taken for ours."""


def scripts() -> list[str]:
    """The migrations in order. The schema version is how many have been applied."""
    files = [file for file in resources.files("migrations").iterdir() if file.name.endswith(".sql")]
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def checked_version(connection: sqlite3.Connection, path: Path, known: int) -> int:
    """The schema version, if this is a database that `known` migrations can bring up to date."""
    found = version(connection)
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID
    if not ours and (found or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise StoreUnavailable(f"{path} holds another program's data. Choose another path.")
    if found > known:
        raise StoreUnavailable(
            f"{path} was written by a newer version of the bot (schema {found}; this version "
            f"knows {known}). Upgrade the bot, or restore a backup."
        )
    return found


def stored_version(path: Path) -> int:
    """The schema version of a file that should have a game in it. Nothing is changed."""
    with health.inspecting(path) as connection:
        if found := checked_version(connection, path, len(scripts())):
            return found
    raise StoreUnavailable(f"{path} is empty. Restore a backup, or delete it to start afresh.")


def migrate(path: Path, migrations: Sequence[str] | None = None) -> None:
    """Create the file, or back it up and apply whatever is missing in one transaction."""
    migrations = scripts() if migrations is None else migrations
    health.check_sqlite()
    health.check_writable(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # SQLite's two files beside it take the same rights.
    except OSError as error:
        raise StoreUnavailable(f"Cannot create {path}: {error.strerror}.") from error
    with explained(), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        found = checked_version(connection, path, len(migrations))
        connection.execute("PRAGMA journal_mode = WAL")
        if found == len(migrations):
            return
        if found:
            back_up(path, spare_copies.before_migration(path, found))
        steps = [
            "BEGIN IMMEDIATE",
            *migrations[found:],
            # Before-images are in the old format, so undo cannot reach back past a migration.
            "UPDATE journal SET changes = NULL WHERE changes IS NOT NULL",
            "UPDATE installation SET migrated_after = (SELECT coalesce(max(id), 0) FROM journal)",
            f"PRAGMA application_id = {_APPLICATION_ID}",
            f"PRAGMA user_version = {len(migrations)}",
            "COMMIT",
        ]
        connection.executescript("\n;\n".join(steps))
