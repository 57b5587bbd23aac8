"""From a locator to its one element, through any frames on the way. Several matches are refused, never chosen among."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs

from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.errors import UsageError
from cdp_replay.page import act, frames, locating, obstacles
from cdp_replay.page.locating import Located, LocatorPart, Question
from cdp_replay.page_api.attempts import Attempt, Refused
from cdp_replay.page_api.selectors import ENTER_FRAME
from cdp_replay.page_api.values import FloatRect
from cdp_replay.player.failure import StepFailure

_NOTHING: Located = {"count": 0, "answers": [], "listed": [], "changes": -1, "isLoaded": False}


@attrs.frozen
class Chain:
    """A locator as plain data. It is followed anew at every look."""

    frame: Frame
    parts: tuple[LocatorPart, ...] = ()
    written: str = "page"
    """As the program wrote it."""

    def then(self, written: str, *parts: LocatorPart) -> Chain:
        return Chain(self.frame, (*self.parts, *parts), f"{self.written}.{written}")


@attrs.frozen
class Matches:
    frame: Frame | None
    """None if a frame on the way is not there."""
    located: Located

    @property
    def answers(self) -> list[Any]:
        return self.located["answers"]


async def look(
    attempt: Attempt, chain: Chain, question: Question, detail: str = "", *, of_all: bool = False
) -> Matches:
    """As things stand, in a document that stays long enough to answer."""
    while True:
        if chain.frame.detached:
            raise StepFailure("wrong_place", "its frame has left the page")
        try:
            return await _look_once(chain, question, detail, of_all=of_all)
        except DocumentGone:
            attempt.note("not_found", "the page kept changing")
            await attempt.pause()
        except ScriptFailed as error:
            raise UsageError(f"{chain.written} is not valid: {error}") from None


async def one(
    attempt: Attempt,
    chain: Chain,
    question: Question,
    detail: str = "",
    obstacle: Callable[[Matches], str] = lambda _: "",
) -> tuple[Frame, Any]:
    """Wait for the element, and for there to be no `obstacle`. Returns its frame and its answer."""
    while True:
        seen = await look(attempt, chain, question, detail)
        if seen.frame is None or not seen.answers:
            attempt.note("not_found", "no element matches" if seen.frame else "its frame is not there")
        elif why := obstacle(seen):
            attempt.note("not_ready", "its element never became ready", [why])
        else:
            attempt.note("browser_error", "the page did not answer")
            return seen.frame, seen.answers[0]
        await attempt.pause(seen.frame, seen.located["changes"])


async def in_tab(frame: Frame, box: list[float], *, reveals: bool = False) -> FloatRect:
    """Carry a box out through the frames to the tab's viewport."""
    x, y, width, height = box
    while frame.parent:
        if reveals:
            await act.through_frame(frame, {"x": x + width / 2, "y": y + height / 2}, must_own=False)
        place = await locating.placement(frame.parent, await frames.owner_ref(frame))
        if place is None:
            raise DocumentGone("The frame has left the page.")
        x, y, width, height = act.box_in_parent((x, y, width, height), place)
        frame = frame.parent
    return {"x": x, "y": y, "width": width, "height": height}


async def _look_once(chain: Chain, question: Question, detail: str, *, of_all: bool) -> Matches:
    frame, parts = chain.frame, list(chain.parts)
    while ENTER_FRAME in parts:
        at = parts.index(ENTER_FRAME)
        holder = _strict(await locating.look(frame, parts[:at], "ref", "", of_all=False))
        refs: list[Any] = holder["answers"]
        inner = await frames.child_at(frame, refs[0]) if refs else None
        if inner is None:
            return Matches(None, _NOTHING)
        frame, parts = inner, parts[at + 1 :]
    return Matches(frame, _strict(await locating.look(frame, parts, question, detail, of_all=of_all)))


def _strict(located: Located) -> Located:
    if listed := located["listed"]:
        matches = [
            obstacles.name_of(each["element"]) + (f" in {' | '.join(each['record'])[:120]}" if each["record"] else "")
            for each in listed
        ]
        more = [f"and {located['count'] - len(listed)} more"] if located["count"] > len(listed) else []
        advice = "Narrow the locator, as with `filter()` or `exact=True`, or choose one with `first` or `nth()`."
        reason = f"{located['count']} elements match, and it takes one"
        raise Refused("not_found", reason, candidates=[*matches, *more], advice=advice)
    return located
