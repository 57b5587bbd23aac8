"""Intercepts what service workers and shared workers send, which no tab's session sees.

Nor does any see the first request of a tab that is opened with Ctrl, Shift or the middle button, and this does.
"""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay.browser.interception import Handler, PausedRequest
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import fetch, target
from cdp_replay.errors import CommandFailed, TargetGone
from cdp_replay.recipe.addresses import origin_of

if TYPE_CHECKING:
    from cdp_replay.browser.browser import Browser
    from cdp_replay.browser.page import Page

_REROUTE_SECONDS = 5.0
_WORKERS: list[target.FilterEntry] = [{"type": "service_worker"}, {"type": "shared_worker"}]


@contextlib.asynccontextmanager
async def intercept_workers(browser: Browser, page: Page, handler: Handler) -> AsyncIterator[None]:
    """Show `handler` what the workers behind `page` and its group send. Shared workers that run already are missed.

    Only the browser's own session sees these, and it sees every other tab's requests too. One that no group is known
    to own is, in a shared browser, taken for ours if it comes from a site that our tabs have open.
    A worker's request has the worker's target id in place of a frame's.
    """
    tabs = page.tabs
    listed = (await browser.cdp.send(target.get_targets()))["targetInfos"]
    context_id = next((info.get("browserContextId") for info in listed if info["targetId"] == page.id), None)
    service_workers: list[str] = []
    strangers: set[str] = set()  # The workers of other contexts.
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
            or browser.is_stray(frame_id)
            or (not browser.has_frame(frame_id) and (sender in frames.values() or browser.launched))
        )
        if frame_id in strangers or not (is_ours and handler(request)):
            request.resume()

    def on_worker(event: Any) -> None:
        info = event["targetInfo"]
        if context_id and info.get("browserContextId", context_id) != context_id:
            strangers.add(info["targetId"])
        elif info["type"] == "service_worker":
            service_workers.append(info["targetId"])

    session.on(fetch.REQUEST_PAUSED, on_paused)
    session.on(target.TARGET_CREATED, on_worker)
    try:
        session.send(target.set_discover_targets(discover=True, filter=_WORKERS))
        await session.send(fetch.enable(patterns=[{"urlPattern": "*"}]))
        for target_id in service_workers.copy():
            await _reroute(browser, session, target_id)
        with trio.move_on_after(_REROUTE_SECONDS):
            for renewed in browser.group_of(page).network.renew_for_workers() if service_workers else ():
                with contextlib.suppress(CommandFailed, TargetGone):
                    await renewed
        yield
    finally:
        browser.cdp.send(target.detach_from_target(session_id=attached["sessionId"]))


async def shared_worker_behind(page: Page) -> str:
    """The address of a shared worker that the tab may be using, if one is running. Nothing can intercept for that."""
    listed = (await page.tabs.root.send(target.get_targets(filter=[{"type": "page"}, *_WORKERS])))["targetInfos"]
    context_id = next((info.get("browserContextId") for info in listed if info["targetId"] == page.id), None)
    sites = {origin_of(frame.url) for frame in page.frames.values()}
    running = (
        info for info in listed if info["type"] == "shared_worker" and info.get("browserContextId") == context_id
    )
    # One that was made from a `data:` address names no site.
    return next((info["url"] for info in running if origin_of(info["url"].removeprefix("blob:")) in {*sites, ""}), "")


async def _reroute(browser: Browser, parent: CDPSession, target_id: str) -> None:
    """A service worker that is running goes around a new interception, until it has had one of its own."""
    with trio.move_on_after(_REROUTE_SECONDS), contextlib.suppress(CommandFailed, TargetGone):  # It may have ended.
        session_id = (await parent.send(target.attach_to_target(target_id=target_id, flatten=True)))["sessionId"]
        try:
            await browser.connection.session(session_id).send(fetch.enable(patterns=[]))
        finally:
            detached = parent.send(target.detach_from_target(session_id=session_id))
        await detached
