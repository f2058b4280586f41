"""Pairs what is now in a course with what it has had, surest evidence first.

In doubt a thing starts afresh: a lost history does less harm than another's history.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import count, groupby
from operator import itemgetter

from studyguide.fingerprints import digest
from studyguide.store.wordings import Record, Wording
from studyguide.study.identity import likeness


def id_from_text(wording: Wording) -> str:
    return digest(wording.label or f"{wording.question}\n{wording.answer}")[:16]


@dataclass(frozen=True, slots=True)
class Clues:
    """What else is known, beside the wordings themselves."""

    # The id of something new. It comes from the course, so that servers agree without conferring.
    first_id: Callable[[Wording], str] = id_from_text
    studied: Callable[[], Set[str]] = set  # the ids with a history; costly, so asked only at need
    lectures: Container[str] = ()  # the slugs published now
    earlier_lectures: Container[str] = ()  # and before this edit
    may_move: bool = True  # from one lecture to another


NO_CONTEXT = Clues()


def match(
    wordings: Sequence[Wording], records: Mapping[str, Record], context: Clues = NO_CONTEXT
) -> dict[int, str]:
    """For each wording that is recognised, by position, the id of its record."""
    matching = _Matching(wordings, records, context)
    matching.by_label()
    matching.by_return()
    matching.by_text()
    matching.by_first_id()
    matching.by_likeness()
    return matching.found


def assign(
    wordings: Sequence[Wording],
    records: Mapping[str, Record],
    context: Clues = NO_CONTEXT,
    taken: Set[str] = frozenset(),
) -> list[str]:
    """An id for each wording: the one it has had, or else a new one that is not `taken`."""
    found = match(wordings, records, context)
    copies: dict[str, count[int]] = defaultdict(lambda: count(1))
    for position, wording in enumerate(wordings):
        if position not in found:
            first = context.first_id(wording)
            names = (first if copy == 1 else f"{first}-{copy}" for copy in copies[first])
            found[position] = next(n for n in names if n not in records and n not in taken)
    return [found[position] for position in range(len(wordings))]


class _Matching:
    def __init__(
        self, wordings: Sequence[Wording], records: Mapping[str, Record], context: Clues
    ) -> None:
        self.context = context
        self.new = dict(enumerate(wordings))  # both shrink as pairs are made
        self.old = dict(records)
        self.found: dict[int, str] = {}

    def by_label(self) -> None:
        owners = {r.wording.label: name for name, r in self.old.items() if r.wording.label}
        for position, wording in list(self.new.items()):
            if wording.label in owners:
                self._pair(position, owners.pop(wording.label))

    def by_return(self) -> None:
        """A lecture that is published again takes back the ids that went elsewhere meanwhile."""
        lent = {name: Record(r.withdrawn) for name, r in self.old.items() if r.withdrawn}
        for lecture in {record.wording.lecture for record in lent.values()}:
            positions = [at for at, wording in self.new.items() if wording.lecture == lecture]
            its_own = {n: r for n, r in self.old.items() if r.wording.lecture == lecture}
            its_own |= {n: r for n, r in lent.items() if r.wording.lecture == lecture}
            for index, name in match([self.new[at] for at in positions], its_own).items():
                if name in self.old:
                    self._pair(positions[index], name)

    def by_text(self) -> None:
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
                self._among_copies(copies, names[text])

    def by_first_id(self) -> None:
        """However far a thing was edited, going back to how it began is recognised."""
        for position, wording in list(self.new.items()):
            if (name := self.context.first_id(wording)) in self.old:
                self._pair(position, name)

    def by_likeness(self) -> None:
        if not (self.new and self.old):
            return

        def rank(position: int, name: str) -> tuple[int, ...]:
            (old, present, _), new = self.old[name], self.new[position]
            return *likeness.distance(old, new), not present, old.lecture != new.lecture

        def fits(position: int, name: str) -> bool:
            if not (position in self.new and name in self.old and self._allowed(position, name)):
                return False
            (old, present, _), new = self.old[name], self.new[position]
            # A withdrawn lecture may come back under a new name. It seldom joins one that stayed.
            is_stranger = old.lecture not in self.context.lectures and not present
            if is_stranger and new.lecture in self.context.earlier_lectures:
                return likeness.is_respelling(old, new)
            return likeness.is_edit(old, new)

        old = {name: record.wording for name, record in self.old.items()}
        ranked = sorted((rank(*pair), pair) for pair in likeness.likely_pairs(self.new, old))
        for _, tied in groupby(ranked, key=itemgetter(0)):
            self._among_ties([pair for _, pair in tied if fits(*pair)])

    def _among_copies(self, positions: list[int], names: list[str]) -> None:
        """Things with the very same text keep to their own lectures, where they can."""
        names = sorted(names, key=lambda name: (len(name), name))  # oldest first
        pools = [[name for name in names if self.old[name].present], names]
        if len(pools[0]) > len(positions):
            # A move by copy, save, delete, save leaves only the copy, which needs the history.
            studied = self.context.studied()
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
        """Two different labels are two different things, whatever their text."""
        new, old = self.new[position], self.old[name].wording
        may_be_here = self.context.may_move or new.lecture == old.lecture
        return may_be_here and len({new.label, old.label} - {None}) <= 1

    def _pair(self, position: int, name: str) -> None:
        if self._allowed(position, name):
            self.found[position] = name
            del self.new[position], self.old[name]
