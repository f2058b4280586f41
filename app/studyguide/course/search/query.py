"""Reads what is typed into the search box, and writes it in FTS5's syntax."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html.entities import html5

from studyguide.course.maths.plain_text import plain_maths
from studyguide.course.search.spelling import singular

Phrase = tuple[str, ...]
"""Words that were typed with no space between them, such as `base-rate` or `P(A|B)`."""

GREEK = {
    name: html5[f"{name};"]
    for name in re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma "
        "tau upsilon phi chi psi omega",
    )
}
NAMES = {letter: name for name, letter in GREEK.items()}
# What a question is wrapped in, as in “what is the…”.
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a about an and are at be between by can define did do does explain for from how i in is "
        "it me my of on or should that the this to versus vs was we what whats when where which "
        "who why with you",
    )
)
_NOT_SOUGHT = re.compile(
    r"['’]s\b|\bdifference between\b|(?<=\bhow )(?:to|do i) (?:calculate|compute|find)\b"
)
# Each of these is a word even with no space beside it: a lone Greek letter, a bar, a CJK character.
SIGN = re.compile(r"(?<![Α-ώ])[Α-ω](?![Α-ώ])|[|\u3040-\u9fff]")
BREAK = "\u200b"
START, END = "\x02", "\x03"  # of a match, in what FTS5 returns
_LOOK_ALIKES = str.maketrans({"∣": "|", START: "", END: ""})  # the sign for “divides”
# Other forms of ordinary letters, as copied from a PDF: the micro sign, TeX's variants of Greek,
# ligatures, and full-width and mathematical letters. NFKC on all the text would show x² as x2.
_LETTER_FORM = re.compile(r"[µϑϕϱϵ\ufb00-\ufb06\uff21-\uff5a\U0001d400-\U0001d7ff]")
MOST_WORDS = 20


def spaced(text: str) -> str:
    """The text as it is indexed: with plain maths, and a word break around each `SIGN`."""
    text = unicodedata.normalize("NFC", plain_maths(text)).translate(_LOOK_ALIKES)
    text = _LETTER_FORM.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return SIGN.sub(rf"{BREAK}\g<0>{BREAK}", text)


def greek_names(texts: Iterable[str]) -> list[str]:
    """The names of the Greek letters that they use, so that “lamda” can be corrected to find λ."""
    text = "".join(texts)
    return [name for letter, name in NAMES.items() if letter in text]


def phrases_in(query: str) -> list[Phrase]:
    """The query's first words. Spaces part phrases, except in a formula's brackets: P(A | B)."""
    query = _NOT_SOUGHT.sub("", spaced(re.sub(r"\\mid\b", "|", query)).lower())
    phrases, room = [], MOST_WORDS
    for chunk in re.findall(r"(?:(?<=\S)\([^()]*\)|\S)+", query):
        if words := re.findall(r"[^\W_]+|\|", chunk)[:room]:
            phrases.append(tuple(words))
            room -= len(words)
    return phrases


def as_formula(phrase: Phrase) -> Phrase:
    """With its digits apart from its letters, as those of `x^2` and `x_1` are: for x² and x₁."""
    return tuple(re.findall(r"\d+|[^\d ]+", unicodedata.normalize("NFKC", " ".join(phrase))))


def key_phrases(phrases: Sequence[Phrase]) -> list[Phrase]:
    """The distinct phrases, without stop words. A query that has only stop words keeps them."""
    telling = [one for one in phrases if len(one) > 1 or one[0] not in STOP_WORDS]
    return list(dict.fromkeys(telling or phrases))


def any_of(phrases: Iterable[Phrase]) -> str:
    """An FTS5 expression in which every word is quoted, so that nothing typed is syntax."""
    written = (
        _quoted([greek.get(word, word) for word in phrase])
        for phrase in phrases
        for greek in (NAMES, GREEK)
    )
    return f"({' OR '.join(dict.fromkeys(written))})"


def _quoted(words: list[str]) -> str:
    *others, last = words
    # A last word may be half typed, or a plural; but `mu` is no start of "much".
    if last in GREEK or len(last) == 1:
        return f'"{" ".join(words)}"'
    return f'"{" ".join([*others, singular(last)])}"*'
