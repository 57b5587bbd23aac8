"""Events as JSON, and the text of an events file."""

from __future__ import annotations

import json
import math
import typing
from collections.abc import Callable, Mapping
from functools import cache
from itertools import chain
from typing import Any

import attrs

from cdp_replay import limits
from cdp_replay.bounded.collector import collector_paused
from cdp_replay.bounded.json_text import holds_more_than
from cdp_replay.compiler.events import KINDS, Event, Gesture
from cdp_replay.errors import UsageError
from cdp_replay.recipe.convert import defaults_of, target_from_json, to_plain
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.model import Step, Target
from cdp_replay.recipe.templates import names_in

EVENTS_VERSION = 1
HEAD = f'{{"version": {EVENTS_VERSION}, "events": [\n'
TAIL = "\n]}\n"

_NAMES = {kind: name for name, kind in KINDS.items()}
_GESTURES = {name for name, kind in KINDS.items() if issubclass(kind, Gesture)}
_Reader = Callable[[Any], Any]


def event_to_json(event: Event) -> dict[str, Any]:
    return {"kind": _NAMES[type(event)], **to_plain(event)}


def event_from_json(plain: Any) -> Event:
    """A ValueError says what is wrong. Keys that this version does not know are ignored."""
    kind: Any = KINDS.get(str(plain.get("kind"))) if isinstance(plain, Mapping) else None
    if kind is None:
        raise ValueError(f"it has no known `kind` (one of {', '.join(KINDS)})")
    fields = {}
    for name, read in _readers(kind).items():
        if plain.get(name) is not None:
            try:
                fields[name] = read(plain[name])
            except (ValueError, UsageError) as error:
                raise ValueError(f"`{name}` {error}") from None
        elif defaults_of(kind)[name] is attrs.NOTHING:
            raise ValueError(f"it has no `{name}`")
    event: Event = kind(**fields)
    return event


def dump_events(events: typing.Iterable[Event]) -> str:
    """One event a line, so that a file that was cut short loses only its last line."""
    return HEAD + ",\n".join(line_of(event_to_json(event)) for event in events) + TAIL


def line_of(plain: Mapping[str, Any]) -> str:
    line = json.dumps(plain, ensure_ascii=False)
    return line.encode("utf-8", "backslashreplace").decode()  # Half a surrogate pair has no UTF-8 form.


@collector_paused()
def parse_events(text: str, source: str = "The events file") -> list[Event]:
    """The events of a file's text, also of one whose writer was killed."""
    document = _document(text, source)
    if not isinstance(document, dict) or not isinstance(document.get("events"), list):
        raise UsageError(f"{source} is not a recording of cdp-replay. For another tool's, use `cdp-replay import`.")
    if document.get("version") != EVENTS_VERSION:
        version = json.dumps(document.get("version"))[:20]
        raise UsageError(f"{source} has version {version}, and this cdp-replay reads {EVENTS_VERSION}. Upgrade it.")
    if excess := _excess(document["events"]):
        raise UsageError(f"{source} has more than {excess}. Record the task in parts.")
    events = []
    for number, plain in enumerate(document["events"], 1):
        try:
            events.append(event_from_json(plain))
        except ValueError as error:
            raise UsageError(f"{source}: event {number} is wrong: {error}. Correct it or remove it.") from None
    return events


def _excess(events: list[Any]) -> str:
    if len(events) > limits.EVENTS_COUNT:
        return f"{limits.EVENTS_COUNT:,} events"
    # A gesture is written again under its id each time that it grows.
    objects = (plain for plain in events if isinstance(plain, dict))
    gestures = {str(plain.get("id")) for plain in objects if str(plain.get("kind")) in _GESTURES}
    return f"{limits.EVENTS_GESTURES:,} gestures" if len(gestures) > limits.EVENTS_GESTURES else ""


def _document(text: str, source: str) -> Any:
    if holds_more_than(text, limits.JSON_VALUES):
        raise UsageError(f"{source} holds more than {limits.JSON_VALUES:,} values. Record the task in parts.")
    whole_lines = (text, text.rstrip().rpartition("\n")[0])
    mended = (lines.rstrip().rstrip(",") + TAIL for lines in whole_lines)
    failure: Exception | None = None
    for candidate in chain([text], mended if text.startswith(HEAD.strip()) else ()):
        try:
            return json.loads(candidate)
        except (ValueError, RecursionError) as error:
            failure = failure or error
    raise UsageError(f"{source} is not JSON ({failure}). Give the events file that `record` wrote beside the recipe.")


@cache
def _readers(kind: type[Event]) -> dict[str, _Reader]:
    return {name: _reader(hint) for name, hint in typing.get_type_hints(kind).items()}


def _reader(hint: Any) -> _Reader:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return lambda value: _checked(value, value in arguments, "one of " + ", ".join(map(repr, arguments)))
    if origin is tuple:
        item = _reader(arguments[0])
        return lambda value: tuple(map(item, _checked(value, isinstance(value, list | tuple), "a list")))
    if origin is Mapping and arguments[1] is Any:
        return _amount
    if origin is Mapping:
        entry = _reader(arguments[1])
        return lambda value: {key: entry(part) for key, part in _mapping(value).items()}
    if arguments:  # `X | None`, and None is never read.
        return _reader(arguments[0])
    return _PLAIN_READERS[hint]


def _checked(value: Any, fits: bool, wanted: str) -> Any:
    if not fits:
        raise ValueError(f"must be {wanted}")
    return value


def _mapping(value: Any) -> Any:
    return _checked(value, isinstance(value, Mapping), "an object")


def _number(value: Any) -> Any:
    return _checked(value, type(value) in (int, float) and abs(value) < 2**62 and math.isfinite(value), "a number")


def _amount(value: Any) -> dict[str, Any]:
    """A line beside a control, as the page described it."""
    line = dict(_mapping(value))
    _checked(line, all(isinstance(part, str | int | float) for part in line.values()), "made of text and numbers")
    _number(line.get("distance", 0))
    _checked(line, isinstance(line.get("text"), str), "lines that each have a `text`")
    return line


def _step(value: Any) -> Step:
    """A step is read as a recipe's is, with every name that it might use declared."""
    text = json.dumps(_mapping(value), ensure_ascii=False)
    params = [{"name": name} for name in names_in(text) if name != value.get("bind")]
    recipe = parse_recipe(json.dumps({"params": params, "steps": [value]}, ensure_ascii=False))
    return attrs.evolve(recipe.steps[0], id=value.get("id", ""))


_PLAIN_READERS: dict[Any, _Reader] = {
    str: lambda value: _checked(value, isinstance(value, str), "text"),
    bool: lambda value: _checked(value, isinstance(value, bool), "true or false"),
    int: lambda value: int(_number(value)),
    float: lambda value: float(_number(value)),
    Target: lambda value: target_from_json(_mapping(value)),
    Step: _step,
}
