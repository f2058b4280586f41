"""What goes wrong in an expression, said in a sentence for its author."""

from collections.abc import Callable, Iterable

from studyguide.messages import did_you_mean


class ExpressionError(ValueError):
    """A fault in an expression. `hint` suggests a correction: a search, so run only on demand."""

    def __init__(self, fault: str, line: int = 1, hint: Callable[[], str] = str) -> None:
        super().__init__(fault)
        self.fault = fault
        self.hint = hint
        self.line = line
        """Counted from 1 within the block that was read."""

    @property
    def message(self) -> str:
        return self.fault + self.hint()

    def __str__(self) -> str:
        return self.message


def unknown(kind: str, name: str, known: Iterable[str], otherwise: str = "") -> ExpressionError:
    """The error for a misspelt name, with the nearest known one if any is close."""
    names = list(known)

    def hint() -> str:
        return did_you_mean(name, names, 0.6) or f" {otherwise}".rstrip()

    return ExpressionError(f"Unknown {kind} “{name}”.", hint=hint)
