"""`kingsmark restore`: put a backup in the database's place."""

from datetime import UTC, datetime
from pathlib import Path

from bot import config
from bot.cli.failure import Failure
from bot.cli.locating import require_owner
from bot.store import restore as restoring
from bot.store import spare_copies


def restore(backup: Path) -> None:
    database = config.load().database
    if not backup.is_file():
        raise Failure(f"There is no file {backup}. kingsmark doctor names the newest backup.")
    if database.exists() and backup.samefile(database):
        raise Failure(f"{backup} is the database itself. Name a backup of it.")
    require_owner(database)
    kept = spare_copies.before_restore(database, f"{datetime.now(UTC):%Y%m%d-%H%M%S}")
    try:
        saved = restoring.restore(backup, database, kept)
    except restoring.Unsound as error:
        raise Failure(
            f"{backup} cannot be restored, so nothing was changed. Choose another backup.\n{error}"
        ) from error
    print(f"Restored {database} from {backup}.")
    if saved:
        print(f"What it replaced is kept for {spare_copies.SPARE_COPY_DAYS} days as {kept}")
