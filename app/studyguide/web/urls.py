"""The only builder of the site's addresses. Templates have it as `urls`.

The site may be served under a path, such as /~me/course, and every address begins with that.
`middleware.root_path` sets it for each request, so that it need not be passed to every template.
"""

import re
from contextvars import ContextVar
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from markupsafe import Markup
from starlette.types import Scope

from studyguide.course import references
from studyguide.course.references import Place
from studyguide.web.assets import VERSION

root: ContextVar[str] = ContextVar("root", default="")  # with no slash at the end


@dataclass(frozen=True, slots=True)
class Address:
    """Called with a value for each `{}` in its path. Keywords make the query, but for None."""

    path: str

    def __call__(self, /, *parts: str, _anchor: str = "", **query: object) -> str:
        address = root.get() + self.path.format(*map(quote, parts))
        if given := {name: value for name, value in query.items() if value is not None}:
            address += f"?{urlencode(given, doseq=True)}"
        return f"{address}#{_anchor}" if _anchor else address


static = Address(f"/static/{VERSION}/{{}}")

home = Address("/")
lecture = Address("/lectures/{}")
live = Address("/live/{}")
course_file = Address("/files/{}")
glossary = Address("/glossary")
formulas = Address("/formulas")
search = Address("/search")
report = Address("/report")
passcode = Address("/passcode")

explorers = Address("/explore")
explorer = Address("/explore/{}")
explorer_api = Address("/api/{}")

flashcards = Address("/flashcards")
start_round = Address("/flashcards/rounds")
flashcard_round = Address("/flashcards/rounds/{}")
grade = Address("/flashcards/rounds/{}/grades")
undo = Address("/flashcards/rounds/{}/undo")
skip = Address("/flashcards/rounds/{}/skip")
offline_rounds = Address("/flashcards/offline")
deck = Address("/flashcards/deck")
queue = Address("/flashcards/queue")
journal = Address("/flashcards/journal")

practice = Address("/practice")
problem = Address("/practice/{}")
next_problem = Address("/next-problem")
read_answer = Address("/read-answer")

exams = Address("/exams")
paper = Address("/exams/{}")
own_marks = Address("/exams/{}/own-marks")

today = Address("/today")
progress = Address("/progress")
choose_exam = Address("/progress/exam")
data = Address("/progress/data")
export_data = Address("/progress/export")
import_data = Address("/progress/import")
delete_data = Address("/progress/delete")
anki = Address("/progress/anki.txt")
devices = Address("/progress/devices")
leave_devices = Address("/progress/devices/leave")
disconnect_devices = Address("/progress/devices/disconnect-others")
join = Address("/join/{}")
enter_code = Address("/join")
join_app = Address("/progress/devices/app")

manifest = Address("/manifest.webmanifest")
worker = Address("/worker.js")
offline = Address("/offline")
offline_index = Address("/offline/index")
offline_essentials = Address("/offline/essentials")
offline_size = Address("/offline/size")

login = Address("/instructor/login")
logout = Address("/instructor/logout")
class_view = Address("/instructor/class")
class_csv = Address("/instructor/class.csv")
class_notes = Address("/instructor/class/notes")
print_exams = Address("/instructor/exams")
printed_paper = Address("/instructor/exams/paper")

editor = Address("/instructor")
new_lecture = Address("/instructor/new")
reorder = Address("/instructor/order")
edit = Address("/instructor/edit/{}")
source = Address("/instructor/source/{}")
rename = Address("/instructor/rename/{}")
delete = Address("/instructor/delete/{}")
history = Address("/instructor/history/{}")
restore = Address("/instructor/restore/{}")
upload_image = Address("/instructor/images/{}")
preview = Address("/instructor/preview/{}")
preview_chart = Address("/instructor/chart/{}")
preview_file = Address("/instructor/files/{}")

_REFERENCE_IN_HTML = re.compile(rf'="({references.SCHEME}:(?:lecture|file|page|term)/[^"]*)')
_REFERRED_TO = {"lecture": lecture, "file": course_file, "page": Address("/{}"), "term": glossary}


def card(place: Place) -> str:
    return lecture(place.lecture, _anchor=place.card)


def report_on(place: Place, about: str = "") -> str:
    return report(lecture=place.lecture, card=place.card, about=about[:200] or None)


def of_reference(reference: str) -> str:
    """The address that one of `course.references` stands for."""
    kind, name, ending = references.parse(reference)
    return _REFERRED_TO[kind](name) + ending


def resolve(html: str, origin: str = "") -> Markup:
    """A course's sanitised HTML, with addresses in place of its references."""
    return Markup(_REFERENCE_IN_HTML.sub(lambda found: f'="{origin}{of_reference(found[1])}', html))


def route_path(scope: Scope) -> str:
    """A request's path within the site, as routes declare it."""
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


def section(scope: Scope) -> str:
    """The first part of a request's path, such as "progress". None of ours is cut short."""
    return route_path(scope)[1:20].partition("/")[0]
