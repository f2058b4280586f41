"""The class view as one spreadsheet, in which text stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from studyguide.authoring.class_notes import Thread
from studyguide.authoring.class_view import ClassView, Trouble
from studyguide.course.model import Course
from studyguide.course.references import Place

COLUMNS = (
    *("kind", "lecture", "item", "text"),
    *("students", "students_missed", "answers", "misses"),
    *("status", "date", "file", "line"),
)
# What a spreadsheet would run as a formula, or turn into a number or a date.
NOT_TAKEN_AS_TEXT = re.compile(r"[\t\r\n]|\s*[=+\-@]|[\d\s.,/:%eE+-]*$")

Row = Mapping[str, object]


def spreadsheet(view: ClassView, threads: list[Thread], course: Course) -> bytes:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in (*_troubles(view, course), *_notes(threads)):
        writer.writerow({column: _inert(cell) for column, cell in row.items()})
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a legacy encoding


def _troubles(view: ClassView, course: Course) -> Iterator[Row]:
    def row(kind: str, trouble: Trouble[Any], place: Place, item: str, text: str) -> Row:
        tally = trouble.tally
        lecture = course.by_slug.get(place.lecture)
        return {
            "kind": kind,
            "lecture": lecture.title if lecture else place.lecture,
            "item": item,
            "text": text,
            "students": tally.students,
            "students_missed": tally.stuck,
            "answers": tally.answers,
            "misses": tally.misses,
            "file": place.path,
            "line": place.line,
        }

    for flashcard in view.flashcards:
        card = flashcard.item
        yield row("flashcard", flashcard, card.place, card.question, card.answer)
    for trouble in view.problems:
        problem = trouble.item
        name = course.problem_name(problem)
        yield row("problem", trouble, problem.place, name, problem.question.text)
        for position, part in enumerate(problem.parts):
            if tally := trouble.parts.get(letter := problem.letter(position)):
                counted = Trouble(part, tally)
                yield row("part", counted, problem.place, f"{name} {letter}", part.question.text)
    for mistake in view.mistakes:
        problem, reply = mistake.item.problem, mistake.item.reply
        text = " -> ".join(part.text for part in (reply.answer, reply.explanation) if part.text)
        entry = row("mistake", mistake, problem.place, course.problem_name(problem), text)
        yield {**entry, "line": mistake.item.line}


def _notes(threads: list[Thread]) -> Iterator[Row]:
    for thread in threads:
        for note in thread.notes:
            yield {
                "kind": "report",
                "lecture": thread.lecture.title if thread.lecture else note.lecture,
                "item": f"{thread.title} ({note.about})" if note.about else thread.title,
                "text": note.note,
                "students": thread.senders,
                "status": "dealt with" if note.dealt_with else "open",
                "date": note.at.date(),
                "file": thread.lecture.path if thread.lecture else "",
                "line": thread.card.place.line if thread.card else "",
            }


def _inert(cell: object) -> object:
    """A leading apostrophe is how spreadsheets are told that a cell is text."""
    risky = isinstance(cell, str) and NOT_TAKEN_AS_TEXT.match(unicodedata.normalize("NFKC", cell))
    return f"'{cell}" if risky and cell else cell
