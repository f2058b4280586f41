"""What goes wrong with the database, as sentences that anyone may be shown."""

import errno
import sqlite3


class StoreError(Exception):
    """The progress database could not do what was asked. Nothing was half done."""


class LimitError(StoreError):
    """A cap on the database's growth was reached."""


FULL = (
    "The disk that holds the progress data is full, so nothing can be saved until space is freed."
)
READ_ONLY = (
    "The progress data is read-only or cannot be opened, so nothing can be saved. "
    "Check the permissions of the data folder."
)
LOCKED = "The progress database is busy or locked by another program. Try again in a moment."
DAMAGED = "The progress database is damaged, or is not a database. Restore it from a backup."
DISK_FAULT = "The progress data could not be read or written. The disk may be full or failing."
NO_DATA = "It holds no progress data."
NO_FOLDER = "The data folder has gone, or is a file."
UNREACHABLE = "The progress database cannot be reached. Try again in a moment."
DENIED = "The database is read-only or does not allow this user to write, so nothing can be saved."

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_PROTOCOL: LOCKED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_IOERR: DISK_FAULT,
}
# Whole codes, then classes: https://www.postgresql.org/docs/current/errcodes-appendix.html
_BY_SQLSTATE = {
    "53100": FULL,
    "25006": DENIED,
    "42501": DENIED,
    "55P03": LOCKED,
    "57014": LOCKED,
    "40": LOCKED,
    "08": UNREACHABLE,
    "53": UNREACHABLE,
    "57": UNREACHABLE,
    "58": DISK_FAULT,
    "XX": DAMAGED,
}
_BY_ERRNO = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EACCES: READ_ONLY,
    errno.EPERM: READ_ONLY,
    errno.EROFS: READ_ONLY,
    errno.ENOENT: NO_FOLDER,
    errno.ENOTDIR: NO_FOLDER,
    errno.EEXIST: NO_FOLDER,
}


def explain(error: BaseException | None) -> str | None:
    """The sentence for a fault in the database's surroundings; None for a mistake in our code."""
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0, DISK_FAULT)
    if isinstance(error, sqlite3.Error):
        # The low byte of an extended result code is its primary code.
        return _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if state := getattr(error, "sqlstate", None):
        return _BY_SQLSTATE.get(state) or _BY_SQLSTATE.get(state[:2])
    # A connection that was refused or cut has no SQLSTATE, since no server answered.
    kinds = {kind.__name__ for kind in type(error).__mro__}
    return UNREACHABLE if "OperationalError" in kinds else None
