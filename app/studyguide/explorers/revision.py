"""A fingerprint of everything that explorers compute with."""

import hashlib
from functools import cache
from pathlib import Path

import numpy
import scipy

_PACKAGE = Path(__file__).parent.parent


@cache
def code_revision() -> str:
    """The same on every server that runs the same code, and different after any upgrade."""
    digest = hashlib.sha256(f"{numpy.__version__} {scipy.__version__}".encode())
    for layer in ("probability", "expressions", "explorers"):
        for path in sorted((_PACKAGE / layer).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
