"""The request that a moved slider sends, each time for a new state of the Beta explorer."""

import json
from random import Random
from urllib.parse import urlencode

from benchmarks.client import Client, Reply


def any_state(random: Random) -> dict[str, float]:
    """One of 700 million, so that no curve is likely to have been drawn just before."""
    a, b, n = random.randint(10, 200) / 10, random.randint(10, 200) / 10, random.randint(1, 200)
    return {"a": a, "b": b, "n": n, "m": random.randint(0, n)}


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
