"""Database trouble, in words that a host or a player can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from bot.text.refusal import Refusal

UNREADABLE = (ValueError, TypeError, AttributeError, RecursionError, Refusal)
"""What parsing raises for a document that is not what was written."""
_LOCKED = "The database is locked by another program. Try again in a moment."
_CAUSES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full. Its host needs to free some space.",
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: "The database is read-only. Its host needs to allow writing to it.",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check its path and permissions.",
    sqlite3.SQLITE_IOERR: "The bot's disk reported an error. Its host needs to check it.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged. Its host needs to restore a backup.",
    sqlite3.SQLITE_NOTADB: "That file is not a SQLite database. Check the path.",
}


class StoreUnavailable(Exception):
    """The database cannot be used, for a reason outside the program."""

    def __init__(self, message: str, *, transient: bool = False) -> None:
        super().__init__(message)
        self.transient = transient


class Damaged(StoreUnavailable):
    """One of a campaign's documents cannot be read."""

    def __init__(self, campaign: int) -> None:
        super().__init__(
            "A stored record is damaged. A GM can use /gm repair, or the host kingsmark doctor."
        )
        self.campaign = campaign


@contextmanager
def reading(campaign: int) -> Iterator[None]:
    """Around the parsing of what is stored."""
    try:
        yield
    except UNREADABLE as error:
        raise Damaged(campaign) from error


@contextmanager
def explained() -> Iterator[None]:
    """Raise trouble with the file as StoreUnavailable. Anything else is a bug, and passes."""
    try:
        yield
    except sqlite3.Error as error:
        # The low byte of an extended result code is its primary code.
        if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StoreUnavailable(cause, transient=cause == _LOCKED) from error
        raise
