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
from cdp_replay.browser.injection import BINDING, Script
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
_LEAVE = 'location.replace("about:blank")'
# To read the cookies waits for those that the last document set on its way out, which must not arrive after the wipe.
_EMPTY = "localStorage.clear(), sessionStorage.clear(), (window.name = ''), document.cookie, origin"

TELLS_OF_LEAVING = Script("leaving", lambda: f"""addEventListener("pagehide", () => {BINDING}('{{"left": true}}'));""")
"""Every document of a context that is to be wiped needs it."""


class Wiper:
    """Follows what is done in the context of `page`, from before its first document."""

    def __init__(self, tabs: Tabs, page: Page, slow: set[str]) -> None:
        """`slow` collects the addresses that were waited for in vain, such as a long poll's. None is so again."""
        self._tabs, self._page, self._slow = tabs, page, slow
        self._origins: set[str] = set()
        self._unanswered: dict[str, Exchange] = {}
        """By its id, each request that may outlive its document, and set a cookie later."""
        self._left_reads: set[str] = set()
        """Those that are reads of an earlier page. Most have ended with it, so none is worth waiting for."""
        self._heard: deque[str] = deque(maxlen=_MOST_HEARD)
        """The latest requests that were answered. That news can overtake the page's, of having made one."""
        self._beside: set[Tabs] = set()
        """The other groups in the context, unless they are known to have left nothing under way."""
        self._leaving: set[Page] = set()
        self._at_a_site: set[Page] = set()
        """The tabs whose document is a site's, and has not told of being left."""
        self._has_missed_a_leaving = False
        """The browser reports nothing of a document's last moment, nor what it then sends, if it builds a new frame
        for the next. It does so to keep a page for the Back button, and always with other flags than ours."""
        self._downloads: list[events.DownloadedFile] = []
        self._has_cached_data = False
        tabs.subscribe(self._on_event)
        page.cdp.on(network.RESPONSE_RECEIVED_EXTRA_INFO, self._on_headers)

    def watch(self, tabs: Tabs) -> None:
        """Follow another group in the same context, until `see_off`."""
        self._beside.add(tabs)
        tabs.subscribe(self._on_event)

    async def see_off(self, tabs: Tabs) -> None:
        """Before its tabs close. Nothing is reported of what a page stores or sends then, so each is first left."""
        with trio.move_on_after(_WIPING_SECONDS), contextlib.suppress(BrowserError):
            for page in tabs.pages:
                documents = page.main.documents
                await self._leave(page)
                if not await self._has_left(page, documents):
                    return
            if not tabs.workers and all(each.page.tabs is not tabs for each in self._unanswered.values()):
                self._beside.remove(tabs)

    @property
    def can_wipe(self) -> bool:
        """Session storage can be emptied only from a document of its origin, and a worker or a popup has its own."""
        tabs, page = self._tabs, self._page
        is_busy = page.dialog or any(download.state == "running" for download in self._downloads)
        is_in_doubt = page.gone or tabs.workers or self._beside or self._has_missed_a_leaving
        return len(self._origins) == 1 and tabs.pages == [page] and not (is_busy or is_in_doubt)

    async def wipe(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> bool:
        """False means that something may be left. It counts as started once the browser has work to get on with."""
        page = self._page
        documents, leaving = page.main.documents, None if self._unanswered else self._leave(page)
        await trio.lowlevel.checkpoint()
        task_status.started()
        with trio.move_on_after(_WIPING_SECONDS), contextlib.suppress(BrowserError):
            if leaving or await self._is_answered():
                await (leaving or self._leave(page))
                return await self._has_left(page, documents) and await self._empty()
        return False

    def _leave(self, page: Page) -> Pending[Any]:
        """The page is told, as when a tab is closed: it may have a lock to give back."""
        self._leaving.add(page)
        return _evaluate(page, _LEAVE)

    async def _has_left(self, page: Page, documents: int) -> bool:
        main = page.main
        if not (main.requested or main.navigation or main.documents > documents):
            return False  # The page has called the navigation off.
        await page.tabs.until(lambda: page.gone or (main.documents > documents and main.loaded))
        return not self._has_missed_a_leaving and main.url == "about:blank"

    async def _is_answered(self) -> bool:
        if self._left_reads.isdisjoint(self._unanswered) and self._slow.isdisjoint(self._awaited_addresses()):
            await self._tabs.until(lambda: not self._unanswered, _LATE_ANSWER_SECONDS)
            if len(self._slow) < _MOST_SLOW_ADDRESSES:
                self._slow.update(self._awaited_addresses())
        return not self._unanswered

    def _awaited_addresses(self) -> list[str]:
        return [exchange.url.partition("?")[0] for exchange in self._unanswered.values()]

    async def _empty(self) -> bool:
        tabs, page = self._tabs, self._page
        if not (await self._is_answered() and self.can_wipe):
            return False
        (origin,), emptied = self._origins, await _evaluate(page, _EMPTY)
        clearing: list[Pending[Any]] = [
            tabs.root.send(storage.clear_cookies(browser_context_id=tabs.context_id)),
            page.cdp.send(storage.clear_data_for_origin(origin=origin, storage_types=_STORES)),
            page.cdp.send(page_domain.reset_navigation_history()),
            *([page.cdp.send(network.clear_browser_cache())] if self._has_cached_data else []),
        ]
        for pending in clearing:
            await pending
        is_empty = emptied["result"].get("value") == origin and self.can_wipe and not self._unanswered
        self._origins, self._downloads, page.pointer = set(), [], (0.0, 0.0)
        self._has_cached_data, self._leaving, self._left_reads = False, set(), set()
        return is_empty

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.Navigated):
            self._on_navigated(event)
        elif isinstance(event, events.DialogOpened) and event.page in self._leaving:
            event.page.answer_dialog(event.type == "beforeunload")
        elif isinstance(event, events.DownloadStarted):
            self._downloads.append(event.download)
        elif isinstance(event, events.RequestStarted) and self._may_outlive(event.exchange):
            if event.exchange.id not in self._heard:
                self._unanswered[event.exchange.id] = event.exchange
        elif isinstance(event, events.Message) and "left" in event.payload and event.frame.parent is None:
            self._at_a_site.discard(event.frame.page)
        elif isinstance(event, events.RequestAnswered):
            self._unanswered.pop(event.exchange.id, None)
            self._has_cached_data |= may_go_stale(event.exchange)
        elif isinstance(event, events.RequestEnded) and event.exchange.id in self._unanswered:
            self._on_ended(event.exchange)

    def _on_navigated(self, event: events.Navigated) -> None:
        if not event.url.startswith(("about:", "blob:", "data:")):
            self._origins.add(origin_of(event.url))
        if event.frame.parent is None and not event.same_document:
            self._has_missed_a_leaving |= event.frame.page in self._at_a_site
            if event.url != "about:blank":
                self._at_a_site.add(event.frame.page)

    def _may_outlive(self, begun: Exchange) -> bool:
        """A beacon does, and a picture asked for on the way out. CDP does not say whether a fetch has `keepalive`."""
        return begun.type in ("Fetch", "Ping") or (begun.type == "Image" and self._may_be_leaving(begun))

    def _may_be_leaving(self, exchange: Exchange) -> bool:
        """Of the document that made the request. A frame can be removed without notice."""
        main = exchange.page.main
        return bool(exchange.page in self._leaving or main.navigation or exchange.frame_id != main.id)

    def _on_ended(self, ended: Exchange) -> None:
        """A request is reported as given up when its document is left, whether or not it is."""
        is_left = ended.error == PAGE_LEFT or ended.type == "Ping" or self._may_be_leaving(ended)
        if not (ended.was_given_up and is_left):
            del self._unanswered[ended.id]
        elif ended.method == "GET" and ended.page not in self._leaving:
            self._left_reads.add(ended.id)

    def _on_headers(self, event: Any) -> None:
        if event["statusCode"] not in _REDIRECTS:
            self._heard.append(event["requestId"])
            if self._unanswered.pop(event["requestId"], None):
                self._tabs.wake()


def _evaluate(page: Page, source: str) -> Pending[Any]:
    """In our own world, where the page cannot have replaced what the source calls."""
    world = page.main.world
    return page.cdp.send(runtime.evaluate(expression=source, unique_context_id=world.unique_id if world else None))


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
