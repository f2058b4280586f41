"""Each explorer's entry in /openapi.json, derived from its declaration."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field, create_model

from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.controls import Slider
from studyguide.explorers.parameters import Parameter
from studyguide.explorers.view import Table, View


class Fault(BaseModel):
    type: str
    loc: tuple[str, str] = Field(description='"query", then the name of the parameter.')
    msg: str


class Refusal(BaseModel):
    detail: list[Fault]


REFUSED: dict[int | str, dict[str, Any]] = {
    422: {"model": Refusal, "description": "A parameter is unreadable or out of range."}
}
_COMMON = [
    {
        "name": "_table",
        "in": "query",
        "description": "With true, the reply includes the chart's data as a table of text.",
        "schema": {"type": "string"},
    },
    {
        "name": "_rev",
        "in": "query",
        "description": "An earlier reply's `revision`. While it is current, replies may be cached.",
        "schema": {"type": "string"},
    },
]


def describing_router() -> APIRouter:
    """Routes that only describe. `Shortcut` answers their requests, and does the checking."""
    router = APIRouter()
    for name, explorer in BUILT_IN.items():
        router.add_api_route(f"/api/{name}", lambda: None, **_operation(explorer))
    return router


def _operation(explorer: AnyExplorer) -> dict[str, Any]:
    reply = create_model(
        f"{explorer.name.title().replace('-', '')}Reply",
        __base__=explorer.result,
        view=(View, Field(description="What the page draws and says; its curves are rounded.")),
        revision=(str, Field(description="Changes whenever the replies might.")),
        table=(Table | None, None),
    )
    parameters = [_describe(each) for each in explorer.form.by_name.values()]
    return {
        "operation_id": explorer.name,
        "summary": explorer.title,
        "description": explorer.summary,
        "responses": {200: {"model": reply}, **REFUSED},
        "openapi_extra": {"parameters": parameters + _COMMON},
    }


def _describe(parameter: Parameter) -> dict[str, Any]:
    control = parameter.control
    upper = isinstance(control, Slider) and (control.below or control.at_most)
    description = (
        f"{control.label}: {parameter.allowed}{f', and at most {upper}' if upper else ''}."
    )
    return {
        "name": parameter.name,
        "in": "query",
        "description": description,
        "schema": parameter.schema,
    }
