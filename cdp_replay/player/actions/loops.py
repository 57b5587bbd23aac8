"""`for_each`: the same steps for each item of a list, for each page of results, or for each item of each page."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import attrs
import trio

from cdp_replay.browser.frame import DocumentGone, ScriptFailed
from cdp_replay.player import finding
from cdp_replay.player.actions.extract import in_page, kind_of
from cdp_replay.player.outputs import added_to
from cdp_replay.player.stop import CheckFailed, NotFound, Stop
from cdp_replay.recipe.model import Step
from cdp_replay.recipe.spelling import count, shorten

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_PAGE = "page "


async def for_each(turn: Turn) -> None:
    run, step = turn.run, turn.step
    loop = _Loop(turn)
    try:
        with run.bindings.gathering(run, step.items):
            await loop.go()
    except ScriptFailed as error:
        raise Stop(f"its `next` is not a valid selector: {error}", suspect="compile") from None
    run.bind(step.bind, loop.rounds)


class _Loop:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._run, self._step = turn, turn.run, turn.step
        self._source = self._source_step()
        self._occurrences = Counter[str]()
        self._count = 0
        self._seen_pages: set[bytes] = set()
        self.rounds: list[dict[str, Any]] = []
        """For the loop's own `bind`: each item with what its round read."""

    async def go(self) -> None:
        step, before = self._step, None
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
                await self._run.perform(self._source, self._turn.result.number)

    def _source_step(self) -> Step | None:
        """The step that reads the items, which is taken again on each new page."""
        recipe, step = self._run.recipe, self._step
        if not step.items:
            return next((s for s in step.steps if s.bind and kind_of(recipe, s) in ("list", "table")), None)
        steps = list(recipe.all_steps())
        earlier = steps[: next((index for index, other in enumerate(steps) if other.id == step.id), 0)]
        source = next((s for s in reversed(earlier) if s.action == "extract" and s.bind == step.items), None)
        if step.next and source is None:
            raise Stop(f"it turns pages, and no extract step reads {step.items!r} from them", suspect="compile")
        return source

    def _items(self) -> list[Any]:
        items = self._run.bindings.list_named(self._run, self._step.items)
        if isinstance(items, str):  # A parameter: a JSON array, or one item a line.
            with contextlib.suppress(ValueError, RecursionError):
                if isinstance(parsed := json.loads(items, parse_float=str, parse_int=str), list):
                    return parsed
            return [line.strip() for line in items.splitlines() if line.strip()]
        if items is None and self._step.optional:
            raise NotFound(f"no step has read {self._step.items!r}", suspect="compile")
        if not isinstance(items, list):
            raise Stop(f"{self._step.items!r} is not a list", suspect="compile", advice="Give it the type list.")
        return list(items)

    def _is_at_limit(self, noun: str) -> bool:
        limit = self._step.limit
        if limit is None or self._count < limit:
            return False
        self._run.warn(f"Step {self._turn.result.number} stopped at its limit of {count(limit, noun)}. There are more.")
        return True

    def _identity(self, item: Any) -> str:
        """By content and not by position, so that the ledger knows the item again in a list that has changed."""
        text = item if isinstance(item, str) else json.dumps(item, ensure_ascii=False, sort_keys=True)
        text = self._run.redactor.text(text)
        if len(text) > 100:
            text = f"{shorten(text, 80)} {hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"
        self._occurrences[text] += 1
        return f"{text!r} ({self._occurrences[text]})"

    async def _round(self, item: Any, identity: str) -> None:
        from cdp_replay.player.reruns import item_is_done  # It imports the run, which imports the actions.

        run, step = self._run, self._step
        self._count += 1
        run.deeds += bool(step.items)  # A page may turn out to have nothing for the loop, but an item is there.
        with self._at(item, identity):
            if item_is_done(run, self._with_callees(step.steps)):
                run.note(self._turn, f"{identity} was done by an earlier run")
                return
            names = [inner.bind for inner in step.steps if inner.bind]
            for name in names:  # A step that is skipped must not leave the last round's value standing.
                run.bindings.hide(run, name)
            for inner in step.steps:
                await run.perform(inner, self._turn.result.number)
        if step.bind:
            fields = item if isinstance(item, dict) else {step.item: item}
            self.rounds.append(fields | {name: run.bindings.latest.get(name, "") for name in names})

    @contextlib.contextmanager
    def _at(self, item: Any, identity: str) -> Iterator[None]:
        run, name = self._run, self._step.item
        outer, shadowed = run.item, run.bindings.latest.get(name, run.values.get(name))
        # Items move from page to page, so a page's number is no part of theirs.
        run.item = " / ".join(filter(None, ["" if outer.startswith(_PAGE) else outer, identity]))
        run.bindings.show(run, name, item)
        try:
            yield
        finally:
            run.item = outer
            run.bindings.hide(run, name)
            if shadowed is not None:
                run.bindings.show(run, name, shadowed)

    def _with_callees(self, steps: Sequence[Step]) -> list[Step]:
        callees = self._run.job.callees
        return [
            attrs.evolve(
                step, steps=tuple(self._with_callees(callees[step.id].recipe.steps if step.recipe else step.steps))
            )
            for step in steps
        ]

    async def _turn_page(self) -> bool:
        """False on the last page."""
        turn, run, step = self._turn, self._run, self._step
        turn.restart_clock()
        await run.traffic.idle(since=run.traffic.generation, grace=0, seconds=turn.seconds / 2)
        position = await self._ask("nextControl", step.next)
        if position < 0 or self._is_at_limit("item" if step.items else "page"):
            return False
        self._seen_pages.add(before := await self._page_digest())
        press = Step(
            action="click", id=f"{step.id}/next", intent="Go to the next page", commit=False, frame=step.frame,
            selector=f"{step.next} >> nth={position}", timeout_ms=step.timeout_ms,
        )  # fmt: skip
        await run.perform(press, turn.result.number)
        turn.restart_clock()
        while (now := await self._page_digest()) in (before, _digest("")):
            if turn.seconds_left <= 0:
                advice = "If the control stays on the last page, narrow `next` so that it does not match there."
                raise CheckFailed("its `next` control was pressed, and no new page came", advice=advice)
            with contextlib.suppress(DocumentGone):
                await finding.pause(turn, (await turn.frame.call("act.mark"))["changes"])
        run.bindings.page += 1
        return now not in self._seen_pages  # After its last page, a carousel shows its first.

    async def _page_digest(self) -> bytes:
        source = self._source
        is_known = source and source.frame == self._step.frame and not source.target
        return _digest(await self._ask("shown", source.selector if source and is_known else ""))

    async def _ask(self, function: str, selector: str) -> Any:
        turn = self._turn
        with trio.move_on_after(turn.seconds + self._run.options.navigation_timeout):
            while True:
                with contextlib.suppress(DocumentGone):
                    return await in_page(await finding.loaded_frame(turn), function, turn.fill(selector, "selector"))
                await finding.pause(turn, 0)
        raise Stop("the page did not answer", suspect="browser", advice="The page may be stuck.")


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
