"""R's distributions, with its names, its order of arguments and its defaults."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from studyguide.expressions.function import (
    CHANCE,
    NOT_NEGATIVE,
    POSITIVE,
    PROBABILITY,
    REAL,
    SAMPLE_SIZE,
    SHAPE,
    SIZE,
    WHOLE,
    Domain,
    Function,
    snapped,
)
from studyguide.probability import (
    beta,
    binomial,
    cauchy,
    fisher,
    gamma,
    hypergeometric,
    log_odds,
    negative_binomial,
    normal,
    poisson,
    student,
)
from studyguide.probability.inversion import Counts
from studyguide.probability.reals import Array, Pointwise

_Code = Callable[..., Any]


@dataclass(frozen=True)
class Family:
    parameters: dict[str, Domain]
    density: _Code
    cdf: _Code
    upper_tail: _Code
    quantile: _Code
    draws: _Code
    """The quantiles of uniform numbers, quickly."""
    defaults: tuple[float, ...] = ()
    is_discrete: bool = False
    costs: tuple[float, float, float] = (30, 30, 30)
    """Of a tail, of a quantile, and of a draw that no table can give."""

    def functions(self, name: str) -> dict[str, Function]:
        x = WHOLE if self.is_discrete else REAL
        tail_cost, quantile_cost, _ = self.costs
        return {
            f"d{name}": self._function(self.density, {"x": x}, 100),
            f"p{name}": self._function(self.cdf, {"q": REAL}, tail_cost),
            f"p{name}_upper": self._function(self.upper_tail, {"q": REAL}, tail_cost),
            f"q{name}": self._function(self.quantile, {"p": PROBABILITY}, quantile_cost),
        }

    @property
    def sampler(self) -> Function:
        """The function that draws, such as `rnorm`.

        An author gives the number of draws first. Its code gets that many uniforms in its place.
        """
        count = "nn" if "n" in self.parameters else "n"
        return self._function(self.draws, {count: NOT_NEGATIVE}, self.costs[2])

    def given(self, convert: _Code, parameters: dict[str, Domain], *defaults: float) -> "Family":
        """A special case, whose parameters `convert` turns into this family's."""

        def special_case(code: _Code) -> _Code:
            return lambda x, *own: code(*np.broadcast_arrays(x, *convert(*own)))

        codes = (self.density, self.cdf, self.upper_tail, self.quantile, self.draws)
        density, cdf, upper_tail, quantile, draws = map(special_case, codes)
        return Family(
            parameters,
            density,
            cdf,
            upper_tail,
            quantile,
            draws,
            defaults,
            self.is_discrete,
            self.costs,
        )

    def _function(self, code: _Code, first: dict[str, Domain], cost: float) -> Function:
        return Function(code, first | self.parameters, self.defaults, cost=cost)


def _discrete(
    parameters: dict[str, Domain], mass: _Code, counts: Counts, tail_cost: float = 2000
) -> Family:
    def stepped(tail: _Code) -> _Code:
        return lambda q, *parameters: tail(snapped(q), *parameters)

    codes = mass, stepped(counts.cdf), stepped(counts.upper_tail), counts.quantile, counts.draws
    costs = tail_cost, 8 * tail_cost, tail_cost / 2
    return Family(parameters, *codes, is_discrete=True, costs=costs)


def _symmetric(centre: str, scale: str, density: _Code, cdf: _Code, quantile: _Code) -> Family:
    """A standard distribution that is symmetric about 0, shifted and stretched."""

    def scaled_quantile(p: Array, centre: Array, scale: Array) -> Any:
        return centre + scale * quantile(p)

    return Family(
        {centre: REAL, scale: POSITIVE},
        lambda x, centre, scale: density((x - centre) / scale) / scale,
        lambda q, centre, scale: cdf((q - centre) / scale),
        lambda q, centre, scale: cdf((centre - q) / scale),
        scaled_quantile,
        scaled_quantile,
        defaults=(0.0, 1.0),
    )


def _from_beta(parameters: tuple[str, ...], density: _Code, *codes: _Code, draws: _Code) -> Family:
    """A family whose tails and quantile come from the incomplete beta function, point by point."""
    cdf, upper_tail, quantile = map(Pointwise, codes)
    shapes = dict.fromkeys(parameters, SHAPE)
    return Family(shapes, density, cdf, upper_tail, quantile, draws, costs=(2000, 10_000, 10_000))


def _uniform() -> Family:
    def width(low: Array, high: Array) -> Array:
        return np.where(low < high, high - low, np.nan)

    def quantile(p: Array, low: Array, high: Array) -> Array:
        return np.where(low <= high, low + p * (high - low), np.nan)

    return Family(
        {"min": REAL, "max": REAL},
        lambda x, low, high: ((low <= x) & (x <= high)) / width(low, high),
        lambda q, low, high: np.clip((q - low) / width(low, high), 0, 1),
        lambda q, low, high: np.clip((high - q) / width(low, high), 0, 1),
        quantile,
        quantile,
        defaults=(0.0, 1.0),
    )


def _log_normal() -> Family:
    def score(x: Array, mean: Array, sd: Array) -> Any:
        return (np.log(np.maximum(x, 0)) - mean) / sd

    def quantile(p: Array, mean: Array, sd: Array) -> Any:
        return np.exp(mean + sd * special.ndtri(p))

    return Family(
        {"meanlog": REAL, "sdlog": POSITIVE},
        lambda x, mean, sd: np.where(x > 0, normal.density(np.log(x), mean, sd) / x, 0.0),
        lambda q, mean, sd: special.ndtr(score(q, mean, sd)),
        lambda q, mean, sd: special.ndtr(-score(q, mean, sd)),
        quantile,
        quantile,
        defaults=(0.0, 1.0),
    )


_GAMMA = Family(
    {"shape": SHAPE, "rate": POSITIVE},
    *(gamma.density, gamma.cdf, gamma.upper_tail, gamma.quantile, gamma.draws),
    defaults=(1.0,),
    costs=(300, 1500, 1500),
)
_NEGATIVE_BINOMIAL = _discrete(
    {"size": SHAPE, "prob": CHANCE}, negative_binomial.mass, negative_binomial.COUNTS
)

FAMILIES = {
    "binom": _discrete({"size": SIZE, "prob": PROBABILITY}, binomial.mass, binomial.COUNTS),
    "pois": _discrete({"lambda": NOT_NEGATIVE}, poisson.mass, poisson.COUNTS),
    "geom": _NEGATIVE_BINOMIAL.given(lambda prob: (1.0, prob), {"prob": CHANCE}),
    "nbinom": _NEGATIVE_BINOMIAL,
    "hyper": _discrete(
        {"m": SIZE, "n": SIZE, "k": SAMPLE_SIZE}, hypergeometric.mass, hypergeometric.COUNTS, 30_000
    ),
    "unif": _uniform(),
    "norm": _symmetric("mean", "sd", normal.density, special.ndtr, special.ndtri),
    "lnorm": _log_normal(),
    "exp": _GAMMA.given(lambda rate: (1.0, rate), {"rate": POSITIVE}, 1.0),
    "gamma": _GAMMA,
    "beta": _from_beta(
        ("shape1", "shape2"),
        *(beta.density, beta.cdf, beta.upper_tail, beta.quantile),
        draws=lambda uniforms, a, b: special.expit(log_odds.draws(uniforms, a, b)),
    ),
    "t": _from_beta(
        ("df",),
        *(student.density, student.cdf, student.upper_tail, student.quantile),
        draws=student.draws,
    ),
    "chisq": _GAMMA.given(lambda df: (df / 2, 0.5), {"df": SHAPE}),
    "f": _from_beta(
        ("df1", "df2"),
        *(fisher.density, fisher.cdf, fisher.upper_tail, fisher.quantile),
        draws=fisher.draws,
    ),
    "cauchy": _symmetric("location", "scale", cauchy.density, cauchy.cdf, cauchy.quantile),
    "logis": _symmetric(
        "location",
        "scale",
        lambda z: special.expit(z) * special.expit(-z),
        special.expit,
        special.logit,
    ),
}
DISTRIBUTIONS = {
    name: function
    for family, each in FAMILIES.items()
    for name, function in each.functions(family).items()
}
SAMPLERS = {f"r{name}": family.sampler for name, family in FAMILIES.items()}
