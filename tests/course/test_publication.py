"""Which files are drafts or copies, and that nothing of a withheld file gets out."""

import time
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from studyguide.cli import app
from studyguide.course.folder.front_matter import read_front_matter
from studyguide.course.loading.library import Library, load
from studyguide.course.loading.snapshot import take_snapshot
from tests.crawling import student_text
from tests.instructor import log_in

DRAFT = "---\ntitle: SECRET\ndraft: true\n---\n"
BOOK = {"_quarto.yml": "book: {chapters: [a.md, b.md]}", "a.md": "x", "b.md": "x"}


@pytest.mark.parametrize(
    "top",
    [
        *(f"{above}{DRAFT}" for above in (" ", "\t", "x", "<!-- Note -->\n", "<!-- Note -->")),
        *(f"{above}{DRAFT}" for above in ("# Exam\n\nProse.\n\n", "\u200b", "```\n", "---\n---\n")),
        f"<<<<<<< HEAD\n{DRAFT}=======\n---\ntitle: B\n---\n>>>>>>> other\n",
        "---\n<<<<<<< HEAD\ntitle: F\n=======\ntitle: G\n>>>>>>> x\ndraft: true\n---\n",
        *(
            DRAFT.replace("draft", slip)
            for slip in ("  draft", "darft", "drafts", "draf", "- draft")
        ),
        *(DRAFT.replace(": true", slip) for slip in (":true", " true", " = true", ": ture", ":")),
        *(DRAFT.replace("---", rule, 1) for rule in ("", "--", "----", "—", "--- x")),
        DRAFT.replace("\ndraft", " draft"),
        DRAFT.replace("title: SECRET", "format:\n  html: default").replace("draft", "  draft"),
        DRAFT.replace("title: SECRET", "summary: |\n  Text").replace("draft", "  draft"),
        "    ---\n    draft: true\n    ---\n",
        "---\ntitle: A\n\ndraft: true\n",
        *(f"---\n{slip}\n---\n" for slip in ("privte: true", "hidden: ture", "hide: yes")),
        *(f"---\n{slip}\n---\n" for slip in ("status: darft", "visible: false", "public: no")),
        "---\npublihsed: false\n---\n",
        "---\npublished: flase\n---\n",
        " +++\ndraft = true\n+++\n",
        '{\n  "title": "A",\n  "draft": true\n}\n',
    ],
)
def test_a_mangled_draft_is_a_draft_and_is_reported(read, top):
    course = read("x", {"exam.md": f"{top}\n## Question\n\nSECRET"}).course
    assert list(course.by_slug) == ["a"]
    assert [one.path for one in course.withheld] == ["exam.md"]
    assert {one.path for one in course.diagnostics} == {"exam.md"}


@pytest.mark.parametrize(
    "setting",
    [
        *("draft: true", "Draft: Yes", "draft: true\ndraft: false", "published: false"),
        *("publish: no", "dg-publish: false", "private: true", "unlisted: true", "status: draft"),
    ],
)
def test_a_plain_draft_needs_no_warning(read, setting):
    course = read("x", {"exam.md": f"---\n{setting}\n---\nSECRET"}).course
    assert (list(course.by_slug), course.diagnostics) == (["a"], ())


@pytest.mark.parametrize(
    "text",
    [
        "---\ndraft: false\n# draft: true\n---\nText",
        "---\ntitle: The NBA draft\npublisher: no\npublished: 2020-01-31\ndrift: true\n---\nText",
        "---\ntitle: 'Sports: the draft, round 1'\ntags: [nba draft, lottery]\n---\nText",
        "---\nabstract: |\n  Draft: March 2020\npublished: Spring term\n---\nText",
        "---\ntitle: Broken: here\ndraft: false\n---\nText",
        "---\nformat:\n  html:\n    hidden: true\n---\nText",
        "---\nhide: [toc]\nvisible: true\nstatus: drift\ntoc:\n  visible: false\n---\nText",
        "Write this:\n\n```yaml\n---\ntitle: A\n\ndraft: true\n---\n```",
        "Write this:\n\n    ---\n    draft: true\n    ---",
        "Set `draft: true` to hide a page.\n\n---\n\nDraft: second version\n\n---",
        "# Slides\n\n---\nThe draft lottery of 1970\n---\n\nPublished: 1971",
        "Draft\n-----\n\n| draft | true |\n|---|---|\n| a | b |",
    ],
)
def test_ordinary_notes_lose_nothing(text):
    assert not read_front_matter(text).draft


@pytest.mark.parametrize("unit", ["{a", ", ", " ", "a ", "-", "draft ", "a\n", "```\n", ",-"])
def test_looking_for_a_draft_takes_linear_time(unit):
    started = time.process_time()
    assert not read_front_matter("a: " + unit * (200_000 // len(unit))).draft
    assert time.process_time() - started < 2


@pytest.mark.parametrize(
    "name",
    [
        "exam (conflicted copy).qmd",
        "other (Ana's conflicted copy 2027-01-02).md",
        "other (Konflikt 2027-01-02 101500).md",
        "other.sync-conflict-20270102-101500-ABCDEFG.md",
        "other-DESKTOP-4F7K2QZ.md",
        "other_REMOTE_4242.md",
        "week (conflicted copy)/other.md",
        *("exam 2.qmd", "exam (1).qmd", "exam - Copy.qmd", "Copy of exam.qmd", "exam.md"),
    ],
)
def test_a_copy_is_withheld(read, name):
    course = read("x", {"exam.qmd": DRAFT, name: "SECRET"}).course
    assert list(course.by_slug) == ["a"]
    assert "copy" in {one.path: one.reason for one in course.withheld}[name]


def test_a_name_that_only_resembles_a_copys_is_published(write_course):
    names = ["Prior (conflict with data).md", "conflict.md", "Week.md", "Week 2.md", "agents.md"]
    assert len(load(write_course(dict.fromkeys(names, "x"))).lectures) == len(names)


def test_nothing_of_a_withheld_file_gets_out(write_course, make_client):
    links = "[](exam.md) [[exam]] ![[exam]] [](exam.html) @sec-q {ref}`sec-q` [](#sec-q) [](exa.md)"
    files = {
        "mkdocs.yml": "docs_dir: .\nexclude_docs: |\n  exam.md\n  keys/\n  README.md\n"
        "draft_docs: next.*",
        "README.md": "# SECRET",
        "a.md": f"{links} [Key](keys/a.csv) ![](keys/a.svg) [Next](next.csv)\n\n"
        '--8<-- "next.md"\n\n--8<-- "next.csv"',
        "exam.md": "# SECRET\n\n## SECRET {#sec-q}\n\n[Data](data.csv)\n\n"
        "::: flashcards\nQ: SECRET?\nA: SECRET\n:::",
        **dict.fromkeys(["keys/a.csv", "keys/a.svg", "data.csv", "next.md", "next.csv"], "SECRET"),
    }
    folder = write_course(files)
    assert "SECRET" not in student_text(make_client(folder), folder=folder)


def test_a_partial_that_is_no_page_can_be_included_and_is_not_listed_as_withheld(write_course):
    including = {"a.md": "{{< include part.md >}}", "part.md": "Shared", "_spare.md": "x"}
    course = load(write_course(BOOK | including))
    assert course.by_slug["a"].cards[0].text == "Shared"
    assert [one.path for one in course.withheld] == ["_spare.md"]


@pytest.mark.parametrize(
    ("entry", "is_added"), [("x/exam.md", True), ("x/exam", False), ("x", False)]
)
def test_order_adds_a_file_by_its_full_name_alone(write_course, entry, is_added):
    course = load(write_course(BOOK | {"x/exam.md": "x", "course.toml": f'order = ["{entry}"]'}))
    assert ("x-exam" in course.by_slug, course.diagnostics) == (is_added, ())


def test_order_does_not_release_a_draft(read):
    settings = {"_quarto.yml": "website: {drafts: b.md}", "course.toml": 'order = ["b.md", "c.md"]'}
    assert list(read("x", {"b.md": "x", "c.md": DRAFT, **settings}).course.by_slug) == ["a"]


def test_reordering_publishes_nothing_now_or_later(write_course):
    extra = {"exam.md": "x", "extra.md": "x", "course.toml": 'order = ["extra.md"]'}
    shelf = Library(write_course(BOOK | extra))
    publication = take_snapshot(shelf.folder, None, datetime.now(UTC)).publication
    order = [publication.order_entry(path) for path in reversed(shelf.sources())]
    write_course({"course.toml": f"order = {order}"})
    assert list(shelf.load().by_slug) == ["b", "a", "extra"]
    write_course({"_quarto.yml": "book: {chapters: [a.md]}"})
    assert list(shelf.load().by_slug) == ["a", "extra"]


def test_check_lists_what_is_withheld_briefly_and_passes(write_course):
    notes = {"b.md": "Text\n\n::: hidden\nx\n:::\n\n" * 100, "exam.md": "x"}
    result = CliRunner().invoke(app, ["check", str(write_course(BOOK | notes))])
    file, passages = result.stdout.splitlines()
    assert (result.exit_code, file) == (
        0,
        "exam.md:1: withheld: It is not a chapter in _quarto.yml.",
    )
    assert passages.startswith("b.md:3: withheld: ")
    assert passages.endswith("(also at lines 9, 15, 21, 27 and 95 more)")
    assert "1 file and 100 passages" in result.stderr


def test_the_instructor_is_told_what_is_withheld_and_why(write_course, make_client):
    client = make_client(write_course(BOOK | {"exam.md": "x"}))
    section = log_in(client).get("/instructor").text.partition('id="withheld"')[2]
    assert "exam.md" in section
    assert "It is not a chapter in _quarto.yml." in section


@pytest.mark.parametrize(
    ("settings", "is_published"),
    [
        *((one, False) for one in ("draft", "Draft\ntitle: T", "title: T\ndraft", "tags: Draft")),
        *((one, False) for one in ("tags: [a, draft]", "tags:\n  - a\n  - '#draft'")),
        *((one, True) for one in ("tags: [draft lottery]", "tags: [draft]\ndraft: false")),
    ],
)
def test_the_bare_word_or_the_tag_makes_a_draft(write_course, settings, is_published):
    course = load(write_course({"a.md": f"---\n{settings}\n---\nText."}))
    assert (bool(course.lectures), not course.diagnostics) == (is_published, is_published)


def test_a_hugo_bundles_downloads_are_held_back_with_it(write_course):
    files = {
        "hugo.toml": 'title = "T"',
        "content/a.md": "[Key](b/key.csv) [Data](data.csv)",
        "content/b/index.md": "---\ndraft: true\n---\nText.",
        "content/b/key.csv": "x",
        "content/data.csv": "x",
    }
    assert load(write_course(files)).files == {"content/data.csv"}
