"""The dates that put off publishing a page: Jekyll's, Hugo's and our own `release`."""

import re
from contextlib import suppress
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from studyguide.course.projects.project import Project

_MOMENT = re.compile(
    r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)?)?"
    r" *(Z|UTC|[+-]\d\d:?\d\d)?"
)
_IN_WORDS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y")


def read_moment(written: str, zone: str | tzinfo) -> datetime | None:
    """One that names no zone is in `zone`, or else in the server's."""
    with suppress(ValueError, OverflowError, OSError, ZoneInfoNotFoundError):
        moment = _parsed(written)
        local = (ZoneInfo(zone) if zone else None) if isinstance(zone, str) else zone
        return moment if moment.tzinfo else moment.replace(tzinfo=local).astimezone(local)
    return None


def withhold_if_early(project: Project, page: str, written: str, zone: str, now: datetime) -> None:
    moment = read_moment(written, zone)
    if moment and moment > now:
        project.withhold_until(page, moment)
    elif not moment and not any(int(year) < now.year for year in re.findall(r"\d{4}", written)):
        reason = f"Its date, “{written}”, cannot be read and may be to come. Write it year first."
        project.withhold([page], "draft", reason)


def _parsed(written: str) -> datetime:
    if found := _MOMENT.fullmatch(written):
        *numbers, offset = found.groups("")
        stamp = "{}-{:0>2}-{:0>2}T{:0>2}:{:0>2}:{:0>2}".format(*numbers)
        return datetime.fromisoformat(stamp + offset.replace("UTC", "Z"))
    for form in _IN_WORDS:
        with suppress(ValueError):
            return datetime.strptime(written.replace(",", ""), form)  # noqa: DTZ007
    raise ValueError(written)
