"""A working example of each block, for the editor's Insert menu."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def snippets() -> dict[str, dict[str, str]]:
    """Group, then label, then Markdown."""
    return tomllib.loads(Path(__file__).with_name("snippets.toml").read_text("utf-8"))
