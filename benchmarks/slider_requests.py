"""The request that a moved slider sends, each time for a new state of the Beta explorer."""

import json
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from urllib.parse import urlencode

from benchmarks.client import Client, Reply
from benchmarks.recording import Request

RECORDED_PRIOR = "a=2&b=2&"


def any_state(random: Random) -> dict[str, float]:
    """One of 700 million, so that no curve is likely to have been drawn just before."""
    a, b, n = random.randint(10, 200) / 10, random.randint(10, 200) / 10, random.randint(1, 200)
    return {"a": a, "b": b, "n": n, "m": random.randint(0, n)}


def with_other_prior(drag: Sequence[Request], random: Random) -> list[Request]:
    """A drag of the explorer whose prior is Beta(2, 2), over states that nobody else has drawn."""
    state = any_state(random)
    prior = f"a={state['a']}&b={state['b']}&"
    if not all(RECORDED_PRIOR in request.path for request in drag):
        raise ValueError(f"The drag's requests no longer have {RECORDED_PRIOR} in them.")
    return [replace(each, path=each.path.replace(RECORDED_PRIOR, prior)) for each in drag]


async def slide(client: Client, state: dict[str, float]) -> Reply:
    return await client.get(f"/api/beta-posterior?{urlencode(state)}&level=0.9")


async def slide_dash(client: Client, state: dict[str, float]) -> Reply:
    callback = {
        "output": "..chart.figure...interval.children..",
        "outputs": [
            {"id": "chart", "property": "figure"},
            {"id": "interval", "property": "children"},
        ],
        "inputs": [
            {"id": name, "property": "value", "value": state[name.lower()]} for name in "abNm"
        ],
        "changedPropIds": ["m.value"],
    }
    headers = {"Content-Type": "application/json"}
    return await client.send(
        "POST", "/_dash-update-component", headers, json.dumps(callback).encode()
    )
