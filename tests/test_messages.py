import pytest

from studyguide.messages import counted, did_you_mean


def test_only_one_is_singular():
    assert [counted(n, "day") for n in (0, 1, 1200)] == ["0 days", "1 day", "1,200 days"]


@pytest.mark.parametrize(
    ("typed", "meant"), [("gama", "gamma"), ("Gama", "Gamma"), ("STEPS", "steps"), ("xyz", None)]
)
def test_a_suggestion_ignores_case_except_to_choose(typed, meant):
    expected = f" Did you mean “{meant}”?" if meant else ""
    assert did_you_mean(typed, ["gamma", "Gamma", "steps"]) == expected
