from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts, traces
from tests.probability.oracle import close

CELLS = ["panda_1", "panda_2", "duck_1", "duck_2"]


@given(
    st.lists(st.integers(0, 9), min_size=4, max_size=4),
    st.sampled_from([*CELLS, "panda", "duck", "1", "2"]),
    st.sampled_from(["nothing", "row", "column"]),
)
def test_against_counting_the_animals_one_by_one(counts, pick, condition):
    table = dict(zip(CELLS, counts, strict=True))
    reply = ask("joint-table", pick=pick, given=condition, **table)
    animals = [cell for cell, count in table.items() for _ in range(count)]
    known = {"row": pick[:-2], "column": pick[-1]}.get(condition, "") if pick in CELLS else ""
    pool = [animal for animal in animals if known in animal]
    matches = sum(pick in animal for animal in pool)
    assert reply["probability"] == close(Fraction(matches, len(pool)) if pool else None)

    def p(part):
        return Fraction(sum(part in animal for animal in animals), len(animals))

    independent = all(p(cell) == p(cell[:-2]) * p(cell[-1]) for cell in CELLS) if animals else None
    assert reply["independent"] is independent


def test_the_dependent_pair_reads_as_in_the_lesson():
    assert facts(ask("joint-table")) == {
        "p(Panda, Red)": "4/16 = 0.25",
        "p(Panda) × p(Red)": "70/256 = 0.2734",
    }


def test_a_conditional_lights_its_cell_within_its_row():
    reply = ask("joint-table", table="group", pick="duck_2", given="row")
    text = reply["view"]["text"]
    lit = {name[4:]: how for name, how in text.items() if name.startswith("lit_") and how}
    assert lit == {"duck_2": "numerator", "duck_1": "denominator", "duck": "denominator"}
    assert (text["question"], text["answer"]) == ("p(Group 2 | Duck)", "0.3333")
    tile = traces(reply)["numerator"]
    assert tile["width"][0] * tile["y"][0] == pytest.approx(3 / 16)


def test_a_slight_dependence_is_shown_with_enough_figures_to_see():
    reply = ask("joint-table", panda_1=50, panda_2=49, duck_1=51, duck_2=50)
    assert [value.split(" = ")[1] for value in facts(reply).values()] == ["0.2500000", "0.2499750"]
