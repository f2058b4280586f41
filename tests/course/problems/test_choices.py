import pytest

from studyguide.course.loading.library import load
from studyguide.course.problems import variant_of


@pytest.fixture
def shown(write_course):
    """Every order in which the choices come, and their labels. The first is the correct one."""

    def shown(correct, *wrong, extra=""):
        fields = "".join(f"Choice: {choice}\n" for choice in wrong)
        block = f"::: {{.problem #p}}\nQ: Which?\nCorrect: {correct}\n{fields}{extra}\n:::"
        problem = load(write_course({"a.md": block})).problems["p"]
        variants = [variant_of(problem, number) for number in range(60)]
        orders = {
            tuple(choice.answer.text for choice in one.problem.parts[0].listed(one.draws[0]))
            for one in variants
        }
        return orders, variants[0].problem.parts[0].labels[:2]

    return shown


@pytest.mark.parametrize(
    "last",
    [
        *["None of the above", "**All of the above.**", "none of these", "Neither", "Both"],
        *["None of the other answers", "All of the above are true", "Both of them", "Other"],
    ],
)
def test_a_choice_about_the_others_stays_last(shown, last):
    expected = {("x", "y", last), ("y", "x", last)}, ""
    assert shown("x", "y", last) == expected
    assert shown(last, "x", "y") == expected


def test_nothing_crosses_such_a_choice(shown):
    orders, _ = shown("x", "y", "Both of the above", "z", "None of the above")
    assert {order[2:] for order in orders} == {("Both of the above", "z", "None of the above")}
    orders, _ = shown("All of the above", "x", "y", "None of the above")
    assert {order[2:] for order in orders} == {("All of the above", "None of the above")}


@pytest.mark.parametrize(
    ("last", "labels"),
    [
        ("Both A and B", "AB"),
        ("(a) and (c) only", "AB"),
        ("Options 1 and 2", "12"),
        ("The first two", ""),
        ("Both the first and the third", ""),
        ("Same as the previous answer", ""),
    ],
)
def test_choices_that_refer_to_others_are_not_shuffled(shown, last, labels):
    assert shown("x", "y", "z", last) == ({("x", "y", "z", last)}, labels)


def test_a_step_may_refer_to_a_choice_too(shown):
    assert shown("x", "y", extra="Step: Rule out option B.") == ({("x", "y")}, "AB")


def test_the_author_s_own_letters_give_the_order(shown):
    assert shown("b) y", "a) x", "c) a and b") == ({("a) x", "b) y", "c) a and b")}, "")


@pytest.mark.parametrize(
    "choices",
    [
        ("A only", "B only", "A and B"),
        ("Two", "One", "Three"),
        ("Option 2", "Option 1", "Option 3"),
        ("Keep your first choice", "Switch", "Toss a coin"),
        ("$A$ and $B$", "x", "y"),
        ("All coins are fair", "None is drawn twice", "The first flip"),
    ],
)
def test_choices_about_the_subject_are_shuffled(shown, choices):
    orders, labels = shown(*choices)
    assert (len(orders), labels) == (6, "")
