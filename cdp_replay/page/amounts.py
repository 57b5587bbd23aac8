"""The lines that show money or a status around a control, nearest first. `matching/` decides what they mean."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict, TypeVar, cast

import trio

from cdp_replay.browser.frame import Frame
from cdp_replay.errors import BrowserError
from cdp_replay.matching.terms import names_a_total
from cdp_replay.page import frames

_Given = TypeVar("_Given", bound=Mapping[str, Any])
_MOST_FRAMES = 20
_FRAME_SECONDS = 2.0


class AmountLine(TypedDict):
    label: str
    text: str
    distance: int
    own: NotRequired[bool]
    """It is the control's own name, which always comes first."""
    status: NotRequired[bool]
    aside: NotRequired[bool]
    busy: NotRequired[Literal["surely", "maybe"]]
    """The page shows that it is still working this amount out."""


class ProseLine(TypedDict):
    text: str
    distance: int


async def prose_near(frame: Frame, ref: int | None) -> list[ProseLine]:
    """The running text around a control, or with None around the focus, nearest first."""
    return cast("list[ProseLine]", await frame.call("terms.proseAt", ref))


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


async def of_frame(frame: Frame) -> list[AmountLine]:
    """All that a frame shows."""
    return cast("list[AmountLine]", await frame.call("terms.ofDocument"))


async def with_other_frames(
    frame: Frame, lines: Iterable[_Given], last_seen: Mapping[Frame, Sequence[AmountLine]] | None = None
) -> tuple[_Given | AmountLine, ...]:
    """Add what a page cannot read across sites: the lines around a frame that has none, and a total in another frame.

    `last_seen` stands in for a frame that has gone by the time that it is asked.
    """
    found: tuple[_Given | AmountLine, ...] = tuple(lines)
    others = [other for other in frame.page.frames.values() if other.parent and other.world and other is not frame]
    while len(found) == 1 and frame.parent:
        found += tuple(await frame.parent.call("terms.aroundRef", await frames.owner_ref(frame)))
        frame = frame.parent
    if not found or not others or names_a_total(found):
        return found
    read = {other: (last_seen or {}).get(other, ()) for other in others[:_MOST_FRAMES]}

    async def ask(other: Frame) -> None:
        with contextlib.suppress(BrowserError):
            read[other] = await of_frame(other)

    with trio.move_on_after(_FRAME_SECONDS):  # An advert that hangs must not hold up a payment.
        async with trio.open_nursery() as nursery:
            for other in read:
                nursery.start_soon(ask, other)
    return found + tuple(line for shown in read.values() if names_a_total(shown) for line in shown)
