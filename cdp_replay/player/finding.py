"""Finds a step's one target, waiting for it as long as the step may, or refuses."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

import attrs
import trio

from cdp_replay import matching
from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.player import places
from cdp_replay.player.stop import NotFound, Stop
from cdp_replay.recipe import plan
from cdp_replay.recipe.model import Step, Target
from cdp_replay.result import FoundBy

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_LOOK_AGAIN_MS = 100
_LOAD_PATIENCE_SECONDS = 5.0
"""A page whose adverts never finish loading is taken as it is after this long."""
_QUIET_MS = 300
_EXACT_ONLY_SECONDS = {"plain": 1.0, "commit": 2.0, "destructive": 2.0}
"""The recorded element may be on its way, so a near match must wait its turn."""
_RESTLESS_PAGE_SECONDS = 4.0
_THOROUGH_EVERY_SECONDS = 0.5


@attrs.define
class Found:
    frame: Frame
    ref: int
    target: Target
    """The element as the page describes it now."""
    found_by: FoundBy = "recorded"
    point: tuple[float, float] = (0.0, 0.0)
    box: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)
    """Both are in the tab's viewport, once it is ready."""
    report: dict[str, Any] = attrs.Factory(dict)
    """What `act.prepare` said of it."""
    after: dict[str, Any] = attrs.Factory(dict)
    """What `act.finish` said of it, right after the input."""


class Search:
    """Lasts as long as the step's tries at one target, so that patience once spent is not spent again."""

    def __init__(self, turn: Turn, step: Step) -> None:
        self._turn = turn
        self._step, self._found_by = turn.stand_in if turn.stand_in and step is turn.step else (step, "recorded")
        self._stakes = matching.stakes_of(step)
        self._began = trio.current_time()
        self._thorough_at = 0.0
        self._changes = 0
        self._refusal: matching.Refusal | None = None

    async def find(self, aim: dict[str, Any] | None = None) -> Found:
        """With `aim`, the element may come back prepared for it: see `Found.report`."""
        turn = self._turn
        while True:
            await arrive(turn)
            if turn.run.pins and (pin := turn.run.pins.get(self._step.target)):
                return await pin(turn)
            try:
                turn.frame = await places.frame_of(turn)
                if found := await self._look(turn.frame, aim):
                    return found
                problem: Stop = self._not_found()
            except DocumentGone:
                problem = NotFound("the page kept changing", expected=plan.describe_target(self._step))
            except places.WrongPlace as wrong:
                problem = wrong
            except ScriptFailed as error:
                raise Stop(f"its selector is not valid: {error}", suspect="compile") from None
            if turn.seconds_left <= 0 or (self._step.optional and self._has_had_its_chance()):
                raise problem
            await pause(turn, self._changes)

    async def _look(self, frame: Frame, aim: dict[str, Any] | None) -> Found | None:
        run = self._turn.run
        is_new = not run.handover.has_searched()
        # Only the tab's own document can be searched for a bot check in the same call.
        if aim and (frame.parent is None or not is_new):
            aim = aim | {"checksForChallenge": is_new, "awaitsLoad": run.slow_document != (frame, frame.documents)}
        else:
            aim = None
        look, verdict = await self._ask(frame, thorough=False, aim=aim)
        if prepared := look.get("prepared"):
            if isinstance(verdict, matching.Match) and verdict.exact and verdict.ref == prepared["ref"]:
                run.handover.note_searched()
                return Found(frame, verdict.ref, verdict.target, self._found_by, report=prepared["report"])
            frame.post("guard.disarm")
        return await self._decide(frame, look, verdict)

    async def _decide(self, frame: Frame, look: Any, verdict: matching.Match | matching.Refusal) -> Found | None:
        if look["state"] != "complete" and not self._gave_up_on_load(frame, look["state"]):
            # Loading has a time of its own, so a slow page leaves the step all of its time.
            if self._elapsed() < self._turn.run.options.navigation_timeout:
                self._turn.restart_clock()
            return None
        if isinstance(verdict, matching.Match) and verdict.exact:
            if await self._turn.run.handover.check(self._turn, once=True, ref=verdict.ref):
                return None
            return Found(frame, verdict.ref, verdict.target, self._found_by)
        if await self._uncover_more(frame) or not self._is_time_to_be_thorough(look):
            return None
        self._thorough_at = trio.current_time()
        _, verdict = await self._ask(frame, thorough=True)
        # With no target in sight, a captcha is to blame only once the target has had its time.
        ref = verdict.ref if isinstance(verdict, matching.Match) else None
        if ref is not None and await self._turn.run.handover.check(self._turn, ref=ref):
            return None
        if isinstance(verdict, matching.Refusal):
            self._refusal = verdict
            return None
        return Found(frame, verdict.ref, verdict.target, self._found_by if verdict.exact else "relocated")

    async def _ask(
        self, frame: Frame, *, thorough: bool, aim: dict[str, Any] | None = None
    ) -> tuple[Any, matching.Match | matching.Refusal]:
        values = self._turn.run.values
        look = await frame.call("act.look", matching.query_for(self._step, values, thorough), aim)
        self._changes = look["changes"]
        return look, matching.match(self._step, look["candidates"], values, self._stakes, self._turn.run.demonstrated)

    async def _uncover_more(self, frame: Frame) -> bool:
        """Open closed shadow roots, or scroll the step's list on. Says whether there is more to look at."""
        if await frame.find_closed_roots():
            self._changes = -1
            return True
        if not self._step.scroll_in:
            return False
        scrolled = await frame.call("act.scroll", self._turn.fill(self._step.scroll_in, "selector"), "next")
        if scrolled and scrolled["moved"]:
            self._turn.restart_clock()
            self._began, self._changes = trio.current_time(), -1
            return True
        return False

    def _gave_up_on_load(self, frame: Frame, state: str) -> bool:
        run, document = self._turn.run, (frame, frame.documents)
        if state == "interactive" and self._elapsed() > min(_LOAD_PATIENCE_SECONDS, self._turn.seconds / 2):
            run.slow_document = document
        return run.slow_document == document

    def _is_time_to_be_thorough(self, look: Any) -> bool:
        if self._turn.seconds_left <= _LOOK_AGAIN_MS / 1000:
            return True
        if trio.current_time() - self._thorough_at < _THOROUGH_EVERY_SECONDS or self._turn.run.traffic.in_flight():
            return False
        # A hand-written step has no recorded element to wait for.
        if self._step.target and self._elapsed() < _EXACT_ONLY_SECONDS[self._stakes]:
            return False
        return bool(look["quietMs"] >= _QUIET_MS or self._elapsed() > _RESTLESS_PAGE_SECONDS)

    def _has_had_its_chance(self) -> bool:
        return self._elapsed() > 1 and not self._turn.run.traffic.in_flight() and not self._step.timeout_ms

    def _elapsed(self) -> float:
        return trio.current_time() - self._began

    def _not_found(self) -> NotFound:
        refusal = self._refusal
        return NotFound(
            refusal.reason if refusal else "its target did not appear",
            expected=plan.describe_target(self._step),
            candidates=refusal.candidates if refusal else (),
            advice="If the page was only slow, replay again. If it changed, run `cdp-replay heal` or edit the step.",
        )


async def arrive(turn: Turn) -> None:
    """Wait out a navigation that is under way. Its time is not the step's."""
    run = turn.run
    run.raise_interruption()
    if run.page.gone:
        await places.enter_tab(turn)
    main = run.page.main
    if main.navigation:
        if not await turn.until(lambda: not main.navigation or run.page.gone, run.options.navigation_timeout):
            raise Stop(f"{main.navigation.url} did not answer", suspect="server", advice="Wait, then replay again.")
        turn.restart_clock()


async def loaded_frame(turn: Turn) -> Frame:
    """The frame of a step that has no target, once it is there and has loaded."""
    while True:
        await arrive(turn)
        try:
            turn.frame = await places.frame_of(turn)
            await turn.frame.call("wait.load", min(_LOAD_PATIENCE_SECONDS, turn.seconds / 2) * 1000)
            return turn.frame
        except (DocumentGone, places.WrongPlace):
            if turn.seconds_left <= 0:
                raise
        await pause(turn, 0)


async def pause(turn: Turn, changes: int) -> None:
    """Until the step's document changes, or briefly."""
    with trio.move_on_after(2 * _LOOK_AGAIN_MS / 1000), contextlib.suppress(DocumentGone):
        await turn.frame.call("wait.change", changes, _LOOK_AGAIN_MS)
        return
    await trio.sleep(0.005)  # Between documents every call fails at once, and this loop must not spin.
