"""What marking says of one answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from studyguide.course.problems.written import Reply
from studyguide.expressions.notation import UnclearError


class Verdict(StrEnum):
    CORRECT = "correct"
    FOLLOWED = "followed"  # right for the student's own wrong answer to an earlier part
    WRONG = "wrong"
    UNCLEAR = "unclear"  # asked about, and not counted as a try


@dataclass(frozen=True, slots=True)
class Mark:
    verdict: Verdict
    share: float  # of the part's marks, in an exam
    answer: str | None = None  # for the log: the same however it was typed
    replies: tuple[Reply, ...] = ()  # those whose explanations apply
    note: str = ""  # what we have to say ourselves; if unclear, the question
    suggestions: tuple[str, ...] = ()  # each a clear way to type the whole answer
    # False if it came of reading the answer alone, and so tells nothing of the right one.
    is_telling: bool = True
    # The marks of its blanks, or of its lines of working. None for one that was not checked.
    pieces: tuple["Mark | None", ...] = ()
    figures: Mapping[str, float] = field(default_factory=dict)  # for `\val` in the explanations

    @classmethod
    def right(cls, answer: str | None = None, *replies: Reply) -> "Mark":
        return cls(Verdict.CORRECT, 1, answer, replies)

    @classmethod
    def wrong(cls, answer: str | None = None, *replies: Reply, note: str = "") -> "Mark":
        return cls(Verdict.WRONG, 0, answer, replies, note)

    @classmethod
    def unread(cls, error: UnclearError) -> "Mark":
        return cls(Verdict.UNCLEAR, 0, None, (), str(error), error.suggestions, is_telling=False)

    @classmethod
    def close(cls, question: str, *suggestions: str, share: float = 0.5) -> "Mark":
        """A question that is only put to an answer near the right one."""
        return cls(Verdict.UNCLEAR, share, note=question, suggestions=suggestions)

    @property
    def earned(self) -> bool:
        return self.verdict in (Verdict.CORRECT, Verdict.FOLLOWED)

    @property
    def mistake(self) -> Reply | None:
        return next((reply for reply in self.replies if not reply.correct), None)
