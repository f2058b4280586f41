from itertools import product

from scipy import stats

from studyguide.explorers.catalogue import BUILT_IN
from tests.content.oracles import argmin
from tests.content.oracles.grids import second_derivative, weigh


def three_point_grid(middle, m):
    grid = [0.25, 0.5, 0.75]
    weights = weigh([1, middle, 1], stats.binom.pmf(m, m + 1, grid))
    return list(weights), weights @ grid


def grid_budget(k, d):
    corners = len(list(product("01", repeat=int(d))))
    return k ** int(d), corners


def bell(distribution, high):
    """The mean and variance of its Laplace approximation."""
    peak = argmin(lambda x: -distribution.logpdf(x), 1e-3, high)
    return peak, -1 / second_derivative(distribution.logpdf, peak)


def laplace_for_a_rate():
    return (
        lambda a, b: bell(stats.gamma(a, scale=1 / b), 40)[0],
        lambda a, lambda_: second_derivative(stats.gamma(a).logpdf, lambda_),
        lambda a, b: bell(stats.gamma(a, scale=1 / b), 40)[1],
    )


def bell_spills(n):
    peak, variance = bell(stats.beta(2, n), 0.9)
    return [peak, variance**0.5]


def count_the_draws(draws, above):
    record = [1] * round(above) + [0] * round(draws - above)
    return stats.tmean(record), stats.sem(record, ddof=0)


def metropolis_by_hand(m, here, there):
    old, new = stats.beta.pdf([here, there], m + 1, 4)
    return min(1, new / old), min(1, old / new), there if new / old > 0.95 else here


def tune_the_jumps(from_here):
    explorer = BUILT_IN["metropolis"]

    def is_tuned(step):
        chain = explorer.compute(explorer.parameters(n=1000, start=from_here, step=step)).chain
        return 300 <= len(set(chain)) - 1 <= 500

    return is_tuned
