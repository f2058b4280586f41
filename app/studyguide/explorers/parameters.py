"""An explorer's parameters: one Pydantic model gives the limits, the controls and the schema."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from studyguide.explorers.controls import Answers, Choice, Control, Slider

Value = float | int | bool | str
Probability = Annotated[float, Field(ge=0, le=1)]
Level = Annotated[float, Field(gt=0, lt=1)]
Shape = Annotated[float, Field(ge=0.001, le=1_000_000)]
SeedNumber = Annotated[int, Field(ge=0, le=999_999_999)]


class Parameters(BaseModel):
    """Every field needs a default and a `Control`. A field's alias, if any, is its public name."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


P = TypeVar("P", bound=Parameters)


class ParameterError(ValueError):
    """Holds, for each parameter at fault, a sentence that names it."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__(" ".join(problems.values()))
        self.problems = problems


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


_LIMITS = (
    ("minimum", "at least"),
    ("exclusiveMinimum", "above"),
    ("maximum", "at most"),
    ("exclusiveMaximum", "below"),
)


class Form(Generic[P]):
    """Reads a parameter model from the strings of an address or a Markdown attribute."""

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
        self._bringers = [
            (name, each.control.brings)
            for name, each in self.by_name.items()
            if isinstance(each.control, Choice) and each.control.brings
        ]
        # Last declared first, so that a chain such as low ≤ high ≤ n settles from the top.
        self._orderings = [
            (name, upper, upper == each.control.below)
            for name, each in reversed(self.by_name.items())
            if isinstance(each.control, Slider)
            for upper in (each.control.at_most, each.control.below)
            if upper
        ]

    def read(self, given: Mapping[str, Value]) -> P:
        """Validate what is given, ignoring unknown names. Defaults give way to stay in order."""
        values = self._defaults.copy()
        for name, brings in self._bringers:
            values.update(brings.get(str(given.get(name)), {}))
        for name in values.keys() & given.keys():
            values[name] = _number(given[name]) if name in self._numeric else given[name]
        parameters = self._validate(values)
        return self._validate(values) if self._put_in_order(values, given) else parameters

    def read_leniently(self, given: Mapping[str, Value]) -> tuple[P, list[str]]:
        """Fall back on the default of each parameter at fault, and say what was wrong."""
        try:
            return self.read(given), []
        except ParameterError as error:
            rest = {name: value for name, value in given.items() if name not in error.problems}
            parameters, others = self.read_leniently(rest if len(rest) < len(given) else {})
            return parameters, [*error.problems.values(), *others]

    def values(self, parameters: P) -> dict[str, Value]:
        return {name: getattr(parameters, each.attribute) for name, each in self.by_name.items()}

    def _validate(self, values: Mapping[str, Value]) -> P:
        try:
            return self._model.model_validate(values)
        except ValidationError as error:
            names = [str(problem["loc"][0]) for problem in error.errors()]
            raise ParameterError(
                {name: f"{name} must be {self.by_name[name].allowed}." for name in names}
            ) from None

    def _put_in_order(self, values: dict[str, Any], given: Mapping[str, Value]) -> bool:
        moved = False
        for lower, upper, pushes in self._orderings:
            if values[lower] <= values[upper]:
                continue
            if lower not in given:
                values[lower] = values[upper]
            elif pushes and upper not in given:
                values[upper] = values[lower]
            else:
                limit = f"{values[upper]:,.15g}"
                raise ParameterError({lower: f"{lower} must be at most {upper}, which is {limit}."})
            moved = True
        return moved


def _number(value: Value) -> Value:
    """Read 1e9 as a count too, and −0 as 0. What is no number is left for the model to refuse."""
    try:
        return float(value) + 0.0
    except ValueError:
        return value
