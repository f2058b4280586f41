"""Decides which notebooks students may download."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from studyguide.course import references
from studyguide.course.diagnostics import Diagnostic, Report
from studyguide.course.folder.files import is_notebook
from studyguide.course.loading.snapshot import Snapshot
from studyguide.course.markdown.privacy.conditions import Conditions
from studyguide.course.markdown.privacy.fences import ANSWER
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.markdown.rendered import Rendered
from studyguide.course.markdown.scanner.rules import scan
from studyguide.course.model import Lecture
from studyguide.fingerprints import fingerprint

_WORD = re.compile(r"\w+")
_YAML_COMMENT = re.compile(r"(?<!\S)#")


def served_files(
    snapshot: Snapshot, published: Sequence[Rendered]
) -> tuple[frozenset[str], list[Diagnostic]]:
    """What the lectures refer to, less any notebook with something private in it, and why."""
    linked: dict[str, str] = {}  # each file, with a lecture that links to it
    for one in published:
        for (_, target, _), answer in one.lookups.answers.items():
            # A link to a lecture's notebook, by that name, also offers it as a download.
            is_named = is_notebook(target) and is_notebook(answer.lecture)
            if path := answer.lecture if is_named else answer.file:
                linked[path] = one.lecture.path
    refused = {path for path in linked if is_notebook(path) and not _is_public(snapshot, path)}
    message = "{} cannot be downloaded, since it holds what students may not see."
    unshown = refused - snapshot.sources.keys()
    faults = [Diagnostic(linked[path], 1, message.format(path)) for path in unshown]
    return frozenset(linked.keys() - refused), faults


def with_download(lecture: Lecture) -> Lecture:
    """Ends a notebook's lecture with a link to its file."""
    if not lecture.cards:
        return lecture
    url = escape(references.to_file(lecture.path))
    link = f'<p class="notebook-download"><a href="{url}" download>Download this notebook</a></p>'
    *cards, last = lecture.cards
    cards.append(replace(last, body=(*last.body, link)))
    return replace(lecture, cards=tuple(cards), revision=fingerprint(lecture.revision, link))


def _is_public(snapshot: Snapshot, path: str) -> bool:
    """Whether its page would show every word and output, so no comment and no problem's answer."""
    source, defaults = snapshot.texts[path], snapshot.defaults(path)
    front, report = source.front_matter, Report(path)
    if path in snapshot.unreadable or source.draft or source.withheld:
        return False
    if ":::" in front.body and ANSWER.search(front.body):
        return False
    conditions = Conditions(front.settings, defaults.metadata, defaults.profiles, not front.fault)
    echo = front.chunk_option("echo", defaults.echo)
    policy = Policy(report, conditions, echo, front.chunk_option("include", defaults.include))
    scanned = scan(front.body, front.body_line, {}, policy, lambda _: "", source.results)
    shown = scanned.restore(scanned.text)
    if report.withheld or not set(_WORD.findall(shown)).issuperset(_WORD.findall(front.body)):
        return False
    if shown.count("<!--") < front.body.count("<!--") or _YAML_COMMENT.search(front.source):
        return False
    stored = [one for outputs in source.results.by_line.values() for one in outputs]
    placed = {one.body for one in scanned.outputs}
    return all(
        "<!--" not in one.body and (one.kind == "markdown" or one.body in placed) for one in stored
    )
