"""Intercepts what service workers and shared workers send, which no tab's session sees."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

from cdp_replay.browser.interception import Handler, PausedRequest
from cdp_replay.cdp.domains import fetch, service_worker, target
from cdp_replay.recipe.addresses import origin_of

if TYPE_CHECKING:
    from cdp_replay.browser.browser import Browser
    from cdp_replay.browser.page import Page

_STOP_SECONDS = 5.0


@contextlib.asynccontextmanager
async def intercept_workers(browser: Browser, page: Page, handler: Handler) -> AsyncIterator[None]:
    """Show `handler` what the workers behind `page` and its group send. Shared workers that run already are missed.

    Only the browser's own session sees these, and it sees every other tab's requests too. One that no group is known
    to own is, in a shared browser, taken for ours if it comes from a site that our tabs have open.
    """
    tabs = page.tabs
    attached = await browser.cdp.send(target.attach_to_browser_target())
    session = browser.connection.session(attached["sessionId"])

    def on_paused(event: Any) -> None:
        request = PausedRequest.from_event(session, event)
        frames = {frame.id: origin_of(frame.url) for each in tabs.pages for frame in each.frames.values()}
        sender = origin_of(request.headers.get("Origin") or request.headers.get("Referer") or request.url)
        frame_id = event.get("frameId", "")
        # A tab's own session stops seeing its requests as it closes, so those are shown to `handler` here too.
        is_ours = (
            frame_id in frames
            or frame_id in tabs.workers
            or (not browser.has_frame(frame_id) and (sender in frames.values() or browser.launched))
        )
        if not (is_ours and handler(request)):
            request.resume()

    session.on(fetch.REQUEST_PAUSED, on_paused)
    try:
        await session.send(fetch.enable(patterns=[{"urlPattern": "*"}]))
        if page.main.documents or not browser.launched:
            await _stop_service_workers(page)
        yield
    finally:
        browser.cdp.send(target.detach_from_target(session_id=attached["sessionId"]))


async def _stop_service_workers(page: Page) -> None:
    """One that is already running would not be intercepted. The browser starts each again when it is needed."""
    states: dict[str, str] = {}

    def note(event: Any) -> None:
        states.update({version["versionId"]: version["runningStatus"] for version in event["versions"]})
        page.tabs.wake()

    stop_noting = page.cdp.on(service_worker.WORKER_VERSION_UPDATED, note)
    page.cdp.send(service_worker.enable())
    await page.cdp.send(service_worker.stop_all_workers())
    # The reply can come while one is still stopping, and a page that it controls would then fail to load.
    await page.tabs.until(lambda: "stopping" not in states.values(), _STOP_SECONDS)
    stop_noting()
