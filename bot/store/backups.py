"""Copying a database, even one that is being written."""

import re
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple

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


class Rotation(NamedTuple):
    """A copy for each day, of which the newest few are kept."""

    folder: Path
    kept: int

    def back_up(self, path: Path, day: date) -> Path | None:
        """None if that day has its copy. Nothing is deleted until a new one is whole."""
        copy = self.folder / f"{path.name}.{day.isoformat()}.nightly.bak"
        if copy.exists():
            return None
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        back_up(path, copy)
        ours = re.compile(rf"{re.escape(path.name)}\.\d{{4}}-\d\d-\d\d\.nightly\.bak")
        copies = sorted(file for file in self.folder.iterdir() if ours.fullmatch(file.name))
        for old in copies[: -self.kept]:
            old.unlink()
        return copy
