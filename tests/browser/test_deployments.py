"""The two ways of serving other people that docs/deploying.md describes, under made-up names."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.test_data import grade, press
from tests.faults.proxy import https_in_front
from tests.servers import Server
from tests.study.driver import lecture

COURSE = {"odds.md": lecture("odds", range(4))}
IMAGE = b'<svg xmlns="http://www.w3.org/2000/svg"></svg>'


@pytest.fixture
def server(write_course, tmp_path):
    server = Server(write_course(COURSE), tmp_path / "data")
    yield server
    server.kill()


@pytest.fixture
def certificate(tmp_path):
    file = tmp_path / "site.pem"
    options = ["-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=study.test"]
    command = ["openssl", "req", *options, "-keyout", file, "-out", file]
    subprocess.run(command, check=True, capture_output=True)
    return file


def start_at(server, public_url):
    server.arguments = ["--public-url", public_url]
    server.start().url = public_url


def study_on_two_devices(server, laptop, phone):
    grade(laptop, server, 2)
    laptop.goto(f"{server.url}/progress/devices")
    press(laptop, "Make a link")
    link = laptop.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"{server.url}/join/")
    press(laptop, "Copy the link")
    phone.goto(link)
    press(phone, "Join")
    for device in (phone, laptop):  # the link's page moves on by itself, and would cancel a goto
        device.wait_for_url("**done=joined")
    assert len(phone.evaluate("fetch('/progress/export').then(r => r.json())")["reviews"]) == 2
    phone.goto(f"{server.url}/lectures/odds")


def test_a_room_over_plain_http(server, new_page):
    start_at(server, f"http://room.test:{server.port}")
    laptop, phone = new_page(), new_page()
    study_on_two_devices(server, laptop, phone)
    assert not phone.evaluate("isSecureContext")  # so it sends no Sec-Fetch-Site
    (server.folder / "odds.md").write_text("## Changed\n")
    expect(phone.locator(".card")).to_contain_text("Changed")

    link = server.run("login")
    assert laptop.goto(f"{server.url}/{link.split('/', 3)[3]}").status == 401
    laptop.goto(link, wait_until="commit")
    laptop.wait_for_url("http://127.0.0.1:*/instructor")
    assert laptop.goto(f"http://other.test:{server.port}/").status == 400


def test_behind_an_https_proxy(server, new_page, certificate):
    with https_in_front(server, certificate) as port:
        start_at(server, f"https://study.test:{port}")
        laptop, phone = new_page(ignore_https_errors=True), new_page(ignore_https_errors=True)
        study_on_two_devices(server, laptop, phone)

        laptop.goto(server.run("login"), wait_until="commit")
        laptop.wait_for_url(f"{server.url}/instructor")
        flags = [(cookie["secure"], cookie["httpOnly"]) for cookie in laptop.context.cookies()]
        assert flags == [(True, True)] * 2

        laptop.goto(f"{server.url}/instructor/edit/odds.md")
        source = laptop.get_by_role("textbox", name="Source")
        source.fill("## Changed\n\n")
        image = {"name": "a.svg", "mimeType": "image/svg+xml", "buffer": IMAGE + b" " * 3_000_000}
        laptop.locator("input[type=file]").set_input_files(image)
        laptop.wait_for_function("() => document.querySelector('textarea').value.includes('.svg')")
        source.press("Control+s")
        shown = phone.locator(".card img")
        expect(shown).to_be_attached()
