"""Uploaded images, kept in an `images` folder beside their lecture."""

import re
from itertools import count
from pathlib import PurePosixPath

from studyguide.authoring import disk
from studyguide.authoring.editor import Editor
from studyguide.authoring.errors import EditError, TooLargeError
from studyguide.course.folder.files import is_image
from studyguide.course.names import slugify

MOST_BYTES = 10_000_000

_XML_PROLOGUE = rb"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg[^[>]*(?:\[.*?\])?\s*>)*+"
# By content, not by name: a file's suffix decides how it is served.
_OPENINGS = {
    ".png": rb"\x89PNG\r\n\x1a\n",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8[79]a",
    ".webp": rb"RIFF....WEBP",
    ".avif": rb"....ftypavi[fs]",
    ".svg": rb"(?:\xef\xbb\xbf)?" + _XML_PROLOGUE + rb"<svg\b",
}


def add_image(editor: Editor, lecture: str, name: str, content: bytes) -> str:
    """Store an image and return its link from `lecture`. None is overwritten or stored twice."""
    disk.locate(editor.folder, lecture)
    if len(content) > MOST_BYTES:
        raise TooLargeError(f"It is larger than the limit of {MOST_BYTES // 10**6} MB.")
    stem, suffix = slugify(PurePosixPath(name).stem)[:50] or "image", _suffix(content)
    with editor.locked():
        for number in count(1):
            link = f"images/{stem}{f'-{number}' if number > 1 else ''}{suffix}"
            file = disk.locate(editor.folder, str(PurePosixPath(lecture).parent / link), is_image)
            present = disk.read(file)
            if present is None:
                disk.write(file, content)
            if present in (None, content):
                break
    return link


def _suffix(content: bytes) -> str:
    for suffix, opening in _OPENINGS.items():
        if re.match(opening, content, re.DOTALL):
            return suffix
    raise EditError("It is not a PNG, JPEG, GIF, WebP, AVIF or SVG image.")
