"""Recognises stray copies: a sync's conflicts, backups of a withheld file, and students' work."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

from studyguide.course.folder.source import Source
from studyguide.course.projects.project import Hold

# What sync clients and merge tools add to the name of a version that lost.
_CONFLICT_COPY = re.compile(
    r"(?i:conflicted copy|\.sync-conflict-|_conflict-\d{8}|\((?:case |sf)conflict"
    r"|[(\[]conflict(?: \d+)?[)\]]|\([^()/]{0,80}[ck]onfli[ckt][^()/]{0,80}\d{4}-\d\d-\d\d)"
    r"|[._](?:BACKUP|BASE|LOCAL|REMOTE)[._]\d+\.|-(?:DESKTOP|LAPTOP)-[A-Z0-9]{7}"
)
# What may mark a copy or a knitted version, but may as well be part of a name.
_COPY = re.compile(
    r"^copy of |(?: \(\d+\)| \d| \(copy(?: \d+)?\)|[ _-]+copy(?: \(?\d+\)?)?"
    r"|-[^/]{0,40}(?:macbook|imac|-pc)[^/]{0,20}|\.(?:html|knit|utf8|nbconvert)"
    r"|[ ._-]+\(?(?:orig|old|bak|backup)\)?|-copy\d+)$",
    re.IGNORECASE,
)
# Where nbgrader keeps each student's work: then come the student and the assignment.
_SUBMISSION = re.compile(r"(?:.*/)?(?:submitted|autograded|feedback)/[^/]+/[^/]+/.*\.ipynb")


def find_copies(
    texts: Mapping[str, Source], listed: Collection[str], held: Collection[str]
) -> Iterator[tuple[str, Hold]]:
    """A file that a project lists is no stray copy, whatever its name."""
    for path in texts.keys() - listed:
        if _CONFLICT_COPY.search(path):
            yield path, Hold("unlisted", "It is a conflict copy, left by a sync or a merge.")
        if _SUBMISSION.fullmatch(path):
            yield path, Hold("excluded", "It is a student's work, collected by nbgrader.")
        for original in _originals(path):
            if original in texts and (original in held or texts[original].draft):
                reason = f"It looks like a copy of {original}, which is withheld."
                yield path, Hold("unlisted", reason)


def _originals(path: str) -> set[str]:
    """The files that `path` could be a copy of."""
    folder, name = posixpath.split(path)
    stem, suffix = posixpath.splitext(name)
    base = posixpath.join(folder, _COPY.sub("", stem))
    knitted = (".qmd", ".Rmd") if suffix == ".md" else ()
    return {base + ending for ending in (suffix, *knitted)} - {path}
