"""The bundled course has everything that its syllabus promises, and nothing broken."""

import re

from studyguide.course.model import ExplorerSlot
from studyguide.explorers.catalogue import BUILT_IN

# Each lecture, its explorers, and the terms that it defines.
SYLLABUS = {
    "orientation": ("coin-flips", "Bayesian inference; frequentist inference; parameter"),
    "rules-of-probability": (
        "joint-table",
        "event; probability; joint probability; marginal probability; conditional probability; "
        "sum rule; product (chain) rule; independence; addition rule; mutually exclusive; "
        "Simpson's paradox",
    ),
    "bayes-theorem": (
        "diagnostic",
        "Bayes' theorem; prior; likelihood; evidence; posterior; law of total probability; "
        "prevalence; sensitivity; specificity; false positive rate; positive predictive value; "
        "negative predictive value; base-rate neglect",
    ),
    "bernoulli": (
        "bernoulli",
        "Bernoulli distribution; probability mass function; expected value; variance",
    ),
    "likelihood": (
        "likelihood",
        "conditional independence; i.i.d.; log-likelihood; maximum likelihood estimate; "
        "sample proportion",
    ),
    "binomial": ("binomial", "binomial coefficient; Binomial distribution; mode"),
    "priors-and-map": (
        "beta-posterior",
        "sampling bias; Beta distribution; gamma function; conjugate prior; hyperparameter; "
        "pseudo-count; maximum a posteriori estimate; probability density function",
    ),
    "intervals": (
        "coverage priors",
        "quantile; median; credible interval; confidence interval; coverage; "
        "Clopper–Pearson interval; informative prior; uniform prior; vague prior; "
        "Normal distribution",
    ),
    "random-variables": ("density-area", "random variable"),
    "information": (
        "entropy",
        "entropy; bit and nat; cross-entropy; Kullback–Leibler divergence; conditional entropy; "
        "mutual information",
    ),
    "decisions": (
        "classifier",
        "0–1 loss; class-conditional density; decision boundary; Bayes classifier; reject option",
    ),
    "estimation": ("regularisation", "cost function; regularisation (L1 and L2)"),
}


def test_the_course_has_no_errors_or_warnings(course):
    assert [str(diagnostic) for diagnostic in course.diagnostics] == []


def test_the_lectures_follow_the_syllabus(course):
    slugs = [lecture.slug for lecture in course.lectures]
    assert slugs[: len(SYLLABUS)] == list(SYLLABUS)
    assert slugs[-1] == "review"
    assert all(lecture.summary and lecture.part for lecture in course.lectures)


def test_there_is_a_midterm_on_the_first_part_and_a_final_on_everything(course):
    midterm, final = course.exams
    first_part = [one.slug for one in course.lectures if one.part == course.lectures[0].part]
    assert (midterm.title, midterm.day, list(midterm.lectures)) == ("Midterm", None, first_part)
    assert (final.title, final.day, list(final.lectures)) == ("Final", None, list(course.by_slug))


def test_every_card_has_a_badge(cards):
    assert [address for address, card in cards.items() if not card.badge] == []


def test_each_lecture_defines_its_terms(course):
    for slug, (_, terms) in SYLLABUS.items():
        names = {re.sub(r" \([A-Z]+\)$", "", term.name) for term in course.by_slug[slug].terms}
        assert set(map(str.lower, names)) == set(terms.lower().split("; "))


def test_each_explorer_is_shown_in_its_lecture(course):
    assert {name for names, _ in SYLLABUS.values() for name in names.split()} <= set(BUILT_IN)
    for slug, (names, _) in SYLLABUS.items():
        parts = [part for card in course.by_slug[slug].cards for part in card.body]
        assert set(names.split()) <= {part.name for part in parts if isinstance(part, ExplorerSlot)}


def test_there_is_plenty_to_practise_in_every_lecture(course):
    questions = [flashcard.question for flashcard in course.flashcards if not flashcard.from_term]
    assert len(set(questions)) == len(questions) >= 130
    assert len(course.problems) >= 88
    for slug in SYLLABUS:
        lecture = course.by_slug[slug]
        assert lecture.problems, slug
        assert len(lecture.flashcards) > len(lecture.terms), slug
