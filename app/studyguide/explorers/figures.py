"""Each explorer's figures as plain data.

Loading Plotly's classes takes a third of a second and 20 MB, so figures are built once for each
revision of the code and then read back from disk. Sliders never wait for them.
"""

import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson

from studyguide import cache_files
from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.fingerprints import code_revision

Figures = list[dict[str, Any]]

_building = threading.Lock()  # Plotly's lazy imports and validators are shared


def figures_of(explorer: AnyExplorer, cache: Path) -> Figures:
    """One for each panel. `cache` is a folder that may be missing, emptied or read-only."""
    with _building:
        if explorer is not BUILT_IN.get(explorer.name):
            return _built(explorer)
        return _stored(explorer, cache / "figures" / code_revision() / f"{explorer.name}.json")


@lru_cache(maxsize=64)
def _stored(explorer: AnyExplorer, file: Path) -> Figures:
    with suppress(OSError, orjson.JSONDecodeError):
        figures: Figures = orjson.loads(file.read_bytes())
        return figures
    figures = _built(explorer)
    cache_files.keep(file, orjson.dumps(figures))
    return figures


@lru_cache(maxsize=256)
def _built(explorer: AnyExplorer) -> Figures:
    figures = [panel.figure().to_plotly_json() for panel in explorer.panels]
    for figure in figures:
        figure["layout"].pop("template", None)
    return figures
