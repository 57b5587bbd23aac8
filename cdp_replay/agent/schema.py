"""A tool's one definition, from which come its OpenAI function, its MCP listing and the check of its arguments."""

from __future__ import annotations

import json
import math
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any

import attrs

from cdp_replay import limits
from cdp_replay.errors import UsageError
from cdp_replay.recipe.spelling import did_you_mean, shorten

Schema = dict[str, Any]

_TYPES: dict[str, type | tuple[type, ...]] = {
    "string": str, "integer": int, "number": (int, float), "boolean": bool, "array": list, "object": dict,
}  # fmt: skip


@attrs.frozen
class Reply:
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
    required: Mapping[str, Schema] = attrs.Factory(dict)
    optional: Mapping[str, Schema] = attrs.Factory(dict)
    read_only: bool = False
    output_schema: Schema | None = None

    @property
    def input_schema(self) -> Schema:
        properties = {**self.required, **self.optional}
        return {
            "type": "object",
            "properties": properties,
            "required": list(self.required),
            "additionalProperties": False,
        }

    def as_openai_function(self) -> Schema:
        function = {"name": self.name, "description": self.description, "parameters": self.input_schema}
        return {"type": "function", "function": function}

    def checked(self, arguments: Mapping[str, Any] | str | None) -> dict[str, Any]:
        """Models write null for what they leave out, and that is taken so."""
        given = {name: value for name, value in _parsed(arguments).items() if value is not None}
        if faults := list(self._faults(given)):
            raise UsageError(" ".join([f"The arguments do not fit {self.name}.", *faults[:10]]))
        return given

    def _faults(self, given: Mapping[str, Any]) -> Iterator[str]:
        known = {**self.required, **self.optional}
        yield from (f"`{name}` is missing." for name in self.required if name not in given)
        for name, value in list(given.items())[:100]:
            if name not in known:
                yield f"It takes no `{shorten(str(name))}`.{did_you_mean(str(name), known)}"
            elif not fits(value, known[name]):
                yield f"`{name}` must be {_in_words(known[name])}."


def of(kind: str, description: str = "", **more: Any) -> Schema:
    return {"type": kind, **({"description": description} if description else {}), **more}


def text(description: str = "", *choices: str) -> Schema:
    return of("string", description, **({"enum": list(choices)} if choices else {}))


def fits(value: object, schema: Schema) -> bool:
    kind = schema["type"]
    if not isinstance(value, _TYPES[kind]) or isinstance(value, bool) != (kind == "boolean"):
        return False
    if isinstance(value, list) and "items" in schema:
        return all(fits(item, schema["items"]) for item in value)
    return "enum" not in schema or value in schema["enum"]


def _in_words(schema: Schema) -> str:
    if "enum" in schema:
        return f"one of {shorten(', '.join(schema['enum']), 300)}"
    return f"a JSON {schema['type']}" + (f", each item {_in_words(schema['items'])}" if "items" in schema else "")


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
