"""The record check: asks the site itself whether a commit happened.

The same record may have been there before, from the demonstration or an earlier run. So records are counted before
the commit too, and only a change in that count settles an unknown outcome.
"""

from __future__ import annotations

import contextlib
import time
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone, ScriptFailed
from cdp_replay.browser.page import Page
from cdp_replay.cdp.domains import network
from cdp_replay.errors import BrowserError
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import RecordCheck

if TYPE_CHECKING:
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn

_LOOK_AGAIN_SECONDS = 0.05
_QUIET_SECONDS = 0.15
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 4.0
_TRIES = 2
_DATA_TYPES = ("Document", "XHR", "Fetch", "Script")


@attrs.frozen
class Reading:
    """`count` is None if the page could not be read. `is_whole` means that it provably shows every record."""

    count: int | None = None
    is_whole: bool = False
    digest: int = 0
    """Of all the rows, where the records are rows of a list."""


@attrs.frozen
class Finding:
    """`happened` is None when the page does not say."""

    happened: bool | None
    evidence: str
    url: str = ""


def judge(check: RecordCheck, reading: Reading, earlier: Reading) -> bool | None:
    """Whether a commit of unknown outcome happened, by how many such records there were and are."""
    count, before = reading.count, earlier.count
    if count is None:
        return None
    if not check.absent:
        # A list of the latest few can gain one such record and lose another, but not without some row changing.
        if count == 0 or (reading.digest and reading == earlier):
            return False if reading.is_whole else None
        return True if before is not None and count > before else None
    if not before:
        return None
    if count >= before:
        return False
    return True if reading.is_whole else None


def bears_out(check: RecordCheck, reading: Reading, earlier: Reading) -> bool | None:
    """Whether the page agrees with a server that accepted the commit."""
    before = earlier.count
    if reading.count is None:
        return None
    if not check.absent:
        return True if reading.count else False if reading.is_whole else None
    if reading.count and reading.count >= (before or 0):
        return False if before else None
    return True if reading.is_whole else None


class Records:
    def __init__(self, run: Run) -> None:
        self._run = run

    def can_read(self, check: RecordCheck | None) -> bool:
        """Not while it names an id that only the commit's answer will give."""
        if check is None:
            return False
        texts = (check.url, check.loaded, check.selector, *check.contains)
        return all(name in self._run.values for text in texts for name in templates.names_in(text))

    def address(self, check: RecordCheck) -> str:
        return urljoin(self._run.home, templates.fill(check.url, self._run.values, "url"))

    async def count(self, check: RecordCheck) -> Reading:
        """How many records fit before the commit."""
        for _ in range(_TRIES):
            if (reading := await self.read(check)).count is not None:
                return reading
        return Reading()

    async def settle(self, check: RecordCheck, before: Reading, until: float) -> Finding:
        """A slow write can still land, so absence counts only in a reading begun after `until` (Unix time)."""
        pause, unread = _FIRST_PAUSE_SECONDS, 0
        while True:
            is_late = time.time() >= until
            reading = await self.read(check)
            happened = judge(check, reading, before)
            unread += is_late and reading.count is None
            if happened or (is_late and (reading.count is not None or unread >= _TRIES)) or self._is_cut_off():
                return self._finding(check, happened if happened or is_late else None, reading)
            await trio.sleep(max(min(pause, until - time.time()), 0))
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    async def confirm(self, check: RecordCheck, before: Reading, turn: Turn | None = None) -> Finding:
        """After an acceptance. A list can lag behind the write, so one that disagrees gets a step's time."""
        if turn and bears_out(check, reading := await self._read_in_place(check, turn), before):
            return self._finding(check, True, reading)
        pause, deadline = _FIRST_PAUSE_SECONDS, trio.current_time() + self._run.options.step_timeout
        while True:
            reading = await self.read(check, enough=None if check.absent else 1)
            agrees = bears_out(check, reading, before)
            if agrees is not False or trio.current_time() + pause > deadline:
                return self._finding(check, agrees, reading)
            await trio.sleep(pause)
            pause *= 2

    async def read(self, check: RecordCheck, enough: int | None = None) -> Reading:
        """Load the page afresh in a tab of its own. With `enough` records in sight it need not finish."""
        run, exchanges = self._run, list[Exchange]()

        def note(event: events.TabEvent) -> None:
            if isinstance(event, events.DialogOpened):
                event.page.answer_dialog(False)
            elif isinstance(event, events.RequestStarted) and event.exchange.type in _DATA_TYPES:
                exchanges.extend([] if run.traffic.is_background(event.exchange) else [event.exchange])

        reading = Reading()
        with (
            contextlib.suppress(BrowserError),
            trio.move_on_after(run.options.navigation_timeout + run.options.step_timeout),
        ):
            async with run.browser.tabs_beside(run.tabs) as aside:
                aside.subscribe(note)
                for observer in run.observers:
                    await observer.opened_beside(aside)
                page = await aside.open()
                page.cdp.send(network.set_cache_disabled(cache_disabled=True))
                page.cdp.send(network.set_bypass_service_worker(bypass=True))
                await page.navigate(self.address(check))
                reading = await self._watch(check, page, exchanges, enough)
                for observer in run.observers:
                    await observer.closing_beside(aside)
        run.log("record.read", {"url": self.address(check), "count": reading.count, "whole": reading.is_whole})
        return reading

    async def _watch(self, check: RecordCheck, page: Page, exchanges: list[Exchange], enough: int | None) -> Reading:
        deadline = trio.current_time() + self._run.options.step_timeout
        while True:
            seen = await self._look(check, page)
            documents = [
                exchange for exchange in exchanges if exchange.frame_id == page.id and exchange.type == "Document"
            ]
            status = (documents[-1].status or 0) if documents else 200
            if status >= 400:
                # A record's own page is missing when there is no record. Any other error says nothing.
                return Reading(0, bool(seen.get("loaded"))) if status in (404, 410) else Reading()
            if enough and seen.get("count", 0) >= enough:
                return Reading(seen["count"])
            answered = all(exchange.ended or exchange.is_stream for exchange in exchanges)
            # A page with a ticking clock is never still, so it is taken as it is when the time is up.
            is_late = trio.current_time() >= deadline
            is_quiet = answered and seen.get("complete") and (is_late or seen["quietMs"] >= _QUIET_SECONDS * 1000)
            if is_quiet and (seen["loaded"] or not check.loaded):
                # A heading can load while the request for the list beneath it fails.
                intact = not any(_failed(exchange) for exchange in exchanges if exchange.type != "Script")
                return (
                    Reading(seen["count"], seen["loaded"] and not seen["paged"], seen["digest"])
                    if intact
                    else Reading(seen["count"] or None)
                )
            if is_late or (is_quiet and seen["signIn"]):
                return Reading(seen.get("count") or None)
            await trio.sleep(_LOOK_AGAIN_SECONDS)

    async def _read_in_place(self, check: RecordCheck, turn: Turn) -> Reading:
        """Where the commit has just led to the record's page, the server has already been asked for it."""
        page = self._run.page
        document = turn.activity.document_of(page.main)
        if not (document and (document.method, document.status, document.url) == ("GET", 200, self.address(check))):
            return Reading()
        with contextlib.suppress(BrowserError), trio.move_on_after(turn.seconds):
            return Reading((await self._look(check, page)).get("count"))
        return Reading()

    async def _look(self, check: RecordCheck, page: Page) -> dict[str, Any]:
        values = self._run.values
        query = {
            "contains": [templates.fill(text, values) for text in check.contains],
            "selector": templates.fill(check.selector, values, "selector"),
            "loaded": templates.fill(check.loaded, values),
        }
        try:
            return dict(await page.main.call("notices.findRecord", query))
        except DocumentGone:
            return {}
        except ScriptFailed as error:
            self._run.warn(f"The record check's selector is not valid: {error}")
            raise

    def _is_cut_off(self) -> bool:
        return self._run.browser.connection.closed

    def _finding(self, check: RecordCheck, happened: bool | None, reading: Reading) -> Finding:
        url = self.address(check)
        if happened is not None:
            return Finding(happened, f"the record is {'not ' * (happened == check.absent)}at {url}", url)
        if reading.count is None:
            return Finding(None, f"{url} could not be read", url)
        if reading.count:
            return Finding(None, f"{url} has such a record, which may be an earlier one", url)
        return Finding(None, f"the record was not seen at {url}, which may not show them all", url)


def _failed(exchange: Exchange) -> bool:
    return exchange.status is None or exchange.status >= 400
