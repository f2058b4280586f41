"""Whether a block's, a span's or a section's attributes keep it from students."""

from studyguide.course.markdown.attributes import Attributes

_HIDDEN = frozenset({"hidden", "d-none", "comment", "remove-cell", "draft"})


def is_hidden(attributes: Attributes) -> bool:
    classes, options = attributes.classes, attributes.options
    if "content-hidden" in classes:
        return _conditions_hold(options)
    if "content-visible" in classes:
        return not _conditions_hold(options)
    return (
        not _HIDDEN.isdisjoint(classes)
        or options.get("visibility") == "hidden"
        or "display:none" in options.get("style", "").replace(" ", "")
    )


def _conditions_hold(options: dict[str, str]) -> bool:
    """Quarto's conditions, for a web page with no profile or metadata set."""
    return all(
        (key.endswith("-format") and value.startswith("html")) == key.startswith("when-")
        for key, value in options.items()
        if key.startswith(("when-", "unless-"))
    )
