import numpy as np
from scipy import special, stats

from tests.content.oracles import argmin, within
from tests.content.oracles.priors_and_map import posterior_mean


def which_quantile(level):
    return stats.uniform.interval(level)[1]


def credible_by_hand(run, level):
    belief = stats.beta(run + 1, 1)
    return belief.pdf(1), list(belief.interval(level)), belief.sf(0.7)


def no_failures(n):
    return stats.binomtest(0, int(n)).proportion_ci(0.9, "exact").high


def derive_clopper_pearson():
    return lambda N, t: stats.binomtest(int(N), int(N)).proportion_ci(1 - 2 * t, "exact").low


def tails_to_quantiles(asked, yeses):
    upper = stats.binomtest(int(yeses), int(asked)).proportion_ci(0.9, "exact").high
    shapes = [[a, asked + 1 - a] for a in range(1, int(asked) + 1)]
    return next(each for each in shapes if within(stats.beta.ppf(0.95, *each), upper, 1e-9))


def wald_lower(n, z):
    return 1 / n - z * stats.sem([1] + [0] * int(n - 1), ddof=0)


def break_wald(asked):
    def is_met(mu):
        counts = np.arange(asked + 1)
        shares = counts / asked
        holds = abs(shares - mu) <= stats.norm.ppf(0.95) * np.sqrt(shares * (1 - shares) / asked)
        return within(mu, 0.5, 0.48) and stats.binom.pmf(counts, asked, mu)[holds].sum() < 0.7

    return is_met


def move_a_firm_prior(seen, target):
    def is_met(n):
        m = int(n * seen + 0.5)
        return within(stats.beta.mean(3 + m, 100 + n - m), target, 0.01)

    return is_met


def next_answer(n):
    return posterior_mean(1, 1, n, 0)


def map_in_log_odds():
    def peak(a, b):
        """The log-odds of a Beta variable is the log of a Beta-prime one."""
        return special.expit(argmin(lambda t: -stats.betaprime.logpdf(np.exp(t), a, b) - t, -9, 9))

    return peak
