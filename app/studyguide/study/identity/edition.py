"""A course with its permanent ids in place: what the server shows and what the log refers to."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from studyguide.course.deck import Deck
from studyguide.course.model import Card, Course, Flashcard
from studyguide.course.problems import Part, Problem
from studyguide.store.database import Database
from studyguide.store.wordings import Kind, Wording
from studyguide.study.identity.matching import id_from_text
from studyguide.study.identity.permanent_ids import Roll, permanent_ids

CARD_OPENING = 600  # characters by which a card is recognised


@dataclass(frozen=True, eq=False)
class Edition:
    loaded: Course  # as the folder has it
    course: Course  # the same, but that problems and their replies have their permanent ids
    deck: Deck
    cards: Mapping[
        str, Card
    ]  # by permanent id: the lecture's slug and the anchor that it first had
    problem_ids: Mapping[str, str]  # the permanent id for each id that the folder gives
    rolls: Mapping[Kind, Roll]

    @property
    def settled(self) -> bool:
        return all(roll.settled for roll in self.rolls.values())

    def problem(self, id_: str) -> Problem | None:
        """The problem with this permanent id, or else with this id in the folder."""
        problems = self.course.problems
        return problems.get(id_) or problems.get(self.problem_ids.get(id_, ""))

    def card_id(self, card: Card) -> str:
        return self._card_ids[card.place.lecture, card.place.card]

    @cached_property
    def _card_ids(self) -> Mapping[tuple[str, str], str]:
        return {(card.place.lecture, card.place.card): id_ for id_, card in self.cards.items()}


def identify(database: Database, loaded: Course, previous: Edition | None = None) -> Edition:
    """Recognises what `loaded` has kept of earlier editions, and records what is new."""
    rolls: dict[Kind, Roll] = {}

    def ids(
        kind: Kind, wordings: Sequence[Wording], first_ids: Iterable[str], homes: Iterable[str]
    ) -> list[str]:
        first_id = dict(zip(wordings, first_ids, strict=True)).__getitem__
        last = previous.rolls[kind] if previous else None
        rolls[kind] = permanent_ids(database, kind, wordings, set(homes), last, first_id)
        return list(rolls[kind].by_id)

    slugs = loaded.by_slug.keys()
    wordings = _labelled_once(map(_flashcard_wording, loaded.flashcards))
    flashcard_ids = ids("flashcard", wordings, map(id_from_text, wordings), slugs)
    deck = Deck(dict(zip(flashcard_ids, loaded.flashcards, strict=True)))

    written = loaded.problems
    permanent = ids("problem", list(map(_problem_wording, written.values())), written, slugs)
    problem_ids = dict(zip(written, permanent, strict=True))

    def names_within(kind: Kind, named: Sequence[tuple[str, str, str, str]]) -> Iterator[str]:
        """Permanent names, given each thing's problem, its own name and its two texts."""
        wordings = [Wording(_tidy(one), _tidy(other), id_) for id_, _, one, other in named]
        first_ids = (f"{id_}/{name}" for id_, name, _, _ in named)
        return (each.partition("/")[2] for each in ids(kind, wordings, first_ids, permanent))

    owned = [(problem_ids[own], problem) for own, problem in written.items()]
    parts = names_within(
        "part",
        [(id_, p.name, p.question.text, _answer_of(p)) for id_, one in owned for p in one.parts],
    )
    replies = names_within(
        "reply",
        [
            (id_, r.name, r.answer.text, r.explanation.text)
            for id_, one in owned
            for r in one.replies
        ],
    )
    renamed = {problem.id: problem.renamed(id_, parts, replies) for id_, problem in owned}
    changed = {own: problem for own, problem in renamed.items() if problem != written[own]}
    lectures = tuple(lecture.with_problems(changed) for lecture in loaded.lectures)
    course = replace(loaded, lectures=lectures) if changed else loaded

    cards = [card for lecture in course.lectures for card in lecture.cards]
    places = (f"{card.place.lecture}#{card.place.card}" for card in cards)
    card_ids = ids("card", list(map(_card_wording, cards)), places, slugs)
    return Edition(
        loaded, course, deck, dict(zip(card_ids, cards, strict=True)), problem_ids, rolls
    )


def _flashcard_wording(flashcard: Flashcard) -> Wording:
    question, answer = _tidy(flashcard.question), _tidy(flashcard.answer)
    return Wording(question, answer, flashcard.place.lecture, flashcard.explicit_id)


def _problem_wording(problem: Problem) -> Wording:
    answer = " ".join(map(_answer_of, problem.parts))
    return Wording(
        _tidy(problem.question.text),
        _tidy(f"{answer} {problem.values.text}"),
        problem.place.lecture,
        problem.label,
    )


def _answer_of(part: Part) -> str:
    choices = sorted(reply.answer.text for reply in part.replies)
    return part.answer.text if part.answer else " ".join(choices)


def _card_wording(card: Card) -> Wording:
    return Wording(card.title, _tidy(card.text[:CARD_OPENING]), card.place.lecture)


def _labelled_once(wordings: Iterable[Wording]) -> list[Wording]:
    """A label used twice, which `check` reports, counts only where it is first used."""
    found, labels = [], set()
    for wording in wordings:
        found.append(wording._replace(label=None) if wording.label in labels else wording)
        labels.add(wording.label)
    return found


def _tidy(text: str) -> str:
    """Rewrapping a line, or saving on another system, is no change at all."""
    return " ".join(unicodedata.normalize("NFC", text).split())
