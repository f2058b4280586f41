"""Hashes of text, values and code that are the same in every process."""

import hashlib
import zlib
from collections.abc import Collection
from functools import cache
from importlib.metadata import version
from pathlib import Path

# Those with a say in what a lecture or an explorer shows.
_LIBRARIES = ("markdown-it-py", "nh3", "numpy", "plotly", "pybtex", "pygments", "scipy")


def digest(text: str) -> str:
    """The text's SHA-256. Tokens are stored as this: being long and random, they need no salt."""
    return hashlib.sha256(text.encode()).hexdigest()


def fingerprint(*parts: object) -> str:
    """A short hash of the parts. The log names problems and mistakes by it: never change it."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=6).hexdigest()


def folder_fingerprint(folder: Path, suffixes: Collection[str]) -> str:
    files = sorted(file for file in folder.rglob("*") if file.suffix in suffixes)
    return fingerprint([zlib.crc32(file.read_bytes()) for file in files])


@cache
def code_revision() -> str:
    """A fingerprint of our code and its libraries' versions, which changes with any upgrade."""
    ours = folder_fingerprint(Path(__file__).parent, (".py", ".js"))
    return fingerprint(ours, [version(name) for name in _LIBRARIES])
