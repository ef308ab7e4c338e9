"""Which Discord application a database belongs to, and which servers have removed it.

A server's data is deleted only if the database's own application was in it and no longer is. So
no other application's token can start a countdown, even on a file that knows no application yet.
"""

import json
import sqlite3
from collections.abc import Collection
from typing import NamedTuple

from bot.store import campaigns, days
from bot.store.errors import StoreUnavailable
from bot.store.sql import Sql

REMOVED_SERVER_DAYS = 30
_OWNER = "(SELECT application_id FROM installation)"
_ABSENCES = f"""
SELECT guild_id,
    iif(application_id = {_OWNER}, max(0, removed_on + {REMOVED_SERVER_DAYS} - {days.TODAY}), NULL)
FROM memberships
WHERE iif(application_id = {_OWNER}, removed_on IS NOT NULL,
          application_id IS NULL OR {_OWNER} IS NOT NULL)
ORDER BY guild_id
"""  # noqa: S608


class Absence(NamedTuple):
    """A server that has data here, and that the database's application is not known to be in."""

    server: int
    days_left: int | None
    """None if that application was never seen in it, so that its data is kept."""

    def describe(self, application: int | None) -> str:
        """What will become of its data, and what the host can do about that."""
        if self.days_left is None:
            return (
                f"The bot has not been seen in server {self.server}, whose data is kept. Check the "
                "token, or invite the bot there. If that server is gone for good, start its "
                f"countdown with: kingsmark adopt {application or 'APPLICATION_ID'}"
            )
        left = "1 day" if self.days_left == 1 else f"{self.days_left} days"
        return (
            f"Server {self.server} has removed the bot. Its data will be deleted in {left}, "
            "unless the bot is invited back."
        )


async def admit(sql: Sql, application: int) -> None:
    """Give a new database to this application. Raises StoreUnavailable if it is another's."""
    await sql.run(
        """
        UPDATE installation SET application_id = ? WHERE application_id IS NULL
        AND NOT EXISTS (SELECT 1 FROM memberships WHERE application_id IS NULL)
        """,
        application,
    )
    [(owner,)] = await sql.rows(f"SELECT {_OWNER}")
    if owner not in {None, application}:
        raise StoreUnavailable(
            f"This database belongs to Discord application {owner}, and the token is for "
            f"application {application}. Nothing was changed. Correct DISCORD_TOKEN, or set "
            "KINGSMARK_DATABASE to another file. To move these games to the new application, "
            f"run: kingsmark adopt {application}"
        )


async def adopt(sql: Sql, application: int) -> None:
    """Give the database and all its servers to an application. Every countdown begins again."""
    await sql.run("UPDATE installation SET application_id = ?", application)
    await sql.run("UPDATE memberships SET application_id = ?, removed_on = NULL", application)


async def note(
    sql: Sql, application: int, present: Collection[int], only: int | None = None
) -> None:
    """Start the countdown of each server that the bot has left, and stop it for the rest.

    With `only`, nothing is known of any server but that one.
    """
    ids = json.dumps(list(present))
    await _claim_if_recognized(sql, application, ids)
    await sql.run(
        "REPLACE INTO memberships SELECT value, ?1, NULL FROM json_each(?2)", application, ids
    )
    await sql.run(
        "INSERT OR IGNORE INTO memberships SELECT coalesce(guild_id, id), ?, NULL FROM servers "
        "WHERE id",
        application,
    )
    await sql.run(
        f"""
        UPDATE memberships SET removed_on = {days.TODAY}
        WHERE removed_on IS NULL AND application_id = ?1 AND ?1 = {_OWNER}
        AND guild_id = coalesce(?3, guild_id) AND guild_id NOT IN (SELECT value FROM json_each(?2))
        """,  # noqa: S608
        application,
        ids,
        only,
    )


async def _claim_if_recognized(sql: Sql, application: int, present: str) -> None:
    """A file from before format 3 goes to the first application found in one of its servers."""
    claimed = await sql.rows(
        """
        UPDATE installation SET application_id = ?1 WHERE application_id IS NULL AND EXISTS (
            SELECT 1 FROM memberships
            WHERE application_id IS NULL AND guild_id IN (SELECT value FROM json_each(?2)))
        RETURNING id
        """,
        application,
        present,
    )
    if claimed:
        await sql.run(
            f"""
            UPDATE memberships SET application_id = ?, removed_on = {days.TODAY}
            WHERE application_id IS NULL AND removed_on IS NOT NULL
            """,  # noqa: S608
            application,
        )


async def absences(sql: Sql) -> list[Absence]:
    return list(map(Absence._make, await sql.rows(_ABSENCES)))


def inspect(connection: sqlite3.Connection) -> tuple[int | None, list[Absence]]:
    """The database's application and its absences, for a job that opens no Database."""
    [owner] = connection.execute(f"SELECT {_OWNER}").fetchone()
    return owner, list(map(Absence._make, connection.execute(_ABSENCES)))


async def purge_some(sql: Sql, server: int) -> bool:
    """Delete a batch of a server's data, if its countdown is over. Returns whether more remains."""
    if Absence(server, 0) not in await absences(sql):
        return False
    theirs = [campaign.id for campaign in await campaigns.of_server(sql, server)]
    for campaign in theirs:
        if await campaigns.delete_some_history(sql, campaign):
            return True
    await campaigns.delete(sql, theirs)
    await sql.run("DELETE FROM memberships WHERE guild_id = ?", server)
    return False


async def claim_greeting(sql: Sql, server_id: int) -> bool:
    """True the first time only."""
    return bool(
        await sql.rows(
            """
            INSERT INTO servers (id, greeted) VALUES (?, 1)
            ON CONFLICT (id) DO UPDATE SET greeted = 1 WHERE NOT greeted RETURNING id
            """,
            server_id,
        )
    )
