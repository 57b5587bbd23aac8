"""Where a step acts: its tab, its page and its frame, on an origin that the recipe expects."""

from __future__ import annotations

import contextlib
import math

import trio

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.page import act, frames, wait
from cdp_replay.player.failure import StepFailure, WrongPlace
from cdp_replay.player.scope import Scope
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe import addresses
from cdp_replay.recipe.origins import is_expected
from cdp_replay.recipe.steps import CloseTab, Navigate

LOOK_AGAIN_SECONDS = 0.1
_RESTED_MS = 300
_LOAD_PATIENCE_SECONDS = 5.0
"""A page whose adverts never finish loading is taken as it is after this long."""


async def enter_tab(context: StepContext) -> None:
    tab, step, number = context.tab, context.step, context.step.tab
    pages = tab.group.pages
    if isinstance(step, Navigate) and number == len(pages) + 1:
        await tab.open()  # The person opened this one; no page does.
    elif isinstance(step, CloseTab) and number and number <= len(pages):
        tab.switch_to(pages[number - 1])  # It may have closed itself this time.
    elif number is None or tab.number == number:
        tab.leave_if_closed()
    elif await context.until(lambda: len(pages) >= number, context.clock.seconds) and not pages[number - 1].gone:
        tab.switch_to(pages[number - 1])
        tab.page.bring_to_front()
    else:
        seen = [f"tab {tab.group.number_of(page)}: {page.url}" for page in tab.group.open_pages]
        raise WrongPlace("wrong_place", f"tab {number} is not open", seen=seen)
    context.frame = tab.main


async def arrive(context: StepContext) -> None:
    """Wait out a navigation that is under way. Its time is not the step's."""
    tab = context.tab
    tab.raise_interruption()
    if tab.page.gone:
        await enter_tab(context)
    main = tab.main
    if main.navigation:
        if not await context.until(lambda: not main.navigation or tab.page.gone, context.options.navigation_timeout):
            raise StepFailure(
                "server_error", f"{main.navigation.url} did not answer", advice="Wait, then replay again."
            )
        context.clock.restart()


async def enter_frame(context: StepContext) -> Frame:
    """The step's frame, as things stand. Raises if the tab is elsewhere or the frame is not there."""
    step, page, frame = context.step, context.tab.page, context.tab.main
    _check_origin(context, frame)
    for selector in filter(None, map(str.strip, context.fill(step.frame, "selector").split(" >>> "))):
        refs = await frames.matching(frame, selector, _replaced(context.scope))
        child = await frames.child_at(frame, refs[0]) if len(refs) == 1 else None
        if child is None:
            expected, seen = f"one frame at {selector}", [f"{len(refs)} found"]
            raise WrongPlace("wrong_place", "its frame is not there", expected=expected, seen=seen)
        frame = child
        _check_origin(context, frame)
    is_paged = context.memory.later_pages.get(step.page) in (page.url, frame.url)
    if step.page and not is_paged and not any(is_like(context.scope, step.page, url) for url in (page.url, frame.url)):
        advice = "An earlier step led elsewhere. If the page has moved for good, give its steps the new `page`."
        raise WrongPlace(
            "wrong_place", "the tab is on another page", expected=step.page, seen=[page.url], advice=advice
        )
    context.frame = frame
    return frame


async def loaded_frame(context: StepContext) -> Frame:
    """The frame of a step that has no target, once it is there and has loaded."""
    while True:
        await arrive(context)
        try:
            await wait.load(await enter_frame(context), load_patience(context))
            return context.frame
        except (DocumentGone, WrongPlace):
            if context.clock.left <= 0:
                raise
        await pause(context, 0)


def load_patience(context: StepContext) -> float:
    return min(_LOAD_PATIENCE_SECONDS, context.clock.seconds / 2)


def is_as_loaded_as_shown(context: StepContext, look: act.Look) -> bool:
    """The demonstration did not wait for this page's last picture or advert, and all else has come to rest."""
    target = context.step.fingerprint
    if not (target and "not_loaded" in target.despite) or look["quietMs"] < _RESTED_MS:
        return False
    return all(each.type == "Document" for each in context.traffic.in_flight())


async def pause(context: StepContext, changes: int | None = None, at_most: float = math.inf) -> None:
    """Until the document's count of changes is another than this, by default the present one; or briefly."""
    with trio.move_on_after(2 * LOOK_AGAIN_SECONDS), contextlib.suppress(DocumentGone):
        seen = await wait.changes(context.frame) if changes is None else changes
        await wait.change(context.frame, seen, min(LOOK_AGAIN_SECONDS, at_most))
        return
    await trio.sleep(0.005)  # Between documents every call fails at once, and the caller's loop must not spin.


def is_like(scope: Scope, pattern: str, url: str) -> bool:
    """Other inputs can lead to another item's page, so they excuse one segment after the first."""
    differences = addresses.differences(pattern, url, scope.home, scope.values)
    return differences == [] or (
        scope.has_new_inputs and differences is not None and len(differences) == 1 and differences != [0]
    )


def _replaced(scope: Scope) -> list[str]:
    return [value for name, value in scope.demonstrated.items() if scope.params.get(name) != value]


def _check_origin(context: StepContext, frame: Frame) -> None:
    origin = addresses.origin_of(frame.url)
    if frame.unreachable:
        raise WrongPlace("server_error", f"{frame.url} could not be loaded")
    if origin and not is_expected(origin, context.tab.origins):
        raise WrongPlace(
            "wrong_place",
            f"the page is on {origin}, which the recipe does not expect",
            expected=", ".join(sorted(context.tab.origins)),
            advice="If that site is part of the task, add it to the recipe's `origins`.",
        )
