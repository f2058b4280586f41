"""Edits to real files, each followed by a fresh reading of the folder."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import event

from studyguide.course.loading.library import load
from studyguide.store.errors import FULL, StoreError
from studyguide.study.identity.edition import identify
from tests.store.sample import everything, record, review

MEAN = "Q: What is the mean of Beta(a, b)?\nA: a / (a + b)"
MODE = "Q: What is the mode of Beta(a, b)?\nA: (a - 1) / (a + b - 2)"
ODDS = "Q: Define the odds.\nA: One probability over its complement."
MEAN_MISTYPED = MEAN.replace("What", "Waht").replace("+", "-")
MODE_MISTYPED = MODE.replace("mode", "mdoe")


@pytest.fixture
def course_of(write_course):
    def build(**lectures):
        for old in write_course({}).iterdir():
            old.unlink()
        files = {
            f"{name}.md": "## Card\n\n::: flashcards\n" + "\n\n".join(cards) + "\n:::\n"
            for name, cards in lectures.items()
        }
        return load(write_course(files))

    return build


@pytest.fixture(params=["running", "restarted"])
def ids(request, database, course_of):
    """Saves the lectures, and gives their flashcards' ids in order."""
    decks = [None]

    def save(**lectures):
        previous = decks[-1] if request.param == "running" else None
        decks.append(identify(database, course_of(**lectures), previous))
        return list(decks[-1].deck.by_id)

    return save


def test_typo_fixes_while_reordering_and_renaming(ids):
    mean, mode, odds = ids(beta=[MEAN_MISTYPED, MODE_MISTYPED, ODDS])
    assert ids(renamed=[ODDS, MODE, MEAN]) == [odds, mode, mean]


def test_moving_to_another_lecture(ids):
    mean, mode, odds = ids(a=[MEAN, MODE], b=[ODDS])
    assert ids(a=[MODE], b=[ODDS, MEAN]) == [mode, odds, mean]


def test_moving_by_pasting_first_and_deleting_later(ids, database):
    mean, odds = ids(b=[MEAN], c=[ODDS])
    record(database, "ann", review(1, mean))
    copy, original, _ = ids(a=[MEAN], b=[MEAN], c=[ODDS])
    assert original == mean != copy
    assert ids(a=[MEAN], c=[ODDS]) == ids(a=[MEAN], c=[ODDS]) == [mean, odds]


def test_twins_that_were_both_studied_keep_their_own(ids, database):
    first, second = ids(a=[MEAN], b=[MEAN])
    record(database, "ann", review(1, first), review(2, second))
    assert ids(b=[MEAN]) == [second]
    assert ids(a=[MEAN], b=[MEAN]) == [first, second]


def test_removing_and_putting_back(ids):
    mean, odds = ids(a=[MEAN_MISTYPED, ODDS])
    assert ids() == []
    assert ids(b=[ODDS, MEAN]) == [odds, mean]


@pytest.mark.parametrize(
    "similar", [MEAN, MEAN_MISTYPED, MEAN + ".", MEAN.replace("the", "the prior")]
)
@pytest.mark.parametrize("restored", [MEAN, MEAN.replace("What", "Wat")])
def test_a_withdrawn_lecture_gets_its_history_back(ids, similar, restored):
    mean, odds = ids(a=[MEAN], b=[ODDS])
    ids(b=[ODDS])
    ids(b=[ODDS, similar])
    ids(c=[ODDS, similar])
    back, same, other = ids(a=[restored], c=[ODDS, similar])
    assert (back, same) == (mean, odds)
    assert ids(a=[restored], c=[ODDS, similar]) == [mean, odds, other]


def test_withdrawing_and_adding_a_look_alike_in_one_change(ids):
    mean, _ = ids(a=[MEAN], b=[ODDS])
    ids(b=[ODDS, MEAN.replace("the", "the prior")])
    assert ids(a=[MEAN], b=[ODDS, MEAN.replace("the", "the prior")])[0] == mean


def test_a_look_alike_borrows_nothing_from_a_withdrawn_lecture(ids):
    mean, _ = ids(a=[MEAN], b=[ODDS])
    ids(b=[ODDS])
    assert mean not in ids(b=[ODDS, MEAN.replace("the", "the prior")])


def test_a_copy_under_a_renamed_lectures_old_name_takes_nothing(ids):
    (mean,) = ids(a=[MEAN])
    ids(b=[MEAN])
    assert ids(a=[MEAN], b=[MEAN])[1] == mean


def test_a_look_alike_in_its_place_inherits_nothing(ids):
    (mean,) = ids(a=[MEAN])
    (mode,) = ids(a=[MODE])
    assert mode != mean
    assert ids(a=[MODE, MEAN]) == [mode, mean]


def test_going_back_after_many_small_steps(ids):
    original = ids(a=[MEAN])
    reworded = MEAN.replace("What is the mean of", "State the expectation for").replace("/", "÷")
    assert ids(a=[MEAN.replace("a / (a + b)", "The first shape, divided by both")]) == original
    assert (
        ids(a=[reworded.partition("\n")[0] + "\nA: The first shape, divided by both"]) == original
    )
    assert ids(a=[MEAN]) == original


def test_adding_an_id_keeps_the_history_and_then_it_survives_anything(ids):
    mean, mode = ids(a=[MEAN, MODE])
    assert ids(a=[MEAN + "\nId: one", MODE + "\nId: two"]) == [mean, mode]
    assert ids(a=[MEAN + "\nId: two", MODE + "\nId: one"]) == [mode, mean]
    assert ids(b=[MODE, ODDS + "\nId: one"])[1] == mean


def test_a_new_id_starts_afresh_and_no_id_carries_on(ids):
    first = ids(a=[MEAN + "\nId: one"])
    assert ids(a=[MEAN + "\nId: two"]) != first
    assert ids(a=[MEAN + "\nId: one"]) == ids(a=[MEAN]) == first


def test_servers_that_see_an_edit_at_once_agree(connect, course_of):
    servers = [connect() for _ in range(4)]
    before = list(identify(servers[0], course_of(a=[MEAN_MISTYPED, MODE_MISTYPED])).deck.by_id)
    course = course_of(a=[MEAN, MODE, ODDS, ODDS])
    with ThreadPoolExecutor(4) as pool:
        decks = list(pool.map(lambda server: list(identify(server, course).deck.by_id), servers))
    assert decks == [decks[0]] * 4
    assert decks[0][:2] == before
    assert [row[0] for row in everything(servers[0])["wordings"]].count("flashcard") == 4


def test_an_edit_writes_only_its_own_flashcard(database, course_of):
    deck = identify(database, course_of(a=[MEAN_MISTYPED, MODE, ODDS]))
    written = []

    @event.listens_for(database.backend.writer, "before_execute")
    def note(connection, statement, many, one, options):
        written.extend(row["question"] for row in many or [one] if row.get("kind") == "flashcard")

    identify(database, course_of(a=[ODDS, MEAN, MODE]), deck)
    assert written == ["What is the mean of Beta(a, b)?"]


@pytest.mark.parametrize("failing", ["read", "write"])
def test_a_failing_database_gives_the_same_deck_unsettled(
    database, course_of, monkeypatch, failing
):
    @contextmanager
    def fail():
        raise StoreError(FULL)
        yield

    before = identify(database, course_of(a=[MEAN_MISTYPED]))
    course = course_of(a=[MEAN, MODE])
    with monkeypatch.context() as patch:
        patch.setattr(database, failing, fail)
        guessed = identify(database, course, before)
    settled = identify(database, course, guessed)
    assert (guessed.settled, settled.settled) == (False, True)
    assert guessed.deck.by_id == settled.deck.by_id
    assert next(iter(settled.deck.by_id)) in before.deck.by_id
