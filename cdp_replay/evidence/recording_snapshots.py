"""What the page looked like before each action of the demonstration, so that a failure can show then beside now.

A snapshot holds only the frame that was acted in and, on a page of over 1,500 elements, only what was near the
viewport.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from cdp_replay.browser import events
from cdp_replay.browser.tabs import Tabs
from cdp_replay.errors import UsageError
from cdp_replay.evidence import folders
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.snapshots import DomSnapshot, DomSnapshots
from cdp_replay.evidence.trace import Trace, load_trace
from cdp_replay.evidence.traffic_buffer import TrafficBuffer
from cdp_replay.filesystem import write_atomically
from cdp_replay.page import markup
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Step

_MOST_SNAPSHOTS = 300


class RecordingSnapshots:
    """Collects a recording's snapshots. They reach the disk only at its end, when all its secrets are known."""

    def __init__(self, tabs: Tabs) -> None:
        self._snapshots = DomSnapshots()
        self._by_gesture: dict[str, tuple[DomSnapshot, list[float]]] = {}
        tabs.subscribe(self._on_event)

    def save(self, recipe: Recipe, gestures: Sequence[str], traffic: TrafficBuffer, redactor: Redactor) -> None:
        """`gestures` has the id of the gesture behind each step. Raises OSError or StoreError."""
        trace = Trace({"recipe": recipe.name}, [])
        for (key, _), gesture in zip(_keyed(recipe), gestures, strict=False):
            if gesture in self._by_gesture:
                snapshot, box = self._by_gesture[gesture]
                name = self._snapshots.write(snapshot, redactor, trace.files)
                trace.captures.append({"key": key, "moment": "recorded", "snapshot": name, "box": box})
        if trace.captures:
            trace.add_resources(traffic, redactor)
            folders.made_folder_of("recordings")
            write_atomically(_path_of(recipe), trace.to_zip(), private=True)

    def _on_event(self, event: events.TabEvent) -> None:
        has_room = len(self._by_gesture) < _MOST_SNAPSHOTS
        if has_room and (before := markup.before_gesture_in(event)):
            snapshot = self._snapshots.accept(before["snapshot"])
            self._by_gesture[before["gesture"]] = snapshot, before["box"]


def add_recorded(trace: Trace, recipe: Recipe, steps: dict[int, str], redactor: Redactor) -> None:
    """Add the demonstration's snapshot, if this machine has one, for each of `steps`: step ids by their log event."""
    with contextlib.suppress(UsageError):
        recorded = load_trace(_path_of(recipe))
        keys = {step.id: key for key, step in _keyed(recipe)}
        by_key = {capture.get("key"): capture for capture in recorded.captures}
        for event, step_id in steps.items():
            if capture := by_key.get(keys.get(step_id, "")):
                trace.captures.append({**capture, "step": event})
                trace.files |= _files_of(capture, recorded, redactor)
                trace.resources = {
                    url: name for url, name in recorded.resources.items() if name in trace.files
                } | trace.resources


def forget_recorded(recipe: Recipe) -> None:
    """Remove a recipe's snapshots, as when a value that they may show turns out to be a secret."""
    with contextlib.suppress(OSError):
        _path_of(recipe).unlink()


def _files_of(capture: dict[str, Any], recorded: Trace, redactor: Redactor) -> dict[str, bytes]:
    """The snapshot with what it uses. It is redacted again, as this run may know more secrets."""
    name = capture["snapshot"]
    document = json.loads(recorded.files[name])
    files = {name: json.dumps(redactor.value(document)).encode()}
    files |= {other: content for other, content in recorded.files.items() if other in document["html"]}
    return files | {other: recorded.files[other] for other in recorded.resources.values()}


def _path_of(recipe: Recipe) -> Path:
    return folders.folder_of("recordings") / f"{_digest(recipe.id)}.zip"


def _keyed(recipe: Recipe) -> Iterator[tuple[str, Step]]:
    """Each step with a key that outlasts edits: where its target was, and how many steps before it had the same."""
    seen: Counter[str] = Counter()
    for step in recipe.all_steps():
        place = _digest([step.page, step.fingerprint.path, step.fingerprint.box]) if step.fingerprint else ""
        seen[place] += 1
        yield f"{place}-{seen[place]}", step


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
