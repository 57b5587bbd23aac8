"""The failure bundle: one folder that explains a run, and from which it can be run again."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import attrs

from cdp_replay.errors import UsageError
from cdp_replay.evidence import folders, input_files
from cdp_replay.evidence.log import LOG_VERSION
from cdp_replay.evidence.run_evidence import RunEvidence
from cdp_replay.evidence.trace import Trace, find_trace
from cdp_replay.filesystem import write_atomically
from cdp_replay.limits import LOG_BYTES

BUNDLE_VERSION = 1

METADATA, EVENTS, ACTIONS = "metadata.json", "agent-events.json", "actions.json"
TRACE, HAR, STATE, RECIPE = "trace.zip", "network.har", "storage-state.json", "recipe.yaml"


def write_bundle(
    evidence: RunEvidence,
    metadata: Mapping[str, Any],
    make_trace: Callable[[], Trace],
    parts: Mapping[str, Callable[[], str]],
) -> Path | None:
    """Write all that can be written. `metadata.json` comes first, and again last, to list what is missing and why."""
    folder = None
    with evidence.attempt("The failure bundle"):
        folder = folders.private_folder(folders.made_folder_of("bundles") / evidence.run_id)
        (folder / "screenshots").mkdir(exist_ok=True)
    if folder is None:
        return None

    def write(name: str, make: Callable[[], str | bytes]) -> None:
        with evidence.attempt(name):
            write_atomically(folder / name, make(), private=True)

    def described() -> str:
        return _dump({"version": BUNDLE_VERSION, **metadata, "missing": evidence.problems})

    write(METADATA, described)
    for name, make in parts.items():
        write(name, make)
    trace = Trace(metadata, evidence.log.events)
    with evidence.attempt("The snapshots"):
        trace = make_trace()
    write(EVENTS, lambda: _dump({"version": LOG_VERSION, "events": trace.events}))
    write(ACTIONS, lambda: _dump({"version": LOG_VERSION, "actions": _actions_of(trace)}))
    write_trace(evidence, trace, folder)
    if evidence.problems:
        write(METADATA, described)
    return folder


def write_trace(evidence: RunEvidence, trace: Trace, folder: Path) -> None:
    """The trace, and its screenshots as files that anything can open."""
    for name, image in _screenshots_of(trace).items():
        with evidence.attempt(f"The screenshot {name}"):
            write_atomically(folder / "screenshots" / f"{name}.png", image, private=True)
    with evidence.attempt(TRACE):
        write_atomically(folder / TRACE, trace.to_zip(), private=True)


def _actions_of(trace: Trace) -> list[dict[str, Any]]:
    """Each step as it was carried out, under the id of the event that began it."""
    actions: dict[int, dict[str, Any]] = {}
    for event in trace.events:
        if event["type"] == "step.started":
            actions[event["id"]] = {"event": event["id"], **event["data"]}
        elif event["type"] == "step.finished" and event["step"] in actions:
            actions[event["step"]] |= event["data"]
    return list(actions.values())


def _screenshots_of(trace: Trace) -> dict[str, bytes]:
    """Named by the step's place in the run, which in a loop is not its number."""
    places = {action["event"]: place for place, action in enumerate(_actions_of(trace), 1)}
    images = {}
    for capture in trace.captures:
        if "screenshot" in capture:
            moment = capture["moment"]
            name = moment if moment == "failure" else f"step-{places.get(capture['step'], 0):03}-{moment}"
            images[name] = trace.files[capture["screenshot"]]
    return images


def _dump(document: Any) -> str:
    return json.dumps(document, indent=2, default=str) + "\n"


@attrs.frozen
class Bundle:
    folder: Path
    metadata: Mapping[str, Any]

    @classmethod
    def open(cls, reference: str | os.PathLike[str]) -> Bundle:
        """The bundle in a folder, or that of the run with this id."""
        folder = Path(reference)
        if not folder.is_dir():
            try:
                folder = find_trace(reference).parent
            except UsageError:
                raise UsageError(
                    f"There is no bundle at {reference}. Give the folder that a failed run named."
                ) from None
        if not (folder / METADATA).is_file():
            raise UsageError(
                f"{reference} is not a failure bundle: it has no {METADATA}. Only a failed run leaves one."
            )
        metadata = input_files.read_json(folder / METADATA, "bundle", LOG_BYTES)
        input_files.check_version(metadata, folder, "bundle", BUNDLE_VERSION)
        return cls(folder, metadata)

    def part(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise UsageError(f"The bundle {self.folder} has no {name}, so it can be viewed (`trace`) but not rerun.")
        return self.folder / name
