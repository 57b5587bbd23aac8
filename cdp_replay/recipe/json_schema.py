"""The recipe format as a JSON Schema, for editors. It is made from the model, so it knows every key."""

from __future__ import annotations

import ast
import inspect
import itertools
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from cdp_replay.recipe.convert import defaults_of
from cdp_replay.recipe.joining import ENTRY_KEYS
from cdp_replay.recipe.layout import SECTION, SECTION_VERSION
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.parts import SentField
from cdp_replay.recipe.steps import ACTIONS, Step

Schema = dict[str, Any]

# An editor takes `007` for a number and `no` for text, where the loader goes by the key.
_SCALARS: Mapping[type, Schema] = {
    str: {"type": ["string", "number", "boolean"]},
    bool: {"enum": [True, False, "yes", "no", "on", "off"]},
    int: {"type": "integer"},
    float: {"type": "number"},
}


def recipe_schema() -> Schema:
    """In draft 7, which editors know best. The loader checks more, such as the names in templates."""
    parts: dict[str, Schema] = {}
    recipe = _object(Recipe, parts)
    steps = {name: _step(name, cls, parts) for name, cls in ACTIONS.items()}
    parts["Step"] = {
        "type": "object",
        "required": ["action"],
        "properties": {"action": {"enum": list(ACTIONS)}},
        "allOf": [
            {"if": {"required": ["action"], "properties": {"action": {"const": name}}}, "then": step}
            for name, step in steps.items()
        ],
    }
    step_keys = {key: schema for step in steps.values() for key, schema in step["properties"].items()}
    step_keys["aim"] = {**_SCALARS[str], "description": "A digest of what the step was aimed at."}
    entry = {"type": "object", "properties": {key: step_keys[key] for key in ENTRY_KEYS}, "additionalProperties": False}
    recipe["properties"] |= {
        "version": {"enum": list(range(1, SECTION_VERSION + 1))},
        SECTION: {"description": "What the recorder saw, by step id.", "type": "object", "additionalProperties": entry},
    }
    recipe["properties"]["steps"]["minItems"] = 1
    sent, default = parts[SentField.__name__], parts[Param.__name__]["properties"]["default"]
    sent["properties"]["step"] = {**_SCALARS[str], "description": "The id of the step whose value it is."}
    sent |= {"required": ["field"], "anyOf": [{"required": ["value"]}, {"required": ["step"]}]}
    default["type"] = [*default["type"], "array"]
    about = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "cdp-replay recipe"}
    return about | recipe | {"definitions": parts}


def _step(action: str, cls: type[Step], parts: dict[str, Schema]) -> Schema:
    step = _object(cls, parts)
    step["properties"]["action"] = {"const": action}
    needs = [{"anyOf": [{"required": [key]} for key in keys]} for keys in cls.needs]
    return step | ({"allOf": needs} if needs else {})


def _object(cls: type, parts: dict[str, Schema]) -> Schema:
    fields, defaults = attrs.fields_dict(attrs.resolve_types(cls)), defaults_of(cls)
    notes = {name: note for base in cls.__mro__[::-1] if attrs.has(base) for name, note in _notes(base).items()}
    properties = {name: _value(fields[name].type, parts) for name in defaults}
    for name in notes.keys() & properties.keys():
        # Beside `$ref`, draft 7 passes over every other keyword.
        schema = {"allOf": [properties[name]]} if "$ref" in properties[name] else properties[name]
        properties[name] = {"description": notes[name], **schema}
    required = [name for name, default in defaults.items() if default is attrs.NOTHING]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _value(kind: Any, parts: dict[str, Schema]) -> Schema:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        [only] = (each for each in arguments if each is not NoneType)
        return _value(only, parts)
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple:
        listed = {"type": "array", "items": _value(arguments[0], parts)}
        return listed if attrs.has(arguments[0]) else {"anyOf": [listed, listed["items"]]}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _value(arguments[1], parts)}
    if kind in _SCALARS:
        return dict(_SCALARS[kind])
    if kind is not Step and kind.__name__ not in parts:
        parts[kind.__name__] = {}  # A class can hold its own kind.
        parts[kind.__name__] = _object(kind, parts)
    return {"$ref": f"#/definitions/{kind.__name__}"}


def _notes(cls: type) -> dict[str, str]:
    """The text under each of the class's own fields."""
    return {
        ast.unparse(field.target): " ".join(str(note.value.value).split())
        for field, note in itertools.pairwise(_classes_in(inspect.getmodule(cls))[cls.__name__].body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr) and isinstance(note.value, ast.Constant)
    }


@cache
def _classes_in(module: Any) -> dict[str, ast.ClassDef]:
    return {node.name: node for node in ast.parse(inspect.getsource(module)).body if isinstance(node, ast.ClassDef)}
