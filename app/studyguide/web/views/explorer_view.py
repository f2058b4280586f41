"""An explorer as HTML: its controls, its first reply, and the setup that its script reads."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from fastapi import HTTPException
from markupsafe import Markup

from studyguide.course.model import Card, Course, ExplorerSlot
from studyguide.explorers import declared, sketch
from studyguide.explorers.abridging import abridged
from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.controls import Slider
from studyguide.explorers.explorer import to_json
from studyguide.explorers.number_formats import exact
from studyguide.explorers.parameters import FieldError, Value
from studyguide.expressions import ExpressionError
from studyguide.fingerprints import fingerprint
from studyguide.web import urls
from studyguide.web.pages import render

PLOTLY = "vendor/plotly/plotly-basic.min.js"
_LOG_STEP = 0.05  # twenty positions to each power of ten


def find(course: Course, name: str) -> AnyExplorer | None:
    if name in BUILT_IN:
        return BUILT_IN[name]
    chart = course.charts.get(name)
    return declared.build(name, chart.source, chart.data) if chart else None


def find_or_404(course: Course, name: str) -> AnyExplorer:
    if explorer := find(course, name):
        return explorer
    raise HTTPException(404, "There is no explorer of that name.")


@lru_cache(maxsize=1)
def first_cards(course: Course) -> dict[str, Card]:
    """The card on which each explorer first appears, in the course's order."""
    cards: dict[str, Card] = {}
    for lecture in course.lectures:
        for card in lecture.cards:
            for part in card.body:
                if isinstance(part, ExplorerSlot):
                    cards.setdefault(part.name, card)
    return cards


def embed(course: Course, slot: ExplorerSlot, key: str) -> Markup:
    """An explorer for a lesson. `key`, unique in the page, prefixes its state in the address."""
    explorer = find(course, slot.name)
    if explorer is None:
        return render("explorers/missing.html", reason=f"There is no explorer named {slot.name}.")
    return in_lesson(explorer, dict(slot.parameters), key)


def in_lesson(
    explorer: AnyExplorer, parameters: Mapping[str, str], key: str, api: str = ""
) -> Markup:
    """Like `embed`, given the explorer itself. An unpublished chart has its own `api` address."""
    # What is wrong with a lesson's parameters is for `check` to tell its author.
    chosen, _ = explorer.form.read_leniently(parameters)
    return _render(explorer, chosen, chosen, key, None if api else f"{key}.", api)


def on_own_page(
    explorer: AnyExplorer,
    parameters: Any,
    query: Mapping[str, str],
    errors: Mapping[str, FieldError],
) -> Markup:
    """An explorer for its own page, where a reset returns to the defaults.

    Without JavaScript the query holds what was typed, so each box gets its text back unchanged.
    """
    state = explorer.form.values(parameters)
    typed = {name: text for name, text in query.items() if name in state}
    typed = {name: text for name, text in typed.items() if not _is_value(text, state[name])}
    initial = explorer.form.read({})
    return _render(explorer, parameters, initial, explorer.name, "", typed=typed, errors=errors)


def _is_value(text: str, value: Value) -> bool:
    """Whether the text is just the value as a plain number, and not something typed like 1/3."""
    try:
        return float(text) == value
    except ValueError:
        return False


@lru_cache(maxsize=128)
def thumbnail(explorer: AnyExplorer) -> Markup:
    """An SVG sketch of the explorer's last panel at its defaults."""
    frame = explorer.reply_fields(explorer.form.read({}))["view"].frames[-1]
    strokes = sketch.sketch(explorer.figures[-1], frame)
    return render(
        "explorers/sketch.html", strokes=strokes, width=sketch.WIDTH, height=sketch.HEIGHT
    )


def _render(
    explorer: AnyExplorer,
    parameters: Any,
    initial: Any,
    key: str,
    prefix: str | None,
    api: str = "",
    typed: Mapping[str, str] = {},
    errors: Mapping[str, FieldError] = {},
) -> Markup:
    """The explorer at `parameters`, with a reset that returns to `initial`.

    `prefix` goes before each parameter's name in the page's query. It is empty on the explorer's
    own page, and None if the state is kept out of the address.
    """
    form = explorer.form
    try:
        reply = explorer.reply_fields(parameters, with_table=True)
    except ExpressionError as error:
        return render("explorers/missing.html", reason=f"This chart cannot be computed. {error}")
    state = form.values(parameters)
    presets = [(each.label, form.values(form.read(each.values))) for each in explorer.presets]
    setup = {
        "api": api or urls.explorer_api(explorer.name),
        "revision": explorer.revision,
        "plotly": urls.static(PLOTLY),
        "prefix": prefix,
        "initial": form.values(initial),
        "state": state,
        "fractions": _fractions(state, form.values(initial), *(values for _, values in presets)),
        "figures": explorer.figures,
        "reply": {"view": abridged(reply["view"], ()), "revision": explorer.revision},
    }
    # No "<" may reach the inside of a script element.
    setup_json = to_json(setup).replace(b"<", rb"\u003c")
    return render(
        "explorers/explorer.html",
        explorer=explorer,
        key=key,
        identity=f"{key}-{fingerprint(setup_json)}",
        setup=Markup(setup_json.decode()),
        alone=prefix == "",
        published=not api,
        state={name: _written(value) for name, value in state.items()},
        view=reply["view"],
        table=reply["table"],
        typed=typed,
        errors=errors,
        presets=presets,
        initial=setup["initial"],
        address=lambda values: _address(explorer, values),
        track=lambda slider, name: _track(slider, name, state),
    )


def _fractions(*states: Mapping[str, Value]) -> list[tuple[Value, str]]:
    """The values that a box shows as fractions, such as 1/96, each with its text."""
    values = {value for state in states for value in state.values() if isinstance(value, float)}
    return [(value, text) for value in sorted(values) if "/" in (text := exact(value))]


def _address(explorer: AnyExplorer, values: Mapping[str, Value]) -> str:
    return urls.explorer(explorer.name, **{name: _written(each) for name, each in values.items()})


def _written(value: Value) -> str:
    """The value as text, for a box or an address."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return exact(value) if isinstance(value, float) else str(value)


def _track(slider: Slider, name: str, state: Mapping[str, Any]) -> dict[str, str]:
    """A range input's attributes. On a log scale they are powers of ten."""
    start, end, value = slider.start, slider.end, max(state[name], slider.start)
    step = slider.step
    if slider.log:
        start, end, value = map(math.log10, (start, end, value))
        # A whole number of steps, each rounded down, so that the thumb can reach the end.
        steps = max(round((end - start) / _LOG_STEP), 1)
        step = math.floor((end - start) * 1e9 / steps) / 1e9
    track = {
        "min": start,
        "max": state[slider.at_most] if slider.at_most else max(end, value),
        "step": step,
        "value": value,
        "data-end": end,
    }
    return {attribute: str(number).removesuffix(".0") for attribute, number in track.items()}
