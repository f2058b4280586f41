"""Reads an image out of the notebook or the page that it is embedded in."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from studyguide.course.folder import files
from studyguide.course.notebooks.bundles import Images
from studyguide.course.notebooks.reading import read_notebook
from studyguide.course.outputs import holder_of
from studyguide.course.results.html_twin import read_html


def embedded_image(folder: Path, path: str) -> bytes | None:
    """Images are read when they are asked for, since a book's would fill the server's memory."""
    holder = holder_of(path)
    try:
        status = files.inside(folder, holder).stat()
        return _images(folder, holder, (status.st_mtime_ns, status.st_size)).get(path)
    except (OSError, files.SourceError):
        return None


@lru_cache(maxsize=8)
def _images(folder: Path, holder: str, _version: tuple[int, int]) -> Mapping[str, bytes]:
    if files.is_notebook(holder):
        return read_notebook(folder, holder)[1].contents
    images = Images(holder)
    read_html(files.read_stored(folder / holder), str, images)
    return images.contents
