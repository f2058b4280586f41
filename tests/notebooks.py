"""Writes small notebooks."""

import base64
import json
import re
import struct
import zlib
from html import unescape


def png(mark="plot", width=40, height=30):
    """A real image, whose bytes hold `mark`."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    pixels = zlib.compress((b"\0" + b"\x80" * width) * height)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    note = chunk(b"tEXt", b"Title\0" + mark.encode())
    return b"\x89PNG\r\n\x1a\n" + header + note + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def encoded(mark="plot"):
    return base64.b64encode(png(mark)).decode()


def notebook(*cells, **metadata):
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})


def markdown(source, attachments=None, **metadata):
    cell = {"cell_type": "markdown", "source": source.splitlines(True), "metadata": metadata}
    return cell | ({"attachments": attachments} if attachments else {})


def raw(source, **metadata):
    return {"cell_type": "raw", "source": source, "metadata": metadata}


def code(source, *outputs, **metadata):
    run = {"outputs": outputs, "execution_count": 1 if outputs else None}
    return {"cell_type": "code", "source": source, "metadata": metadata, **run}


def printed(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": text}


def display(data, **metadata):
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def plot(mark="plot"):
    return display({"image/png": encoded(mark), "text/plain": "<Figure size 40x30 with 1 Axes>"})


def words(page):
    """A `Reading`'s text, with a space between its blocks."""
    spaced = re.sub(r"</(?:div|figure)>", " ", page.html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", spaced)).split())
