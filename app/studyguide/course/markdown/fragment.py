"""A short piece of Markdown rendered apart from its lecture, such as one variant of a problem."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from studyguide.course.diagnostics import Diagnostic, Report
from studyguide.course.markdown import prose
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.page import Gathered, Page
from studyguide.course.markdown.placeholders import Excerpt, Placeholder
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.markdown.scanner.rules import scan
from studyguide.course.model import Run
from studyguide.course.scope import Scope
from studyguide.expressions import Named


@dataclass(frozen=True, slots=True)
class Fragment:
    """Its lines are counted from 1, at its own start."""

    runs: tuple[Run, ...]  # HTML, and the slots of any explorers
    gathered: Gathered
    diagnostics: tuple[Diagnostic, ...]

    @property
    def html(self) -> str:
        return "".join(run for run in self.runs if isinstance(run, str))


def write_fragment(
    markdown: str,
    values: Mapping[str, Named],
    scope: Scope,
    container: Callable[[Page, Container], str],
    fence: Callable[[Page, Placeholder], str],
) -> Fragment:
    """`container` and `fence` write its blocks, as they do for any `Page`."""
    report = Report(scope.path)
    scanned = scan(markdown, 1, scope.macros, Policy(report, is_settled=True), scope.lookups.text)
    own = replace(scope, targets=dict(scope.targets))  # its labels must not reach the lecture
    page = Page(own, scanned, report, container, fence, values=dict(values))
    html = prose.render(page, Excerpt(scanned.text, 0)) + prose.footnotes(page)
    return Fragment(page.stash.runs(html), page.gathered, report.diagnostics)
