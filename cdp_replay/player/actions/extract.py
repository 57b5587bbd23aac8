"""Reads a value, a list or a table from the page into an output. The output's type says which.

`href` and `src` are made absolute. A table's headings are its `thead`, or else its first rows of `th`, and its footer
is left out. A cell with a field gives its value, and one with only icons gives their names. For a `string`, a script's
value of any other type becomes JSON.
"""

from __future__ import annotations

import json
import re
from typing import Any

import trio

from cdp_replay import limits
from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.page import extraction
from cdp_replay.player.actions.registry import action
from cdp_replay.player.actions.waiting import clear_to_look
from cdp_replay.player.failure import CheckFailed, NotFound, StepFailure
from cdp_replay.player.step import location
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.find import Finder
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe import outputs, plan
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Extract, ForEach, Step
from cdp_replay.result import Fact

_EMPTY_SECONDS = 1.0
"""How long emptiness must last before it is taken for the value, and not for a page that is still filling in."""
_COLUMN = lazy_regex(r"(.*?)/?@([\w:.-]+)", re.DOTALL)


class _Unread(Exception):
    """The page does not show a value, or not yet."""

    def __init__(self, failure: StepFailure, empty: Any = None) -> None:
        self.failure, self.empty = failure, empty
        """`empty` is the value, if things stay so."""


@action(Extract)
async def extract(context: StepContext, step: Extract) -> None:
    await clear_to_look(context)
    kind = kind_of(context.scope.recipe, step)
    try:
        value = await (_evaluate(context, step, kind) if step.js else _Reader(context, step, kind).read())
    except NotFound:
        if step.optional:
            context.scope.bind(step.bind, [] if kind in ("list", "table") else "")
        raise
    except ScriptFailed as error:
        raise StepFailure("bad_step", f"{'its script failed' if step.js else 'it cannot be read'}: {error}") from None
    if len(json.dumps(value)) > limits.EXTRACT_CHARACTERS:
        raise StepFailure("bad_step", "it read more than 16 MiB", advice="Aim the step at a smaller part of the page.")
    context.scope.bind(step.bind, value)
    context.result.input_reached = Fact(None, "it only reads")
    await verify(context)


def kind_of(recipe: Recipe, step: Step) -> str:
    """The type of what a step binds."""
    if isinstance(step, Extract) and step.columns:
        return "table"
    declared = next((output.type for output in recipe.outputs if output.name == step.output), "string")
    looped_over = (other.items for other in recipe.all_steps() if isinstance(other, ForEach))
    return "list" if declared == "string" and step.output in looped_over else declared


async def _evaluate(context: StepContext, step: Extract, kind: str) -> Any:
    value = await (await location.loaded_frame(context)).evaluate(context.fill(step.js, "js"))
    if kind in ("list", "table"):
        if not isinstance(value, list):
            raise CheckFailed("bad_step", f"its script gave no array, and the output is a {kind}")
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
            raise unread.failure from None
        return unread.empty


def _typed(text: str, kind: str, decimal: str) -> Any:
    try:
        if kind in ("number", "money"):
            return outputs.number_in(text, decimal) if kind == "number" else outputs.money_in(text, decimal)
    except ValueError as error:
        advice = "Aim the step at the element that holds just the value, or make the output a string."
        raise _Unread(CheckFailed("unreadable_value", str(error), advice=advice)) from None
    if not text:
        raise _Unread(NotFound("no_value", "it is empty"), empty="")
    return text


class _Reader:
    def __init__(self, context: StepContext, step: Extract, kind: str) -> None:
        self._context, self._step, self._kind = context, step, kind
        self._finder = Finder(context, step)

    async def read(self) -> Any:
        context, step, empty_since = self._context, self._step, None
        while True:
            await context.traffic.idle(context.clock.left / 2)
            try:
                return await (self._many() if self._kind in ("list", "table") else self._one())
            except DocumentGone:
                unread = _Unread(NotFound("no_value", "the page kept changing"))
            except _Unread as error:
                unread = error
            empty_since = empty_since or trio.current_time()
            has_stayed = trio.current_time() - empty_since >= _EMPTY_SECONDS or context.clock.left <= 0
            if has_stayed and unread.empty is not None:
                return unread.empty
            if context.clock.left <= 0 or (has_stayed and step.optional and not step.timeout_ms):
                raise unread.failure
            await location.pause(context)

    async def _find(self) -> Found:
        context, found = self._context, await self._finder.find()
        context.result.found_by = context.result.found_by or found.found_by
        await context.runner.announce_input(context, found)
        return found

    async def _one(self) -> Any:
        found, attribute, is_amount = await self._find(), self._step.attribute, self._kind in ("number", "money")
        read = await extraction.one(found.frame, found.ref, attribute, is_amount=is_amount)
        if read is None:
            raise DocumentGone
        if read["text"] is None:
            raise _Unread(self._not_found(f"the element has no attribute {attribute}"))
        if read["icons"] and not is_amount:
            # It may be a spinner, which text replaces.
            raise _Unread(NotFound("no_value", "it has no text"), empty=read["icons"])
        return _typed(read["text"], self._kind, read["decimal"])

    async def _many(self) -> list[Any]:
        context, step = self._context, self._step
        which: str | int
        if step.selector and not step.target:
            frame, which = await location.loaded_frame(context), context.fill(step.selector, "selector")
            context.result.found_by = "recorded"
        else:
            found = await self._find()
            frame, which = found.frame, found.ref
        if step.columns:
            return await self._records(frame, which)
        if self._kind == "table":
            return self._table(await extraction.table(frame, which))
        items = await extraction.items(frame, which, step.attribute)
        if items is None:
            raise _Unread(self._nothing())
        return items

    async def _records(self, frame: Frame, which: str | int) -> list[Any]:
        step = self._step
        parts = [found.groups() if (found := _COLUMN.fullmatch(text)) else (text, "") for text in step.columns.values()]
        columns = [(self._context.fill(inner, "selector"), name) for inner, name in parts]
        rows = await extraction.records(frame, which, columns)
        if rows is None:
            raise _Unread(self._nothing())
        rows = [row for row in rows if any(cell is not None for cell in row)]  # Such as a table's header.
        for index, name in enumerate(step.columns):
            if all(row[index] is None for row in rows) and not (rows and step.optional):
                raise _Unread(NotFound("no_value", f"no row has the column {name!r}", expected=step.columns[name]))
        return [{name: cell or "" for name, cell in zip(step.columns, row, strict=True)} for row in rows]

    def _table(self, read: extraction.ShownTable) -> list[Any]:
        if read["tables"] != 1:
            advice = "Aim the step at one table. For cards or a list, name the parts under `columns`."
            raise _Unread(self._not_found(f"it leads to {read['tables']} tables", advice))
        if not read["rows"]:
            raise _Unread(self._nothing(), empty=[])
        return outputs.table_from(read["headings"], read["rows"])

    def _nothing(self) -> NotFound:
        return self._not_found("nothing on the page matches", "If the list can be empty, make the step `optional`.")

    def _not_found(self, reason: str, advice: str = "") -> NotFound:
        return NotFound("not_found", reason, expected=plan.describe_target(self._step), advice=advice)
