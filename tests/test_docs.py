"""The manual names every command and option, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
import typer

from studyguide.cli import app

ROOT = Path(__file__).parents[1]
COMMANDS = typer.main.get_command(app).commands
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    """Without code, where examples link to files that are not ours."""
    return re.sub(r"(?s)(`+).+?\1", "", page.read_text())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    manual = (ROOT / "docs/deploying.md").read_text()
    assert f"`studyguide {name} " in manual
    for parameter in COMMANDS[name].params:
        for word in [*parameter.opts, parameter.envvar or ""]:
            if word.startswith(("--", "STUDYGUIDE_")):
                assert f"`{word}`" in manual


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
