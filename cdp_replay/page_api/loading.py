"""Loads documents, and waits for them."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar
from urllib.parse import urljoin

import trio

from cdp_replay.browser import events
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import CommandFailed, TargetGone, UsageError
from cdp_replay.page import locating, wait
from cdp_replay.page_api.attempts import Attempt, Overdue, Refused
from cdp_replay.page_api.values import WaitUntil
from cdp_replay.player.failure import StepFailure

T = TypeVar("T")

STATES = ("commit", "domcontentloaded", "load", "networkidle")
PATIENCE_SECONDS = 5.0
"""A document that is still loading after this long is taken as it is."""

_IDLE_SECONDS = 0.5
_REQUESTED_SECONDS = 1.0
_LOOK_AGAIN_SECONDS = 0.05


def whole_address(url: str, base_url: str) -> str:
    whole = urljoin(base_url, url) if isinstance(url, str) else ""
    if not re.match(r"(https?://|file://|about:|data:|chrome://|blob:)", whole, re.IGNORECASE):
        raise UsageError(f"{url!r} is not a whole address. Begin it with https://, or give `new_page()` a `base_url`.")
    return whole


async def in_a_document(attempt: Attempt, frame: Frame, read: Callable[[Frame], Awaitable[T]]) -> T:
    """Ask again whenever the document goes away under the question."""
    while not frame.detached:
        with contextlib.suppress(DocumentGone):
            return await read(frame)
        attempt.note("not_ready", "the page kept changing")
        await attempt.pause()
    raise StepFailure("wrong_place", "the frame has left the page")


async def reach(attempt: Attempt, frame: Frame, state: WaitUntil) -> None:
    if state == "commit":
        return

    async def has_loaded(frame: Frame) -> bool:
        await wait.load(frame, _LOOK_AGAIN_SECONDS if state != "domcontentloaded" else 0)
        return await locating.has_loaded(frame, wholly=state != "domcontentloaded")

    while not await in_a_document(attempt, frame, has_loaded):
        attempt.note("server_error", f"the page did not reach the state `{state}`", _under_way(attempt.tab))
        await attempt.pause()
    if state == "networkidle":
        await _idle(attempt)


async def follow_input(attempt: Attempt, frame: Frame) -> None:
    """If the input has sent its tab or frame elsewhere, the next call must find the new document and not the old."""
    tab = attempt.tab
    documents = {each: each.documents for each in (frame, tab.main)}
    await tab.tabs.until(lambda: tab.gone or not any(each.requested for each in documents), _REQUESTED_SECONDS)
    for each, before in documents.items():
        if each.navigation:
            attempt.note("server_error", f"its input was sent, and {each.navigation.url} did not answer")
            with _stopped_if_overdue(tab), contextlib.suppress(TargetGone):
                await attempt.until(lambda: not each.navigation or each.detached)  # noqa: B023
        if each.documents > before:
            patience = min(PATIENCE_SECONDS, attempt.left)
            with trio.move_on_after(max(patience, 0)), contextlib.suppress(StepFailure, TargetGone):
                await reach(attempt, each, "domcontentloaded")


async def await_arrival(attempt: Attempt, frame: Frame) -> None:
    """Of a document that is on its way. The browser would hold a script back until then, and lose it with the old."""
    await attempt.tab.tabs.until(lambda: not frame.requested or attempt.tab.gone, _REQUESTED_SECONDS)
    if frame.navigation:
        attempt.note("server_error", f"{frame.navigation.url} did not answer")
        await attempt.until(lambda: not frame.navigation or frame.detached)


async def open_address(attempt: Attempt, url: str, referer: str | None) -> bool:
    """False means that it was a download."""
    attempt.note("server_error", f"{url} did not answer")
    with _stopped_if_overdue(attempt.tab), attempt.deadline():
        return await attempt.tab.navigate(url, referer)


async def move(attempt: Attempt, offset: int) -> bool:
    """Go through the history, or with 0 reload. False means that there is no such entry."""
    tab, arrivals = attempt.tab, list[events.TabEvent]()
    assert isinstance(tab.tabs, Tabs)
    if not offset and (document := tab.tabs.documents.get(tab.id)) and document.method == "POST":
        raise Refused("bad_step", "reloading this page would send its form again", advice="Use `goto()`.")

    def hear(event: events.TabEvent) -> None:
        if isinstance(event, events.Navigated) and event.frame is tab.main:
            arrivals.append(event)

    unsubscribe = tab.tabs.subscribe(hear)
    try:
        if not await _ask_to_move(attempt, offset):
            return False
        attempt.note("server_error", "the page did not arrive")
        with _stopped_if_overdue(tab):
            await attempt.until(lambda: arrivals)
    finally:
        unsubscribe()
    if tab.main.unreachable:
        raise StepFailure("server_error", f"{tab.url} could not be loaded")
    return True


async def _ask_to_move(attempt: Attempt, offset: int) -> bool:
    """Just after a document arrives, the browser refuses commands about its history."""
    while True:
        try:
            if offset:
                return await attempt.tab.go(offset)
            await attempt.tab.cdp.send(page_domain.reload())
        except CommandFailed as error:
            attempt.note("browser_error", str(error))
            await attempt.pause()
        else:
            return True


@contextlib.contextmanager
def _stopped_if_overdue(tab: Page) -> Iterator[None]:
    """The browser holds back every call into a tab that is waiting for a document."""
    try:
        yield
    except Overdue:
        tab.cdp.send(page_domain.stop_loading())
        raise


def _under_way(tab: Page) -> list[str]:
    assert isinstance(tab.tabs, Tabs)
    open_ones = (each for each in tab.tabs.network.in_flight.values() if each.page is tab and not each.is_stream)
    # An answer that the page never reads is never reported as ended.
    waiting = [each for each in open_ones if not (each.status and each.type == "Fetch") and not each.starts_worker]
    return [f"{each.method} {each.url[:200]} is under way" for each in waiting[:5]]


async def _idle(attempt: Attempt) -> None:
    tab = attempt.tab
    while True:
        attempt.note("server_error", "the network did not go idle", _under_way(tab))
        await attempt.until(lambda: not _under_way(tab))
        if not await tab.tabs.until(lambda: _under_way(tab), _IDLE_SECONDS):
            return
        if attempt.left <= 0:
            raise attempt.overdue()
