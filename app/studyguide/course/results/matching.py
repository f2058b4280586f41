"""Gives each stored output to the chunk that made it, or to none if there is any doubt.

A wrong match could show the result of a hidden chunk under one that is not hidden.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from studyguide.course.folder.front_matter import read_front_matter
from studyguide.course.markdown.chunks import Chunk, holds_prose, read_chunk
from studyguide.course.outputs import Output, squashed
from studyguide.course.results.runs import Run, contexts, label_of, words_of

_OPENING = re.compile(r"([ \t>]*+)(`{3,}+(?!.*`))(.*)")
_MAKES_TABLES = re.compile(r"kable|\bgt\(|[xX]table|flextable|pander|modelsummary|stargazer|\bdf\b")
_ALIKE = 70  # per cent, for one piece of code to be a version of another
_PRINTED = ("##", "#>")


@dataclass(eq=False)
class Written:
    """A code fence in the source, and the outputs that it has been given."""

    line: int
    last_line: int
    chunk: Chunk
    code: str  # squashed
    before: str = ""
    after: str = ""
    adjoins: bool = False  # whether only space parts it from the fence above
    outputs: list[Output] | None = None

    @property
    def is_silent(self) -> bool:
        """Whether its own options say that it shows nothing."""
        options = self.chunk.options
        is_off = not all(self.chunk.allows(name) for name in ("include", "eval"))
        return is_off or options.get("output") == "false" or options.get("results") == "hide"


class Matching:
    def __init__(self, source: str, is_recent: bool = False) -> None:
        """`is_recent` means that the results are no older than `source`, going by files' times."""
        self._is_recent = is_recent
        self.fences, prose = _fences(source)
        self.unclaimed: list[Run] = []  # whole cells, which may be from an included file
        self._prose = " ".join(words_of(" ".join(prose)))
        self._lines = {line.strip() for line in source.split("\n")}
        self._sets_prefix = re.search(r"\bcomment\s*[=:]", source) is not None
        self._by_label = {one.chunk.label: one for one in self.fences if one.chunk.label}

    def take(self, runs: list[Run], is_exact: bool) -> None:
        """`is_exact` means that `runs` are known to be from this very source."""
        nameless = [rest for run in runs if (rest := self._take_run(run))]
        waiting = [one for one in self.fences if one.outputs is None and one.chunk.runs]
        if is_exact:
            waiting = [one for one in waiting if one.chunk.allows("include")]
        places: dict[tuple[str, str], tuple[list[Written], list[Run]]] = defaultdict(
            lambda: ([], [])
        )
        is_current = is_exact or self._is_recent  # or else more must agree
        for one in waiting:
            places[one.before, "" if is_current else one.after][0].append(one)
        for run in nameless:
            places[run.before, "" if is_current else run.after][1].append(run)
        for chunks, found in places.values():
            if len(chunks) == len(found):
                for one, run in zip(chunks, found, strict=True):
                    one.outputs = self._fitting(one, run)
            elif len(found) == 1 and chunks and _are_together(chunks):
                chunks[0].outputs = self._fitting(chunks[0], found[0])
                for one in chunks[1:]:
                    one.outputs = []

    def has_changed_code(self, runs: list[Run]) -> bool:
        """Whether `runs` hold an earlier version of a chunk that has been given nothing."""
        stored = ("".join(one.body for one in run.outputs if one.kind == "code") for run in runs)
        codes = [squashed(code) for code in stored if code]
        codes = [
            code
            for code in codes
            if all(one.code not in code for one in self.fences if one.outputs)
        ]
        waiting = (one for one in self.fences if one.outputs is None and one.chunk.is_cell)
        return any(
            extractOne(one.code, codes, scorer=ratio, score_cutoff=_ALIKE)
            for one in waiting
            if one.chunk.allows("echo") and not one.is_silent
        )

    def _take_run(self, run: Run) -> Run | None:
        """Matches by code and by label. What is left can only be matched by its place."""
        outputs = [part for output in run.outputs for part in self._uncollapsed(output)]
        if run.is_cell:
            return self._take_cell(run, outputs)
        owner, rest, nameless = None, "", []
        follows_code = False
        for output in outputs:
            named = self._by_label.get(label_of(output.body)) if output.kind == "image" else None
            if output.kind == "code":
                code, follows_code = squashed(output.body), True
                if not (owner and rest and rest.startswith(code)):
                    owner = self._starting_with(code)
                    rest = owner.code if owner else ""
                rest = rest.removeprefix(code)
            if named and named is not owner:
                owner, rest = named, ""
            if owner and (named or rest or output.kind == "code" or not self._is_shadowed(owner)):
                owner.outputs = [*(owner.outputs or []), *self._fitting(owner, Run([output]))]
            elif owner:
                owner.outputs = [*(owner.outputs or []), Output("missing")]
            elif not follows_code:
                nameless.append(output)
        return Run(nameless, run.before, run.after) if nameless else None

    def _take_cell(self, run: Run, outputs: list[Output]) -> Run | None:
        code = "".join(squashed(one.body) for one in outputs if one.kind == "code")
        figures = (label_of(one.body) for one in outputs if one.kind == "image")
        label = next((name for name in (run.label, *figures) if name in self._by_label), "")
        owner = self._by_label.get(label)
        if code and not (owner and owner.code == code):  # with other code, they are out of date
            free = (one for one in self.fences if one.outputs is None)
            owner = next((one for one in free if one.code == code), None)
        if owner:
            owner.outputs = outputs
            return None
        self.unclaimed.append(run)
        return None if code or run.label.startswith(("fig-", "tbl-")) else run

    def _starting_with(self, code: str) -> Written | None:
        free = [one for one in self.fences if one.outputs is None and one.code.startswith(code)]
        return next((one for one in free if one.code == code), free[0] if free and code else None)

    def _is_shadowed(self, owner: Written) -> bool:
        """Whether what follows its code could be from a chunk below that now shows nothing."""
        for one in self.fences[self.fences.index(owner) + 1 :]:
            if not one.adjoins or (one.chunk.allows("echo") and one.chunk.allows("include")):
                return False
            if one.is_silent:
                return True
        return False

    def _fitting(self, owner: Written, run: Run) -> list[Output]:
        """Outside a cell, a block or a table may be the author's own prose."""
        return [one for one in run.outputs if run.is_cell or self._fits(owner, one)]

    def _fits(self, owner: Written, output: Output) -> bool:
        if output.kind == "text":
            is_printed = self._sets_prefix or output.body.startswith((*_PRINTED, "[1]"))
            lines = {line.strip() for line in output.body.split("\n")} - {""}
            # An old twin may hold a block that the author has since deleted.
            is_output = is_printed or (self._is_recent and lines.isdisjoint(self._lines))
            return owner.chunk.runs and is_output and not lines <= self._lines
        if output.kind in ("html", "markdown"):
            words = " ".join(words_of(output.body)[:6])
            return bool(_MAKES_TABLES.search(owner.chunk.code)) and words not in self._prose
        return output.kind == "code" or owner.chunk.runs

    def _uncollapsed(self, output: Output) -> Iterator[Output]:
        """With `collapse`, knitr prints among the code."""
        if output.kind != "code":
            yield output
            return
        lines = output.body.split("\n")
        for is_printed, run in groupby(
            lines, lambda line: line.startswith(_PRINTED) and line.strip() not in self._lines
        ):
            if text := "\n".join(run).strip("\n"):
                yield Output("text" if is_printed else "code", text)


def _are_together(chunks: list[Written]) -> bool:
    """Whether they are hidden or shown as one, so that it cannot matter whose an output is."""
    return all(one.adjoins for one in chunks[1:]) and not any(one.is_silent for one in chunks)


def _fences(source: str) -> tuple[list[Written], list[str]]:
    """Each code fence, and the prose before each and after the last."""
    front = read_front_matter(source)
    lines = enumerate(front.body.split("\n"), front.body_line)
    fences, prose = [], [list[str]()]
    around: list[str] = []  # the markers of the open fences that hold prose
    for number, line in lines:
        opening = _OPENING.fullmatch(line)
        if opening and holds_prose(opening[3]):
            around.append(opening[2])
        elif opening and around[-1:] == [opening[2]] and not opening[3].strip():
            around.pop()
        elif opening:
            code = []
            for _, inner in lines:
                if inner.strip(" \t>").startswith(opening[2]) and not inner.strip(" \t>`"):
                    break
                code.append(inner.removeprefix(opening[1]))
            chunk = read_chunk(opening[3], "\n".join(code))
            adjoins = not "".join(prose[-1]).strip()
            fences.append(
                Written(
                    number, number + len(code) + 1, chunk, squashed(chunk.code), adjoins=adjoins
                )
            )
            prose.append([])
            continue
        prose[-1].append(line)
    texts = [re.sub(r"(?s)<!--.*?(?:-->|\Z)", " ", "\n".join(rows)) for rows in prose]
    for one, (before, after) in zip(fences, contexts(texts), strict=True):
        one.before, one.after = before, after
    return fences, texts
