"""Hears what the site's frames show from a commit's input on, through whatever documents they go."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence

import attrs

from cdp_replay.browser import events
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.effects.endings import Ending, ending_of
from cdp_replay.effects.page_lines import NewLines
from cdp_replay.effects.same_wording import Particulars
from cdp_replay.errors import TargetGone
from cdp_replay.page import lines as page_lines
from cdp_replay.player.scope import Scope
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.parts import Verify

_LONGEST_ECHO = 300


class LineWatch:
    def __init__(self, scope: Scope, result_words: Sequence[str] = ()) -> None:
        """`result_words` name the result of the latest search, as it is whenever a line is judged."""
        self.lines = NewLines()
        self.reports = 0
        self._scope, self._result_words = scope, result_words
        self._particulars = Particulars()
        self._frames: list[Frame] = []
        self._subjects: list[str] = []
        self._unsubscribe: Callable[[], None] | None = None

    @property
    def is_on(self) -> bool:
        return self._unsubscribe is not None

    @property
    def frames(self) -> list[Frame]:
        return [frame for frame in self._frames if not frame.detached and not frame.page.gone]

    async def start(self, frame: Frame, pressed: int | None = None, record: str = "") -> None:
        """`record` names the row or card of the control that is `pressed`."""
        self.stop()
        self._frames = list(dict.fromkeys([frame, frame.page.main]))
        self._frames += [other for other in frame.page.frames.values() if other.world and self._is_also_ours(other)]
        self._unsubscribe = frame.page.tabs.subscribe(self._hear)
        for each in self.frames:
            with self._unless_gone(each):
                await page_lines.watch(each, pressed if each is frame else None)
        self.lines.restart()
        self._particulars = Particulars(names=self.lines.before, record=record)

    async def catch_up(self) -> None:
        for frame in self.frames:
            with self._unless_gone(frame):
                await page_lines.watch(frame)

    async def learn_dates(self) -> bool:
        """Says whether that is news. Few runs need the names of the months, which take the page a while."""
        if self._particulars.date_words or not self.frames:
            return False
        self._particulars = attrs.evolve(self._particulars, date_words=await page_lines.date_words(self.frames[0]))
        return True

    def ending(self, checks: Verify) -> Ending:
        given = (*self._scope.values.values(), *self._scope.demonstrated.values(), *self._result_words)
        values = {value for value in given if len(value) <= _LONGEST_ECHO}
        return ending_of(checks, self.lines, attrs.evolve(self._particulars, values=values))

    def stop(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        for frame in self.frames:
            page_lines.finish(frame)
        self._frames, self._unsubscribe = [], None

    def _is_also_ours(self, frame: Frame) -> bool:
        """Another frame of the tab that is the site's own, or of a site that the task acts in. The rest are adverts."""
        page = self._frames[0].page
        origins = {origin_of(page.url), *self._scope.recipe.origins} - {""}
        return frame.page is page and frame not in self._frames and origin_of(frame.url) in origins

    def _unless_gone(self, frame: Frame) -> contextlib.suppress:
        is_needed = frame is self._frames[0] or frame.parent is None
        return contextlib.suppress(*(() if is_needed else (DocumentGone, TargetGone)))

    def _hear(self, event: events.TabEvent) -> None:
        if isinstance(event, events.DocumentReady) and self._is_also_ours(event.frame):
            self._frames.append(event.frame)
        if not isinstance(event, events.DocumentReady | events.Message) or event.frame not in self._frames:
            return
        if isinstance(event, events.DocumentReady):
            self.lines.forget(event.frame)
            page_lines.follow(event.frame, self._subjects)
            page_lines.watch_soon(event.frame)
        elif report := page_lines.report_in(event):
            new = self.lines.note(event.frame, report[0])
            if page_lines.is_old(event):  # A person who has taken over presses other controls.
                self.lines.take_as_old(new)
                self._subjects = page_lines.subjects_in(event)
            self.reports += 1
