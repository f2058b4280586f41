"""What a server needs to know before it starts."""

from dataclasses import dataclass, field
from importlib.resources import files
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from studyguide.fingerprints import fingerprint

BUNDLED_COURSE = Path(str(files("studyguide.content"))).resolve()
MAX_STUDENTS = 100_000
MAX_MEGABYTES = 10_000
WRITES_PER_MINUTE = 3000


@dataclass(frozen=True, slots=True)
class Settings:
    folder: Path
    course_id: str  # names the store: the `id` in course.toml, or else a name like the folder's
    data: Path  # this course's own data folder
    cache: Path  # holds only what can be rebuilt
    browser_key: str = ""  # for browsers' storage, where the course id alone would not be unique
    host: str = "127.0.0.1"
    public_url: str | None = None
    database_url: str | None = None
    passcode: str | None = field(default=None, repr=False)
    max_students: int = MAX_STUDENTS
    max_megabytes: int = MAX_MEGABYTES
    writes_per_minute: int = WRITES_PER_MINUTE

    @property
    def course_cache(self) -> Path:
        """The folder of rendered lectures, which `check` and the server share."""
        return self.cache / "courses" / fingerprint(str(self.folder))

    @property
    def storage_key(self) -> str:
        """The name under which browsers keep this course's things."""
        return self.browser_key or self.course_id

    @property
    def editable(self) -> bool:
        """Whether the editor may write. An upgrade would overwrite an installed bundled course."""
        return not self.folder.is_relative_to(Path(__file__).resolve().parent)

    @property
    def local_only(self) -> bool:
        """Whether only this machine can reach the site."""
        return self.public_url is None and is_loopback(self.host)

    @property
    def root(self) -> str:
        """The path that the site is served under, with no slash at the end."""
        return urlsplit(self.public_url or "").path

    @property
    def public_origin(self) -> str | None:
        return self.public_url and self.public_url.removesuffix(self.root)

    @property
    def login_url(self) -> str | None:
        """The public address, if a login works there: over https, or on this machine."""
        public = urlsplit(self.public_url or "")
        is_safe = public.scheme == "https" or is_loopback(public.hostname or "")
        return self.public_url if is_safe else None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
