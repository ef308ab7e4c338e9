"""`kingsmark backup`: a copy of the database."""

from datetime import UTC, datetime

from bot.cli.locating import existing_database, new_file
from bot.store.backups import back_up


def backup(file: str | None) -> None:
    database = existing_database()
    dated = f"{database.name}.{datetime.now(UTC):%Y%m%d-%H%M%S}.bak"
    copy = new_file(file or database.parent, dated)
    back_up(database, copy)
    print(f"Saved {copy} ({copy.stat().st_size:,} bytes).")
