import numpy as np
from scipy import stats

from tests.content.oracles import argmin, coin, within


def cost_of_a_code():
    weather = np.array([1, 1, 2, 4]) / 8
    entropy = stats.entropy(weather, base=2)
    wasted = stats.entropy(weather, weather[::-1], base=2)
    return [entropy, entropy + wasted], wasted


def flip_entropy(mu):
    return stats.entropy(coin(mu), base=2)


def forecast_cost(p, q):
    return flip_entropy(p) + kl_divergence(p, q)


def kl_divergence(p, q):
    return stats.entropy(coin(p), coin(q), base=2)


def waste_so_much(truth, target):
    return lambda q: q > truth and within(kl_divergence(truth, q), target, 0.05)


def noisy_wire(flip):
    joint = np.array([coin(flip), coin(1 - flip)]) / 2
    arriving = stats.entropy(joint.sum(axis=0), base=2)
    left = stats.entropy(joint.flat, base=2) - stats.entropy(joint.sum(axis=1), base=2)
    return [arriving, left], stats.entropy(joint.flat, [1 / 4] * 4, base=2)


def classifier_loss(first, second, third):
    return -stats.bernoulli.logpmf(1, [first, second, third]).mean()


def honest_forecast():
    return (
        lambda p, q: forecast_cost(p, q) * np.log(2),
        lambda p: argmin(lambda q: forecast_cost(p, q), 0, 1),
    )
