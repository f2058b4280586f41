"""The course folder on disk: what is in it, and reading it safely."""

import os
import posixpath
import re
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from studyguide.course import limits

MARKDOWN_SUFFIXES = (".md", ".qmd", ".rmd", ".markdown")
SOURCE_SUFFIXES = (*MARKDOWN_SUFFIXES, ".ipynb")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif")
_TOOL_FOLDERS = frozenset(
    {"node_modules", "__pycache__", "__MACOSX", "venv", "renv", "_site", "_build"}
)
_REPOSITORY_PAGES = frozenset(
    {"readme", "license", "licence", "changelog", "contributing", "code_of_conduct", "404"}
)
# Instructions for coding tools. In capitals only, since a lecture may well be about agents.
_TOOL_PAGES = re.compile(r"(?:.*/)?(?:AGENTS|CLAUDE|GEMINI)(?:\.local)?\.md")
# The only hidden files that are looked at, by the name of what holds them.
_HIDDEN_SETTINGS = {".obsidian": ("/publish.json", "/app.json"), ".mkdocsignore": ("",)}
_GITBOOK_ASSETS = ".gitbook/assets/"  # where GitBook keeps images and downloads
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)

_TICK_NS = 20_000_000

# Changes whenever a file does, even if its size and modification time are put back.
Stamp = tuple[int, int, int, int]


class SourceError(ValueError):
    """A file that cannot be used; the message is for its author."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def is_markdown(path: str) -> bool:
    return path.lower().endswith(MARKDOWN_SUFFIXES)


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def is_knitted(path: str) -> bool:
    """Whether Quarto or knitr runs its chunks."""
    return path.lower().endswith((".qmd", ".rmd"))


def is_source(path: str) -> bool:
    """Whether it is the kind of file that a lecture is written in."""
    return path.lower().endswith(SOURCE_SUFFIXES)


def is_image(path: str) -> bool:
    return path.lower().endswith(IMAGE_SUFFIXES)


def is_lecture(path: str) -> bool:
    """Whether it is a source, and no name in its path starts with an underscore or a dot."""
    return is_source(path) and not any(part.startswith(("_", ".")) for part in path.split("/"))


def is_about_repository(path: str) -> bool:
    """Whether it is a README, a licence or the like, which is no lecture unless it is listed."""
    is_usual = posixpath.splitext(path)[0].lower() in _REPOSITORY_PAGES or path == "SUMMARY.md"
    return is_usual or _TOOL_PAGES.fullmatch(path) is not None


def is_hidden(path: str) -> bool:
    return "/." in f"/{path}".replace(f"/{_GITBOOK_ASSETS}", "/")


def inside(folder: Path, relative: str) -> Path:
    """The real location of `relative`. Raises SourceError if a path or a link leads outside."""
    root = folder.resolve()
    try:
        path = (root / relative).resolve()
    except (OSError, RuntimeError, ValueError):
        raise SourceError("That is not a usable file name.") from None
    if not path.is_relative_to(root):
        raise SourceError("It is outside the course folder.")
    return path


def read_text(path: Path) -> str:
    """A source file, with plain line endings and composed accents."""
    data = _read_bytes(path, limits.FILE_BYTES)
    check_size(len(data))
    return _decoded(data)


def read_stored(path: Path) -> str:
    """A notebook or another file of results, which may be far larger than a text."""
    data = _read_bytes(path, limits.NOTEBOOK_BYTES)
    if len(data) > limits.NOTEBOOK_BYTES:
        raise SourceError(f"With its outputs, a file may be up to {limits.NOTEBOOK_BYTES:,} bytes.")
    return _decoded(data)


def _read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(most, os.fstat(file.fileno()).st_size) + 1)
    except OSError as error:
        raise SourceError(f"The file cannot be read: {error.strerror}.") from None


def _decoded(data: bytes) -> str:
    try:
        return tidy(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SourceError("The file is not UTF-8 text. Save it as UTF-8.", line) from None


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise SourceError(f"A file may be up to {limits.FILE_BYTES:,} bytes. Split it in two.")


def tidy(text: str) -> str:
    if "\0" in text:
        raise SourceError("The file is not UTF-8 text. Save it as UTF-8.")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def refuse_conflict(text: str) -> None:
    """Raises SourceError if a merge has left its markers in `text`."""
    if marker := _CONFLICT_MARKER.search(text):
        message = "This is a merge conflict. Keep one version, and delete the markers."
        raise SourceError(message, text.count("\n", 0, marker.start()) + 1)


def survey(folder: Path) -> tuple[dict[str, Stamp], dict[str, str]]:
    """Every file by its relative path, and why any other had to be passed over."""
    stamps: dict[str, Stamp] = {}
    refused: dict[str, str] = {}
    waiting = [""]
    while waiting:
        prefix = waiting.pop()
        try:
            entries = list(os.scandir(folder / prefix))
        except OSError as error:
            refused[prefix.rstrip("/") or "."] = f"The folder cannot be read: {error.strerror}."
            continue
        for entry in entries:
            for within in _HIDDEN_SETTINGS.get(entry.name, ()):
                stamps |= stamps_of(folder, [prefix + entry.name + within])
            if entry.name == ".gitbook" and _is_real_folder(folder, prefix + _GITBOOK_ASSETS):
                waiting.append(prefix + _GITBOOK_ASSETS)
            if entry.name.startswith((".", "~$")) or entry.name in _TOOL_FOLDERS:
                continue
            path = prefix + entry.name
            try:
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(path + "/")
                elif _is_usable(folder, path, entry):
                    stamps[path] = _stamp(entry.stat())
            except SourceError as error:
                refused[path.encode(errors="replace").decode()] = f"This is left out. {error}"
            except OSError:
                continue  # it went while we were looking
    return stamps, refused


def stamps_of(folder: Path, names: Iterable[str]) -> dict[str, Stamp]:
    """The stamp of each of these files that exists."""
    stamps = {}
    for name in names:
        with suppress(OSError):
            stamps[name] = _stamp((folder / name).stat())
    return stamps


def _is_real_folder(folder: Path, path: str) -> bool:
    """Whether it is a folder, and no link leads to it."""
    real = folder.resolve() / path
    return real.is_dir() and real.resolve() == real


def _stamp(status: os.stat_result) -> Stamp:
    # File times are coarse, so a file just written could be written again and look the same.
    now = time.time_ns()
    changed = now if abs(now - status.st_ctime_ns) < _TICK_NS else status.st_ctime_ns
    return status.st_mtime_ns, changed, status.st_size, status.st_ino


def _is_usable(folder: Path, path: str, entry: os.DirEntry[str]) -> bool:
    if path.encode(errors="replace").decode() != path:
        raise SourceError("Its name is not UTF-8 text.")
    if entry.is_symlink():
        target = inside(folder, path).relative_to(folder.resolve())
        if entry.is_dir():
            raise SourceError("Links to folders are not followed.")
        # Under another name, a draft or a dot-file could be served as it is.
        if any(part.startswith(".") for part in target.parts):
            raise SourceError("It is a link to a hidden file.")
        if is_source(target.name) and not _is_same_kind(target.name, path):
            raise SourceError("It is a link to a lecture's source.")
    return entry.is_file()


def _is_same_kind(one: str, other: str) -> bool:
    return (is_markdown(one), is_notebook(one)) == (is_markdown(other), is_notebook(other))
