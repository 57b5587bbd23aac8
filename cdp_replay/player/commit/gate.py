"""The one place where a run's request is held, and then let out or failed. Workers' requests too.

A request is ruled on the moment that it pauses, because Chromium sends a paused one on if we disconnect. No
interception sees a WebSocket, so its messages can only be judged afterwards.
"""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import AsyncIterator

import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.connections import FreshConnections
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.browser.workers import intercept_workers
from cdp_replay.cdp.domains import emulation
from cdp_replay.effects.write import Block, Rule, Write
from cdp_replay.errors import BrowserError
from cdp_replay.page import describe
from cdp_replay.player.active_tab import ActiveTab
from cdp_replay.player.traffic import Traffic

BROWSER_SECONDS = 2.0
"""For a command to a browser that may be failing."""
_MOST_KEPT = 256

Blocked = deque[Write]
"""The latest requests that a rule has had failed."""


class WriteGate:
    """Requests are paused only while some rule applies. One that any rule blocks is failed."""

    def __init__(self, browser: Browser, tab: ActiveTab, traffic: Traffic) -> None:
        self._browser, self._tab, self._tabs, self._traffic = browser, tab, tab.group, traffic
        self.connections = FreshConnections(browser, tab.group)
        """Has the last word on what the rules let out."""
        self._rules: dict[Rule, Blocked] = {}
        self._write_rules: set[Rule] = set()
        self._let_out: deque[tuple[str, str]] = deque(maxlen=_MOST_KEPT)
        self._in_pages: contextlib.AsyncExitStack | None = None
        self._in_workers: contextlib.AsyncExitStack | None = None

    @property
    def holds_writes(self) -> bool:
        return bool(self._write_rules)

    @property
    def blocked(self) -> list[Write]:
        return [write for blocked in self._rules.values() for write in blocked]

    async def replace_rules(self, rule: Rule) -> None:
        """With no moment in between at which a request could pass."""
        others = list(self._rules)
        await self.add(rule)
        for other in others:
            await self.remove(other)

    @contextlib.asynccontextmanager
    async def apply(self, rule: Rule, *, is_browser_wide: bool = False) -> AsyncIterator[Blocked]:
        try:
            yield await self.add(rule, is_browser_wide=is_browser_wide)
        finally:
            await self.remove(rule)

    async def add(self, rule: Rule, *, is_for_writes: bool = True, is_browser_wide: bool = False) -> Blocked:
        """Apply `rule` until it is removed. One for writes also sees workers' requests, and outlasts the pages.

        With `is_browser_wide` it also sees the workers of documents to come, and a form that Ctrl-click sends into a
        new tab. That costs round trips, which a passing run's rules are spared.
        """
        blocked = self._rules[rule] = deque(maxlen=_MOST_KEPT)
        self._write_rules.update([rule] if is_for_writes else [])
        if self._in_pages is None:
            self._in_pages = contextlib.AsyncExitStack()
            await self._in_pages.enter_async_context(self._tabs.intercept(self._on_page_request))
        if is_for_writes and self._in_workers is None and (is_browser_wide or await self._may_have_workers()):
            # To begin takes a visit to each running service worker, so it is done once and lasts.
            self._in_workers = contextlib.AsyncExitStack()
            await self._in_workers.enter_async_context(
                intercept_workers(self._browser, self._tab.living_page, self._on_worker_request)
            )
        return blocked

    async def remove(self, rule: Rule) -> None:
        self._rules.pop(rule, None)
        self._write_rules.discard(rule)
        if not self._rules and (in_pages := self._in_pages):
            self._in_pages = None
            await in_pages.aclose()

    async def close_pages(self, *, even_borrowed: bool = False) -> None:
        """Pages whose writes are held must go before the gate does, with their scripts stopped first.

        Otherwise they would send on their way out, when nothing is watching.
        """
        if not self._write_rules:
            return
        pages = [page for page in self._tabs.open_pages if even_borrowed or page is not self._tabs.borrowed]
        sessions = [session for page in pages for session in page.sessions]
        with trio.move_on_after(BROWSER_SECONDS, shield=True):
            for pending in [session.send(emulation.set_script_execution_disabled(value=True)) for session in sessions]:
                with contextlib.suppress(BrowserError):
                    await pending
        with trio.move_on_after(BROWSER_SECONDS, shield=True):
            for page in self._tabs.open_pages:
                if even_borrowed or page is not self._tabs.borrowed:
                    await page.close()

    async def aclose(self) -> None:
        """Only once the tabs can send no more."""
        for interception in filter(None, [self._in_workers, self._in_pages]):
            await interception.aclose()

    async def _may_have_workers(self) -> bool:
        """A tab that has loaded nothing yet may get workers of any kind. A service worker at rest is not announced."""
        page = self._tab.living_page
        if page.gone:
            return False
        if not page.main.documents or self._tabs.workers:
            return True
        with trio.move_on_after(BROWSER_SECONDS), contextlib.suppress(DocumentGone):
            return await describe.has_service_worker(page.main)
        return False

    def _on_page_request(self, request: PausedRequest) -> bool:
        return self._rule_on(request, request.network_id)

    def _on_worker_request(self, request: PausedRequest) -> bool:
        """A request that a service worker passes on is known to the run by the id that the page gave it."""
        in_flight, own = self._tabs.network.in_flight, request.network_id
        passed_on = (
            exchange.id
            for exchange in in_flight.values()
            if (exchange.method, exchange.url) == (request.method, request.url)
            and (exchange.forwarded is None or exchange.forwarded[1] == own)
        )
        return self._rule_on(request, own if own in in_flight else next(passed_on, own))

    def _rule_on(self, request: PausedRequest, request_id: str) -> bool:
        if self._tabs.is_anothers(request.frame_id):
            return False
        # The browser's session is shown what a tab's has let out, and a rule that counts must not count it twice.
        # Nor must one that a route has held. What a route has altered is another request.
        if request_id and (request_id, request.url) in self._let_out and not request.is_altered:
            return False
        write = Write(request_id or request.id, request.method, request.url, request.body, request.type)
        for rule, blocked in reversed(self._rules.items()):
            if isinstance(rule(write), Block):
                self._traffic.note_blocked(write.id)
                self._traffic.note_blocked(request.network_id)
                request.fail()
                blocked.append(write)
                self._tabs.wake()
                return True
        self._let_out.append((request_id, request.url))
        return False
