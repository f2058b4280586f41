"""Writing to the cache folder, which other processes read at any moment."""

import secrets
from contextlib import suppress
from pathlib import Path


def keep(file: Path, content: bytes) -> None:
    """Write the file atomically. Errors are ignored, since the content can be made again."""
    draft = file.with_stem(secrets.token_hex(6))
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
