"""What a student reads in rendered HTML. Formulas are read from their MathML, not their source."""

import re
from html.parser import HTMLParser

NUMBER = re.compile(r"−?\d+(?:,\d{3})*(?:\.\d+)?(?:/\d+|%|×10\^−\d+)?")
INLINE = {"a", "code", "em", "mi", "mn", "mo", "mpadded", "mrow", "mstyle", "span", "strong"}
BETWEEN_PARTS = {"mfrac": "/", "msup": "^"}
VOID = {"br", "col", "hr", "img", "input"}


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [[]]  # the text of each child, for each element still open
        self.unread = [False]

    def handle_starttag(self, tag, attrs):
        if tag not in VOID:
            self.open.append([])
            self.unread.append(tag == "annotation" or ("aria-hidden", "true") in attrs)

    def handle_endtag(self, tag):
        if tag not in VOID:
            text = BETWEEN_PARTS.get(tag, "").join(self.open.pop())
            runs_on = tag in INLINE and text != ","  # Beta(199, 286) has no thousands
            if not self.unread.pop():
                self.open[-1].append(text if runs_on else f" {text} ")

    def handle_data(self, data):
        self.open[-1].append(data)


def text_of(html):
    reader = _Reader()
    reader.feed(html)
    return re.sub(r" ?([/^×%]) ?", r"\1", " ".join("".join(reader.open[0]).split()))


def numbers_in(html):
    return NUMBER.findall(text_of(html).replace("%", "% "))


def html_of(card):
    return "".join(part for part in card.body if isinstance(part, str))
