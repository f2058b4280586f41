"""Each explorer's entry in /openapi.json, derived from its declaration."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel, Field, create_model
from pydantic.json_schema import models_json_schema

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


def describe_explorers(app: FastAPI) -> None:
    """Add a path for each built-in explorer to the app's OpenAPI document.

    One route serves them all, so FastAPI cannot see their parameters and replies for itself.
    """
    generate = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        document = generate()
        replies = {name: _reply_model(explorer) for name, explorer in BUILT_IN.items()}
        references, models = models_json_schema(
            [(model, "serialization") for model in replies.values()],
            ref_template="#/components/schemas/{model}",
        )
        document["components"]["schemas"].update(models["$defs"])
        for name, explorer in BUILT_IN.items():
            reply = references[replies[name], "serialization"]
            document["paths"][f"/api/{name}"] = {"get": _operation(explorer, reply)}
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _reply_model(explorer: AnyExplorer) -> type[BaseModel]:
    return create_model(
        f"{explorer.name.title().replace('-', '')}Reply",
        __base__=explorer.result,
        view=(View, Field(description="What the page draws and says; its curves are rounded.")),
        revision=(str, Field(description="Changes whenever the replies might.")),
        table=(Table | None, None),
    )


def _operation(explorer: AnyExplorer, reply: dict[str, Any]) -> dict[str, Any]:
    def response(description: str, schema: dict[str, Any]) -> dict[str, Any]:
        return {"description": description, "content": {"application/json": {"schema": schema}}}

    return {
        "operationId": explorer.name,
        "summary": explorer.title,
        "description": explorer.summary,
        "parameters": [*map(_describe, explorer.form.by_name.values()), *_COMMON],
        "responses": {
            "200": response("The exact figures, and the view of them.", reply),
            "422": response(REFUSED[422]["description"], {"$ref": "#/components/schemas/Refusal"}),
        },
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
