"""The names that authors give to cards and blocks, ours and other tools'."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def is_near_miss(written: str, name: str) -> bool:
    """Whether `written` is `name` but for case and one slip, or two adjacent in a long name."""
    written = written.lower()
    if abs(len(written) - len(name)) > 2:
        return False
    ours, theirs = written, name
    while ours and theirs and ours[0] == theirs[0]:
        ours, theirs = ours[1:], theirs[1:]
    while ours and theirs and ours[-1] == theirs[-1]:
        ours, theirs = ours[:-1], theirs[:-1]
    differing = max(len(ours), len(theirs))
    return differing <= 1 or (differing == 2 and (ours == theirs[::-1] or len(name) >= 10))


# The letters of Chinese, Japanese and Korean, whose text needs no spaces round maths or emphasis.
CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"

CITATION_KEY = r"\w(?:[:.#&+?/-]{0,2}+\w){0,200}+"

BADGES = {
    "core": "Core",
    "example": "Example",
    "walkthrough": "Walk-through",
    "intuition": "Intuition",
    "pitfall": "Pitfall",
    "recap": "Recap",
    "code": "Code",
    "explore": "Explore",
    "extra": "Extra",
}

# The parts of Bayes' theorem, each with its own colour: a TeX macro and a span class.
PARTS = ("prior", "likelihood", "posterior", "evidence")

OWN_FENCES = ("values", "chart")
OWN_BLOCKS = (
    "callout-note",
    "callout-tip",
    "callout-warning",
    "callout-important",
    "callout-caution",
    "column",
    "columns",
    "explorer",
    "flashcards",
    "formula",
    "glossary",
    "hidden",
    "labelled",
    "predict",
    "problem",
    "steps",
)

_LOOKS = {
    "note": "note notes info information abstract summary tldr todo seealso see-also admonition "
    "callout quote cite question faq help aside margin sidebar topic card dropdown toggle details "
    "spoiler",
    "tip": "tip hint success check done solution answer",
    "warning": "warning attention",
    "important": "important",
    "caution": "caution danger error failure fail missing bug",
    "theorem": "theorem lemma corollary proposition conjecture definition example exercise proof "
    "remark algorithm axiom assumption property observation criterion hypothesis claim",
    "tab": "tab tab-item",
}
# Each name that some dialect has for a callout, and which of our looks it takes.
CALLOUTS = {name: look for look, names in _LOOKS.items() for name in names.split()}

# Quarto says what a thing is by the prefix of its id, as in `#thm-bayes`.
LABEL_PREFIXES = {
    "eq": "equation",
    "sec": "section",
    "fig": "figure",
    "tbl": "table",
    "tab": "table",
    "lst": "listing",
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "cnj": "conjecture",
    "def": "definition",
    "exm": "example",
    "exr": "exercise",
    "sol": "solution",
    "rem": "remark",
    "alg": "algorithm",
    "hyp": "hypothesis",
}
THEOREM_PREFIXES = {
    name: prefix for prefix, name in LABEL_PREFIXES.items() if CALLOUTS.get(name) == "theorem"
}

# The element that plays each kind of file.
MEDIA = {
    **dict.fromkeys((".mp4", ".m4v", ".webm", ".mov", ".ogv"), "video"),
    **dict.fromkeys((".mp3", ".m4a", ".wav", ".ogg", ".oga", ".opus", ".flac", ".aac"), "audio"),
}
