"""Questions about the page as it is: its text, its elements, its address."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

import trio

from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.errors import TargetGone
from cdp_replay.page import wait
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.step import location
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe import lists
from cdp_replay.recipe.parts import Condition
from cdp_replay.recipe.value_tests import value_holds

_SLICE_SECONDS = 0.25


def is_at(context: StepContext, wanted: str) -> bool:
    """Whether the tab's address fits a pattern or, in a step that was written by hand, a host or a substring."""
    url = context.tab.page.url
    if context.step.observed or "{id}" in wanted or "*" in wanted:
        return any(location.is_like(context.scope, wanted, address) for address in (url, context.frame.url))
    text = context.fill(wanted)
    if "/" not in text and "." in text:
        return text in (urlsplit(url).netloc, urlsplit(url).hostname) or text in urlsplit(url).path
    return text in url or context.fill(wanted, "url") in url


def exact_text(text: str) -> str:
    """A pattern for `wait_for_text` that means just this text."""
    return " ?".join(re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", word) for word in text.split())


def whole_text(text: str) -> str:
    """The same as whole words. Ana is not signed in where Anabel is, nor ana@example.com where joana@example.com is."""
    return rf"(?<![A-Za-z0-9_]){exact_text(text)}(?![A-Za-z0-9_]|[.@-][A-Za-z0-9])"


async def wait_for_text(context: StepContext, pattern: str, seconds: float) -> bool:
    return await _wait_in_page(context, wait.text, pattern, seconds)


async def wait_for_element(context: StepContext, selector: str, seconds: float) -> bool:
    try:
        return await _wait_in_page(context, wait.selector, context.fill(selector, "selector"), seconds)
    except ScriptFailed as error:
        raise StepFailure("bad_step", f"the selector {selector} is not valid: {error}") from None


async def has_changed_as_shown(context: StepContext) -> bool:
    """Whether the page now shows the step's demonstrated text or, where it has none, has changed since the input."""
    with contextlib.suppress(DocumentGone):
        if context.verify.shows and context.line_watch.is_on:
            await context.line_watch.catch_up()
            return context.line_watch.ending(context.verify).kind in ("confirmed", "unchanged")
        if context.verify.shows:
            return await wait.text(context.frame, context.scope.pattern(context.verify.shows), 0)
        return await wait.redraw(context.frame, context.input_mark["now"], 0)
    return False


async def let_step_run(context: StepContext) -> bool:
    when, unless = context.step.when, context.step.unless
    return (when is None or await holds(context, when)) and not (unless and await holds(context, unless))


async def holds(context: StepContext, condition: Condition) -> bool:
    """Asked once, of a page that has loaded."""
    if not value_holds(condition, context.scope.values, lists.params_by_name(context.scope.recipe)):
        return False
    if condition.value and not condition.asks_the_page:
        return True
    await location.arrive(context)
    await context.until(lambda: context.tab.main.loaded, context.clock.seconds)
    await context.traffic.idle(context.clock.seconds)
    if condition.url and not is_at(context, condition.url):
        return False
    if condition.text and not await wait_for_text(context, exact_text(context.fill(condition.text)), 0):
        return False
    return not condition.exists or await wait_for_element(context, condition.exists, 0)


async def _wait_in_page(
    context: StepContext, wait_for: Callable[[Frame, str, float], Awaitable[bool]], wanted: str, seconds: float
) -> bool:
    """Look in the step's frame and in its tab, across whatever navigations happen meanwhile."""
    tab, deadline = context.tab, trio.current_time() + seconds
    while True:
        tab.raise_interruption()
        tab.leave_if_closed()
        frames = {frame: None for frame in (context.frame, tab.main) if not frame.detached and not frame.page.gone}
        limit = max(0, min(_SLICE_SECONDS / len(frames) if frames else 0, deadline - trio.current_time()))
        for frame in frames:
            with trio.move_on_after(limit + context.clock.seconds):
                try:
                    if await wait_for(frame, wanted, limit):
                        return True
                except DocumentGone:
                    await trio.sleep(0.005)
                except TargetGone:
                    await tab.group.until(lambda: frame.page.gone, 1)  # noqa: B023
        if trio.current_time() >= deadline:
            return False
