"""Leaves out of a reply the long arrays that the browser has already, such as a scatter's data.

Each long array is named by a hash of its contents. `static/js/explorers/arrays.js` keeps them.
"""

from collections.abc import Collection
from dataclasses import replace
from hashlib import sha256
from typing import Any

import numpy as np

from studyguide.explorers.view import Frame, View

_LONG = 200


def abridged(view: View, known: Collection[str]) -> View:
    """The view with each long array as `{"key": …, "values": …}`, or only its key if `known`."""

    def shortened(value: Any) -> Any:
        if not isinstance(value, np.ndarray) or len(value) < _LONG:
            return value
        key = sha256(value.tobytes()).hexdigest()[:12]
        return {"key": key} if key in known else {"key": key, "values": value}

    def frame_of(frame: Frame) -> Frame:
        traces = {
            uid: {name: shortened(value) for name, value in trace.items()}
            for uid, trace in frame.traces.items()
        }
        return replace(frame, traces=traces)

    return replace(view, frames=[frame_of(frame) for frame in view.frames])
