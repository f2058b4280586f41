from studyguide.explorers.catalogue import BUILT_IN
from tests.content.oracles import within


def settle_down(truth):
    def is_met(n):
        flips = BUILT_IN["coin-flips"]
        drawn = flips.compute(flips.form.read({"n": str(n), "mu": str(truth), "seed": "1"})).flips
        return n >= 50 and within(drawn.count("H") / n, truth, 0.03)

    return is_met
