"""The files that a job reads and writes."""

import os
from pathlib import Path

from bot import config
from bot.cli.failure import Failure, Status
from bot.store import migrate, placement


def existing_database() -> Path:
    database = config.load().database
    if not database.is_file():
        raise Failure(
            f"There is no database at {database.resolve()}. Run this where .env is, or set "
            "KINGSMARK_DATABASE.",
            Status.MISCONFIGURED,
        )
    placement.check(database)
    migrate.stored_version(database)
    return database


def require_owner(database: Path) -> None:
    """Refuse to leave files of root's where the bot, as another user, could not write to them."""
    if not (hasattr(os, "geteuid") and os.geteuid() == 0):
        return
    database = database.resolve()
    existing = next(path for path in (database, *database.parents) if path.exists())
    if existing.stat().st_uid != 0:
        raise Failure(
            f"{existing} belongs to another user. Run this as the bot's user, not as root.",
            Status.MISCONFIGURED,
        )


def new_file(given: str | Path, default_name: str) -> Path:
    """The file that was named, or one in the folder that was. It must not exist yet."""
    path = Path(given)
    if path.is_dir() or str(given).endswith(("/", os.sep)):
        path /= default_name
    if path.exists():
        raise Failure(f"{path} exists already. Choose another name, or delete it first.")
    if not path.parent.is_dir():
        raise Failure(f"There is no folder {path.parent}. Create it, or choose another.")
    return path
