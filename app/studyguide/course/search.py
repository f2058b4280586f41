"""Full-text search over cards and terms, in an in-memory SQLite FTS5 table."""

import re
import sqlite3
import threading
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from html.entities import html5

from studyguide.course.maths.plain_text import plain_maths
from studyguide.course.model import Course, Lecture

GREEK = {
    name: html5[f"{name};"]
    for name in re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma "
        "tau upsilon phi chi psi omega",
    )
}
NAMES = {letter: name for name, letter in GREEK.items()}
# Each of these is a word even with no space beside it: a lone Greek letter, a bar, a CJK character.
SIGN = re.compile(r"(?<![Α-ώ])[Α-ω](?![Α-ώ])|[|\u3040-\u9fff]")
BREAK = "\u200b"
START, END = "\x02", "\x03"
MOST_WORDS = 16


@dataclass(frozen=True, slots=True)
class Hit:
    reference: str
    lecture: str  # slug
    is_term: bool
    title_html: str
    snippet_html: str


class SearchIndex:
    """The search index. Each search first indexes any lectures that have changed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._indexed: dict[tuple[str, str], list[int | None]] = {}
        self._revision = ""
        self._table = sqlite3.connect(":memory:", check_same_thread=False)
        self._table.execute(
            "CREATE VIRTUAL TABLE entries USING fts5(title, body,"
            " reference UNINDEXED, lecture UNINDEXED,"
            " is_term UNINDEXED, tokenize = \"unicode61 remove_diacritics 2 tokenchars '|'\")"
        )

    def search(self, course: Course, query: str, limit: int) -> list[Hit]:
        match = _match(query)
        if not match:
            return []
        with self._lock:
            self._catch_up(course)
            rows = self._table.execute(
                "SELECT reference, lecture, is_term, highlight(entries, 0, :start, :end),"
                " snippet(entries, 1, :start, :end, '…', 24) FROM entries"
                " WHERE entries MATCH :match AND rank MATCH 'bm25(8, 1)' ORDER BY rank LIMIT :most",
                {"start": START, "end": END, "match": match, "most": limit},
            ).fetchall()
        return [
            Hit(reference, lecture, bool(is_term), _marked(title), _marked(snippet))
            for reference, lecture, is_term, title, snippet in rows
        ]

    def close(self) -> None:
        self._table.close()

    def _catch_up(self, course: Course) -> None:
        if course.revision == self._revision:
            return
        current = {(lecture.slug, lecture.revision): lecture for lecture in course.lectures}
        with self._table as table:
            for gone in self._indexed.keys() - current.keys():
                table.executemany(
                    "DELETE FROM entries WHERE rowid = ?", zip(self._indexed.pop(gone))
                )
            for key, lecture in current.items():
                if key not in self._indexed:
                    self._indexed[key] = [
                        table.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row).lastrowid
                        for row in _entries(lecture)
                    ]
        self._revision = course.revision


def _entries(lecture: Lecture) -> Iterator[tuple[str, str, str, str, bool]]:
    for term in lecture.terms:
        name = f"{term.name} ({', '.join(term.aliases)})" if term.aliases else term.name
        yield _spaced(name), _spaced(term.definition_text), term.place.reference, lecture.slug, True
    for card in lecture.cards:
        title = card.title or lecture.title
        yield _spaced(title), _spaced(card.text), card.place.reference, lecture.slug, False


def _spaced(text: str) -> str:
    """The text as it is indexed: with plain maths, and a word break around each `SIGN`."""
    text = unicodedata.normalize("NFC", plain_maths(text))
    text = text.translate(str.maketrans("µ∣", "μ|", START + END))  # look-alikes: micro, divides
    return SIGN.sub(rf"{BREAK}\g<0>{BREAK}", text)


def _marked(text: str) -> str:
    return escape(text).replace(BREAK, "").replace(START, "<mark>").replace(END, "</mark>")


def _match(query: str) -> str:
    """An FTS5 expression in which every token is quoted, so that nothing typed is syntax."""
    query = _spaced(re.sub(r"\\mid\b", "|", query)).lower()
    phrases = []
    # Spaces part phrases, except in brackets: P(A | B) is one phrase.
    for chunk in re.findall(r"(?:\([^()]*\)|\S)+", re.sub(r"['’]s\b", "", query))[:MOST_WORDS]:
        if words := re.findall(r"[^\W_]+|\|", chunk):
            named = [NAMES.get(word, word) for word in words]
            lettered = [GREEK.get(word, word) for word in words]
            phrases.append(f"({_phrase(named)} OR {_phrase(lettered)})")
    return " AND ".join(phrases)


def _phrase(words: list[str]) -> str:
    *others, last = words
    # A last word may be half typed, or a plural; but `mu` is no start of "much".
    if last in GREEK or (len(last) == 1 and (others or not last.isascii())):
        return f'"{" ".join(words)}"'
    return f'"{" ".join([*others, last.removesuffix("s") if len(last) > 4 else last])}"*'
