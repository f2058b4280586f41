"""The HTML that we generate ourselves, kept out of the sanitiser's way behind placeholders."""

import re
from collections.abc import Callable, Iterable, Iterator
from html import escape, unescape
from itertools import groupby

from studyguide.course.markdown.placeholders import STASHED
from studyguide.course.maths.plain_text import plain_maths
from studyguide.course.maths.typesetter import OPENING, tex_of
from studyguide.course.model import Run

_CONTROLS = re.compile(r'<summary class="control">[^<]*</summary>')
_INLINE_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|code|sub|sup|mark|kbd|abbr|small)\b[^<>]*>"
)
_TAG = re.compile(r"<[^<>]*>")
_LINK = re.compile(r'<sup class="footnote-ref">.*?</sup>|</?a\b[^<>]*>')
_ID = re.compile(r'(<[^<>]*?) id="[^"]*"')


class Stash:
    def __init__(self) -> None:
        self._pieces: list[Run | Callable[[], str]] = []

    def keep(self, piece: Run | Callable[[], str]) -> str:
        """A placeholder for `piece`. A function is called last, when every label is known."""
        self._pieces.append(piece)
        return STASHED.make(len(self._pieces) - 1)

    def runs(self, html: str) -> tuple[Run, ...]:
        """Finished HTML. Each formula stays a string of its own, shared by all who use it."""
        runs: list[Run] = []
        for is_prose, group in groupby(self._flat(html), _is_prose):
            neighbours = list(group)
            runs += ["".join(map(str, neighbours))] if is_prose else neighbours
        return tuple(runs)

    def html(self, html: str) -> str:
        return "".join(run for run in self._flat(html) if isinstance(run, str))

    def has_slots(self, html: str) -> bool:
        return any(not isinstance(run, str) for run in self._flat(html, call=False))

    def title(self, html: str) -> str:
        """The words alone, with formulas as ordinary symbols."""
        return plain_maths(self.text(html))

    def label(self, html: str) -> str:
        """HTML that may go inside a link, on any page: it has no links or ids of its own."""
        return _ID.sub(r"\1", _LINK.sub("", self.html(html)))

    def text(self, html: str) -> str:
        return text_of(self._flat(html))

    def _flat(self, html: str, call: bool = True) -> Iterator[Run]:
        for index, part in enumerate(STASHED.pattern.split(html)):
            if index % 2 == 0:
                yield from [part] if part else []
                continue
            piece = self._pieces[int(part)]
            if callable(piece):
                piece = self._pieces[int(part)] = piece() if call else piece
            if isinstance(piece, str):
                yield from self._flat(piece, call)
            elif not callable(piece):
                yield piece


def text_of(runs: Iterable[Run], without: re.Pattern[str] = _CONTROLS) -> str:
    r"""The words alone, with formulas as `\(TeX\)`, less any HTML that `without` matches."""
    pieces = (run for run in runs if isinstance(run, str))
    html = "".join(run if _is_prose(run) else escape(rf"\({tex_of(run)}\)") for run in pieces)
    html = _INLINE_TAG.sub("", without.sub(" ", html))
    return " ".join(unescape(_TAG.sub(" ", html)).split())


def _is_prose(run: Run) -> bool:
    return isinstance(run, str) and not run.startswith(OPENING)
