"""Putting a backup in the database's place."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.store import backups, errors, health, lock, migrate, placement
from bot.store.errors import StoreUnavailable

_LOGS = ("-wal", "-journal")
"""SQLite applies a file with such an ending to whatever database has the rest of its name."""


class Unsound(Exception):
    """The file is no backup that this version can use. The message says why."""


def restore(backup: Path, database: Path, kept: Path) -> bool:
    """Replace the database, which may be damaged or missing, and save what was there as `kept`.

    Returns whether there was anything to save. If it raises, the games are as they were.
    """
    database = database.resolve()
    incoming = _with_ending(database, ".incoming")
    with lock.held(database):
        try:
            with _opened_if_sound(backup) as source:
                backups.write_copy(source, incoming)
            saved = _save_as_it_is(database, kept)
            if _is_open_elsewhere(database):
                _delete(kept, "", *_LOGS)
                raise lock.in_use(database)
            _delete(database, *_LOGS, "-shm")
            incoming.replace(database)
        except OSError as error:
            raise StoreUnavailable(
                f"Cannot replace {database}: {error.strerror}. Check the disk and its permissions."
            ) from error
        finally:
            incoming.unlink(missing_ok=True)
    _fold_in_log(kept)
    return saved


@contextmanager
def _opened_if_sound(backup: Path) -> Iterator[sqlite3.Connection]:
    opening = health.inspecting(backup, ignore_log=placement.has_foreign_log(backup))
    with ExitStack() as stack:
        try:
            with errors.explained():
                connection = stack.enter_context(opening)
                _check(connection, backup)
        except (StoreUnavailable, sqlite3.DatabaseError) as error:
            raise Unsound(str(error)) from error
        yield connection


def _check(connection: sqlite3.Connection, backup: Path) -> None:
    scripts = migrate.scripts()
    version = migrate.checked_version(connection, backup, len(scripts))
    if not version:
        raise Unsound("It is empty.")
    health.check_integrity(connection)
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n;\n".join(scripts[:version]))
        if missing := _tables(model) - _tables(connection):
            raise Unsound(f"It lacks these tables: {', '.join(sorted(missing))}.")


def _tables(connection: sqlite3.Connection) -> set[str]:
    rows = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in rows}


def _save_as_it_is(database: Path, kept: Path) -> bool:
    """Byte for byte, since SQLite could not copy a damaged file, and might damage it further."""
    endings = [ending for ending in ("", *_LOGS) if _with_ending(database, ending).exists()]
    try:
        for ending in endings:
            _with_ending(kept, ending).touch(0o600)
            shutil.copyfile(_with_ending(database, ending), _with_ending(kept, ending))
    except OSError:
        _delete(kept, *endings)
        raise
    return bool(endings)


def _is_open_elsewhere(database: Path) -> bool:
    """Finds those that take no lock of ours, such as an older release of the bot."""
    if not database.exists():
        return False
    try:
        with errors.explained(), closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except StoreUnavailable as error:
        return error.transient
    except sqlite3.DatabaseError:
        pass  # It is too damaged for anyone to have opened.
    return False


def _fold_in_log(kept: Path) -> None:
    """Make one file of a sound database and its write-ahead log, so that they cannot be parted."""
    if not (kept.exists() and kept.stat().st_size and _with_ending(kept, "-wal").exists()):
        return
    if placement.has_foreign_log(kept):
        return
    folded = _with_ending(kept, ".folded")
    with suppress(StoreUnavailable, sqlite3.DatabaseError):
        backups.back_up(kept, folded, checked=True)
        folded.replace(kept)
        _delete(kept, *_LOGS)
    _delete(kept, "-shm")


def _with_ending(file: Path, ending: str) -> Path:
    return file.with_name(file.name + ending)


def _delete(file: Path, *endings: str) -> None:
    for ending in endings:
        _with_ending(file, ending).unlink(missing_ok=True)
