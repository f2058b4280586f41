import json

import pytest

from studyguide.store.events import Event
from studyguide.store.wordings import Wording
from studyguide.study.data import document
from studyguide.study.data.document import Document, UnusableFile
from tests.store.sample import NOW, review

DOCUMENT = Document(
    "course",
    [review(1), review(2), Event("undo", NOW, "undo", "mean", "review-2", {"note": "μ"})],
    {"mean": Wording("The mean?", "μ", "beta")},
)
CONTENT = document.write(DOCUMENT, {"review-1"}, NOW)
SETTING = {"key": "a", "at": NOW.isoformat(), "kind": "setting", "subject": "font", "outcome": ""}


def with_review(**changes):
    parsed = json.loads(CONTENT)
    parsed["reviews"][0] |= changes
    return json.dumps(parsed).encode()


def test_reviews_lists_the_grades_that_stand():
    at = "2027-03-01T09:30:01.123456Z"
    expected = {"key": "review-1", "at": at, "flashcard": "mean", "grade": 3, "detail": {}}
    assert json.loads(CONTENT)["reviews"] == [expected]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_back_however_an_editor_saved_it(encoding):
    pretty = json.dumps(json.loads(CONTENT), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert document.read(pretty.encode(encoding), NOW) == DOCUMENT


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not a progress file"),
        (b"[]", "not a progress file"),
        (b"\xff\xd8\xff\xe0 a photograph", "not a progress file"),
        (CONTENT[:-20], "incomplete"),
        (b"[" * 100_000, "not a progress file"),
        (b"9" * 100_000, "not a progress file"),
        (b"[" + b"[]," * 2_000_000 + b"[]]", "limit of 75,000 entries"),
        (CONTENT.replace(b'"version":1', b'"version":2'), "newer version"),
        (CONTENT.replace(b'"reviews"', b'"grades"'), "reviews: Field required"),
        (with_review(grade=5), r"entry 1 of reviews \(a grade must be"),
        (with_review(grade=True), "grade: Input should be a valid integer"),
        (with_review(at="2027-03-01T09:30:00"), "timezone"),
        (with_review(at="2028-03-01T09:30:00Z"), "in the future"),
        (with_review(at="0001-01-01T00:00:00+14:00"), "long past"),
        (with_review(flashcard="a\0b"), "flashcard: String should match"),
        (with_review(key="k" * 201), "key: String should match"),
        (with_review(detail={"x": "y" * 40_000}), "too long"),
        (with_review(detail={"x": "\ud800"}), "entry 1 of reviews"),
        (with_review(detail={"day": "1999-01-01"}), "not a plausible day"),
        (
            json.dumps(json.loads(CONTENT) | {"other_events": [SETTING]}).encode(),
            "the zone, the exam",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_reason(content, reason):
    with pytest.raises(UnusableFile, match=reason):
        document.read(content, NOW)
