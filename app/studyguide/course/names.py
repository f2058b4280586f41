"""The addresses of lectures and cards, and the order of files."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import PurePosixPath

# What an author may call a flashcard or a problem.
OWN_ID = re.compile(r"\w[\w.:-]{0,79}")

_LEADING_NUMBER = re.compile(r"^\d+(?:\.\d+)*[-_. ]+(?=.)")
_APOSTROPHES = re.compile(r"['’]")
# The lecture page's own ids.
_RESERVED = frozenset({"main", "content", "search", "sidebar", "top"})
_INDEXES = ("index", "_index", "readme")
_LONGEST = 100


def slugify(text: str) -> str:
    """Lower-case words of any script, joined by hyphens."""
    text = _APOSTROPHES.sub("", unicodedata.normalize("NFC", text).replace("İ", "i").lower())
    kept = (c if c == "_" or unicodedata.category(c)[0] in "LNM" else " " for c in text)
    return "-".join("".join(kept).split())


def slugs(paths: Iterable[str], overrides: Mapping[str, str]) -> dict[str, str]:
    """Each lecture's slug: its own if it sets one, else its path less the leading numbers."""
    short = {path: overrides.get(path) or _path_slug(path, numbered=False) for path in paths}
    uses = Counter(short.values())
    unique = UniqueNames()
    # Those that are asked for by name, or clash with nothing, have first pick.
    found = {
        path: unique.take(slug)
        for path, slug in short.items()
        if path in overrides or uses[slug] == 1
    }
    return {path: found.get(path) or unique.take(_path_slug(path, numbered=True)) for path in short}


@lru_cache(maxsize=4096)
def _path_slug(path: str, numbered: bool) -> str:
    parts = PurePosixPath(path.removeprefix("_")).with_suffix("").parts
    words = (part if numbered else _LEADING_NUMBER.sub("", part) for part in parts)
    return slugify(" ".join(words)) or "lecture"


def title_from(name: str) -> str:
    """A title for what has only the name of its file or folder."""
    words = re.sub(r"[-_]+", " ", _LEADING_NUMBER.sub("", unicodedata.normalize("NFC", name)))
    return (words.strip()[:1].upper() + words.strip()[1:]) or name


@lru_cache(maxsize=4096)
def natural_order(path: str) -> list[tuple[bool, list[str | int], str]]:
    """A sort key that puts 2 before 10, ignores case and accents, and opens with any index."""
    key = []
    for part in PurePosixPath(path).with_suffix("").parts:
        runs = re.split(r"(\d+)", unicodedata.normalize("NFKD", part).casefold())
        words: list[str | int] = [int(run) if run.isdecimal() else run for run in runs]
        key.append((part.lower() not in _INDEXES, words, part))
    return key


class UniqueNames:
    """Hands out each name once, numbering the repeats."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._repeats: Counter[str] = Counter()

    def reserve(self, name: str) -> None:
        self._taken.add(name)

    def take(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._repeats[wanted] += 1
            name = f"{wanted}-{self._repeats[wanted] + 1}"
        self.reserve(name)
        return name


def anchor_of(text: str) -> str:
    """The id for a heading or a label."""
    return safe_id(slugify(text)[:_LONGEST].rstrip("-") or "section")


def safe_id(name: str) -> str:
    """An author's id, moved aside if the page around the lecture could be using it."""
    return f"card-{name}" if name in _RESERVED or name.startswith(("_", "sg-")) else name


def title_from_path(path: str) -> str:
    file = PurePosixPath(path)
    is_index = file.stem.lower() in _INDEXES
    return title_from(file.parent.name if is_index and file.parent.name else file.stem)
