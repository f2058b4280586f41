"""Encodes a previewed chart's source in its URL, so that any worker can serve it unsaved."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache

from studyguide.authoring.errors import MissingError
from studyguide.course.loading.library import Library
from studyguide.explorers import declared
from studyguide.explorers.catalogue import AnyExplorer
from studyguide.expressions import ExpressionError


def pack(source: str, path: str = "", revision: str = "") -> str:
    """A chart's data are too large for a URL, so it names the lecture's `path` to read them from.

    `revision` gives it a new URL when they change.
    """
    return ".".join(urlsafe_b64encode(part.encode()).decode() for part in (source, path, revision))


@lru_cache(maxsize=32)
def unpack(packed: str, library: Library) -> AnyExplorer:
    try:
        source, path, _ = (urlsafe_b64decode(part).decode() for part in packed.split("."))
        if not declared.columns_of(source):
            return declared.build(declared.name_of(source), source)
        library.load()  # the file may have been saved a moment ago, through another worker
        lecture, _faults = library.preview(path, f"# Chart\n\n```chart\n{source.rstrip()}\n```\n")
        (chart,) = lecture.charts
        return declared.build(chart.name, source, chart.data)
    except (ValueError, ExpressionError):
        raise MissingError("That address holds no chart.") from None
