"""Gets a found target ready for input: enabled, still, in view, and owning the point to be pressed."""

from __future__ import annotations

import itertools

import attrs
import trio

from cdp_replay import matching
from cdp_replay.browser import real_input
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.page import act, input_guard, obstacles, wait
from cdp_replay.player.failure import NotReady
from cdp_replay.player.step import challenges, location
from cdp_replay.player.step.context import Found, Pin, StepContext
from cdp_replay.player.step.find import Finder
from cdp_replay.player.step.hovering import HoverSearch
from cdp_replay.recipe import plan
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Click, TargetedStep

_POINTER_USES = ("press", "drag", "hover")
_OVERLAY_PATIENCE_SECONDS = 1.0
DOUBT_SHARE_OF_STEP = 0.6
_tokens = itertools.count(1)


@attrs.define(kw_only=True)
class Actionable(Found):
    """A target that can take input, with the page's guard armed on it."""

    report: act.Ready
    token: int
    point: real_input.Point
    box: tuple[float, float, float, float]
    """Both are in the tab's viewport."""
    aftermath: act.Aftermath | None = None
    """What the page said of it right after the input, which also disarms the guard."""


@attrs.frozen
class _Obstructed:
    report: act.Waiting
    frame: Frame
    """Whose document made the report."""


class Actionability:
    """Finds the target and checks it, over and over, until it is ready."""

    def __init__(
        self,
        context: StepContext,
        step: TargetedStep,
        use: act.Use,
        *,
        is_drop_target: bool = False,
        caret: str = "",
        pin: Pin | None = None,
    ) -> None:
        self._context, self._step, self._is_drop_target, self._caret = context, step, is_drop_target, caret
        self.use, self._pin = use, pin
        self._finder = Finder(context, step, is_drop_target=is_drop_target)
        self._blocked: tuple[int, float] | None = None
        self._has_dismissed = False
        self._hover_search = HoverSearch()

    async def ready(self, known: Found | None = None) -> Actionable:
        """`known` is tried first, without a search."""
        context, step = self._context, self._step
        while True:
            input_plan = self._plan(self.use, step.click_x, step.click_y)
            found, known = known or await (self._pin(context) if self._pin else self._finder.find(input_plan)), None
            try:
                outcome = await self._prepare(found, input_plan)
                if isinstance(outcome, Actionable):
                    return outcome
                report = outcome.report
                if report["obstacle"]["code"] in ("invisible", "covered") and not self._is_drop_target:
                    await self._hover_search.uncover(found.frame, found.ref)
                await self._get_past(outcome)
            except DocumentGone:
                report = {"state": "waiting", "obstacle": {"code": "page_changing"}}
            if context.clock.left <= 0:
                failure = NotReady(
                    "not_ready",
                    "its target never became ready",
                    expected=f"{plan.describe_target(step)}, enabled and uncovered",
                    seen=[obstacles.explain(report["obstacle"])],
                    advice="No input was sent. If the page was only busy, wait and replay again.",
                )
                failure.is_disabled = report["obstacle"]["code"] in ("disabled", "busy_class")
                raise failure
            await location.pause(context, report.get("changes", 0))

    async def point_in_view(self) -> real_input.Point | None:
        """Where the target's point is now, without scrolling to it. None if that is outside the window."""
        found = await self._finder.find()
        if found.frame.parent:
            return (await self.ready()).point
        return await act.point_in_view(found.frame, found.ref, self._step.click_x, self._step.click_y)

    async def _prepare(self, found: Found, input_plan: act.InputPlan) -> Actionable | _Obstructed:
        frame, report = found.frame, found.prepared
        if report is None or report["state"] != "ready":
            report = await act.prepare(frame, found.ref, input_plan)
        if report["state"] != "ready":
            return _Obstructed(report, frame)
        signature, outcome = report["signature"], _to_try_again({"code": "changed"}, frame)
        if (signature.get("name", ""), tuple(signature.get("record", ()))) == (found.target.name, found.target.record):
            placed = await _placed(found, report, input_plan)
            self._note(found, placed)
            if isinstance(placed, Actionable):
                return placed
            outcome = placed
        input_guard.disarm(frame)
        return outcome

    def _note(self, found: Found, placed: Actionable | _Obstructed) -> None:
        if self._is_drop_target:
            return
        result = self._context.result
        result.found_by = found.found_by
        if isinstance(placed, Actionable):
            result.box, result.point = placed.box, placed.point if self.use in _POINTER_USES else None

    async def _get_past(self, obstructed: _Obstructed) -> None:
        context, report, now = self._context, obstructed.report, trio.current_time()
        seconds = context.clock.seconds
        if report.get("doubt") and context.clock.left < seconds * (1 - DOUBT_SHARE_OF_STEP):
            context.memory.waived.append(report["obstacle"])
            context.report.warn(f"Went on although {obstacles.explain(report['obstacle'])}.")
        if not (blocker := report.get("blocker")) or not context.may_close_overlays:
            self._blocked = None
        elif self._blocked is None or self._blocked[0] != blocker:
            self._blocked = blocker, now
        elif not self._has_dismissed and now - self._blocked[1] > min(_OVERLAY_PATIENCE_SECONDS, seconds / 4):
            await self._dismiss(obstructed.frame, blocker)

    async def _dismiss(self, frame: Frame, blocker: int) -> None:
        """Press the overlay's control that declines or closes, once. With none, the overlay stays."""
        context = self._context
        # A progress dialog's Cancel would undo the very thing that is being waited for.
        if await challenges.get_past(context) or context.traffic.in_flight():
            return
        controls = await act.overlay_controls(frame, blocker)
        ref = _demonstrated_dismissal(context, controls) or matching.dismiss_choice(controls)
        if ref is None:
            return
        input_plan = self._plan("press", None, None)
        report = await act.prepare(frame, ref, input_plan)
        if report["state"] == "ready":
            control = await _placed(Found(frame, ref, Target()), report, input_plan)
            if isinstance(control, Actionable):
                self._has_dismissed = True
                await real_input.click(frame.page, control.point)
                context.report.warn(f'Closed an overlay with its "{report["signature"].get("name", "")}" control.')
        input_guard.disarm(frame)

    def _plan(self, use: act.Use, x: float | None, y: float | None) -> act.InputPlan:
        target = self._step.target
        return {
            "use": use,
            "token": next(_tokens),
            "x": 0.5 if x is None and y is not None else x,
            "y": y,
            "caret": self._caret if use == "text" else "",
            "classes": target.classes if target else "",
            "waived": self._context.memory.waived,
            # While a request is under way, the sign may well be meant.
            "despite": target.despite if target and target.despite and not self._context.traffic.in_flight() else (),
        }


def _demonstrated_dismissal(context: StepContext, controls: list[act.OverlayControl]) -> int | None:
    """A notice may come only after the optional step that dismisses it has been skipped."""
    skipped = {result.id for result in context.report.result.steps if result.status == "skipped"}
    for step in context.scope.recipe.all_steps():
        if step.id in skipped and step.optional and isinstance(step, Click) and step.target and not step.may_commit:
            verdict = None if step.is_conditional else matching.match(step, controls, context.scope.values)
            if isinstance(verdict, matching.Match) and verdict.exact:
                return verdict.ref
    return None


async def _placed(found: Found, report: act.Ready, input_plan: act.InputPlan) -> Actionable | _Obstructed:
    """Carry the point and the box out through the frames to the tab's viewport."""
    frame, needs_point = found.frame, input_plan["use"] in _POINTER_USES
    x, y, width, height = report["box"]
    point: act.Point = report.get("point") or {"x": x + width / 2, "y": y + height / 2}
    scrolled = report.get("scrolled")
    while frame.parent and input_plan["use"] != "none":
        outer = await act.through_frame(frame, point, must_own=needs_point)
        frame = frame.parent
        if outer["state"] != "ready":
            return _Obstructed(outer, frame)
        point, scrolled, place = outer["point"], scrolled or outer["scrolled"], outer["placement"]
        x, y, width, height = act.box_in_parent((x, y, width, height), place)
    if scrolled and needs_point:
        # The page hears of a scroll at its next frame, and may then move or reuse the element.
        await wait.next_frame(frame)
        return _to_try_again({"code": "scrolled_away"}, frame)
    return Actionable(
        found.frame,
        found.ref,
        found.target,
        found.found_by,
        report=report,
        token=input_plan["token"],
        point=(point["x"], point["y"]),
        box=(x, y, width, height),
    )


def _to_try_again(obstacle: obstacles.Obstacle, frame: Frame) -> _Obstructed:
    """At once: no count of changes is -1."""
    return _Obstructed({"state": "waiting", "obstacle": obstacle, "changes": -1}, frame)
