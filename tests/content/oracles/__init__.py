"""The bundled problems solved afresh, by another route than the lesson's formula.

There is a module for each lecture's slug, and in it a function for each problem's id. Its
parameters are the values that the question states. It returns an answer for each part of the kinds
below, in a tuple if there are several:

- number: the number.
- blanks: a list of numbers.
- formula, working: a function of the variables that it needs (`lambda_` for `lambda`).
- sliders: a function of the free sliders that says whether the task is done.
"""

from scipy import optimize


def argmin(cost, low, high):
    return optimize.minimize_scalar(cost, bounds=(low, high), options={"xatol": 1e-12}).x


def root(function, low, high):
    return optimize.brentq(function, low, high)


def within(value, target, tolerance):
    return abs(value - target) <= tolerance + 1e-12


def posterior(priors, likelihoods):
    """Of the first hypothesis."""
    joint = [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
    return joint[0] / sum(joint)


def coin(heads):
    return [heads, 1 - heads]
