"""Pairs the flashcards now in a course with those it has had, surest evidence first.

In doubt a flashcard starts afresh: a lost history does less harm than another flashcard's.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from itertools import count, groupby
from operator import itemgetter

from studyguide.fingerprints import digest
from studyguide.store.flashcards import Record, Wording
from studyguide.study.identity.candidates import likely_pairs

Reviewed = Callable[[], Set[str]]  # the ids that anyone has reviewed; costly, so asked only at need


def match(
    wordings: Sequence[Wording], records: Mapping[str, Record], reviewed: Reviewed = set
) -> dict[int, str]:
    """For each wording that is recognised, by position, the id of its record."""
    matching = _Matching(wordings, records)
    matching.by_label()
    matching.by_text(reviewed)
    matching.by_first_wording()
    matching.by_likeness()
    return matching.found


def assign(
    wordings: Sequence[Wording],
    records: Mapping[str, Record],
    reviewed: Reviewed = set,
    taken: Set[str] = frozenset(),
) -> list[str]:
    """An id for each wording: the one it has had, or else a new one that is not `taken`."""
    found = match(wordings, records, reviewed)
    copies: dict[str, count[int]] = defaultdict(lambda: count(1))
    for position, wording in enumerate(wordings):
        if position not in found:
            first = first_id(wording)
            names = (first if copy == 1 else f"{first}-{copy}" for copy in copies[first])
            found[position] = next(n for n in names if n not in records and n not in taken)
    return [found[position] for position in range(len(wordings))]


def first_id(wording: Wording) -> str:
    """Made from the text, so that servers agree on a new flashcard's id without conferring."""
    return digest(wording.label or f"{wording.question}\n{wording.answer}")[:16]


class _Matching:
    def __init__(self, wordings: Sequence[Wording], records: Mapping[str, Record]) -> None:
        self.new = dict(enumerate(wordings))  # both shrink as pairs are made
        self.old = dict(records)
        self.found: dict[int, str] = {}

    def by_label(self) -> None:
        owners = {r.wording.label: name for name, r in self.old.items() if r.wording.label}
        for position, wording in list(self.new.items()):
            if wording.label in owners:
                self._pair(position, owners.pop(wording.label))

    def by_text(self, reviewed: Reviewed) -> None:
        names: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, record in self.old.items():
            names[record.wording[:2]].append(name)
        positions: dict[tuple[str, str], list[int]] = defaultdict(list)
        for position, wording in self.new.items():
            positions[wording[:2]].append(position)
        for text, copies in positions.items():
            if len(copies) == len(names[text]) == 1:
                self._pair(copies[0], names[text][0])
            elif names[text]:
                self._among_copies(copies, names[text], reviewed)

    def by_first_wording(self) -> None:
        """However far a flashcard was edited, going back to how it began is recognised."""
        for position, wording in list(self.new.items()):
            if (name := first_id(wording)) in self.old:
                self._pair(position, name)

    def by_likeness(self) -> None:
        if not (self.new and self.old):
            return
        from studyguide.study.identity import likeness  # an ordinary start has no need of it

        def rank(position: int, name: str) -> tuple[int, ...]:
            (old, present), new = self.old[name], self.new[position]
            return *likeness.distance(old, new), not present, old.lecture != new.lecture

        def fits(position: int, name: str) -> bool:
            is_open = position in self.new and name in self.old and self._allowed(position, name)
            return is_open and likeness.is_edit(self.old[name].wording, self.new[position])

        old = {name: record.wording for name, record in self.old.items()}
        ranked = sorted((rank(*pair), pair) for pair in likely_pairs(self.new, old))
        for _, tied in groupby(ranked, key=itemgetter(0)):
            self._among_ties([pair for _, pair in tied if fits(*pair)])

    def _among_copies(self, positions: list[int], names: list[str], reviewed: Reviewed) -> None:
        """Flashcards with the very same text keep to their own lectures, where they can."""
        names = sorted(names, key=lambda name: (len(name), name))  # oldest first
        pools = [[name for name in names if self.old[name].present], names]
        if len(pools[0]) > len(positions):
            # A move by copy, save, delete, save leaves only the copy, which needs the history.
            studied = reviewed()
            pools.insert(0, [name for name in pools[0] if name in studied])
        for pool in pools:
            self._pair_in_order(positions, pool, keeps_lecture=True)
            self._pair_in_order(positions, pool, keeps_lecture=False)

    def _pair_in_order(self, positions: list[int], names: list[str], keeps_lecture: bool) -> None:
        queues: dict[str, list[str]] = defaultdict(list)
        for name in reversed(names):
            if name in self.old:
                queues[self.old[name].wording.lecture if keeps_lecture else ""].append(name)
        for position in positions:
            if position in self.new:
                queue = queues[self.new[position].lecture if keeps_lecture else ""]
                if queue:
                    self._pair(position, queue.pop())

    def _among_ties(self, pairs: list[tuple[int, str]]) -> None:
        """Equally good pairs are made, but for any that would be a guess between two texts."""
        rivals: dict[int | str, set[Wording]] = defaultdict(set)
        for position, name in pairs:
            rivals[position].add(self.old[name].wording)
            rivals[name].add(self.new[position])
        for position, name in pairs:
            is_free = position in self.new and name in self.old
            if is_free and len(rivals[position]) == len(rivals[name]) == 1:
                self._pair(position, name)
        for position, name in pairs:
            if len(rivals[position]) > 1:
                self.new.pop(position, None)
            if len(rivals[name]) > 1:
                self.old.pop(name, None)

    def _allowed(self, position: int, name: str) -> bool:
        """Two different labels are two different flashcards, whatever their text."""
        labels = {self.new[position].label, self.old[name].wording.label}
        return len(labels - {None}) <= 1

    def _pair(self, position: int, name: str) -> None:
        if self._allowed(position, name):
            self.found[position] = name
            del self.new[position], self.old[name]
