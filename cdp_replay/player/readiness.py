"""Gets a found target ready for input: enabled, still, in view, and owning the point to be pressed."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any, Literal

import trio

from cdp_replay import matching
from cdp_replay.browser import input as real_input
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.player import finding
from cdp_replay.player.finding import Found, Search
from cdp_replay.player.stop import NotReady
from cdp_replay.recipe import plan
from cdp_replay.recipe.model import Step, Target

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

Use = Literal["press", "drag", "hover", "text", "keys", "none"]
"""What the element is wanted for. `none` asks only that it be there."""

_POINTER_USES = ("press", "drag", "hover")
_OVERLAY_PATIENCE_SECONDS = 1.0
_DOUBT_SHARE_OF_STEP = 0.6
_tokens = itertools.count(1)


class Approach:
    """Finds the target and checks it, over and over, until it is ready with the guard armed."""

    def __init__(self, turn: Turn, use: Use, step: Step | None = None) -> None:
        self._turn, self._use, self._step = turn, use, step or turn.step
        self._search = Search(turn, self._step)
        self._blocked: tuple[int, float] | None = None
        self._has_dismissed = False

    async def ready(self) -> Found:
        turn = self._turn
        while True:
            aim = self._aim(self._use, self._step.click_x, self._step.click_y)
            found = await self._search.find(aim)
            try:
                report, where = await self._prepare(found, aim)
                if report["state"] == "ready":
                    return found
                await self._get_past(report, where)
            except DocumentGone:
                report = {"why": "the page kept changing"}
            if turn.seconds_left <= 0:
                raise NotReady(
                    "its target never became ready",
                    expected=f"{plan.describe_target(self._step)}, enabled and uncovered",
                    seen=[report["why"]],
                    advice="No input was sent. If the page was only busy, wait and replay again.",
                )
            await finding.pause(turn, report.get("changes", 0))

    async def point_in_view(self) -> tuple[float, float] | None:
        """Where the target's point is now, without scrolling to it. None if that is outside the window."""
        found, step = await self._search.find(), self._step
        if found.frame.parent:
            return (await self.ready()).point
        point = await found.frame.call("act.pointInView", found.ref, step.click_x, step.click_y)
        return (point[0], point[1]) if point else None

    async def _prepare(self, found: Found, aim: dict[str, Any]) -> tuple[dict[str, Any], Frame]:
        """The page's report, and the frame whose document made it."""
        frame = found.frame
        if found.report.get("state") != "ready":
            found.report = await frame.call("act.prepare", found.ref, aim)
        report = found.report = found.report | {"token": aim["token"]}
        if report["state"] != "ready":
            return report, frame
        signature = report["signature"]
        if (signature.get("name", ""), tuple(signature.get("record", ()))) != (found.target.name, found.target.record):
            report, where = {"state": "waiting", "why": "it changed while it was being checked", "changes": -1}, frame
        else:
            report, where = await self._place(found, self._use)
            self._note(found)
        if report["state"] != "ready":
            frame.post("guard.disarm")
        return report, where

    async def _place(self, found: Found, use: Use) -> tuple[dict[str, Any], Frame]:
        """Carry the point and the box out to the tab's viewport."""
        report, frame, needs_point = found.report, found.frame, use in _POINTER_USES
        x, y, width, height = report["box"]
        point = report.get("point") or {"x": x + width / 2, "y": y + height / 2}
        scrolled = report.get("scrolled")
        while frame.parent and use != "none":
            outer = await frame.parent.call("ready.throughFrame", await frame.owner_ref(), point, needs_point)
            frame = frame.parent
            if outer["state"] != "ready":
                return outer, frame
            point, scrolled, place = outer["point"], scrolled or outer["scrolled"], outer["placement"]
            x, y = place["left"] + x * place["scaleX"], place["top"] + y * place["scaleY"]
            width, height = width * place["scaleX"], height * place["scaleY"]
        if scrolled and needs_point:
            # The page hears of a scroll at its next frame, and may then move or reuse the element.
            await frame.call("wait.frame")
            return {"state": "waiting", "why": "it would not stay in view", "changes": -1}, frame
        found.point, found.box = (point["x"], point["y"]), (x, y, width, height)
        return report, frame

    def _note(self, found: Found) -> None:
        if self._step is self._turn.step:
            result = self._turn.result
            result.found_by, result.box = found.found_by, found.box
            result.point = found.point if self._use in _POINTER_USES else None

    async def _get_past(self, report: dict[str, Any], frame: Frame) -> None:
        turn, now = self._turn, trio.current_time()
        if report.get("doubt") and turn.seconds_left < turn.seconds * (1 - _DOUBT_SHARE_OF_STEP):
            turn.run.waived.append(report["why"])
            turn.run.warn(f"Went on although {report['why']}.")
        if not (blocker := report.get("blocker")):
            self._blocked = None
        elif self._blocked is None or self._blocked[0] != blocker:
            self._blocked = blocker, now
        elif not self._has_dismissed and now - self._blocked[1] > min(_OVERLAY_PATIENCE_SECONDS, turn.seconds / 4):
            await self._dismiss(frame, blocker)

    async def _dismiss(self, frame: Frame, blocker: int) -> None:
        """Press the overlay's control that declines or closes, once. With none, the overlay stays."""
        if await self._turn.run.handover.check(self._turn):
            return
        # A progress dialog's Cancel would undo the very thing that is being waited for.
        if self._turn.run.traffic.in_flight():
            return
        ref = matching.dismiss_choice(await frame.call("act.overlayControls", blocker))
        if ref is None:
            return
        report = await frame.call("act.prepare", ref, self._aim("press", None, None))
        control = Found(frame, ref, Target(), report=report)
        if report["state"] == "ready" and (await self._place(control, "press"))[0] is report:
            self._has_dismissed = True
            await real_input.click(frame.page, control.point)
            self._turn.run.warn(f'Closed an overlay with its "{report["signature"].get("name", "")}" control.')
        frame.post("guard.disarm")

    def _aim(self, use: Use, x: float | None, y: float | None) -> dict[str, Any]:
        step = self._step
        return {
            "use": use,
            "token": next(_tokens),
            "x": 0.5 if x is None and y is not None else x,
            "y": y,
            "caret": step.caret if use == "text" else "",
            "classes": step.target.classes if step.target else "",
            "waived": self._turn.run.waived,
        }
