"""An octo recording, or its raw events, as a recipe. Its YAML is an ancestor of ours, so most fields carry over."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from cdp_replay.compiler.imports.draft import Draft, Fields, Imported, NotCarried, label_of, step_of
from cdp_replay.recipe.model import Output, Param
from cdp_replay.recipe.parts import Verify
from cdp_replay.recipe.rules import is_name
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import Click, Extract, Press, Select, Type, Wait, recast
from cdp_replay.recipe.templates import fill, literal, names_in, only_name, placeholder

_TARGETED = ("click", "type", "select", "key", "upload", "download")
_LONGEST_SLEEP_MS = 30_000
_CUT_VALUE = 200


def import_recording(recording: Mapping[str, Any], name: str) -> Imported:
    draft = Draft(label_of(recording, "name") or name, "octo", len(recording["steps"]))
    with draft.reading("the parameters and outputs"):
        _declare(draft, Fields(recording))
    for number, step in enumerate(recording["steps"], 1):
        with draft.reading(f"step {number} ({label_of(step, 'action') or 'no action'})"):
            _add_step(draft, Fields(step))
    draft.visited.append(label_of(recording, "end_url"))
    texts = {key: recording.get(key) for key in ("description", "end_url")}
    return draft.finish(**{key: text for key, text in texts.items() if isinstance(text, str)})


def import_events(events: Sequence[Any], name: str) -> Imported:
    draft = Draft(name, "octo", len(events))
    for number, event in enumerate(events, 1):
        with draft.reading(f"event {number} ({label_of(event, 'type') or 'no type'})"):
            source = Fields(event)
            draft.visited.append(source.text("url"))
            if number == 1 and source.text("type") != "navigate" and source.text("url"):
                draft.navigate(literal(source.text("url")))
            _add_event(draft, source)
    return draft.finish()


def _declare(draft: Draft, recording: Fields) -> None:
    for source in map(Fields, [*recording.list("params"), *recording.list("outputs")]):
        if not is_name(source.text("name")):
            raise NotCarried(f"{shorten(source.text('name'))!r} cannot be a name")
    for source in map(Fields, recording.list("params")):
        name, default, is_secret = source.text("name"), source.text("default"), source.flag("secret")
        kept = None if is_secret else default or None
        draft.params[name] = Param(name=name, description=source.text("description"), default=kept, secret=is_secret)
        if is_secret and default:
            draft.hide(name, default)
    for source in map(Fields, recording.list("outputs")):
        kinds: dict[str, Any] = {"file": "file", "file[]": "file[]"}
        draft.outputs[source.text("name")] = Output(
            name=source.text("name"), type=kinds.get(source.text("type"), "string")
        )


def _add_step(draft: Draft, source: Fields) -> None:
    action = source.text("action")
    common: dict[str, Any] = {
        "verify": _verify(draft, source),
        "timeout_ms": round(source.number("timeout_ms")) or None,
    }
    if action == "navigate":
        draft.navigate(source.text("url"), **common)
    elif action == "wait":
        _add_wait(draft, source, common)
    elif action == "extract":
        frame = literal(source.text("frame"))
        draft.add(Extract(js=source.text("js"), bind=_bound(draft, source), frame=frame, **common))
    elif action not in _TARGETED:
        raise NotCarried("this action is not known")
    elif action == "type" and _is_stray_type(draft, source):
        draft.note("a checkbox's value is not typed; the click before it is the whole gesture")
    else:
        aim = _aim(source)
        draft.add(step_of(**_gesture(draft, action, source), **aim, **common))


def _gesture(draft: Draft, action: str, source: Fields) -> dict[str, Any]:
    value = source.text("value")
    if action == "key":
        if value.lower() != "enter":
            raise NotCarried(f"octo presses only Enter, not {shorten(value)!r}")
        return {"action": "press", "value": "Enter"}
    if action == "download":
        return {"action": action, "bind": _bound(draft, source)}
    if action == "click":
        return {"action": action, **{key: source.number(key) or None for key in ("click_x", "click_y")}}
    if action == "upload" and (name := only_name(value)) in draft.params and name:
        draft.params[name] = evolve(draft.params[name], type="file")
    clues = f"{source.text('hint')}\n{source.text('selector')}"
    if action == "type" and names_in(value):
        draft.typed_into(names_in(value), clues)
    elif action == "type":
        value = draft.typed(fill(value, {}), source.text("hint") or source.text("selector"), clues)["value"]
    # octo takes the first option that has this for its text or its value, and its recorder writes the value.
    return {"action": action, "value": value, "option_by": "either" if action == "select" else None}


def _aim(source: Fields) -> dict[str, Any]:
    *frames, selector = [*filter(None, [source.text("frame")]), *source.text("selector").split(" >>> ", 1)]
    aim: dict[str, Any] = {"frame": " >>> ".join(frames), "selector": selector, "hint": source.text("hint")}
    # A select's text is all its options, which names nothing.
    aim["label"] = "" if source.text("action") == "select" else source.text("label")
    aim = {key: literal(text) for key, text in aim.items()}  # octo expands no parameter in these.
    others = Fields(source.get("anchors") or {}).list("selectors")
    alternatives = tuple(other for other in others if isinstance(other, str) and other)
    return {**aim, "alternatives": alternatives}


def _add_wait(draft: Draft, source: Fields, common: dict[str, Any]) -> None:
    if source.text("selector"):
        draft.add(Wait(**_aim(source), **common))
    elif source.flag("network"):
        # octo's limit only cuts the wait short. Here, a limit that passes is a failure.
        draft.add(Wait(network=True, verify=common["verify"]))
    else:
        sleep = min(common["timeout_ms"] or 1000, _LONGEST_SLEEP_MS)
        draft.add(Wait(timeout_ms=sleep, verify=common["verify"]))


def _verify(draft: Draft, source: Fields) -> Verify | None:
    checks = Fields(source.get("verify") or {})
    text, url = checks.text("text"), checks.text("url")
    if text and url:
        draft.note("octo never checks `verify.url` beside `verify.text`, so only the text is kept")
    verify = Verify(text=text, url="" if text else url, exists=literal(checks.text("exists")))
    return verify if verify != Verify() else None


def _bound(draft: Draft, source: Fields) -> str:
    is_download = source.text("action") == "download"
    name = source.text("bind") or ("files" if is_download else "result")
    if not is_name(name):
        raise NotCarried(f"{shorten(name)!r} cannot be a name")
    draft.outputs.setdefault(name, Output(name=name, type="file[]" if is_download else "string"))
    return name


def _is_stray_type(draft: Draft, source: Fields) -> bool:
    """octo compiles a checkbox's `change` into typing the checkbox's value."""
    param = draft.params.get(only_name(source.text("value")) or "")
    is_box = re.search(r"type=.?(checkbox|radio)", source.text("selector"))
    follows_click = draft.steps and isinstance(draft.steps[-1], Click)
    return bool(follows_click and (is_box or (param.default if param else source.text("value")) == "on"))


def _add_event(draft: Draft, event: Fields) -> None:
    kind, value = event.text("type"), event.text("value")
    step = {key: event.get(key) for key in ("selector", "frame", "click_x", "click_y", "timeout_ms")}
    step |= {
        "label": event.get("text"),
        "hint": event.get("field"),
        "anchors": {"selectors": event.get("alt_selectors")},
    }
    if kind == "navigate":
        # A navigation that follows a gesture is that gesture's doing. Opening it again could repeat a submission.
        gestures = (step for step in reversed(draft.steps) if not isinstance(step, Wait))
        if not event.flag("same_doc") and not isinstance(next(gestures, None), Click | Press | Select):
            draft.navigate(literal(event.text("url")))
        else:
            draft.note("taken to be the result of the step before")
    elif kind == "change" and event.text("tag") == "SELECT":
        _add_step(draft, Fields({**step, "action": "select", "value": literal(value)}))
        draft.steps[-1] = recast(draft.steps[-1], Select, option_by="value")
    elif kind in ("change", "enter"):
        _add_typing(draft, event, step)
    elif kind == "upload":
        name = draft.new_param(event.text("field") or "file", None, type="file")
        _add_step(draft, Fields({**step, "action": kind, "value": placeholder(name)}))
    elif kind == "wait" and event.text("wait_kind") == "network":
        _add_step(draft, Fields({"action": kind, "network": True}))
    else:
        _add_step(draft, Fields({**step, "action": kind}))


def _add_typing(draft: Draft, event: Fields, step: dict[str, Any]) -> None:
    selector, value = literal(event.text("selector")), event.text("value")
    # Enter and the `change` that it causes both carry the value, in either order.
    is_typed = any(isinstance(other, Type) and other.selector == selector for other in draft.steps[-2:])
    is_echo = is_typed and (event.text("type") == "enter" or isinstance(draft.steps[-1], Press))
    if len(value) >= _CUT_VALUE:
        raise NotCarried(f"octo cuts a value at {_CUT_VALUE} characters, so this one may not be whole")
    if not is_echo and (value or event.flag("secret") or event.text("type") == "change"):
        secret = event.flag("secret") and draft.new_param(event.text("field") or "password", value, secret=True)
        _add_step(draft, Fields({**step, "action": "type", "value": placeholder(secret) if secret else literal(value)}))
    if event.text("type") == "enter":
        _add_step(draft, Fields({**step, "action": "key", "value": "enter"}))
