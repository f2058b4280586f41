"""Finds the files that are other forms of one lecture: rendered from it, or paired with it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from studyguide.course.folder import files
from studyguide.course.folder.source import Source
from studyguide.course.notebooks.solutions import SOLUTION

_RENDERED = re.compile(r"\.(?:html|knit|utf8|out|embed|nbconvert)$")
_LONG_LINE = 20


def find_twins(
    texts: Mapping[str, Source], listed: Collection[str], left_out: Collection[str]
) -> dict[str, str]:
    """Each twin, with the file that stands for both. The settings have the first say in which."""

    def preference(path: str) -> tuple[bool, bool, int, str]:
        return path not in listed, path in left_out, _rank(texts[path]), path

    twins: dict[str, str] = {}
    for paths in _by_name(texts):
        first, *others = sorted(paths, key=preference)
        twins |= {path: first for path in others if _are_twins(texts[first], texts[path])}
    return twins


def find_namesakes(texts: Mapping[str, Source], twins: Mapping[str, str]) -> dict[str, list[str]]:
    """Each file that has no say of its own in being published, with those that share its name.

    They are not twins, but an exam's notebook is no more public than its paper.
    """
    return {
        path: [other for other in paths if other != path and other not in twins]
        for paths in _by_name(texts)
        for path in paths
        if len(paths) > 1 and not _has_own_say(texts[path])
    }


def _by_name(paths: Iterable[str]) -> Iterable[list[str]]:
    groups = defaultdict(list)
    for path in paths:
        groups[_RENDERED.sub("", posixpath.splitext(path)[0])].append(path)
    return groups.values()


def _has_own_say(source: Source) -> bool:
    return bool(source.release_marks) or "draft" in source.front_matter.settings


def _rank(source: Source) -> int:
    """What the author edits comes before what is made from it."""
    stem, suffix = posixpath.splitext(source.path.lower())
    is_original = not _RENDERED.search(stem)
    kinds = (
        any(cut.reason == SOLUTION for cut in source.withheld),  # its twin would show them
        suffix == ".qmd",
        suffix == ".rmd",
        is_original and suffix != ".ipynb" and _is_paired(source),
        is_original and suffix == ".ipynb",
        is_original,
        True,
    )
    return kinds.index(True)


def _is_paired(source: Source) -> bool:
    return not {"jupytext", "jupyter", "kernelspec"}.isdisjoint(source.front_matter.settings)


def _are_twins(one: Source, other: Source) -> bool:
    """Notes and a notebook may share no more than a name."""
    paths = (one.path, other.path)
    if not any(map(files.is_notebook, paths)):
        return any(map(files.is_knitted, paths)) and not all(map(files.is_knitted, paths))
    if any(_RENDERED.search(posixpath.splitext(path)[0]) for path in paths):
        return True
    fewer, more = sorted((_lines(one), _lines(other)), key=len)
    return _is_paired(one) or _is_paired(other) or 2 * len(fewer & more) >= len(fewer)


def _lines(source: Source) -> set[str]:
    lines = {line.strip() for line in source.front_matter.body.split("\n")} - {""}
    return {line for line in lines if len(line) >= _LONG_LINE} or lines
