"""The most that any choice of reviews could achieve in two days, under the half-life memory.

    python -m benchmarks.recall_ceiling

This oracle knows each true half-life, and may review every flashcard at the start, middle and end
of both sittings, free of charge. It tries every such plan, adapting to each answer.
"""

import argparse
from copy import copy
from statistics import fmean

from benchmarks.recall import FIRST_SITTING, KNOWN_AT_FIRST_SIGHT, HalfLifeMemory, Learner

EXAM = 2  # all times are in days from the first sitting


def best_recall(memory: HalfLifeMemory, last_seen: float | None, moments: list[float]) -> float:
    """The chance of recall at the exam, reviewing at whichever of the `moments` help."""
    now = moments[0] if moments else EXAM
    chance = KNOWN_AT_FIRST_SIGHT if last_seen is None else memory.chance(now - last_seen)
    if not moments:
        return chance
    reviewed = 0.0
    for recalled, weight in ((True, chance), (False, 1 - chance)):
        after = copy(memory)
        after.learn(recalled, chance, FIRST_SITTING)
        reviewed += weight * best_recall(after, now, moments[1:])
    return max(reviewed, best_recall(memory, last_seen, moments[1:]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=20)
    parser.add_argument("--flashcards", type=int, default=150)
    parser.add_argument("--minutes", type=int, default=64, help="of each sitting")
    parser.add_argument("--seed", type=int, default=1000, help="of the first student")
    options = parser.parse_args()
    length = options.minutes / (24 * 60)
    moments = [day + share * length for day in range(EXAM) for share in (0, 0.5, 1)]
    ids = [str(number) for number in range(options.flashcards)]
    seeds = range(options.seed, options.seed + options.students)
    recall = fmean(
        best_recall(memory, None, moments)
        for seed in seeds
        for memory in Learner(HalfLifeMemory, ids, seed).memories.values()
        if isinstance(memory, HalfLifeMemory)
    )
    print(f"The ceiling is {recall:.1%}.")


if __name__ == "__main__":
    main()
