"""Part III's figures against R's, and its charts against SciPy and matrix algebra."""

import json

import numpy as np
import pytest
from scipy import integrate, stats

from studyguide.explorers.declared.building import build
from tests.content.reading import html_of, numbers_in

# From R, in reading order.
FIGURES = {
    "prediction#dice": "0.392 0.294 0.196 0.118 0.0850",
    "prediction#predictive": "0.059 1/6",
    "prediction#beta-binomial": "0.3125 0.0565 0.0236 3.125 3.286 2.148",
    "prediction#tuning": "20 6 14 0.032",
    "prediction#bayes-factor": "0.1172 1/11 1.289 0.563",
    "prediction#prior-sensitivity": "0.667 1.29 0.696 5.75 0.700 50.1",
    "conjugate-pairs#poisson": "3.1 5.1",
    "conjugate-pairs#gamma-poisson": "22 6 3.667 4 2.482 5.040",
    "conjugate-pairs#next-count": "0.0337 0.0256",
    "conjugate-pairs#normal-normal": "0.25 0.4 1.581 251.85 0.65 1.240",
    "conjugate-pairs#next-measurement": "5.152",
    "approximation#grid": "0.035 0.034 0.23 0.67 0.061 0.30 0.0014 0.0041 0.354",
    "approximation#dimensions": "10 28 3,200 9,765,625",
    "approximation#laplace": "0.2857 0.1207 0.087 0.484 0.142 0.511",
    "approximation#better-scale": "0.158 0.525",
    "regression#two-weights": "0.16 0.93 0.1695 0.8898 0.2632 0.2170",
    "regression#posterior-lines": "−0.0222 −0.388",
    "regression#band": "2.839 0.781",
    "regression#stopping": "50 3.9 0.4",
}
DESIGN = np.vander([-1, 0, 1, 2], 2, increasing=True)
LABELS = np.array([-0.8, 0.3, 0.9, 2.1])


@pytest.fixture
def draw(course):
    """Draws a chart, and gives each series' x and y by its label."""

    def series(name, **sliders):
        chart = course.charts[name]
        explorer = build(name, chart.source, chart.data)
        given = explorer.form.read({key: str(value) for key, value in sliders.items()})
        return {
            one["label"]: [np.array(one[axis], dtype=float) for axis in "xy"]
            for one in json.loads(explorer.reply(given))["series"]
        }

    return series


@pytest.mark.parametrize("address", FIGURES)
def test_a_card_shows_its_figures(cards, address):
    shown = iter(numbers_in(html_of(cards[address])))
    assert [figure for figure in FIGURES[address].split() if figure not in shown] == []


@pytest.mark.parametrize(
    ("name", "label", "expected"),
    [
        ("beta-binomial", "Predictive", stats.betabinom(10, 5, 11).pmf),
        ("two-models", "Unknown", stats.betabinom(10, 1, 1).pmf),
        ("gamma-poisson", "Posterior", stats.gamma(22, scale=1 / 6).pdf),
        ("normal-normal", "Posterior", stats.norm(3274 / 13, (20 / 13) ** 0.5).pdf),
        ("laplace-approximation", "Laplace", stats.norm(2 / 7, 68.6**-0.5).pdf),
    ],
)
def test_a_chart_draws_its_distribution(draw, name, label, expected):
    x, y = draw(name)[label]
    assert y == pytest.approx(expected(x), abs=1e-4)


def test_a_fine_grid_finds_the_posterior(draw):
    def joint(mu):
        return stats.triang.pdf(mu, 0.7) * stats.binom.pmf(4, 14, mu)

    evidence, _ = integrate.quad(joint, 0, 1, points=[0.7])
    x, y = draw("grid", k=40, peak=0.7)["Grid"]
    assert y == pytest.approx(joint(x) / evidence, abs=1e-3)


def test_the_band_is_centred_on_ridge_regression(draw):
    weights = np.linalg.solve(DESIGN.T @ DESIGN + 1.5**2 * np.eye(2), DESIGN.T @ LABELS)
    x, y = draw("predictive-band", sigma=1.5)["Posterior mean"]
    assert y == pytest.approx(weights[0] + weights[1] * x, abs=1e-4)


@pytest.mark.parametrize("tau", [0.1, 0.5, 10])
def test_the_tamed_polynomial_is_a_posterior_mean(draw, tau):
    series = draw("tame-a-polynomial", tau=tau, bend=2)
    (xs, ys), (x, y) = series["Data"], series["Posterior mean"]
    # Polynomials that are orthonormal at the data: the first two are the straight part.
    basis, to_basis = np.linalg.qr(np.vander(xs, 8, increasing=True))
    prior_precision = np.diag([0, 0] + [tau**-2] * 6)
    weights = np.linalg.solve(basis.T @ basis + 0.5**2 * prior_precision, basis.T @ ys)
    expected = np.vander(x, 8, increasing=True) @ np.linalg.solve(to_basis, weights)
    assert y == pytest.approx(expected, abs=5e-3)


@pytest.mark.parametrize("sigma", [0.1, 1.5])
def test_the_band_is_the_middle_90_percent_of_the_predictive(draw, sigma):
    covariance = np.linalg.inv(DESIGN.T @ DESIGN / sigma**2 + np.eye(2))
    x, y = draw("predictive-band", sigma=sigma)["90% band"]
    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    inputs = np.vander(x, 2, increasing=True)
    centre = inputs @ covariance @ DESIGN.T @ LABELS / sigma**2
    spread = np.sqrt((inputs @ covariance * inputs).sum(axis=1) + sigma**2)
    assert abs(y - centre) == pytest.approx(stats.norm.ppf(0.95) * spread, abs=1e-4)
