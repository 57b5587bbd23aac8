"""Takes in what the capture scripts send, and adds what only the protocol can tell."""

from __future__ import annotations

import contextlib
import itertools
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakKeyDictionary

import trio
from attrs import evolve

from cdp_replay.browser import events as tab_events
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import dom
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.codec import event_from_json
from cdp_replay.compiler.secrecy import secrecy_of
from cdp_replay.errors import BrowserError
from cdp_replay.matching.asked_counts import asked_counts
from cdp_replay.matching.untouched import kept_of
from cdp_replay.page import amounts, capture, frames
from cdp_replay.page.defaults import FormField
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recorder.listeners import KEYS, PRESSES, Listeners
from cdp_replay.recorder.recording_state import RecordingState

_MOST_QUESTIONS = 200
_RECENT_EVENTS = 400
_LATEST_LISTING = "listed"
"""The id of what a page showed between loads, of which only the latest counts."""


class Gestures:
    def __init__(self, state: RecordingState, tabs: Tabs) -> None:
        self._state, self._tabs = state, tabs
        self._listeners = Listeners()
        self._paths: WeakKeyDictionary[Frame, str] = WeakKeyDictionary()
        self._frame_amounts: WeakKeyDictionary[Frame, list[amounts.AmountLine]] = WeakKeyDictionary()
        self._is_looking = False
        self.busy = 0
        """How many questions to the browser are still open."""

    def on_event(self, event: tab_events.TabEvent) -> None:
        if isinstance(event, tab_events.Loaded):
            if self.busy <= _MOST_QUESTIONS or not event.frame.parent:  # A page can load frames without end.
                self._ask(self._survey, event.frame)
        elif isinstance(event, tab_events.FileChooser) and event.backend_node_id is not None:
            self._ask(capture.watch_chooser, event.frame, event.backend_node_id)

    def survey(self) -> None:
        """Catch up with documents that had loaded before recording began."""
        for page in self._tabs.open_pages:
            for frame in page.frames.values():
                self._ask(self._survey, frame)

    def on_message(self, frame: Frame, plain: dict[str, Any]) -> None:
        if plain["kind"] == "probe":
            self._ask(frames.open_closed_root, frame, plain["element"])
            return
        stamp = self._state.stamp(frame)
        if "untouched" in plain:
            plain = plain | {"untouched": _kept_of(plain["untouched"])}
        if "prose" in plain:
            plain = dict(plain)
            control = plain.get("submits") or (plain.get("target") or {}).get("name", "")
            plain["counts"] = asked_counts(plain.pop("prose"), control)
        event = event_from_json(plain | {"tab": stamp["tab"], "frame_id": stamp["frame_id"]})
        earlier = self._state.journal.raw.get(event.id)
        self._state.saw(event.at)
        if isinstance(event, ev.Gesture):
            self._state.saw(event.until)
            self._state.active_at = trio.current_time()
            if isinstance(earlier, ev.Gesture):
                event = evolve(event, url=earlier.url, frame=earlier.frame, origins=earlier.origins)
                if len(earlier.amounts) > len(event.amounts) > 0:
                    event = evolve(event, amounts=earlier.amounts)
            else:
                event = evolve(event, url=frame.page.url, frame=self._paths.get(frame, ""), origins=origins_of(frame))
                self._inquire(frame, event)
        self._state.add(event)
        if isinstance(event, ev.Changed) and event.structural and not frame.parent and not self._is_looking:
            self._is_looking = True
            self._ask(self._look_after_change, frame)

    def _inquire(self, frame: Frame, gesture: ev.Gesture) -> None:
        if self._state.paused:
            return
        if frame.parent:
            self._ask(self._name_frame, frame, gesture)
        if gesture.amounts and len(frame.page.frames) > 1:
            self._ask(self._read_amounts_around, frame, gesture)
        if isinstance(gesture, ev.Files):
            self._ask(self._find_files, frame, gesture)
        elif isinstance(gesture, ev.Clicked):
            self._ask(self._check_listeners, frame, gesture)
            if gesture.control in ("field", "editor"):
                self._ask(self._check_field, frame, gesture, PRESSES)
        elif isinstance(gesture, ev.Text) and gesture.control == "field":
            self._ask(self._check_field, frame, gesture, KEYS)

    def _ask(self, question: Callable[..., Awaitable[object]], *arguments: object) -> None:
        async def run() -> None:
            try:
                await question(*arguments)
            finally:
                self.busy -= 1

        self.busy += 1
        self._tabs.start_soon(run)

    def _revise(self, gesture_id: str, **changes: Any) -> None:
        if isinstance(gesture := self._state.journal.raw.get(gesture_id), ev.Gesture):
            self._state.add(evolve(gesture, **changes))

    async def _survey(self, frame: Frame) -> None:
        """Learn now what could not be asked after a click that leaves the page or removes the frame."""
        if not frame.url.startswith(("http", "file")) and frame.parent is None:
            return
        await frames.find_closed_roots(frame)
        if frame.parent:
            self._paths[frame] = await frames.selector_path(frame)
            self._frame_amounts[frame] = await amounts.of_frame(frame)
        else:
            await self.look_for_record(frame, fresh=True)
        await self._listeners.survey(frame)

    async def _look_after_change(self, frame: Frame) -> None:
        """A single-page application loads nothing to look at, and its window may be closed to end the recording."""
        try:
            recent = itertools.islice(reversed(self._state.journal.raw.values()), _RECENT_EVENTS)
            since_typing = itertools.takewhile(lambda event: not isinstance(event, ev.Text), recent)
            if frame.loaded and any(isinstance(event, ev.Sent) and event.method != "GET" for event in since_typing):
                await self.look_for_record(frame, fresh=False)
        finally:
            self._is_looking = False

    async def look_for_record(self, frame: Frame, *, fresh: bool) -> None:
        texts = (event for event in self._state.journal.raw.values() if isinstance(event, ev.Text))
        values = [text.after or text.typed for text in texts if not secrecy_of(text)][-50:]
        if not values:
            return
        # What a page showed as it loaded is the better witness, so it comes first although the clock has not moved.
        stamp, url = self._state.stamp(frame, self._state.clock + (0 if fresh else 1e-4)), frame.url
        found = await capture.find_listed(frame, values)
        if found["values"]:
            start = next((event.to for event in self._state.journal.raw.values() if isinstance(event, ev.Visit)), "")
            about = {"url": url, "fresh": fresh, "is_start": url == start} | ({} if fresh else {"id": _LATEST_LISTING})
            self._state.add(event_from_json({"kind": "listed", **stamp, **found, **about}))

    async def _name_frame(self, frame: Frame, gesture: ev.Gesture) -> None:
        shows = gesture.heading or gesture.title if gesture.target else None
        self._paths[frame] = await frames.selector_path(frame, shows)
        self._revise(gesture.id, frame=self._paths[frame])

    async def _read_amounts_around(self, frame: Frame, gesture: ev.Gesture) -> None:
        lines = await amounts.with_other_frames(frame, gesture.amounts, self._frame_amounts)
        if len(lines) > len(gesture.amounts):
            self._revise(gesture.id, amounts=lines)

    async def _find_files(self, frame: Frame, files: ev.Files) -> None:
        paths = list(files.paths)
        with contextlib.suppress(BrowserError):
            for index, name in enumerate(files.paths):
                file = await capture.picked_file(frame, files.id, index)
                paths[index] = (await frame.session.send(dom.get_file_info(object_id=file)))["path"] or name
        self._revise(files.id, paths=tuple(paths))

    async def _check_listeners(self, frame: Frame, click: ev.Clicked) -> None:
        stamp = self._state.stamp(frame)
        if await self._listeners.are_absent(frame, click.element):
            self._state.add(ev.Unwatched(**stamp, gesture=click.id))

    async def _check_field(self, frame: Frame, gesture: ev.Gesture, types: frozenset[str]) -> None:
        stamp = self._state.stamp(frame)
        if await self._listeners.hear(frame, gesture.element, types):
            self._state.add(ev.Heard(**stamp, gesture=gesture.id))


def origins_of(frame: Frame) -> tuple[str, ...]:
    return (*origins_of(frame.parent), origin_of(frame.url)) if frame.parent else ()


def _kept_of(fields: list[FormField]) -> dict[str, str]:
    """A label that several fields have does not say which is meant."""
    labels = Counter(field["label"] for field in fields)
    kept = {f["label"]: kept_of(f["label"], f["name"], f["value"], is_choice=f["isChoice"]) for f in fields}
    return {label: value for label, value in kept.items() if value and labels[label] == 1}
