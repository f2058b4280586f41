"""Each numeric problem solved afresh from its inputs, by another route than the lesson's formula.

A function is named for its problem, and its parameters for the values that the question states.
"""

from itertools import permutations, product

from scipy import integrate, optimize, stats


def argmin(cost, low, high):
    return optimize.minimize_scalar(cost, bounds=(low, high), options={"xatol": 1e-12}).x


def posterior(priors, likelihoods):
    """Of the first hypothesis."""
    joint = [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
    return joint[0] / sum(joint)


def coin(heads):
    return [heads, 1 - heads]


def marginal_from_counts(red_pandas, black_pandas, red_ducks, black_ducks):
    return posterior([red_pandas + black_pandas, red_ducks + black_ducks], [1, 1])


def conditional_from_counts(red_pandas, black_pandas, red_ducks, black_ducks):
    return posterior([red_pandas, black_pandas, red_ducks, black_ducks], [1, 0, 1, 0])


def two_ducks(ducks, toys):
    draws = list(permutations(range(int(toys)), 2))
    return sum(max(draw) < ducks for draw in draws) / len(draws)


def faulty_bolts(old_share, old_rate, new_rate):
    return new_rate + old_share * (old_rate - new_rate)


def two_boxes(big_ducks, big, small_ducks, small):
    return posterior(coin(0.5), [small_ducks / small, big_ducks / big])


def screening_result(prevalence, sensitivity, false_alarm):
    return posterior(coin(prevalence), [sensitivity, false_alarm])


def negative_result(prevalence, sensitivity, specificity):
    return 1 - posterior(coin(prevalence), [1 - sensitivity, specificity])


def second_test(prevalence, sensitivity, false_alarm):
    return posterior(coin(prevalence), [sensitivity**2, false_alarm**2])


def bernoulli_no(mu):
    return stats.bernoulli.pmf(0, mu)


def bernoulli_variance(mu):
    return stats.bernoulli.var(mu)


def expected_winnings(mu, gain, loss):
    return (gain + loss) * stats.bernoulli.mean(mu) - loss


def sequence_likelihood(n, m, mu):
    return stats.bernoulli.pmf([1] * int(m) + [0] * int(n - m), mu).prod()


def mystery_coin(high, low):
    heavy = posterior(coin(0.5), [high, low])
    return heavy * high + (1 - heavy) * low


def log_likelihood_value(n, m, mu):
    return stats.bernoulli.logpmf([1] * int(m) + [0] * int(n - m), mu).sum()


def mle_from_counts(yes, no):
    return argmin(lambda mu: -(mu**yes) * (1 - mu) ** no, 0, 1)


def count_sequences(n, m):
    return sum(sum(answers) == m for answers in product((0, 1), repeat=int(n)))


def exactly_m(n, m, mu):
    return stats.binom.pmf(m, n, mu)


def at_least_one(n, mu):
    return stats.binom.sf(0, n, mu)


def binomial_spread(n, mu):
    return stats.binom.std(n, mu)


def beta_mode(a, b):
    return argmin(lambda mu: -stats.beta.pdf(mu, a, b), 0, 1)


def posterior_mean(a, b, n, m):
    def moment(power):
        return integrate.quad(
            lambda mu: mu ** (power + a - 1 + m) * (1 - mu) ** (b - 1 + n - m), 0, 1
        )[0]

    return moment(1) / moment(0)


def map_estimate(a, b, n, m):
    return argmin(lambda mu: -stats.beta.logpdf(mu, a, b) - stats.binom.logpmf(m, n, mu), 0, 1)


def data_weight(a, b, n):
    """How far the MAP moves when the MLE goes from 0 to 1."""
    return map_estimate(a, b, n, n) - map_estimate(a, b, n, 0)


def which_quantile(level):
    return stats.uniform.interval(level)[1]


def no_failures(n):
    return stats.binomtest(0, int(n)).proportion_ci(0.9, "exact").high


def wald_lower(n, z):
    return 1 / n - z * stats.sem([1] + [0] * int(n - 1), ddof=0)


def next_answer(n):
    return posterior_mean(1, 1, n, 0)


def missing_mass(one, two):
    return optimize.brentq(lambda three: one + two + three + three / 2 - 1, 0, 1)


def area_under_a_ramp(s, t):
    return integrate.quad(lambda x: 2 * x, s, t)[0]


def flat_density(start, width):
    return stats.uniform.pdf(start + width / 2, start, width)


def bayes_with_densities(pears, if_pear, if_apple):
    return posterior(coin(pears), [if_pear, if_apple])


def flip_entropy(mu):
    return stats.entropy(coin(mu), base=2)


def kl_divergence(p, q):
    return stats.entropy(coin(p), coin(q), base=2)


def forecast_cost(p, q):
    return flip_entropy(p) + kl_divergence(p, q)


def classifier_loss(first, second, third):
    return -stats.bernoulli.logpmf(1, [first, second, third]).mean()


def expected_loss(cat, dog, fox):
    return min(dog + fox, cat + fox, cat + dog)


def find_the_boundary(rare):
    return argmin(lambda x: rare * stats.norm.cdf(x, 2) + (1 - rare) * stats.norm.sf(x), -3, 5)


def cost_threshold(false_alarm, miss):
    return optimize.brentq(lambda fault: fault * miss - (1 - fault) * false_alarm, 0, 1)


def waiting_rate(n, total):
    _, scale = stats.expon.fit([total / n] * int(n), floc=0)
    return 1 / scale


def penalty_strength(tau):
    return stats.norm.logpdf(0, scale=tau) - stats.norm.logpdf(1, scale=tau)


def ridge_one_weight(n, estimate, tau):
    return argmin(lambda w: n / 2 * (w - estimate) ** 2 - stats.norm.logpdf(w, 0, tau), -5, 5)


def lasso_one_weight(n, estimate, scale):
    return argmin(lambda w: n / 2 * (w - estimate) ** 2 - stats.laplace.logpdf(w, 0, scale), -5, 5)
