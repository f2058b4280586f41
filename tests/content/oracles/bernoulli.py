import numpy as np
from scipy import stats

from tests.content.oracles import coin, within


def bernoulli_no(mu):
    return stats.bernoulli.pmf(0, mu)


def bernoulli_variance(mu):
    return stats.bernoulli.var(mu)


def expected_winnings(mu, gain, loss):
    return (gain + loss) * stats.bernoulli.mean(mu) - loss


def derive_variance():
    return (
        lambda mu: np.average([1, -1], weights=coin(mu)),
        lambda mu: np.cov([1, -1], aweights=coin(mu), ddof=0),
    )


def match_the_variance(target):
    return lambda mu: mu > 0.5 and within(stats.bernoulli.var(mu), target, 0.01)
