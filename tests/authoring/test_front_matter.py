import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyguide.authoring.front_matter import as_draft, clean_title, new_lecture, retitled
from studyguide.course.folder.front_matter import read_front_matter


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\ntitle: Old\npart: A\n---\nText", "---\ntitle: New\npart: A\n---\nText"),
        ("---\ntitle: >\n  Old\npart: A\n---\n", "---\ntitle: New\npart: A\n---\n"),
        ("---\npart: A\n---\ntitle: x", "---\ntitle: New\npart: A\n---\ntitle: x"),
        ('+++\ntitle = "Old"\n+++\n', '+++\ntitle = "New"\n+++\n'),
        ("---\ntitle: Old\n---\n# Old\n", "---\ntitle: New\n---\n# New\n"),
        ("# Old {#top}\n\n## Old\n", "# New {#top}\n\n## Old\n"),
        ("Old\n===\n", "New\n===\n"),
        ("## Card\n", "---\ntitle: New\n---\n\n## Card\n"),
    ],
)
def test_a_title_is_changed_where_it_is_written(before, after):
    assert retitled(before, "Old", "New") == after


@given(st.text(max_size=20))
def test_any_title_reads_back_as_typed(typed):
    title = clean_title(f"x{typed}"[::-1])
    front = read_front_matter(new_lecture(title, draft=True))
    assert (front.text("title"), front.draft, front.fault) == (title, True, None)


@pytest.mark.parametrize(
    "head", ["", "---\ntitle: T\n---\n", "---\ndraft: false\n---\n", '+++\ntitle = "T"\n+++\n']
)
def test_any_lecture_can_be_made_a_draft(head):
    front = read_front_matter(as_draft(f"{head}## Card\n"))
    assert (front.draft, front.fault, front.body.strip()) == (True, None, "## Card")
