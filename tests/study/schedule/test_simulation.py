from contextlib import closing

from benchmarks.recall import HalfLifeMemory, simulate
from studyguide.store.database import open_database


def test_spacing_beats_shuffling_over_a_month_and_the_seed_repeats_it(tmp_path):
    with closing(open_database(None, tmp_path, "course")) as database:
        first, again = (simulate(database, HalfLifeMemory, 30, 28, seed=0) for _ in range(2))
    assert first == again
    assert first.spaced > max(first.same_days, first.even_days)
