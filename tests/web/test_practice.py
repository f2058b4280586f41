import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from studyguide.store import events, students
from studyguide.study.problems.practice import standings
from tests.problems import FIRST_ANSWER, LESSON, Desk, choices_of, fields_of
from tests.study.driver import Clock, words


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(write_course):
    return write_course({"bayes.md": LESSON})


@pytest.fixture
def client(make_client, folder, clock):
    return make_client(folder, clock)


def logged(client):
    with client.app.state.site.database.read() as connection:
        return [event.outcome.partition(":")[0] for event in events.of(connection, 1)]


def result(client, problem="screening"):
    with client.app.state.site.database.read() as connection:
        return standings(connection, 1)[problem].result


def edit(client, folder, old, new):
    (folder / "bayes.md").write_text(LESSON.replace(old, new), encoding="utf-8")
    client.app.state.site.refresh()


def test_a_right_answer_and_what_comes_after(client):
    desk = Desk(client)
    assert "within 1%" in desk.html
    text = desk.check("4,31 %")
    assert "Read as 0.0431" in text
    assert "Correct. The answer is 0.0431." in text
    assert "Then divide." in text
    assert "/explore/diagnostic?prevalence=0.001&amp;sensitivity=0.9&amp;" in desk.html
    assert 'href="/lectures/bayes#screening-card"' in desk.html
    assert "1 of 3 solved" in words(client.get("/practice").text)
    assert "0 of 3 solved" in words(client.get("/practice", headers={"Cookie": ""}).text)


def test_a_known_mistake_gets_its_own_explanation(client):
    desk = Desk(client)
    assert "the reverse of what was asked" in desk.check("90%")
    assert "reverse" not in desk.check("0.5")
    assert "0.0431" not in desk.html
    assert logged(client) == ["mistake", "wrong"]


@pytest.mark.parametrize("typed", ["1,000", "", "dunno", "1/0", "9" * 5000, '"><b>\0'])
def test_an_unclear_answer_is_neither_marked_nor_logged(client, typed):
    desk = Desk(client)
    assert "Not marked yet" in desk.check(typed)
    assert "<b>" not in desk.html
    with client.app.state.site.database.read() as connection:
        assert students.count(connection) == 0


def test_a_suggestion_is_marked_in_place_of_the_answer(client):
    desk = Desk(client)
    assert "I meant 4.310%" in desk.check("4,310%")
    assert "Correct" in desk.press("", "4,310%", meant="4.310%")


@pytest.mark.parametrize(
    "address",
    [
        "/lectures/bayes",
        "/practice/screening?variant=0&hints=2&do=solution",
        "/practice/screening?variant=0&do=hint",
        "/practice/screening?variant=0&do=check&answer=0.9",
        "/practice/peak?variant=0&do=solution",
        "/search?q=reverse+divide+balance",
    ],
)
def test_reading_gives_nothing_away(client, address):
    html = client.get(address).raise_for_status().text
    for secret in (
        "0.0431",
        "0.02088",
        "Then divide",
        "what was asked",
        "is the mode",
        "Right answer",
    ):
        assert secret not in html
    assert logged(client) == []


def test_choices_differ_only_in_their_words(client):
    labels = re.findall(
        r"<label class=\"problem-choice.*?</label>", Desk(client, "peak").html, re.S
    )
    assert len(labels) == 3
    assert len({re.sub(r"The \w+|\d", "", label) for label in labels}) == 1


def test_multiple_choice(client):
    desk = Desk(client, "peak", variant=7)
    assert "Choose one" in desk.check("")
    assert "the balance point" in desk.choose("The mean")
    assert "It is the mode" in desk.choose("The MAP")
    assert result(client, "peak") == "helped"


def test_hints_come_a_step_at_a_time_and_keep_what_was_typed(client):
    desk = Desk(client)
    assert "First the evidence: 0.02088" in desk.press("hint", "0.04")
    assert "Then divide" not in desk.html
    assert 'value="0.04"' in desk.html
    assert "Then divide" in desk.press("hint")
    assert "0.0431" not in desk.html
    assert "try new numbers to count it as solved" in desk.check(FIRST_ANSWER)
    assert result(client) == "helped"


def test_a_solution_seen_in_another_tab_is_not_mastery(client, clock):
    assert "The answer is 0.0431" in Desk(client).press("solution")
    assert "You had seen the solution" in Desk(client).check(FIRST_ANSWER)
    assert result(client) == "missed"
    clock.wait(days=1)
    Desk(client).check(FIRST_ANSWER)
    assert result(client) == "solved"


def test_a_hint_left_on_screen_overnight_still_counts(client, clock):
    desk = Desk(client)
    desk.press("hint")
    clock.wait(days=1)
    desk.check(FIRST_ANSWER)
    assert result(client) == "helped"


def test_new_numbers_are_new_until_they_run_out(client):
    desk, questions = Desk(client), []
    for _ in range(10):
        questions.append(re.search(r"finds (\S+)% of cases, and (\S+)%", words(desk.html)).groups())
        desk.press("solution")
        desk.press("new")
    assert len(set(questions[:9])) == 9
    assert questions[9] == questions[0]


def test_a_repeated_request_is_logged_once(make_client, folder, database_url):
    client = make_client(folder, database_url=database_url)
    form = fields_of(Desk(client).html)
    sends = [form | {"do": "check", "answer": answer} for answer in ("1/2", "0.5", "50%") * 2]
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda data: client.post("/practice/screening", data=data), sends)
        assert all("Not quite" in reply.text for reply in replies)
    for _ in range(2):
        assert "Hint 2" not in client.post("/practice/screening", data=form | {"do": "hint"}).text
    assert logged(client) == ["wrong", "1"]


def test_reloading_shows_the_same_and_writes_nothing(client):
    desk = Desk(client)
    desk.press("hint")
    desk.check("0.9")
    assert client.get(desk.response.url).text == desk.html
    assert logged(client) == ["1", "mistake"]


@pytest.mark.parametrize(("old", "new"), [("0.001,", "0.003,"), ("are ill", "are well")])
def test_an_answer_to_a_problem_since_edited_is_not_marked(client, folder, old, new):
    desk = Desk(client)
    edit(client, folder, old, new)
    assert "just been edited" in desk.check("0.0431")
    assert 'value="0.0431"' in desk.html
    assert logged(client) == []
    assert "just been edited" not in desk.check("0.0431")


def test_an_edit_that_changes_nothing_asked_does_not_interrupt(client, folder):
    desk = Desk(client)
    edit(client, folder, "Then divide", "Now divide")
    assert "Correct" in desk.check(FIRST_ANSWER)


def test_a_choice_is_not_carried_over_to_edited_choices(client, folder):
    desk = Desk(client, "peak")
    picked = choices_of(desk.html)["The MAP"]
    edit(client, folder, "The mean", "The average")
    assert "just been edited" in desk.check(picked)
    assert " checked" not in desk.html


def test_the_next_problem_is_the_weakest(client, clock):
    def next_problem(**query):
        return client.get("/next-problem", params=query).url.path.removeprefix("/practice/")

    nameless = list(client.app.state.site.course.problems)[2]
    assert next_problem() == "screening"
    Desk(client).check(FIRST_ANSWER)
    Desk(client, "peak").choose("The mean")
    assert next_problem() == nameless
    clock.wait(hours=1)
    assert next_problem() == "peak"
    assert next_problem(after="peak", lecture="bayes") == nameless
    assert next_problem(after=nameless) == "peak"
    assert next_problem(after=nameless, skip=True) == "screening"


def test_an_answer_that_cannot_be_saved_is_kept_and_not_marked(make_client, folder):
    client = make_client(folder, max_students=0)
    form = fields_of(Desk(client).html) | {"do": "check", "answer": "0.0431"}
    response = client.post("/practice/screening", data=form)
    assert response.status_code == 503
    assert "Not marked yet. This course has no room" in words(response.text)
    assert 'value="0.0431"' in response.text


def test_standings_survive_export_and_import(client):
    Desk(client).press("hint")
    Desk(client).check(FIRST_ANSWER)
    exported = client.get("/progress/export").content
    client.cookies.clear()
    client.post("/progress/import", files={"file": ("progress.json", exported)}).raise_for_status()
    assert "A positive test With help" in words(client.get("/practice").text)


@pytest.mark.parametrize(
    ("onward", "followed"),
    [("/today?x=1", True), ("//example.org", False), ("/\\example.org", False), ("data:,", False)],
)
def test_continue_stays_on_this_site(client, onward, followed):
    assert ("Continue" in Desk(client, next=onward).check(FIRST_ANSWER)) == followed


def test_a_course_without_problems(make_client, write_course):
    client = make_client(write_course({"a.md": "Hello"}, "bare"))
    assert "No problems yet" in client.get("/next-problem").text
    assert client.get("/practice/gone").status_code == 404


def test_an_address_does_not_say_that_a_guess_is_close(client):
    assert "more digits" in Desk(client).check("0.04")
    assert "more digits" not in Desk(client, do="check", answer="0.04").html
