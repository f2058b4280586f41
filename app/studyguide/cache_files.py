"""Writing to the cache folder, which other processes read at any moment."""

import secrets
from contextlib import suppress
from pathlib import Path


def keep(file: Path, content: bytes) -> None:
    """The file appears whole or not at all. A failure only costs the work of making it again."""
    draft = file.with_stem(secrets.token_hex(6))
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
