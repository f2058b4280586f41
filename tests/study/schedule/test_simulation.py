from contextlib import closing

import pytest

from benchmarks.recall import FsrsMemory, HalfLifeMemory, simulate
from studyguide.store.database import open_database


def test_spacing_beats_shuffling_over_a_month_and_the_seed_repeats_it(tmp_path):
    with closing(open_database(None, tmp_path, "course")) as database:
        first, again = (simulate(database, HalfLifeMemory, 30, 28, seed=0) for _ in range(2))
    assert first == again
    assert first.spaced > max(first.same_days, first.even_days)


@pytest.mark.parametrize("memory", [FsrsMemory, HalfLifeMemory])
def test_spacing_beats_every_shuffle_in_the_last_week(tmp_path, memory):
    with closing(open_database(None, tmp_path, "course")) as database:
        outcomes = [simulate(database, memory, 40, 7, seed) for seed in range(3)]
    for shuffle in ("same_days", "even_days", "even_days_with_retries"):
        assert sum(each.spaced - getattr(each, shuffle) for each in outcomes) > 0
