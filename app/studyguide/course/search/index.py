"""The search index, an in-memory SQLite FTS5 table, and the order of its results.

A search widens in steps, and what a step finds comes after all that the steps before it found:
the words as typed, in titles and then anywhere; then their other spellings. Only if that finds
nothing are typos corrected, and only if that fails too will some of the words do.
"""

import sqlite3
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import chain, islice, product
from typing import NamedTuple

from studyguide.course.model import Course, Lecture
from studyguide.course.search.entries import Entry, Kind, built_in_entries, entries_of
from studyguide.course.search.query import (
    BREAK,
    END,
    NAMES,
    START,
    STOP_WORDS,
    Phrase,
    any_of,
    as_formula,
    greek_names,
    key_phrases,
    phrases_in,
    spaced,
)
from studyguide.course.search.spelling import (
    MOST_SPELLINGS,
    Vocabulary,
    folded,
    singular,
    words_in,
)

# BM25 favours short texts, but most who search are after an explanation.
WEIGHTS = {Kind.DEFINITION: 1.1, Kind.PROBLEM: 0.7, Kind.EXPLORER: 0.85}
CANDIDATES = 200  # that each step takes from FTS5, to be put in our own order


@dataclass(frozen=True, slots=True)
class Hit:
    entry: Entry
    title_html: str
    snippet_html: str


@dataclass(frozen=True, slots=True)
class Results:
    hits: Sequence[Hit] = ()
    corrected: str = ""  # what was searched for instead, if nothing has the words as typed
    is_partial: bool = False  # nothing has all the words, so the hits have only some


class _Indexed(NamedTuple):
    rows: list[int]
    words: tuple[str, ...]


class SearchIndex:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._course: Course | None = None  # as last indexed
        self._lectures: dict[tuple[str, ...], _Indexed] = {}  # by `_version`
        self._entries: dict[int, Entry] = {}  # by row
        self._vocabulary = Vocabulary()
        self._table = sqlite3.connect(":memory:", check_same_thread=False)
        self._table.execute(
            "CREATE VIRTUAL TABLE entries USING fts5(title, body, keywords,"
            " tokenize = \"unicode61 remove_diacritics 2 tokenchars '|'\")"
        )

    def search(self, course: Course, query: str, limit: int) -> Results:
        if not (typed := phrases_in(query)):
            return Results()
        with self._lock:
            self.update(course)
            mended = list(map(self._mended, typed))
            corrected = " ".join(chain(*mended)) if mended != typed else ""
            if hits := self._with_all(typed, limit):
                return Results(hits, corrected)
            if corrected and (hits := self._with_all(mended, limit)):
                return Results(hits, corrected)
            hits = self._with_some(mended, limit)
            return Results(hits, corrected, is_partial=True) if hits else Results()

    def update(self, course: Course) -> None:
        """Indexes the lectures that have changed, and drops those that have gone."""
        with self._lock, self._table:
            if course is self._course:
                return
            current = {_version(lecture): lecture for lecture in course.lectures}
            gone = [self._lectures.pop(key) for key in self._lectures.keys() - current.keys()]
            for row in chain.from_iterable(lecture.rows for lecture in gone):
                self._table.execute("DELETE FROM entries WHERE rowid = ?", (row,))
                del self._entries[row]
            added = [] if self._course else [self._add(built_in_entries())]
            for key, lecture in current.items():
                if key not in self._lectures:
                    self._lectures[key] = self._add(entries_of(course, lecture))
                    added.append(self._lectures[key])
            self._vocabulary.update((one.words for one in added), (one.words for one in gone))
            self._course = course

    def close(self) -> None:
        with self._lock:
            self._table.close()

    def _add(self, entries: Iterable[Entry]) -> _Indexed:
        rows, texts = [], []
        for entry in entries:
            columns = [spaced(text) for text in (entry.title, entry.text, entry.keywords)]
            row = self._table.execute("INSERT INTO entries VALUES (?, ?, ?)", columns).lastrowid
            assert row is not None
            self._entries[row] = entry
            rows.append(row)
            texts += columns
        return _Indexed(rows, words_in([*texts, *greek_names(texts)]))

    def _with_all(self, phrases: list[Phrase], limit: int) -> list[Hit]:
        wanted = key_phrases(phrases)
        as_typed = " AND ".join(any_of([phrase]) for phrase in wanted)
        respelt = " AND ".join(any_of(self._spellings(phrase)) for phrase in wanted)
        # Words count twice where they stand together, as they were typed.
        together = f" OR {any_of([sum(phrases, ())])}" if len(phrases) > 1 else ""
        matches = [match + together for match in dict.fromkeys((as_typed, respelt))]
        steps = [step for match in matches for step in (f"title: ({match})", match)]
        return self._hits(steps, phrases, limit)

    def _with_some(self, phrases: list[Phrase], limit: int) -> list[Hit]:
        """Searches without the words that the course lacks: for all the rest, or else for any."""
        words = [(word,) for word in chain(*phrases) if word not in STOP_WORDS and len(word) > 1]
        known: list[Phrase] = list(filter(self._occurs, dict.fromkeys(words)))
        if not known:
            return []
        some = any_of(spelling for word in known for spelling in self._spellings(word))
        return self._with_all(known, limit) or self._hits([some], known, limit)

    def _hits(self, steps: list[str], phrases: list[Phrase], limit: int) -> list[Hit]:
        """The hits of each FTS5 expression in turn.

        The last expression finds all that the others do, so it supplies the highlighting.
        """
        names = {_gist(phrases), _gist(key_phrases(phrases))}
        rows: dict[int, None] = {}
        for match in steps:
            if len(rows) < limit:
                rows |= dict.fromkeys(self._ranked(match, names))
        best = list(rows)[:limit]
        # The plus stops SQLite from running the whole match again for each row.
        marked = self._table.execute(
            "SELECT rowid, highlight(entries, 0, :start, :end),"
            " snippet(entries, 1, :start, :end, '…', 24) FROM entries"
            f" WHERE entries MATCH :match AND +rowid IN ({', '.join(map(str, best))})",
            {"start": START, "end": END, "match": steps[-1]},
        )
        hits = {row: Hit(self._entries[row], *map(_html, texts)) for row, *texts in marked}
        return [hits[row] for row in best]

    def _ranked(self, match: str, names: set[Phrase]) -> list[int]:
        """The best rows: first any that have just one of these names, and then by BM25."""

        def order(found: tuple[int, float]) -> tuple[int, float]:
            row, rank = found  # negative, and lowest for the best
            entry = self._entries[row]
            is_named = not names.isdisjoint(map(_gist_of_name, entry.names))
            precedence = list(Kind).index(entry.kind) if is_named else len(Kind)
            return precedence, rank * WEIGHTS.get(entry.kind, 1)

        found = self._table.execute(
            "SELECT rowid, bm25(entries, 8, 1, 1) AS score FROM entries WHERE entries MATCH ?"
            " ORDER BY score LIMIT ?",
            (match, CANDIDATES),
        )
        return [row for row, _ in sorted(found, key=order)]

    def _spellings(self, phrase: Phrase) -> list[Phrase]:
        """As typed; in the course's other spellings; without its hyphens; and as a formula."""
        spellings = product(*([word, *self._vocabulary.respellings(word)] for word in phrase))
        closed_up = [("".join(phrase),)] if all(len(word) > 1 for word in phrase) else []
        return [*islice(spellings, MOST_SPELLINGS + 1), *closed_up, as_formula(phrase)]

    def _mended(self, phrase: Phrase) -> Phrase:
        """With each word that the course lacks exchanged for its nearest, if it has one."""

        def nearest(word: str) -> Phrase:
            if word in STOP_WORDS or self._occurs((word,)):
                return (word,)
            respelt = tuple(self._vocabulary.respellings(word)[:1])
            return respelt or self._vocabulary.correction(word) or (word,)

        return tuple(chain.from_iterable(map(nearest, phrase)))

    def _occurs(self, phrase: Phrase) -> bool:
        found = self._table.execute("SELECT 1 FROM entries(?) LIMIT 1", (any_of([phrase]),))
        return bool(found.fetchall())


def _version(lecture: Lecture) -> tuple[str, ...]:
    """What its entries depend on. A problem's permanent id may change while its text does not."""
    return lecture.slug, lecture.revision, *(problem.id for problem in lecture.problems)


def _gist(phrases: list[Phrase]) -> Phrase:
    """A name without its articles, plurals and spelling, so that “The prior” equals “priors”."""
    words = (NAMES.get(word, word) for word in chain(*phrases) if word not in ("a", "an", "the"))
    return tuple(singular(folded(word)) for word in words)


@lru_cache(maxsize=4096)
def _gist_of_name(name: str) -> Phrase:
    return _gist(phrases_in(name))


def _html(marked: str) -> str:
    return escape(marked).replace(BREAK, "").replace(START, "<mark>").replace(END, "</mark>")
