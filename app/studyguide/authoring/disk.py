"""Changes to the course folder that are whole or absent, even if the power fails."""

import errno
import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from studyguide.authoring.refusals import DiskError, EditError, ReadOnlyError

UNFINISHED = ".studyguide-saving-"


def read(file: Path) -> bytes | None:
    with _explained(file):
        return file.read_bytes() if file.is_file() else None


def write(file: Path, content: bytes, last_check: Callable[[], None] = lambda: None) -> None:
    """Replace or create `file`. Other programs take no lock, so `last_check` runs just before."""
    with _explained(file):
        require_writable(file)
        _make_folder(file.parent)
        for leftover in file.parent.glob(f"{UNFINISHED}*"):  # from a server killed in mid-save
            leftover.unlink(missing_ok=True)
        unfinished = file.with_name(UNFINISHED + secrets.token_hex(6))
        try:
            with unfinished.open("xb") as stream:
                if file.exists():
                    _take_permissions(unfinished, file.stat())
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            last_check()
            unfinished.replace(file)
        finally:
            unfinished.unlink(missing_ok=True)
        _sync(file.parent)


def move(file: Path, target: Path) -> None:
    with _explained(target):
        # Where the disk ignores case, a change of case finds the file itself in the way.
        if target.exists() and not target.samefile(file):
            raise EditError(f"There is already a file named {target.name} there.")
        _make_folder(target.parent)
        file.rename(target)
        _sync(target.parent)
        _sync(file.parent)


def remove(file: Path) -> None:
    with _explained(file):
        file.unlink()
        _sync(file.parent)


def require_writable(file: Path) -> None:
    """Renaming over a read-only file would succeed, but someone made it read-only on purpose."""
    if file.exists() and not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK)):
        raise _read_only(file)


def _take_permissions(file: Path, original: os.stat_result) -> None:
    if os.name == "posix":
        with suppress(PermissionError):  # only root may give a file away
            os.chown(file, -1, original.st_gid)
            os.chown(file, original.st_uid, -1)
    file.chmod(stat.S_IMODE(original.st_mode))


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir()
        _sync(folder.parent)


def _sync(folder: Path) -> None:
    """A new name is durable only once its folder is. Windows offers no way to ask for that."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _read_only(file: Path) -> ReadOnlyError:
    return ReadOnlyError(
        f"{file.name} or its folder is read-only for this server. "
        "Change the permissions, then try again."
    )


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        match error.errno:
            case errno.ENOSPC | errno.EDQUOT:
                raise DiskError(
                    f"The disk that holds the course is full, so {file.name} is unchanged. "
                    "Free some space, then try again."
                ) from error
            case errno.EACCES | errno.EPERM | errno.EROFS:
                raise _read_only(file) from error
            case errno.EEXIST | errno.ENOTDIR | errno.EISDIR:
                raise EditError(
                    f"A file and a folder would share a name at {file.name}."
                ) from error
        raise DiskError(f"The disk failed on {file.name}: {error.strerror}.") from error
