"""What goes wrong in an expression, said in a sentence for its author."""

from collections.abc import Iterable
from difflib import get_close_matches


class ExpressionError(ValueError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        """Counted from 1 within the block that was read."""


def unknown(kind: str, name: str, known: Iterable[str], otherwise: str = "") -> ExpressionError:
    """The error for a misspelt name, with the nearest known one if any is close."""
    spellings = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), spellings, n=1)
    hint = f"Did you mean “{spellings[nearest[0]]}”?" if nearest else otherwise
    return ExpressionError(f"Unknown {kind} “{name}”. {hint}".strip())
