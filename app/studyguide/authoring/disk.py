"""Safe access to the course folder.

`locate` confines the editor to the folder's own source files. Writes are atomic and synced, so a
power cut leaves either the old file or the new one.
"""

import errno
import os
import re
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from studyguide.authoring.errors import DiskError, EditError, MissingError, ReadOnlyError
from studyguide.course.folder.config import CONFIG
from studyguide.course.folder.files import SourceError, inside, is_markdown
from studyguide.course.loading.snapshot import MACROS

UNFINISHED = ".studyguide-saving-"
LONGEST_NAME = 255  # bytes, on the common file systems
LONGEST_PATH = 1000
_UNUSABLE = re.compile(r"[\x00-\x1f\\]")


def is_source(path: str) -> bool:
    return is_markdown(path) or path in (CONFIG, MACROS)


def locate(folder: Path, path: str, allowed: Callable[[str], bool] = is_source) -> Path:
    """Resolve `path` inside `folder`. Both its name and any symlink's target must be `allowed`."""
    refusal = MissingError("The course has no such file, or the editor may not open it.")
    if not (_is_plain(path) and allowed(path)):
        raise refusal
    try:
        file = inside(folder, path)
    except SourceError:
        raise refusal from None
    real = file.relative_to(folder.resolve()).as_posix()
    if not (_is_plain(real) and allowed(real)):
        raise refusal
    return file


def _is_plain(path: str) -> bool:
    """Whether `path` is relative and normalised, with no `..` or dot-folder such as `.git`."""
    encoded = path.encode(errors="replace")
    return (
        len(encoded) <= LONGEST_PATH
        and not _UNUSABLE.search(path)
        and all(0 < len(part) <= LONGEST_NAME and part[:1] != b"." for part in encoded.split(b"/"))
    )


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
        require_free(target, file)
        _make_folder(target.parent)
        file.rename(target)
        _sync(target.parent)
        _sync(file.parent)


def remove(file: Path) -> None:
    with _explained(file):
        file.unlink()
        _sync(file.parent)


def require_free(target: Path, file: Path) -> None:
    """Refuse to move `file` onto another. Where case is ignored, `target` may be `file` itself."""
    if target.exists() and not target.samefile(file):
        raise EditError(f"There is already a file named {target.name} there.")


def require_writable(file: Path) -> None:
    """Refuse a read-only file. Renaming over it would succeed, against its owner's wish."""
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
    """Flush a folder, which makes its new names durable. Windows has no way to do so."""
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
    """Turn an `OSError` into an `EditError` that says what to do."""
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
