"""A rendered document, reduced to its runs of code and output and the words around each."""

import posixpath
import re
from dataclasses import dataclass, field

from studyguide.course.outputs import Output

_NOT_PROSE = re.compile(
    r"^[ \t>]*(?::::|```).*|<[^<>\n]*>|\{[#.][^{}\n]*\}|\]\([^()\n]*\)|`[^`\n]*`"
    r"|\$[^$]{1,2000}\$|\\[(\[].{0,2000}?\\[)\]]"
    # A reference, as it is written and as it is rendered.
    r"|@ref\([^()\n]*\)|@[\w:-]+|\b(?i:figure|table|section|equation|chapter|theorem)\b",
    re.MULTILINE,
)
_CONTEXT = 4
_FIGURE = re.compile(r"(?:^|/)(?:[^/]*_files/figure-[^/]+|figure(?:/[^/]+)?)/[^/]+-\d+\.\w+$")
_FIGURE_NAME = re.compile(r"(.+?)(?:-output)?-\d+\.\w+")


@dataclass
class Run:
    """Code and outputs with no prose between them."""

    outputs: list[Output] = field(default_factory=list)
    before: str = ""
    after: str = ""
    label: str = ""
    is_cell: bool = False  # whether it is known to be one whole chunk's


class Runs:
    """Collects runs as a document is read in order."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._prose: list[list[str]] = [[]]  # what comes before each run, and after the last
        self._is_open = False

    def prose(self, text: str) -> None:
        """Even with no words, it ends a run."""
        self._prose[-1].append(text)
        self._is_open = False

    def output(self, output: Output) -> None:
        if not self._is_open:
            self.add(Run())
            self._is_open = True
        self._runs[-1].outputs.append(output)

    def add(self, run: Run) -> None:
        self._runs.append(run)
        self._prose.append([])
        self._is_open = False

    def finished(self) -> list[Run]:
        around = contexts(["".join(parts) for parts in self._prose])
        for run, (before, after) in zip(self._runs, around, strict=True):
            run.before, run.after = before, after
        return self._runs


def contexts(prose: list[str]) -> list[tuple[str, str]]:
    """The few words before and after each gap in the prose, which rendering does not change."""
    words = [words_of(text) for text in prose]
    befores, afters, near = [], [], list[str]()
    for some in words[:-1]:
        near = (near + some)[-_CONTEXT:]
        befores.append(" ".join(near))
    near = []
    for some in words[:0:-1]:
        near = (some + near)[:_CONTEXT]
        afters.append(" ".join(near))
    return list(zip(befores, reversed(afters), strict=True))


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _NOT_PROSE.sub(" ", text).lower())


def is_figure(address: str) -> bool:
    """Whether knitr or Quarto made this image, going by where it is."""
    return _FIGURE.search(address) is not None


def label_of(figure: str) -> str:
    """The chunk that a figure's file is named after."""
    found = _FIGURE_NAME.fullmatch(posixpath.basename(figure))
    return found[1] if found else ""
