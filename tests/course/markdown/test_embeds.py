"""Other notes, video, audio and frames within a lecture."""

import pytest

DEFS = "# Defs\n\n## Variance\n\nSpread.\n\n### More\n\nSquared.\n\n"
DEFS += "## Mode\n\nCommonest. ^def1\n\nOther."
HOSTS = {"course.toml": 'embed_hosts = ["www.youtube-nocookie.com", "www.desmos.com"]'}


@pytest.mark.parametrize(
    ("target", "shown"),
    [
        ("Defs#Variance", "VarianceSpread. MoreSquared. Defs › Variance"),
        ("Defs#^def1", "Commonest. Defs"),
        ("Defs", "DefsVarianceSpread. MoreSquared. ModeCommonest. Other. Defs"),
    ],
)
def test_an_embedded_note_shows_in_place_and_takes_no_cards_address(read, target, shown):
    lecture = read(f"## Card\n\n![[{target}]]\n\n## Variance", {"x/Defs.md": DEFS})
    assert lecture.text == shown
    assert [card.place.card for card in lecture.cards] == ["card", "variance"]
    assert not lecture.course.diagnostics
    assert "def1" not in lecture.course.by_slug["x-defs"].cards[-1].text


PRIVATE = [
    "::: hidden\n\n## Key\n\nSECRET ^key\n\n:::",
    "# Answers {.hidden}\n\n## Key\n\nSECRET ^key\n\n",
    "%%\n\n## Key\n\nSECRET ^key\n\n%%",
    "<!--\n\n## Key\n\nSECRET ^key\n\n-->",
    "<div hidden>\n\n## Key\n\nSECRET ^key\n\n</div>",
    "{% if false %}\n\n## Key\n\nSECRET ^key\n\n{% endif %}",
    "::: problem\nQ: Why?\n## Key\nA: 1\nStep: SECRET ^key\n\n:::",
    "---\ndraft: true\n---\n## Key\nSECRET ^key",
]


@pytest.mark.parametrize("note", PRIVATE)
def test_no_embed_or_include_reaches_into_what_is_withheld(read, note):
    text = "![[b]]\n\n![[b#Key]]\n\n![[b#^key]]\n\n```{include} b.md\n:lines: 3-5\n```"
    lecture = read(text, {"b.md": note})
    assert "SECRET" not in lecture.html
    assert lecture.warnings


@pytest.mark.parametrize("settings", ['{"excluded": ["x"]}', '{"included": ["a.md"]}'])
def test_a_note_that_is_not_published_is_not_embedded(read, settings):
    lecture = read(
        "![[b]]",
        {"x/b.md": "SECRET", ".obsidian/publish.json": settings, "course.toml": 'order = ["a.md"]'},
    )
    assert "SECRET" not in lecture.html


def test_an_embedded_notes_flashcards_remain_its_own(read):
    lecture = read("![[b]]", {"b.md": "::: flashcards\nQ: Why?\nA: So.\nId: why\n:::"})
    assert [card.place.lecture for card in lecture.course.flashcards] == ["b"]
    assert not lecture.course.diagnostics


def test_notes_that_embed_each_other_end(read):
    lecture = read("One\n\n![[b]]", {"b.md": "Two\n\n![[a]]"})
    assert lecture.text.startswith("One Two")
    assert not lecture.errors


def test_a_sized_image_and_a_highlight(read):
    lecture = read("![[plot one.png|200]] ==marked==", {"att/plot one.png": ""})
    assert 'src="/files/att/plot%20one.png"' in lecture.html
    assert "width:200px" in lecture.html
    assert "<mark>marked</mark>" in lecture.html


@pytest.mark.parametrize(
    "text",
    [
        "![A demo](v.mp4)",
        "![[v.mp4]]",
        "{{< video v.mp4 >}}",
        '<video src="v.mp4" autoplay></video>',
        '<video controls>\n  <source src="v.mp4" type="video/mp4">\n  No support.\n</video>',
        "```{video} v.mp4\n```",
        "```{figure} v.mp4\n```",
    ],
)
def test_a_video_file_plays(read, text):
    lecture = read(text, {"v.mp4": ""})
    assert '<video class="player" src="/files/v.mp4" controls' in lecture.html
    assert "autoplay" not in lecture.html
    assert (lecture.text, lecture.course.files) == ("", {"v.mp4"})
    assert not lecture.course.diagnostics


def test_sound_captions_and_what_is_hidden_or_missing(read):
    text = '![](s.mp3)\n\n<video src="v.mp4"><track src="v.vtt"></video>\n\n'
    text += '<video hidden><source src="key.mp4"></video>\n\n![](no.mp4)'
    lecture = read(text, dict.fromkeys(("s.mp3", "v.mp4", "v.vtt", "key.mp4"), ""))
    assert '<audio class="player" src="/files/s.mp3"' in lecture.html
    assert lecture.course.files == {"s.mp3", "v.mp4", "v.vtt"}
    assert lecture.has_error(7, "The video “no.mp4”")


@pytest.mark.parametrize(
    "text",
    [
        '<iframe src="https://www.youtube.com/embed/abcdefghijk"></iframe>',
        "{{< video https://youtu.be/abcdefghijk >}}",
        "{{< youtube abcdefghijk >}}",
        "![](https://www.youtube.com/watch?v=abcdefghijk)",
        ":::{iframe} https://www.youtube-nocookie.com/embed/abcdefghijk\n:::",
    ],
)
def test_a_frame_from_an_allowed_host_waits_to_be_asked_for(read, text):
    lecture = read(text, HOSTS)
    assert 'data-frame="https://www.youtube-nocookie.com/embed/abcdefghijk"' in lecture.html
    assert "<iframe" not in lecture.html
    assert not lecture.course.diagnostics


@pytest.mark.parametrize(
    "address",
    [
        "https://www.desmos.com.example/x",
        "https://www.desmos.com@example.org/",
        "javascript:alert(1)",
    ],
)
def test_any_other_frame_is_at_most_a_link(read, address):
    lecture = read(f'<iframe src="{address}"></iframe> <a data-frame="{address}">x</a>', HOSTS)
    assert "data-frame" not in lecture.html
    assert 'href="javascript' not in lecture.html
    assert len(lecture.warnings) == 1


@pytest.mark.parametrize("text", ["> [!note]\n> %s", "- One\n  %s\n- Two", "See %s here.", "- %s"])
def test_an_embed_may_stand_within_other_text(read, text):
    lecture = read(text % "![[Defs#Variance|spread]]", {"Defs.md": DEFS})
    assert "Spread." in lecture.text
    assert ":::" not in lecture.text
    assert not lecture.course.diagnostics


def test_nothing_comes_from_a_lecture_that_awaits_its_release(read):
    note = "---\nrelease: 2999-01-01\n---\n## SECRET {#sec-key}\n[@k] ^key"
    files = {"b.md": note, "r.bib": "@misc{k, title={SECRET}}"}
    lecture = read("![[b]] ![[b#^key]] @sec-key [](b.md)\n\n::: {#refs}\n:::", files)
    assert "secret" not in lecture.html.lower()
    assert "/lectures/b" not in lecture.html
