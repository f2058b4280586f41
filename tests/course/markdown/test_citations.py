import pytest

from tests.course.reading import html_of

BIB = r"""
@string{jrss = "Journal of the Royal Society"}
@article{bayes,
  author = {Bayes, Thomas and Price, Richard}, year = 1763, journal = jrss,
  title = {An Essay on {$\chi^2$} \& <b>Chance</b>}, note = {SECRET}, url = {javascript:alert(1)}}
@book{broken, author = {Open
@online{many, author = {G{\"o}del, K. and von Mises, R. and Other, A.}, date = {1931-02},
  title = {Part 1}}
@article{unread, author = {Uncited, A.}, title = {No journal}, year = 2000}
"""
FILES = {"refs.bib": BIB}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("[@bayes]", "(Bayes and Price 1763)"),
        (
            "[see @bayes, pp. 3--4; @many]",
            "(see Bayes and Price 1763, pp. 3\N{EN DASH}4; Gödel et al. 1931)",
        ),
        ("[-@bayes]", "(1763)"),
        ("@bayes [p. 3] says", "Bayes and Price (1763, p. 3) says"),
        ("{cite}`bayes,many`", "(Bayes and Price 1763; Gödel et al. 1931)"),
        ("{cite:t}`many`", "Gödel et al. (1931)"),
        ("{cite:p}`{see}many{p. 2}`", "(see Gödel et al. 1931, p. 2)"),
        (":citet:`many`", "Gödel et al. (1931)"),
        (r"\citep[see][p.~2]{many}", "(see Gödel et al. 1931, p. 2)"),
        ("{% cite many %}", "(Gödel et al. 1931)"),
    ],
)
def test_a_citation_is_author_and_year(read, written, shown):
    lecture = read(written, FILES)
    assert lecture.cards[0].text == shown
    assert not lecture.course.diagnostics


def test_the_works_cited_are_listed_and_linked(read):
    lecture = read("## Card\n\n[@many; @bayes; @many]", FILES)
    card = lecture.cards[-1]
    assert (card.place.card, card.title) == ("references", "References")
    assert card.text == (
        "Thomas Bayes and Richard Price. An Essay on χ^2 & <b>Chance</b>. "
        "Journal of the Royal Society, 1763. URL: javascript:alert(1). "
        "K. Gödel, R. von Mises, and A. Other. Part 1. 1931."
    )
    assert 'href="/lectures/a#_ref-bayes"' in lecture.html
    assert 'id="_ref-bayes"' in lecture.html
    assert 'href="javascript' not in lecture.html


@pytest.mark.parametrize(
    "place", ["## References", "## Reading\n::: {#refs}\n:::", "## Reading\n```{bibliography}\n```"]
)
def test_the_list_goes_where_the_author_put_it(read, place):
    lecture = read(f"## Card\n\n[@many]\n\n{place}", FILES)
    assert len(lecture.cards) == 2
    assert "Part 1" in lecture.cards[1].text


def test_a_page_of_references_lists_what_students_see_cited(read):
    others = {
        "b.md": "[@many]\n\n::: hidden\n[@bayes]\n:::\n\n<!-- @bayes -->",
        "c.md": "---\ndraft: true\n---\n[@unread]",
    }
    lecture = read("# References\n\n::: {#refs}\n:::", FILES | others)
    assert lecture.text == "K. Gödel, R. von Mises, and A. Other. Part 1. 1931."
    assert "Bayes" not in html_of(lecture.course.by_slug["b"])
    assert not lecture.course.files


def test_nocite_lists_a_work_and_the_named_file_is_the_only_one_read(read):
    text = "---\nbibliography: refs.bib\nnocite: '@unread'\n---\n[@other]"
    lecture = read(text, FILES | {"more.bib": "@misc{other, title={T}}"})
    assert "A. Uncited. No journal. 2000." in lecture.text
    assert lecture.warnings == [
        (5, "The citation “other” shows as its key. It is not in refs.bib.")
    ]


def test_a_broken_entry_is_reported_where_it_is_cited(read):
    lecture = read("[@broken]", FILES)
    assert lecture.text == "(broken)"
    assert "Its entry in refs.bib cannot be read" in lecture.warnings[0][1]


def test_other_at_signs_stay_text(read):
    text = "Ask @someone or me@many.org"
    lecture = read(f"## {text}\n{text}", FILES)
    assert (lecture.text, lecture.warnings) == (text, [])
    assert lecture.cards[0].place.card == "ask-someone-or-me-many-org"


def test_a_comment_within_a_citation_stays_hidden(read):
    assert "SECRET" not in read("[@many <!-- SECRET -->] [@many %%SECRET%%]", FILES).html


def test_abbreviations_cannot_make_an_entry_vast(read):
    doubling = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(40))
    bib = f'@string{{s0 = "ab"}}\n{doubling}@labels{{k, title = "T" # s40, year = 1}}'
    assert read("[@k]", {"r.bib": bib}).cards[0].text == "(T 1)"


def test_a_doi_in_place_of_a_key_is_a_link(read):
    lecture = read("[@10.1000/abc] [](doi:10.1000/abc)")
    assert lecture.html.count('href="https://doi.org/10.1000/abc"') == 2
    assert not lecture.course.diagnostics
