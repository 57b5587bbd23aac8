"""The lines that show money or a status around a control, nearest first. `matching/` decides what they mean."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NotRequired, TypedDict, TypeVar, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import frames

_Given = TypeVar("_Given")


class AmountLine(TypedDict):
    label: str
    text: str
    distance: int
    own: NotRequired[bool]
    """It is the control's own name, which always comes first."""
    status: NotRequired[bool]
    aside: NotRequired[bool]


async def near(frame: Frame, ref: int) -> list[AmountLine]:
    return cast("list[AmountLine]", await frame.call("act.terms", ref))


async def to_agree(frame: Frame, ref: int) -> list[AmountLine]:
    """Like `near`, and the guard swallows the press if the lines have changed by then."""
    return cast("list[AmountLine]", await frame.call("terms.toAgree", ref))


async def at_focus(frame: Frame) -> list[AmountLine]:
    return cast("list[AmountLine]", await frame.call("terms.atFocus"))


async def in_dialog(frame: Frame, name: str) -> list[AmountLine]:
    """Around the one control of this name in an open dialog."""
    return cast("list[AmountLine]", await frame.call("terms.inDialog", name))


async def with_lines_around(frame: Frame, lines: Iterable[_Given]) -> tuple[_Given | AmountLine, ...]:
    """If the lines hold only the control's name, add those around its frame, which another site's frame cannot read."""
    found: tuple[_Given | AmountLine, ...] = tuple(lines)
    while len(found) == 1 and frame.parent:
        found += tuple(await frame.parent.call("terms.aroundRef", await frames.owner_ref(frame)))
        frame = frame.parent
    return found
