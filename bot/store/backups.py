"""Copying a database, even one that is being written."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import errors, health


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent, self-contained copy. It has its name only once it is whole."""
    partial = copy.with_name(f"{copy.name}.partial")
    health.check_writable(partial)
    partial.unlink(missing_ok=True)
    try:
        partial.touch(0o600)  # It holds users' data and GMs' secrets.
        with (
            errors.explained(),
            closing(sqlite3.connect(health.read_only(path), uri=True)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.replace(copy)
    except OSError as error:
        raise errors.StoreUnavailable(f"Cannot write {copy}: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)
