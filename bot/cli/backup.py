"""`kingsmark backup`: a copy of the database."""

from datetime import UTC, datetime
from pathlib import Path

from bot.cli.failure import Failure
from bot.cli.locating import existing_database
from bot.store.backups import back_up


def backup(copy: Path | None) -> None:
    database = existing_database()
    copy = copy or database.parent
    if copy.is_dir():
        copy /= f"{database.name}.{datetime.now(UTC):%Y%m%d-%H%M%S}.bak"
    if copy.exists():
        raise Failure(f"{copy} exists already. Choose another name, or delete it first.")
    if not copy.parent.is_dir():
        raise Failure(f"There is no folder {copy.parent}. Create it, or choose another.")
    back_up(database, copy)
    print(f"Saved {copy} ({copy.stat().st_size:,} bytes).")
