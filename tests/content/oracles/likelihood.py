import sympy
from scipy import stats

from tests.content.oracles import argmin, coin, posterior, within


def sequence_likelihood(n, m, mu):
    return stats.bernoulli.pmf([1] * int(m) + [0] * int(n - m), mu).prod()


def mystery_coin(high, low):
    heavy = posterior(coin(0.5), [high, low])
    return heavy * high + (1 - heavy) * low


def off_the_peak(noes, target):
    best = mle_from_counts(1, noes)

    def is_met(mu):
        ratio = stats.binom.pmf(1, noes + 1, mu) / stats.binom.pmf(1, noes + 1, best)
        return mu > best and within(ratio, target, 0.05)

    return is_met


def log_likelihood_value(n, m, mu):
    return stats.bernoulli.logpmf([1] * int(m) + [0] * int(n - m), mu).sum()


def mle_from_counts(yes, no):
    return argmin(lambda mu: -(mu**yes) * (1 - mu) ** no, 0, 1)


def derive_mle():
    def curvature(N, m, mu):
        x = sympy.Symbol("x")
        return sympy.log(x ** int(m) * (1 - x) ** int(N - m)).diff(x, 2).subs(x, mu)

    return (
        lambda N, m, mu: log_likelihood_value(N, m, mu),
        lambda N, m: mle_from_counts(m, N - m),
        curvature,
    )
