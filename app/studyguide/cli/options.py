"""The options that commands share, and the settings they stand for."""

import re
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

from platformdirs import user_cache_path, user_data_path
from typer import Argument, Option

from studyguide.course.folder.config import course_id
from studyguide.fingerprints import digest
from studyguide.settings import BUNDLED_COURSE, Settings

_PUBLIC_URL = re.compile(
    r"(https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?)((?:/[a-z\d._~+@-]+)*)/?",
    re.IGNORECASE | re.ASCII,
)


class UsageError(Exception):
    """Ends a command with one sentence."""


def option(name: str, help: str, **limits: Any) -> Any:
    variable = "STUDYGUIDE_" + name.upper().replace("-", "_")
    return Option(f"--{name}", envvar=variable, help=help, **limits)


CourseArgument = Annotated[
    Path | None,
    Argument(envvar="STUDYGUIDE_COURSE", help="A folder of Markdown. Default: the bundled course."),
]
Data = Annotated[Path | None, option("data", "Where progress is kept. Default: your data folder.")]
DatabaseUrl = Annotated[str | None, option("database", "A postgresql:// URL. Default: SQLite.")]
PublicUrl = Annotated[str | None, option("public-url", "The address that students use.")]


def course_folder(course: Path | None) -> Path:
    folder = (course or BUNDLED_COURSE).expanduser()
    if not folder.exists():
        raise UsageError(f"There is no folder {course}; `studyguide init {course}` makes one.")
    if not folder.is_dir():
        raise UsageError(f"{course} is a file; give the folder that holds your lectures.")
    # Not resolved: a deployment may point a symbolic link at each new version.
    return folder.absolute()


def settings_for(
    course: Path | None,
    data: Path | None,
    database: str | None,
    public_url: str | None = None,
    **others: Any,
) -> Settings:
    """Settings from the options. `stores.open_store` then settles which store is the course's."""
    folder = course_folder(course)
    identifier = course_id(folder.resolve())
    root = (data or user_data_path("studyguide")).expanduser().absolute()
    return Settings(
        folder=folder,
        course_id=identifier,
        data=root / data_folder_name(identifier),
        cache=user_cache_path("studyguide"),
        database_url=database,
        public_url=_public_url(public_url) if public_url else None,
        **others,
    )


def data_folder_name(identifier: str) -> str:
    """The name itself, if every file system allows it."""
    if re.fullmatch(r"\w[\w .-]{0,59}", identifier):
        return identifier
    return digest(identifier)[:16]


def _public_url(url: str) -> str:
    """In one spelling: a small-letter host, no usual port, and no slash at the end."""
    found = _PUBLIC_URL.fullmatch(unquote(url))
    if not found or {".", ".."} & set(found[2].split("/")):
        raise UsageError(
            "--public-url needs an address like https://study.example or "
            f"https://example.edu/~me/course/, with only a-z, 0-9 and . _ ~ - in its path, "
            f"not {url}."
        )
    origin = found[1].lower()
    usual_port = ":443" if origin.startswith("https") else ":80"
    return origin.removesuffix(usual_port) + found[2]
