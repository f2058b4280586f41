"""However a private block is mangled, no route gives a student its secret."""

import re
from random import Random
from string import ascii_lowercase

import pytest

from tests.crawling import student_text

BODY = "Q: SECRET?\nA: SECRET\n\n![SECRET](key.png) $SECRET$\n\nSECRET term\n: SECRET"
# Each has `{}` where the word that makes it private goes.
BLOCKS = [
    ("hidden", "::: {}", BODY, ":::"),
    ("hidden", ":::: {{.{} #key}}", f"::: flashcards\n{BODY}\n:::\nSECRET", "::::"),
    ("notes", "::: {{.{}}}", f"::: glossary\n{BODY}\n:::", ":::"),
    ("content-hidden", '::: {{.{} when-format="html"}}', BODY, ":::"),
    ("hidden", "## Key {{.{}}}", f"{BODY}\n\n### SECRET", "\n## Next"),
    ("hidden", "<div {}>", BODY, "</div>"),
]
PROBLEM = ("problem", "::: {{.{}}}", "Q: What is 2 + 3?\nA: 5\nStep: SECRET", ":::")
STRAY_LINES = ["", "oops", "---", ":::", "::", "$$", "```", "=======", "{", "-->"]
WORDS = ("note", "votes", "nodes", "noted")  # which a slip may give, and which mean no secret


def typo(random, word):
    at, letter = random.randrange(len(word) - 1), random.choice(ascii_lowercase)
    before, here, following, after = word[:at], word[at], word[at + 1], word[at + 2 :]
    slips = (following, here + letter + following, letter + following, following + here)
    return before + random.choice(slips) + after


def mangled(random, word, opener, body, closer):
    rows = [opener.format(word), *body.split("\n"), *closer.split("\n")]
    match random.choice(["typo", "case", "punctuation", "truncation", "conflict", "stray"]):
        case "typo" if (slip := typo(random, word)) not in WORDS:
            rows[0] = opener.format(slip)
        case "case":
            rows[0] = opener.format(random.choice([word.upper(), word.title()]))
        case "punctuation":
            row = random.choice([0, -1])
            if marks := [found.start() for found in re.finditer(r'[:{}.">]', rows[row])]:
                at = random.choice(marks)
                rows[row] = rows[row][:at] + rows[row][at + 1 :]
        case "truncation":
            text = "\n".join(rows)
            return text[: random.randrange(len(text))]
        case "conflict":
            at = random.randrange(len(rows))
            rows[at : at + 1] = ["<<<<<<< HEAD", rows[at], "=======", rows[at], ">>>>>>> main"]
        case "stray":
            rows.insert(random.randrange(1, len(rows)), random.choice(STRAY_LINES))
    return "\n".join(rows)


def lectures(seed, blocks, count):
    random = Random(seed)
    return {
        f"{n}.md": f"## Card\n\nShown {n}.\n\n{mangled(random, *random.choice(blocks))}\n"
        for n in range(count)
    }


@pytest.mark.parametrize("seed", range(2))
def test_no_route_shows_a_mangled_hidden_block(write_course, make_client, seed):
    folder = write_course(lectures(seed, BLOCKS, 60) | {"key.png": "SECRET"})
    text = student_text(make_client(folder), folder=folder)
    assert "SECRET" not in text
    assert all(f"Shown {n}." in text for n in range(60))


def test_a_mangled_problem_gives_its_solution_only_when_asked(write_course, make_client):
    files = lectures(0, [PROBLEM], 60)
    client = make_client(write_course(files))
    for name, source in files.items():
        page = client.get(f"/lectures/{name.removesuffix('.md')}").text
        assert "Shown" in page
        assert "SECRET" not in page, source
    assert "SECRET" not in client.get("/search?q=secret").text
