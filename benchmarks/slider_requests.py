"""The request that a moved slider sends, each time for a new state of the Beta explorer."""

import json
from random import Random
from urllib.parse import urlencode

from benchmarks.client import Client, Reply


def any_state(random: Random) -> dict[str, int]:
    """One of the eight million that the product's and the peers' sliders can all reach."""
    n = random.randint(1, 200)
    return {
        "a": random.randint(1, 20),
        "b": random.randint(1, 20),
        "n": n,
        "m": random.randint(0, n),
    }


async def slide(client: Client, state: dict[str, int]) -> Reply:
    return await client.get(f"/api/beta-posterior?{urlencode(state)}&level=0.9")


async def slide_dash(client: Client, state: dict[str, int]) -> Reply:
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
