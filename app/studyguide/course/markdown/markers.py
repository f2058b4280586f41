"""Stand-ins that pass through Markdown and the sanitiser unchanged."""

import re
import secrets

# No author can type, or spell with entities, a marker that holds this.
_SECRET = secrets.token_hex(4)


class Markers:
    """Numbered markers. They open and close with punctuation, as `$x$` does, for emphasis' sake."""

    def __init__(self, letter: str) -> None:
        self._opening = f"⸄{_SECRET}{letter}"
        self.pattern = re.compile(rf"{self._opening}(\d+)⸅")

    def make(self, number: int) -> str:
        return f"{self._opening}{number}⸅"


CLAIM = Markers("c")
PIECE = Markers("p")
