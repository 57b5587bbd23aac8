"""One tab: its sessions, its frames, its dialogs and its history."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.injection import BINDING, source_of
from cdp_replay.cdp import CDPSession, Pending
from cdp_replay.cdp.domains import emulation, inspector, runtime, target
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import BrowserError, CommandFailed, TargetGone, UsageError
from cdp_replay.limits import MAX_OPEN_TABS

if TYPE_CHECKING:
    from cdp_replay.browser.group import TabGroup


class NavigationFailed(BrowserError):
    """The browser could not load an address."""


class Page:
    id: str
    cdp: CDPSession

    def __init__(self, tabs: TabGroup, target_id: str, session: CDPSession, number: int, opener: Page | None) -> None:
        self.tabs, self.id, self.opener = tabs, target_id, opener
        self.cdp = session
        self.number = number
        """From 1, in the order that the group's tabs opened."""
        self.main = Frame(target_id, self, session, None)
        self.frames = {target_id: self.main}
        self.sessions: list[CDPSession] = []
        """Its own, and one for each cross-site frame."""
        self.dialog: events.DialogOpened | None = None
        self.gone = ""
        """Empty while it lives; then `closed`, `crashed` or `disconnected`."""
        self.turned_away = False
        """We closed it as it opened, because there were too many."""
        self.pointer = (0.0, 0.0)
        self.asked_for_tabs: deque[float] = deque(maxlen=MAX_OPEN_TABS)
        """When its links were opened in new tabs that have not been adopted yet, by Trio's clock."""
        self._setup: Pending[Any] | None = None
        session.on(inspector.TARGET_CRASHED, lambda _event: self.end("crashed"))
        session.on(page_domain.JAVASCRIPT_DIALOG_OPENING, self._on_dialog)
        session.on(page_domain.JAVASCRIPT_DIALOG_CLOSED, self._on_dialog_closed)

    @property
    def url(self) -> str:
        return self.main.url

    def prepare(self, session: CDPSession, take_in_frames: Callable[[Any], None]) -> None:
        """Queue the whole set-up of a session. Nothing is awaited: a paused tab may not answer until it resumes."""
        self.sessions = [*(known for known in self.sessions if not known.closed), session]
        tabs = self.tabs
        session.on(page_domain.FILE_CHOOSER_OPENED, self._on_file_chooser)
        session.send(page_domain.enable(enable_file_chooser_opened_event=True))
        session.send(page_domain.get_frame_tree()).then(lambda reply: take_in_frames(reply["frameTree"]))
        session.send(runtime.enable())
        session.send(runtime.add_binding(name=BINDING, execution_context_name=tabs.world_name))
        injected = self.inject(session, source_of(tabs.scripts))
        self._emulate(session)
        if session is self.cdp:
            self._setup = injected

    def inject(self, session: CDPSession, source: str) -> Pending[Any]:
        """Run `source` in every document of the session: those to come, and those that another client let start."""
        return session.send(
            page_domain.add_script_to_evaluate_on_new_document(
                source=source, world_name=self.tabs.world_name, run_immediately=not self.main.is_bare
            )
        )

    async def set_up(self) -> None:
        """Wait until the tab has taken our set-up."""
        if self.gone:
            raise TargetGone(f"The tab is gone: it {self.gone}.")
        if self._setup:
            await self._setup
            self._setup = None

    async def navigate(self, url: str, referrer: str | None = None) -> bool:
        """Load `url`, and return once its document has arrived. False means that it was a download instead."""
        documents = self.main.documents
        self.tabs.permissions.extend_to(url)
        try:
            reply = await self.cdp.send(page_domain.navigate(url=url, referrer=referrer))
        except CommandFailed as error:
            raise NavigationFailed(f"Could not open {url}: {error}") from None
        if reply.get("isDownload"):
            return False
        if reply.get("errorText"):
            raise NavigationFailed(f"Could not open {url}: {reply['errorText']}")
        if "loaderId" in reply:
            await self.tabs.until(lambda: self.main.documents > documents or bool(self.gone))
        return True

    async def go(self, offset: int) -> bool:
        """Start back or forward through the history. False means that there is no such entry."""
        history = await self.cdp.send(page_domain.get_navigation_history())
        index = history["currentIndex"] + offset
        if not 0 <= index < len(history["entries"]):
            return False
        await self.cdp.send(page_domain.navigate_to_history_entry(entry_id=history["entries"][index]["id"]))
        return True

    def answer_dialog(self, accept: bool, text: str | None = None) -> None:
        self.cdp.send(page_domain.handle_java_script_dialog(accept=accept, prompt_text=text))

    def bring_to_front(self) -> None:
        self.cdp.send(page_domain.bring_to_front())

    async def close(self) -> None:
        closing = self.tabs.root.send(target.close_target(target_id=self.id))
        if self.cdp.closed:  # Its group has let go of it, so no event will come.
            with contextlib.suppress(BrowserError):
                await closing
        else:
            await self.tabs.until(lambda: bool(self.gone))

    def end(self, how: str) -> None:
        if not self.gone:
            self.gone, self.dialog = how, None
            for session in self.sessions:
                session.close(f"the tab {how}")
            self.tabs.emit(events.PageClosed(self))

    def forget(self, frame: Frame) -> None:
        frame.detached = True
        self.frames.pop(frame.id, None)
        for child in [child for child in self.frames.values() if child.parent is frame]:
            self.forget(child)

    def set_region(self, session: CDPSession) -> None:
        settings = self.tabs.settings
        if settings.locale:
            session.send(emulation.set_locale_override(locale=settings.locale))
        if settings.timezone:
            session.send(emulation.set_timezone_override(timezone_id=settings.timezone))

    def _emulate(self, session: CDPSession) -> None:
        settings = self.tabs.settings
        if settings.driven:
            session.send(emulation.set_focus_emulation_enabled(enabled=True))
            session.send(page_domain.set_intercept_file_chooser_dialog(enabled=True))
        if settings.viewport and session is self.cdp:
            width, height = settings.viewport
            session.send(
                emulation.set_device_metrics_override(width=width, height=height, device_scale_factor=0, mobile=False)
            )
        if settings.locale or settings.user_agent:
            language = settings.locale or None
            session.send(emulation.set_user_agent_override(user_agent=settings.user_agent, accept_language=language))
        self.set_region(session)

    def _on_dialog(self, event: Any) -> None:
        self.dialog = events.DialogOpened(self, event["type"], event["message"], event.get("defaultPrompt", ""))
        self.tabs.emit(self.dialog)

    def _on_dialog_closed(self, event: Any) -> None:
        self.dialog = None
        self.tabs.emit(events.DialogClosed(self, event["result"], event.get("userInput", "")))

    def _on_file_chooser(self, event: Any) -> None:
        frame = self.frames.get(event["frameId"], self.main)
        self.tabs.emit(events.FileChooser(frame, event.get("backendNodeId"), event["mode"] == "selectMultiple"))


class HasTab(Protocol):
    """A page of the page API, as the layers below it see one."""

    @property
    def _tab(self) -> Page: ...


def tab_of(page: Page | HasTab) -> Page:
    tab = getattr(page, "_tab", page)
    if not isinstance(tab, Page):
        raise UsageError(f"`page` takes what `browser.new_page()` gives, not a {type(page).__name__}.")
    if tab.gone or tab.cdp.closed:
        raise UsageError("The page is closed. Open another with `browser.new_page()`.")
    return tab
