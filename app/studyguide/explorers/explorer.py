"""An explorer: the one declaration from which its route, controls, schema and embed derive."""

import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

import orjson
import plotly.graph_objects as go
from pydantic import BaseModel

from studyguide.explorers.abridging import abridged
from studyguide.explorers.parameters import Form, P, ParameterError, Value
from studyguide.explorers.view import Table, View
from studyguide.fingerprints import code_revision, fingerprint
from studyguide.messages import did_you_mean

_PLOTLY_LOCK = threading.Lock()  # its validators are shared, and not safe between threads


class Result(BaseModel):
    """The exact figures that the API reports. `None` stands for undefined."""


R = TypeVar("R", bound=Result)


@dataclass(frozen=True)
class Panel:
    """One chart. Several sit side by side, two to a row."""

    figure: Callable[[], go.Figure]  # traces without data: each `Frame` brings that
    title: str = ""
    hover: bool = False
    drags: Sequence[str] = ()  # sliders on the x axis, which a drag on the chart also moves


@dataclass(frozen=True)
class Preset:
    label: str
    values: Mapping[str, Value]  # those left out return to their defaults


@dataclass(frozen=True, kw_only=True, eq=False)
class Explorer(Generic[P, R]):
    name: str
    title: str
    summary: str
    parameters: type[P]
    result: type[R]
    compute: Callable[[P], R]
    view: Callable[[P, R], View]
    table: Callable[[P, R], Table]
    panels: Sequence[Panel]
    presets: Sequence[Preset] = ()
    # Whether these parameters are slow enough to be computed off the event loop.
    heavy: Callable[[P], bool] = lambda _: False
    # Where its own HTML goes, if it has any: templates/explorers/boards/<name>.html.
    board: Literal["controls", "readout"] | None = None
    position: int = 100  # in the list of explorers: the syllabus's section, times ten
    source: str = ""  # the declaration, for one built from Markdown
    data_revision: str = ""  # changes with any data that the declaration reads

    @cached_property
    def form(self) -> Form[P]:
        return Form(self.parameters)

    @cached_property
    def figures(self) -> list[dict[str, Any]]:
        """Each panel's Plotly figure as plain data, for the page to fill in."""
        with _PLOTLY_LOCK:
            figures = [panel.figure().to_plotly_json() for panel in self.panels]
        for figure in figures:
            figure["layout"].pop("template", None)
        return figures

    @cached_property
    def revision(self) -> str:
        """Changes with anything that could change a reply, so that caches can key on it."""
        return fingerprint(code_revision(), self.name, self.source, self.data_revision)

    def reply(
        self, parameters: P, with_table: bool = False, known: Collection[str] | None = None
    ) -> bytes:
        """The API's JSON for these parameters.

        A page passes `known`, the keys of the long arrays that it has already. Its reply leaves out
        those arrays and the exact figures, since it only has to draw.
        """
        fields = self.reply_fields(parameters, with_table=with_table)
        if known is not None:
            view = abridged(fields["view"], known)
            fields = {"view": view, "revision": self.revision, "table": fields.get("table")}
        return to_json(fields)

    def reply_fields(self, parameters: P, *, with_table: bool = False) -> dict[str, Any]:
        """The reply as a dict: the result's fields, its view and the revision."""
        result = self.compute(parameters)
        fields = {**vars(result), "view": self.view(parameters, result), "revision": self.revision}
        if with_table:
            fields["table"] = self.table(parameters, result)
        return fields

    def problems_with(self, parameters: Mapping[str, str]) -> list[str]:
        """What is wrong with the parameters that a lesson gives, as sentences."""
        known = self.form.by_name
        problems = [self._unknown(name) for name in parameters if name not in known]
        try:
            self.form.read(parameters)
        except ParameterError as error:
            problems += [
                f"In the {self.name} explorer, {each.message}" for each in error.errors.values()
            ]
        return problems

    def _unknown(self, name: str) -> str:
        known = self.form.by_name
        advice = did_you_mean(name, known, 0.6) or f" It has {', '.join(known)}."
        return f"The {self.name} explorer has no parameter “{name}”.{advice}"


def to_json(value: object) -> bytes:
    """Encode as JSON. NaN and the infinities, which JSON lacks, become null."""
    return orjson.dumps(value, default=vars, option=orjson.OPT_SERIALIZE_NUMPY)
