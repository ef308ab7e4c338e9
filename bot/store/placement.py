"""Refusing a database that would be corrupted by where it lies, or by what lies beside it."""

from pathlib import Path

from bot.store.errors import StoreUnavailable

_MOUNTS = Path("/proc/self/mounts")
_NETWORKED = {"nfs", "nfs4", "cifs", "smb3", "smbfs", "fuse.sshfs"}
_HEADER = b"SQLite format 3\0"
_JOURNAL_MODE_AT, _NOT_WAL = 18, b"\x01"


def check(database: Path) -> None:
    """Raises StoreUnavailable. Call it before this process connects: see `has_foreign_log`."""
    database = database.resolve()
    if _is_on_a_network_share(database):
        raise StoreUnavailable(
            f"{database} is on a network share, where SQLite can corrupt it. Set "
            f"KINGSMARK_DATABASE to a local file, and run: kingsmark restore {database}"
        )
    if has_foreign_log(database):
        raise StoreUnavailable(
            f"A backup was copied over {database}, and the old database's {database.name}-wal "
            "would corrupt it. Delete that -wal file, or run: kingsmark restore FILE"
        )


def has_foreign_log(database: Path) -> bool:
    """Whether it is a backup, which never has a write-ahead log, with one beside it all the same.

    It reads the file itself, which on POSIX drops every lock that this process has on it.
    """
    log = Path(f"{database.resolve()}-wal")
    try:
        if not log.stat().st_size:
            return False
        with database.open("rb") as file:
            header = file.read(_JOURNAL_MODE_AT + 1)
    except OSError:
        return False
    return header.startswith(_HEADER) and header[_JOURNAL_MODE_AT:] == _NOT_WAL


def _is_on_a_network_share(database: Path) -> bool:
    """Linux lists its mounts, and Windows resolves a share to a path with two backslashes."""
    try:
        mounts = [line.split() for line in _MOUNTS.read_text(errors="replace").splitlines()]
    except OSError:
        return database.drive.startswith("\\\\")
    kinds = {Path(folder.replace("\\040", " ")): kind for _, folder, kind, *_ in mounts}
    return next((kinds[above] for above in database.parents if above in kinds), "") in _NETWORKED
