"""DOM snapshots: taken raw and kept in memory, and redacted only when they are written, with every secret known."""

from __future__ import annotations

import contextlib
import hashlib
import html
import json

import attrs

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.evidence.credentials import MASK
from cdp_replay.evidence.redact import Redactor
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.page.frames import child_at
from cdp_replay.page.markup import Markup
from cdp_replay.page.markup import take as take_markup
from cdp_replay.sensitive import forms, shown

_SHEET = lazy_regex(r'<style data-sheet="(\w+)"></style>')
_FRAME = lazy_regex(r' data-frame="(\d+)"')
_DEEPEST_FRAME = 5
_MOST_FRAMES = 20


@attrs.define
class DomSnapshot:
    taken: Markup = attrs.field(repr=False)
    frames: dict[int, DomSnapshot] = attrs.Factory(dict)

    def secrets(self) -> shown.Found:
        found = shown.secrets_in_html(markup_of(self.taken["parts"]))
        for child in self.frames.values():
            shown.add_to(found, child.secrets())
        return found


class DomSnapshots:
    """The snapshots of one run or recording, which share their style sheets."""

    def __init__(self) -> None:
        self._sheets: dict[str, str] = {}
        self._sheet_names: dict[str, str] = {}

    def accept(self, taken: Markup) -> DomSnapshot:
        self._sheets |= taken["sheets"]
        return DomSnapshot({**taken, "sheets": {}})

    async def take(self, frame: Frame, depth: int = 0) -> DomSnapshot:
        """The frame's document with the frames in it."""
        snapshot = self.accept(await take_markup(frame))
        for ref in snapshot.taken["frames"][:_MOST_FRAMES] if depth < _DEEPEST_FRAME else ():
            with contextlib.suppress(DocumentGone):
                if child := await child_at(frame, ref):
                    snapshot.frames[ref] = await self.take(child, depth + 1)
        return snapshot

    def write(self, snapshot: DomSnapshot, redactor: Redactor, files: dict[str, bytes]) -> str:
        """Add the snapshot, its frames and its style sheets to `files`, each named by its content. Returns its name."""
        taken = snapshot.taken
        frames = {str(ref): self.write(child, redactor, files) for ref, child in snapshot.frames.items()}
        markup = redactor.scrub(_masked_markup(taken["parts"], redactor))
        markup = _FRAME.sub(lambda match: f' data-frame="{frames.get(match[1], "")}"', markup)
        markup = _SHEET.sub(lambda match: self._write_sheet(match[1], redactor, files), markup)
        about = {"viewport": taken["viewport"], "scroll": taken["scroll"], "partial": taken["partial"]}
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


def markup_of(parts: list[str]) -> str:
    """`parts` are markup and text by turns."""
    return "".join(html.escape(part) if index % 2 else part for index, part in enumerate(parts))


def _masked_markup(parts: list[str], redactor: Redactor) -> str:
    words = dict.fromkeys(redactor.unless_ordinary(shown.certain_first(shown.secrets_in_html(markup_of(parts)))))
    # Attributes repeat a key, as for a button that copies it. The redactor finds those copies.
    redactor.add_shown(words)
    texts = parts[1::2]
    for index in redactor.holders(texts, spread_only=True):
        texts[index] = "•"
    if words:  # It does not look for short words, nor for any number of them.
        texts = [forms.WORD.sub(lambda word: MASK if word[0] in words else word[0], text) for text in texts]
    masked = list(parts)
    masked[1::2] = texts
    return markup_of(masked)
