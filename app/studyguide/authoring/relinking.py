"""Rewrites links, images and includes so that they lead to the same files after a move."""

import posixpath
import re
from collections.abc import Collection, Mapping
from urllib.parse import unquote

from studyguide.course.folder.files import is_markdown
from studyguide.course.folder.index import Index
from studyguide.course.folder.source import Source
from studyguide.course.vocabulary import CALLOUTS

# Each alternative captures a target, but for the last three: a fenced callout, and code to skip.
_TARGET = re.compile(
    r"""
      \]\([ ]*<(?P<angled>[^<>\n#?]+)
    | \]\([ ]*(?P<inline>(?:[^\s()#?"]|[ ](?![ "')])|\([^\s()]*\))+)
    | ^[ ]{0,3}\[[^\]^\n]+\]:[ ]*(?P<defined>[^\s<#?]+)
    | ^[ ]{0,3}\[[^\]^\n]+\]:[ ]*<(?P<defined_angled>[^<>\n#?]+)
    | \b(?:href|src)=(?P<quote>["'])(?P<html>(?:(?!(?P=quote))[^\n#?])+)
    | \[\[(?P<wiki>[^\[\]\n#|\\]+)
    | \{(?:doc|download)\}`(?:[^`<\n]*<)?(?P<role>[^`<>\n]+)>?`
    | (?:\{%-?|\{\{<)[ ]*(?:include(?:_relative)?|link|ref|relref)[ ]+["']?(?P<tag>[^\s"'#]+)
    | ^--8<--[ ]+"(?P<snippet>[^"\n]+)
    | ^:{3,}[ ]?\{(?:include|figure|image)\}[ ]+(?P<directive>\S+)
    | ^(?P<ticks>`{3,})\{(?:include|figure|image)\}[ ]+(?P<fenced>\S+)(?s:.*?)^(?P=ticks)
    | ^(?P<callout>`{3,})\{(?:prf:)?(?:CALLOUTS)\}(?P<prose>(?s:.*?))^(?P=callout)
    | ^[ >]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n(?s:.*?)(?:^[ >]*(?P=fence)|\Z)
    | (?<!`)(?P<span>`++)[^`\n]+(?P=span)
    """.replace("CALLOUTS", "|".join(CALLOUTS)),
    re.VERBOSE | re.MULTILINE,
)
_DELIMITERS = ("quote", "ticks", "callout", "fence", "span")
_URLS = ("angled", "inline", "defined", "defined_angled", "html")


class Move:
    """Rewrites links for `moved`, a map of old path -> new, given the files and slugs before.

    It asks the renderer's own index where each link leads, before the move and after it.
    """

    def __init__(
        self, moved: Mapping[str, str], files: Collection[str], slugs: Mapping[str, str]
    ) -> None:
        self._moved = moved
        self._before = _index(files, slugs)
        others = {path: slug for path, slug in slugs.items() if path not in moved}
        self._after = _index({self.destination(path) for path in files}, others)

    def destination(self, path: str) -> str:
        return self._moved.get(path, path)

    def relink(self, path: str, text: str) -> str:
        """The text of the file that is at `path` before the move, as it should be afterwards."""

        def mend(found: re.Match[str]) -> str:
            for kind, target in found.groupdict().items():
                if target and kind not in _DELIMITERS:
                    start, end = (place - found.start() for place in found.span(kind))
                    return found[0][:start] + self._target(path, target, kind) + found[0][end:]
            return found[0]

        return _TARGET.sub(mend, text)

    def _target(self, path: str, written: str, kind: str) -> str:
        if kind == "prose":
            return self.relink(path, written)
        name = (unquote(written) if kind in _URLS else written).strip()
        wanted = self.destination(_follow(self._before, path, name))
        origin = self.destination(path)
        if not wanted or _follow(self._after, origin, name) == wanted:
            return written
        target = posixpath.relpath(f"/{wanted}", f"/{posixpath.dirname(origin)}")
        if kind in _URLS:
            return re.sub(r"""[ ()<>"'%#?&]""", lambda mark: f"%{ord(mark[0]):02X}", target)
        is_bare = is_markdown(wanted) and not is_markdown(name)
        return posixpath.splitext(target)[0] if is_bare else target


def _index(files: Collection[str], slugs: Mapping[str, str]) -> Index:
    # With every Markdown file as a published lecture, drafts and included files are found too.
    sources = {path: Source(path, "") for path in files if is_markdown(path)}
    return Index(files, sources, {path: slugs.get(path, f"?{path}") for path in sources}, str)


def _follow(index: Index, origin: str, target: str) -> str:
    answer = index.link(origin, target, "")
    return answer.lecture or answer.file
