"""Takes a used tab, with the context that it has to itself, back to what a new one would be.

What it keeps is the renderer with its compiled code, the connections, and the cached scripts, styles, fonts and images.
Each thing that a site can leave behind is either removed here, or makes the tab unfit to be used again.
"""

from __future__ import annotations

import contextlib
import re
from collections import deque
from typing import Any

import trio

from cdp_replay.browser import events
from cdp_replay.browser.exchange import PAGE_LEFT, Exchange
from cdp_replay.browser.injection import BINDING
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp import Pending
from cdp_replay.cdp.domains import network, runtime, storage
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import BrowserError
from cdp_replay.recipe.addresses import origin_of

_WIPING_SECONDS = 5.0
_LATE_ANSWER_SECONDS = 1.0
"""About what a new context costs an application, so a longer wait gains nothing."""
_MOST_SLOW_ADDRESSES = 1000
_MOST_HEARD = 256
_PARTS_OF_A_PAGE = ("Script", "Stylesheet", "Font", "Image", "Media", "Manifest", "Preflight")
_REDIRECTS = (301, 302, 303, 307, 308)
_LASTING_STATUSES = (300, 301, 308, 410)
_STORES = "indexeddb,cache_storage,service_workers,file_systems,storage_buckets"

# Asked for by the page, the blank document stays in its renderer and has its origin, and so its storage. One that the
# browser is told to open gets a new process.
_LEAVE = f"""addEventListener("pagehide", () => {BINDING}('{{"left": true}}')), location.replace("about:blank")"""
_EMPTY = "localStorage.clear(), sessionStorage.clear(), (window.name = ''), origin"


class Wiper:
    """Follows what is done in the context of `page`, from before its first document."""

    def __init__(self, tabs: Tabs, page: Page, slow: set[str]) -> None:
        """`slow` collects the addresses that were waited for in vain, such as a long poll's. None is so again."""
        self._tabs, self._page, self._slow = tabs, page, slow
        self._origins: set[str] = set()
        self._unanswered: dict[str, str] = {}
        """The address of each request that may outlive its document, and set a cookie later.

        A beacon or a `keepalive` fetch does, and CDP does not tell such a fetch from a plain one.
        """
        self._heard: deque[str] = deque(maxlen=_MOST_HEARD)
        """The latest requests that were answered. That news can overtake the page's, of having made one."""
        self._is_leaving = False
        self._was_seen_leaving = False
        """A browser with other flags than ours reports nothing of a page's last moment, nor what it then sends."""
        self._downloads: list[events.DownloadedFile] = []
        self._has_cached_data = False
        self.watch(tabs)
        page.cdp.on(network.RESPONSE_RECEIVED_EXTRA_INFO, self._on_headers)

    def watch(self, tabs: Tabs) -> None:
        """For any other group in the same context too."""
        tabs.subscribe(self._on_event)

    @property
    def can_wipe(self) -> bool:
        """Session storage can be emptied only from a document of its origin, and a worker or a popup has its own."""
        tabs, page = self._tabs, self._page
        is_busy = page.dialog or any(download.state == "running" for download in self._downloads)
        return len(self._origins) == 1 and tabs.pages == [page] and not (page.gone or tabs.workers or is_busy)

    async def wipe(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> bool:
        """False means that something may be left. It counts as started once the browser has work to get on with."""
        documents, leaving = self._page.main.documents, None if self._unanswered else self._leave()
        await trio.lowlevel.checkpoint()
        task_status.started()
        with trio.move_on_after(_WIPING_SECONDS), contextlib.suppress(BrowserError):
            if leaving or await self._is_answered():
                await (leaving or self._leave())
                return await self._empty_after(documents)
        return False

    def _leave(self) -> Pending[Any]:
        """The page is told, as when a tab is closed: it may have a lock to give back."""
        self._is_leaving = True
        return self._evaluate(_LEAVE)

    async def _is_answered(self) -> bool:
        if self._slow.isdisjoint(self._unanswered.values()):
            await self._tabs.until(lambda: not self._unanswered, _LATE_ANSWER_SECONDS)
            if len(self._slow) < _MOST_SLOW_ADDRESSES:
                self._slow.update(self._unanswered.values())
        return not self._unanswered

    async def _empty_after(self, documents: int) -> bool:
        tabs, page, main = self._tabs, self._page, self._page.main
        if not (main.requested or main.navigation or main.documents > documents):
            return False  # The page has called the navigation off.
        await tabs.until(lambda: page.gone or (main.documents > documents and main.loaded))
        if not (self._was_seen_leaving and main.url == "about:blank" and await self._is_answered() and self.can_wipe):
            return False
        (origin,), emptied = self._origins, self._evaluate(_EMPTY)
        clearing: list[Pending[Any]] = [
            tabs.root.send(storage.clear_cookies(browser_context_id=tabs.context_id)),
            page.cdp.send(storage.clear_data_for_origin(origin=origin, storage_types=_STORES)),
            page.cdp.send(page_domain.reset_navigation_history()),
            *([page.cdp.send(network.clear_browser_cache())] if self._has_cached_data else []),
        ]
        for pending in clearing:
            await pending
        is_empty = (await emptied)["result"].get("value") == origin and self.can_wipe and not self._unanswered
        self._origins, self._downloads, page.pointer = set(), [], (0.0, 0.0)
        self._has_cached_data = self._is_leaving = self._was_seen_leaving = False
        return is_empty

    def _evaluate(self, source: str) -> Pending[Any]:
        """In our own world, where the page cannot have replaced what the source calls."""
        world = self._page.main.world
        return self._page.cdp.send(
            runtime.evaluate(expression=source, unique_context_id=world.unique_id if world else None)
        )

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.Navigated) and not event.url.startswith(("about:", "blob:", "data:")):
            self._origins.add(origin_of(event.url))
        elif isinstance(event, events.DialogOpened) and self._is_leaving:
            event.page.answer_dialog(event.type == "beforeunload")
        elif isinstance(event, events.DownloadStarted):
            self._downloads.append(event.download)
        elif isinstance(event, events.RequestStarted) and event.exchange.type in ("Fetch", "Ping"):
            if event.exchange.id not in self._heard:
                self._unanswered[event.exchange.id] = event.exchange.url.partition("?")[0]
        elif isinstance(event, events.Message):
            self._was_seen_leaving |= "left" in event.payload
        elif isinstance(event, events.RequestAnswered):
            self._unanswered.pop(event.exchange.id, None)
            self._has_cached_data |= may_go_stale(event.exchange)
        elif isinstance(event, events.RequestEnded) and not self._may_go_on(event.exchange):
            self._unanswered.pop(event.exchange.id, None)

    def _may_go_on(self, ended: Exchange) -> bool:
        """A request is reported as given up when its document is left, whether or not it is.

        A read that an earlier page of the run left behind is taken to have ended, as most pages leave one.
        """
        main = ended.page.main
        is_left = ended.error == PAGE_LEFT or main.navigation or ended.frame_id != main.id or ended.type == "Ping"
        return ended.was_given_up and (self._is_leaving or (ended.method != "GET" and bool(is_left)))

    def _on_headers(self, event: Any) -> None:
        if event["statusCode"] not in _REDIRECTS:
            self._heard.append(event["requestId"])
            if self._unanswered.pop(event["requestId"], None):
                self._tabs.wake()


def may_go_stale(exchange: Exchange) -> bool:
    """Whether the answer is a page or data that the browser may give again after the site's has changed."""
    control = exchange.response_header("cache-control").lower()
    if exchange.method != "GET" or exchange.type in _PARTS_OF_A_PAGE or "no-store" in control:
        return False
    has_date, has_tag = (bool(exchange.response_header(name)) for name in ("last-modified", "etag"))
    if "no-cache" in control or (re.search(r"\bmax-age=0+\b", control) and "stale-while-revalidate" not in control):
        return has_date and not has_tag  # The site is asked, but a date cannot tell two changes in one second apart.
    has_lifetime = "max-age" in control or "stale-while" in control or bool(exchange.response_header("expires"))
    return has_lifetime or has_date or exchange.status in _LASTING_STATUSES
