"""Finds what inline code gave, such as `r mean(x)`, by comparing a line with its rendering."""

import re

_INLINE = re.compile(r"`((?:r|\{(?:r|python|julia)\}) [^`\n]+)`")
_FEWEST_CHARACTERS = 8  # around the code, for a line to be recognised by


def inline_values(source: str, rendered: str) -> dict[tuple[int, str], str]:
    """By line and code. A line that could be any of several has none."""
    values: dict[tuple[int, str], str] = {}
    lines = set(rendered.split("\n"))
    for number, line in enumerate(source.split("\n"), 1):
        parts = _INLINE.split(line)
        around, codes = parts[::2], parts[1::2]
        if codes and all(around[1:-1]) and len("".join(around)) >= _FEWEST_CHARACTERS:
            found = [between for one in lines if (between := _between(around, one))]
            if len(found) == 1:
                pairs = zip(codes, found[0], strict=True)
                # The same code may give two values, as `r runif(1)` does.
                values |= {(number, code): one for code, one in pairs if codes.count(code) == 1}
    return values


def _between(around: list[str], line: str) -> list[str]:
    """What `line` has in the gaps between these texts, if it has them all, and in only one way."""
    if not (line.startswith(around[0]) and line[len(around[0]) :].endswith(around[-1])):
        return []
    rest, values = line[len(around[0]) : len(line) - len(around[-1])], []
    for text in around[1:-1]:
        value, found, rest = rest.partition(text)
        if not found:
            return []
        values.append(value)
    is_doubtful = any(text in rest for text in around[1:-1]) or _INLINE.search(line)
    return [] if is_doubtful else [*values, rest]
