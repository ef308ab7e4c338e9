"""The copies that a migration or a restore leaves beside the database, so that it can be reversed.

They hold what users may have deleted since, so they expire.
"""

import itertools
import json
import re
from pathlib import Path

from bot.store.sql import Sql

SPARE_COPY_DAYS = 30


def before_migration(database: Path, schema: int) -> Path:
    return database.with_name(f"{database.name}.schema-{schema}.bak")


def before_restore(database: Path, label: str) -> Path:
    """A name that no earlier restore has taken, even at the same time by the clock."""
    taken = [copy.name for copy in beside(database)]
    labels = itertools.chain([label], (f"{label}-{number}" for number in itertools.count(2)))
    names = (f"{database.name}.replaced-{unique}.bak" for unique in labels)
    return database.with_name(
        next(name for name in names if not any(old.startswith(name) for old in taken))
    )


def beside(database: Path) -> list[Path]:
    """All that there are, with any of SQLite's own files that were kept with one."""
    if not database.parent.is_dir():
        return []
    ours = re.compile(rf"{re.escape(database.name)}\.(schema|replaced)-[\d-]+\.bak(-\w+)?")
    return sorted(file for file in database.parent.iterdir() if ours.fullmatch(file.name))


async def expired(sql: Sql, copies: list[Path], today: int) -> list[Path]:
    """Note the day on which each copy was first found, and return those whose time is up."""
    names = json.dumps([copy.name for copy in copies])
    await sql.run(
        "DELETE FROM spare_copies WHERE name NOT IN (SELECT value FROM json_each(?))", names
    )
    await sql.run(
        "INSERT OR IGNORE INTO spare_copies SELECT value, ? FROM json_each(?)", today, names
    )
    found_on = dict(await sql.rows("SELECT name, found_on FROM spare_copies"))
    return [copy for copy in copies if today - found_on[copy.name] >= SPARE_COPY_DAYS]
