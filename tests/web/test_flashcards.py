import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from studyguide.store import events, students
from studyguide.store.schema import metadata
from tests.study.driver import Clock, Student, lecture, words


@pytest.fixture
def folder(write_course):
    return write_course({"1-odds.md": lecture("odds", range(5)), "2-beta.md": lecture("beta", [0])})


@pytest.fixture
def student(make_client, folder):
    return Student(make_client(folder, Clock()))


def edit(student, folder, text, name="1-odds.md"):
    (folder / name).write_text(text)
    student.client.app.state.site.refresh()


def row_counts(client):
    with client.app.state.site.database.read() as connection:
        count = select(func.count())
        tables = metadata.tables.items()
        return {name: connection.scalar(count.select_from(table)) for name, table in tables}


def test_a_round_shows_each_flashcard_once(student):
    assert student.start().position == "1 of 6"
    assert len(set(student.finish())) == 6
    assert (student.position, student.tally) == ("Finished", (6, 0))
    assert student.start(lecture="beta").finish() == ["beta question 0?"]


def test_a_link_preselects_its_lecture(student):
    assert 'value="beta" selected' in student.client.get("/flashcards?lecture=beta").text
    assert 'value="" selected' in student.client.get("/flashcards").text
    assert "That lecture has no flashcards" in student.read("/flashcards?lecture=gone")


def test_the_missed_link_to_their_card_and_can_be_retried(student):
    missed = student.start(lecture="odds").question
    assert 'href="/lectures/odds#about-odds"' in student.grade(1).html.partition('id="missed"')[2]
    student.finish()
    assert "4 of 5 known Retry the 1 missed" in words(student.html)
    assert student.start("retry", parent=student.key).finish() == [missed]


def test_undo_brings_back_the_flashcard_and_can_go_to_the_start(student):
    first = student.start().question
    second = student.grade(1).question
    last_review = student.grade(3).field("review")
    assert (student.undo().question, student.tally) == (second, (0, 1))
    assert student.undo(last_review).tally == (0, 1)
    assert (student.undo().question, student.position) == (first, "1 of 6")
    assert student.grade(3).tally == (1, 0)
    assert len(student.reviews) == 1


@pytest.mark.parametrize("mode", ["shuffle", "review"])
def test_one_showing_counts_once_however_often_it_is_graded(student, mode):
    form = student.start(mode).form
    with ThreadPoolExecutor(4) as pool:
        url = f"{student.url}/grades"
        list(pool.map(lambda _: student.client.post(url, data=form | {"grade": 3}), range(4)))
    assert student.grade(1, form).tally == (1, 0)
    assert len(student.reviews) == 1


def test_a_grade_sent_again_does_not_bring_back_what_was_undone(student):
    form = student.start().form
    assert student.grade(3).undo().grade(3, form).tally == (0, 0)


def test_an_undo_in_another_tab_skips_nothing(student):
    first = student.start().question
    stale = student.grade(3).form
    student.undo().grade(3, stale)
    assert first in student.finish()
    assert student.tally == (6, 0)


def test_pressing_start_twice_starts_one_round(student):
    student.start(key="samebutton").grade(3)
    assert student.start(key="samebutton").position == "2 of 6"
    assert student.start(key="samebutton", lecture="odds").position == "1 of 5"


def test_the_score_is_there_after_a_restart_and_for_nobody_else(student, make_client, folder):
    form = student.start().grade(3).grade(1).form
    other = make_client(folder)
    assert other.get(student.url).status_code == 404
    assert other.post(f"{student.url}/grades", data=form | {"grade": 3}).status_code == 404
    assert "Your last round" not in other.get("/flashcards").text
    other.cookies = student.client.cookies
    assert "✓ 1 known, ✗ 1 missed 4 to go" in words(other.get("/flashcards").text)


def test_a_round_carries_on_through_edits(student, folder):
    done = student.start(lecture="odds").question
    shown, form = student.grade(3).question, student.form
    numbers = {int(re.search(r"\d", question)[0]) for question in (done, shown)}
    rest = sorted({0, 1, 2, 3, 4, 7} - numbers)
    edit(student, folder, lecture("odds", rest))
    assert student.grade(1, form).position == "3 of 6"
    assert sorted(student.finish()) == [f"odds question {number}?" for number in rest]
    assert student.tally == (5, 1)


def test_a_round_follows_its_lecture_to_a_new_name(student, folder):
    student.start(lecture="odds").grade(3)
    (folder / "1-odds.md").unlink()
    edit(student, folder, lecture("odds", range(5)), name="1-chances.md")
    assert student.reload().position == "2 of 5"


def test_a_round_whose_lecture_is_deleted_ends(student, folder):
    student.start(lecture="odds").grade(1)
    (folder / "1-odds.md").unlink()
    student.client.app.state.site.refresh()
    assert (student.reload().position, student.tally) == ("Finished", (0, 1))


def test_the_answer_is_revealed_only_for_the_flashcard_asked_about(student):
    form = student.start().form
    address = f"{student.url}?first={form['flashcard']}&reveal=1"
    assert 'class="back">' not in student.html
    assert student.client.get(address).text.count('class="back">') == 1
    student.grade(3)
    back = student.client.get(address)
    assert 'class="back">' not in back.text
    assert back.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"grade": 0}, 422),
        ({"grade": 5}, 422),
        ({"seen": -1}, 422),
        ({"age": 10**30}, 422),
        ({"flashcard": "a\0"}, 422),
        ({"flashcard": "unheard-of"}, 404),
    ],
)
def test_a_bad_grade_is_refused_and_stores_nothing(student, change, status):
    form = student.start().form | {"grade": 3} | change
    assert student.client.post(f"{student.url}/grades", data=form).status_code == status
    assert student.reviews == []


def test_reading_creates_no_rows(student):
    def browse():
        before = row_counts(student.client)
        for path in ("/", "/flashcards", "/today", "/progress"):
            student.read(path)
        assert row_counts(student.client) == before

    browse()
    student.start("review").grade(3)
    browse()


def test_a_round_of_any_size_is_one_short_event(make_client, write_course):
    client = make_client(write_course({"big.md": lecture("big", range(300))}))
    before = row_counts(client)
    assert Student(client, zone="").start().position == "1 of 300"
    grown = {name: rows - before[name] for name, rows in row_counts(client).items()}
    assert {name for name, rows in grown.items() if rows} == {"students", "devices", "events"}
    with client.app.state.site.database.read() as connection:
        [event] = events.of(connection, students.find(connection, *client.cookies.values()))
    assert event.detail == {}


def test_a_course_without_flashcards_says_so(make_client, write_course):
    student = Student(make_client(write_course({"a.md": "# Plain\n\nText."})))
    assert "No flashcards yet" in student.read("/flashcards")
    assert "Read: Plain" in student.read("/today")
    assert "no flashcards or problems yet" in student.read("/progress")
    for mode in ("shuffle", "retry", "review", "drill", "today"):
        assert "Nothing left in this round" in student.start(mode).html


def test_markup_stays_text_and_comments_stay_hidden(make_client, write_course):
    text = "# `<b>`\n\n## `<i>`\n\n::: flashcards\nQ: Why <!-- secret --> `<u>`?\nA: So.\n:::\n"
    student = Student(make_client(write_course({"a.md": text})))
    pages = [student.start().html, student.grade(1).html]
    pages += [student.client.get(path).text for path in ("/flashcards", "/progress")]
    for unwanted in ("secret", "<u>", "<i>", "<b><"):
        assert not any(unwanted in page for page in pages), unwanted
