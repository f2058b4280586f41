"""Code, coloured by Pygments and never run."""

from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_all_lexers, get_lexer_by_name

_LONGEST = 20_000  # some lexers are slow on long input, which is then shown plain
_ALIASES = {"ojs": "javascript", "ipython3": "python", "ipython": "python", "rscript": "r"}


def code_html(code: str, language: str = "") -> str:
    coloured = _coloured(code, _ALIASES.get(language, language)) if len(code) < _LONGEST else None
    label = f' data-language="{escape(language)}"' if language else ""
    return (
        f'<div class="code"{label}><pre tabindex="0"><code>{coloured or escape(code)}</code></pre>'
        "</div>"
    )


@lru_cache(maxsize=128)
def _coloured(code: str, language: str) -> str | None:
    if not language:
        return None

    # Asked for a name it lacks, Pygments would search every installed package for plugins.
    if not any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False)):
        return None
    return highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)).rstrip("\n")
