"""A trace: a run's log with what its pages looked like, as one zip file."""

from __future__ import annotations

import html
import io
import json
import mimetypes
import os
import zipfile
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import attrs

from cdp_replay.bounded.json_text import PastLimit
from cdp_replay.bounded.zips import read_member
from cdp_replay.errors import UsageError
from cdp_replay.evidence import folders, input_files
from cdp_replay.evidence.log import LOG_VERSION
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.snapshots import add_file
from cdp_replay.evidence.traffic_buffer import RESOURCE_TYPES, TrafficBuffer
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.limits import LOG_BYTES, LOG_EVENTS, MAX_TRACE_BYTES

TRACE_VERSION = 1

Moment = Literal["recorded", "before", "after", "model", "confirmation", "failure"]

_INDEX = "trace.json"
_LARGEST_RESOURCE = 2 * 2**20
_ADDRESS_IN_CSS = lazy_regex(r'url\("(http[^"]+)"\)')
_IMAGE_IN_SNAPSHOT = lazy_regex(r' data-image=\\"(http[^"]+)\\"')


@attrs.define
class Trace:
    metadata: Mapping[str, Any]
    events: Sequence[Mapping[str, Any]]
    captures: list[dict[str, Any]] = attrs.Factory(list)
    """Each has `step`, `moment`, and any of `snapshot`, `screenshot` (names in `files`), `box` and `point`."""
    resources: dict[str, str] = attrs.Factory(dict)
    """The names in `files` of the images, fonts and style sheets that snapshots use, by address."""
    files: dict[str, bytes] = attrs.Factory(dict)

    def add_resources(self, traffic: TrafficBuffer, redactor: Redactor) -> None:
        """Take what the snapshots refer to from the run's own traffic, since the viewer fetches nothing."""
        wanted: set[str] = set()
        for name, content in self.files.items():
            if name.startswith("styles/"):
                wanted.update(_ADDRESS_IN_CSS.findall(content.decode()))
            elif name.startswith("snapshots/"):
                wanted.update(map(html.unescape, _IMAGE_IN_SNAPSHOT.findall(content.decode())))
        for exchange in traffic.exchanges:
            body = traffic.body_of(exchange) if exchange.type in RESOURCE_TYPES else None
            if body and len(body) <= _LARGEST_RESOURCE and (url := redactor.url(exchange.url)) in wanted:
                suffix = (mimetypes.guess_extension(exchange.mime_type) or ".bin")[1:]
                is_text = suffix in ("css", "svg")
                self.resources[url] = add_file(
                    self.files, "resources", redactor.bytes(body) if is_text else body, suffix
                )

    def to_zip(self) -> bytes:
        index = {"version": TRACE_VERSION, **attrs.asdict(self, recurse=False)}
        del index["files"]
        return zip_of({_INDEX: json.dumps(index, default=str).encode(), **self.files})


def zip_of(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def find_trace(reference: str | os.PathLike[str]) -> Path:
    """The best evidence at a path, or of the run with this id, or of the `last` run."""
    path = Path(reference)
    if not path.exists():
        run_id = os.fspath(reference)
        if run_id == "last":
            run_id = next((log.stem for _, log in folders.newest_first("logs") if log.suffix == ".jsonl"), run_id)
        kept = [
            folders.folder_of("bundles") / run_id,
            folders.folder_of("traces") / run_id,
            folders.folder_of("logs") / f"{run_id}.jsonl",
        ]
        path = next((path for path in kept if path.exists()), path)
    if path.is_dir():  # A partial bundle may have no trace.
        path = next((path / name for name in ("trace.zip", "agent-events.json") if (path / name).exists()), path)
    if not path.is_file():
        raise UsageError(f"There is no trace at {reference}. Give a bundle's folder, a trace, a run log or a run's id.")
    return path


def load_trace(path: Path) -> Trace:
    """Read a trace; or a log, which is all that a killed run leaves."""
    files: dict[str, bytes] = {}
    if path.suffix == ".jsonl":
        index = _index_of_log(path)
    elif path.suffix == ".json":
        with input_files.open_file(path, "run log", LOG_BYTES) as file:
            index = input_files.read_own_json(file, path, "run log", LOG_BYTES)
    else:
        index, files = _unpacked(path)
    input_files.check_version(index, path, "trace", TRACE_VERSION)
    events, captures = index.get("events", ""), index.get("captures", [])
    metadata, resources = index.get("metadata", {}), index.get("resources", {})
    is_sound = isinstance(events, list) and all(map(_is_event, events)) and isinstance(captures, list)
    if not (is_sound and isinstance(metadata, dict) and isinstance(resources, dict)):
        raise UsageError(f"The trace {path} is damaged: its events cannot be read. Copy it again.")
    return Trace(metadata, events, captures, resources, files)


def _unpacked(path: Path) -> tuple[Any, dict[str, bytes]]:
    with input_files.open_archive(path, "trace", MAX_TRACE_BYTES) as archive:
        names = dict.fromkeys(archive.namelist())
        if _INDEX not in names:
            raise UsageError(f"{path} is not a trace of cdp-replay. Open another tool's trace with that tool.")
        with archive.open(_INDEX) as member:
            index = input_files.read_own_json(member, path, "trace", LOG_BYTES)
        return index, {name: read_member(archive, name) for name in names if name != _INDEX}


def _index_of_log(path: Path) -> dict[str, Any]:
    with input_files.open_file(path, "run log", LOG_BYTES) as file, input_files.explained_json(path, "run log"):
        if next(islice(file, LOG_EVENTS, None), None):
            raise PastLimit(f"has more than the limit of {LOG_EVENTS:,} events")
        file.seek(0)
        input_files.refuse_too_many_values(file)
        # A line with no break was being written when the process died.
        whole = ((line, number) for number, line in enumerate(file, 1) if line.strip() and line.endswith(b"\n"))
        events = [_event_of(line, number) for line, number in whole]
    input_files.check_version(events[0] if events else None, path, "run log", LOG_VERSION)
    return {"version": TRACE_VERSION, "events": events}


def _event_of(line: bytes, number: int) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        error.lineno = number
        raise


def _is_event(event: Any) -> bool:
    return isinstance(event, dict) and isinstance(event.get("type"), str) and isinstance(event.get("data"), dict)
