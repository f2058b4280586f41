"""Mends the `:::` fences whose slips would otherwise show a private block or a problem's answer."""

import re
from itertools import takewhile

from studyguide.course.diagnostics import Report
from studyguide.course.markdown.attributes import BRACED, Attributes, read_attributes
from studyguide.course.markdown.containers import ANY_FENCE, opened_by
from studyguide.course.markdown.privacy.cuts import NumberedText
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.vocabulary import CALLOUTS, OWN_BLOCKS, words
from studyguide.messages import did_you_mean

ANSWER = re.compile(r"^[ \t>]*(?:A|Answer|Correct|Step|Mistake)[ \t]?:", re.MULTILINE)
QUESTION = re.compile(r"[ \t>]*Q[ \t]?:")
_FIELD = re.compile(r"[ \t>]*(?:Q|Question|A|Answer|Correct|Step)[ \t]?:", re.IGNORECASE)
# Questions and answers are common in prose, but these go with them only in a problem.
MARKING = re.compile(r"[ \t>]*(?:Correct|Tolerance|Mistake|Step):")
_EXERCISES = words("exercise question quiz task practice challenge homework mcq numeric")

# Too few colons, other marks among them, or words before them.
_SLIPPED = re.compile(
    r"(?P<margin>[ \t>]*+)(?:(?!:::)[:;：](?: ?[:;：]){1,5}+|:(?=[ \t]*\{)"
    r"|(?P<before>[^:]{0,500}[^:\s\\]:?? ?):{3,}+(?=[ \t]*+(?:[\w-]++|\{.*)[ \t]*$))"
    r"[ \t]*(?P<info>[^:\s].*)"
)
_ESCAPED = re.compile(r"[ \t>]*+\\:(?:\\?:){2,}+.*")
_SHORT_CLOSER = re.compile(r"([ \t>]*+)[:;：]{1,3}[ \t]*")
_OPENER = re.compile(
    r"""(\{(?:"[^"]*"|[^{}])*+\}?|[^{}]*+\}|[^\w\s]*+\s*+[\w.#-]*+)(.*)""", re.DOTALL
)
_MORE_ATTRIBUTES = re.compile(rf"{BRACED}|(?<!\S)\.[\w-]+|(?<!\S)(?:when|unless)-\S+|^ hidden$")
_NAME_ALONE = re.compile(r"[ \t>]*+(\.?[\w-]++|\{.*\})[ \t]*")
_GATE = re.compile(r"\{(exercise|solution)-(start|end)\}")
_ROWS_AHEAD = 40


def read_opener(info: str) -> tuple[Attributes, str]:
    """The attributes on an opening fence, however they are punctuated, and the words after them."""
    found = _OPENER.match(info[:1000].strip())
    assert found
    written = [found[1], *_MORE_ATTRIBUTES.findall(found[2])]
    return read_attributes(" ".join(one.strip("{}") for one in written)), found[2].strip(": \t")


def mended(text: NumberedText, policy: Policy) -> NumberedText:
    """`text` with each such fence as it was meant."""
    source = _unescaped(text, policy)
    rows: list[tuple[str, int]] = []
    slipped_open, depth = False, 0
    for row, line in enumerate(text.lines):
        written = source[row]
        if not depth and (name := _name_below(source, row, policy)):
            policy.report.error(line, "Put the block's name on the same line as its colons.")
            written, source[row + 1] = f"{written.rstrip()} {name}", ""
        if fence := ANY_FENCE.fullmatch(written):
            info = _as_meant(_joined(fence[2], source, row), source, row, line, policy)
            written = written[: fence.start(2)] + info
        elif (slip := _SLIPPED.fullmatch(written)) and _matters(slip["info"], source, row, policy):
            policy.report.error(line, "Open a block with three colons, at the start of a line.")
            rows += [(slip["margin"] + slip["before"], line)] if slip["before"] else []
            written = f"{slip['margin']}::: {_as_meant(slip['info'], source, row, line, policy)}"
            slipped_open = True
        elif slipped_open and (closer := _SHORT_CLOSER.fullmatch(written)):
            written, slipped_open = f"{closer[1]}:::", False
        if fence := ANY_FENCE.fullmatch(written):
            depth = depth + 1 if fence[2].strip(": \t") else max(0, depth - 1)
        rows.append((written, line))
    rows = _ungated(rows) or rows[:1]
    return NumberedText("\n".join(written for written, _ in rows), [line for _, line in rows])


def _unescaped(text: NumberedText, policy: Policy) -> list[str]:
    """The rows, with their fences restored if a visual editor has escaped one that matters."""
    escaped = {
        row: found for row, one in enumerate(text.rows) if (found := _ESCAPED.fullmatch(one))
    }
    rows = list(text.rows)
    for row, found in escaped.items():
        rows[row] = found[0].replace("\\", "")
    slips = [row for row in escaped if _matters(rows[row].lstrip(" \t>:"), rows, row, policy)]
    for row in slips:
        policy.report.error(text.lines[row], "Take out the backslash before this block's colons.")
    return rows if slips else list(text.rows)


def _name_below(source: list[str], row: int, policy: Policy) -> str:
    """The name of a private block or a problem, if it has slipped below a bare fence."""
    if source[row].strip(" \t>").strip(":") or ":::" not in source[row]:
        return ""
    below = _NAME_ALONE.fullmatch("".join(source[row + 1 : row + 2]))
    return below[1] if below and _matters(below[1], source, row, policy) else ""


def _joined(info: str, source: list[str], row: int) -> str:
    """Attributes may run over several rows, which are then left blank."""
    if info.count("{") > info.count("}"):
        below = takewhile(
            lambda text: re.match(r"\s*(?:[.#}]\S|\}|[\w-]+=)", text), source[row + 1 : row + 9]
        )
        for at, text in enumerate(below, start=row + 1):
            info, source[at] = f"{info} {text.strip()}", ""
            if "}" in text:
                break
    return info


def _matters(info: str, source: list[str], row: int, policy: Policy) -> bool:
    attributes, argument = read_opener(info)
    quiet = Policy(Report(""), policy.conditions)
    return bool(quiet.block(attributes, argument, 0) or _problem_name(attributes, source, row))


def _as_meant(info: str, source: list[str], row: int, line: int, policy: Policy) -> str:
    attributes, _ = read_opener(info)
    strictly = opened_by(info.rstrip(": \t"), 0).attributes.classes
    if name := _problem_name(attributes, source, row):
        if name != "problem":
            policy.report.error(line, f"Unknown block “{name}”. It is taken to mean “problem”.")
            info = info.replace(name, "problem", 1)
            strictly = opened_by(info.rstrip(": \t"), 0).attributes.classes
        if "problem" not in strictly or info.count("{") != info.count("}"):
            policy.report.error(line, "Write this as “::: problem” or “::: {.problem #id}”.")
            return f"{{.problem {info.partition('problem')[2].strip('{}[]().,: ')}}}"
    elif info.count("{") != info.count("}"):
        policy.report.warn(line, "The braces of this block's attributes do not match.")
    elif re.fullmatch(r"\{hidden\}[: \t]*", info, re.IGNORECASE):
        policy.report.warn(line, "Write this as “::: hidden” or “::: {.hidden}”.")
    return info


def _problem_name(attributes: Attributes, source: list[str], row: int) -> str:
    """The name by which this block means to be a problem, if it has a problem's fields."""
    names = re.findall(r"(?<![#\w-])\w[\w-]*", " ".join(attributes.classes))
    body = list(takewhile(lambda text: ":::" not in text, source[row + 1 : row + _ROWS_AHEAD]))
    if name := next(filter(means_problem, names), ""):
        return name if any(map(_FIELD.match, body)) else ""
    is_marked = all(any(map(field.match, body)) for field in (QUESTION, ANSWER, MARKING))
    return next((name for name in names if is_marked and name.lower() in _EXERCISES), "")


def means_problem(name: str) -> bool:
    if name != "problem" and (name in CALLOUTS or name in OWN_BLOCKS):
        return False
    cut_short = len(name) > 2 and "problem".startswith(name.lower())
    scrambled = sorted(name.lower()) == sorted("problem")
    return cut_short or scrambled or bool(did_you_mean(name, ["problem"], 0.8))


def _ungated(rows: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """Makes one block of all from sphinx-exercise's `solution-start` to its `solution-end`."""
    kept, in_start = [], False
    for written, line in rows:
        fence = ANY_FENCE.fullmatch(written)
        if fence and (gate := _GATE.match(fence[2])):
            in_start = gate[2] == "start"
            written = _GATE.sub(r"{\1}", written) if in_start else ""
        elif fence and in_start:
            written, in_start = "", False
        kept.append((written, line))
    return kept
