"""Reads the page that R Markdown, bookdown, workflowr or Quarto made from a source."""

from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

from studyguide.course.notebooks.bundles import Images, of_html
from studyguide.course.outputs import Output
from studyguide.course.results.markdown_twin import Locate
from studyguide.course.results.runs import Run, Runs, is_figure

_SKIPPED = ("script", "style", "head", "nav", "button", "figcaption")
# What the tools put round a chunk's results. Any other element may be the author's, and hidden.
_WRAPPERS = ("sourceCode", "figure")
_MARKDOWN = "cell-output-markdown"
_BLOCKS = ("div", "section", "aside", "details", "blockquote", "li")


def read_html(text: str, locate: Locate, images: Images) -> list[Run]:
    page = _Page(locate, images)
    page.feed(text)
    return page.runs.finished()


class _Page(HTMLParser):
    def __init__(self, locate: Locate, images: Images) -> None:
        super().__init__()
        self.runs = Runs()
        self._locate, self._images = locate, images
        self._wrappers: list[bool] = []  # for each open block, whether it is a tool's
        self._cell: Run | None = None  # one of Quarto's, while it is open
        self._cell_depth = 0
        # The element that is being taken whole, its classes, and its content so far.
        self._taking, self._classes, self._depth = "", "", 0
        self._taken: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        classes = given.get("class", "")
        if self._taking:
            self._depth += tag == self._taking
            self._taken += [self.get_starttag_text() or ""] * self._keeps_tags
        elif tag in (*_SKIPPED, "pre", "table") or self._is_taken_whole(tag, classes):
            self._taking, self._classes, self._depth, self._taken = tag, classes, 1, []
        elif tag == "img":
            self._image(unquote(given.get("src", "")), given.get("width", ""))
        elif tag in _BLOCKS:
            if not self._cell and "cell" in classes.split():
                self._cell = Run(label=given.get("id", "").removeprefix("cell-"), is_cell=True)
                self._cell_depth = len(self._wrappers)
                self.runs.add(self._cell)
            self._wrappers.append(classes.startswith(_WRAPPERS))
            if not self._wrappers[-1]:
                self._prose(" ")
        elif tag == "code":
            self._prose("`")

    def handle_endtag(self, tag: str) -> None:
        if self._taking:
            self._depth -= tag == self._taking
            if not self._depth:
                self._finish()
            elif self._keeps_tags:
                self._taken.append(f"</{tag}>")
        elif tag in _BLOCKS:
            if not (self._wrappers and self._wrappers.pop()):
                self._prose(" ")
            if len(self._wrappers) <= self._cell_depth:
                self._cell = None
        elif tag == "code":
            self._prose("`")

    def handle_data(self, data: str) -> None:
        if self._taking:
            self._taken.append(escape(data) if self._keeps_tags else data)
        elif data.strip():
            self._prose(data.replace("<", " ") + " ")

    def _is_taken_whole(self, tag: str, classes: str) -> bool:
        is_special = classes in ("caption", "collapse") or _MARKDOWN in classes
        is_hidden = self._cell is not None and "hidden" in classes.split()
        return tag in ("div", "p") and (is_special or is_hidden)

    @property
    def _keeps_tags(self) -> bool:
        return self._taking == "table" or _MARKDOWN in self._classes

    def _prose(self, text: str) -> None:
        if not self._cell:
            self.runs.prose(text)

    def _output(self, output: Output) -> None:
        if self._cell:
            self._cell.outputs.append(output)
        else:
            self.runs.output(output)

    def _finish(self) -> None:
        tag, content = self._taking, "".join(self._taken)
        if tag == "pre":
            self._output(Output("code" if self._classes else "text", content.strip("\n")))
        elif self._keeps_tags and "hidden" not in self._classes.split():
            for output in of_html(f"<{tag}>{content}</{tag}>", self._images):
                self._output(output)
        self._taking = ""

    def _image(self, address: str, width: str) -> None:
        pixels = int(width) if width.isdecimal() and len(width) < 5 else 0
        if is_figure(address[:1000]):
            self._output(Output("image", self._locate(address), width=pixels))
        elif image := self._images.of_address(address):
            height = image.height * pixels // (image.width or 1)
            self._output(image._replace(width=pixels, height=height) if pixels else image)
        else:
            self._prose(" ")
