"""The database, for a job that must not make a new one."""

from pathlib import Path

from bot import config
from bot.cli.failure import Failure, Status


def existing_database() -> Path:
    database = config.load().database
    if not database.is_file():
        raise Failure(
            f"There is no database at {database.resolve()}. Run this where .env is, or set "
            "KINGSMARK_DATABASE.",
            Status.MISCONFIGURED,
        )
    return database
