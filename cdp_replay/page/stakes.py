"""What a press would stand for, read before it is made."""

from __future__ import annotations

from typing import Literal, TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts
from cdp_replay.page.amounts import AmountLine


class PressStakes(TypedDict):
    name: str
    record: list[str]
    kind: Literal["link", "choice", "field", "button"]
    place: list[list[str] | str]
    """The containers around it, and where it leads."""
    question: str
    inDialog: bool
    amounts: list[AmountLine]
    entered: list[str]
    """What its form would send, less secrets and tokens."""


class NumberField(TypedDict):
    labels: list[str]
    value: str


async def of(frame: Frame, ref: int | None, *, submits: bool) -> PressStakes | None:
    """Of an element or, with None, of whatever has the focus. `submits` says that the input is Enter."""
    await frame.load(scripts.STAKES)
    return cast("PressStakes | None", await frame.call("stakes.of", ref, submits))


async def number_fields(frame: Frame) -> list[NumberField]:
    """The fields that hold only digits, among which a card's would be."""
    await frame.load(scripts.STAKES)
    return cast("list[NumberField]", await frame.call("stakes.numberFields"))
