from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from studyguide.study.flashcards.shuffling import shuffled

decks = st.lists(st.text(min_size=1), unique=True, min_size=1)


def test_every_order_is_equally_likely():
    orders = Counter("".join(shuffled("abcd", f"seed {seed}")) for seed in range(4800))
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.01


@given(decks, st.text())
def test_editing_the_deck_leaves_the_rest_in_order(ids, seed):
    order = shuffled(ids, seed)
    assert sorted(order) == sorted(ids)
    kept = ids[::-2]
    assert shuffled(kept, seed) == [each for each in order if each in kept]


@given(decks, st.text())
def test_it_goes_on_from_a_flashcard_that_has_been_removed(ids, seed):
    order = shuffled(ids, seed)
    place = order.index(ids[0])
    assert shuffled(ids[1:], seed, after=ids[0]) == order[place + 1 :] + order[:place]
