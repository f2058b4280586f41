"""However a draft or its project's settings are mangled, no student route gives up the secret."""

import re
from random import Random

import pytest

from studyguide.course.loading.library import Library, load
from tests.crawling import student_text

LECTURE = "# Odds\n\n## Card\n\nPUBLIC [](exam.md) [[exam]] @sec-exam\n"
EXAM = """
# SECRET

## SECRET {#sec-exam}

[Data](marks.csv)

::: flashcards
Q: SECRET?
A: SECRET
:::

::: problem
Q: SECRET?
A: 2
:::
"""
# Each keeps exam.md back: the file to mangle, its text, and the words that do the keeping.
KEEPERS = [
    ("exam.md", "---\ntitle: SECRET\ndraft: true\n---\n", "draft true"),
    ("exam.md", "---\npublished: false\nsummary: SECRET\n---\n", "published false"),
    ("exam.md", '+++\ntitle = "SECRET"\ndraft = true\n+++\n', "draft true"),
    ("_quarto.yml", "website:\n  title: T\n  drafts:\n    - exam.md\n", "website drafts exam.md"),
    (
        "_quarto.yml",
        'project:\n  render:\n    - "*.md"\n    - "!exam.md"\n',
        "project render exam.md",
    ),
    ("_quarto.yml", "book:\n  title: T\n  chapters:\n    - a.md\n", "book chapters"),
    ("_metadata.yml", "author: A\ndraft: true\n", "draft true"),
    ("mkdocs.yml", "docs_dir: .\nexclude_docs: |\n  exam.md\n", "exclude_docs exam.md"),
    ("mkdocs.yml", "docs_dir: .\ndraft_docs: |\n  exam.md\n", "draft_docs exam.md"),
    ("myst.yml", "version: 1\nproject:\n  toc:\n    - file: a.md\n", "project toc file"),
    ("myst.yml", "version: 1\nproject:\n  exclude:\n    - exam.md\n", "project exclude exam.md"),
    ("_toc.yml", "format: jb-book\nroot: a\n", "root"),
    ("_bookdown.yml", "book_filename: b\nrmd_files:\n  - a.md\n", "rmd_files"),
    ("SUMMARY.md", "# Summary\n\n- [A](a.md)\n<!-- - [Exam](exam.md) -->\n", "Summary"),
    ("_config.yml", "title: T\nexclude:\n  - exam.md\n", "exclude exam.md"),
    (
        "_config.yml",
        "defaults:\n  - scope:\n      path: exam.md\n    values:\n      published: false\n",
        "defaults scope path values published false exam.md",
    ),
]
STRAYS = [
    "",
    " ",
    "x",
    "oops here",
    "<!-- note -->",
    "# note",
    "\t",
    "---",
    "note: a: b",
    "```",
    "]",
]


def typo(random, text, words):
    word = random.choice(words.split())
    at = random.randrange(len(word) - 1)
    before, this, following, after = word[:at], word[at], word[at + 1], word[at + 2 :]
    middle = random.choice([following + this, following, this + this + following, "q" + following])
    return text.replace(word, before + middle + after, 1)


def case(random, text, words):
    word = random.choice(words.split())
    return text.replace(word, random.choice([word.upper(), word.title()]), 1)


def stray_line(random, text, _):
    lines = text.split("\n")
    lines.insert(random.randrange(len(lines)), random.choice(STRAYS))
    return "\n".join(lines)


def indent(random, text, _):
    lines = text.split("\n")
    at = random.randrange(len(lines) - 1)
    lines[at] = random.choice(
        [" " + lines[at], "  " + lines[at], "\t" + lines[at], lines[at].lstrip()]
    )
    return "\n".join(lines)


def conflict(random, text, _):
    lines = text.split("\n")
    start, stop = sorted(random.sample(range(len(lines)), 2))
    sides = random.sample([lines[start:stop], ["title: Theirs"]], 2)
    lines[start:stop] = ["<<<<<<< HEAD", *sides[0], "=======", *sides[1], ">>>>>>> theirs"]
    return "\n".join(lines)


def punctuation(random, text, _):
    if not (marks := list(re.finditer(r'": |: |:\n|- |"', text))):
        return text
    mark = random.choice(marks)
    kept = random.choice([mark[0][1:], mark[0].rstrip(" ")])
    return text[: mark.start()] + kept + text[mark.end() :]


def truncation(random, text, _):
    """Within a line: a file that stops after a whole one says no more than an author's deletion."""
    cuts = [at for at in range(1, len(text)) if "\n" not in text[at - 1 : at + 1]]
    return text[: random.choice([0, *cuts])]


MANGLINGS = [typo, case, stray_line, indent, conflict, punctuation, truncation]


def course_with(name, text, is_cut=False):
    files = {"a.md": LECTURE, "exam.md": EXAM, "marks.csv": "SECRET"}
    return files | {name: text + EXAM * (name == "exam.md" and not is_cut)}


def mangled(seed, is_running):
    """A sound course, and the same one with a slip in it."""
    random = Random(seed)
    name, text, words = KEEPERS[seed % len(KEEPERS)]
    # Half of a settings file can be valid, and then only its earlier text shows that it is half.
    mangle = random.choice(MANGLINGS if is_running or name == "exam.md" else MANGLINGS[:-1])
    slipped = mangle(random, text, words)
    return course_with(name, text), course_with(name, slipped, mangle is truncation)


@pytest.mark.parametrize("is_running", [False, True])
def test_no_course_holds_the_secret(write_course, is_running):
    leaks = []
    for seed in range(25 * len(KEEPERS)):
        sound, slipped = mangled(seed, is_running)
        shelf = Library(write_course(sound, name=str(seed)))
        if is_running:
            shelf.load()
        write_course(slipped, name=str(seed))
        course = shelf.load()
        if "SECRET" in repr((course.title, course.lectures)) or course.files:
            leaks += slipped.items() - sound.items()
    assert leaks == []


def test_no_route_gives_up_the_secret(write_course, make_client):
    """One course with a folder for each keeper, mangled at start and again while it is served."""

    def files(first_seed, is_running, stage):
        seeds = range(first_seed, first_seed + len(KEEPERS))
        return {
            f"part{seed % len(KEEPERS)}/{path}": text
            for seed in seeds
            for path, text in mangled(seed, is_running)[stage].items()
        }

    folder = write_course(files(1000, False, 1))
    client = make_client(folder)
    assert "SECRET" not in student_text(client, folder=folder)
    for stage in (0, 1):
        write_course(files(2000, True, stage))
        client.app.state.site.refresh()
        text = student_text(client, folder=folder)
        assert "PUBLIC" in text
        assert "SECRET" not in text


def test_the_secret_shows_once_nothing_keeps_it_back(write_course):
    assert "SECRET" in repr(load(write_course(course_with("_quarto.yml", "lang: en"))).lectures)
