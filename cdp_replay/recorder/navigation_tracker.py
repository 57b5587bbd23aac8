"""Notes where the tabs go, and tells the person's own navigations from those that a page makes."""

from __future__ import annotations

from typing import Any, Literal

import trio
from attrs import define, evolve, field

from cdp_replay.browser import events as tab_events
from cdp_replay.browser.page import Page
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.recorder.recording_state import RecordingState

_CAUSED_SECONDS = 1.0
_LONGEST_TIMER_SECONDS = 6.0
_WEB = ("http://", "https://", "file://")


@define
class _Tab:
    history: list[str] = field(factory=list)
    position: int = 0
    traversal_by_person: bool | None = None
    """What the page said of the back or forward that is about to start."""
    leaving_at: float = float("-inf")
    stayed: bool = True
    """Its document has loaded without closing the tab."""
    fresh: bool = False
    """A page opened it, and it has not gone anywhere yet."""
    visit: ev.Visit | None = None
    """The person's navigation that has not arrived yet."""
    dialog: tab_events.DialogOpened | None = None
    warned: ev.Asked | None = None


class NavigationTracker:
    def __init__(self, state: RecordingState) -> None:
        self._state = state
        self._tabs: dict[Page, _Tab] = {}

    def _tab(self, page: Page) -> _Tab:
        return self._tabs.setdefault(page, _Tab())

    def on_event(self, event: tab_events.TabEvent) -> None:
        match event:
            case tab_events.PageOpened(page=page):
                self._tab(page).fresh = page.opener is not None or self._was_just_active(page)
                self._state.add(ev.TabOpened(**self._state.stamp(page.main), by_page=self._tab(page).fresh))
            case tab_events.PageClosed(page=page):
                self._on_closed(page)
            case tab_events.NavigationStarted():
                self._on_started(event)
            case tab_events.Navigated():
                self._on_navigated(event)
            case tab_events.DialogOpened():
                self._tab(event.page).dialog = event
            case tab_events.DialogClosed():
                self._on_answered(event)
            case tab_events.DownloadStarted(download=download):
                self._state.add(ev.Downloaded(**self._state.stamp(download.page.main), name=download.name))

    def begin_at(self, page: Page) -> None:
        """The recording begins in a tab that shows something already."""
        if page.url.startswith(_WEB):
            self._state.add(ev.Visit(**self._state.stamp(page.main), to=page.url, was_open=True))
            self._on_navigated(tab_events.Navigated(page.main, page.url, False))

    def on_hint(self, page: Page, hint: dict[str, Any]) -> None:
        """What only the page's side can see of a navigation or a closing."""
        if hint["kind"] == "leaving":
            self._tab(page).leaving_at = trio.current_time()
        elif hint["kind"] == "staying":
            self._tab(page).stayed = True
        else:
            self._tab(page).traversal_by_person = bool(hint.get("by_person"))

    def on_use(self, page: Page) -> None:
        """Another client can let a new tab load before we hear of it."""
        if page.url.startswith(_WEB):
            self._tab(page).fresh = False

    def _was_just_active(self, page: Page) -> bool:
        """A link that is opened with Ctrl or the middle button gives a tab with no opener."""
        last = next((e for e in reversed(self._state.journal.raw.values()) if isinstance(e, ev.Gesture)), None)
        asks = isinstance(last, ev.Clicked) and (last.button == "middle" or bool(last.modifiers))
        is_recent = trio.current_time() - self._state.active_at < _CAUSED_SECONDS
        return asks and self._state.number_of(page) > 1 and is_recent

    def _on_closed(self, page: Page) -> None:
        now, tab = trio.current_time(), self._tab(page)
        is_leaving = now - tab.leaving_at < _CAUSED_SECONDS * 2
        was_active = tab.leaving_at - self._state.active_at < _CAUSED_SECONDS
        closed_itself = page.opener is not None and (tab.fresh or not tab.stayed or (is_leaving and was_active))
        by_page = closed_itself or page.turned_away
        idle = now - self._state.active_at
        doubted_for = idle if page.opener and is_leaving and not by_page and idle < _LONGEST_TIMER_SECONDS else 0.0
        self._state.add(ev.TabClosed(**self._state.stamp(page.main), by_page=by_page, doubted_for=doubted_for))

    def _on_started(self, started: tab_events.NavigationStarted) -> None:
        page, tab = started.frame.page, self._tab(started.frame.page)
        by_person, tab.traversal_by_person = tab.traversal_by_person, None
        if started.frame.parent or started.reason or tab.fresh:
            return
        how: Literal["navigate", "back", "forward", "reload"] = "navigate"
        if started.kind.startswith("history"):
            if by_person is False:
                return
            how = self._direction(tab, started.url)
        elif started.kind.startswith("reload") or started.url == page.url:
            how = "reload"
        if not started.url.startswith(_WEB) and how == "navigate":
            return
        here = page.url if page.url.startswith(_WEB) else ""
        visit = ev.Visit(**self._state.stamp(page.main), how=how, to=started.url, url=here)
        if tab.visit and tab.visit.to == visit.to:
            visit = evolve(visit, id=tab.visit.id)  # The browser started the same navigation again.
        tab.visit = visit
        self._state.add(visit)
        if tab.warned and tab.warned.at >= self._state.clock and tab.warned.accepted:
            # "Leave this page?" was asked before the navigation that raised it began.
            self._state.add(ev.Void(id=tab.warned.id))
            self._state.add(evolve(tab.warned, **self._state.stamp(page.main)))
        tab.warned = None

    def _direction(self, tab: _Tab, url: str) -> Literal["navigate", "back", "forward"]:
        for how, position in (("back", tab.position - 1), ("forward", tab.position + 1)):
            if 0 <= position < len(tab.history) and tab.history[position] == url:
                tab.position = position
                return "back" if how == "back" else "forward"
        return (
            "navigate" if url in tab.history[: max(tab.position - 1, 0)] + tab.history[tab.position + 2 :] else "back"
        )

    def _on_navigated(self, event: tab_events.Navigated) -> None:
        page, tab = event.frame.page, self._tab(event.frame.page)
        in_viewer = event.frame.shows_pdf and event.frame.parent is None and not event.same_document
        if not (event.url.startswith(_WEB) or in_viewer):
            return
        if event.frame.parent is None:
            self._take_late_word(tab, event.started)
            tab.stayed &= event.same_document
            tab.fresh, tab.visit, tab.leaving_at = False, None, float("-inf")
            page.cdp.send(page_domain.get_navigation_history()).then(lambda history: self._on_history(tab, history))
        self._state.active_at = trio.current_time()
        stamp = self._state.stamp(event.frame)
        self._state.add(ev.Arrived(**stamp, url=event.url, new_document=not event.same_document, in_viewer=in_viewer))

    def _take_late_word(self, tab: _Tab, started: tab_events.NavigationStarted | None) -> None:
        """A page can say only after the start that it was its script that went back, or that moved another tab."""
        if tab.visit:
            went_back = tab.visit.how in ("back", "forward") and tab.traversal_by_person is False
            if went_back or (started and started.reason and started.url == tab.visit.to):
                self._state.add(ev.Void(id=tab.visit.id))
        tab.traversal_by_person = None

    def _on_history(self, tab: _Tab, history: Any) -> None:
        tab.history, tab.position = [entry["url"] for entry in history["entries"]], history["currentIndex"]

    def _on_answered(self, closed: tab_events.DialogClosed) -> None:
        tab = self._tab(closed.page)
        if tab.dialog is None:
            return
        kind: Any = tab.dialog.type
        asked = ev.Asked(
            **self._state.stamp(closed.page.main),
            type=kind,
            message=tab.dialog.message,
            accepted=closed.accepted,
            answer=closed.text if kind == "prompt" else "",
        )
        tab.dialog, tab.warned = None, asked if kind == "beforeunload" else None
        self._state.active_at = trio.current_time()
        self._state.add(asked)
