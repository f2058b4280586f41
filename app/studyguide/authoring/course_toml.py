"""Changes to the text of `course.toml` that leave its comments and layout as they were."""

import posixpath
import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from studyguide.authoring.errors import EditError
from studyguide.course.loading.ordering import named_by, normal

_TOKEN = re.compile(r"""(?P<entry>"(?:\\.|[^"\\])*"|'[^']*')|(?P<comment> *#.*)|\n""")


def with_order(text: str, paths: Sequence[str], renamed: Mapping[str, str] = {}) -> str:
    """Set `order`. A comment beside a file moves with it; one on a line of its own stays."""
    settings = parse(text)
    beside, above = _comments(settings.get("order"))
    beside = {renamed.get(path, path): comment for path, comment in beside.items()}
    lines = []
    for position, path in enumerate(paths):
        lines += above.pop(position, [])
        lines.append(f"{tomlkit.string(path).as_string()},{beside.pop(path, '')}")
    lines += [*(comment for comments in above.values() for comment in comments), *beside.values()]
    settings["order"] = tomlkit.array(
        "[\n" + "".join(f"  {line.strip()}\n" for line in lines) + "]"
    )
    return settings.as_string()


def names(entry: str, path: str) -> bool:
    """Whether an entry of `order` names this very file, rather than its folder."""
    return normal(entry) in (path, posixpath.splitext(path)[0])


def with_exams_following(text: str, old: str, new: str) -> str:
    """Keep a renamed lecture in each exam that lists it, by its name or by its folder's."""
    settings = parse(text)
    tables = settings.get("exams")
    for exam in tables if isinstance(tables, list) else ():
        entries = exam.get("lectures") if isinstance(exam, dict) else None
        if isinstance(entries, list) and named_by(list(map(str, entries)), [old]):
            for position, entry in enumerate(entries):
                if names(str(entry), old):
                    entries[position] = new
            if not named_by(list(map(str, entries)), [new]):
                entries.append(new)
    return settings.as_string()


def with_redirects(text: str, moved: Mapping[str, str]) -> str:
    """Add redirects, given as former slug -> slug. Older ones are updated, so none is a chain."""
    if not moved:
        return text
    settings = parse(text)
    redirects = settings.setdefault("redirects", tomlkit.table())
    for former, slug in list(redirects.items()):
        if former in moved.values():
            del redirects[former]
        elif slug in moved:
            redirects[former] = moved[slug]
    for former, slug in moved.items():
        if former not in moved.values():
            redirects[former] = slug
    return settings.as_string()


def parse(text: str) -> tomlkit.TOMLDocument:
    refusal = EditError("course.toml has a mistake in it. Mend that first, then try again.")
    try:
        settings = tomlkit.parse(text)
    except TOMLKitError:
        raise refusal from None
    order, redirects = settings.get("order", []), settings.get("redirects", {})
    if not (isinstance(order, list) and isinstance(redirects, dict)):
        raise refusal
    if not all(isinstance(entry, str) for entry in (*order, *redirects.values())):
        raise refusal
    return settings


def _comments(order: Array | None) -> tuple[dict[str, str], dict[int, list[str]]]:
    """The comments in `order`: those beside each entry, and those above each position."""
    beside: dict[str, str] = {}
    above = defaultdict(list)
    entry, position = None, 0
    for token in _TOKEN.finditer("" if order is None else order.as_string()):
        if token["entry"]:
            entry, position = tomllib.loads(f"entry = {token[0]}")["entry"], position + 1
        elif not token["comment"]:
            entry = None
        elif entry is None:
            above[position].append(token[0])
        else:
            beside[entry] = token[0]
    return beside, above
