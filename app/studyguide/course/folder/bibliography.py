"""The works in a BibTeX file, each parsed and formatted by pybtex when it is first cited.

Reading one entry at a time keeps a large file quick, and a broken entry from harming the rest.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from pybtex.backends.html import Backend
from pybtex.database import Entry, Person
from pybtex.database.input.bibtex import DuplicateField, Parser, UndefinedMacro
from pybtex.exceptions import PybtexError
from pybtex.richtext import Text
from pybtex.style.formatting.unsrt import Style
from pybtex.style.template import FieldIsMissing

from studyguide.course import limits
from studyguide.course.folder.files import SourceError
from studyguide.course.maths.plain_text import plain_title

BIB_SUFFIXES = (".bib", ".bibtex")
_START = re.compile(r"^[ \t]*@[ \t]*(\w+)\s{0,9}[{(]\s{0,9}([^\s,{}=]*)", re.MULTILINE)
_WORD = re.compile(r"[^\s,={}#\"]+")
_COMMENT = re.compile(r"^[ \t]*%.*", re.MULTILINE)
_STYLING = re.compile(
    r"\\(?:text(?:it|bf|sc|tt|rm|sf)|emph|em|it|bf|url|mkbib\w+|pkg|proglang)\b ?"
)
_SOURCES = ("howpublished", "journal", "booktitle", "school", "institution", "publisher")
_BIBLATEX = {"journaltitle": "journal", "location": "address"}
_LONGEST = 50_000  # characters of an entry
_MOST_NAMES = 20


@dataclass(frozen=True, slots=True, order=True)
class Work:
    names: tuple[str, ...]  # its authors' surnames, or else its title
    year: str
    key: str
    html: str  # not yet sanitised


class Bibliography:
    def __init__(self, text: str) -> None:
        text = _COMMENT.sub("", text)
        self._entries: dict[str, str] = {}  # as written, by key in lower case
        self._strings: dict[str, str] = {}  # the abbreviations, likewise
        for start, after in pairwise([*_START.finditer(text), None]):
            assert start
            written = text[start.start() : after.start() if after else None][:_LONGEST]
            if start[1].lower() == "string":
                self._strings[start[2].lower()] = written
            elif start[1].lower() not in ("comment", "preamble"):
                self._entries.setdefault(start[2].lower(), written)

    def work(self, key: str) -> Work | None:
        """Raises SourceError if its entry is broken."""
        entry = self._entries.get(key.lower())
        return _work(key.lower(), self._with_strings(entry)) if entry else None

    def works(self) -> Iterator[Work]:
        """All that can be read."""
        for key in list(self._entries)[: limits.LINK_TARGETS]:
            with suppress(SourceError):
                yield _work(key, self._with_strings(self._entries[key]))

    def _with_strings(self, entry: str) -> str:
        """An entry below the abbreviations that it uses, unless they would make it vast."""
        names = (word for word in _WORD.findall(entry.lower()) if word in self._strings)
        used = [self._strings[name] for name in names]
        if sum(map(len, used)) > _LONGEST:
            raise SourceError("it is too long")
        plain = (string for string in dict.fromkeys(used) if "#" not in string)
        return "\n".join([*plain, entry])


@lru_cache(maxsize=16)
def read_bibliography(text: str) -> Bibliography:
    return Bibliography(text)


class _Parser(Parser):  # type: ignore[misc]
    def handle_error(self, error: PybtexError) -> None:
        """BibTeX itself only warns of an undefined abbreviation, or of a field given twice."""
        if not isinstance(error, UndefinedMacro | DuplicateField):
            raise error


@lru_cache(maxsize=4096)
def _work(key: str, written: str) -> Work:
    try:
        entry = _tidied(_Parser().parse_string(written).entries[key])
        people = entry.persons.get("author") or entry.persons.get("editor") or []
        names = tuple(map(_surname, people)) or (_plain(entry.fields.get("title", key)),)
        return Work(names, _plain(entry.fields.get("year", "n.d.")), key, _html(entry))
    except (PybtexError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise SourceError(str(error).rpartition(": ")[2].rstrip(".")) from None


def _tidied(entry: Entry) -> Entry:
    fields = {
        _BIBLATEX.get(name.lower(), name.lower()): text for name, text in entry.fields.items()
    }
    if "year" not in fields and "date" in fields:
        fields["year"] = fields["date"][:4]
    for name in ("note", "month", "crossref"):  # a note is often the author's own
        fields.pop(name, None)
    for name in fields.keys() - {"url", "doi"}:
        fields[name] = re.sub(r"(?<!\\)%", r"\\%", plain_title(_STYLING.sub("", fields[name])))
    if "title" in fields:
        fields["title"] = f"{{{fields['title']}}}"  # or the style would put it in lower case
    persons = {role: people[:_MOST_NAMES] for role, people in entry.persons.items()}
    return Entry(entry.type, fields, persons)


def _html(entry: Entry) -> str:
    """As its type is formatted; or, if it lacks a field that its type needs, with what it has."""
    with suppress(FieldIsMissing):
        if hasattr(_style(), f"get_{entry.type}_template"):
            return _formatted(entry)
    source = ", ".join(entry.fields[name] for name in _SOURCES if entry.fields.get(name))
    fields = {**entry.fields, "howpublished": source} if source else entry.fields
    return _formatted(Entry("misc", fields, entry.persons))


def _formatted(entry: Entry) -> str:
    return " ".join(_style().format_entry("", entry).text.render(Backend()).split())


@cache
def _style() -> Style:
    return Style()


def _surname(person: Person) -> str:
    return _plain(" ".join([*person.prelast_names, *person.last_names]))


def _plain(tex: str) -> str:
    return str(Text.from_latex(tex))
