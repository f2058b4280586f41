"""What goes wrong in an expression, said in a sentence for its author."""

from collections.abc import Iterable

from studyguide.messages import did_you_mean


class ExpressionError(ValueError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        """Counted from 1 within the block that was read."""


def unknown(kind: str, name: str, known: Iterable[str], otherwise: str = "") -> ExpressionError:
    """The error for a misspelt name, with the nearest known one if any is close."""
    hint = did_you_mean(name, known, 0.6) or f" {otherwise}"
    return ExpressionError(f"Unknown {kind} “{name}”.{hint}".strip())
