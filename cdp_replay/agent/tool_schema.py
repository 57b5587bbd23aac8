"""A tool's one definition, from which come its OpenAI function, its MCP listing and the check of its arguments."""

from __future__ import annotations

import functools
import json
import math
from collections.abc import Awaitable, Callable, Mapping
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Literal

import attrs

from cdp_replay import limits
from cdp_replay.errors import UsageError
from cdp_replay.recipe.converter import StructureError, strict_converter, structure
from cdp_replay.recipe.spelling import did_you_mean, shorten

if TYPE_CHECKING:
    from cattrs import Converter

JsonSchema = dict[str, Any]

_MOST_FAULTS = 10
_TYPES: dict[str, Any] = {
    "string": str, "integer": int, "number": int | float, "boolean": bool, "array": list[Any], "object": dict[str, Any],
}  # fmt: skip


@attrs.frozen
class ToolReply:
    """A tool's answer. `str()` of it is what the model should read."""

    text: str
    is_error: bool = False
    data: dict[str, Any] | None = None
    """A recipe's `status`, `outputs` and `warnings`."""
    image: bytes | None = attrs.field(default=None, repr=False)
    """A PNG."""

    def __str__(self) -> str:
        return self.text


@attrs.frozen
class Tool:
    name: str
    description: str
    run: Callable[..., Awaitable[object]] = attrs.field(repr=False, eq=False)
    required: Mapping[str, JsonSchema] = attrs.Factory(dict)
    optional: Mapping[str, JsonSchema] = attrs.Factory(dict)
    read_only: bool = False
    output_schema: JsonSchema | None = None

    @property
    def input_schema(self) -> JsonSchema:
        properties = {**self.required, **self.optional}
        return {
            "type": "object",
            "properties": properties,
            "required": list(self.required),
            "additionalProperties": False,
        }

    def as_openai_function(self) -> JsonSchema:
        function = {"name": self.name, "description": self.description, "parameters": self.input_schema}
        return {"type": "function", "function": function}

    def checked(self, arguments: Mapping[str, Any] | str | None) -> dict[str, Any]:
        """Models write null for what they leave out, and that is taken so."""
        given = {name: value for name, value in _parsed(arguments).items() if value is not None}
        known, read = {**self.required, **self.optional}, {}
        faults = [f"`{name}` is missing." for name in self.required if name not in given]
        # One by one, since a recipe's parameters have names that no class could give its fields.
        for name, value in given.items():
            if len(faults) >= _MOST_FAULTS:
                break
            if name not in known:
                faults.append(f"It takes no `{shorten(name)}`.{did_you_mean(name, known)}")
                continue
            try:
                read[name] = structure(value, _type_of(known[name]), _converter(), name=name)
            except StructureError as error:
                faults += (mismatch.message for mismatch in error.mismatches)
        if faults:
            raise UsageError(" ".join([f"The arguments do not fit {self.name}.", *faults[:_MOST_FAULTS]]))
        return read


def of(kind: str, description: str = "", **more: Any) -> JsonSchema:
    return {"type": kind, **({"description": description} if description else {}), **more}


def text(description: str = "", *choices: str) -> JsonSchema:
    return of("string", description, **({"enum": list(choices)} if choices else {}))


def fits(value: object, schema: JsonSchema) -> bool:
    try:
        structure(value, _type_of(schema), _converter())
    except StructureError:
        return False
    return True


def _type_of(schema: JsonSchema) -> Any:
    if "enum" in schema:
        return Literal[tuple(schema["enum"])]
    return GenericAlias(list, _type_of(schema["items"])) if "items" in schema else _TYPES[schema["type"]]


@functools.cache
def _converter() -> Converter:
    converter = strict_converter()
    # As a float, 2 would be typed as 2.0, and a long account number would lose digits.
    converter.register_structure_hook(
        int | float, lambda value, _: value if type(value) is int else converter.structure(value, float)
    )
    return converter


def _number(written: str) -> float:
    """To JSON Schema 2.0 is an integer, and some clients write every number so."""
    if not math.isfinite(number := float(written)):
        raise ValueError(f"{shorten(written)} is not a number")
    return int(number) if number.is_integer() else number


def _parsed(arguments: Mapping[str, Any] | str | None) -> dict[str, Any]:
    try:
        written = arguments if isinstance(arguments, str) else json.dumps(dict(arguments or {}))
        if len(written) > limits.TOOL_ARGUMENT_CHARACTERS:
            raise UsageError(f"The arguments are over {limits.TOOL_ARGUMENT_CHARACTERS:,} characters long.")
        parsed = json.loads(written.strip() or "{}", parse_float=_number, parse_constant=_number)
    except (ValueError, TypeError, RecursionError) as error:
        raise UsageError(f"The arguments are not valid JSON: {error}. Send them again.") from None
    if not isinstance(parsed, dict):
        raise UsageError("The arguments must be one JSON object.")
    return parsed
