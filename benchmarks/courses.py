"""Large courses: the bundled one, and copies of it that share no formula, flashcard or term."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path
from random import Random

from studyguide.settings import BUNDLED_COURSE

FENCE = re.compile(r"(^```.*?^```)", re.MULTILINE | re.DOTALL)
FORMULA = re.compile(r"(\$\$?)([^$]+)\1")
NAME = re.compile(r"(\{\.problem #[\w-]+|^name: [\w-]+)", re.MULTILINE)
TERM = re.compile(r"^(.+?)(?: \((.+)\))?(?=\n: )", re.MULTILINE)
GLOSSARY = re.compile(r"^::: glossary.*?^:::", re.MULTILINE | re.DOTALL)
ROOM_FOR_A_WORD = re.compile(r"(?<= the )|(?<=^Q: )", re.MULTILINE)


def write_course(folder: Path, times: int) -> None:
    lectures = {file.name: file.read_text() for file in BUNDLED_COURSE.glob("*.md")}
    for copy in range(times):
        part = folder / f"unit-{copy}" if copy else folder
        shutil.copytree(BUNDLED_COURSE / "data", part / "data")
        for name, text in lectures.items():
            (part / name).write_text(distinct(text, copy) if copy else text)
    settings = (BUNDLED_COURSE / "course.toml").read_text()
    (folder / "course.toml").write_text(settings.replace('id = "', f'id = "x{times}-', 1))


def distinct(lecture: str, copy: int) -> str:
    """Made-up words are strewn through the prose, and every formula bears the copy's number."""
    random = Random(f"{copy} {lecture}")
    mark = _word(Random(copy))

    def marked(term: re.Match[str]) -> str:
        return f"{term[1]} {mark}" + (f" ({term[2]} {mark})" if term[2] else "")

    def reworded(prose: str) -> str:
        prose = FORMULA.sub(rf"\1{{}}^{{{copy}}}\2\1", prose)
        prose = GLOSSARY.sub(lambda glossary: TERM.sub(marked, glossary[0]), prose)
        return ROOM_FOR_A_WORD.sub(lambda _: f"{_word(random)} ", prose)

    return _outside_fences(NAME.sub(rf"\1-{copy}", lecture), reworded)


def _outside_fences(text: str, change: Callable[[str], str]) -> str:
    pieces = FENCE.split(text)
    return "".join(piece if index % 2 else change(piece) for index, piece in enumerate(pieces))


def _word(random: Random) -> str:
    return "".join(random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(3))
