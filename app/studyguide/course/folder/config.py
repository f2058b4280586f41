"""The course's own settings, from `course.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path

from studyguide.course.diagnostics import Diagnostic, Report
from studyguide.course.folder.files import SourceError, inside
from studyguide.messages import did_you_mean

CONFIG = "course.toml"
KEYS = ("id", "title", "summary", "language", "exam", "order", "redirects")
_ID_LINE = re.compile(r"^[ \t]*id[ \t]*=.*", re.MULTILINE)
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8})*")


@dataclass(frozen=True, slots=True)
class Config:
    id: str = ""
    title: str = ""
    summary: str = ""
    language: str = "en"
    exam: date | None = None
    order: tuple[str, ...] = ()
    redirects: Mapping[str, str] = field(default_factory=dict)
    text: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    is_readable: bool = True  # false if it is not TOML, so that only `id` is known


def course_id(folder: Path) -> str:
    """The name that the course's data is stored under: its `id`, or else the folder's name."""
    try:
        # However the rest of the file is broken, the id must not change.
        text = inside(folder, CONFIG).read_text("utf-8-sig", errors="replace")
    except (OSError, SourceError):
        text = ""
    return read_config(text).id or folder.resolve().name


def read_config(text: str) -> Config:
    report = Report(CONFIG)
    table = _table(text, report)
    is_readable = not report.diagnostics

    def refuse(key: str, advice: str) -> None:
        report.error(line_of(key, text), f"“{key}” should be {advice}.")

    for key in table.keys() - KEYS:
        report.warn(line_of(key, text), f"Unknown setting “{key}”.{did_you_mean(key, KEYS, 0.6)}")
    words = {}
    for key in ("id", "title", "summary", "language"):
        if isinstance(value := table.get(key, ""), str | int):
            words[key] = str(value).strip()
        else:
            refuse(key, "text in quotes")
    language = words.pop("language", "").replace("_", "-") or "en"
    if not _LANGUAGE.fullmatch(language):
        refuse("language", 'a language code, such as "en" or "pt-BR"')
        language = "en"
    exam = _date(table.get("exam"))
    if exam is None and "exam" in table:
        refuse("exam", "a date written year first, such as 2027-06-14")
    order, redirects = table.get("order", []), table.get("redirects", {})
    if not (isinstance(order, list) and all(isinstance(path, str) for path in order)):
        refuse("order", 'a list of files, such as ["intro.md", "bayes.md"]')
        order = []
    if not (isinstance(redirects, dict) and all(isinstance(to, str) for to in redirects.values())):
        refuse("redirects", 'a table of lines such as old-slug = "new-slug"')
        redirects = {}
    return Config(
        **words,
        language=language,
        exam=exam,
        order=tuple(order),
        redirects=redirects,
        text=text,
        diagnostics=report.diagnostics,
        is_readable=is_readable,
    )


def line_of(word: str, text: str) -> int:
    """The line on which a key or a value is written."""
    found = re.search(rf"^[^#\n]*?(?<![\w-]){re.escape(word)}(?![\w-])", text, re.MULTILINE)
    return text.count("\n", 0, found.end()) + 1 if found else 1


def _table(text: str, report: Report) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        reason, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        number = int(line[1]) if line else text.rstrip().count("\n") + 1
        report.error(number, f"This is not valid TOML: {reason}. {_advice(text, number)}")
    # A slip on another line must not part a course from its students' progress.
    id_line = _ID_LINE.search(text)
    return _table(id_line[0], Report(CONFIG)) if id_line and id_line[0] != text else {}


def _advice(text: str, number: int) -> str:
    line = text.split("\n")[number - 1]
    if stray := re.search(r"[“”‘’\u00a0\u200b\u202f]", re.sub(r'"[^"]*"', "", line)):
        return f"The line has a {unicodedata.name(stray[0]).lower()}; type a plain one instead."
    return f'Write name = "value" in place of “{line.strip()[:60]}”.'


def _date(value: object) -> date | None:
    if isinstance(value, str):
        try:
            value = datetime.fromisoformat(value.strip())
        except ValueError:
            return None
    if isinstance(value, datetime):
        return value.date()
    return value if isinstance(value, date) else None
