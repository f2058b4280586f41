import numpy as np
from scipy import stats

from tests.content.oracles import argmin, root
from tests.content.oracles.grids import moments, weigh


def average_wait(sigma, n, gap):
    def spread(size):
        """Of the mean of Gamma waits, whose total is Gamma too."""
        return stats.gamma.std(size * (10 / sigma) ** 2, scale=sigma**2 / 10 / size)

    return spread(n), gap / spread(n), root(lambda size: spread(size) - spread(n) / 3, 1, 1e4)


def derive_normal_variance():
    return lambda N, S: argmin(lambda v: N * np.log(v) + S / v, 0.01, 20)


def fit_a_normal(first, second, third):
    centre, spread = stats.norm.fit([first, second, third])
    return [centre, spread**2], stats.tvar([first, second, third])


def derive_poisson_rate():
    return (
        lambda N, S, lambda_: np.log(lambda_**S * np.exp(-N * lambda_)),
        lambda N, S: argmin(lambda rate: -stats.poisson.logpmf(S, N * rate), 0.01, 30),
    )


def bus_gap(longest, other, times):
    waits = [other, longest, 1, 2]
    _, end = stats.uniform.fit(waits, floc=0)
    best, larger = (stats.uniform.pdf(waits, 0, w).prod() for w in (end, times * end))
    return end, best / larger


def potholes(a, b, first, last):
    rate = np.linspace(0, 20, 2001)
    counts = stats.poisson.pmf([[first], [3], [last]], rate).prod(axis=0)
    weights = weigh(stats.gamma.pdf(rate, a, scale=1 / b), counts)
    mean, variance = moments(rate, weights)
    return [mean**2 / variance, mean / variance], mean, weights @ stats.poisson.pmf(0, rate)


def derive_normal_posterior():
    c = np.linspace(-10, 25, 701)
    return lambda m, p, x, q: (
        c @ weigh(stats.norm.pdf(c, m, p**-0.5), stats.norm.pdf(x, c, q**-0.5))
    )


def normal_mean(prior, sigma, n, average):
    """The posterior's mean and variance, after n readings that all equal their average."""
    c = np.linspace(*prior.interval(1 - 1e-15), 2001)
    return moments(c, weigh(prior.pdf(c), stats.norm.pdf(average, c, sigma) ** n))


def enough_bags(width, goal):
    prior = stats.norm(250, width)

    def is_enough(n):
        return normal_mean(prior, 5, n, 250)[1] <= goal**2

    return lambda n: is_enough(n) and not is_enough(n - 1)


def oven(tau, sigma, n, average):
    mean, variance = normal_mean(stats.norm(5, tau), sigma, n, average)
    return 1 / variance, mean, np.hypot(variance**0.5, sigma)
