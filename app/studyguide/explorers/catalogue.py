"""The explorers that every course has."""

import importlib
import pkgutil
from collections.abc import Mapping
from typing import Any

from studyguide.explorers import built_in
from studyguide.explorers.explorer import Explorer

AnyExplorer = Explorer[Any, Any]


def _discover() -> dict[str, AnyExplorer]:
    found = [
        importlib.import_module(f"{built_in.__name__}.{module.name}").EXPLORER
        for module in pkgutil.iter_modules(built_in.__path__)
    ]
    return {each.name: each for each in sorted(found, key=lambda each: each.position)}


BUILT_IN: Mapping[str, AnyExplorer] = _discover()
