"""A diagnostic test's probabilities as whole numbers of people."""

from fractions import Fraction

_CROWDS = [10**power for power in range(3, 16)]


def head_counts(prevalence: float, sensitivity: float, false_rate: float) -> dict[str, str]:
    """A round crowd with at least a hundred on each branch and someone at every possible leaf."""
    # In decimals as typed: a hundred-thousandth of ten million must be exactly 100.
    sick, found, alarmed = (Fraction(repr(each)) for each in (prevalence, sensitivity, false_rate))
    healthy = 1 - sick
    leaves = [sick * found, sick * (1 - found), healthy * alarmed, healthy * (1 - alarmed)]
    # The positives' ratio is the PPV, so rounding may move each by no more than a hundredth.
    least = zip([sick, healthy, *leaves], [100, 100, 50, 1, 50, 1], strict=True)
    needed = max(people / share for share, people in least if share)
    crowd = next((size for size in _CROWDS if size >= needed), _CROWDS[-1])
    # Each split is rounded once and the rest goes the other way, so that the tree adds up.
    cases = round(crowd * sick)
    true_positives, false_positives = round(cases * found), round((crowd - cases) * alarmed)
    counts = {
        "crowd": crowd,
        "sick": cases,
        "healthy": crowd - cases,
        "true_positives": true_positives,
        "false_negatives": cases - true_positives,
        "false_positives": false_positives,
        "true_negatives": crowd - cases - false_positives,
    }
    exact = all(crowd % leaf.denominator == 0 for leaf in leaves)
    written = {name: f"{count:,}" for name, count in counts.items()}
    return {**written, "rounding": "" if exact else ", to the nearest person"}
