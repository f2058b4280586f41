"""The course's own settings, from `course.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from studyguide.course.diagnostics import Diagnostic, Report
from studyguide.course.folder.files import SourceError, inside
from studyguide.messages import did_you_mean

CONFIG = "course.toml"
KEYS = (
    *("id", "title", "summary", "language", "timezone", "exam", "exams"),
    *("order", "redirects", "embed_hosts", "embedded_by"),
)
EXAM_KEYS = ("title", "date", "minutes", "lectures")
MAX_MINUTES = 480
# Stands in for a zone that cannot be read, so that no lecture is released early.
_LAST_ZONE = timezone(timedelta(hours=-12))
_DATE = "a date written year first, such as 2027-06-14"
_HOST = r"(?:[a-z0-9-]{1,63}\.){0,8}[a-z0-9-]{1,63}(?::\d{1,5})?"
_EMBED_HOST = re.compile(rf"(?:https://)?({_HOST})/?")
_ORIGIN = re.compile(rf"(https?://(?:\*\.)?{_HOST})/?")
_EXAM_HEADER = re.compile(r"^[ \t]*\[\[[ \t]*exams[ \t]*\]\]", re.MULTILINE)
_ID_LINE = re.compile(r"^[ \t]*id[ \t]*=.*", re.MULTILINE)
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8})*")


@dataclass(frozen=True, slots=True)
class ExamSettings:
    """One `[[exams]]` table."""

    title: str
    day: date | None = None
    minutes: int | None = None
    lectures: tuple[str, ...] = ()  # files and folders, as in `order`; none means all


@dataclass(frozen=True, slots=True)
class Config:
    id: str = ""
    title: str = ""
    summary: str = ""
    language: str = "en"
    timezone: tzinfo = UTC
    exams: tuple[ExamSettings, ...] = ()  # `exam = DATE` is one over everything
    embed_hosts: tuple[str, ...] = ()  # whose frames a lecture may show, as "www.example.org"
    embedded_by: tuple[str, ...] = ()  # who may frame our pages, as "https://example.org"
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
    exams = list(_exams(table.get("exams", []), text, report))
    if day := _date(table.get("exam")):
        exams.append(ExamSettings("Exam", day))
    elif isinstance(table.get("exam"), list | dict):
        refuse("exam", f"{_DATE}. An exam with a title goes under [[exams]]")
    elif "exam" in table:
        refuse("exam", _DATE)

    def sites(key: str, pattern: re.Pattern[str], example: str) -> tuple[str, ...]:
        entries = _texts(table.get(key, []))
        if entries is None:
            refuse(key, f'a list, such as ["{example}"]')
        found = {entry: pattern.fullmatch(entry.strip().lower()) for entry in entries or ()}
        for entry in (entry for entry, site in found.items() if not site):
            message = f"In “{key}”, write “{entry[:80]}” like “{example}”, with no path."
            report.error(line_of(entry, text), message)
        return tuple(dict.fromkeys(site[1] for site in found.values() if site))

    embed_hosts = sites("embed_hosts", _EMBED_HOST, "www.youtube-nocookie.com")
    embedded_by = sites("embedded_by", _ORIGIN, "https://canvas.example")
    zone = _zone(table["timezone"], text, report) if "timezone" in table else UTC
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
        timezone=zone,
        exams=tuple(exams),
        embed_hosts=embed_hosts,
        embedded_by=embedded_by,
        order=tuple(order),
        redirects=redirects,
        text=text,
        diagnostics=report.diagnostics,
        is_readable=is_readable,
    )


def line_of(word: str, text: str, start: int = 0) -> int:
    """The line on which a key or a value is first written, from the offset `start` on."""
    pattern = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(word)}(?![\w-])", re.MULTILINE)
    found = pattern.search(text, start)
    return text.count("\n", 0, found.end() if found else start) + 1


def _exams(tables: object, text: str, report: Report) -> Iterator[ExamSettings]:
    if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        report.error(line_of("exams", text), "Start each exam with a line that says [[exams]].")
        return
    starts = (header.start() for header in _EXAM_HEADER.finditer(text))
    titles = set()
    for table in tables:
        start = next(starts, 0)

        def complain(key: str, message: str, start: int = start) -> None:
            report.error(line_of(key, text, start), message)

        exam = _exam(table, complain)
        if exam.title.casefold() in titles:
            complain("title", f"Two exams are called “{exam.title}”. Give each its own title.")
        titles.add(exam.title.casefold())
        yield exam


def _exam(table: Mapping[str, Any], complain: Callable[[str, str], None]) -> ExamSettings:
    for key in table.keys() - EXAM_KEYS:
        if key in KEYS:
            complain(key, f"“{key}” is not an exam's setting. Move it above the first [[exams]].")
        else:
            complain(key, f"An exam has no setting “{key}”.{did_you_mean(key, EXAM_KEYS, 0.6)}")
    title, minutes = table.get("title"), table.get("minutes")
    if not (isinstance(title, str) and title.strip()):
        complain("exams", 'This exam needs a title, such as title = "Midterm".')
        title = "Exam"
    day = _date(table.get("date"))
    if day is None and "date" in table:
        complain("date", f"“date” should be {_DATE}.")
    if minutes is not None and not (type(minutes) is int and 1 <= minutes <= MAX_MINUTES):
        complain("minutes", f"“minutes” should be a whole number from 1 to {MAX_MINUTES}.")
        minutes = None
    lectures = _texts(table.get("lectures", []))
    if lectures is None:
        complain("lectures", '“lectures” should be a list, such as ["intro.md", "bayes/"].')
    return ExamSettings(title.strip(), day, minutes, lectures or ())


def _zone(name: object, text: str, report: Report) -> tzinfo:
    names = {known.casefold(): known for known in available_timezones() - {"localtime"}}
    if known := names.get(str(name).strip().replace(" ", "_").casefold()):
        return ZoneInfo(known)
    hint = did_you_mean(str(name), names.values(), 0.7)
    message = f"“timezone” should name a zone, such as “Europe/London”.{hint}"
    report.error(line_of("timezone", text), message)
    return _LAST_ZONE


def _texts(value: object) -> tuple[str, ...] | None:
    """A list of strings, or one string alone. None for anything else."""
    entries: list[Any] = value if isinstance(value, list) else [value]
    return tuple(entries) if all(isinstance(entry, str) for entry in entries) else None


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
