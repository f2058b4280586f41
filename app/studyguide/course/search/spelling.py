"""Makes British and American spellings alike, and finds the course's word for a misspelt one."""

import re
import sys
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

# Applied in turn to a word in lower case. The glossary's filter applies them too, so each pattern
# must mean the same in JavaScript. A result need not be a word: only equality matters.
RULES = (
    (r"(?<=\w{3}i)z|(?<=ly)z", "s"),  # normalize, analyze
    (r"(?<=\w\w)our", "or"),  # colour, neighbourhood
    (r"(?<=\w\w[bgtv])r(?:e(?=s?\b|line|piece)|(?=ed\b|ing\b))", "er"),  # centre, centred
    (r"(?<=\w{3})ll|ll(?=ful)", "l"),  # modelling, fulfill, willful
    (r"(?<=\w\wen)c(?=e|ing)|(?<=practi)c(?=e|ing)", "s"),  # defence, practice
    (r"(?<=\w[lg]og)(?:ue?|e)", ""),  # analogue, catalogued
    (r"\baeroplane", "airplane"),
    (r"[ao]e(?=\w\w|a)", "e"),  # paediatric, foetus, manoeuvre
    (r"(?<=gram)me(?=s?\b)", ""),  # programme
    (r"(?<=dg)e(?=ment)|(?<=\w\w)e(?=able|ing)", ""),  # judgement, sizeable, ageing
    (r"(?<=focus)s|(?<=bias)s|(?<=benefit)t|(?<=target)t", ""),
    (r"(?<=\blearn)t|(?<=\bburn)t|(?<=spel)t\b|(?<=spoil)t|(?<=dream)t\b", "ed"),
    (r"sk(?=e[dp])", "sc"),  # skeptic, heteroskedastic
    (r"(?<=\w{3})ies\b", "y"),  # the one plural that does not start with its singular
    (r"\bgrey", "gray"),
    (r"\bartefact", "artifact"),
    (r"\baluminium", "aluminum"),
    (r"\bsulph", "sulf"),
    (r"moul(?=[dt])", "mol"),
    (r"\bplough", "plow"),
    (r"\bdraught", "draft"),
    (r"\bcheque", "check"),
    (r"\btyre", "tire"),
    (r"\bdisc(?=s?\b)", "disk"),
    (r"\bmaths\b", "math"),
    (r"\benquir", "inquir"),
    (r"\bjewelery", "jewelry"),
)
_RULES = [(re.compile(pattern), replacement) for pattern, replacement in RULES]
_ANY_RULE = re.compile("|".join(pattern for pattern, _ in RULES))
_ACCENT = re.compile("[\u0300-\u036f]")
# A longer run of letters is no word, and a shorter one has too many neighbours to be corrected.
_WORD = re.compile(r"\b[^\W\d_]{3,30}\b")
# Densities; classes, hypotheses and hypothesis; priors, but not class.
_PLURAL = re.compile(r"(?<=\w{5})ies$|(?<=\w{3}s)[ei]s$|(?<=\w{3}[^\Ws])s$")
_ENDING = re.compile(r"(?<=\w{5})(?:ation|ing|ed?|ly|ity|ness)s?$")
MOST_SPELLINGS = 6


def folded(word: str) -> str:
    """What all spellings of a word have in common."""
    word = _ACCENT.sub("", unicodedata.normalize("NFD", word.lower()))
    if _ANY_RULE.search(word):
        for pattern, replacement in _RULES:
            word = pattern.sub(replacement, word)
    return word


def singular(word: str) -> str:
    """Without a plural's ending, so that it starts both forms: “prior”, “densit”."""
    return _PLURAL.sub("", word)


def words_in(texts: Iterable[str]) -> tuple[str, ...]:
    distinct = {piece for text in texts for piece in text.split()}
    return tuple(map(sys.intern, set(_WORD.findall(" ".join(distinct).lower()))))


class Vocabulary:
    """The words of the published lectures. A withdrawn lecture's are never suggested."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()  # how many lectures have each word
        self._spellings: dict[str, set[str]] = {}  # by folded form
        self._forms: list[str] = []  # the folded forms, sorted

    def update(self, added: Iterable[tuple[str, ...]], removed: Iterable[tuple[str, ...]]) -> None:
        """Takes in the words of some lectures, and lets go of those of others."""
        for words in added:
            for word in set(words).difference(self._uses):
                self._spellings.setdefault(folded(word), set()).add(word)
            self._uses.update(words)
        for words in removed:
            self._uses.subtract(words)
            for word in words:
                if not self._uses[word]:
                    del self._uses[word]
                    self._spellings[folded(word)].remove(word)
        self._forms = sorted(form for form, words in self._spellings.items() if words)

    def respellings(self, word: str) -> list[str]:
        """The course's other spellings of the word, and then of words that start with it."""
        form = folded(word)
        found = set(self._spellings.get(form, ())) - {word}
        if len(form) > 3:
            longer = self._starting_with(singular(form))
            found.update(one for one in longer if not one.startswith(singular(word)))
        return sorted(found, key=lambda one: (folded(one) != form, len(one), one))[:MOST_SPELLINGS]

    def correction(self, word: str) -> tuple[str, ...]:
        """The likeliest thing meant by a word that the course lacks, or nothing."""
        if len(word) < 4 or not _WORD.fullmatch(word):
            return ()
        return (
            self._nearest(word, slips=1)
            or self._halves(word)
            or self._relative(word)
            or (self._nearest(word, slips=2) if len(word) > 6 else ())
        )

    def _nearest(self, word: str, slips: int) -> tuple[str, ...]:
        """The likeliest word within that many slips, of its letters as typed or of its folded form.

        A dropped letter is likelier than an extra one, and that than a wrong one.
        """

        def unlikeliness(one: str) -> tuple[bool, int, int, int, int, str]:
            distances = OSA.distance(word, one), Indel.distance(word, one)
            return one[0] != word[0], *distances, -len(one), -self._uses[one], one

        near = set(_within(slips, word, self._uses.keys()))
        for form in _within(slips, folded(word), self._forms):
            near |= self._spellings[form]
        return (min(near, key=unlikeliness),) if near else ()

    def _halves(self, word: str) -> tuple[str, ...]:
        """“log likelihood” for “loglikelihood”."""
        cuts = ((word[:at], word[at:]) for at in range(3, len(word) - 2))
        return next((halves for halves in cuts if all(map(self._has, halves))), ())

    def _relative(self, word: str) -> tuple[str, ...]:
        """“normalise” for “normalisation” or, if the course lacks that too, “normal”."""
        stem = _ENDING.sub("", folded(word))
        found = list(self._starting_with(stem))
        if not found and len(stem) > 6:
            found = list(self._starting_with(stem.removesuffix("is")))
        return tuple(sorted(found, key=lambda one: (len(one), one))[:1])

    def _has(self, word: str) -> bool:
        return bool(self._spellings.get(folded(word)))

    def _starting_with(self, start: str) -> Iterator[str]:
        later = (self._forms[at] for at in range(bisect_left(self._forms, start), len(self._forms)))
        for form in takewhile(lambda form: form.startswith(start), later):
            yield from self._spellings[form]


def _within(slips: int, word: str, words: Collection[str]) -> Iterator[str]:
    """Those that many slips away, but not by two wrong letters, which make another word."""
    found = process.extract(word, words, scorer=OSA.distance, score_cutoff=slips, limit=20)
    for one, _, _ in found:
        if Indel.distance(word, one) <= (3 if one[0] == word[0] else 2):
            yield one
