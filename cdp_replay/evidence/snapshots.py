"""DOM snapshots: taken raw and kept in memory, and redacted only when they are written, with every secret known."""

from __future__ import annotations

import contextlib
import hashlib
import html
import json
import re
from typing import Any

import attrs

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.evidence.redact import Redactor

SCRIPTS = ("secret_fields", "snapshot")

_SHEET = re.compile(r'<style data-sheet="(\w+)"></style>')
_FRAME = re.compile(r' data-frame="(\d+)"')
_DEEPEST_FRAME = 5
_MOST_FRAMES = 20


@attrs.define
class Snapshot:
    taken: dict[str, Any] = attrs.field(repr=False)
    """What `cdpReplay.snapshot.take` returned."""
    frames: dict[int, Snapshot] = attrs.Factory(dict)


class Snapshots:
    """The snapshots of one run or recording, which share their style sheets."""

    def __init__(self) -> None:
        self._sheets: dict[str, str] = {}
        self._sheet_names: dict[str, str] = {}

    def accept(self, taken: dict[str, Any]) -> Snapshot:
        self._sheets |= taken.pop("sheets")
        return Snapshot(taken)

    async def take(self, frame: Frame, depth: int = 0) -> Snapshot:
        """The frame's document with the frames in it."""
        await frame.load(SCRIPTS)
        await frame.find_closed_roots()
        snapshot = self.accept(await frame.call("snapshot.take"))
        for ref in snapshot.taken["frames"][:_MOST_FRAMES] if depth < _DEEPEST_FRAME else ():
            with contextlib.suppress(DocumentGone):
                if child := await frame.child_at(ref):
                    snapshot.frames[ref] = await self.take(child, depth + 1)
        return snapshot

    def write(self, snapshot: Snapshot, redactor: Redactor, files: dict[str, bytes]) -> str:
        """Add the snapshot, its frames and its style sheets to `files`, each named by its content. Returns its name."""
        taken = snapshot.taken
        frames = {str(ref): self.write(child, redactor, files) for ref, child in snapshot.frames.items()}
        markup = redactor.scrub(_markup_of(taken["parts"], redactor))
        markup = _FRAME.sub(lambda match: f' data-frame="{frames.get(match[1], "")}"', markup)
        markup = _SHEET.sub(lambda match: self._write_sheet(match[1], redactor, files), markup)
        about = {key: taken[key] for key in ("viewport", "scroll", "partial")}
        document = json.dumps({"url": redactor.url(taken["url"]), **about, "html": markup})
        return add_file(files, "snapshots", document.encode(), "json")

    def _write_sheet(self, key: str, redactor: Redactor, files: dict[str, bytes]) -> str:
        text = self._sheets.get(key, "")
        if self._sheet_names.get(text) not in files:
            self._sheet_names[text] = add_file(files, "styles", redactor.scrub(text).encode(errors="replace"), "css")
        return f'<style data-sheet="{self._sheet_names[text]}"></style>'


def add_file(files: dict[str, bytes], folder: str, content: bytes, suffix: str) -> str:
    name = f"{folder}/{hashlib.sha256(content).hexdigest()[:16]}.{suffix}"
    files[name] = content
    return name


def _markup_of(parts: list[str], redactor: Redactor) -> str:
    texts = parts[1::2]
    for index in redactor.holders(texts, spread_only=True):
        texts[index] = "•"
    joined = list(parts)
    joined[1::2] = [html.escape(text) for text in texts]
    return "".join(joined)
