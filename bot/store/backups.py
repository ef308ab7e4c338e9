"""Copying a database, even one that is being written."""

import glob
import re
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bot.store import errors, health


def back_up(path: Path, copy: Path, *, checked: bool = False) -> None:
    """Copy a database. With `checked`, a damaged one raises StoreUnavailable and leaves no copy."""
    with errors.explained(), closing(sqlite3.connect(health.read_only(path), uri=True)) as source:
        write_copy(source, copy, checked=checked)


def write_copy(source: sqlite3.Connection, copy: Path, *, checked: bool = False) -> None:
    """Write a consistent, self-contained copy. It has its name only once it is whole."""
    partial = copy.with_name(f"{copy.name}.partial")
    health.check_writable(partial)
    partial.unlink(missing_ok=True)
    try:
        partial.touch(0o600)  # It holds users' data and GMs' secrets.
        with errors.explained(), closing(sqlite3.connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
            if checked:
                health.check_integrity(target)
        partial.replace(copy)
    except OSError as error:
        raise errors.StoreUnavailable(f"Cannot write {copy}: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)


class Nightly(NamedTuple):
    number: int
    """Its place in the order made, which no clock can change. Release 2's have none, and are 0."""
    day: str
    file: Path


class Rotation(NamedTuple):
    """A copy for each day, of which the few that were made last are kept."""

    folder: Path
    kept: int

    def copies(self, path: Path) -> list[Nightly]:
        """This database's nightly backups, in the order that they were made."""
        if not self.folder.is_dir():
            return []
        ours = re.compile(rf"{re.escape(path.name)}\.(\d{{4}}-\d\d-\d\d)(?:\.(\d+))?\.nightly\.bak")
        return sorted(
            Nightly(int(match[2] or 0), match[1], file)
            for file in self.folder.iterdir()
            if (match := ours.fullmatch(file.name))
        )

    def back_up(self, path: Path, day: date) -> Path | None:
        """None if the last copy is that day's. Nothing is deleted until a new one proves sound."""
        earlier, today = self.copies(path), day.isoformat()
        if earlier and earlier[-1].day == today:
            return None
        number = earlier[-1].number + 1 if earlier else 1
        copy = self.folder / f"{path.name}.{today}.{number}.nightly.bak"
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        for left_by_a_kill in self.folder.glob(f"{glob.escape(path.name)}.*.nightly.bak.partial*"):
            left_by_a_kill.unlink()
        back_up(path, copy, checked=True)
        # The oldest go, but first any of the same date, so that a clock which swings between two
        # dates cannot push the others out.
        expendable = sorted(earlier, key=lambda old: old.day != today)
        for old in expendable[: max(0, len(earlier) + 1 - self.kept)]:
            old.file.unlink()
        return copy
