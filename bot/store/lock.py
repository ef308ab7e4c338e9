"""One bot to a database, and none while it is restored or adopted."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store import health
from bot.store.errors import StoreUnavailable


def in_use(database: Path) -> StoreUnavailable:
    return StoreUnavailable(
        f"{database} is in use: a bot is running on it, or another program has it open. "
        "Stop that first.",
        transient=True,
    )


@contextmanager
def held(database: Path) -> Iterator[None]:
    """Raises StoreUnavailable if another has the lock. The system frees a killed process's."""
    health.check_writable(database)
    lock = FileLock(f"{database.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise in_use(database) from None
    except OSError as error:
        raise StoreUnavailable(
            f"Cannot lock {lock.lock_file}: {error.strerror}. Check its permissions."
        ) from error
    try:
        yield
    finally:
        lock.release()
