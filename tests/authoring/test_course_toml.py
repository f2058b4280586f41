import tomllib

import pytest

from studyguide.authoring.course_toml import with_order, with_redirects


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
