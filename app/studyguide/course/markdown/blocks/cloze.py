r"""A cloze: a sentence with a flashcard for each `\blank{…}`, or each of Anki's `{{c1::…}}`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from studyguide.course.blanks import fill_blanks, find_blanks
from studyguide.course.markdown.placeholders import PLACEHOLDER, Placeholder, Scanned

MAX_BLANKS = 20  # each makes a flashcard that holds all the others

_ANKI_OPENING = re.compile(r"(?=\{\{c\d{1,3}::)")
_ANKI_BODY = re.compile(r"\{c(\d{1,3})::(.*)\}", re.DOTALL)
_OPENING = re.compile(r"\\blank\{|\{\{c\d{1,3}::")
_TEX = re.compile(r"\\[a-zA-Z]|\^|_\{")
_LABEL = re.compile(r"\\label\{[^{}]*\}")
_WORDS = re.compile(r"[\w ,.?'-]+")
_OPEN_TEXT = re.compile(r"\\(?:text[a-z]{0,2}|mbox)\{[^{}$]{0,200}\Z")
_MATHS = ("maths", "doubled", "display")

HIDDEN = "[…]"  # stands for the blank that is asked, in a flashcard's wording
SIBLING = "⟦{}⟧"  # and this for each of the others


class ClozeError(ValueError):
    """Tells the author why no flashcards can be made from a sentence."""


@dataclass(frozen=True, eq=False)
class Gap:
    content: Sequence["Node"]
    in_maths: bool
    number: int | None  # Anki's; gaps that share one are hidden together
    hint: str
    in_text: bool = False  # within a formula's \text{…}


@dataclass(frozen=True)
class _Formula:
    placeholder: Placeholder
    content: Sequence["Node"]


Node = str | Gap | _Formula


def is_cloze(scanned: Scanned, text: str) -> bool:
    formulas = (scanned.placeholders[int(n)] for n in PLACEHOLDER.pattern.findall(text))
    texts = [text, *(formula.body for formula in formulas if formula.kind in _MATHS)]
    return any(map(_OPENING.search, texts))


class Cloze:
    """Its sides are scanned text, for which it adds formulas to the lecture's placeholders."""

    def __init__(self, scanned: Scanned, text: str, line: int) -> None:
        if len(_OPENING.findall(scanned.restore(text))) > MAX_BLANKS:
            raise ClozeError(f"A flashcard may have up to {MAX_BLANKS} blanks.")
        self._scanned = scanned
        self._line = line
        self._nodes = list(self._parse(_ANKI_OPENING.sub(r"\\blank", text), in_maths=False))
        self.gaps = list(_gaps(self._nodes))

    @property
    def groups(self) -> list[list[Gap]]:
        """The gaps that each flashcard hides."""
        groups: dict[int | Gap, list[Gap]] = {}
        for gap in self.gaps:
            groups.setdefault(gap if gap.number is None else gap.number, []).append(gap)
        return list(groups.values())

    def front(self, hidden: Sequence[Gap]) -> str:
        def show(gap: Gap, content: str) -> str:
            return _covered(gap) if gap in hidden else _plain(gap, content)

        return self._write(self._nodes, show)

    def back(self, hidden: Sequence[Gap]) -> str:
        def show(gap: Gap, content: str) -> str:
            return _marked(gap, content) if gap in hidden else _plain(gap, content)

        return self._write(self._nodes, show)

    def wording(self, hidden: Sequence[Gap]) -> tuple[str, str]:
        """The question and the answer as Markdown, by which an edited flashcard is recognised."""

        def show(gap: Gap, content: str) -> str:
            return HIDDEN if gap in hidden else SIBLING.format(content)

        answers = (self._write(gap.content, lambda _, content: content) for gap in hidden)
        question, answer = self._write(self._nodes, show), ", ".join(answers)
        return self._scanned.restore(question).strip(), self._scanned.restore(answer).strip()

    def _parse(self, text: str, in_maths: bool) -> Iterator[Node]:
        done = 0
        for blank in find_blanks(text):
            yield from self._between(text[done : blank.start])
            before = fill_blanks(text[: blank.start], lambda *_: "")
            in_text = in_maths and bool(_OPEN_TEXT.search(before))
            yield replace(self._gap(blank.body, in_maths), in_text=in_text)
            done = blank.end
        yield from self._between(text[done:])

    def _between(self, text: str) -> Iterator[Node]:
        if _OPENING.search(text):
            raise ClozeError("This blank is never closed. Check its braces.")
        for index, piece in enumerate(PLACEHOLDER.pattern.split(text)):
            if index % 2 == 0:
                yield piece
            elif (placeholder := self._scanned.placeholders[int(piece)]).kind in _MATHS:
                tex = _ANKI_OPENING.sub(r"\\blank", _LABEL.sub("", placeholder.body))
                yield _Formula(placeholder, list(self._parse(tex, in_maths=True)))
            else:
                yield PLACEHOLDER.make(int(piece))

    def _gap(self, body: str, in_maths: bool) -> Gap:
        number, hint = None, ""
        if anki := _ANKI_BODY.fullmatch(body):
            number, body = int(anki[1]), anki[2]
            inner = find_blanks(body)
            if (colons := body.find("::", inner[-1].end if inner else 0)) >= 0:
                body, hint = body[:colons], body[colons + 2 :].strip()
        if not body.strip():
            raise ClozeError(r"This blank is empty. Write its answer in it: \blank{answer}.")
        is_bare_tex = not in_maths and _TEX.search(body) and not PLACEHOLDER.pattern.search(body)
        if is_bare_tex and not _OPENING.search(body):
            formula = Placeholder("maths", self._line, body, body)
            return Gap([_Formula(formula, [body])], in_maths, number, hint)
        return Gap(list(self._parse(body, in_maths)), in_maths, number, hint)

    def _write(self, nodes: Sequence[Node], show: Callable[[Gap, str], str]) -> str:
        return "".join(self._written(node, show) for node in nodes)

    def _written(self, node: Node, show: Callable[[Gap, str], str]) -> str:
        if isinstance(node, str):
            return node
        content = self._write(node.content, show)
        if isinstance(node, Gap):
            return show(node, content)
        # A label would be on every flashcard's copy, so the copies have none.
        copy = replace(node.placeholder, source=f"${content}$", body=content, detail="")
        self._scanned.placeholders.append(copy)
        return PLACEHOLDER.make(len(self._scanned.placeholders) - 1)


def _gaps(nodes: Sequence[Node]) -> Iterator[Gap]:
    for node in nodes:
        if isinstance(node, Gap):
            yield node
        if not isinstance(node, str):
            yield from _gaps(node.content)


def _covered(gap: Gap) -> str:
    if not gap.in_maths:
        return rf"<mark>\[{gap.hint or '…'}\]</mark>"
    box = r"\fbox" if _WORDS.fullmatch(gap.hint or "?") and "_" not in gap.hint else r"\boxed"
    return f"{{{box}{{{gap.hint or '?'}}}}}"


def _marked(gap: Gap, content: str) -> str:
    box = r"\fbox" if gap.in_text else r"\boxed"
    return f"{{{box}{{{content}}}}}" if gap.in_maths else f"<mark>{content}</mark>"


def _plain(gap: Gap, content: str) -> str:
    return f"{{{content}}}" if gap.in_maths else content
