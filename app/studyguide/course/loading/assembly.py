"""Puts rendered lectures together as a course."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from studyguide.course.diagnostics import Diagnostic, Withheld
from studyguide.course.loading.cache import renderer_version
from studyguide.course.loading.cross_references import Shelf, cross_check, worded
from studyguide.course.loading.downloads import served_files, with_download
from studyguide.course.loading.ordering import named_by
from studyguide.course.loading.snapshot import Snapshot
from studyguide.course.markdown.rendered import Rendered
from studyguide.course.model import Course, Exam, Lecture
from studyguide.course.names import UniqueNames, slugify
from studyguide.course.notebooks.places import in_cell, withheld_cell
from studyguide.fingerprints import fingerprint


def assemble(snapshot: Snapshot, rendered: Sequence[Rendered]) -> Course:
    config, name = snapshot.config, snapshot.folder.resolve().name
    published = [one for one in rendered if not snapshot.sources[one.lecture.path].draft]
    served, refusals = served_files(snapshot, published)
    found = {*_diagnostics(snapshot, rendered, published), *refusals}
    diagnostics = tuple(sorted({in_cell(one, snapshot.texts) for one in found}))
    shelf = Shelf(published)
    readable = [
        finished(snapshot, one, shelf)
        for one in published
        if one.lecture.path not in snapshot.unreadable
    ]
    readable = [with_download(one) if one.path in served else one for one in readable]
    lectures = tuple(_with_distinct_terms(readable))
    revisions = [(lecture.path, lecture.part, lecture.revision) for lecture in lectures]
    withheld = _withheld(snapshot, published)
    return Course(
        id=config.id or name,
        title=snapshot.title,
        summary=config.summary,
        language=snapshot.language,
        folder=snapshot.folder,
        exams=tuple(_exams(snapshot, lectures)),
        revision=fingerprint(
            renderer_version(), config.text, snapshot.title, revisions, diagnostics, withheld
        ),
        lectures=lectures,
        redirects=dict(_redirects(config.redirects, {lecture.slug for lecture in lectures})),
        files=served,
        diagnostics=diagnostics,
        withheld=withheld,
        embed_hosts=config.embed_hosts,
        embedded_by=config.embedded_by,
    )


def _exams(snapshot: Snapshot, lectures: Sequence[Lecture]) -> Iterator[Exam]:
    unique = UniqueNames()
    for exam in snapshot.config.exams:
        named = named_by(exam.lectures, (lecture.path for lecture in lectures))
        covered = tuple(one.slug for one in lectures if not exam.lectures or one.path in named)
        name = unique.take(slugify(exam.title) or "exam")
        yield Exam(name, exam.title, exam.day, exam.minutes, covered)


def _diagnostics(
    snapshot: Snapshot, rendered: Sequence[Rendered], published: Sequence[Rendered]
) -> set[Diagnostic]:
    """The course's diagnostics.

    A lecture that awaits its release counts too, since nobody will be there when it appears.
    """
    waiting = [one for one in rendered if snapshot.sources[one.lecture.path].awaits_release]
    found = {*snapshot.diagnostics, *cross_check(published)}
    found.update(diagnostic for one in (*published, *waiting) for diagnostic in one.diagnostics)
    if waiting:
        found.update(cross_check([*published, *waiting]))
    return found


def _withheld(snapshot: Snapshot, published: Sequence[Rendered]) -> tuple[Withheld, ...]:
    """The files and passages that students do not get. They do get a file that is included."""
    answers = [answer for one in published for answer in one.lookups.answers.values()]
    included = {answer.included for answer in answers}
    files = [file for file in snapshot.publication.withheld if file.path not in included]
    settled = {*included, *(answer.file for answer in answers), *(file.path for file in files)}
    files += (
        Withheld(path, 0, f"It is used by {draft}, a draft, and by no published lecture.")
        for path, draft in snapshot.publication.draft_files.items()
        if path not in settled and path not in snapshot.texts
    )
    unread = snapshot.unreadable.keys() & {one.lecture.path for one in published}
    broken = (Withheld(path, 0, "It cannot be read.") for path in unread)
    passages = (withheld_cell(cut, snapshot.texts) for one in published for cut in one.withheld)
    return tuple(sorted({*files, *broken, *passages}))


def finished(snapshot: Snapshot, rendered: Rendered, shelf: Shelf) -> Lecture:
    """The lecture in its part, with its references to others worded."""
    lecture, part = worded(rendered, shelf), snapshot.part(rendered.lecture.path)
    return replace(lecture, part=part) if part and not lecture.part else lecture


def _with_distinct_terms(lectures: list[Lecture]) -> Iterator[Lecture]:
    """Different terms, such as "F" and "F*", may want the same id on the glossary page."""
    unique = UniqueNames()
    for lecture in lectures:
        anchors = [unique.take(term.anchor) for term in lecture.terms]
        if anchors == [term.anchor for term in lecture.terms]:
            yield lecture
        else:
            pairs = zip(lecture.terms, anchors, strict=True)
            yield replace(lecture, terms=tuple(replace(term, anchor=to) for term, to in pairs))


def _redirects(written: Mapping[str, str], slugs: set[str]) -> Iterator[tuple[str, str]]:
    """Each former slug with the published lecture that it leads to, through any later renames."""
    for former in written:
        slug, seen = former, set()
        while slug not in slugs and slug in written and slug not in seen:
            seen.add(slug)
            slug = written[slug]
        if slug in slugs and slug != former:
            yield former, slug
