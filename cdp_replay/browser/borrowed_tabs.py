"""A tab that is open already, as a group of its own for the length of one run or recording."""

from __future__ import annotations

import contextlib
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.group import TabGroup
from cdp_replay.browser.injection import Script, source_of
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp import CDPSession
from cdp_replay.errors import BrowserError, TargetGone


@contextlib.asynccontextmanager
async def borrow(
    page: Page, *, scripts: Sequence[Script] = (), downloads: Path | None = None, alone: bool = False
) -> AsyncIterator[Tabs]:
    """`page` as tab 1 of a group, which the tabs that open meanwhile join unless it is `alone`. They all stay open.

    Whatever was subscribed, started or injected through the group ends with the block, and the group hears nothing
    of a request or a download that began before it. The block holds no nursery, so another task may end it.
    """
    if page.gone or not isinstance(page.tabs, Tabs):
        raise TargetGone(f"The tab is gone: it {page.gone or 'closed'}.")
    borrowed = BorrowedTabs(page.tabs, page, downloads, alone=alone)
    try:
        await borrowed.add_scripts(scripts)
        page.tabs.emit(events.BorrowersChanged())
        yield borrowed
    finally:
        borrowed.give_back()
        page.tabs.emit(events.BorrowersChanged())


class BorrowedTabs(Tabs):
    """It shares its owner's network, interception and isolated world, and has its own subscribers, tasks and tabs."""

    def __init__(self, owner: Tabs, page: Page, downloads: Path | None, *, alone: bool) -> None:
        settings = attrs.evolve(owner.settings, downloads=downloads or owner.settings.downloads)
        TabGroup.__init__(
            self, owner.root, owner._nursery, context_id=owner.context_id, settings=settings, scripts=owner.scripts
        )
        self.world_name, self.workers, self.permissions = owner.world_name, owner.workers, owner.permissions
        self.network, self.interception, self.documents = owner.network, owner.interception, owner.documents
        self.adopts_new, self.pages, self.borrowed = owner.adopts_new, [page], page
        self._owner, self.downloads, self.sockets_page = owner, owner.downloads, owner.sockets_page
        self._added: tuple[Script, ...] = ()
        self._earlier = set(owner.network.in_flight.values())
        self._files: set[events.DownloadedFile] = set()
        self._has_ended, self._admits_others = False, not alone
        self._undo = contextlib.ExitStack()
        self._undo.callback(owner.subscribe(self._pass_on))
        owner.borrowers.append(self)
        self._undo.callback(owner.borrowers.remove, self)
        if downloads:
            self._undo.enter_context(self.downloads.moved_to(downloads))

    @property
    def is_alone(self) -> bool:
        return self._owner.is_alone

    async def first_page(self) -> Page:
        """Its sessions are announced now, to whoever sets up those of a new tab."""
        page = self.pages[0]
        for session in [session for session in page.sessions if not session.closed]:
            self.emit(events.SessionAttached(page, session, is_running=True))
        return page

    async def open(self, url: str | None = None) -> Page:
        return await self._owner.open(url)

    async def add_scripts(self, scripts: Sequence[Script]) -> None:
        added = tuple(script for script in dict.fromkeys(scripts) if script not in self.scripts)
        self.scripts, self._added = (*self.scripts, *added), (*self._added, *added)
        sessions = [(page, session) for page in self.open_pages for session in page.sessions] if added else []
        for injected in [self._inject(page, session, added) for page, session in sessions]:
            with contextlib.suppress(BrowserError):
                await injected

    def is_anothers(self, frame_id: str) -> bool:
        page = next((page for page in self._owner.open_pages if frame_id in page.frames), None)
        return page is not None and not self._has_opened(page)

    def at_end(self, undo: Callable[[], object]) -> None:
        self._undo.callback(undo)

    def wake(self) -> None:
        self._owner.wake()

    async def until(self, condition: Callable[[], object], seconds: float = math.inf) -> bool:
        return await self._owner.until(condition, seconds)

    def start_soon(self, function: Callable[..., Awaitable[object]], *arguments: object) -> None:
        scope = trio.CancelScope()

        async def run() -> None:
            try:
                with scope:
                    await function(*arguments)
            finally:
                self._tasks.discard(scope)

        if not self._has_ended:
            self._tasks.add(scope)
            self._owner.start_soon(run)

    def give_back(self) -> None:
        self._has_ended, self._subscribers = True, []
        for scope in self._tasks:
            scope.cancel()
        for frame in (frame for page in self.open_pages for frame in page.frames.values()):
            for script in (script for script in self._added if script.undo):
                frame.post(script.undo)
        self._undo.close()

    def _inject(self, page: Page, session: CDPSession, scripts: tuple[Script, ...]) -> Awaitable[object]:
        injected = page.inject(session, source_of(scripts))
        self.remove_at_end(session, injected)
        return injected

    def _has_opened(self, page: Page | None) -> bool:
        return page is not None and (page in self.pages or self._has_opened(page.opener))

    def _pass_on(self, event: events.TabEvent) -> None:
        if isinstance(event, events.SessionAttached):
            page = event.page
            is_ours = page.opener is None or page.opener in self.pages
            if event.session is page.cdp and self._admits_others and is_ours:
                self.pages.append(page)
            if self._added and page in self.pages:
                self._inject(page, event.session, self._added)
        if self._concerns_us(event):
            self.emit(event, wake=False)

    def _concerns_us(self, event: events.TabEvent) -> bool:
        if isinstance(event, events.DownloadStarted) and event.download.page in self.pages:
            self._files.add(event.download)
        if isinstance(event, events.DownloadStarted | events.DownloadEnded):
            return event.download in self._files
        if isinstance(event, events.RequestStarted | events.RequestAnswered | events.RequestEnded):
            # A service worker's own requests are put down to whichever tab met it first.
            exchange = event.exchange
            is_ours = exchange.page in self.pages or (self._admits_others and not exchange.frame_id)
            return is_ours and not self._is_earlier(exchange)
        page = events.page_in(event)
        return page is None or page in self.pages

    def _is_earlier(self, exchange: Exchange | None) -> bool:
        return exchange is not None and (exchange in self._earlier or self._is_earlier(exchange.previous))
