"""Questions about the page as it is: its text, its elements, its address."""

from __future__ import annotations

import contextlib
import re
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import trio

from cdp_replay.browser.frame import DocumentGone, ScriptFailed
from cdp_replay.errors import TargetGone
from cdp_replay.player import finding, places
from cdp_replay.player.stop import Stop
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Condition

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_SLICE_MS = 250


def is_at(turn: Turn, wanted: str) -> bool:
    """Whether the tab's address fits a pattern or, in a step that was written by hand, a host or a substring."""
    url = turn.run.page.url
    if turn.step.observed or "{id}" in wanted or "*" in wanted:
        return any(places.is_like(turn, wanted, address) for address in (url, turn.frame.url))
    text = turn.fill(wanted)
    if "/" not in text and "." in text:
        return text in (urlsplit(url).netloc, urlsplit(url).hostname) or text in urlsplit(url).path
    return text in url or turn.fill(wanted, "url") in url


def exact_text(text: str) -> str:
    """A pattern for `wait_for_text` that means just this text."""
    return " ?".join(re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", word) for word in text.split())


async def wait_for_text(turn: Turn, pattern: str, seconds: float) -> bool:
    return await _wait_in_page(turn, "wait.text", pattern, seconds)


async def wait_for_element(turn: Turn, selector: str, seconds: float) -> bool:
    try:
        return await _wait_in_page(turn, "wait.selector", turn.fill(selector, "selector"), seconds)
    except ScriptFailed as error:
        raise Stop(f"the selector {selector} is not valid: {error}", suspect="compile") from None


async def has_changed_as_shown(turn: Turn) -> bool:
    """Whether the page now shows the step's demonstrated text or, where it has none, has changed since the input."""
    with contextlib.suppress(DocumentGone):
        if turn.verify.shows:
            return bool(await turn.frame.call("wait.text", templates.pattern(turn.verify.shows, turn.run.values), 0))
        return bool(await turn.frame.call("wait.redraw", turn.input_at, 0))
    return False


async def holds(turn: Turn, condition: Condition) -> bool:
    """Asked once, of a page that has loaded."""
    await finding.arrive(turn)
    await turn.until(lambda: turn.run.page.main.loaded, turn.seconds)
    await turn.run.traffic.idle(since=turn.run.traffic.generation, grace=0, seconds=turn.seconds)
    if condition.url and not is_at(turn, condition.url):
        return False
    if condition.text and not await wait_for_text(turn, exact_text(turn.fill(condition.text)), 0):
        return False
    return not condition.exists or await wait_for_element(turn, condition.exists, 0)


async def _wait_in_page(turn: Turn, function: str, argument: str, seconds: float) -> bool:
    """Look in the step's frame and in its tab, across whatever navigations happen meanwhile."""
    run, deadline = turn.run, trio.current_time() + seconds
    while True:
        run.raise_interruption()
        run.page = run.living_page()
        frames = {frame: None for frame in (turn.frame, run.page.main) if not frame.detached and not frame.page.gone}
        limit = max(0, min(_SLICE_MS / len(frames) if frames else 0, (deadline - trio.current_time()) * 1000))
        for frame in frames:
            with trio.move_on_after(limit / 1000 + turn.seconds):
                try:
                    if await frame.call(function, argument, limit):
                        return True
                except DocumentGone:
                    await trio.sleep(0.005)
                except TargetGone:
                    await run.tabs.until(lambda: frame.page.gone, 1)  # noqa: B023
        if trio.current_time() >= deadline:
            return False
