"""Finds the row of a loop's item, and a step's target in it."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

import trio

from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.matching import Match, Refusal
from cdp_replay.matching.form_rows import ItemRows, RowField, column_of
from cdp_replay.page import act, form_rows, frames
from cdp_replay.player.failure import NotFound, StepFailure, WrongPlace
from cdp_replay.player.scope import Scope
from cdp_replay.player.step import location
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import TargetedStep, Upload
from cdp_replay.recipe.template_fields import rewrite_templates

_EXACT_ONLY_SECONDS = 1.0
"""The recorded field may be on its way, so one with other markup must wait its turn."""


async def look_in_row(
    frame: Frame, step: TargetedStep, scope: Scope, item_rows: ItemRows, *, thorough: bool
) -> tuple[act.Look, Match | Refusal]:
    look, column = await _column(frame, step, scope, item_rows, near=item_rows.anchor, thorough=thorough)
    seen: act.Look = {"candidates": [], "state": look["state"], "changes": look["changes"], "quietMs": look["quietMs"]}
    return seen, item_rows.choose(column, step.target or Target(name=step.selector), enters=step.enters_value)


async def read_column(context: StepContext, step: TargetedStep, item: Scope, item_rows: ItemRows) -> list[RowField]:
    """What is like the step's target, before a row is added. Its frame may come only with that row."""
    await location.arrive(context)
    await context.until(lambda: context.tab.main.loaded, context.clock.seconds)
    with contextlib.suppress(DocumentGone, WrongPlace):
        return (await _column(await location.enter_frame(context), step, item, item_rows, thorough=True))[1]
    return []


async def take_row(
    context: StepContext, step: TargetedStep, item: Scope, item_rows: ItemRows, before: Sequence[RowField] | None
) -> None:
    """Wait for the row that was added since `before` was read or, with None, for a blank one."""
    context.clock.restart()
    began, changes = trio.current_time(), 0
    while True:
        await location.arrive(context)
        with contextlib.suppress(DocumentGone, WrongPlace):
            frame = await location.enter_frame(context)
            thorough = trio.current_time() - began > _EXACT_ONLY_SECONDS
            look, column = await _column(frame, step, item, item_rows, thorough=thorough)
            changes = look["changes"]
            if look["state"] != "loading" and item_rows.take(column, before):
                return
            if thorough:
                await frames.find_closed_roots(frame)
        if context.clock.left <= 0:
            raise _no_row(step, item, was_added=before is not None)
        await location.pause(context, changes)


def _no_row(step: TargetedStep, item: Scope, *, was_added: bool) -> NotFound:
    expected = f"a row with {step.describe_target()}"
    if was_added:
        advice = "The form may take no more rows. Give fewer items."
        return NotFound("not_found", f"no new row came for the item {item.item}", expected=expected, advice=advice)
    advice = "Give fewer items, or record the task again and add a row as you do it."
    return NotFound("not_found", f"no blank row is left for the item {item.item}", expected=expected, advice=advice)


async def _column(
    frame: Frame, step: TargetedStep, scope: Scope, item_rows: ItemRows, *, near: int = 0, thorough: bool
) -> tuple[form_rows.RowLook, list[RowField]]:
    wanted = step.target and rewrite_templates(step.target, scope.fill)
    query: form_rows.RowQuery = {
        "target": to_plain(wanted), "selector": scope.fill(step.selector, "selector"), "thorough": thorough,
        "hiddenWillDo": isinstance(step, Upload), "near": near, "refs": item_rows.refs,
    }  # fmt: skip
    try:
        look = await form_rows.look(frame, query)
    except ScriptFailed as error:
        raise StepFailure("bad_step", f"its selector is not valid: {error}") from None
    item_rows.moved(look["trails"])
    return look, column_of(wanted, [*map(RowField.from_json, look["fields"])], loosely=thorough)
