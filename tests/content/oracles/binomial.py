from itertools import product

import numpy as np
from scipy import stats

from tests.content.oracles import root


def count_sequences(n, m):
    return sum(sum(answers) == m for answers in product((0, 1), repeat=int(n)))


def exactly_m(n, m, mu):
    return stats.binom.pmf(m, n, mu)


def at_least_one(n, mu):
    return stats.binom.sf(0, n, mu)


def build_the_binomial():
    return (
        lambda N, mu: stats.bernoulli.pmf(np.arange(N) < 2, mu).prod(),
        lambda N, mu: stats.binom.pmf(2, N, mu),
    )


def binomial_spread(n, mu):
    return stats.binom.std(n, mu)


def variance_of_the_share():
    return (
        lambda N, mu: stats.binom.var(N, mu) / N**2,
        lambda mu, s: root(lambda n: stats.bernoulli.std(mu) / n**0.5 - s, 0.1, 10_000),
    )


def enough_to_find_one(rate):
    return lambda n: n > 0 and stats.binom.pmf(0, n, rate) < 0.05 <= stats.binom.pmf(0, n - 1, rate)


def derive_the_tie():
    return lambda N, m: root(
        lambda mu: stats.binom.logpmf(m, N, mu) - stats.binom.logpmf(m - 1, N, mu), 0.001, 0.999
    )
