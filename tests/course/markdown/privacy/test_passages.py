"""Private passages in every spelling, and ordinary text that only looks like them."""

import pytest

from tests.course.markdown.privacy.rendering import between, published

PRIVATE = [
    *(f"::: {name}\nSECRET\n:::" for name in ("instructor", "teacher-notes", "note hidden")),
    ":::\nhidden\nSECRET\n:::",
    *(f"::: {name}\nSECRET\n:::" for name in ("notes", "{.notes}", "speaker-notes", "hide")),
    "::: {.content-visible\n     when-profile=answers}\nSECRET\n:::",
    '::: {.content-hidden when-format="html" when-format="pdf"}\nSECRET\n:::',
    "::: callout-note {.hidden}\nSECRET\n:::",
    "```{hidden}\nSECRET\n```",
    "```{.python .content-hidden}\nSECRET\n```",
    "```{asis}\n#| echo: false\nSECRET\n```",
    "```{asis, eval=FALSE}\nSECRET\n```",
    '```python tags=["remove-cell"]\nSECRET\n```',
    "```{r}\n#| tags:\n#|   - a\n#|   - remove-cell\nSECRET\n```",
    "```{note}\n:class: tip, hidden\nSECRET\n```",
    "```{eval-rst}\n.. only:: latex\n\n   SECRET\n```",
    '`r if (!answers) "<!--"`\nSECRET\n`r if (!answers) "-->"`',
    '`r if (!answers) "::: {.content-hidden}"`\nSECRET\n`r if (!answers) ":::"`',
    "```{solution-start} one\n:hidden:\n```\nSECRET\n```{solution-end}\n```",
    "```{note}\n{% if false %}SECRET{% endif %}\n```",
    "```\n{% if page.answers %}SECRET{% endif %}\n```",
    "## Title [SECRET]{.hidden}",
    "## Key (part a){.hidden}\n\nSECRET\n\n## Next",
    "Key {.hidden}\n-----\n\nSECRET\n\nNext\n-----",
    "???\n<!--\n---\nSECRET\n-->\n---",
    '!!! note hidden "Key"\n    SECRET',
    "```{r}\n# A comment\n#| echo false\nSECRET\n```",
    "/// details | Key\n    attrs: {class: hidden}\n\nSECRET\n///",
    "/// note\n    type: tip\n    attrs:\n      id: a\n      class: 'wide hidden'\n\nSECRET\n///",
    "!!! hidden\n    SECRET\n\n    SECRET",
    "> [!hidden]\n> SECRET\nSECRET",
    "::: panel-tabset\n### R\nx\n\n### Key {.hidden}\nSECRET\n:::",
    "[a\nSECRET [b [c]]]{.hidden}",
    "[SECRET](https://example.org){.hidden} `SECRET`{.hidden} *SECRET*{: .hidden}",
    "![SECRET](secret.png){.hidden}",
    "SECRET\nSECRET\n{: .hidden}",
    '{: style="display:none"}\nSECRET',
    '<aside class="notes">SECRET</aside>',
    "<DIV CLASS='notes'>\n\nSECRET\n\n</DIV>",
    '<table style="DISPLAY : none"><tr><td>SECRET</td></tr></table>',
    "<ul><li hidden>a<ul><li>SECRET</ul>SECRET<li>b</ul>",
    '<img hidden alt="SECRET" src="secret.png">',
    '<pre hidden="">SECRET</pre> <code class="d-none">SECRET</code>',
    "<pre>a <b hidden>SECRET</b></pre>",
    "<h2 hidden>SECRET</h2>",
    "<my-answer hidden>SECRET</my-answer>",
    "<div hidden>`</div>` <!-- </div> --> SECRET</div>",
    '<section data-visibility="hidden">SECRET</section>',
    "<style>.key { display: none }</style>\n\n::: key\nSECRET\n:::",
    "\\note{SECRET {a} SECRET}",
    "\\ifanswers \\ifx a \\fi SECRET \\fi",
    "???\nSECRET\n\n## SECRET\n\n---",
    "---\nclass: center\nexclude: true\n\n## SECRET\n\n--\n\nSECRET\n\n---",
    '---\n\n## SECRET\n<!-- .slide: data-visibility="hidden" -->\nSECRET\n\n---',
    "---\n\nNote:\nSECRET\n\n---",
    "---\nanswer: SECRET\n---",
    '+++ {"slideshow": {"slide_type": "notes"}}\n\nSECRET\n\n+++',
    '<!-- #region tags=["remove-cell"] -->\nSECRET\n<!-- #endregion -->',
]
UNDECIDED = [
    '::: {.content-hidden when-meta="answers"}\nSECRET\n:::',
    '::: {.content-visible when-porfile="answers"}\nSECRET\n:::',
    '::: {.content-visible when-profile "answers"}\nSECRET\n:::',
    '::: {.content-hidden when-format="htlm"}\nSECRET\n:::',
    "```{only} html and not student\nSECRET\n```",
    "```{ifconfig} release in ('staff',)\nSECRET\n```",
    "{% if site.answers %}\nSECRET\n{% else %}\nSECRET\n{% endif %}",
    "{% unless late %}SECRET{% endunless %}",
    "{% for answer in site.data.key %}SECRET{% endfor %}",
]
SLIPS = [
    *(
        f"{opener}\nSECRET\n:::"
        for opener in (
            *("::: hiden", "::: Hidden", "::: {hidden}", "::: {.hidden", "::: .hidden}", "::: hid"),
            *(":: hidden", ": {.hidden}", ";;; hidden", "Text ::: hidden", "::: {.Notes}"),
            *("::: content-hiden", "::: {.darft}", '::: {.content-visibel when-format="pdf"}'),
        )
    ),
    ":: hidden\nSECRET\n::",
    "::: hidden\n:::\nSECRET\n:::",
    ":::: hidden\n:: tip\na\n:::\n\n## SECRET\n::::",
    *(f"## Key {slip}\n\nSECRET\n\n## Next" for slip in ("{.Hidden}", "{hidden}", "{.hidden")),
    "[SECRET]{.hiden}",
    "```{onyl} latex\nSECRET\n```",
    "```\n::: hidden\nSECRET\n:::",
    "::: problem\n```\nQ: What is 2 + 3?\nA: 5\nStep: SECRET\n:::",
    *(f"``{{r, echo=FALSE}}\nSECRET\n\nSECRET\n{closer}" for closer in ("``", "```")),
    *(f"Q: Sum?\nA: 5\n\n{name}: SECRET\n\n## Next" for name in ("Mistake", "Tolerance")),
    "Q: Which?\nChoice: This\nCorrect: SECRET\n\n::: note\nA note.\n:::",
    *(f"::: {name}\nQ: Sum?\nA: 5\nStep: SECRET\n:::" for name in ("note", "mine", "columns")),
    "::: tip\nNever closed.\n\n## Sums\n\nQ: Sum?\nA: 5\nStep: SECRET\n\n## Next",
    "\\::: hidden\nSECRET\n\\:::",
    "\\:\\:\\: {.hidden}\n\\::: note\nSECRET\n\\:::\nSECRET\n\\:\\:\\:",
    'It is `r if (FALSE) "SECRET"` and `r ifelse(answers, "SECRET", "")`.',
    'It is `{python} "SECRET" if answers else ""`.',
    "<div hiden>SECRET</div>",
    "```{r ehco=FALSE}\nSECRET\n```",
    "{% fi site.answers %}\nSECRET\n{% endif %}",
    "Q: What is 2 + 3?\nA: 5\nStep: SECRET\n:::",
]
ORDINARY = [
    *(f"::: {name}\nSHOWN\n:::" for name in ("note", "nodes", "drift", "content-wide", "mine")),
    "::: solution\nSHOWN\n:::",
    "::: tip Hidden variables\nSHOWN\n:::",
    "::: {#hidden}\nSHOWN\n:::",
    '::: {.callout-note title="The hidden state"}\nSHOWN\n:::',
    "::: problems\nSHOWN\n:::",
    "Note: SHOWN\n\n---\n\nNotes: SHOWN",
    "Note:\n\n- SHOWN",
    "!!! notes\n    SHOWN",
    "??? tip\n    SHOWN",
    "## Hidden units {#hidden}\n\nSHOWN",
    "## Notes {.notes}\n\nSHOWN",
    "<!--\n???\n{% if a %}\n-->\nSHOWN",
    "C:\\iface SHOWN",
    "Q: SHOWN?\nA: SHOWN\n\n## Next\n\nMistake: SHOWN",
    "X <-- Z --> Y SHOWN $X$ <-- $U_1$ <-- V --> $Y$, and a <--> SHOWN --> b",
    "x <-- SHOWN <!-- a -->",
    "[<-- SHOWN](https://example.org) [SHOWN -->](https://example.org)",
    "\\::: note\nSHOWN\n\\:::",
    '`r mean(SHOWN)`, `r code("ifelse(SHOWN)")` and `if (a) "SHOWN"`',
    "{/*,SHOWN} and `{/* SHOWN */}`",
    "``{r} SHOWN``",
    "/// note\n    attrs: {class: wide}\n\nSHOWN\nclass: hidden\n///",
    "Term\n: hidden SHOWN",
    "States are {hidden, SHOWN}, and a <b if hidden SHOWN.",
    '<span class="comment" aria-hidden="true" style="opacity: 0.5">SHOWN</span>',
    "<style>@media print { .a { display: none } }</style>\n\n[SHOWN]{.a}",
    "```{r notes, comment=''}\nSHOWN\n```",
    "```{code-cell}\n:tags: [remove-output]\nSHOWN\n```",
    "```\n{% if a %}SHOWN{% endif %}\n???\nSHOWN\n<p hidden>SHOWN</p>\n```",
    "`{% if SHOWN %}` and `::: hidden` SHOWN",
    "---\nExclude: SHOWN outliers\n\nSHOWN",
    '+++ {"tags": ["hide-cell"]}\n\nSHOWN',
]


@pytest.mark.parametrize("passage", PRIVATE + UNDECIDED + SLIPS)
def test_a_private_passage_is_withheld_and_listed(passage):
    rendered, text = published(between(passage), {"secret.png": ""})
    assert "secret" not in repr(rendered).lower()
    assert "Before." in text
    assert "After." in text
    assert all(3 <= one.line <= 3 + passage.count("\n") for one in rendered.withheld)
    assert rendered.withheld


@pytest.mark.parametrize("passage", UNDECIDED + SLIPS)
def test_a_slip_or_an_undecided_condition_is_reported(passage):
    assert published(between(passage))[0].diagnostics


@pytest.mark.parametrize(
    "comment",
    [
        "<! -- SECRET -->",
        "< !-- a\n\nSECRET -- >",
        "<-- SECRET -->",
        "a {/* b\n\nSECRET */}",
        "a <-- SECRET --> b",
        "a <-- b\nSECRET --> c",
        "<-- a\n\n::: note\nSECRET\n:::\n-->",
    ],
)
def test_a_mangled_or_mdx_comment_is_removed(comment):
    rendered, text = published(between(comment))
    assert "SECRET" not in repr(rendered)
    assert "After." in text


@pytest.mark.parametrize("passage", ORDINARY)
def test_ordinary_text_loses_nothing(passage):
    rendered, text = published(between(passage))
    assert text.count("SHOWN") == passage.count("SHOWN")
    assert rendered.withheld == ()


def test_each_passage_is_listed_once_and_later_lines_still_count():
    rendered, _ = published(
        "{% if false %}\na\n{% endif %}\n\n::: notes\n[b]{.hidden}\n:::\n\n<!-- c -->\n$\\x$"
    )
    assert [(one.line, one.reason) for one in rendered.withheld] == [
        (1, "Its condition leaves it out."),
        (5, "It is a speaker's note."),
    ]
    assert [one.line for one in rendered.diagnostics] == [10]


@pytest.mark.parametrize("front", ["type: slide", "revealOptions: {}", "format: revealjs"])
def test_note_opens_a_speakers_note_in_reveal_slides(front):
    _, text = published(f"---\n{front}\n---\n\nOne\n\nNote: SECRET\n\nSECRET\n\n---\n\nTwo")
    assert text == "One Two"


@pytest.mark.parametrize(
    ("source", "defaults"),
    [
        ("```{asis}\nSECRET\n```\n\n```{note}\nShown.\n```", {"echo": False}),
        ("```{r, echo=TRUE}\nSECRET\n```\n\nShown.", {"include": False}),
        ("```{r}\nopts_chunk$set(echo=T, include=F)\n```\n```{r}\nSECRET\n```\nShown.", {}),
        ("---\nexecute:\n  include: false\n---\n```{r echo=TRUE}\nSECRET\n```\nShown.", {}),
        ("---\nformat: revealjs\n---\n```{r}\nSECRET\n```\n```{r echo=TRUE}\nShown.\n```", {}),
        ("---\nformat: revealjs\n---\n```{r}\nShown.\n```", {"metadata": {"echo": "true"}}),
        ("Shown.\n\n```{r}\nknitr::knit_exit()\n```\n\nSECRET", {}),
    ],
)
def test_what_knitr_would_leave_out(source, defaults):
    _, text = published(source, **defaults)
    assert ("SECRET" in text, "Shown." in text) == (False, True)


def test_a_projects_profile_and_settings_reach_its_conditions(read):
    blocks = (
        'hidden when-profile="student"',
        'hidden when-meta="exam"',
        'visible when-meta="exam"',
    )
    texts = ("SECRET", "SECRET", "Shown.")
    page = read(
        "\n".join(map("::: {{.content-{}}}\n{}\n:::".format, blocks, texts)),
        {"_quarto.yml": "profile:\n  default: student\nexam: true\n"},
    )
    assert page.text == "Shown."
    assert [one.line for one in page.course.withheld] == [1, 4]


def test_a_solution_that_sphinx_shows_is_folded(read):
    page = read("```{solution-start} one\n```\nWorking\n```{solution-end}\n```\nAfter")
    assert page.html.endswith("<p>Working</p></details><p>After</p>")


@pytest.mark.parametrize(
    "include",
    [
        "```{include} _b.md\n:start-after: no such line\n```",
        "```{include} _b.md\n:end-befor: SECRET\n```",
        "```{include} _b.md\n:lines: one\n```",
        '--8<-- "_b.md:missing"',
    ],
)
def test_a_selection_that_cannot_be_followed_includes_nothing(read, include):
    page = read(include, {"_b.md": "a\nSECRET"})
    assert (page.text, [line for line, _ in page.warnings]) == ("", [1])


@pytest.mark.parametrize("part", ["task", "2", "2:2"])
def test_mdbook_includes_part_of_a_file(read, part):
    other = "<!-- ANCHOR: task -->\nShown.\n<!-- ANCHOR_END: task -->\nSECRET"
    assert read(f"{{{{#include _b.md:{part}}}}}", {"_b.md": other}).text == "Shown."


@pytest.mark.parametrize(
    "text",
    [
        "::: note\nA state may be\n:::\nhidden\n\nPUBLIC",
        "::: note Hidden variables\nPUBLIC\n:::",
        "::: question\nQ: Why?\nA: PUBLIC\n:::",
        "::: instructions\nPUBLIC\n:::",
    ],
)
def test_blocks_that_only_resemble_a_slip_are_shown(text):
    assert "PUBLIC" in published(text)[1]
