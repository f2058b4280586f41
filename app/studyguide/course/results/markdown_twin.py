"""Reads the Markdown that Quarto freezes, or that knitr or Quarto writes beside a source."""

import re
from collections.abc import Callable, Iterator
from textwrap import dedent
from urllib.parse import quote, unquote

from studyguide.course.folder.front_matter import read_front_matter
from studyguide.course.notebooks.bundles import Images, of_html
from studyguide.course.outputs import Kind, Output
from studyguide.course.results.runs import Run, Runs, is_figure

Locate = Callable[[str], str]  # from an image's address to its path in the course

_FENCE = re.compile(r"[ \t>]*(`{3,}+(?!.*`)|~{3,}+)[ \t]*(.*)")
_DIV = re.compile(r"[ \t>]*:{3,}[ \t]*(.*)")
_CELL = re.compile(r"(?:^|[{ ]\.)cell(?:[ }]|$)")
_ID = re.compile(r"#(?:cell-)?([\w.-]+)")
_IMAGE = re.compile(
    r"!\[(?P<words>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]\((?P<address>[^()\s]+)[^()\n]*\)(?P<more>\{.*\})?"
    r"""|<img\s[^<>]*?src=["'](?P<source>[^"']+)["'][^<>]*>"""
)
_WIDTH = re.compile(r"""\bwidth=["']?(\d{1,4})(?![\d%.]|in|cm)""")
_TABLE = re.compile(r"\s*(?:Table:.*\s*)?(?:\||<table\b)")
_CAPTION = re.compile(r"^(?:Table)?: .*", re.MULTILINE)
_PRINTED: dict[str, Kind] = {"stdout": "text", "stderr": "messages", "error": "error"}


def read_markdown(text: str, locate: Locate, images: Images) -> list[Run]:
    runs, blocks = Runs(), _blocks(read_front_matter(text).body)
    for info, body in blocks:
        if info is None and (div := _DIV.fullmatch(body)) and _CELL.search(div[1]):
            runs.add(_cell(div[1], blocks, locate, images))
        elif outputs := _loose(info, body, locate):
            for output in outputs:
                runs.output(output)
        else:
            runs.prose(f"{body}\n" if info is None else "")
    return runs.finished()


def with_figures_located(markdown: str, locate: Locate) -> str:
    def located(image: re.Match[str]) -> str:
        written, address = image["address"] or image["source"], _address(image)
        return (
            image[0].replace(written, quote(f"/{locate(address)}"))
            if is_figure(address)
            else image[0]
        )

    return _IMAGE.sub(located, markdown)


def _blocks(text: str) -> Iterator[tuple[str | None, str]]:
    """Each fence with its info, and with None each paragraph and each `:::` line."""
    lines, paragraph = iter([*text.split("\n"), ""]), list[str]()
    for line in lines:
        fence, is_div = _FENCE.fullmatch(line), _DIV.fullmatch(line)
        if line.strip() and not (fence or is_div):
            paragraph.append(line)
            continue
        if paragraph:
            yield None, "\n".join(paragraph)
            paragraph = []
        if is_div:
            yield None, line
        elif fence:
            code = []
            for inner in lines:
                if inner.strip(" \t>").startswith(fence[1]) and not inner.strip(" \t>`~"):
                    break
                code.append(inner.removeprefix(line[: fence.start(1)]))
            yield fence[2].strip(), "\n".join(code)


def _loose(info: str | None, body: str, locate: Locate) -> list[Output]:
    """What a block outside any cell may be. Matching tells these from the author's own."""
    if info is not None:
        return [Output("code" if info else "text", body)]
    if all(line.startswith("    ") for line in body.split("\n")):
        return [Output("text", dedent(body))]
    if _TABLE.match(body):
        return [Output("html" if body.lstrip().startswith("<") else "markdown", body)]
    return [_image(found, locate) for found in _IMAGE.finditer(body) if is_figure(_address(found))]


def _cell(
    attributes: str, blocks: Iterator[tuple[str | None, str]], locate: Locate, images: Images
) -> Run:
    """Takes blocks up to the end of one of Quarto's `::: {.cell}`."""
    divs, run = [attributes], Run(label="".join(_ID.findall(attributes)[:1]), is_cell=True)
    html: list[str] = []
    for info, body in blocks:
        div = _DIV.fullmatch(body) if info is None else None
        if html and (div or info is not None):
            run.outputs += of_html("\n".join(html), images)
            html = []
        if div:
            divs = [*divs, div[1]] if div[1] else divs[:-1]
            if not divs:
                break
            run.label = run.label or "".join(_ID.findall(div[1])[:1])
        elif re.search(r"\.hidden\b", " ".join([*divs, info or ""])):
            continue  # as `keep-hidden` stores it
        elif info is not None and "cell-code" in info:
            run.outputs.append(Output("code", body))
        elif info == "{=html}":
            run.outputs += of_html(body, images)
        elif info is not None and not info.startswith("{="):
            stream = next((name for name in _PRINTED if f"output-{name}" in divs[-1]), "stdout")
            run.outputs.append(Output(_PRINTED[stream], body.strip("\n")))
        elif info is None and (found := list(_IMAGE.finditer(body))):
            run.outputs += (_image(one, locate) for one in found)
        elif info is None and (html or body.lstrip().startswith("<")):
            html.append(body)
        elif info is None:
            run.outputs += _prose(body, is_captioned=run.label.startswith(("fig-", "tbl-")))
    return run


def _prose(body: str, is_captioned: bool) -> list[Output]:
    """A float's caption is left out, since its source gives that."""
    if is_captioned:
        body = _CAPTION.sub("", body) if _TABLE.match(body) else ""
    return [Output("markdown", body)] if body.strip() else []


def _address(image: re.Match[str]) -> str:
    return unquote(image["address"] or image["source"]).strip("<>")


def _image(found: re.Match[str], locate: Locate) -> Output:
    width = _WIDTH.search(found[0])
    return Output(
        "image", locate(_address(found)), found["words"] or "", int(width[1]) if width else 0
    )
