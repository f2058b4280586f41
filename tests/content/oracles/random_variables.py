import numpy as np
from scipy import integrate, optimize, stats

from tests.content.oracles import coin, posterior, within


def missing_mass(one, two):
    return optimize.brentq(lambda three: one + two + three + three / 2 - 1, 0, 1)


def area_under_a_ramp(s, t):
    return integrate.quad(lambda x: 2 * x, s, t)[0]


def catch_the_middle(first, second, target):
    curve, tail = stats.beta(first, second), (1 - target) / 2
    return lambda low, high: (
        within(curve.cdf(low), tail, 0.03) and within(curve.sf(high), tail, 0.03)
    )


def flat_density(start, width):
    return stats.uniform.pdf(start + width / 2, start, width)


def scale_a_ramp():
    return (
        lambda L: 1 / integrate.quad(lambda x: x, 0, L)[0],
        lambda L: stats.triang.median(1, scale=L),
    )


def bayes_with_densities(pears, if_pear, if_apple):
    return posterior(coin(pears), [if_pear, if_apple])


def complete_the_table(row, one, two):
    table = np.outer([one, two, 1 - one - two], coin(row))
    return list(table.flat[3:])
