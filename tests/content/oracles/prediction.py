from scipy import integrate, stats

from tests.content.oracles import posterior, root, within


def three_dice(small, middle, roll):
    joint = [stats.randint(1, sides + 1).pmf(roll) / 3 for sides in (small, middle, 20)]
    return sum(joint), [one / sum(joint) for one in joint]


def next_roll(small, large, share):
    chances = stats.randint.pmf([[1], [10]], 1, [small + 1, large + 1])
    return tuple(chances @ [share, 1 - share])


def two_in_a_row():
    return chance_of_run(1), chance_of_run(2)


def chance_of_run(length):
    return lambda a, b: stats.betabinom.pmf(length, length, a, b)


def no_faults_next(n, batch):
    faulty = stats.beta.mean(1, n + 1)
    return 1 - faulty, stats.binom.pmf(0, batch, faulty), stats.betabinom.pmf(0, batch, 1, n + 1)


def beta_variance_derived():
    def variance(c, T):
        return stats.beta.var(c * T, (1 - c) * T)

    return variance, lambda c, s: root(lambda total: variance(c, total) - s**2, 0.1, 1000)


def match_a_belief(target, doubt):
    return lambda a, b: (
        within(stats.beta.mean(a, b), target, 0.02) and within(stats.beta.std(a, b), doubt, 0.005)
    )


def fair_or_not(n, heads, trust):
    fair = stats.binom.pmf(heads, n, 0.5)
    unknown, _ = integrate.fixed_quad(lambda mu: stats.binom.pmf(heads, n, mu), 0, 1, n=20)
    return [fair, unknown], fair / unknown, posterior([trust, 1 - trust], [fair, unknown])
