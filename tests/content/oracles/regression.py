import numpy as np
from scipy import integrate, stats

from tests.content.oracles import argmin, posterior, root, within
from tests.content.oracles.grids import moments, weigh


def fit(design, ys, sigma, tau=1):
    """The weights' mean and covariance, by conditioning their joint Normal with the labels."""
    design = np.array(design, dtype=float)
    gain = (
        tau**2 * design.T @ np.linalg.inv(tau**2 * design @ design.T + sigma**2 * np.eye(len(ys)))
    )
    return gain @ ys, tau**2 * (np.eye(len(gain)) - gain @ design)


def prior_at_a_point():
    def variance(tau, x, sigma):
        return np.array([1, x, 1]) @ np.diag([tau, tau, sigma]) ** 2 @ [1, x, 1]

    return lambda tau, x: variance(tau, x, 0), variance


def derive_the_slope():
    return lambda x, y, p: fit([[x]], [y], 1, p**-0.5)[0].item()


def spring(first, second, sigma):
    mean, variance = (one.item() for one in fit([[1], [3]], [first, second], sigma))
    return 1 / variance, [mean, variance**0.5]


def centred_line(left, middle, right):
    mean, covariance = fit([[1, -1], [1, 0], [1, 1]], [left, middle, right], 1)
    precision = 1 / covariance.diagonal()
    return [precision[0], mean[0], precision[1], mean[1]], mean @ [1, 2]


def error_bar(x, cov, sigma):
    doubt = np.array([1, x]) @ [[0.09, cov], [cov, 0.04]] @ [1, x]
    return doubt, np.hypot(doubt**0.5, sigma)


def narrowest_point():
    return lambda v, c: argmin(lambda x: np.array([1, x]) @ [[0, c], [c, v]] @ [1, x], -10, 10)


def keep_a_share(wanted):
    return lambda tau: within(fit([[1]], [1], 0.5, tau)[0].item(), wanted, 0.03)


def exam_seeds(centre, n, m):
    total = root(lambda size: stats.beta.std(centre * size, (1 - centre) * size) - 0.1, 1, 100)
    a, b = centre * total, (1 - centre) * total
    mu = np.linspace(0, 1, 1001)
    weights = weigh(stats.beta.pdf(mu, a, b), stats.binom.pmf(m, n, mu))
    return [a, b], weights @ mu, weights @ mu**2


def exam_outages(claim, months, a):
    def moment(power):
        def joint(rate):
            return rate**power * stats.gamma.pdf(rate, a) * stats.poisson.pmf(0, rate * months)

        return integrate.fixed_quad(joint, 0, 15, n=60)[0]

    evidences = [stats.poisson.pmf(0, claim * months), moment(0)]
    return evidences, posterior([1, 1], evidences), moment(1) / moment(0)


def exam_sensor(load, reading, new):
    w = np.linspace(-5, 10, 1501)
    weights = weigh(stats.norm.pdf(w), stats.norm.pdf(reading, w * load))
    return list(moments(w, weights)), np.hypot(moments(w * new, weights)[1] ** 0.5, 1)
