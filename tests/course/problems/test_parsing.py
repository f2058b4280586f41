import pickle

import pytest

from studyguide.course.loading.library import load
from studyguide.course.problems import variant_of
from tests.problems import FIRST_ANSWER, LESSON


def answer_of(variant):
    return variant.problem.parts[0].solution(variant.draws[0])


@pytest.fixture
def read(write_course):
    """A problem whose body starts on line 2."""

    def read(body, attributes="#p"):
        course = load(write_course({"a.md": f"::: {{.problem {attributes}}}\n{body}\n:::\n"}))
        problem = next(iter(course.problems.values()), None)
        return problem, [(fault.line, fault.message) for fault in course.diagnostics]

    return read


def test_a_lesson_s_problems(write_course):
    course = load(write_course({"bayes.md": LESSON}))
    screening, peak, nameless = course.problems.values()
    assert course.diagnostics == ()
    assert answer_of(variant_of(screening, 0)) == pytest.approx(FIRST_ANSWER)
    assert screening.taught_at.reference == "course:lecture/bayes#screening-card"
    assert not peak.varies
    assert course.problem_name(nameless) == "Estimates: problem 3"
    assert pickle.loads(pickle.dumps(screening)) == screening


def test_fields_run_over_lines_and_code_is_left_alone(read):
    problem, faults = read(
        "Q: What does this print?\n\n```r\nA: 1 -> x\n```\n"
        "Correct: `1 -> x` and $a -> b$ -> Because\nof this.\nChoice: Nothing"
    )
    assert faults == []
    assert "A: 1 -> x" in problem.question.text
    assert [(reply.answer.text, reply.explanation.text) for reply in problem.replies] == [
        ("`1 -> x` and $a -> b$", "Because\nof this."),
        ("Nothing", ""),
    ]


@pytest.mark.parametrize("price", ["$5", "\\$5", "5$"])
def test_prices_do_not_hide_the_arrow(read, price):
    problem, _ = read(f"Q: Worth?\nCorrect: {price} -> Half of twice {price}.\nChoice: Nothing")
    assert problem.replies[0].answer.text == price


def test_without_an_id_a_problem_keeps_its_history_while_it_asks_the_same(read):
    first, _ = read("Q: Half?\nA: 1/2", "")
    assert read("Q: Half?\nA: 1/2\nStep: Divide.", 'title="New"')[0].id == first.id
    assert read("Q: A third?\nA: 1/3", "")[0].id != first.id


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("A: 1", 1, "no question"),
        pytest.param("Q: x\nA: 1" + "\nStep: y" * 3000, 1, "20,000 characters", id="long"),
        ("Q: x", 1, "no answer"),
        ("Q: x\nA:", 3, "“A:” is empty"),
        ("Hello\nQ: x\nA: 1", 2, "in no field"),
        ("Q: x\nA: 1\nA: 2", 4, "only one “A:”"),
        ("Q: x\nA: 1\nHint: y", 4, "Write “Step:”"),
        ("Q: x\nA: 1\nChoice: y", 4, "not both"),
        ("Q: x\nCorrect: y", 1, "at least one wrong"),
        ("Q: x\nCorrect: y\nChoice: z\nMistake: 1 -> no", 5, "needs an “A:”"),
        ("Q: x\nA: 1\nMistake: 2", 4, "answer -> explanation"),
        ("Q: x\nA: 1\nTolerance: 5", 4, "share of the answer"),
        ("Q: x\nA: 1\nExplore: binomial n=1 + 2", 4, "no spaces"),
        ("Q: x\nA: 9^9^9", 3, "too large"),
        ("```values\nrate = 1\nb = rat\n```\nQ: x\nA: 1", 4, "Did you mean “rate”?"),
        ("Q: x\ny \\val{1/0}\nA: 1", 3, "Division by zero"),
        ("Q: x\nA: 1\nExplore: binomial mew=0.5", 4, "no parameter"),
    ],
)
def test_a_broken_problem_is_left_out_and_reported_on_its_line(read, body, line, words):
    problem, faults = read(body)
    assert problem is None
    assert [at for at, _ in faults] == [line]
    assert words in faults[0][1]


def test_bad_maths_is_reported_on_its_line(read):
    _, faults = read("Q: x\nA: 1\nStep: Fine.\nThen $\\nosuch$.")
    assert [line for line, _ in faults] == [5]


def test_one_bad_variant_among_many_is_found_and_never_given(read):
    problem, faults = read(
        "```values\na = randint(1, 14)\nb = randint(14, 27)\n```\nQ: x\nA: 1 / (b - a)"
    )
    assert faults == [
        (7, "Division by zero. Found in 1 of 196 variants tried, as when a = 14, b = 14.")
    ]
    assert len({variant_of(problem, number).numbers for number in range(400)}) == 195
    assert all(answer_of(variant_of(problem, number)) > 0 for number in range(195))


def test_draws_that_depend_on_each_other_are_all_tried(read):
    problem, _ = read("```values\nn = randint(1, 3)\nm = randint(0, n)\n```\nQ: x\nA: m / n")
    drawn = [tuple(variant_of(problem, k).values.values()) for k in range(len(problem.seeds))]
    assert sorted(drawn) == [(n, m) for n in (1, 2, 3) for m in range(n + 1)]


def test_a_large_problem_is_sampled_with_its_corners(read):
    _, faults = read(
        "```values\na = randint(1, 999)\nb = randint(1, 999)\n```\nQ: x\nA: 1 / (1998 - a - b)"
    )
    assert "as when a = 999, b = 999" in faults[0][1]


def test_a_mistake_within_tolerance_of_the_answer(read):
    problem, faults = read(
        "```values\np = choice(0.2, 0.501, 0.7)\n```\nQ: x\nA: p\nMistake: 1 - p -> Other way."
    )
    [(line, message)] = faults
    assert line == 7
    assert "0.501, is within tolerance of this mistake, 0.499" in message
    assert {answer_of(variant_of(problem, number)) for number in range(6)} == {0.2, 0.7}


def test_choices_that_read_the_same(read):
    _, faults = read(
        "```values\nn = choice(2, 3)\n```\nQ: x\nCorrect: \\val{n * n}\nChoice: \\val{n + n}"
    )
    [(line, message)] = faults
    assert line == 7
    assert "n = 2" in message


def test_a_zero_among_other_answers_is_given_like_any_other(read):
    problem, faults = read(
        "```values\nc = choice(0.1, 0.2, 0.3)\n```\nQ: \\val{c}\nA: 0.1 + 0.2 - c"
    )
    assert faults == []
    assert [answer_of(variant_of(problem, number)) for number in range(3)] == [0.2, 0.1, 0]


@pytest.mark.parametrize(
    ("lines", "share"),
    [
        ("A: 0.5", 0.01),
        ("A: 0.07 * 100", 0),
        ("A: 252\nTolerance: 2%", 0.02),
        ("A: 252\nTolerance: ±2%", 0.02),
        ("A: 0.5\nTolerance: 0.001", 0.001),
        ("A: 0.5\nTolerance: exact", 0),
    ],
)
def test_tolerance(read, lines, share):
    assert read(f"Q: x\n{lines}")[0].parts[0].tolerance.share == share


def test_an_explorer_s_settings_are_expressions_or_words(read):
    problem, faults = read(
        "```values\nk = 5\n```\nQ: x\nA: 1\nExplore: coverage n=2*k mu=1-0.7 method=clopper-pearson"
    )
    assert faults == []
    settings = problem.parts[0].explorer.settings(variant_of(problem, 0).values)
    assert settings == {"n": "10", "mu": "0.3", "method": "clopper-pearson"}


def test_the_right_choice_may_be_anywhere(read):
    problem, _ = read("Q: x\nCorrect: a\nChoice: b\nChoice: c")
    orders = [
        problem.parts[0].listed(variant_of(problem, number).draws[0]) for number in range(300)
    ]
    places = [[choice.correct for choice in order].index(True) for order in orders]
    assert all(70 < places.count(place) < 130 for place in range(3))


def test_a_problem_may_use_its_lecture_s_values_but_keeps_its_own(write_course):
    lesson = (
        "```values\nn = 10\nk = 1\n```\n\n::: {.problem #p}\n```values\nk = 4\n```\n"
        "Q: x\nA: k / n\n:::\n\nStill \\val{k}."
    )
    course = load(write_course({"a.md": lesson}))
    assert answer_of(variant_of(course.problems["p"], 0)) == 0.4
    assert "Still 1." in course.lectures[0].cards[0].text


def test_a_fault_follows_its_problem_down_the_page(write_course):
    broken = "::: problem\nQ: x\nA: 1 / 0\n:::\n"
    for above, line in (("", 3), ("Text.\n\n", 5)):
        [fault] = load(write_course({"a.md": above + broken})).diagnostics
        assert fault.line == line


@pytest.mark.parametrize("written", ["±0.005", "+-0.005", "+/- .005", "± 5e-3"])
def test_an_absolute_tolerance(read, written):
    problem, faults = read(f"Q: x\nA: 0.3\nTolerance: {written}")
    assert (problem.parts[0].tolerance.amount, problem.parts[0].tolerance.share, faults) == (
        0.005,
        0,
        [],
    )


def test_a_bare_tolerance_is_a_share_and_is_warned_of(write_course):
    course = load(write_course({"a.md": "::: problem\nQ: x\nA: 0.3\nTolerance: 0.005\n:::"}))
    [warning] = course.diagnostics
    assert (warning.line, warning.severity, len(course.problems)) == (4, "warning", 1)
    assert "read as 0.5%" in warning.message
    assert "±0.005" in warning.message


@pytest.mark.parametrize(
    "body",
    [
        *(
            f"{question} Why?\n{label} 4711"
            for question in ("Q:", "q:", "**Q:**", "Qeustion:", "")
            for label in (
                "Anwser:",
                "a:",
                "**A:**",
                "**A**:",
                "A :",
                "A：",
                "- A:",
                "    A:",
                "Ans:",
            )
        ),
        "Q: Why?\nChoice: 1\nCorect: 4711",
        "Q: Why?\nChoice: 1\nCorect: 4711\nCorrect: 2",
        "Q: Why?\nCorrect: 1\nChoice: 2\nStep 1: It is 4711.",
        "Q: Why?\nStpe: It is 4711.\nA: 4711",
        "Q: Why?\n**Solution:** 4711\nA: 4711",
        "Q: Why?\nMistkae: 1 -> It is 4711.\nA: 4711",
    ],
)
def test_a_misspelt_field_is_reported_and_shows_nothing(write_course, body):
    course = load(write_course({"a.md": f"Shown.\n\n::: problem\n{body}\n:::"}))
    assert "4711" not in repr(course.lectures)
    assert any(fault.message.startswith("Write “") for fault in course.diagnostics)


@pytest.mark.parametrize(
    "line",
    [
        "a: red",
        "**A:** rain",
        "Step 1: draw",
        "**Hint:** count",
        "Note: x",
        "Chance: 1",
        "Cards: 52",
    ],
)
def test_a_question_may_have_colons_of_its_own(read, line):
    problem, faults = read(f"Q: Why?\n{line}\nA: 1\nStep: So.\n**Answer:** 1")
    assert (problem.question.text, faults) == (f"Why?\n{line}", [])


def test_a_list_in_an_exercise_is_no_answer(read):
    assert read("Prove these.\n\na: One.\n\nb: Two.\n\n**Hint:** Count.") == (None, [])


CHART = "```chart\ntitle: Ramp\nx from 0 to 1\ncurve: 2 * x\n```"


def test_a_chart_in_a_problem_joins_the_course(write_course):
    course = load(write_course({"a.md": f"::: problem\nQ: x\nA: 1\nStep: See.\n\n{CHART}\n:::"}))
    assert (course.charts["ramp"].place.line, course.diagnostics) == (6, ())


@pytest.mark.parametrize(
    ("inner", "line", "words"),
    [
        (CHART.replace("2 * x", "y"), 10, "Unknown name"),
        ("::: {.explorer name=nowhere}\n:::", 7, "Unknown explorer"),
        ("::: {.explorer name=bernoulli mu=\\val{p}}\n:::", 7, "1"),
        ("[See](#nowhere)", 7, "dead"),
        ("::: flashcards\nQ: a\nA: b\n:::", 6, "only there"),
        ("::: problem\nQ: a\nA: 1\n:::", 7, "cannot hold another"),
    ],
)
def test_what_goes_wrong_inside_a_problem_is_reported(write_course, inner, line, words):
    block = f"Hi.\n:::: problem\n```values\np = choice(0.5, 7)\n```\nQ: x\n{inner}\nA: 1\n::::"
    fault = load(write_course({"a.md": block})).diagnostics[0]
    assert (fault.line, words in fault.message) == (line, True), fault


@pytest.mark.parametrize(
    ("asked", "is_reported"),
    [
        ("Q: Flip n coins, \\val{k} times.\nA: k * n", True),
        ("Q: \\val{k} and about \\val{n : 1}: \\blank{k * n}", True),
        ("Q: \\val{k}\nVariables: x from 1 to 2\nA: n * x", True),
        ("Q: Double \\val{k}.\nA: 2 * k", False),
        ("Given: \\val{k * n}\nQ: Halve it.\nA: k * n / 2", False),
        ("Q: \\val{k} and about \\val{n : 1}.\nA: k * n\nTolerance: 40%", False),
    ],
)
def test_an_answer_that_depends_on_an_unshown_draw_is_reported(read, asked, is_reported):
    _, faults = read(f"```values\nk = randint(2, 3)\nn = randint(11, 14)\n```\n{asked}")
    assert ["Show it in full, with \\val{n}." in text for _, text in faults] == [True] * is_reported
