"""`for_each`: the same steps for each item of a list, for each page of results, or for each item of each page.

A loop that its limit cuts short warns, and a `next` that brings no new page fails the run. With both `items` and
`next`, the step that read the items is taken again on each page. An optional loop is skipped if no step has read its
list or, with only `next`, if a target is missing on the first page before it has acted.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import trio

from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.matching.form_rows import ItemRows
from cdp_replay.page import extraction
from cdp_replay.player.actions.extract import kind_of
from cdp_replay.player.actions.registry import action
from cdp_replay.player.bindings import added_to
from cdp_replay.player.failure import CheckFailed, NotFound, StepFailure
from cdp_replay.player.scope import Scope
from cdp_replay.player.step import form_rows, location
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.input import clear_if_marked
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.recipe.steps import Click, Extract, ForEach, Step, TargetedStep

T = TypeVar("T")

_PAGE = "page "


@action(ForEach)
async def for_each(context: StepContext, step: ForEach) -> None:
    await clear_if_marked(context)
    with context.commit.around_steps():
        loop = _Loop(context, step)
        try:
            with context.scope.gathering(step):
                await loop.go()
        except ScriptFailed as error:
            raise StepFailure("bad_step", f"its `next` is not a valid selector: {error}") from None
        context.scope.bind(step.bind, loop.rounds)


class _Loop:
    def __init__(self, context: StepContext, step: ForEach) -> None:
        self._context, self._scope, self._step = context, context.scope, step
        self._source = self._source_step()
        self._occurrences = Counter[str]()
        self._count = self._filled = 0
        self._rows = ItemRows()
        in_rows = (each for each in step.steps if isinstance(each, TargetedStep) and each.in_row)
        self._anchor = next((each for each in in_rows if not each.adds_row), None)
        """The step by whose target a row is known."""
        self._seen_pages: set[bytes] = set()
        self.rounds: list[dict[str, Any]] = []
        """For the loop's own `bind`: each item with what its round read."""

    async def go(self) -> None:
        context, step, before = self._context, self._step, None
        while True:
            if step.items:
                items = self._items()
                for item in added_to(before, items):
                    if self._is_at_limit("item"):
                        return
                    await self._round(item, self._identity(item))
                before = items
            else:
                await self._round(str(self._count + 1), f"{_PAGE}{self._count + 1}")
            if not step.next or not await self._turn_page():
                return
            if step.items and self._source:
                await context.runner.perform(self._source, self._scope, context.result.number)

    def _source_step(self) -> Step | None:
        """The step that reads the items, which is taken again on each new page."""
        recipe, step = self._scope.recipe, self._step
        if not step.items:
            return next((s for s in step.steps if s.output and kind_of(recipe, s) in ("list", "table")), None)
        steps = list(recipe.all_steps())
        earlier = steps[: next((index for index, other in enumerate(steps) if other.id == step.id), 0)]
        source = next((s for s in reversed(earlier) if isinstance(s, Extract) and s.bind == step.items), None)
        if step.next and source is None:
            raise StepFailure("bad_step", f"it turns pages, and no extract step reads {step.items!r} from them")
        return source

    def _items(self) -> list[Any]:
        name = self._step.items
        items = self._scope.list_named(name)
        if isinstance(items, str):  # A parameter: a JSON array, or one item a line.
            with contextlib.suppress(ValueError, RecursionError):
                if isinstance(parsed := json.loads(items, parse_float=str, parse_int=str), list):
                    return parsed
            return [line.strip() for line in items.splitlines() if line.strip()]
        if items is None and self._step.optional:
            raise NotFound("bad_step", f"no step has read {name!r}")
        if not isinstance(items, list):
            raise StepFailure("bad_step", f"{name!r} is not a list", advice="Give it the type list.")
        return list(items)

    def _is_at_limit(self, noun: str) -> bool:
        limit, number = self._step.limit, self._context.result.number
        if limit is None or self._count < limit:
            return False
        self._context.report.warn(f"Step {number} stopped at its limit of {count(limit, noun)}. There are more.")
        return True

    def _identity(self, item: Any) -> str:
        """By content and not by position, so that the ledger knows the item again in a list that has changed."""
        text = item if isinstance(item, str) else json.dumps(item, ensure_ascii=False, sort_keys=True)
        text = self._context.report.redactor.text(text)
        if len(text) > 100:
            text = f"{shorten(text, 80)} {_digest(text).hex()[:16]}"
        self._occurrences[text] += 1
        return f"{text!r} ({self._occurrences[text]})"

    async def _round(self, item: Any, identity: str) -> None:
        context, step, outer = self._context, self._step, self._scope.item
        self._count += 1
        if step.items:  # A page may turn out to have nothing for the loop, but an item is there.
            context.runner.count_input()
        # Items move from page to page, so a page's number is no part of theirs.
        whole = " / ".join(filter(None, ["" if outer.startswith(_PAGE) else outer, identity]))
        scope = self._scope.for_item(step, item, whole, self._count, self._rows if self._anchor else None)
        if context.commit.is_item_done(scope, step.steps):
            context.note(f"{identity} was done by an earlier run")
            return
        names = [inner.output for inner in step.steps if inner.output]
        for name in names:  # A step that is skipped must not leave the last round's value standing.
            scope.unbind(name)
        await self._perform_steps(scope)
        if step.bind:
            fields = item if isinstance(item, dict) else {step.item: item}
            self.rounds.append(fields | {name: scope.latest.get(name, "") for name in names})

    async def _perform_steps(self, scope: Scope) -> None:
        """A step that adds a row may act in the row before, as Enter in its last field does."""
        context, step, first, before = self._context, self._step, self._anchor, None
        self._filled += 1
        for inner in step.steps:
            if inner.adds_row and self._filled <= step.blank_rows:
                continue
            if first and inner.adds_row and before is None:
                before = await form_rows.read_column(context, first, scope, self._rows)
            if first and inner is first:
                await form_rows.take_row(context, first, scope, self._rows, before)
            await context.runner.perform(inner, scope, context.result.number)

    async def _turn_page(self) -> bool:
        """False on the last page."""
        context, step = self._context, self._step
        context.clock.restart()
        await context.traffic.idle(context.clock.seconds / 2)
        position = await self._ask(extraction.next_control, step.next)
        if position < 0 or self._is_at_limit("item" if step.items else "page"):
            return False
        self._seen_pages.add(before := await self._page_digest())
        press = Click(
            id=f"{step.id}/next", intent="Go to the next page", commit=False, frame=step.frame,
            selector=f"{step.next} >> nth={position}", timeout_ms=step.timeout_ms,
        )  # fmt: skip
        await context.runner.perform(press, self._scope, context.result.number)
        context.clock.restart()
        while (now := await self._page_digest()) in (before, _digest("")):
            if context.clock.left <= 0:
                advice = "If the control stays on the last page, narrow `next` so that it does not match there."
                raise CheckFailed("check_failed", "its `next` control was pressed, and no new page came", advice=advice)
            await location.pause(context)
        self._scope.bindings.turn_page()
        return now not in self._seen_pages  # After its last page, a carousel shows its first.

    async def _page_digest(self) -> bytes:
        source, selector = self._source, ""
        if isinstance(source, TargetedStep) and source.frame == self._step.frame and not source.target:
            selector = source.selector
        return _digest(await self._ask(extraction.shown, selector))

    async def _ask(self, read: Callable[[Frame, str], Awaitable[T]], selector: str) -> T:
        context = self._context
        with trio.move_on_after(context.clock.seconds + context.options.navigation_timeout):
            while True:
                with contextlib.suppress(DocumentGone):
                    return await read(await location.loaded_frame(context), context.fill(selector, "selector"))
                await location.pause(context, 0)
        raise StepFailure("browser_error", "the page did not answer", advice="The page may be stuck.")


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
