"""Finds the files that a setting's names and wildcards stand for."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase

from pathspec import GitIgnoreSpec

from studyguide.course.folder.drafts import is_near
from studyguide.course.folder.files import SOURCE_SUFFIXES, is_source
from studyguide.course.projects.tool_settings import ToolSettings

# Takes patterns and paths, and returns the paths that match.
Matcher = Callable[[Sequence[str], Sequence[str]], list[str]]

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_WILDCARD = re.compile(r"[*?\[{]")
_EXTENDED = re.compile(r"[?*+@!]\(|\[\[:")
_MOST_WILDCARDS = 6  # each multiplies the work of matching


def like_git(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    """As in .gitignore: a pattern with no slash matches at any depth, and `!` takes back."""
    spec = GitIgnoreSpec.from_lines(patterns)
    return [path for path in paths if spec.match_file(path)]


def from_top(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Globs that start at the project's folder, where a folder stands for all that is in it."""
    globs = (glob for pattern in patterns for glob in _expanded(pattern))
    return like_git([f"/{glob.removeprefix('./').lstrip('/')}" for glob in globs], paths)


def files_from_top(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Globs that match files alone, so that `notes/*` leaves out `notes/private/`."""
    return [
        path
        for pattern in patterns
        for path in from_top([pattern], paths)
        if "**" in pattern or path.count("/") == pattern.removeprefix("./").count("/")
    ]


def at_any_depth(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Quarto's globs: one with a wildcard starts in any folder, unless it opens with a slash."""
    globs = [
        f"**/{pattern}" if _WILDCARD.search(pattern) and pattern[0] not in "/." else pattern
        for pattern in patterns
    ]
    return from_top(globs, paths)


def anywhere(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Quarto's exclusions, where even a plain name counts in every folder."""
    globs = [
        pattern if pattern.startswith(("/", "./")) else f"**/{pattern}" for pattern in patterns
    ]
    return from_top(globs, paths)


def like_sphinx(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Globs from the top in which `**` crosses folders even amid a name, as in `**answers.md`."""
    deep = [pattern for pattern in patterns if "**" in pattern]
    return [*from_top(patterns, paths), *across_folders(deep, paths)]


def across_folders(patterns: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Shell patterns in which `*` matches a slash too."""
    globs = [
        glob
        for pattern in patterns
        for bare in {pattern, pattern.removeprefix("**/")}
        for glob in (bare.strip("/").removeprefix("./"), f"{bare.strip('/')}/*")
    ]
    return [path for path in paths if any(fnmatchcase(path, glob) for glob in globs)]


def matching(
    settings: ToolSettings, patterns: Sequence[str], paths: Sequence[str], matcher: Matcher
) -> list[str]:
    """The paths that match. Raises SettingsError for a pattern that cannot be evaluated."""
    for pattern in patterns:
        is_long = len(re.findall(r"\*+|\{", pattern)) > _MOST_WILDCARDS
        if is_long or _EXTENDED.search(pattern) or pattern.upper().startswith("!ENV "):
            raise settings.error(pattern, f"“{pattern}” cannot be evaluated. Name the files.")
    try:
        return matcher(patterns, paths)
    except (ValueError, re.error) as error:
        raise settings.error(patterns[0], f"A pattern cannot be read: {error}.") from None


def excluded(
    settings: ToolSettings, patterns: Sequence[str], paths: Sequence[str], matcher: Matcher
) -> list[str]:
    """The paths that match in any case, and the pages that a name of no file nearly matches."""
    folded = {path: _folded(path) for path in paths}
    names = list(folded.values())
    hits = set(matching(settings, [_folded(pattern) for pattern in patterns], names, matcher))
    found = [path for path in paths if folded[path] in hits]
    known = {*names, *map(posixpath.basename, names), *map(posixpath.dirname, names)}
    others = [path for path in paths if is_source(path) and folded[path] not in hits]
    for pattern in patterns:
        name = _folded(pattern).removeprefix("./").strip("/")
        if name not in known and not _WILDCARD.search(name) and not name.startswith(("#", "!")):
            for page in (page for page in others if _is_meant(name, folded[page])):
                settings.warn(pattern, f"There is no “{pattern}”, so it is taken to mean {page}.")
                found.append(page)
    return found


def matching_regexes(
    settings: ToolSettings, regexes: Iterable[str], paths: Sequence[str]
) -> list[str]:
    found: list[str] = []
    for regex in regexes:
        try:
            found += filter(re.compile(regex).search, paths)
        except re.error as error:
            raise settings.error(regex, f"“{regex}” cannot be read: {error}.") from None
    return found


def _is_meant(name: str, page: str) -> bool:
    """Whether `name` is this page or its folder, misspelt, cut short or run into other words."""
    stem = posixpath.splitext(page)[0]
    spellings = [stem + suffix for suffix in (*SOURCE_SUFFIXES, ".html", "")]
    # Week 5 is no misspelling of week 4.
    is_slip = any(
        re.findall(r"\d+", name) == re.findall(r"\d+", real) and is_near(name, real)
        for real in (page, posixpath.dirname(page))
        if len(real) > len("a.qmd")
    )
    is_cut = page.startswith(name) and name.startswith(stem)
    return is_slip or is_cut or name in spellings or page in re.split(r"[\s,;]+", name)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def _expanded(pattern: str) -> list[str]:
    """`{a,b}.md` is `a.md` and `b.md`."""
    if not (braces := _BRACES.search(pattern)):
        return [pattern]
    before, after = pattern[: braces.start()], pattern[braces.end() :]
    return [glob for word in braces[1].split(",") for glob in _expanded(before + word + after)]
