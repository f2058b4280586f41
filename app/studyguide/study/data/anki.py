"""Flashcards as a text file that Anki imports. Importing it again updates them in place."""

import csv
import io
import re

from studyguide.course.deck import Deck
from studyguide.course.model import Course
from studyguide.fingerprints import digest

HEADER = """\
#separator:Tab
#html:true
#notetype:Basic
#guid column:1
#deck column:2
#tags column:5
"""
LOCAL_ADDRESS = re.compile(r'(<(?:a|img)\b[^<>]*? (?:href|src)=")(?=/(?!/))')


def export(course: Course, deck: Deck, site_url: str) -> str:
    text = io.StringIO()
    text.write(HEADER)
    rows = csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    for flashcard_id, flashcard in deck.by_id.items():
        lecture = course.by_slug[flashcard.place.lecture]
        rows.writerow(
            [
                # Anki matches notes by this, so it must outlast edits and differ between courses.
                f"studyguide-{digest(course.id)[:8]}-{flashcard_id}",
                f"{_deck_name(course.title)}::{_deck_name(lecture.title)}",
                _field(flashcard.question_html, site_url),
                _field(flashcard.answer_html, site_url),
                "-".join(lecture.slug.split()) + " glossary" * flashcard.from_term,
            ]
        )
    return text.getvalue()


def _field(html: str, site_url: str) -> str:
    """Anki typesets TeX itself, and can reach the course's pictures only by a full address."""
    from studyguide.course.fragment import with_tex  # the parser would slow the server's start

    return LOCAL_ADDRESS.sub(lambda start: start[1] + site_url, with_tex(html)).strip()


def _deck_name(title: str) -> str:
    """Anki reads two colons as a step down into a subdeck."""
    return re.sub(":+", ":", " ".join(title.split())).strip(":")
