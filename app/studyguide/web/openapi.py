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
from studyguide.web import urls


class InvalidParameter(BaseModel):
    type: str
    loc: tuple[str, str] = Field(description='"query", then the name of the parameter.')
    msg: str


class Refusal(BaseModel):
    detail: list[InvalidParameter]


_REFERENCE = "#/components/schemas/{model}"
_REFUSED = "A parameter is unreadable or out of range."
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
    """Add the explorers' paths to the app's OpenAPI document.

    One route serves them all, so FastAPI cannot see their parameters and replies for itself.
    """
    generate = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        replies = {name: _reply_model(explorer) for name, explorer in BUILT_IN.items()}
        models: list[type[BaseModel]] = [*replies.values(), Refusal]
        _, schemas = models_json_schema(
            [(model, "serialization") for model in models],
            ref_template=_REFERENCE,
        )
        document = generate()
        document["components"]["schemas"].update(schemas["$defs"])
        for name, explorer in BUILT_IN.items():
            document["paths"][urls.explorer_api.path.format(name)] = {
                "get": _operation(explorer, replies[name])
            }
        document["paths"][urls.explorer_api.path.format("{name}")] = {"get": _declared_chart()}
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


def _operation(explorer: AnyExplorer, reply: type[BaseModel]) -> dict[str, Any]:
    return {
        "operationId": explorer.name,
        "summary": explorer.title,
        "description": explorer.summary,
        "parameters": [*map(_describe, explorer.form.by_name.values()), *_COMMON],
        "responses": {
            "200": _response("The exact figures, and the view of them.", reply),
            "422": _response(_REFUSED, Refusal),
        },
    }


def _declared_chart() -> dict[str, Any]:
    name = {"name": "name", "in": "path", "required": True, "schema": {"type": "string"}}
    return {
        "operationId": "declared_chart",
        "summary": "A chart declared in the course's Markdown",
        "description": "Its parameters are the sliders that it declares.",
        "parameters": [name, *_COMMON],
        "responses": {
            "200": {"description": "Its points.", "content": {"application/json": {"schema": {}}}},
            "404": {"description": "No such chart."},
            "422": _response(_REFUSED, Refusal),
        },
    }


def _response(description: str, model: type[BaseModel]) -> dict[str, Any]:
    schema = {"$ref": _REFERENCE.format(model=model.__name__)}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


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
