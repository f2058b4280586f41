import tomllib

import pytest

from studyguide.authoring.course_toml import with_exams_following, with_order, with_redirects


@pytest.mark.parametrize(
    "text",
    [
        "",
        'title = "T" # one',
        '# one\n[redirects]\nold = "new" # two\n',
        "order = ['a #.md', \"b.md\"] # one\n",
        'order = [ # one\n  "gone.md", # two\n  "a #.md", "b.md" # three\n  # four\n]\n',
    ],
)
def test_a_new_order_changes_nothing_else(text):
    paths = ["b.md", 'é "q".md', "a #.md"]
    changed = with_order(text, paths)
    assert tomllib.loads(changed) == tomllib.loads(text) | {"order": paths}
    for comment in ("# one", "# two", "# three", "# four"):
        assert changed.count(comment) == text.count(comment)


@pytest.mark.parametrize("text", ['[redirects]\na = "b"\n', 'redirects = { a = "b" }\n'])
def test_redirects_have_no_chains_or_loops(text):
    assert tomllib.loads(with_redirects(text, {"b": "概"}))["redirects"] == {"a": "概", "b": "概"}
    assert tomllib.loads(with_redirects(text, {"b": "a"}))["redirects"] == {"b": "a"}


@pytest.mark.parametrize(
    ("before", "after"),
    [(["unit/a.md", "c"], ["b.md", "c"]), (["unit/"], ["unit/", "b.md"]), (["c"], ["c"])],
)
def test_a_renamed_lecture_stays_in_its_exams(before, after):
    text = f'[[exams]]\ntitle = "Midterm"\nlectures = {before}\n'
    changed = tomllib.loads(with_order(with_exams_following(text, "unit/a.md", "b.md"), ["c"]))
    assert changed == {"order": ["c"], "exams": [{"title": "Midterm", "lectures": after}]}
