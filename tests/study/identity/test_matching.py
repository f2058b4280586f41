from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyguide.store.wordings import Record, Wording
from studyguide.study.identity import likeness
from studyguide.study.identity.matching import assign, match

FAMILIES = ["Beta", "Binomial", "Poisson", "Normal", "Gamma", "Bernoulli"]
QUANTITIES = ["mean", "mode", "median", "variance", "support"]
SIMILAR = [
    Wording(f"What is the {quantity} of the {family}?", f"Formula {i}{j} gives it", family)
    for i, family in enumerate(FAMILIES)
    for j, quantity in enumerate(QUANTITIES)
]


def records_of(wordings):
    return {f"id{number}": Record(wording) for number, wording in enumerate(wordings)}


def slip(text, random):
    """One wrong keystroke: a letter dropped, doubled, mistyped, or swapped with the next."""
    inside_a_word = [i for i in range(1, len(text) - 1) if text[i - 1 : i + 2].isalpha()]
    i = random.choice(inside_a_word)
    typed = random.choice(
        [text[i + 1], text[i] * 2 + text[i + 1], "z" + text[i + 1], text[i + 1] + text[i]]
    )
    return text[:i] + typed + text[i + 2 :]


@given(st.integers())
def test_look_alikes_keep_their_own_ids_through_any_mix_of_edits(seed):
    random = Random(seed)
    records = records_of(SIMILAR[:25])
    edited = [(None, wording) for wording in SIMILAR[25:]]
    for name in random.sample(sorted(records), 20):
        question, answer, lecture, _ = records[name].wording
        question = random.choice([question, slip(question, random)])
        answer = random.choice([answer, slip(answer, random)])
        edited.append((name, Wording(question, answer, random.choice([lecture, "moved"]))))
    random.shuffle(edited)
    found = match([wording for _, wording in edited], records)
    assert [found.get(position) for position in range(len(edited))] == [name for name, _ in edited]


WORDINGS = st.builds(
    Wording,
    st.sampled_from(["The mean?", "The maen?", "The mode?", ""]),
    st.sampled_from(["a/(a+b)", "a/(a+b).", "μ", ""]),
    st.sampled_from("xy"),
    st.sampled_from([None, None, "p", "q"]),
)


@given(st.lists(WORDINGS, max_size=6), st.lists(WORDINGS, max_size=6))
def test_no_two_flashcards_ever_share_an_id(old, new):
    records = dict(zip(assign(old, {}), map(Record, old), strict=True))
    assert len(set(assign(new, records))) == len(new)


def test_a_toss_up_inherits_nothing():
    old = [Wording(f"What does the L{n} penalty do?", "It shrinks", "x") for n in (1, 2)]
    assert (
        match([Wording("What does the L3 penalty do?", "It shrinks", "x")], records_of(old)) == {}
    )


def test_a_flashcard_that_was_just_there_beats_one_long_removed():
    removed, edited = (Wording(f"Step {n} of Bayes?", "Multiply", "x") for n in (1, 2))
    records = {"removed": Record(removed, present=False), "edited": Record(edited)}
    assert match([Wording("Step 3 of Bayes?", "Multiply", "x")], records) == {0: "edited"}


@pytest.mark.parametrize("size", [200, 2000])
def test_editing_every_flashcard_compares_each_with_only_a_few(size, monkeypatch):
    old = [Wording(f"What is quantitty {n}?", f"It is {n * 7}", f"l{n // 30}") for n in range(size)]
    new = [wording._replace(question=wording.question.replace("tty", "ty")) for wording in old]
    compared, distance = [], likeness.distance
    monkeypatch.setattr(
        likeness, "distance", lambda *pair: compared.append(pair) or distance(*pair)
    )
    assert assign(new, records_of(old)) == list(records_of(old))
    assert len(compared) <= 10 * size
