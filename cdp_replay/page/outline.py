"""The page as lines for a model to read: its controls and its text, in the order that they are drawn."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NotRequired, TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import frames, scripts
from cdp_replay.page.describe import Signature


class OutlinePart(TypedDict, total=False):
    """A control or a run of text. An empty one parts the cells of a row."""

    role: str
    name: str
    element: int
    identity: str
    """What `recognize` checks the element against."""
    clue: str
    states: list[str]
    value: str
    options: list[str]
    concealed: bool


class OutlineLine(TypedDict):
    key: int
    """It is the same in each reading of the document for which the line did not have to be read again."""
    depth: int
    parts: list[OutlinePart]
    opens: NotRequired[bool]
    frame: NotRequired[int]


class Outline(TypedDict):
    title: str
    lines: list[OutlineLine]
    isCut: bool


class Recognized(Signature):
    isSecret: bool
    isContainer: bool


async def read(frame: Frame, most_lines: int, earlier: Mapping[int, OutlineLine]) -> Outline:
    """`earlier` has the lines of this document's last reading by their keys. They are not sent again."""
    await frame.load(scripts.OUTLINE)
    await frames.find_closed_roots(frame)
    outline = json.loads(await frame.call("outline.read", most_lines, max(earlier, default=0)))
    outline["lines"] = [earlier[line] if isinstance(line, int) else line for line in outline["lines"]]
    return cast("Outline", outline)


async def recognize(frame: Frame, ref: int, identity: str) -> Recognized | None:
    """None if the element has gone, or has become something else."""
    await frame.load(scripts.OUTLINE)
    return cast("Recognized | None", await frame.call("outline.recognize", ref, identity))
