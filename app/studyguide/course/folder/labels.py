"""Finds the names by which a lecture's parts can be referred to, without rendering it."""

import re

from studyguide.course.names import anchor_of, safe_id

_ID = re.compile(r"""\{[^{}\n]{0,200}?#(\w[\w:.-]*)|(?:\sid|<a name)=["']([\w:.-]+)["']""")
_LABEL = re.compile(
    r"\n\(([\w:. -]+)\)=|:(?:eq)?label:`([^`\n]+)`|[:|] ?(?:label|name): *([\w:.-]+)"
    r"|\\label\{([^{}\n]+)\}|\(\\#(eq:[\w:.-]+)\)|\$\$ *\(([\w:.-]+)\)"
    r"""|```\{\w+[ ,]+(?:label *= *)?["']?([\w-]+)["']? *[,}]"""  # a chunk of knitr's
)


def find_labels(text: str) -> dict[str, str]:
    """Each name, with its id in the page."""
    labels = {"".join(groups) for groups in _LABEL.findall("\n" + text)}
    ids = {"".join(groups) for groups in _ID.findall(text)}
    return {label: anchor_of(label) for label in labels} | {id_: safe_id(id_) for id_ in ids}
