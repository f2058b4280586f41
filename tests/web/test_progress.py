"""Progress, the forecast and today's ten minutes."""

import re
from datetime import timedelta

import pytest

from tests.problems import LESSON, Desk
from tests.study.driver import MONDAY, Clock, Student, lecture, problem, words


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def student(make_client, write_course, clock):
    files = {
        "1-odds.md": lecture("odds", range(4), problem("first") + problem("second")),
        "2-beta.md": lecture("beta", range(30), problem("third")),
    }
    return Student(make_client(write_course(files), clock))


def answer(student, name, given):
    page = student.client.get(f"/practice/{name}").text
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
    assert student.client.post(f"/practice/{name}", data=form | {"answer": given}).is_success


def coming(student):
    cells = re.findall(r"<td>(\d+)</td>\s*<td>(\d+)</td>", student.client.get("/progress").text)
    return [(int(due), int(new)) for due, new in cells]


def test_unseen_is_not_mastered_and_nor_is_seen_once(student, clock):
    assert "4 flashcards, none seen 0 of 2 problems solved" in student.read("/")
    student.start("review").grade(4)
    assert "0 of 4 mastered · 1 learning · 3 unseen" in student.read("/")
    clock.wait(days=8)
    student.start("review").grade(3).grade(3).grade(1)
    answer(student, "first", "4")
    answer(student, "second", "5")
    line = "1 of 4 mastered · 1 learning · 1 missed · 1 unseen 1 of 2 problems solved"
    assert line in student.read("/")
    assert "1 mastered 1 learning 1 missed 31 unseen" in student.read("/progress")
    clock.wait(days=90)
    assert "0 mastered 2 learning" in student.read("/progress")


def test_weak_spots_link_to_their_cards_until_put_right(student):
    def weak_spots():
        html = student.client.get("/progress").text.partition('class="weak-spots ')[2]
        return re.findall(r'href="(.*?)"', html.partition("</ul>")[0])

    student.start(lecture="odds").grade(1)
    student.start("retry", parent=student.key).grade(3)
    assert weak_spots() == []
    student.start(lecture="beta").grade(1).grade(1)
    answer(student, "first", "5")
    assert weak_spots() == [
        "/lectures/beta#about-beta",
        "/lectures/odds#about-odds",
        "/practice/first",
    ]


def test_the_forecast_is_what_then_happens(student, clock):
    assert coming(student)[:3] == [(0, 20), (0, 14), (0, 0)]
    student.start("review")
    for _ in range(5):
        student.grade(4)
    student.finish()
    expected = [(0, 0), (0, 14), (15, 0), *[(0, 0)] * 5, (5, 0), *[(0, 0)] * 5]
    assert coming(student) == expected
    clock.wait(days=2)
    assert student.start("review").position == "29 to go"
    assert coming(student)[0] == (15, 14)


def test_the_forecast_ends_at_the_exam(student):
    student.start(lecture="odds")
    student.start("review").finish(4)
    student.set_exam(MONDAY.date() + timedelta(5), ["odds", "beta"])
    days = coming(student)
    assert sum(map(sum, days[:5])) == sum(map(sum, days)) == 34
    assert "Saturday 9 March (exam)" in student.read("/progress")


def test_ten_minutes_mix_flashcards_and_problems(student):
    assert "18 flashcards and 2 problems" in student.read("/")
    student.start("today")
    assert len(student.finish()) == 6
    assert f"/practice/first?next={student.url.replace('/', '%2F')}" in student.html
    answer(student, "first", "4")
    assert student.reload().position == "8 of 20"
    assert student.client.get("/today").url.path == student.url
    assert len(student.finish()) == 6
    assert len(student.skip("second").skip("second").finish()) == 6
    assert "That’s your ten minutes 18 of 18 known" in words(student.html)
    student.start("review").finish()
    assert "✓ Done" in student.read("/today")


def test_ten_minutes_begin_with_the_weakest(student, clock):
    student.start("review").grade(4).grade(4).grade(1)
    student.finish()
    answer(student, "first", "4")
    answer(student, "third", "5")
    clock.wait(days=3)
    assert student.start("today").finish()[0] == "odds question 2?"
    assert student.field("problem") == "third"
    student.skip("third").finish()
    assert student.field("problem") == "second"


def test_a_flashcard_missed_a_moment_ago_comes_before_new_ones(student):
    missed = student.start(lecture="beta").grade(3).question
    assert student.grade(1).start("today").question == missed


def test_ten_minutes_are_done_only_for_the_day(student, clock):
    student.start("today").grade(3)
    assert "You have done 1 of 20" in student.read("/")
    clock.wait(days=1)
    assert "Start today’s ten minutes" in student.read("/")


def test_a_course_of_problems_alone_has_ten_minutes_too(make_client, write_course):
    text = "# Sums\n\n" + "".join(problem(f"sum{number}") for number in range(7))
    assert "5 problems" in Student(make_client(write_course({"a.md": text}))).read("/")


def test_a_newcomer_is_led_to_read_first(client):
    home = client.get("/").text
    assert 'class="button primary" href="/lectures/orientation"' in home
    assert home.index("Read: Orientation") < home.index("Start today’s ten minutes")


def test_midnight_splits_no_sitting(student, clock):
    clock.now = MONDAY.replace(hour=4, minute=50)  # 23:50 in New York
    student.zone = "America/New_York"
    assert len(student.start("review").finish(4)) == 20
    clock.wait(minutes=11)
    assert "0 due · 0 new" in student.read("/")
    student.start("drill").finish(4)
    assert "0 mastered 20 learning" in student.read("/progress")
    clock.wait(hours=3, minutes=58)
    assert "0 due · 0 new" in student.read("/")
    clock.wait(minutes=2)
    assert "0 due · 14 new" in student.read("/")


def test_the_small_hours_of_an_exams_day_are_not_its_eve(student, clock):
    student.set_exam(MONDAY.date() + timedelta(1), ["odds", "beta"])
    clock.wait(hours=16)
    assert "Exam today" in student.read("/")
    clock.wait(days=1)
    assert "Set an exam date" in student.read("/")


def test_done_never_stands_beside_work_that_is_due(student):
    student.start("today").finish()
    student.skip("first").finish()
    student.skip("second").finish()
    home = student.read("/")
    assert "18 due" in home
    assert "Done" not in home
    assert "You have done ten minutes today. Next up" in home


def test_a_problem_counts_a_miss_for_each_go_that_was_missed(student, clock):
    for _ in range(3):
        answer(student, "first", "5")
        answer(student, "first", "6")
        clock.wait(days=1)
    desk = Desk(student.client, "third")
    desk.press("hint")
    desk.check(4)
    progress = student.read("/progress")
    assert "odds · 3 misses" in progress
    assert "beta · needed a hint" in progress


def test_a_problem_stands_as_its_latest_answer_left_it(student):
    desk = Desk(student.client, "first")
    for typed, standing in [(4, "Solved"), (5, "Not solved yet"), (4, "With help"), (5, "Not sol")]:
        desk.check(typed)
        assert f"first {standing}" in student.read("/practice")


def test_a_wrong_answer_in_the_lecture_follows_a_right_one_to_other_numbers(
    make_client, write_course
):
    client = make_client(write_course({"bayes.md": LESSON}))
    in_lecture, elsewhere = Desk(client), Desk(client, variant=1)
    for _ in range(2):
        in_lecture.check(0.5)
        assert "A positive test Not solved yet" in words(client.get("/practice").text)
        elsewhere.check(0.0018 / (0.0018 + 0.998 * 0.02))
        assert "A positive test Solved" in words(client.get("/practice").text)


def test_a_hint_alone_does_not_finish_a_step_of_the_ten_minutes(student):
    student.start("today").finish()
    desk = Desk(student.client, "first")
    desk.press("hint")
    assert student.reload().field("problem") == "first"
    desk.press("solution")
    assert student.reload().position == "8 of 20"


def test_back_cannot_show_old_figures(student):
    for path in ("/", "/practice", "/progress", "/flashcards"):
        assert student.client.get(path).headers["Cache-Control"] == "no-store"


def test_unfinished_shuffles_can_be_found_after_other_rounds(student):
    first = student.start(lecture="beta").grade(3).url
    second = student.start(lecture="beta").grade(3).url
    student.start(lecture="odds").finish()
    last = student.start("review").grade(3).url
    student.start()
    html = student.client.get("/flashcards").text
    assert re.findall(r'href="(/flashcards/rounds/\w+)"', html) == [last, second, first]


@pytest.mark.parametrize("mode", ["shuffle", "review"])
def test_a_grade_in_one_tab_after_an_undo_in_another_is_kept(student, mode):
    one_tab, other_tab = student.start(mode).form, student.reload().form
    student.grade(3, one_tab).undo()
    assert student.grade(3, one_tab).reviews == []  # the first, sent again
    for _ in range(2):
        assert [review["grade"] for review in student.grade(3, other_tab).reviews] == [3]


def test_time_zones_are_listed_only_for_a_browser_that_asks(client):
    assert "Pacific/Auckland" not in (usual := client.get("/progress").text)
    assert 'href="/progress?zones=true#exam"' in usual
    assert "<option>Pacific/Auckland</option>" in client.get("/progress?zones=true").text
