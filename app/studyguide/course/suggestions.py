"""Shortlists the names that a misspelt one may mean, so that a correction costs little to find."""

from bisect import bisect_left
from collections.abc import Iterable
from posixpath import splitext

_NEIGHBOURS = 5  # on each side, in each order


class Names:
    """A slip spares the start of a name or its end, so sorting by each brings the two together."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_start = sorted(names, key=_from_start)
        self._by_end = sorted(self._by_start, key=_from_end)

    def near(self, name: str) -> list[str]:
        if len(self._by_start) <= 4 * _NEIGHBOURS:
            return self._by_start
        found: list[str] = []
        for names, key in ((self._by_start, _from_start), (self._by_end, _from_end)):
            at = bisect_left(names, key(name), key=key)
            found += names[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        return list(dict.fromkeys(found))


def _from_start(name: str) -> tuple[str, str]:
    return name.casefold(), name


def _from_end(name: str) -> tuple[str, str]:
    return splitext(name)[0].casefold()[::-1], name
