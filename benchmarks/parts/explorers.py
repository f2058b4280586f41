"""Every explorer at the ends of its ranges."""

import math
from collections.abc import Iterator
from contextlib import closing
from itertools import product
from random import Random
from statistics import median
from urllib.parse import urlencode

from benchmarks.bench import Bench
from benchmarks.client import Client, Reply
from benchmarks.report import Row, Table
from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.controls import Answers, Slider
from studyguide.explorers.parameters import Parameter, Value

MOST_CORNERS = 128
REPEATS = 3


async def measure(bench: Bench) -> list[Table]:
    with bench.product().running() as server, closing(Client(server)) as client:
        rows = [await _row(client, explorer) for explorer in BUILT_IN.values()]
    headings = ["Explorer", "Defaults, ms", "Median corner, ms", "Slowest corner, ms"]
    return [Table([*headings, "Largest reply, kB", "Its page at the slowest corner, ms"], rows)]


async def _row(client: Client, explorer: AnyExplorer) -> Row:
    replies: dict[str, list[Reply]] = {query: [] for query in ("", *_corners(explorer))}
    for _ in range(REPEATS):  # in turn, so that no state follows itself
        for query, own in replies.items():
            own.append(await client.get(f"/api/{explorer.name}?{query}"))
    ms = {query: median(reply.ms for reply in own) for query, own in replies.items()}
    slowest = max(ms, key=lambda query: ms[query])
    pages = [await client.get(f"/explore/{explorer.name}?{slowest}") for _ in range(REPEATS)]
    largest = max(len(own[0].body) for own in replies.values())
    page = median(each.ms for each in pages)
    return [explorer.name, ms[""], median(ms.values()), ms[slowest], largest / 1000, page]


def _corners(explorer: AnyExplorer) -> Iterator[str]:
    """With each parameter at its least, its default or its most."""
    known = explorer.form.by_name
    choices = list(product(*({*_ends(each), each.default} for each in known.values())))
    choices.sort(key=repr)
    for choice in Random(1).sample(choices, min(len(choices), MOST_CORNERS)):
        values = dict(zip(known, choice, strict=True))
        for name, parameter in reversed(known.items()):
            if isinstance(parameter.control, Slider):
                uppers = filter(None, (parameter.control.at_most, parameter.control.below))
                values[name] = min(values[each] for each in (name, *uppers))
        yield urlencode(values)


def _ends(parameter: Parameter) -> list[Value]:
    schema = parameter.schema
    if isinstance(parameter.control, Answers):
        return ["", "01" * (parameter.control.most // 2)]
    if not parameter.numeric:
        return list(schema.get("enum", [False, True]))
    low = schema.get("minimum", schema.get("exclusiveMinimum"))
    high = schema.get("maximum", schema.get("exclusiveMaximum"))
    return [
        low if "minimum" in schema else math.nextafter(low, high),
        high if "maximum" in schema else math.nextafter(high, low),
    ]
