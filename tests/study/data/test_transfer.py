import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from studyguide.store import events
from studyguide.study.data import histories
from tests.store.sample import everything
from tests.study.driver import Clock, Student, lecture, problem

BETA = """## Beta

::: flashcards
Q: What is the mean of Beta(a, b)? <!-- on the exam -->
A: a / (a + b)

Q: What is the mode of Beta(a, b)?
A: (a - 1) / (a + b - 2)
:::
"""


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(write_course):
    return write_course({"beta.md": BETA, "odds.md": lecture("odds", range(3), problem("sum"))})


@pytest.fixture
def student(make_client, folder, clock, database_url):
    """Has a bit of everything in the log: two rounds, an undo and an exam date."""
    student = Student(make_client(folder, clock, database_url=database_url), "Asia/Kathmandu")
    student.start().finish(1)
    clock.wait(days=2)
    student.set_exam("2030-04-01", ["beta", "odds"])
    return student.start("today").grade(4).grade(2).undo().grade(3)


@pytest.fixture
def saved(student):
    return export(student.client)


def export(client):
    return client.get("/progress/export").content


def import_(client, content):
    return client.post("/progress/import", files={"file": ("progress.json", content)})


def test_export_has_one_review_for_each_grade_that_stands(student):
    assert [review["grade"] for review in student.reviews] == [1, 1, 1, 1, 1, 4, 3]


def test_a_visitor_with_no_history_exports_and_imports_without_being_stored(make_client, folder):
    client = make_client(folder)
    assert json.loads(export(client))["reviews"] == []
    assert "nothing new" in import_(client, export(client)).text
    assert everything(client.app.state.site.database)["students"] == []


def test_delete_then_import_twice_gives_back_exactly_the_same(student, monkeypatch):
    monkeypatch.setattr(histories, "BATCH", 2)
    client, database = student.client, student.client.app.state.site.database
    saved, progress = export(client), student.read("/progress")
    assert "has been deleted" in client.post("/progress/delete").text
    assert [name for name, rows in everything(database).items() if rows] == ["wordings"]
    assert "Imported" in import_(client, saved).text
    assert "nothing new" in import_(client, saved).text
    before, after = json.loads(saved), json.loads(export(client))
    assert after == before | {"exported_at": after["exported_at"]}
    assert student.read("/progress") == progress


def test_deleting_leaves_other_students_alone(student, make_client, folder, clock, database_url):
    other = make_client(folder, clock, database_url=database_url)
    import_(other, export(student.client))
    other.post("/progress/delete")
    assert (len(student.reviews), Student(other).reviews) == (7, [])


def test_a_server_with_other_ids_and_another_name(student, make_client, write_course, clock):
    fixed = {"beta.md": BETA.replace("What is", "What's"), "odds.md": lecture("odds", range(3))}
    elsewhere = make_client(write_course(fixed, name="elsewhere"), clock)
    import_(elsewhere, export(student.client))
    decks = (client.app.state.site.deck.by_id for client in (student.client, elsewhere))
    there = dict(zip(*decks, strict=True))
    assert sum(ours != theirs for ours, theirs in there.items()) == 2
    assert Student(elsewhere).reviews == [
        review | {"flashcard": there[review["flashcard"]]} for review in student.reviews
    ]


def test_another_course_is_refused_and_its_name_stays_text(
    student, make_client, write_course, clock
):
    other = make_client(write_course({"a.md": lecture("verbs", range(3))}, name="french"), clock)
    renamed = json.loads(export(student.client)) | {"course": "<img src=x>"}
    response = import_(other, json.dumps(renamed))
    assert response.status_code == 422
    assert "another course, “&lt;img src=x&gt;”" in response.text
    assert Student(other).reviews == []


def test_one_bad_entry_or_one_too_many_imports_nothing(student, saved, monkeypatch):
    monkeypatch.setattr(histories, "BATCH", 2)
    student.client.post("/progress/delete")
    assert import_(student.client, saved.replace(b'"grade":3', b'"grade":0')).status_code == 422
    monkeypatch.setattr(events, "MAX_EVENTS", 8)
    assert "can hold 8 entries" in import_(student.client, saved).text
    assert student.reviews == []


def test_comments_and_drafts_stay_out_of_the_export(student, folder):
    assert b"on the exam" not in export(student.client)
    (folder / "beta.md").write_text("---\ndraft: true\n---\n" + BETA)
    student.client.app.state.site.refresh()
    assert b"Beta(a, b)" not in export(student.client)
    assert len(student.reviews) == 7


WORDS = ["review", "undo", "attempt", "hint", "round", "setting", "exam", "zone", "skip", "sum"]
WORDS += ["", "3", "day", "flashcards", "problems", "2030-03-04", "2030-03-04T09:00:00Z", "\ud800"]
ANY_VALUE = st.recursive(
    st.sampled_from(WORDS) | st.text() | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=4,
)


def slots(value):
    """Every place in a JSON value, as its container and key."""
    keys = value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
    return [slot for key in keys for slot in [(value, key), *slots(value[key])]]


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_damage_is_refused_or_leaves_a_student_who_can_carry_on(student, saved, data):
    client = student.client
    parsed = json.loads(saved)
    client.cookies.clear()
    container, key = data.draw(st.sampled_from(slots(parsed)))
    container[key] = data.draw(ANY_VALUE)
    response = import_(client, json.dumps(parsed))
    assert response.status_code in (200, 422)
    if response.status_code == 200:
        for path in ("/progress", "/progress/export", "/practice", student.url):
            assert client.get(path).status_code in (200, 404)
