"""Picks, from the forms in which Jupyter stores each output, the one that we can best show."""

import base64
import binascii
import re
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape, unescape
from itertools import accumulate
from typing import Any

from nbformat import NotebookNode

from studyguide.course import limits
from studyguide.course.outputs import Output, Outputs, embedded_path

_IMAGE_TYPES = ("image/png", "image/jpeg", "image/svg+xml", "image/gif", "image/webp")
_DATA_ADDRESS = re.compile(r"data:(image/(?:png|jpeg|gif|webp|svg\+xml));base64,([\w+/=\n]+)")
_ESCAPE = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_MATHS = re.compile(r"\s*(?:\$|\\\[|\\begin\{(?!tab|enum|desc|longt))")
_SOURCE = re.compile(r"""<(img|iframe)\s[^<>]*?\bsrc=["']([^"']+)["']""", re.IGNORECASE)
_SCRIPTED = re.compile(r"<(?:script|iframe|canvas|video|audio|svg)\b", re.IGNORECASE)
_LIVE_TYPES = re.compile(r"plotly|vega|bokehjs_exec|holoviews_exec|widget-view")
_OBJECT = re.compile(r"\s*(?:<[^\n]*>|[\w.]+\(\.\.\.\))\s*")  # a name, in place of content
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:br|hr|img|col|input|meta|p|li|dd|dt|t[dhr])\b)[a-z]", re.IGNORECASE
)


class Images:
    """The images that are embedded in one file, by the path at which each is served."""

    def __init__(self, holder: str) -> None:
        self._holder = holder
        self.contents: dict[str, bytes] = {}

    def of_bundle(self, bundle: Mapping[str, Any]) -> Output | None:
        kind = next((kind for kind in _IMAGE_TYPES if kind in bundle), None)
        return self._add(kind, "".join(bundle[kind])) if kind else None

    def of_address(self, address: str) -> Output | None:
        found = _DATA_ADDRESS.match(address)
        return self._add(found[1], found[2]) if found else None

    def extracted(self, text: str, address_of: Callable[[str], str]) -> str:
        """`text` with an address in place of each image that is written out in it."""

        def moved(found: re.Match[str]) -> str:
            image = self._add(found[1], found[2])
            return address_of(image.body) if image else "damaged-image"

        return _DATA_ADDRESS.sub(moved, text)

    def _add(self, kind: str, data: str) -> Output | None:
        try:
            is_text = data.lstrip().startswith("<")
            content = data.encode(errors="replace") if is_text else base64.b64decode(data)
        except (binascii.Error, ValueError):
            return None
        path = embedded_path(self._holder, content, kind[6:].removesuffix("+xml"))
        self.contents[path] = content
        is_png = content.startswith(b"\x89PNG") and len(content) > 24
        return Output("image", path, "", *(struct.unpack(">II", content[16:24]) if is_png else ()))


def cell_outputs(stored: Sequence[NotebookNode], images: Images) -> Outputs:
    outputs: list[Output] = []
    for one in stored:
        if one.output_type == "stream":
            kind: Any = "messages" if one.name == "stderr" else "text"
            before = outputs.pop().body if outputs and outputs[-1].kind == kind else ""
            outputs.append(Output(kind, before + one.text))
        elif one.output_type == "error":  # its traceback would quote code that may be hidden
            outputs.append(Output("error", f"{one.ename}: {one.evalue}"))
        else:
            outputs += _of_bundle(one.data, one.get("metadata", {}), images)
    printed = (
        _as_printed(one) if one.kind in ("text", "messages", "error") else one for one in outputs
    )
    return tuple(one for one in printed if one.body.strip() or one.kind == "interactive")


def without_images(text: str) -> str:
    return _DATA_ADDRESS.sub("", text)


def of_html(html: str, images: Images) -> Iterator[Output]:
    """Its text and tables, then its images and frames."""
    shown = [(tag.lower(), unescape(address)) for tag, address in _SOURCE.findall(html)]
    html = _ESCAPE.sub("", without_images(html))
    depths = accumulate(-1 if closes else 1 for closes in _NESTING_TAG.findall(html))
    if len(html) > limits.OUTPUT_HTML_CHARACTERS or max(depths, default=0) > limits.OPEN_TAGS:
        yield Output("text", "This output is too large to show.")
    elif "<table" in html.lower() or not (shown or _SCRIPTED.search(html)):
        yield Output("html", html)
    elif not shown:
        yield Output("interactive")
    for tag, address in shown:
        if image := images.of_address(address):
            yield image
        elif address.startswith("data:") or (tag == "iframe" and "//" not in address):
            yield Output("interactive")
        elif tag == "iframe":
            yield Output("markdown", f'<iframe src="{escape(address)}"></iframe>')
        else:
            yield Output("markdown", f'<img src="{escape(address)}" alt="Image">')


def _of_bundle(bundle: Mapping[str, Any], metadata: Any, images: Images) -> list[Output]:
    latex, html, markdown, plain = (
        "".join(bundle.get(f"text/{name}", "")) for name in ("latex", "html", "markdown", "plain")
    )
    if _MATHS.match(latex):
        return [Output("markdown", _ESCAPE.sub("", latex))]
    if "<iframe" not in html and (image := images.of_bundle(bundle)):
        return [_sized(image, metadata)]
    rich = list(of_html(html, images)) if html else []
    is_still = bool(rich) and rich != [Output("interactive")]
    if is_still:
        return rich
    if markdown:
        return [Output("markdown", _ESCAPE.sub("", markdown))]
    if _LIVE_TYPES.search(" ".join(bundle)) or any(kind in bundle for kind in _IMAGE_TYPES):
        is_progress = "widget-view" in " ".join(bundle) and re.search(
            r"Progress|%\||^Output\(\)", plain
        )
        return [] if is_progress else [Output("interactive")]
    if len(bundle) > 1 and _OBJECT.fullmatch(plain):
        return rich
    return [Output("text", plain)] if plain else rich


def _sized(image: Output, metadata: Any) -> Output:
    """A plot for sharp screens says how large it is meant to look."""
    sizes = (metadata.get(kind) or {} for kind in _IMAGE_TYPES)
    size = next((size for size in sizes if str(size.get("width")).isdecimal()), None)
    if size is None:
        return image
    width = int(size["width"])
    return image._replace(width=width, height=image.height * width // (image.width or 1))


def _as_printed(output: Output) -> Output:
    """Without colours, and with only the last state of a line that was written over."""
    lines = _ESCAPE.sub("", output.body).split("\n")
    text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
    return output._replace(body=text.strip("\n"))
