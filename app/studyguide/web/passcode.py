"""The one shared word that closes a site, and the cookie that shows a browser has given it."""

import hmac
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from studyguide.fingerprints import fingerprint

WINDOW = timedelta(minutes=1)
MOST_FROM_ONE_BROWSER = 10
FREE_FOR_EVERYONE = 10
SECONDS_FOR_EACH = 0.1
LONGEST_DELAY_SECONDS = 3.0

_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


def normalise(text: str) -> str:
    """Undo what phones and copying do to a word: capitals, spaces, curled quotes and dashes."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_PUNCTUATION)
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


class Passcode:
    """Checks a typed passcode, and the cookie that a browser gets for it.

    The cookie is the word signed with the store's key. So every server accepts it, a new word
    cancels it, and a guess cannot be tried by making one.
    """

    def __init__(self, word: str, key: str) -> None:
        self._key = key.encode()
        self.cookie_name = f"studyguide-pass-{fingerprint(key)}"
        self.cookie_value = self._sign(word)
        self._cookies = re.compile(rf"{self.cookie_name}(?:-frame)?=([0-9a-f]{{64}})")
        self.guesses = WrongGuesses()

    def matches(self, typed: str) -> bool:
        return hmac.compare_digest(self._sign(typed), self.cookie_value)

    def is_in(self, cookie_header: str) -> bool:
        found = self._cookies.findall(cookie_header)
        return any(hmac.compare_digest(value, self.cookie_value) for value in found)

    def _sign(self, word: str) -> str:
        return hmac.new(self._key, normalise(word).encode(errors="replace"), "sha256").hexdigest()


@dataclass(slots=True)
class WrongGuesses:
    """Counts recent wrong guesses, to slow a guesser without ever shutting out the class.

    Addresses say nothing, since a class may share one. So a browser that keeps guessing is refused,
    and because a guesser can drop its cookie, every answer is also delayed while many are wrong.
    """

    _browsers: Counter[str] = field(default_factory=Counter)
    _total: int = 0
    _total_before: int = 0
    _since: datetime | None = None

    def is_refused(self, token: str, now: datetime) -> bool:
        self._move_on(now)
        return self._browsers[token] >= MOST_FROM_ONE_BROWSER

    def delay_seconds(self) -> float:
        excess = max(0, self._total_before + self._total - FREE_FOR_EVERYONE)
        return min(LONGEST_DELAY_SECONDS, excess * SECONDS_FOR_EACH)

    def add(self, token: str) -> None:
        self._browsers[token] += 1
        self._total += 1

    def _move_on(self, now: datetime) -> None:
        if self._since is None or now - self._since >= WINDOW:
            is_next = self._since is not None and now - self._since < 2 * WINDOW
            self._total_before = self._total if is_next else 0
            self._browsers, self._total, self._since = Counter(), 0, now
