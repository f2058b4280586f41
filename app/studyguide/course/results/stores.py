"""Where a lecture's results are kept, and reading them from there."""

import hashlib
import json
import posixpath
import re
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from studyguide.course import limits
from studyguide.course.diagnostics import Diagnostic
from studyguide.course.folder import files
from studyguide.course.folder.files import SourceError, Stamp
from studyguide.course.folder.labels import heading_key
from studyguide.course.folder.source import Source
from studyguide.course.names import natural_order
from studyguide.course.notebooks.bundles import Images
from studyguide.course.outputs import Output, Outputs, Results, squashed
from studyguide.course.results.html_twin import read_html
from studyguide.course.results.in_prose import inline_values, take_asis
from studyguide.course.results.markdown_twin import read_markdown
from studyguide.course.results.matching import Matching
from studyguide.course.results.runs import Run, is_figure, label_of
from studyguide.fingerprints import fingerprint

_SITES = ("docs", "_book", "public")  # where these tools are told to put their pages
_BOOK_PAGE = re.compile(rf"(?:{'|'.join(_SITES)})/(?:[\d.]+-)?([^/]+)\.html")
_BOOKDOWN = "_bookdown.yml"
_FROZEN_FORMATS = ("html", "revealjs", "md", "gfm")
_CODE = re.compile(r"``` ?\{?[a-zA-Z]|`r |`\{\w+\} |\{\{< *include")
_CHECKOUT_NS = 30 * 10**9  # files that arrive together may be this far apart in time


@dataclass(frozen=True)
class Stores:
    folder: Path
    stamps: Mapping[str, Stamp]
    texts: Mapping[str, Source]
    twins: Mapping[str, str]  # each twin's lecture

    def revision(self, path: str) -> object:
        """Changes whenever a lecture's results may have."""
        store = self._store(path)
        read = (store, path, *self._sections.get(path, ())) if store else ()
        stamps = [(self.stamps[one][0], self.stamps[one][2]) for one in read]
        return store, stamps, [self._figure_revisions[one] for one in self._folders_of(path)]

    def with_results(self, source: Source) -> Source:
        store, folders = self._store(source.path), self._folders_of(source.path)
        if not (store or folders):
            return source
        if not (chunks := len(_CODE.findall(source.text))):
            return source
        matching, message = Matching(source.text, self._is_recent(store, source.path)), ""
        inline: dict[tuple[int, str], str] = {}
        try:
            if chunks > limits.STORED_CHUNKS:
                raise SourceError(f"A lecture may have up to {limits.STORED_CHUNKS:,} chunks.")
            if store:
                inline, is_current = self._read(store, source, matching)
                if not is_current:
                    message = f"The results in {store} are older than this file. Run it again."
        except SourceError as error:
            message = f"The results in {store} cannot be read. {error}"
        by_line, figures = {}, ChainMap(*(self._figure_folders[folder] for folder in folders))
        for one in matching.fences:
            if one.outputs is not None:
                by_line[one.line] = tuple(one.outputs)
            elif one.chunk.runs and one.chunk.label in figures:
                by_line[one.line] = figures[one.chunk.label]
        by_name = {name: tuple(run.outputs) for run in matching.unclaimed for name in _names(run)}
        warnings = (Diagnostic(source.path, 1, message, "warning"),) * bool(message)
        results = Results(by_line, by_name, inline, figures)
        return replace(source, results=results, diagnostics=warnings)

    def _read(
        self, store: str, source: Source, matching: Matching
    ) -> tuple[dict[tuple[int, str], str], bool]:
        """Gives `matching` the outputs. Returns the inline values, and whether all are current."""
        images = Images(store)

        def locate(address: str) -> str:
            return self._locate(source.path, store, address)

        if files.is_notebook(store):
            matching.take(list(_cells(self.texts[store])), is_exact=False)
            return {}, not matching.has_changed_code(matching.unclaimed)
        text = files.read_stored(files.inside(self.folder, store))
        if store.endswith(".json"):
            text, is_current = _thawed(text, source.text)
            matching.take(read_markdown(text, locate, images), is_exact=is_current)
            if not is_current:
                return {}, False
            take_asis(matching.fences, source.text, text, locate)
            return inline_values(source.text, text), True
        is_page = store.endswith(".html")
        runs = (read_html if is_page else read_markdown)(text, locate, images)
        for page in self._sections.get(source.path, [])[1:] if is_page else ():
            runs += read_html(
                files.read_stored(files.inside(self.folder, page)), locate, Images(page)
            )
        matching.take(runs, is_exact=False)
        is_current = self._is_recent(store, source.path) and not matching.has_changed_code(runs)
        return inline_values(source.text, text) if is_current and not is_page else {}, is_current

    def _is_recent(self, store: str, path: str) -> bool:
        """For a twin, which unlike the freezer keeps no hash of its source."""
        is_twin = bool(store) and not store.endswith(".json")
        return is_twin and self.stamps[store][0] > self.stamps[path][0] - _CHECKOUT_NS

    def _store(self, path: str) -> str:
        """The first of Quarto's freezer, a rendered or paired twin, and a rendered page."""
        stem = posixpath.splitext(path)[0]
        twins = self._twins_of.get(path, [])
        if not files.is_knitted(path):
            return next(filter(files.is_notebook, twins), "") * (not files.is_notebook(path))
        places = [
            f"{root}_freeze/{stem.removeprefix(root)}/execute-results/{name}.json"
            for root in _roots(path)
            for name in _FROZEN_FORMATS
        ]
        places += (*twins, *self._sections.get(path, ()), f"{stem}.html", f"{stem}.nb.html")
        for root in _roots(path):
            # workflowr and bookdown leave out the folder, so the name must be this file's alone.
            names = [stem.removeprefix(root), posixpath.basename(stem)]
            names = names if self._namesakes[names[1]] == 1 else names[:1]
            places += (f"{root}{site}/{name}.html" for site in _SITES for name in names)
        return next((place for place in places if place in self.stamps), "")

    def _folders_of(self, path: str) -> list[str]:
        """The folders whose figures are named after a lecture's chunks, the likeliest first."""
        if not files.is_knitted(path):
            return []
        stem, name = posixpath.splitext(path)[0], posixpath.basename(path)
        folders = [f"{stem}_files/figure-{kind}" for kind in ("html", "gfm", "commonmark")]
        for root in _roots(path):
            folders.append(f"{root}_freeze/{stem.removeprefix(root)}/figure-html")
            folders += (f"{root}{site}/figure/{name}" for site in _SITES)
            folders.append(root + _BOOKDOWN)
        return [folder for folder in folders if folder in self._figure_folders]

    def _locate(self, path: str, store: str, address: str) -> str:
        """Quarto moves `lecture_files/` into the freezer, and leaves its addresses as they were."""
        frozen = posixpath.dirname(posixpath.dirname(store))
        places = [
            posixpath.join(frozen, address.partition("_files/")[2]) * store.endswith(".json"),
            *(posixpath.join(posixpath.dirname(one), address) for one in (store, path)),
        ]
        places = [posixpath.normpath(place) for place in places if place]
        return next((place for place in places if place in self.stamps), places[0])

    @cached_property
    def _twins_of(self) -> dict[str, list[str]]:
        twins: dict[str, list[str]] = defaultdict(list)
        for twin, lecture in sorted(self.twins.items(), reverse=True):
            twins[lecture] += [twin] * (not files.is_knitted(twin))
        return twins

    @cached_property
    def _sections(self) -> dict[str, list[str]]:
        """Each bookdown chapter's pages, which are named after its headings, if no other's are."""
        sections: dict[str, list[str]] = defaultdict(list)
        for settings in (path for path in self.stamps if path.endswith(_BOOKDOWN)):
            root = settings.removesuffix(_BOOKDOWN)
            pages = self._pages_by_heading(root)
            headings = [
                (key, path)
                for path, source in self.texts.items()
                if path.startswith(root) and files.is_knitted(path)
                for key in source.headings
            ]
            uses = Counter(key for key, _ in headings)
            for key, path in headings:
                if uses[key] == 1 and len(pages[key]) == 1:
                    sections[path] += pages[key]
        return sections

    def _pages_by_heading(self, root: str) -> dict[str, list[str]]:
        pages = defaultdict(list)
        for path in self.stamps:
            if path.startswith(root) and (page := _BOOK_PAGE.fullmatch(path, len(root))):
                pages[heading_key(page[1])].append(path)
        return pages

    @cached_property
    def _namesakes(self) -> dict[str, int]:
        counts: dict[str, int] = defaultdict(int)
        for path in filter(files.is_knitted, self.texts):
            counts[Path(path).stem] += 1
        return counts

    @cached_property
    def _figure_revisions(self) -> dict[str, str]:
        return {folder: fingerprint(figures) for folder, figures in self._figure_folders.items()}

    @cached_property
    def _figure_folders(self) -> dict[str, dict[str, Outputs]]:
        """bookdown's labels are book-wide, so all its figures are also under its settings' path."""
        folders: dict[str, dict[str, Outputs]] = defaultdict(dict)
        figures = (path for path in self.stamps if "figure" in path and files.is_image(path))
        for path in sorted(figures, key=natural_order):
            if (label := label_of(path)) and (is_figure(path) or "_freeze/" in path):
                named = folders[posixpath.dirname(path)]
                named[label] = (*named.get(label, ()), Output("image", path))
        for folder in reversed([one for one in folders if one.endswith("_files/figure-html")]):
            for root in islice(_roots(posixpath.dirname(folder)), 2):
                if root + _BOOKDOWN in self.stamps:
                    folders[root + _BOOKDOWN] |= folders[folder]
        return folders


def _roots(path: str) -> Iterator[str]:
    """Each folder that may be its project's, from the nearest."""
    while path:
        path = posixpath.dirname(path)
        yield f"{path}/" if path else ""


def _thawed(frozen: str, source: str) -> tuple[str, bool]:
    """The Markdown in a file of Quarto's freezer, and whether it was made from `source`."""
    try:
        stored = json.loads(frozen)
        markdown, digest = files.tidy(stored["result"]["markdown"]), stored.get("hash")
    except (ValueError, LookupError, TypeError, RecursionError):
        raise SourceError("Render the file again.") from None
    texts = (source.encode(), source.replace("\n", "\r\n").encode())
    return markdown, digest in [
        hashlib.md5(one, usedforsecurity=False).hexdigest() for one in texts
    ]


def _cells(notebook: Source) -> Iterator[Run]:
    """A paired notebook's cells. One whose code it withholds cannot be matched."""
    for one in Matching(notebook.text).fences:
        outputs = notebook.results.by_line.get(one.line)
        if outputs is not None and one.chunk.allows("include"):
            code = [Output("code", one.chunk.code)] * bool(one.code)
            yield Run([*code, *outputs], one.before, one.after, one.chunk.label, is_cell=True)


def _names(run: Run) -> list[str]:
    code = "".join(squashed(one.body) for one in run.outputs if one.kind == "code")
    return [code or run.label] if code or run.label else []
