"""Bringing a database file up to date, and copying one safely."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.store.errors import StoreUnavailable


def scripts() -> list[str]:
    """The migrations in order. The schema version is how many have been applied."""
    files = [file for file in resources.files("migrations").iterdir() if file.name.endswith(".sql")]
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent, self-contained copy. This is safe while the bot runs."""
    partial = copy.with_name(copy.name + ".partial")
    try:
        with (
            closing(sqlite3.connect(read_only(path), uri=True)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)


def migrate(path: Path, migrations: Sequence[str] | None = None) -> None:
    """Apply whatever is missing in one transaction, after a backup."""
    migrations = scripts() if migrations is None else migrations
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        found = version(connection)
        if found > len(migrations):
            raise StoreUnavailable(
                f"{path} was written by a newer version of the bot (schema {found}; this version "
                f"knows {len(migrations)}). Upgrade the bot, or restore a backup."
            )
        if not found and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StoreUnavailable(f"{path} holds another program's data. Choose another path.")
        connection.execute("PRAGMA journal_mode = WAL")
        if found == len(migrations):
            return
        if found:
            back_up(path, path.with_name(f"{path.name}.schema-{found}.bak"))
        # Before-images are in the old format, so undo cannot reach back past a migration.
        steps = [*migrations[found:], "UPDATE journal SET changes = NULL"]
        steps.append(f"PRAGMA user_version = {len(migrations)}")
        connection.executescript("BEGIN IMMEDIATE;\n" + "\n;\n".join(steps) + ";\nCOMMIT;")
