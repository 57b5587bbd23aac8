"""Reads a value, a list or a table from the page into an output. The output's type says which."""

from __future__ import annotations

import contextlib
import json
import re
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay import limits
from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.player import checks, finding
from cdp_replay.player.finding import Found, Search
from cdp_replay.player.stop import CheckFailed, NotFound, Stop
from cdp_replay.recipe import outputs, plan
from cdp_replay.recipe.model import Recipe, Step
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_EMPTY_SECONDS = 1.0
"""How long emptiness must last before it is taken for the value, and not for a page that is still filling in."""
_COLUMN = re.compile(r"(.*?)/?@([\w:.-]+)", re.DOTALL)


class _Unread(Exception):
    """The page does not show a value, or not yet."""

    def __init__(self, stop: Stop, empty: Any = None) -> None:
        self.stop, self.empty = stop, empty
        """`empty` is the value, if things stay so."""


async def extract(turn: Turn) -> None:
    step, run = turn.step, turn.run
    kind = kind_of(run.recipe, step)
    try:
        value = await (_evaluate(turn, kind) if step.js else _read(turn, kind))
    except NotFound:
        if step.optional:
            run.bind(step.bind, [] if kind in ("list", "table") else "")
        raise
    except ScriptFailed as error:
        raise Stop(f"{'its script failed' if step.js else 'it cannot be read'}: {error}", suspect="compile") from None
    if len(json.dumps(value)) > limits.EXTRACT_CHARACTERS:
        raise Stop("it read more than 16 MiB", suspect="compile", advice="Aim the step at a smaller part of the page.")
    run.bind(step.bind, value)
    turn.result.input_reached = Fact(None, "it only reads")
    await checks.verify(turn)


def kind_of(recipe: Recipe, step: Step) -> str:
    if step.columns:
        return "table"
    declared = next((output.type for output in recipe.outputs if output.name == step.bind), "string")
    is_looped_over = declared == "string" and any(other.items == step.bind for other in recipe.all_steps())
    return "list" if is_looped_over else declared


async def _evaluate(turn: Turn, kind: str) -> Any:
    value = await (await finding.loaded_frame(turn)).evaluate(turn.fill(turn.step.js, "js"))
    if kind in ("list", "table"):
        if not isinstance(value, list):
            raise CheckFailed(f"its script gave no array, and the output is a {kind}", suspect="compile")
        return value
    if kind == "number" and isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = value if isinstance(value, str) else json.dumps(value)
    if kind == "money" and isinstance(value, float):
        return {"amount": text, "currency": ""}
    try:
        return _typed(text, kind, "")
    except _Unread as unread:
        if unread.empty is None:
            raise unread.stop from None
        return unread.empty


async def _read(turn: Turn, kind: str) -> Any:
    search, empty_since = Search(turn, turn.step), None
    while True:
        await turn.run.traffic.idle(since=turn.run.traffic.generation, grace=0, seconds=turn.seconds_left / 2)
        try:
            return await (_read_many if kind in ("list", "table") else _read_one)(turn, kind, search)
        except DocumentGone:
            unread = _Unread(NotFound("the page kept changing"))
        except _Unread as error:
            unread = error
        empty_since = empty_since or trio.current_time()
        has_stayed = trio.current_time() - empty_since >= _EMPTY_SECONDS or turn.seconds_left <= 0
        if has_stayed and unread.empty is not None:
            return unread.empty
        if turn.seconds_left <= 0 or (has_stayed and turn.step.optional and not turn.step.timeout_ms):
            raise unread.stop
        with contextlib.suppress(DocumentGone):
            await finding.pause(turn, (await turn.frame.call("act.mark"))["changes"])


async def _find(turn: Turn, search: Search) -> Found:
    found = await search.find()
    turn.result.found_by = turn.result.found_by or found.found_by
    for observer in turn.run.observers:
        await observer.before_input(turn, found)
    return found


async def in_page(frame: Frame, function: str, *arguments: object) -> Any:
    """Few documents are read from, so the script is loaded only into those."""
    await frame.load(("extract",))
    return await frame.call(f"extract.{function}", *arguments)


async def _read_one(turn: Turn, kind: str, search: Search) -> Any:
    found, attribute = await _find(turn, search), turn.step.attribute
    read = await in_page(found.frame, "one", found.ref, attribute, kind in ("number", "money"))
    if read is None:
        raise DocumentGone
    if read["text"] is None:
        raise _Unread(NotFound(f"the element has no attribute {attribute}", expected=plan.describe_target(turn.step)))
    if read["icons"] and kind not in ("number", "money"):
        raise _Unread(NotFound("it has no text"), empty=read["icons"])  # It may be a spinner, which text replaces.
    return _typed(read["text"], kind, read["decimal"])


def _typed(text: str, kind: str, decimal: str) -> Any:
    try:
        if kind in ("number", "money"):
            return outputs.number_in(text, decimal) if kind == "number" else outputs.money_in(text, decimal)
    except ValueError as error:
        advice = "Aim the step at the element that holds just the value, or make the output a string."
        raise _Unread(CheckFailed(str(error), advice=advice)) from None
    if not text:
        raise _Unread(NotFound("it is empty"), empty="")
    return text


async def _read_many(turn: Turn, kind: str, search: Search) -> list[Any]:
    step = turn.step
    which: str | int
    if step.selector and not step.target:
        frame, which = await finding.loaded_frame(turn), turn.fill(step.selector, "selector")
        turn.result.found_by = "recorded"
    else:
        found = await _find(turn, search)
        frame, which = found.frame, found.ref
    if step.columns:
        return await _read_records(turn, frame, which)
    if kind == "table":
        return _table(step, await in_page(frame, "table", which))
    items: list[Any] | None = await in_page(frame, "list", which, step.attribute)
    if items is None:
        raise _Unread(_nothing(step))
    return items


async def _read_records(turn: Turn, frame: Frame, which: str | int) -> list[Any]:
    step = turn.step
    parts = [found.groups() if (found := _COLUMN.fullmatch(text)) else (text, "") for text in step.columns.values()]
    rows = await in_page(frame, "records", which, [(turn.fill(inner, "selector"), name) for inner, name in parts])
    if rows is None:
        raise _Unread(_nothing(step))
    rows = [row for row in rows if any(cell is not None for cell in row)]  # Such as a table's header.
    for index, name in enumerate(step.columns):
        if all(row[index] is None for row in rows):
            missing = NotFound(f"no row has the column {name!r}", expected=step.columns[name])
            if not rows or not step.optional:
                raise _Unread(missing)
    return [{name: cell or "" for name, cell in zip(step.columns, row, strict=True)} for row in rows]


def _table(step: Step, read: Any) -> list[Any]:
    if read["tables"] != 1:
        advice = "Aim the step at one table. For cards or a list, name the parts under `columns`."
        raise _Unread(
            NotFound(f"it leads to {read['tables']} tables", expected=plan.describe_target(step), advice=advice)
        )
    if not read["rows"]:
        raise _Unread(_nothing(step), empty=[])
    return outputs.table_from(read["headings"], read["rows"])


def _nothing(step: Step) -> NotFound:
    advice = "If the list can be empty, make the step `optional`."
    return NotFound("nothing on the page matches", expected=plan.describe_target(step), advice=advice)
