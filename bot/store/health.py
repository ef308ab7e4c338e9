"""Examining SQLite and a database file, without changing the file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.store.errors import StoreUnavailable, explained
from bot.store.sql import as_text

_FIRST_WITH_RETURNING = (3, 35)


class Stored(NamedTuple):
    kind: str
    server: int
    id: int
    text: str
    campaign: int = 0
    """0 for a server's first."""


DOCUMENTS = {
    "settings": ("servers", "settings", "id", "id"),
    "tables": ("servers", "replacements", "id", "id"),
    "party": ("servers", "party", "id", "id"),
    "map": ("maps", "layout", "server_id", "rowid"),
    "character": ("characters", "doc", "server_id", "id"),
    "scene": ("scenes", "doc", "server_id", "id"),
    "site": ("sites", "doc", "server_id", "id"),
    "entry": ("journal", "doc", "server_id", "id"),
    "before-images": ("journal", "changes", "server_id", "id"),
}
"""Where each kind is kept: its table and column, and the columns for its campaign and its id."""
_EACH_KIND = " UNION ALL ".join(
    f"SELECT '{kind}' AS kind, {campaign} AS server_id, {key} AS id, "  # noqa: S608
    f"CAST({column} AS TEXT) AS text FROM {table} WHERE {column} IS NOT NULL"
    for kind, (table, column, campaign, key) in DOCUMENTS.items()
)
EVERY_DOCUMENT = f"""
SELECT kind, coalesce(guild_id, server_id), found.id, text, iif(guild_id, server_id, 0)
FROM ({_EACH_KIND}) AS found LEFT JOIN servers ON servers.id = server_id
"""  # noqa: S608


def read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def check_sqlite() -> str:
    """Returns the version."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT value FROM json_each('[]')")
            has_json = True
        except sqlite3.OperationalError:
            has_json = False
    if sqlite3.sqlite_version_info < _FIRST_WITH_RETURNING or not has_json:
        raise StoreUnavailable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or later "
            "with JSON. Use a newer Python, such as one from: uv python install"
        )
    return sqlite3.sqlite_version


def check_writable(path: Path) -> None:
    """The folder counts too, because SQLite keeps two more files beside the database."""
    try:
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        misplaced = path.is_dir() or not folder.is_dir()
    except StopIteration:
        misplaced = True
    except OSError as error:
        raise StoreUnavailable(f"Cannot use {path}: {error.strerror}.") from error
    if misplaced:
        raise StoreUnavailable(f"{path} cannot be a file. Choose another path.")
    for needed in (folder, path):
        if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
            raise StoreUnavailable(
                f"This user cannot write to {needed}. Allow that, or choose another path."
            )


@contextmanager
def inspecting(path: Path, *, ignore_log: bool = False) -> Iterator[sqlite3.Connection]:
    # With no log beside it, nothing has it open, and `immutable` keeps SQLite from making one.
    idle = ignore_log or not Path(f"{path.resolve()}-wal").exists()
    uri = read_only(path) + ("&immutable=1" if idle else "")
    with explained(), closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.text_factory = as_text
        yield connection


def check_integrity(connection: sqlite3.Connection) -> None:
    [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise StoreUnavailable(f"The database is damaged ({verdict}). Restore a backup.")


def documents(connection: sqlite3.Connection) -> Iterator[Stored]:
    return map(Stored._make, connection.execute(EVERY_DOCUMENT))
