"""Every function that an author can call, and what to say of one that is missing."""

from studyguide.expressions.distributions import SAMPLERS
from studyguide.expressions.draws import draws
from studyguide.expressions.errors import ExpressionError, unknown
from studyguide.expressions.function import REAL, SIZE, Function
from studyguide.expressions.library import ELEMENTWISE
from studyguide.expressions.lists import LIST_FUNCTIONS
from studyguide.expressions.syntax import REPLICATE

CALLABLE = {
    **LIST_FUNCTIONS,
    **ELEMENTWISE,
    **SAMPLERS,
    **draws(None),
    REPLICATE: Function(NotImplemented, {"n": SIZE, "expression": REAL}),
}

_INSTEAD = {
    "c": "Write a list as [1, 2, 3]. To multiply, write * after c.",
    "ceiling": "Write ceil().",
    "ifelse": "Multiply by a comparison, which gives 1 or 0.",
    "lbeta": "Write lgamma(a) + lgamma(b) - lgamma(a + b).",
    "lchoose": "Write it with lgamma().",
    "lfactorial": "Write lgamma(n + 1).",
    "read.csv": 'Write column("file.csv", "name").',
    "rep": "Write replicate(n, value).",
    "set.seed": "Draws are already the same each time.",
}
_OTHER_FAMILIES = "weibull wilcox signrank tukey multinom birthday"
_OTHER_NAMES = """
    acos acosh all any anyNA append apply approx array as.integer as.numeric asin asinh atan atan2
    atanh ave besselI besselJ besselK besselY binom.test cbind chisq.test chol colMeans colSums
    combn cor cosh cospi cov crossprod cummax cummin cumprod cut data.frame density det diag diff
    digamma dim dist ecdf expm1 fivenum function glm hist integrate IQR is.na lapply list lm log1p
    logb mad mapply match matrix nchar ncol nlm nrow numeric optim optimise optimize order outer
    paste plot print prop.table prop.test psigamma range rank rbind rep_len rev rle rowMeans rowSums
    sample sample.int sapply scale seq_along seq_len sign signif sinh sinpi solve summary t t.test
    table tabulate tail tanpi trigamma trunc unique uniroot vapply weighted.mean which which.max
    which.min
"""
_ONLY_IN_R = {
    *_INSTEAD,
    *_OTHER_NAMES.split(),
    *(prefix + family for prefix in "dpqr" for family in _OTHER_FAMILIES.split()),
}


def missing_function(name: str) -> ExpressionError:
    multiply = f"To multiply, write * after {name}."
    if name not in _ONLY_IN_R:
        return unknown("function", name, filter(str.isidentifier, CALLABLE), otherwise=multiply)
    advice = _INSTEAD.get(name, multiply if len(name) == 1 else "")
    return ExpressionError(f"R's {name}() is not supported. {advice}".strip())
