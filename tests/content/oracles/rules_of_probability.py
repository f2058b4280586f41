from itertools import permutations

import numpy as np
from scipy import stats

from tests.content.oracles import posterior


def tea_or_coffee(tea, coffee, both):
    either = (tea - both) + (coffee - both) + both
    return either, (1 - tea) - (coffee - both)


def marginal_from_counts(red_pandas, black_pandas, red_ducks, black_ducks):
    return posterior([red_pandas + black_pandas, red_ducks + black_ducks], [1, 1])


def independent_or_not(wet_late, wet_prompt, dry_late, dry_prompt):
    joint = np.array([[wet_late, wet_prompt], [dry_late, dry_prompt]]) / 100
    expected = stats.contingency.expected_freq(joint)[0, 0]
    assert joint[0, 0] > expected
    return [joint[0].sum(), joint[:, 0].sum()], expected


def conditional_from_counts(red_pandas, black_pandas, red_ducks, black_ducks):
    return posterior([red_pandas, black_pandas, red_ducks, black_ducks], [1, 0, 1, 0])


def two_ducks(ducks, toys):
    draws = list(permutations(range(int(toys)), 2))
    return sum(max(draw) < ducks for draw in draws) / len(draws)


def make_independent(ratio, black_pandas, black_ducks):
    def is_met(panda_1):
        table = np.array([[panda_1, black_pandas], [ratio * black_ducks, black_ducks]])
        return np.allclose(stats.contingency.expected_freq(table), table)

    return is_met


def two_hospitals(city_mild, city_severe, town_mild, town_severe):
    city = np.average([city_mild, city_severe], weights=[20, 80])
    town = np.average([town_mild, town_severe], weights=[90, 10])
    assert city < town and city_mild > town_mild and city_severe > town_severe
    return [city, town]
