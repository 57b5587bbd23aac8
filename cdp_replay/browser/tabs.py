"""A group of tabs that one recording or one run owns. It opens them, sets them up and closes them."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Sequence

import trio

from cdp_replay.browser import events
from cdp_replay.browser.downloads import Downloads
from cdp_replay.browser.exchange import PAGE_LEFT, Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.frame_tree import FrameTree
from cdp_replay.browser.group import TabGroup
from cdp_replay.browser.injection import Script, source_of
from cdp_replay.browser.interception import Handler, Interception
from cdp_replay.browser.network import Network
from cdp_replay.browser.page import Page
from cdp_replay.browser.settings import Settings
from cdp_replay.browser.sockets_page import SocketsPage
from cdp_replay.browser.targets import Targets
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import runtime, target
from cdp_replay.errors import BrowserError
from cdp_replay.limits import MAX_OPEN_TABS

_CLEAN_UP_SECONDS = 3
_STUCK_SECONDS = 0.5


class Tabs(TabGroup):
    def __init__(
        self,
        root: CDPSession,
        targets: Targets,
        nursery: trio.Nursery,
        *,
        context_id: str | None,
        settings: Settings,
        scripts: Sequence[Script],
        adopts_new: bool,
        is_guest: bool = False,
    ) -> None:
        """`is_guest` says that the context is someone else's, whose downloads must go on as they do."""
        super().__init__(root, nursery, context_id=context_id, settings=settings, scripts=tuple(dict.fromkeys(scripts)))
        self.adopts_new, self._targets = adopts_new, targets
        self.network, self.sockets_page = Network(self), SocketsPage(self)
        self.interception, self.downloads = Interception(self), Downloads(self, is_guest=is_guest)
        self.documents: dict[str, Exchange] = {}
        """By the id of each open tab, the request that brought its document."""
        self.borrowers: list[Tabs] = []
        self._asked_for: dict[str, Exchange] = {}
        self._is_closing = False
        self.subscribe(self._on_event)

    @property
    def is_alone(self) -> bool:
        return self._targets.is_alone(self)

    @property
    def source(self) -> str:
        return source_of((*self.scripts, *(script for group in self.borrowers for script in group.scripts)))

    async def first_page(self) -> Page:
        """The tab that a run or a recording begins in."""
        return await self.open()

    async def open(self, url: str | None = None) -> Page:
        """Open a tab, and wait until the document at `url` has arrived."""
        target_id = await self._targets.create(self)
        await self.until(lambda: self.page_with_id(target_id))
        page = next(page for page in self.pages if page.id == target_id)
        await page.set_up()
        if url is not None:
            await page.navigate(url)
        return page

    async def add_scripts(self, scripts: Sequence[Script]) -> None:
        """Inject more page scripts, into the open documents too."""
        added = tuple(script for script in dict.fromkeys(scripts) if script not in self.scripts)
        self.scripts, source = (*self.scripts, *added), source_of(added)
        for pending in [page.inject(session, source) for page in self.open_pages for session in page.sessions]:
            with contextlib.suppress(BrowserError):
                await pending

    @contextlib.asynccontextmanager
    async def intercept(self, handler: Handler) -> AsyncIterator[None]:
        """Show `handler` every request of these tabs and their frames, but not what a service worker sends."""
        try:
            await self.interception.add(handler)
            yield
        finally:
            self.interception.remove(handler)

    async def intercept_to_the_end(self, handler: Handler) -> None:
        """Like `intercept`, for as long as the group lasts."""
        self.at_end(lambda: self.interception.remove(handler))
        await self.interception.add(handler)

    def add_page(self, target_id: str, session: CDPSession, opener_id: str | None, *, is_blank: bool) -> Page:
        page = Page(self, target_id, session, len(self.pages) + 1, self.page_with_id(opener_id))
        page.main.starts_bare = is_blank and self.settings.driven
        self.pages.append(page)
        self.prepare(page, session)
        self.emit(events.PageOpened(page))
        is_surplus = (self.settings.driven or page.opener is not None) and len(self.open_pages) > MAX_OPEN_TABS
        page.turned_away = is_surplus or self._is_closing
        return page

    def prepare(self, page: Page, session: CDPSession) -> None:
        self.network.watch(page, session)
        self.interception.watch(session)
        self.downloads.watch(session)
        page.prepare(session, FrameTree(page, session).take_in)
        self.emit(events.SessionAttached(page, session))

    async def start(self) -> None:
        self.downloads.start()
        await self._targets.join(self)
        if self.settings.permissions:
            await self.permissions.start()

    def become_guest(self) -> None:
        self.downloads.become_guest()

    def renew_region(self) -> None:
        """A process loses its locale and time zone with the tab or frame that set them, whoever is still in it."""
        if self.settings.locale or self.settings.timezone:
            for page in self.open_pages:
                for session in page.sessions:
                    page.set_region(session)

    async def stop(self, *, keep_open: bool) -> None:
        """Leave the browser as it was found, apart from the tabs that are to be kept."""
        self._end_tasks()
        self._subscribers = []
        self.permissions.stop(other.permissions for other in self._targets.groups if other is not self)
        with trio.move_on_after(_CLEAN_UP_SECONDS, shield=True), contextlib.suppress(BrowserError):
            if keep_open:
                for frame in (frame for page in self.open_pages for frame in page.frames.values()):
                    for script in (script for script in self.scripts if script.undo):
                        frame.post(script.undo)
            elif self.context_id is None:
                await self._close_pages()
        self._targets.leave(self)
        # Only now, or a page that is still open could send a download to the browser's own folder.
        self.downloads.stop((other.downloads for other in self._targets.groups), hand_back=not keep_open)

    async def _close_pages(self) -> None:
        self._is_closing = True
        for page in self.pages:
            if page.gone != "closed":
                self.root.send(target.close_target(target_id=page.id))
        # A script that never ends can outlive its tab, and hold up the site's next tab, which is given its process.
        for session in (session for page in self.open_pages for session in page.sessions):
            if session.owes_an_answer_for(_STUCK_SECONDS):
                session.send(runtime.terminate_execution())
        await self.until(lambda: not self.open_pages)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.PageClosed):
            self.network.abandon(event.page, f"the tab {event.page.gone}")
            self.documents.pop(event.page.id, None)
            self._asked_for.pop(event.page.id, None)
        elif isinstance(event, events.Navigated) and not event.same_document:
            self.network.abandon(event.frame.page, PAGE_LEFT, event.frame)
            self._note_document(event.frame)
            if len(self.open_pages) > 1 or len(event.frame.page.sessions) > 1:  # It may have left a shared process.
                self.renew_region()
        elif isinstance(event, events.RequestStarted):
            exchange = event.exchange
            if exchange.type == "Document" and exchange.frame_id == exchange.page.id:
                self.permissions.extend_to(exchange.url)
                self._asked_for[exchange.page.id] = exchange

    def _note_document(self, frame: Frame) -> None:
        self.documents.pop(frame.id, None)
        if (exchange := self._asked_for.get(frame.id)) and exchange.id == frame.request_id:
            self.documents[frame.id] = exchange
