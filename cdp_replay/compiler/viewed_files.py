"""Makes a download of a PDF that opened in the browser's viewer. A replay saves it, and shows no viewer."""

from __future__ import annotations

from collections.abc import Sequence

from cdp_replay.compiler import recorded_events as ev


def with_viewed_files_saved(events: Sequence[ev.Event]) -> list[ev.Event]:
    """The events, which are in order, as they would be in a browser that has no viewer."""
    kept: list[ev.Event] = []
    left_out: set[str] = set()
    tabs_with_a_page, can_download = {1}, False
    for index, event in enumerate(events):
        if event.id in left_out:
            continue
        if isinstance(event, ev.Arrived) and event.in_viewer and can_download:
            kept.append(ev.Downloaded(id=event.id, at=event.at, tab=event.tab))
            later = [other for other in events[index + 1 :] if other.tab == event.tab]
            if event.tab in tabs_with_a_page or any(map(_opens_an_address, later)):
                later = _until_left(later)
            else:  # The browser closes a tab that was opened for nothing but a download.
                kept.append(ev.TabClosed(id=f"{event.id} closed", at=event.at, tab=event.tab, by_page=True))
            left_out |= {other.id for other in later if not isinstance(other, ev.Mark | ev.Start)}
            continue
        if isinstance(event, ev.Arrived):
            tabs_with_a_page.add(event.tab)
        elif isinstance(event, ev.Gesture) and not isinstance(event, ev.Hovered | ev.ScrolledTo | ev.Insert):
            can_download = isinstance(event, ev.Clicked | ev.KeyPressed) or _opens_an_address(event)
        kept.append(event)
    return kept


def _opens_an_address(event: ev.Event) -> bool:
    return isinstance(event, ev.Visit) and event.how == "navigate"


def _until_left(later: list[ev.Event]) -> list[ev.Event]:
    """What happened in the viewer, and on the way back to the page that a replay never leaves."""
    is_back = False
    for index, event in enumerate(later):
        if _opens_an_address(event) or isinstance(event, ev.TabClosed) or (is_back and isinstance(event, ev.Gesture)):
            return later[:index]
        is_back |= isinstance(event, ev.Visit) and event.how == "back"
    return later
