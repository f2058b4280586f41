"""The export, imported by Anki's own code."""

import anki.lang
import pytest
from anki.collection import Collection, ImportCsvRequest
from anki.consts import MODEL_CLOZE

FLASHCARDS = r"""# Beta:: "shapes"

$\newcommand{\E}{\mathbb{E}}$

## Moments

```values
half = 1 / 2
```

::: flashcards
Q: Waht is $\E[\mu]$ when $a < b$?
A: $$\prior{\frac{a}{a+b}}$$

Q: #1: "tab	and quote" `<b>`?
A: \val{half}

![A curve](curve.png)
:::
"""


@pytest.fixture
def language():
    return "en"


@pytest.fixture
def collection(tmp_path, language):
    anki.lang.set_lang(language)
    collection = Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def import_from(collection, tmp_path):
    def import_(client):
        file = tmp_path / "anki.txt"
        file.write_bytes(client.get("/progress/anki.txt").content)
        metadata = collection.get_csv_metadata(str(file), None)
        collection.import_csv(ImportCsvRequest(path=str(file), metadata=metadata))
        return [collection.get_note(note) for note in sorted(collection.find_notes(""))]

    return import_


def test_importing_again_updates_the_text_and_keeps_reviews(
    collection, import_from, write_course, make_client
):
    folder = write_course(
        {"course.toml": 'title = "Stats"', "beta.md": FLASHCARDS, "curve.png": ""}
    )
    client = make_client(folder)
    maths, awkward = import_from(client)
    assert r"\(\mathbb{E}[\mu]\) when \(a &lt; b\)?" in maths["Front"]
    assert r"\frac{a}{a+b}" in maths["Back"]
    assert not any(ours in maths["Back"] for ours in ("katex", "prior", "htmlClass"))
    assert "<code>&lt;b&gt;</code>" in awkward["Front"]
    assert "0.5" in awkward["Back"]
    assert 'src="http://localhost/files/curve.png' in awkward["Back"]
    (card,) = maths.cards()
    assert collection.decks.name(card.did).split("::")[0] == "Stats"
    assert collection.decks.name(card.did).count("::") == 1
    card.start_timer()
    collection.sched.answerCard(card, 3)

    (folder / "beta.md").rename(folder / "renamed.md").write_text(
        FLASHCARDS.replace("Waht", "What")
    )
    client.app.state.site.refresh()
    updated = import_from(client)
    assert [note.id for note in updated] == [maths.id, awkward.id]
    assert "What is" in updated[0]["Front"]
    assert updated[0].cards()[0].reps == 1


@pytest.mark.parametrize(
    ("language", "basic"), [("en", "Basic"), ("de", "Einfach"), ("es", "Básico"), ("ja", "基本")]
)
def test_notes_are_of_the_plain_type_in_any_language(
    collection, import_from, write_course, make_client, basic
):
    cloze = next(one for one in collection.models.all() if one["type"] == MODEL_CLOZE)
    collection.models.set_current(cloze)
    notes = import_from(make_client(write_course({"beta.md": FLASHCARDS})))
    assert [note.note_type()["name"] for note in notes] == [basic, basic]


def test_commands_that_only_katex_knows_are_rewritten(import_from, write_course, make_client):
    flashcard = r"""
::: flashcards
Q: Where does $\bm{x}$ live, if `\(\R\)` is code?
A: In $\R \Rightarrow \Rho$, at $$\argmax_x f < 1 \text{ (95\%)}$$
:::
"""
    (note,) = import_from(make_client(write_course({"a.md": f"## Card\n{flashcard}"})))
    assert r"\(\boldsymbol{x}\) live, if <code>\(\R\)</code>" in note["Front"]
    assert r"\(\mathbb{R} \Rightarrow \mathrm{P}\)" in note["Back"]
    assert r"\[\operatorname*{arg\,max}_x f &lt; 1 \text{ (95%)}\]" in note["Back"]


def test_the_whole_bundled_course_goes_in_once(import_from, client):
    size = len(client.app.state.site.deck.by_id)
    assert len(import_from(client)) == len(import_from(client)) == size > 0


def test_two_courses_with_the_same_flashcard_do_not_collide(import_from, write_course, make_client):
    for name in ("one", "two"):
        notes = import_from(make_client(write_course({"beta.md": FLASHCARDS}, name=name)))
    assert len(notes) == 4


def test_each_blank_of_a_cloze_is_a_card(write_course, make_client, import_from):
    cloze = r"Q: The {{c1::mean}} is $\frac{\blank{777}}{n}$."
    folder = write_course({"a.md": f"::: flashcards\n{cloze}\n:::\n"})
    first, second = (note.cards() for note in import_from(make_client(folder)))
    assert len(first) == len(second) == 1
    assert "mean" not in first[0].question()
    assert r"\(\frac{{\fbox{?}}}{n}\)" in second[0].question()
    assert r"\boxed{777}" in second[0].answer()
