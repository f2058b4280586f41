"""What a device may keep for reading without a signal, and how much room that takes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from starlette.requests import Request

from studyguide.course.folder.files import SourceError, inside, is_image
from studyguide.course.model import Course, ExplorerSlot, Lecture
from studyguide.course.outputs import holder_of
from studyguide.course.results.images import embedded_image
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.fingerprints import code_revision, fingerprint, folder_fingerprint
from studyguide.web import assets, urls
from studyguide.web.pages import page
from studyguide.web.shared_replies import SharedCopy
from studyguide.web.site import Site, site_of
from studyguide.web.views import lecture_view
from studyguide.web.views.explorer_view import PLOTLY, first_cards

MOST_MEASURED = 6  # lectures, for the size of the whole course


class Size(NamedTuple):
    """In bytes. Pages are sent compressed, and kept whole."""

    download: int
    stored: int


@cache
def _release() -> str:
    templates = folder_fingerprint(assets.TEMPLATES, (".html",))
    return fingerprint(code_revision(), assets.VERSION, templates)


def site_revision(site: Site, course: Course) -> str:
    """A fingerprint of all that a device may keep. It changes with an edit, upgrade or passcode."""
    passcode = site.passcode and site.passcode.cookie_value
    return fingerprint(course.revision, _release(), site.settings.browser_key, passcode)


def worker_settings(site: Site) -> dict[str, Any]:
    """The course and the addresses that the service worker needs, having no page to ask."""
    return {
        "course": site.settings.storage_key,
        "home": urls.home(),
        "index": urls.offline_index(),
        "essentials": urls.offline_essentials(),
        "offline": urls.offline(),
        "fonts": _fonts(),
        "files": urls.course_file(""),
        "anyStatics": urls.static("").removesuffix(f"{assets.VERSION}/"),
        "reference": [urls.glossary(), urls.formulas()],
        "rounds": urls.offline_rounds(),
        "roundPages": [urls.offline_rounds(), urls.flashcards(), urls.today()],
        "startRound": urls.start_round(),
        "explorers": urls.explorer(""),
        "search": urls.search(),
        "papers": urls.paper(""),
        "instructor": urls.editor(),
    }


def index_of(site: Site, course: Course, essentials: Iterable[urls.Address]) -> dict[str, Any]:
    """Each page and image that a device may keep, with its revision. All else must leave it."""
    revision = site_revision(site, course)
    lectures = {
        slug: fingerprint(lecture_view.page_revision(site, course, slug), _release())
        for slug in course.by_slug
    }
    explorers = {name: lectures.get(slug, revision) for name, slug in explorers_of(course).items()}
    return {
        "course": site.settings.storage_key,
        "revision": revision,
        "statics": urls.static(""),
        "size": urls.offline_size(revision=revision),
        "essentials": {address(): revision for address in essentials},
        "lectures": {urls.lecture(slug): stamp for slug, stamp in lectures.items()},
        "explorers": {urls.explorer(name): stamp for name, stamp in explorers.items()},
        "images": {urls.course_file(path): stamp for path, stamp in _image_stamps(course)},
    }


def explorers_of(course: Course) -> dict[str, str]:
    """The explorers that `/explore` lists, each with the slug of its first lecture, if it has one.

    An explorer's page shows nothing that its lecture does not, so it shares that one's revision.
    """
    return dict.fromkeys(BUILT_IN, "") | {
        name: card.place.lecture
        for name, card in first_cards(course).items()
        if name in BUILT_IN or name in course.charts
    }


def _image_stamps(course: Course) -> Iterator[tuple[str, str]]:
    for path in sorted(filter(is_image, course.files)):
        if holder_of(path):
            yield path, "embedded"  # its name changes with its content
            continue
        with suppress(SourceError, OSError):
            status = inside(course.folder, path).stat()
            yield path, fingerprint(status.st_mtime_ns, status.st_size)


def course_size(request: Request, course: Course) -> Size:
    """Of every lecture, with the images and the static files that they use.

    Lectures are estimated from a sample, since a page must be rendered to be measured.
    """

    def measure() -> Size:
        sizes = [_lecture_size(request, course, lecture.slug) for lecture in _sample(course)]
        scale, files = len(course.lectures) / max(len(sizes), 1), _files_size(course)
        return Size(
            files.download + round(scale * sum(size.download for size in sizes)),
            files.stored + round(scale * sum(size.stored for size in sizes)),
        )

    return site_of(request).cache.get("size", course.revision, measure)


def _sample(course: Course) -> list[Lecture]:
    """The middle lecture of each of several equal groups, from the shortest to the longest."""
    ranked = sorted(course.lectures, key=lambda one: sum(len(card.body) for card in one.cards))
    groups = min(len(ranked), MOST_MEASURED)
    return [ranked[len(ranked) * (2 * group + 1) // (2 * groups)] for group in range(groups)]


def _lecture_size(request: Request, course: Course, slug: str) -> Size:
    site = site_of(request)

    def measure() -> Size:
        context = lecture_view.page_context(site, course, slug)
        html = bytes(page(request, lecture_view.TEMPLATE, **context).body)
        return Size(len(SharedCopy.of(html).gzipped), len(html))

    return site.cache.get(("size", slug), lecture_view.page_revision(site, course, slug), measure)


def _files_size(course: Course) -> Size:
    images = sum(_image_bytes(course, path) for path in filter(is_image, course.files))
    runs = (run for lecture in course.lectures for card in lecture.cards for run in card.body)
    has_charts = any(isinstance(run, ExplorerSlot) for run in runs)
    used = ["site.js", "site.css", *_fonts(), *([PLOTLY] if has_charts else [])]
    sent = assets.download_sizes()
    return Size(
        images + sum(sent[name] for name in used),
        images + sum((assets.STATIC / name).stat().st_size for name in used),
    )


def _fonts() -> list[str]:
    return [name for name in assets.names() if name.startswith("fonts/")]


def _image_bytes(course: Course, path: str) -> int:
    if holder_of(path):
        return len(embedded_image(course.folder, path) or b"")
    with suppress(SourceError, OSError):
        return inside(course.folder, path).stat().st_size
    return 0
