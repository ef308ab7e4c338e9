"""`kingsmark doctor`: what would stop the bot from running. It is offline."""

import asyncio
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot import config
from bot.cli.failure import Failure
from bot.dispatch import audit, damage
from bot.store import health, membership, migrate, placement
from bot.store.backups import Rotation
from bot.store.database import Database
from bot.store.errors import StoreUnavailable

_FAULTS_SHOWN = 5


def doctor(*, set_aside: bool = False) -> None:
    """It changes nothing, unless it is to set damaged records aside."""
    settings = config.load()
    path = settings.database
    well = [_report("Token", partial(_token, settings)), _report("SQLite", health.check_sqlite)]
    can_be_opened = _report("Database", partial(_location, path))
    well += [can_be_opened, _report("Backups", partial(_backups, settings.backups, path))]
    if can_be_opened and path.is_file():
        # Each of these makes sense only once the one before it has passed.
        stages = {"Schema": _schema, "Integrity": _integrity}
        stages |= {"Set aside": _set_aside} if set_aside else {}
        stages |= {"Servers": _servers, "Documents": _documents}
        well.append(all(_report(name, partial(stage, path)) for name, stage in stages.items()))
    if not all(well):
        raise Failure("Put right each PROBLEM above, and run this again.")


def _report(name: str, examine: Callable[[], str]) -> bool:
    try:
        print(f"ok       {name}: {examine()}")
    except (config.ConfigError, StoreUnavailable) as error:
        print(f"PROBLEM  {name}: {error}")
        return False
    return True


def _token(settings: config.Config) -> str:
    settings.require_token()
    return "set (only Discord can say whether it is valid)"


def _location(path: Path) -> str:
    health.check_writable(path)
    placement.check(path)
    return f"{path.resolve()} {'is writable' if path.exists() else 'is made on the first start'}"


def _backups(backups: Rotation | None, path: Path) -> str:
    if not backups:
        return "turned off by KINGSMARK_BACKUPS, so none are made"
    health.check_writable(backups.folder / "copy")
    policy = f"the last {backups.kept} are kept in {backups.folder.resolve()}"
    try:
        copies = backups.copies(path)
    except OSError as error:
        raise StoreUnavailable(f"Cannot read {backups.folder}: {error.strerror}.") from error
    if not copies:
        return f"none yet. One is made each day that the bot runs, and {policy}"
    return f"the newest is {copies[-1].file.name}, and {policy}"


def _servers(path: Path) -> str:
    with health.inspecting(path) as connection:
        if migrate.version(connection) < len(migrate.scripts()):
            return "not checked until the next start has migrated them"
        application, absences = membership.inspect(connection)
    owner = f"those of application {application}" if application else "no application is known yet"
    return "\n  ".join([owner, *(absence.describe(application) for absence in absences)])


def _schema(path: Path) -> str:
    found, known = migrate.stored_version(path), len(migrate.scripts())
    return f"version {found}" + (
        f", which the next start brings to {known}" if found < known else ""
    )


def _integrity(path: Path) -> str:
    with health.inspecting(path) as connection:
        health.check_integrity(connection)
    return "no damage found"


def _set_aside(path: Path) -> str:
    migrate.migrate(path)
    with health.inspecting(path) as connection:
        found = audit.unreadable(health.documents(connection))
    asyncio.run(_sweep(path, {one.campaign or one.server for one in found}))
    return f"{len(found)} moved out of play. Each campaign's GM is told, and has /gm repair"


async def _sweep(path: Path, campaigns: set[int]) -> None:
    database = await Database.open(path)
    try:
        for campaign in campaigns:
            await damage.sweep(database, campaign, random.SystemRandom())
    finally:
        await database.close()


def _documents(path: Path) -> str:
    with health.inspecting(path) as connection:
        if migrate.version(connection) < len(migrate.scripts()):
            return "not checked until the next start has migrated them"
        count, faults = audit.read_all(health.documents(connection))
    if faults:
        summary = f"{len(faults)} of {count} cannot be read. Run: kingsmark doctor --set-aside"
        raise StoreUnavailable("\n  ".join([summary, *faults[:_FAULTS_SHOWN]]))
    return f"all {count} can be read"
