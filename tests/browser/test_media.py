"""Frames and sound within a lecture."""

import io
import wave

from playwright.sync_api import expect

from tests.browser.audit import assert_accessible


def silence():
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(32000))
    return sound.getvalue()


def test_a_frame_loads_only_when_asked_for_and_a_sound_plays(page, serve, write_course):
    text = '# $\\chi^2$\n\n<iframe src="https://graphs.example/g" title="A graph"></iframe>\n\n'
    folder = write_course(
        {"a.md": f"{text}![A tone](s.wav)", "course.toml": 'embed_hosts = ["graphs.example"]'}
    )
    (folder / "s.wav").write_bytes(silence())
    asked = []

    def answer(route):
        asked.append(route.request.url)
        route.fulfill(body="<p>Framed</p>", content_type="text/html")

    page.route("https://graphs.example/**", answer)
    page.goto(f"{serve(folder).url}/lectures/a")
    expect(page.locator("h1 .katex")).to_be_visible()
    assert_accessible(page)
    size = page.locator(".remote-frame").bounding_box()["height"]
    assert not asked

    page.get_by_role("link", name="A graph").click()
    expect(page.frame_locator("iframe").get_by_text("Framed")).to_be_visible()
    assert page.locator(".remote-frame").bounding_box()["height"] == size
    assert (
        page.locator("audio").evaluate("async (it) => { await it.play(); return it.duration }") == 2
    )
