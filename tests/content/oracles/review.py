import numpy as np
from scipy import stats

from tests.content.oracles import argmin, coin, posterior
from tests.content.oracles.intervals import next_answer, no_failures
from tests.content.oracles.likelihood import mle_from_counts
from tests.content.oracles.priors_and_map import map_estimate, posterior_mean


def review_spam(spam, in_spam, in_real, dear):
    belief = posterior(coin(spam), [in_spam, in_real])
    binning = dear * posterior(coin(1 - spam), [in_real, in_spam])
    assert 0.5 < belief < 1 < binning
    return np.average([in_spam, in_real], weights=coin(spam)), belief, binning


def review_seeds(first, second, sown, grew):
    mean = posterior_mean(first, second, sown, grew)
    return (
        mle_from_counts(grew, sown - grew),
        [share * (first + second + sown) for share in coin(mean)],
        [mean, map_estimate(first, second, sown, grew)],
    )


def review_first_success():
    def log_likelihood(N, T, mu):
        return stats.geom.logpmf([1] * int(N - 1) + [T - N + 1], mu).sum()

    return (
        log_likelihood,
        lambda N, T: argmin(lambda mu: -log_likelihood(N, T, mu), 0, 1),
        lambda N, T, a, b: posterior_mean(a, b, T, N),
    )


def review_two_suppliers(cheap, bad_rate, good_rate, tested):
    rates = [bad_rate, good_rate]
    likelihoods = stats.binom.pmf(2, tested, rates)
    next_part = np.average(rates, weights=likelihoods * coin(cheap))
    return list(likelihoods), posterior(coin(cheap), likelihoods), next_part


def review_no_errors(tried):
    return no_failures(tried), next_answer(tried), -np.log2(next_answer(tried))


def review_shrinking():
    def cost(N, S, w):
        return -stats.norm.logpdf([S / N] * int(N), w).sum()

    return (
        lambda N, S: argmin(lambda w: cost(N, S, w), 0, 40),
        lambda N, S, c, tau: argmin(lambda w: cost(N, S, w) - stats.norm.logpdf(w, c, tau), 0, 40),
    )
