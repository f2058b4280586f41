"""A bounded cache for what is worked out from the course, or from a student's log."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

MOST_BYTES = 32_000_000
ENTRY_BYTES = 400  # about what a name, a revision and their place in the cache take


class _Entry(NamedTuple):
    revision: Hashable
    value: object
    size: int


def _size_of(value: object) -> int:
    """The bytes that text, bytes, or a flat tuple of those take."""
    return sum(map(sys.getsizeof, value if isinstance(value, tuple) else (value,)))


class RevisionCache:
    """Holds one revision of each named value, and drops the least recently used when full.

    A new revision takes the place of the old, so edits never pile up, and those that leave a
    value's revision alone cost it nothing. `weigh` estimates a value's bytes.
    """

    def __init__(
        self, most_bytes: int = MOST_BYTES, weigh: Callable[[Any], int] = _size_of
    ) -> None:
        self.most_bytes = most_bytes
        self.size = 0
        self._weigh = weigh
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def held(self, name: Hashable, revision: Hashable) -> Any:
        """The value at that revision, or None if it is not held. No value is None."""
        with self._lock:
            if (entry := self._entries.get(name)) and entry.revision == revision:
                self._entries.move_to_end(name)
                return entry.value
        return None

    def get(self, name: Hashable, revision: Hashable, make: Callable[[], T]) -> T:
        """The value at that revision, which is made now unless it is held."""
        value: T | None = self.held(name, revision)
        if value is None:
            value = make()
            self.put(name, revision, value)
        return value

    def put(self, name: Hashable, revision: Hashable, value: object) -> None:
        entry = _Entry(revision, value, ENTRY_BYTES + self._weigh(value))
        with self._lock:
            if replaced := self._entries.pop(name, None):
                self.size -= replaced.size
            self._entries[name] = entry
            self.size += entry.size
            while self.size > self.most_bytes and len(self._entries) > 1:
                self.size -= self._entries.popitem(last=False)[1].size
