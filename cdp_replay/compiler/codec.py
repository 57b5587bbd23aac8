"""Events as JSON, and the text of an events file."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay import limits
from cdp_replay.bounded.collector import collector_paused
from cdp_replay.bounded.json_text import holds_more_than
from cdp_replay.compiler.recorded_events import KINDS, Event, Gesture
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.recipe import converter
from cdp_replay.recipe.convert import target_from_json, to_plain
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Step
from cdp_replay.recipe.templates import names_in
from cdp_replay.remedies import Remedy

if TYPE_CHECKING:
    from cattrs import Converter

EVENTS_VERSION = 1
HEAD = f'{{"version": {EVENTS_VERSION}, "events": [\n'
TAIL = "\n]}\n"

_NAMES = {kind: name for name, kind in KINDS.items()}
_GESTURES = {name for name, kind in KINDS.items() if issubclass(kind, Gesture)}


def event_to_json(event: Event) -> dict[str, Any]:
    return {"kind": _NAMES[type(event)], **to_plain(event)}


def event_from_json(plain: Any) -> Event:
    """A ValueError says what is wrong. Keys that this version does not know are ignored."""
    return converter.structure(plain, Event, _converter())


def dump_events(events: Iterable[Event]) -> str:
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
        raise UsageError(f"{source} is not a recording of cdp-replay. Convert another tool's {Remedy.IMPORT}.")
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
            raise UsageError(f"{source}: event {number} is wrong: {error} Correct it or remove it.") from None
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
def _converter() -> Converter:
    made = converter.strict_converter(forbid_extra_keys=False)
    hooks: dict[Any, converter.Hook] = {
        Event: converter.tagged_hook("kind", KINDS, made),
        Target: lambda value, _: target_from_json(_mapping(value)),
        Step: _step,
        Mapping[str, Any]: _amount,
    }
    made.register_structure_hook_factory(lambda kind: kind in hooks, lambda kind: hooks[kind])
    # A page measures in fractions of a pixel.
    made.register_structure_hook(int, lambda value, _: int(made.structure(value, float)))
    made.register_structure_hook(bool, converter.only(bool, "true or false"))
    return made


def _mapping(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise converter.Unfit(value, "a mapping")
    return value


def _amount(value: Any, _: Any) -> dict[str, Any]:
    """A line beside a control, as the page described it."""
    line = dict(_mapping(value))
    if not isinstance(line.get("text"), str) or not all(isinstance(part, str | int | float) for part in line.values()):
        raise converter.Unfit(value, "lines of text and numbers that each have a `text`")
    _converter().structure(line.get("distance", 0), float)
    return line


def _step(value: Any, _: Any) -> Step:
    """A step is read as a recipe's is, with every name that it might use declared."""
    text = json.dumps(_mapping(value), ensure_ascii=False)
    params = [{"name": name} for name in names_in(text) if name != value.get("bind")]
    try:
        recipe = parse_recipe(json.dumps({"params": params, "steps": [value]}, ensure_ascii=False))
    except RecipeError as error:
        raise ValueError(" ".join(error.problems)) from None
    return attrs.evolve(recipe.steps[0], id=value.get("id", ""))
