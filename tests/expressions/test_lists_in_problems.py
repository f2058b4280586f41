from studyguide.course.loading.library import load
from studyguide.course.problems.question import numbers_shown
from studyguide.course.problems.variants import variant_of
from studyguide.expressions import run_values

LECTURE = r"""## Means

```values
known = [1, 2, 3]
```

::: {.problem #mean title="A mean"}
```values
x = round(rnorm(6, 50, 5), 1)
```
Q: What is the mean of \val{x : .1} and \val{known}?
A: mean([x, known])
:::
"""


def test_each_variant_shows_data_of_its_own(write_course):
    course = load(write_course({"means.md": LECTURE}))
    assert course.diagnostics == ()
    [problem] = course.lectures[0].problems
    numbers = [variant_of(problem, number).numbers for number in range(20)]
    assert len(set(numbers)) == 20
    assert variant_of(problem, 3).numbers == numbers[3]


def test_a_lists_items_are_no_rivals_to_a_rounded_answer():
    values = run_values("x = [3, 4, 5.1]\nn = 7", {})
    assert numbers_shown(r"Take \val{x} and \val{n}.", values, 4.033) == {7}
