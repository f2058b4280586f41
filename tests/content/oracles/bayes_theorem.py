import numpy as np

from tests.content.oracles import coin, posterior, root, within


def faulty_bolts(old_share, old_rate, new_rate):
    return new_rate + old_share * (old_rate - new_rate)


def two_boxes(big_ducks, big, small_ducks, small):
    return posterior(coin(0.5), [small_ducks / small, big_ducks / big])


def more_doors(doors):
    def opens_3(car):
        free = set(range(2, int(doors) + 1)) - {car}
        return (3 in free) / len(free)

    cars = [2, 1, *range(3, int(doors) + 1)]
    return [opens_3(1), opens_3(2)], posterior([1] * len(cars), list(map(opens_3, cars)))


def screening_result(prevalence, sensitivity, false_alarm):
    return posterior(coin(prevalence), [sensitivity, false_alarm])


def negative_result(prevalence, sensitivity, specificity):
    return 1 - posterior(coin(prevalence), [1 - sensitivity, specificity])


def coin_toss_prevalence(finds, alarms):
    return lambda prevalence: within(posterior(coin(prevalence), [finds, alarms]), 0.5, 0.05)


def ppv_formula():
    return (
        lambda s, f, r: np.average([s, f], weights=coin(r)),
        lambda s, f, r: posterior(coin(r), [s, f]),
        lambda s, f: root(lambda r: posterior(coin(r), [s, f]) - 0.5, 0, 1),
    )


def second_test(prevalence, sensitivity, false_alarm):
    return posterior(coin(prevalence), [sensitivity**2, false_alarm**2])
