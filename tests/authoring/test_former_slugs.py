import time

from studyguide.authoring.former_slugs import present_slug


def test_an_address_changed_on_disk_still_finds_its_lecture(make_client, write_course):
    folder = write_course({"1-a.md": "---\ntitle: Odds\nslug: first\n---\nText.", "b.md": "B"})
    client = make_client(folder)
    site = client.app.state.site

    def leads(former, slug):
        deadline = time.monotonic() + 15  # for the watcher
        while present_slug(site.database, site.course, former) != slug:
            assert time.monotonic() < deadline
            time.sleep(0.02)

    leads("a", "first")
    write_course({"1-a.md": "---\ntitle: Odds\nslug: second\n---\nText."})
    leads("first", "second")
    assert client.get("/lectures/first").url.path == "/lectures/second"
    write_course({"1-a.md": "---\ntitle: Odds\n---\nText."})
    leads("second", "a")
    (folder / "1-a.md").rename(folder / "1-c.md")
    leads("a", "c")
    leads("first", "c")
    write_course({"1-c.md": "---\ndraft: true\n---\nText."})
    leads("a", None)
