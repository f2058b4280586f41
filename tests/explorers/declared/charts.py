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


def explorer_of(source):
    return build(name_of(source) or "chart", source)


def draw(source, **given):
    """A declared chart's reply as a client reads it, with its table."""
    explorer = explorer_of(source)
    return json.loads(explorer.reply(explorer.form.read(given), with_table=True))


def axis_range(reply, name):
    return reply["view"]["frames"][0]["axes"][name]["range"]
