"""KaTeX, run in QuickJS on one thread of its own, which starts with the first formula."""

import json
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files

import quickjs

from studyguide.course.maths.tex import MathsError
from studyguide.course.vocabulary import PARTS

SCRIPT = files("studyguide.static") / "vendor" / "katex" / "katex.min.js"

_SECONDS = 2
_BYTES = 64 * 2**20
_COLOUR_MACROS = json.dumps({f"\\{part}": rf"\textcolor{{{part}}}{{#1}}" for part in PARTS})
_PART_COLOUR = re.compile(rf'(?<=[";])color:({"|".join(PARTS)});')

# Callers queue a formula at a time, so a long lecture cannot keep a short request waiting.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="katex")


def render(tex: str, display: bool) -> str:
    html = _thread.submit(_render, tex, display).result()
    if html.startswith("!"):
        raise MathsError(html[1:])
    return _PART_COLOUR.sub(r"color:var(--\1);", html)


def _render(tex: str, display: bool) -> str:
    try:
        return _engine()(tex, display, _COLOUR_MACROS)
    except quickjs.JSException:
        _engine.cache_clear()
        return "!it takes too much time or memory"


@cache
def _engine() -> Callable[[str, bool, str], str]:
    context = quickjs.Context()
    context.eval("globalThis.console = { log() {}, warn() {}, error() {} }")
    context.eval(SCRIPT.read_text("utf-8"))
    context.eval((files(__package__) / "typeset.js").read_text("utf-8"))
    context.set_time_limit(_SECONDS)
    context.set_memory_limit(_BYTES)
    function: Callable[[str, bool, str], str] = context.get("typeset")
    return function
