"""Reads one column of numbers from a CSV file, however a spreadsheet saved it.

Whatever could be read in two ways is refused, with its line.
"""

import csv
import io
import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from studyguide.course.folder.files import SourceError
from studyguide.messages import did_you_mean

# The semicolon is first, so that a lone column of decimal commas stays whole.
_DELIMITERS = ";,\t|"
_HEADER_WITHIN = 50  # rows, since a title or notes may come first
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?\b.{0,20}|sum:?", re.IGNORECASE)
_AVERAGE = re.compile(r"(?:mean|average):?", re.IGNORECASE)
_SIGNS = str.maketrans("−–’", "--'", "$£€")


def _notation(point: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{grouping} ']\d{{3}})+|\d*"
    return re.compile(
        rf"([-+]?) ?(?=[{point}]?\d)({whole})(?:[{point}](\d*))?(?:[eE]([-+]?\d{{1,3}}))? ?(%?)",
        re.ASCII,
    )


_WITH_POINT, _WITH_COMMA = _notation(".", ","), _notation(",", ".")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_csv_column(text: str, heading: str) -> list[float]:
    """The numbers under `heading`. Raises `SourceError`, with the line at fault."""
    heading = _tidied(heading)
    delimiter, header = _find_header(text, heading)
    column = _position(header, heading)
    rows = [row for row in _rows(text, delimiter, strict=True) if row.line > header.line]
    if not rows:
        raise SourceError(f"There are no numbers under “{heading}”.", header.line)
    for row in rows:
        _check_row(row, header, is_last=row is rows[-1])
    cells = {row.line: "".join(row.cells[column : column + 1]) for row in rows}
    return _numbers(cells, heading, expects_commas=delimiter == ";" and len(header.cells) > 1)


def _tidied(cell: str) -> str:
    return " ".join(cell.replace("\N{ZERO WIDTH SPACE}", "").split())


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[_Row]:
    """Those that are not empty."""
    # Spaces after a closing quote are only padding, but a strict reader would refuse them.
    text = re.sub(rf'" ++(?=[{delimiter}\n]|\Z)', '"', text)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for written in reader:
            if any(cells := [_tidied(cell) for cell in written]):
                yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise SourceError("A quotation mark is misplaced, or never closed.", line) from None


def _find_header(text: str, heading: str) -> tuple[str, _Row]:
    """The first row that has the heading, and the delimiter that splits it so."""
    tops = [(one, row) for one in _DELIMITERS for row in islice(_rows(text, one), _HEADER_WITHIN)]
    found = [top for top in tops if heading.casefold() in map(str.casefold, top[1].cells)]
    if found:
        return min(found, key=lambda top: top[1].line)
    hint = did_you_mean(heading, (cell for _, row in tops for cell in row.cells[:100]), 0.6)
    raise SourceError(f"No column is headed “{heading}”.{hint}")


def _position(header: _Row, heading: str) -> int:
    exact = [at for at, cell in enumerate(header.cells) if cell == heading]
    loose = [at for at, cell in enumerate(header.cells) if cell.casefold() == heading.casefold()]
    first, *others = exact or loose
    if others:
        raise SourceError(f"Two columns are headed “{heading}”. Rename one.", header.line)
    return first


def _check_row(row: _Row, header: _Row, *, is_last: bool) -> None:
    if any(row.cells[len(header.cells) :]):
        raise SourceError(
            "This row has more cells than the headings. Put quotes round a cell with a comma.",
            row.line,
        )
    label = next(filter(None, row.cells))
    if _TOTAL.fullmatch(label) or (is_last and _AVERAGE.fullmatch(label)):
        raise SourceError(f"The row “{label}” would be counted as data. Remove it.", row.line)


def _numbers(cells: dict[int, str], heading: str, *, expects_commas: bool) -> list[float]:
    """The whole column has decimal points, or else decimal commas."""
    points, commas = (
        {line: _number(text, notation) for line, text in cells.items()}
        for notation in (_WITH_POINT, _WITH_COMMA)
    )
    whole = [each for each in (points, commas) if not any(map(math.isnan, each.values()))]
    if not whole:
        likelier = min(points, commas, key=lambda each: sum(map(math.isnan, each.values())))
        line = next(line for line, number in likelier.items() if math.isnan(number))
        fault = f"“{cells[line][:40]}” is not a number" if cells[line] else "the cell is empty"
        raise SourceError(f"Under “{heading}”, {fault}. Correct it, or remove the row.", line)
    for line, text in cells.items():
        if whole[0][line] != whole[-1][line] and ("," in text or expects_commas):
            raise SourceError(
                f"“{text}” could be {points[line]:g} or {commas[line]:g}. "
                "Save the file with commas between cells, decimal points, and no thousands marks.",
                line,
            )
    return list(whole[0].values())


def _number(text: str, notation: re.Pattern[str]) -> float:
    """NaN unless the text is a number in that notation."""
    if not (found := notation.fullmatch(text.translate(_SIGNS).strip())):
        return math.nan
    sign, whole, decimals, exponent, percent = found.groups("")
    digits = "".join(filter(str.isdigit, whole))
    number = float(f"{sign}0{digits}.{decimals}e{int(exponent or 0) - 2 * bool(percent)}")
    return number if math.isfinite(number) else math.nan
