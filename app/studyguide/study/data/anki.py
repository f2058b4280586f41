"""Flashcards as a text file that Anki imports. Importing it again updates them in place."""

import csv
import io
import re
from collections.abc import Callable
from html import escape, unescape

from studyguide.course.deck import Deck
from studyguide.course.markdown.tex_html import with_tex
from studyguide.course.model import Course
from studyguide.fingerprints import digest
from studyguide.study.data.mathjax import for_mathjax

# The plain note type has another name in each of Anki's languages. Anki passes over the names
# that it lacks; with none, it would use the type that was last used, which may be a cloze.
BASIC_NOTE_TYPES = (
    "Alap, Basies, Basilare, Basique, Basis, Baza, Bunúsach, Bàsica, Básica, Básico, "
    "Cơ bản, De bază, Einfach, Elementari, Grundläggande, Grundlæggende, "
    "Grunnleggende, Oddiy, Oinarrizkoa, Osnovna, Perusmalli, Podstawowy, "
    "Põhimudel, Temel, Základní, Základný, sampu, Βασικό, Базавая, Базовий, "
    "Основен, Основно, Простая, Қарапайым, Үндсэн, Հիմնական, בסיסי, עיקרדיק, أساسي, "
    "ئاساسى, ମୌଳିକ, พื้นฐาน, 基本, 基本型, 问答题, Basic"
)
HEADER = """\
#separator:Tab
#html:true
#guid column:1
#deck column:2
#tags column:5
"""
CODE_OR_FORMULA = re.compile(r"<code\b.*?</code>|(\\\([^<]*?\\\)|\\\[[^<]*?\\\])", re.DOTALL)


def export(course: Course, deck: Deck, resolve: Callable[[str], str]) -> str:
    """`resolve` puts full addresses into HTML, so that Anki can reach the course's pictures."""
    text = io.StringIO()
    text.write(HEADER)
    text.writelines(f"#notetype:{name}\n" for name in BASIC_NOTE_TYPES.split(", "))
    rows = csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    for flashcard_id, flashcard in deck.by_id.items():
        lecture = course.by_slug[flashcard.place.lecture]
        rows.writerow(
            [
                # Anki matches notes by this, so it must outlast edits and differ between courses.
                f"studyguide-{digest(course.id)[:8]}-{flashcard_id}",
                f"{_deck_name(course.title)}::{_deck_name(lecture.title)}",
                _field(resolve(flashcard.question_html)),
                _field(resolve(flashcard.answer_html)),
                "-".join(lecture.slug.split()) + " glossary" * flashcard.from_term,
            ]
        )
    return text.getvalue()


def _field(html: str) -> str:
    """One side of a flashcard, with TeX that Anki can typeset."""
    return CODE_OR_FORMULA.sub(_translated, with_tex(str(html))).strip()


def _translated(found: re.Match[str]) -> str:
    return escape(for_mathjax(unescape(found[1])), quote=False) if found[1] else found[0]


def _deck_name(title: str) -> str:
    """The title without doubled colons, which Anki would read as the start of a subdeck."""
    return re.sub(":+", ":", " ".join(title.split())).strip(":")
