"""An explorer's parameters: one Pydantic model gives the limits, the controls and the schema."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from studyguide.explorers.controls import Answers, Choice, Control, Slider
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import read_number

Value = float | int | bool | str
Probability = Annotated[float, Field(ge=0, le=1)]
Level = Annotated[float, Field(gt=0, lt=1)]
Shape = Annotated[float, Field(ge=0.001, le=1_000_000)]
SeedNumber = Annotated[int, Field(ge=0, le=999_999_999)]

# How a slider writes its value. It has only one meaning, so it need not go through the parser.
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?")


class Parameters(BaseModel):
    """The base of an explorer's parameter model.

    Every field needs a default and a `Control`. A field's alias, if any, is its public name.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


P = TypeVar("P", bound=Parameters)


@dataclass(frozen=True)
class FieldError:
    """Why one parameter's value was refused."""

    message: str  # for the API and for authors: it uses the parameters' names
    question: str  # for a student, beside the box: it uses their labels
    suggestions: tuple[str, ...] = ()  # a clear way to type each thing that may have been meant


class ParameterError(ValueError):
    """Some parameters were refused. `errors` says why, by name."""

    def __init__(self, errors: Mapping[str, FieldError]) -> None:
        super().__init__(" ".join(error.message for error in errors.values()))
        self.errors = errors


@dataclass(frozen=True)
class Parameter:
    name: str
    attribute: str
    default: Value
    control: Control
    schema: Mapping[str, Any]  # JSON Schema

    @property
    def numeric(self) -> bool:
        return self.schema.get("type") in ("number", "integer")

    @property
    def allowed(self) -> str:
        """The values it takes, in words that follow "must be"."""
        schema, control = self.schema, self.control
        if isinstance(control, Answers):
            return f"a string of up to {control.most} digits, each 0 or 1"
        if "enum" in schema:
            return "one of " + ", ".join(schema["enum"])
        if not self.numeric:
            return "true or false"
        kind = "a whole number" if schema["type"] == "integer" else "a number"
        if "minimum" in schema and "maximum" in schema:
            return f"{kind} from {schema['minimum']:,.15g} to {schema['maximum']:,.15g}"
        limits = [f"{words} {schema[key]:,.15g}" for key, words in _LIMITS if key in schema]
        return f"{kind} {' and '.join(limits)}".strip()

    def not_allowed(self) -> FieldError:
        rule = f"must be {self.allowed}."
        return FieldError(f"{self.name} {rule}", f"{self.control.label} {rule}")

    def unclear(self, error: UnclearError) -> FieldError:
        return FieldError(self.not_allowed().message, str(error), error.suggestions)

    def exceeds(self, upper: "Parameter", limit: float) -> FieldError:
        rule = f"{{}} must be at most {{}}, which is {limit:,.15g}."
        return FieldError(
            rule.format(self.name, upper.name), rule.format(self.control.label, upper.control.label)
        )


_LIMITS = (
    ("minimum", "at least"),
    ("exclusiveMinimum", "above"),
    ("maximum", "at most"),
    ("exclusiveMaximum", "below"),
)


class Form(Generic[P]):
    """Reads a parameter model from text: an address, a Markdown attribute or what was typed."""

    def __init__(self, model: type[P]) -> None:
        self._model = model
        schemas = model.model_json_schema()["properties"]
        self.by_name: dict[str, Parameter] = {}
        for attribute, field in model.model_fields.items():
            name = field.alias or attribute
            control = next(item for item in field.metadata if isinstance(item, Control))
            self.by_name[name] = Parameter(name, attribute, field.default, control, schemas[name])
        self._defaults = {name: each.default for name, each in self.by_name.items()}
        self._numeric = {name for name, each in self.by_name.items() if each.numeric}
        self._dependent_defaults = [
            (name, each.control.defaults)
            for name, each in self.by_name.items()
            if isinstance(each.control, Choice) and each.control.defaults
        ]
        # Last declared first, so that a chain such as low ≤ high ≤ n settles from the top.
        self._orderings = [
            (name, upper, upper == each.control.below)
            for name, each in reversed(self.by_name.items())
            if isinstance(each.control, Slider)
            for upper in (each.control.at_most, each.control.below)
            if upper
        ]

    def read(self, given: Mapping[str, Value], start: P | None = None) -> P:
        """Validate what is given, ignoring unknown names.

        The rest come from `start`, or else the defaults, and are moved as far as keeps bounded
        parameters in order. A given value is never moved: it is accepted or refused.
        """
        values = self._defaults_for(given) if start is None else self.values(start)
        for name in values:
            if name in given:
                values[name] = self._parse(name, given[name])
        parameters = self._validate(values)
        return self._validate(values) if self._put_in_order(values, given) else parameters

    def read_leniently(
        self, given: Mapping[str, Value], start: P | None = None
    ) -> tuple[P, dict[str, FieldError]]:
        """Like `read`, but a refused value is left out, and the reason is returned."""
        try:
            return self.read(given, start), {}
        except ParameterError as error:
            rest = {name: value for name, value in given.items() if name not in error.errors}
            parameters, others = self.read_leniently(rest if len(rest) < len(given) else {}, start)
            return parameters, {**error.errors, **others}

    def values(self, parameters: P) -> dict[str, Value]:
        return {name: getattr(parameters, each.attribute) for name, each in self.by_name.items()}

    def _defaults_for(self, given: Mapping[str, Value]) -> dict[str, Value]:
        values = self._defaults.copy()
        for name, by_option in self._dependent_defaults:
            values.update(by_option.get(str(given.get(name)), {}))
        return values

    def _parse(self, name: str, value: Value) -> Value:
        """Read a number by the rules for a problem's answer. Adding 0.0 turns −0 into 0."""
        if name not in self._numeric:
            return value
        if not isinstance(value, str) or _PLAIN_NUMBER.fullmatch(value):
            return float(value) + 0.0
        try:
            return read_number(value).value + 0.0
        except UnclearError as error:
            raise ParameterError({name: self.by_name[name].unclear(error)}) from None

    def _validate(self, values: Mapping[str, Value]) -> P:
        try:
            return self._model.model_validate(values)
        except ValidationError as error:
            names = [str(problem["loc"][0]) for problem in error.errors()]
            raise ParameterError(
                {name: self.by_name[name].not_allowed() for name in names}
            ) from None

    def _put_in_order(self, values: dict[str, Any], given: Mapping[str, Value]) -> bool:
        """Move values that were not given until each is within its bound. True if any moved."""
        moved = False
        for lower, upper, pushes in self._orderings:
            if values[lower] <= values[upper]:
                continue
            if lower not in given:
                values[lower] = values[upper]
            elif pushes and upper not in given:
                values[upper] = values[lower]
            else:
                error = self.by_name[lower].exceeds(self.by_name[upper], values[upper])
                raise ParameterError({lower: error})
            moved = True
        return moved
