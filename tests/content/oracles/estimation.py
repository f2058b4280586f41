import numpy as np
from scipy import stats

from tests.content.oracles import argmin


def waiting_rate(n, total):
    _, scale = stats.expon.fit([total / n] * int(n), floc=0)
    return 1 / scale


def derive_waiting_rate():
    return (
        lambda N, S, w: stats.expon.logpdf([S / N] * int(N), scale=1 / w).sum(),
        lambda N, S: waiting_rate(N, S),
    )


def derive_least_squares():
    return lambda u, v: np.linalg.lstsq([[1], [2]], [u, v])[0][0]


def penalty_strength(tau):
    return stats.norm.logpdf(0, scale=tau) - stats.norm.logpdf(1, scale=tau)


def derive_ridge():
    def cost(y, w, sigma, tau):
        at_centres = stats.norm.logpdf(0, 0, [sigma, tau]).sum()
        return at_centres - stats.norm.logpdf([y, w], [w, 0], [sigma, tau]).sum()

    def strength(sigma, tau):
        return 1 / argmin(lambda w: cost(1, w, sigma, tau), 0, 1) - 1

    def shrunk(y, lambda_):
        return argmin(lambda w: cost(y, w, 1, lambda_**-0.5), -3, 3)

    return cost, strength, shrunk


def ridge_one_weight(n, estimate, tau):
    return argmin(lambda w: n / 2 * (w - estimate) ** 2 - stats.norm.logpdf(w, 0, tau), -5, 5)


def lasso_one_weight(n, estimate, scale):
    return argmin(lambda w: n / 2 * (w - estimate) ** 2 - stats.laplace.logpdf(w, 0, scale), -5, 5)


def lasso_reaches_zero(count, says):
    def widest(N, c):
        """While the MAP is not zero, it is a straight line in 1 / scale."""
        wide = 2 / (N * c)
        return wide * (c - lasso_one_weight(N, c, wide)) / c

    limit = widest(count, says)
    return lambda width: limit - 0.05 - 1e-6 <= width <= limit + 1e-6, widest
