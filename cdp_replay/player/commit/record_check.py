"""Asks the site itself whether a commit happened, in a tab of its own. `effects/records.py` draws the conclusions."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from urllib.parse import urljoin

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone, ScriptFailed
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import network
from cdp_replay.effects.records import Finding, RecordCount, bears_out, finding_of, has_happened
from cdp_replay.errors import BrowserError
from cdp_replay.page import notices
from cdp_replay.player.options import Options
from cdp_replay.player.reporter import Reporter
from cdp_replay.player.scope import Scope
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.traffic import Traffic
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import RecordCheck

_LOOK_AGAIN_SECONDS = 0.05
_QUIET_MS = 150
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 4.0
_TRIES = 2
_DATA_TYPES = ("Document", "XHR", "Fetch", "Script")


@attrs.frozen
class RecordReader:
    _browser: Browser
    _tabs_beside: Callable[[], AbstractAsyncContextManager[Tabs]]
    _traffic: Traffic
    _options: Options
    _report: Reporter

    def can_read(self, check: RecordCheck, scope: Scope) -> bool:
        """Not while it names an id that only the commit's answer will give, nor if all that it looks for is empty."""
        texts = (check.url, check.loaded, check.selector, *check.contains)
        is_known = all(name in scope.values for text in texts for name in templates.names_in(text))
        return is_known and (not check.contains or any(scope.fill(text).strip() for text in check.contains))

    def address(self, check: RecordCheck, scope: Scope) -> str:
        return urljoin(scope.home, scope.fill(check.url, "url"))

    async def count(self, check: RecordCheck, scope: Scope) -> RecordCount:
        """How many records fit before the commit."""
        for _ in range(_TRIES):
            if (reading := await self._read(check, scope)).count is not None:
                return reading
        return RecordCount()

    async def settle(self, check: RecordCheck, scope: Scope, before: RecordCount, seconds: float) -> Finding:
        """A slow write can still land, so absence counts only in a reading begun after so many seconds."""
        pause, unread, until = _FIRST_PAUSE_SECONDS, 0, trio.current_time() + seconds
        while True:
            is_late = trio.current_time() >= until
            reading = await self._read(check, scope)
            happened = has_happened(check, reading, before)
            unread += is_late and reading.count is None
            is_final = is_late and (reading.count is not None or unread >= _TRIES)
            if happened or is_final or self._browser.connection.closed:
                return finding_of(check, self.address(check, scope), happened if happened or is_late else None, reading)
            await trio.sleep(max(min(pause, until - trio.current_time()), 0))
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    async def confirm(
        self, check: RecordCheck, scope: Scope, before: RecordCount, context: StepContext | None = None
    ) -> Finding:
        """After an acceptance. A list can lag behind the write, so one that disagrees gets a step's time."""
        url = self.address(check, scope)
        if context and bears_out(check, reading := await self._read_in_place(check, context), before):
            return finding_of(check, url, True, reading)
        pause, deadline = _FIRST_PAUSE_SECONDS, trio.current_time() + self._options.step_timeout
        while True:
            reading = await self._read(check, scope, is_one_enough=not check.absent)
            agrees = bears_out(check, reading, before)
            if agrees is not False or trio.current_time() + pause > deadline:
                return finding_of(check, url, agrees, reading)
            await trio.sleep(pause)
            pause *= 2

    async def _read(self, check: RecordCheck, scope: Scope, *, is_one_enough: bool = False) -> RecordCount:
        """Load the page afresh."""
        exchanges, url, reading = list[Exchange](), self.address(check, scope), RecordCount()

        def note(event: events.TabEvent) -> None:
            if isinstance(event, events.DialogOpened):
                event.page.answer_dialog(False)
            elif isinstance(event, events.RequestStarted) and event.exchange.type in _DATA_TYPES:
                exchanges.extend([] if self._traffic.is_background(event.exchange) else [event.exchange])

        seconds = self._options.navigation_timeout + self._options.step_timeout
        with contextlib.suppress(BrowserError), trio.move_on_after(seconds):
            async with self._tabs_beside() as aside:
                aside.subscribe(note)
                page = await aside.open()
                page.cdp.send(network.set_cache_disabled(cache_disabled=True))
                page.cdp.send(network.set_bypass_service_worker(bypass=True))
                await page.navigate(url)
                reading = await self._watch(check, scope, page, exchanges, is_one_enough)
        self._report.log("record.read", {"url": url, "count": reading.count, "whole": reading.is_whole})
        return reading

    async def _watch(
        self, check: RecordCheck, scope: Scope, page: Page, exchanges: list[Exchange], is_one_enough: bool
    ) -> RecordCount:
        deadline = trio.current_time() + self._options.step_timeout
        while True:
            seen = await self._look(check, scope, page)
            documents = [each for each in exchanges if each.frame_id == page.id and each.type == "Document"]
            status = (documents[-1].status or 0) if documents else 200
            if status >= 400:
                # A record's own page is missing when there is no record. Any other error says nothing.
                return RecordCount(0, bool(seen and seen["loaded"])) if status in (404, 410) else RecordCount()
            if is_one_enough and seen and seen["count"]:
                return RecordCount(seen["count"])
            # A page with a ticking clock is never still, so it is taken as it is when the time is up.
            is_late = trio.current_time() >= deadline
            is_answered = all(exchange.ended or exchange.is_stream for exchange in exchanges)
            if seen and is_answered and seen["complete"] and (is_late or seen["quietMs"] >= _QUIET_MS):
                is_loaded = seen["loaded"] or not check.loaded
                # A heading can load while the request for the list beneath it fails.
                if is_loaded and not any(_failed(exchange) for exchange in exchanges if exchange.type != "Script"):
                    return RecordCount(seen["count"], seen["loaded"] and not seen["paged"], seen["digest"])
                is_late = is_late or is_loaded or seen["signIn"]
            if is_late:
                return RecordCount((seen["count"] if seen else None) or None)
            await trio.sleep(_LOOK_AGAIN_SECONDS)

    async def _read_in_place(self, check: RecordCheck, context: StepContext) -> RecordCount:
        """Where the commit has just led to the record's page, the server has already been asked for it."""
        page, url = context.tab.page, self.address(check, context.scope)
        document = context.activity.document_of(page.main)
        if document and (document.method, document.status, document.url) == ("GET", 200, url):
            with contextlib.suppress(BrowserError), trio.move_on_after(context.clock.seconds):
                if seen := await self._look(check, context.scope, page):
                    return RecordCount(seen["count"])
        return RecordCount()

    async def _look(self, check: RecordCheck, scope: Scope, page: Page) -> notices.RecordsShown | None:
        contains = [text for text in map(scope.fill, check.contains) if text.strip()]
        selector = scope.fill(check.selector, "selector")
        try:
            return await notices.find_record(page.main, contains, selector=selector, loaded=scope.fill(check.loaded))
        except DocumentGone:
            return None
        except ScriptFailed as error:
            self._report.warn(f"The record check's selector is not valid: {error}")
            raise


def _failed(exchange: Exchange) -> bool:
    return exchange.status is None or exchange.status >= 400
