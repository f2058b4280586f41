"""Writing a lecture's title where the lecture already has it."""

import json
import re

from studyguide.authoring.refusals import EditError
from studyguide.course.front_matter import read_front_matter

LONGEST = 200
_SETTING = re.compile(r"^title[ \t]*[:=].*(?:\n[ \t]+\S.*)*", re.MULTILINE | re.IGNORECASE)
_NEEDS_NO_QUOTES = re.compile(r"[^\W\d_][\w ,'’()?!.&/-]*")


def checked(typed: str) -> str:
    title = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", typed).split())
    if not 0 < len(title) <= LONGEST:
        raise EditError(f"Give the lecture a title of up to {LONGEST} characters.")
    return title


def new_lecture(title: str, draft: bool) -> str:
    settings = f"title: {_yaml(title)}\n" + "draft: true\n" * draft
    return f"---\n{settings}---\n\n## Introduction\n\nEach `##` section is a card.\n"


def retitled(text: str, old: str, new: str) -> str:
    matter = read_front_matter(text)
    head, body = text.removesuffix(matter.body), matter.body
    is_toml = head.lstrip().startswith("+++")
    setting = f"title = {_quoted(new)}" if is_toml else f"title: {_yaml(new)}"
    if found := _SETTING.search(head):
        head = head[: found.start()] + setting + head[found.end() :]
    # A heading that was the title would become a card of its own if it kept the old words.
    heading = re.compile(rf"^(# +|% +|(?=.*\n=+ *$)){re.escape(old)}(?= *(?:\{{.*\}}|#*) *$)", re.M)
    body, headings = heading.subn(lambda line: line[1] + new, body, count=1)
    if found or headings:
        return head + body
    if not head:
        return f"---\n{setting}\n---\n\n{body}"
    opened = head.index("\n", len(head) - len(head.lstrip())) + 1
    return f"{head[:opened]}{setting}\n{head[opened:]}{body}"


def _yaml(title: str) -> str:
    return title if _NEEDS_NO_QUOTES.fullmatch(title) else _quoted(title)


def _quoted(title: str) -> str:
    return json.dumps(title, ensure_ascii=False)  # a JSON string is a YAML and a TOML string too
