"""Encodes a previewed chart's source in its URL, so that any worker can serve it unsaved."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from studyguide.authoring.errors import MissingError
from studyguide.explorers import declared
from studyguide.explorers.catalogue import AnyExplorer
from studyguide.expressions import ExpressionError


def pack(source: str) -> str:
    return urlsafe_b64encode(source.encode()).decode()


def unpack(packed: str) -> AnyExplorer:
    try:
        source = urlsafe_b64decode(packed).decode()
        return declared.build(declared.name_of(source), source)
    except (ValueError, ExpressionError):
        raise MissingError("That address holds no chart.") from None
