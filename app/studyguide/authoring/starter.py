"""A new course folder: the short starter, or a copy of the bundled course."""

import re
import secrets
import shutil
from pathlib import Path

import tomlkit

from studyguide.settings import BUNDLED_COURSE

STARTER_COURSE = Path(__file__).with_name("starter_course")


class StarterError(Exception):
    """Why no course was made, as a sentence."""


def create(folder: Path, example: bool) -> None:
    try:
        _require_empty(folder)
        _copy(BUNDLED_COURSE if example else STARTER_COURSE, folder)
        _give_new_id(folder)
    except OSError as error:
        raise StarterError(f"Cannot make a course in {folder}: {error.strerror}.") from error


def _require_empty(folder: Path) -> None:
    # A fresh `git init` leaves only dot-files, and the course has none to overwrite them.
    if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise StarterError(
            f"{folder} is not empty. Choose a new folder, or use the notes that are there with: "
            f"studyguide serve {folder}"
        )


def _copy(source: Path, folder: Path) -> None:
    """Copy contents but not permissions, which in an installed package may be read-only."""
    folder.mkdir(parents=True, exist_ok=True)
    for entry in source.iterdir():
        if entry.name in ("__init__.py", "__pycache__"):  # these make the bundled course a package
            continue
        if entry.is_dir():
            _copy(entry, folder / entry.name)
        else:
            shutil.copyfile(entry, folder / entry.name)


def _give_new_id(folder: Path) -> None:
    """Write a random `id`. It keys the students' progress, so two copies must not share one."""
    file = folder / "course.toml"
    settings = tomlkit.parse(file.read_text("utf-8"))
    name = "-".join(re.findall("[a-z0-9]+", folder.resolve().name.lower()))[:40] or "course"
    settings["id"] = f"{name}-{secrets.token_hex(3)}"
    file.write_text(settings.as_string(), "utf-8")
