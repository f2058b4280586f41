"""Small projects, each with the pages that its own tool published when it built them.

docs/publishing.md names the versions.
"""

from typing import NamedTuple


class Built(NamedTuple):
    settings: dict
    published: str  # paths, separated by spaces
    withheld: str

    @property
    def files(self):
        head = "---\nlayout: null\n---\n" * ("_config.yml" in self.settings)
        pages = {path: f"{head}# Page\n\nPUBLIC(/{path})\n" for path in self.published.split()}
        pages |= {path: f"{head}# Page\n\nSECRET(/{path})\n" for path in self.withheld.split()}
        texts = {
            path: text + pages.get(path, "").removeprefix(head)
            for path, text in self.settings.items()
        }
        return pages | texts


WEBSITE = "project:\n  type: website\n"
QUARTO = {
    "book": Built(
        {
            "_quarto.yml": "project:\n  type: book\nbook:\n  title: T\n  chapters:\n"
            "    - index.qmd\n    - part: part.qmd\n      chapters: [one.qmd]\n"
            "    - href: two.qmd\n    # - exam.qmd\n  appendices: [tables.qmd]\n"
        },
        "index.qmd part.qmd one.qmd two.qmd tables.qmd",
        "exam.qmd notes/marks.md",
    ),
    "render": Built(
        {
            "_quarto.yaml": WEBSITE + '  render:\n    - "*.qmd"\n    - "!exam.qmd"\n'
            '    - "!private/"\n    - "!*-key.qmd"\n    - "!{mid,end}term.qmd"\n'
        },
        "index.qmd week/one.qmd",
        "exam.qmd private/deep/a.qmd week/one-key.qmd midterm.qmd plan.md",
    ),
    "render-names": Built(
        {"_quarto.yml": WEBSITE + "  render: [index.qmd, week, '/t*.qmd']\n"},
        "index.qmd week/one.qmd week/deep/two.qmd top.qmd",
        "old/index.qmd old/top.qmd old/week/one.qmd",
    ),
    "render-nested-name": Built(
        {"_quarto.yml": WEBSITE + "  render: ['*.qmd', '!exam.qmd', '!keys/']\n"},
        "index.qmd",
        "exam.qmd keys/a.qmd week/exam.qmd week/keys/a.qmd",
    ),
    "ignored": Built(
        {"_quarto.yml": WEBSITE, ".gitignore": "/.quarto/\nsolutions/\nexam.qmd\n"},
        "index.qmd week/one.md solutions/a.qmd exam.qmd",
        "week/README.md env/notes.md _old/a.qmd CLAUDE.md",
    ),
    "drafts": Built(
        {
            "_quarto.yml": WEBSITE + "metadata-files: [more.yml]\nwebsite:\n  drafts: [exam.qmd]\n",
            "more.yml": "website:\n  title: T\n",
            "next/_metadata.yml": "draft: true\n",
        },
        "index.qmd",
        "exam.qmd next/a.qmd",
    ),
    "included-drafts": Built(
        {
            "_quarto.yml": WEBSITE + "metadata-files: [drafts.yml]\n",
            "drafts.yml": "website:\n  drafts: [exam.qmd]\n",
        },
        "index.qmd",
        "exam.qmd",
    ),
    "profile": Built(
        {
            "_quarto.yml": "project:\n  type: book\nbook:\n  title: T\n  chapters: [index.qmd]\n"
            "profile:\n  group:\n    - [student, staff]\n",
            "_quarto-student.yml": "book:\n  chapters: [one.qmd]\n",
            "_quarto-staff.yml": "book:\n  chapters: [one.qmd, answers.qmd]\n",
        },
        "index.qmd one.qmd",
        "answers.qmd",
    ),
}
MKDOCS = {
    "lists": Built(
        {
            "mkdocs.yml": "site_name: T\nnav: [index.md]\ndraft_docs: |\n  next/\n"
            "exclude_docs: |\n  *-key.md\n  !sample-key.md\n  /exam.md\n"
        },
        "docs/index.md docs/unlisted.md docs/sample-key.md docs/week/exam.md",
        "plan.md docs/exam.md docs/week/one-key.md docs/week/next/a.md docs/templates/a.md",
    ),
    "inherited": Built(
        {
            "mkdocs.yaml": "INHERIT: base.yml\nsite_name: T\n",
            "base.yml": "docs_dir: notes\nexclude_docs: exam.md\n",
        },
        "notes/index.md",
        "notes/exam.md docs/old.md",
    ),
}
JUPYTER_BOOK = {
    "toc": Built(
        {
            "_toc.yml": "format: jb-book\nroot: intro\nparts:\n- caption: P\n  chapters:\n"
            "  - file: one\n    sections:\n    - file: one-a.md\n  - glob: week/*\n",
            "_config.yml": "title: T\nonly_build_toc_files: true\n"
            "exclude_patterns: ['**key.md', week/exam.md]\n",
        },
        "intro.md one.md one-a.md week/a.md",
        "exam.md week/exam.md week/a-key.md week/deep/b.md",
    ),
}
MYST = {
    "toc": Built(
        {
            "myst.yml": "version: 1\nextends: [toc.yml]\nproject:\n  exclude: [week/exam.md]\n",
            "toc.yml": "version: 1\nproject:\n  toc:\n  - file: intro.md\n  - title: P\n"
            "    children:\n    - pattern: week/*.md\n",
        },
        "intro.md week/a.md",
        "exam.md week/exam.md week/deep/b.md",
    ),
    "no-toc": Built(
        {"myst.yml": "version: 1\nproject:\n  exclude: [exam.md, '**/key.md', 'marks/**']\n"},
        "index.md week/exam.md",
        "exam.md key.md week/key.md marks/deep/a.md",
    ),
}
SPHINX = {
    "exclude": Built(
        {
            "conf.py": "extensions = ['myst_parser']\nexclude_patterns = ['exam.md', 'marks']\n"
            "if True:\n    exclude_patterns.append('**/key.md')\n"
        },
        "index.md week/exam.md",
        "exam.md marks/deep/a.md week/key.md",
    ),
}
MDBOOK = {
    "summary": Built(
        {
            "book.toml": '[book]\ntitle = "T"\nsrc = "text"\n',
            "text/SUMMARY.md": "# Summary\n\n[Start](start.md)\n\n# Part\n\n- [One](./one.md)\n"
            "  - [Two](week/two.md)\n- [Later]()\n<!-- - [Exam](exam.md) -->\n",
        },
        "text/start.md text/one.md text/week/two.md",
        "text/exam.md plan.md",
    ),
}
JEKYLL = {
    "exclude": Built(
        {"_config.yml": "exclude: [exam, 'marks/', '*-key.md']\n"},
        "index.md week/exam.md",
        "exam.md exam-2.md marks/a.md week/one-key.md vendor/bundle/a.md #old.md",
    ),
    "posts": Built(
        {
            "_config.yml": "collections:\n  weeks: {output: true}\n  marks: {output: false}\n",
            "_posts/2020-01-02-moved.md": "---\ndate: 2999-01-01 09:00:00 +0100\n---\n",
            "_weeks/later.md": "---\ndate: 2999-01-01\n---\n",
        },
        "_posts/2020-01-01-old.md news/_posts/2020-01-01-news.md _weeks/one.md",
        "_posts/2999-01-01-exam.md _posts/undated.md _posts/2020-01-02-moved.md _drafts/a.md "
        "_marks/a.md _weeks/later.md",
    ),
    "defaults": Built(
        {
            "_config.yml": "collections: {weeks: {output: true}}\ndefaults:\n"
            "- scope: {path: _weeks/exams}\n  values: {published: false}\n"
            "- scope: {path: _weeks/exams/past}\n  values: {published: true}\n"
            "- scope: {path: '', type: posts}\n  values: {published: false}\n"
            "- scope: {path: '_weeks/*/key.md'}\n  values: {published: false}\n",
            "_weeks/exams/sample.md": "---\npublished: true\n---\n",
        },
        "index.md _weeks/exams/past/a.md _weeks/exams/sample.md _weeks/one/a.md",
        "_weeks/exams/final.md _posts/2020-01-01-a.md _weeks/one/key.md",
    ),
    "source": Built({"_config.yml": "source: site\n"}, "site/index.md", "plan.md"),
}
HUGO = {
    "content": Built(
        {
            "hugo.toml": "title = 'T'\nignoreFiles = ['key\\.md$']\n",
            "layouts/_default/single.html": "{{ .Content }}",
            "content/later.md": "---\npublishDate: 2999-01-01\n---\n",
            "content/gone.md": "+++\nexpiryDate = 2020-01-01\n+++\n",
            "content/unbuilt.md": "---\n_build:\n  render: never\n---\n",
            "content/exams/_index.md": "---\ncascade:\n  draft: true\n---\n",
            "content/past.md": "---\ndate: 2020-01-01T10:00:00Z\n---\n",
        },
        "content/one.md content/past.md content/week/index.md",
        "plan.md content/key.md content/later.md content/gone.md content/unbuilt.md "
        "content/exams/a.md content/week/answers.md",
    ),
}
TOOLS = {
    "quarto": QUARTO,
    "mkdocs": MKDOCS,
    "jupyter-book": JUPYTER_BOOK,
    "myst": MYST,
    "sphinx": SPHINX,
    "mdbook": MDBOOK,
    "jekyll": JEKYLL,
    "hugo": HUGO,
}
BUILT = {f"{tool}/{name}": one for tool, cases in TOOLS.items() for name, one in cases.items()}
