"""Notes the lines that a page shows after a write and did not show before its gesture. Others stay in memory."""

from __future__ import annotations

from attrs import Factory, define

from cdp_replay.browser import events as tab_events
from cdp_replay.browser.frame import Frame
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.effects.calls import can_write
from cdp_replay.effects.page_lines import NewLines, PageLine, is_passing, telling
from cdp_replay.page import lines as page_lines
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recorder.recording_state import RecordingState

_MOST_WAITING = 20


@define
class _Tab:
    lines: NewLines = Factory(NewLines)
    frame_id: str = ""
    """Of the last gesture."""
    waiting: list[ev.Appeared] = Factory(list)
    has_written: bool = False
    has_asked: bool = False


class Appearances:
    def __init__(self, state: RecordingState) -> None:
        self._state = state
        self._tabs: dict[int, _Tab] = {}
        self._subjects: dict[int, list[str]] = {}
        self._origins: set[str] = set()
        """Of the frames that the person has acted in."""

    def on_event(self, event: tab_events.TabEvent) -> None:
        if isinstance(event, tab_events.Message) and (report := page_lines.report_in(event)):
            if page_lines.is_old(event):
                self._subjects[self._state.number_of(event.frame.page)] = page_lines.subjects_in(event)
            self._on_report(event.frame, *report, page_lines.drawn_at_once(event), is_old=page_lines.is_old(event))
        elif isinstance(event, tab_events.DocumentReady):
            number = self._state.number_of(event.frame.page)
            if self._tab(number).has_written:
                page_lines.follow(event.frame, self._subjects.get(number, []))

    def on_recorded(self, event: ev.Event) -> None:
        """Each event, when it is first recorded."""
        if isinstance(event, ev.Gesture) and not isinstance(event, ev.Hovered | ev.ScrolledTo | ev.Insert):
            lines = self._tab(event.tab).lines
            lines.restart()
            self._origins.update(event.origins)
            self._tabs[event.tab] = _Tab(lines, event.frame_id)
        elif isinstance(event, ev.Sent):
            tab = self._tab(event.tab)
            tab.has_asked = True
            tab.has_written |= can_write(event.method, event.operation)
            self._release(tab)

    def _tab(self, number: int) -> _Tab:
        return self._tabs.setdefault(number, _Tab())

    def _on_report(self, frame: Frame, lines: list[PageLine], at: float, at_once: list[str], *, is_old: bool) -> None:
        tab, frame_id = self._tab(self._state.number_of(frame.page)), frame.id if frame.parent else ""
        for gone in tab.lines.frames - {"", *frame.page.frames}:
            tab.lines.forget(gone)
        new = tab.lines.note(frame_id, lines)
        is_ours = frame_id in ("", tab.frame_id) or origin_of(frame.url) in {
            origin_of(frame.page.url),
            *self._origins,
        } - {""}
        if not is_ours or self._state.paused or is_old or not new:
            return
        with self._state.journal.noting_secrets() as shown_secrets:
            shown_secrets.in_texts(line.text for line in lines)
        told, at = telling(new), max(at, self._state.clock)
        tab.waiting += [
            ev.Appeared(
                **self._state.stamp(frame, at),
                text=line.text,
                place=line.place,
                at_once=line.text in at_once,
                url=line.url,
            )
            for line in told
        ]
        if len(told) < len(new) - sum(is_passing(line.text) for line in new):
            tab.waiting.append(ev.Appeared(**self._state.stamp(frame, at), place="page"))
        self._release(tab)

    def _release(self, tab: _Tab) -> None:
        """A link can store by a GET, so a message is kept after any request."""
        due = [
            each for each in tab.waiting if tab.has_written or (tab.has_asked and each.place not in ("text", "page"))
        ]
        tab.waiting = [each for each in tab.waiting if each not in due][-_MOST_WAITING:]
        for event in due:
            self._state.add(event)
