from scipy import integrate, special, stats

from tests.content.oracles import argmin, within


def evidence_as_area(run):
    belief = stats.beta(run + 1, 1)
    return stats.betabinom.pmf(run, run, 1, 1), lambda mu: belief.pdf(mu), belief.mean()


def beta_mode(a, b):
    return argmin(lambda mu: -stats.beta.pdf(mu, a, b), 0, 1)


def make_a_prior(target, worth):
    return lambda a, b: within(stats.beta.mean(a, b), target, 0.02) and within(a + b, worth, 1)


def posterior_mean(a, b, n, m):
    def moment(power):
        return integrate.quad(
            lambda mu: mu ** (power + a - 1 + m) * (1 - mu) ** (b - 1 + n - m), 0, 1
        )[0]

    return moment(1) / moment(0)


def derive_conjugacy():
    def kernel(N, m, a, b, mu):
        likelihood = stats.binom.pmf(m, N, mu) / special.comb(N, m)
        return likelihood * stats.beta.pdf(mu, a, b) * special.beta(a, b)

    def second_shape(N, m, a, b):
        mean = posterior_mean(a, b, N, m)
        return (1 - mean) * (a + b + N)

    return kernel, second_shape


def map_estimate(a, b, n, m):
    return argmin(lambda mu: -stats.beta.logpdf(mu, a, b) - stats.binom.logpmf(m, n, mu), 0, 1)


def derive_map():
    return lambda N, m, a, b: map_estimate(a, b, N, m)


def data_weight(a, b, n):
    """How far the MAP moves when the MLE goes from 0 to 1."""
    return map_estimate(a, b, n, n) - map_estimate(a, b, n, 0)


def derive_the_weight():
    """How far the posterior mean moves when the MLE goes from 0 to 1."""
    return lambda N, a, b: stats.beta.mean(a + N, b) - stats.beta.mean(a, b + N)
