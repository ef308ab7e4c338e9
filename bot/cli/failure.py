"""How a job ends badly: a short message, and a status that a service manager can act on."""

from enum import IntEnum


class Status(IntEnum):
    """75 and 78 are EX_TEMPFAIL and EX_CONFIG of sysexits.h."""

    OK = 0
    FAILED = 1
    TRY_LATER = 75
    MISCONFIGURED = 78
    """Starting again cannot help until someone changes something."""
    INTERRUPTED = 130


class Failure(Exception):
    """The message names the cause and the fix."""

    def __init__(self, message: str, status: Status = Status.FAILED) -> None:
        super().__init__(message)
        self.status = status
