import json

from studyguide.explorers.declared import build, name_of

POISSON = r"""name: poisson
title: The Poisson distribution
lambda = 3 from 0.1 to 20 step 0.1 "Rate λ"
k from 0 to 30 "Count"
bars: dpois(k, lambda) "Probability"
says: The mean is \val{lambda}, and P(0) is \val{dpois(0, lambda) : 2%}.
"""

NORMAL = """title: A bell curve
mu = 0 from -3 to 3
variance = 1 from 0 to 9
sd = sqrt(variance)
x from -6 to 6
curve: dnorm(x, mu, sd) "Density"
mark: mu "Mean"
shade: from mu - sd to mu + sd
preset: mu=1, variance = 4 "Wide"
"""

COUNTS = """title: Counts and their rate
a = 2 from 0.5 to 20 step 0.5 "Prior shape a"
y = [3, 5, 4, 2, 6]
rate from 0 to 10 "Rate"
curve: dgamma(rate, a, 1) "Prior"
curve: normalise(prod(dpois(y, rate))) "Likelihood"
curve: dgamma(rate, a + sum(y), 1 + length(y)) "Posterior"
points: y "Counts"
shade: from 3 to 5 under "Posterior"
"""

MEANS = r"""title: Means of skewed samples
n = 2 from 1 to 50 step 1 "Sample size n"
means = replicate(2000, mean(rexp(n, 1)))
x from 0 to 3 "Sample mean"
histogram: means "2,000 means"
curve: dnorm(x, 1, 1 / sqrt(n)) "Normal"
says: The means have standard deviation \val{sd(means) : 2}.
"""

LINES = """title: Lines from a prior
s = 1 from 0.1 to 3 "Prior spread"
intercept = rnorm(1, 0, s)
slope = rnorm(1, 0, s)
x from -2 to 3
band: from -s * sqrt(1 + x^2) to s * sqrt(1 + x^2) "Prior sd"
curves 20: intercept + slope * x "Prior lines"
points: [-1, 0, 1, 2], [-0.8, 0.3, 0.9, 2.1] "Data"
vertical: from -6 to 6 "y"
"""

PLANE = """title: Intercept and slope
sigma = 0.5 from 0.1 to 2 "Noise σ"
xs = [-1, 0, 1, 2]
ys = [-0.8, 0.3, 0.9, 2.1]
a from -2.5 to 2.5 "Intercept"
b from -2.5 to 2.5 "Slope"
prior = dnorm(a, 0, 1) * dnorm(b, 0, 1)
contour 3: prior "Prior"
contour: normalise(prior * prod(dnorm(ys, a + b * xs, sigma))) "Posterior"
"""

SCATTER = """title: Scatter
rho = 0.5 from -1 to 1 step 0.01 "Correlation"
xs = rnorm(5000)
x from -4 to 4
points: xs, rho * xs + sqrt(1 - rho^2) * rnorm(5000) "Pairs"
curve: rho * x "Mean of y"
"""

GRID = """title: A grid
k = 5 from 2 to 50 step 1
mus = (seq(1, k) - 0.5) / k
mu from 0 to 1
bars: mus, k * normalise(dbinom(7, 10, mus)) "Grid"
curve: dbeta(mu, 8, 4) "Posterior"
shade: from 0.5 to 1
"""

RAIN = r"""title: Rain
s = 1 from 0 to 2
mm = column("rain.csv", "mm, from #1")  # by day
x from 0 to 4
points: column("rain.csv", "day"), s * mm "Rain"
says: In all, \val{s * sum(mm)} mm.
"""


def explorer_of(source):
    return build(name_of(source) or "chart", source)


def draw(source, **given):
    """A declared chart's reply as a client reads it, with its table."""
    explorer = explorer_of(source)
    return json.loads(explorer.reply(explorer.form.read(given), with_table=True))


def axis_range(reply, name):
    return reply["view"]["frames"][0]["axes"][name]["range"]
