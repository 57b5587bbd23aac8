"""A trace as one HTML page that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import json
import mimetypes
import re
from pathlib import Path

from cdp_replay.errors import UsageError
from cdp_replay.evidence.trace import Trace, load_trace
from cdp_replay.filesystem import write_atomically

_FOLDER = Path(__file__).parent
_SCRIPTS = ("dom.js", "picture.js", "viewer.js")


def write_viewer(source: Path, output: Path | None = None) -> Path:
    """Write the page for the trace at `source`, by default beside it, and return where."""
    page = (output or source.with_suffix(".html")).absolute()
    if page.resolve() == source.resolve():
        raise UsageError(f"The page would replace {source} itself. Give a trace, or another name for the page.")
    write_atomically(page, render_viewer(load_trace(source)), private=output is None)
    return page


def render_viewer(trace: Trace) -> str:
    """The page. Its policy lets only its own scripts run and nothing be fetched, and snapshots inherit that."""
    script = "\n".join(_read(name) for name in _SCRIPTS)
    frame_script = _read("snapshot_frame.js")
    data = {
        "metadata": trace.metadata,
        "events": trace.events,
        "captures": trace.captures,
        "resources": trace.resources,
        "files": {name: _embedded(name, content) for name, content in trace.files.items()},
    }
    parts = {
        "style": _read("viewer.css"),
        "script": script,
        "frame_script": frame_script,
        "hashes": f"{_hash_of(script)} {_hash_of(frame_script)}",
        "data": json.dumps(data).replace("<", "\\u003c"),
    }
    return re.sub(r"@@(\w+)@@", lambda match: parts[match[1]], _read("page.html"))


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _hash_of(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _embedded(name: str, content: bytes) -> str:
    if name.endswith((".json", ".css")):
        return content.decode(errors="replace")
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
