"""Rendered lectures on disk, so that a restart need not render them again.

There is one file to a lecture, replaced whole. Any fault in it only costs a rendering.
"""

import pickle
import secrets
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from studyguide.course.markdown.rendered import Rendered
from studyguide.course.maths import katex
from studyguide.fingerprints import code_revision, fingerprint


@cache
def renderer_version() -> str:
    """Changes with any code that has a say in how a lecture is rendered."""
    return fingerprint(code_revision(), zlib.crc32(katex.SCRIPT.read_bytes()))


def _first_line() -> bytes:
    return f"{renderer_version()}\n".encode()


def write_whole(file: Path, content: bytes) -> None:
    """Write the file atomically. Errors are ignored, since the content can be made again."""
    draft = file.with_stem(secrets.token_hex(6))
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, path: str) -> tuple[str, Rendered] | None:
        """The last rendering of this lecture, with the key that it was written under."""
        try:
            with self._file(path).open("rb") as file:
                if file.readline() != _first_line():
                    return None
                packed = file.read()
            key, rendered = pickle.loads(zlib.decompress(packed))  # zlib checks it is whole
        except (OSError, ValueError, zlib.error, pickle.UnpicklingError):
            return None
        return key, rendered

    def write(self, path: str, key: str, rendered: Rendered) -> None:
        packed = zlib.compress(pickle.dumps((key, rendered)), level=1)
        write_whole(self._file(path), _first_line() + packed)

    def keep_only(self, paths: Iterable[str]) -> None:
        wanted = {self._file(path).name for path in paths}
        with suppress(OSError):
            for file in self._folder.glob("*.lecture"):
                if file.name not in wanted:
                    file.unlink(missing_ok=True)

    def _file(self, path: str) -> Path:
        return self._folder / f"{fingerprint(path)}.lecture"
