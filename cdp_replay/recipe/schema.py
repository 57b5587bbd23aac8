"""Read a recipe, or a part of one, from values whose scalars are all text, as a YAML document's are."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import attrs

from cdp_replay import limits
from cdp_replay.errors import RecipeError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import converter, lists
from cdp_replay.recipe.convert import defaults_of
from cdp_replay.recipe.converter import Hook, KeyPath, Mismatch, StructureError, Unfit
from cdp_replay.recipe.document import Node, Problem
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.rules import lacking
from cdp_replay.recipe.spelling import closest
from cdp_replay.recipe.steps import ACTIONS, Step
from cdp_replay.remedies import Remedy

if TYPE_CHECKING:
    from cattrs import Converter

_Part = TypeVar("_Part")

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBERS = {int: lazy_regex(r"[+-]?[0-9]{1,12}"), float: lazy_regex(r"[+-]?([0-9]+\.?|\.[0-9])[0-9]*(e-[0-9]+)?")}
_OTHER_WORDS = {
    "goto": "navigate", "open": "navigate", "visit": "navigate", "fill": "type", "input": "type", "key": "press",
    "sleep": "wait", "loop": "for_each", "parameters": "params", "inputs": "params", "text": "value", "string": "text",
    "css": "selector", "assert": "verify", "expect": "verify", "title": "name", "description": "intent",
}  # fmt: skip


class _Null(str):
    """Nothing, `~` or `null`, without quotes. Where text is wanted, the last two are that text."""


def from_plain(cls: type[_Part], plain: object) -> _Part:
    """A part of a recipe from JSON-like values, checked as its YAML would be. None is a key left out."""
    try:
        return converter.structure(_as_text(plain, 0), cls, _converter(), guess=_guess)
    except StructureError as error:
        problems = [mismatch.message for mismatch in _telling(error.mismatches)]
        raise RecipeError(f"This {cls.__name__.lower()} cannot be used:", problems) from None


class PartialRecipe:
    """As much of a recipe as a document holds. What is wrong is left out, so that the rest can still be checked."""

    def __init__(self, root: Node, text: str) -> None:
        self._commented_out = cache(lambda key: re.search(rf"{key}: +#\S", text))
        self._root, self._plain = root, _plain(root)
        self._damaged: set[KeyPath] = set()
        self.problems: list[Problem] = []
        self.recipe = self._read()

    def origins(self) -> dict[int, tuple[Node, bool]]:
        """For each object in the recipe, by `id`: its node, and whether a fault took something from it."""
        paths = _paths(self.recipe, self._plain, ())
        return {id(part): (self._node_at(path), path in self._damaged) for part, path in paths}

    def why_empty(self, key: str) -> str:
        """A sentence to append, about a key that is needed and stands without a value."""
        return (
            " A # begins a comment, so put the value in quotes." if self._commented_out(key) else " It is empty here."
        )

    def _read(self) -> Recipe | None:
        while True:
            try:
                return converter.structure(self._plain, Recipe, _converter(), name="a recipe", guess=_guess)
            except StructureError as error:
                mismatches = error.mismatches
            # Later rounds find only the objects that lost a key which they need.
            self.problems = self.problems or list(map(self._problem, _telling(mismatches)))
            if len(mismatches) > limits.RECIPE_PROBLEMS or not isinstance(self._plain, dict):
                return None
            for mismatch in sorted(mismatches, key=lambda mismatch: mismatch.kind == "missing"):
                self._leave_out(mismatch)

    def _leave_out(self, mismatch: Mismatch) -> None:
        path = mismatch.path
        self._damaged.update(path[:length] for length in range(len(path)))
        # A recipe or a step is kept with an empty value, as later steps may use what it binds. Any other part goes.
        empty: Any = None
        if mismatch.kind == "missing" and (mismatch.owner is Recipe or _action_of(mismatch)):
            empty = [] if path[-1] == "steps" else ""
        elif mismatch.kind == "missing":
            path = path[:-1]
        holder = self._plain
        for key in path[:-1]:
            if (holder := holder[key]) is None:
                return
        holder[path[-1]] = empty

    def _problem(self, mismatch: Mismatch) -> Problem:
        message, path = mismatch.message, mismatch.path
        node = self._node_at(path if mismatch.kind == "value" else path[:-1])
        if mismatch.kind == "unknown":
            node = node.keys[str(path[-1])]
            if path[-1] == "anchors":
                message += f" This looks like an octo recording: convert it {Remedy.IMPORT}."
        elif mismatch.kind == "missing" and path[-1] in node.keys:
            node, message = node.keys[str(path[-1])], message + self.why_empty(str(path[-1]))
        elif mismatch.wanted == "text" and node.flow:
            message += " Put it in quotes."
        return node.line + 1, message

    def _node_at(self, path: KeyPath) -> Node:
        node: Any = self._root
        for key in path:
            node = node if isinstance(node.value, str) else node.value[key]
        found: Node = node
        return found


def _telling(mismatches: list[Mismatch]) -> list[Mismatch]:
    """A key that is mistyped is not reported as missing too."""
    meant = {(*mismatch.path[:-1], mismatch.meant) for mismatch in mismatches}
    return [_reworded(each) for each in mismatches if each.kind != "missing" or each.path not in meant]


def _reworded(mismatch: Mismatch) -> Mismatch:
    """A step's keys are spoken of in terms of its action."""
    if not (action := _action_of(mismatch)):
        return mismatch
    key = str(mismatch.path[-1])
    if mismatch.kind == "missing":
        return attrs.evolve(mismatch, message=lacking(action, [key]))
    if others := ", ".join(_actions_with(key)):
        return attrs.evolve(mismatch, message=f"`{key}` means nothing to `{action}`. It is for {others}.")
    return mismatch


def _action_of(mismatch: Mismatch) -> str:
    return next((name for name, cls in ACTIONS.items() if cls is mismatch.owner), "")


def _paths(part: Any, plain: Any, path: KeyPath) -> Iterator[tuple[object, KeyPath]]:
    if isinstance(part, tuple) and isinstance(plain, list):
        indexes = [index for index, item in enumerate(plain) if isinstance(item, dict)]
        for item, index in zip(part, indexes, strict=False):
            yield from _paths(item, plain[index], (*path, index))
    elif attrs.has(type(part)):
        yield part, path
        for key, value in plain.items():
            if isinstance(value, dict | list):
                yield from _paths(getattr(part, key, None), value, (*path, key))


def _plain(node: Node) -> Any:
    if isinstance(node.value, str):
        return _Null(node.value) if node.plain and node.value in ("", "~", "null") else node.value
    if isinstance(node.value, dict):
        return {key: _plain(child) for key, child in node.value.items()}
    return [_plain(item) for item in node.value]


def _as_text(plain: object, depth: int) -> object:
    if depth > limits.RECIPE_DEPTH:
        raise RecipeError(f"A recipe cannot be nested more than {limits.RECIPE_DEPTH} levels deep.")
    if isinstance(plain, Mapping):
        return {str(key): _as_text(value, depth + 1) for key, value in plain.items() if value is not None}
    if isinstance(plain, list | tuple):
        return [_as_text(item, depth + 1) for item in plain]
    return str(plain).lower() if isinstance(plain, bool) else str(plain)


@cache
def _converter() -> Converter:
    made = converter.strict_converter()
    made.register_structure_hook(str, _text)
    made.register_structure_hook(int, _number)
    made.register_structure_hook(bool, _truth)
    made.register_structure_hook(float, _number)
    made.register_structure_hook_factory(attrs.has, lambda cls: _object_hook(cls, made))
    made.register_structure_hook_factory(lambda cls: cls is Step, lambda _: _step_hook(made))
    made.register_structure_hook_factory(lambda cls: cls is Param, lambda _: _param_hook(made))
    made.register_structure_hook_factory(converter.is_tuple, lambda kind: _list_hook(get_args(kind)[0], made))
    return made


def _object_hook(cls: type, made: Converter) -> Hook:
    read = converter.object_hook(cls, made)

    def without_nulls(plain: Any, kind: Any) -> Any:
        if isinstance(plain, dict) and (nulls := [key for key, value in plain.items() if type(value) is _Null]):
            fields = attrs.fields_dict(attrs.resolve_types(cls))
            absent = (key for key in nulls if key in fields and _is_absent(plain[key], fields[key].type))
            plain = plain | dict.fromkeys(absent)
        return read(plain, kind)

    return without_nulls


def _param_hook(made: Converter) -> Hook:
    read = _object_hook(Param, made)

    def read_param(plain: Any, kind: Any) -> Any:
        if isinstance(plain, dict) and plain.get("type") == "list" and isinstance(plain.get("default"), list):
            plain = plain | {"default": lists.as_json(plain["default"])}
        return read(plain, kind)

    return read_param


def _step_hook(made: Converter) -> Hook:
    read, read_any = converter.tagged_hook("action", ACTIONS, made), _object_hook(Step, made)

    def says_nothing(key: str, value: object) -> bool:
        """The key of another action may stand on a step if it is empty or at its default."""
        for cls in _actions_with(key).values():
            kind: Any = attrs.fields_dict(attrs.resolve_types(cls))[key].type
            with suppress(ValueError, ExceptionGroup):
                if _is_absent(value, kind) or value in ("", []) or made.structure(value, kind) == defaults_of(cls)[key]:
                    return True
        return False

    def read_step(plain: Any, kind: Any) -> Any:
        if not isinstance(plain, dict) or not plain.get("action") or type(plain["action"]) is _Null:
            # This fails. It says that the action is missing, or which key was meant for it.
            return read_any(_without_action_keys(plain) if isinstance(plain, dict) else plain, kind)
        known = attrs.fields_dict(ACTIONS.get(str(plain["action"]), Step))
        return read({key: value for key, value in plain.items() if key in known or not says_nothing(key, value)}, kind)

    return read_step


def _without_action_keys(plain: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in plain.items() if not _actions_with(key)}


def _actions_with(key: object) -> dict[str, type]:
    return {name: cls for name, cls in ACTIONS.items() if key in attrs.fields_dict(cls)}


def _list_hook(item: Any, made: Converter) -> Hook:
    def read(plain: Any, _: Any) -> Any:
        if isinstance(plain, dict) or (isinstance(plain, str) and attrs.has(item)):
            raise Unfit(plain, "a list, with `- ` before each item")
        # An item that is left out keeps its place for now, as a fault is located by its index.
        given = [None if _is_absent(each, item) else each for each in (plain if isinstance(plain, list) else [plain])]
        return tuple(each for each in made.structure(given, list[item | None]) if each is not None)

    return read


def _is_absent(value: object, kind: Any) -> bool:
    return type(value) is _Null and (not value or kind not in (str, str | None))


def _text(value: object, _: Any) -> str:
    if isinstance(value, dict | list):
        raise Unfit(value, "text")
    return str(value or "")


def _truth(value: object, _: Any) -> bool:
    if (truth := _TRUTH.get(value.strip().lower() if isinstance(value, str) else "")) is None:
        raise Unfit(value, "true or false")
    return truth


def _number(value: object, kind: Any) -> Any:
    text = value.strip().lower() if isinstance(value, str) else ""
    if len(text) >= 40 or not _NUMBERS[kind].fullmatch(text):
        raise Unfit(value, "a whole number" if kind is int else "a number")
    return kind(text)


def _guess(word: str, known: Collection[str]) -> str | None:
    return _OTHER_WORDS[word] if _OTHER_WORDS.get(word) in known else closest(word, known)
