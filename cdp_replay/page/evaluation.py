"""Runs a program's script in the page's own world, with values that travel both ways."""

from __future__ import annotations

import contextlib
import datetime
import functools
import json
import math
import re
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.cdp.domains import dom, runtime
from cdp_replay.errors import UsageError
from cdp_replay.page import frames
from cdp_replay.page.scripts import own_world_function

_KEY = "cdp-replay value"


class Evaluated(NamedTuple):
    value: Any
    is_truthy: bool
    """As JavaScript sees it, to which an empty list is true."""


async def evaluate(
    frame: Frame, source: str, argument: object = None, elements: int | Sequence[int] | None = None
) -> Evaluated:
    """`source` is an expression, or a function. That is given the element or the list of them, and then `argument`."""
    given, group = json.dumps(_to_wire(argument)), f"evaluation {secrets.token_hex(4)}"
    if re.match(r"\s*(async\s+)?function\b[\s*]*+[\w$]*\s*\(", source) and source.rstrip().endswith("}"):
        source = f"({source})"
    # Through `eval`, so that a `const` is the script's own. The browser allows that here whatever the page's policy.
    script = f"(0, eval)({json.dumps(source)})"
    with contextlib.suppress(DocumentGone):
        await frame.ready()
    if (world := frame.main_world) is None:
        raise NotRun("The frame is between documents.")
    wrapper = own_world_function("evaluate")
    run = functools.partial(runtime.evaluate, unique_context_id=world.unique_id, user_gesture=True, object_group=group)
    try:
        if elements is None:
            whole = f"{wrapper}({script}, {json.dumps(given)})"
            command: Any = run(expression=whole, return_by_value=True, await_promise=True)
        else:
            refs = [elements] if isinstance(elements, int) else elements
            nodes = [await _in_own_world(frame, ref, world.id, group) for ref in refs]
            held = _result_of(await frame.answer_to(run(expression=f"[{script}]")))
            first = "nodes[0]" if isinstance(elements, int) else "nodes"
            caller = f"function (given, ...nodes) {{ return {wrapper}(this[0], given, {first}) }}"
            handles: list[runtime.CallArgument] = [{"objectId": node} for node in nodes]
            command = runtime.call_function_on(
                function_declaration=caller,
                object_id=held["objectId"],
                arguments=[{"value": given}, *handles],
                return_by_value=True,
                await_promise=True,
                user_gesture=True,
            )
        answer = _result_of(await frame.answer_to(command))["value"]
    finally:
        frame.session.send(runtime.release_object_group(object_group=group))
    return Evaluated(_from_wire(answer["value"]), answer["isTruthy"])


class NotRun(DocumentGone):
    """The document or the element left before the script began."""


async def _in_own_world(frame: Frame, ref: int, world_id: int, group: str) -> str:
    try:
        ours = await frames.handle_of(frame, ref)
        node = (await frame.answer_to(dom.describe_node(object_id=ours)))["node"]["backendNodeId"]
        frame.release(ours)
        resolve = dom.resolve_node(backend_node_id=node, execution_context_id=world_id, object_group=group)
        return str((await frame.answer_to(resolve))["object"]["objectId"])
    except DocumentGone as error:
        raise NotRun(str(error)) from None


def _result_of(reply: Any) -> Any:
    if details := reply.get("exceptionDetails"):
        thrown = details.get("exception", {})
        said = str(thrown.get("description") or thrown.get("value") or details["text"])
        if said == "Object":  # A plain object was thrown.
            said = ", ".join(f"{each['name']}: {each.get('value')}" for each in thrown["preview"]["properties"])
        raise ScriptFailed(said.partition("\n    at ")[0])
    return reply["result"]


def _to_wire(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        return {_KEY: "number", "text": json.dumps(value)}
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, datetime.datetime):
        return {_KEY: "date", "text": value.astimezone(datetime.UTC).isoformat(timespec="milliseconds")}
    if isinstance(value, Mapping):
        return {str(key): _to_wire(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_to_wire(item) for item in value]
    raise UsageError(
        f"A script cannot be given a {type(value).__name__}. Give text, numbers, datetimes, lists and dicts."
    )


def _from_wire(value: Any) -> Any:
    if isinstance(value, list):
        return [_from_wire(item) for item in value]
    if not isinstance(value, dict):
        return value
    readers: dict[str, Any] = {"integer": int, "number": float, "date": datetime.datetime.fromisoformat}
    if read := readers.get(str(value.get(_KEY))):
        return read(value["text"])
    return {key: _from_wire(item) for key, item in value.items()}
