import numpy as np
from scipy import optimize, stats

from tests.content.oracles import argmin, coin, root, within


def expected_loss(cat, dog, fox):
    return min(dog + fox, cat + fox, cat + dog)


def move_the_boundary(target):
    return lambda prior: 0 < prior < 1 and within(find_the_boundary(prior), target, 0.05)


def find_the_boundary(rare):
    return argmin(lambda x: rare * stats.norm.cdf(x, 2) + (1 - rare) * stats.norm.sf(x), -3, 5)


def derive_the_boundary():
    return lambda d, k: root(
        lambda x: np.log(k) + stats.norm.logpdf(x) - stats.norm.logpdf(x, d), -20, 20
    )


def cost_threshold(false_alarm, miss):
    return optimize.brentq(lambda fault: fault * miss - (1 - fault) * false_alarm, 0, 1)


def derive_the_threshold():
    return lambda a, b: cost_threshold(a, b)


def when_to_refer(error_cost, fee, sure):
    def guessing(right):
        return np.average([0, error_cost], weights=coin(right))

    assert guessing(sure) > fee
    return guessing(sure), root(lambda right: guessing(right) - fee, 0, 1)


def best_guess():
    def loss(p, g):
        return stats.bernoulli.var(p) + (stats.bernoulli.mean(p) - g) ** 2

    return loss, lambda p: argmin(lambda g: loss(p, g), 0, 1)
