"""Posteriors by brute force, to check the formulas that spare a student from it."""

import numpy as np


def weigh(prior, likelihood):
    return prior * likelihood / np.sum(prior * likelihood)


def moments(values, weights):
    mean = np.sum(values * weights)
    return mean, np.sum((values - mean) ** 2 * weights)


def second_derivative(function, at):
    step = at / 200
    heights = function(at + step * np.arange(-2, 3))
    return heights @ [-1, 16, -30, 16, -1] / (12 * step**2)
