"""What can be known of a lecture without rendering it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from studyguide.course.folder.drafts import DraftMark
from studyguide.course.folder.front_matter import FrontMatter, read_front_matter
from studyguide.course.names import anchor_of, safe_id, slugify
from studyguide.fingerprints import fingerprint

_ID = re.compile(r"""\{[^{}\n]{0,200}?#(\w[\w:.-]*)|(?:\sid|<a name)=["']([\w:.-]+)["']""")
_LABEL = re.compile(
    r"\n\(([\w:. -]+)\)=|:(?:eq)?label:`([^`\n]+)`|[:|] ?(?:label|name): *([\w:.-]+)"
    r"|\\label\{([^{}\n]+)\}|\(\\#(eq:[\w:.-]+)\)|\$\$ *\(([\w:.-]+)\)"
)


@dataclass(frozen=True)
class Source:
    path: str
    text: str
    listed_as_draft: bool = False  # by the project, whatever its own front matter says

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.text)

    @cached_property
    def front_matter(self) -> FrontMatter:
        return read_front_matter(self.text)

    @cached_property
    def draft_mark(self) -> DraftMark | None:
        return self.front_matter.draft_mark

    @property
    def draft(self) -> bool:
        return self.listed_as_draft or self.draft_mark is not None

    @cached_property
    def own_slug(self) -> str:
        return slugify(self.front_matter.text("slug"))

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """Each name that can be referred to, and its id in the page."""
        labels = {"".join(groups) for groups in _LABEL.findall("\n" + self.text)}
        ids = {"".join(groups) for groups in _ID.findall(self.text)}
        return {label: anchor_of(label) for label in labels} | {id_: safe_id(id_) for id_ in ids}
