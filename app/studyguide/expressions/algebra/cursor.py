"""The parser's place among the tokens, and the pieces of text that its questions quote."""

from collections.abc import Iterator
from contextlib import contextmanager

from studyguide.expressions.algebra.markup import MAX_NESTING, TOO_DEEP
from studyguide.expressions.algebra.tokens import Token
from studyguide.expressions.notation import UnclearError


class Cursor:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self.position = 0
        self.nesting = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    @property
    def last(self) -> Token:
        return self.tokens[self.position - 1]

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise UnclearError(TOO_DEEP)
        yield
        self.nesting -= 1

    def peek(self, ahead: int) -> Token:
        return self.tokens[min(self.position + ahead, len(self.tokens) - 1)]

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self.position += 1
        return self.last

    def shown(self, token: Token) -> str:
        return self.text[token.start : token.end]

    def bracketed(self, start: int, end: int) -> str:
        return f"{self.text[:start]}({self.text[start:end]}){self.text[end:]}"

    def unexpected(self) -> UnclearError:
        if self.next.kind == "end":
            return UnclearError(f"Something is missing after “{self.shown(self.last)}”.")
        if self.next.kind == ")" and self.text.count(")") > self.text.count("("):
            return UnclearError("A “)” has no “(” to close.")
        place = f"after “{self.shown(self.last)}”" if self.position else "at the start"
        return UnclearError(f"“{self.shown(self.next)}” could not be read {place}.")
