"""Turn a document's tree into the typed model, led by the model's annotations, and collect every fault on the way."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from cdp_replay import limits
from cdp_replay.recipe.convert import defaults_of
from cdp_replay.recipe.document import Node, Problem
from cdp_replay.recipe.spelling import closest, shorten

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBERS = {int: re.compile(r"[+-]?[0-9]{1,12}"), float: re.compile(r"[+-]?([0-9]+\.?|\.[0-9])[0-9]*(e-[0-9]+)?")}
_OTHER_WORDS = {
    "goto": "navigate", "open": "navigate", "visit": "navigate", "fill": "type", "input": "type", "key": "press",
    "sleep": "wait", "loop": "for_each", "parameters": "params", "inputs": "params", "text": "value", "string": "text",
    "css": "selector", "assert": "verify", "expect": "verify", "title": "name", "description": "intent",
}  # fmt: skip
_ABSENT = object()


class Reader:
    """Reads nodes as types. A part that is wrong is reported and left out, so that the rest can still be checked."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self.nodes: dict[int, Node] = {}
        """The node that each model object came from, by `id`."""
        self.damaged: set[int] = set()
        """The objects that lost a field to a fault, by `id`. What they lack is not reported again."""
        self._alive: list[object] = []

    def read_object(self, cls: type, node: Node, name: str) -> Any:
        if not isinstance(node.value, dict):
            keys = ", ".join(list(_fields_of(cls))[:3])
            return self._fail(node, f"`{name}` must be a mapping, with keys such as {keys}; this is {_seen(node)}.")
        kinds, fields, faults_before = _fields_of(cls), {}, len(self.problems)
        mistyped = []
        for key, child in node.value.items():
            if key not in kinds:
                mistyped.append(self._unknown_key(cls, node, key))
            elif (value := self._read(kinds[key], child, key)) is not _ABSENT:
                fields[key] = value
        missing = [key for key in _required(cls) if key not in fields]
        for key in missing:
            if key not in mistyped and (key not in node.value or _is_null(node.value[key])):
                self._fail(node, f"This {cls.__name__.lower()} needs `{key}`.")
        if missing and missing != ["steps"]:
            return _ABSENT
        made = cls(**dict.fromkeys(missing, ()), **fields)
        self._alive.append(made)
        self.nodes[id(made)] = node
        if len(self.problems) > faults_before:
            self.damaged.add(id(made))
        return made

    def _read(self, kind: Any, node: Node, name: str) -> Any:
        if node.is_blank or len(self.problems) > limits.RECIPE_PROBLEMS:
            return _ABSENT
        if kind is str:
            if isinstance(node.value, str):
                return node.value
            advice = " Put it in quotes." if node.flow else ""
            return self._fail(node, f"`{name}` must be text; this is {_seen(node)}.{advice}")
        if _is_null(node):
            return _ABSENT
        origin = get_origin(kind)
        if origin is tuple:
            return self._read_list(get_args(kind)[0], node, name)
        if origin is Mapping:
            return self._read_mapping(node, name)
        if origin is Literal:
            return self._read_word(get_args(kind), node, name)
        return self.read_object(kind, node, name) if attrs.has(kind) else self._read_scalar(kind, node, name)

    def _read_list(self, kind: Any, node: Node, name: str) -> Any:
        if isinstance(node.value, dict) or (isinstance(node.value, str) and attrs.has(kind)):
            return self._fail(node, f"`{name}` must be a list, with `- ` before each item; this is {_seen(node)}.")
        items = [self._read(kind, item, name) for item in (node.value if isinstance(node.value, list) else [node])]
        return tuple(item for item in items if item is not _ABSENT)

    def _read_mapping(self, node: Node, name: str) -> Any:
        if not isinstance(node.value, dict):
            return self._fail(node, f"`{name}` must be a mapping of names to text; this is {_seen(node)}.")
        entries = {key: self._read(str, child, key) for key, child in node.value.items()}
        return {key: "" if value is _ABSENT else value for key, value in entries.items()}

    def _read_word(self, words: tuple[str, ...], node: Node, name: str) -> Any:
        if node.value in words:
            return node.value
        guess = _guess(node.value, words) if isinstance(node.value, str) else None
        advice = f"Did you mean {guess!r}?" if guess else f"It is one of {', '.join(words)}."
        return self._fail(node, f"`{name}` cannot be {_seen(node)}. {advice}")

    def _read_scalar(self, kind: type, node: Node, name: str) -> Any:
        text = node.value.strip().lower() if isinstance(node.value, str) else ""
        if kind is bool and text in _TRUTH:
            return _TRUTH[text]
        if kind is not bool and len(text) < 40 and _NUMBERS[kind].fullmatch(text):
            return kind(text)
        wanted = {bool: "true or false", int: "a whole number", float: "a number"}[kind]
        return self._fail(node, f"`{name}` must be {wanted}; this is {_seen(node)}.")

    def _unknown_key(self, cls: type, node: Node, key: str) -> str | None:
        if len(self.problems) > limits.RECIPE_PROBLEMS:
            return None
        guess = _guess(key, tuple(_fields_of(cls)))
        advice = f" Did you mean {guess!r}?" if guess else ""
        if key == "anchors":
            guess, advice = None, " This looks like an octo recording: convert it with `cdp-replay import`."
        self._fail(node.keys.get(key, node), f"Unknown key {shorten(key)!r} in this {cls.__name__.lower()}.{advice}")
        return guess

    def _fail(self, node: Node, message: str) -> object:
        self.problems.append((node.line + 1, message))
        return _ABSENT


@cache
def _fields_of(cls: type) -> dict[str, Any]:
    """Each field's type, without `| None`."""
    return {
        name: next(part for part in get_args(kind) if part is not NoneType)
        if get_origin(kind) in (Union, UnionType)
        else kind
        for name, kind in get_type_hints(cls).items()
    }


@cache
def _required(cls: type) -> list[str]:
    return [name for name, default in defaults_of(cls).items() if default is attrs.NOTHING]


def _guess(word: str, known: tuple[str, ...]) -> str | None:
    return _OTHER_WORDS[word] if _OTHER_WORDS.get(word) in known else closest(word, known)


def _is_null(node: Node) -> bool:
    return node.plain and node.value in ("", "~", "null")


def _seen(node: Node) -> str:
    if isinstance(node.value, str):
        return repr(shorten(node.value, 40))
    return "a list" if isinstance(node.value, list) else "a mapping"
