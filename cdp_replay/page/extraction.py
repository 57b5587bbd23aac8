"""Reads values, lists and tables. `which` is a reference or a selector; a bad selector raises `ScriptFailed`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts


class ShownValue(TypedDict):
    text: str | None
    """None if the element lacks the attribute."""
    icons: str
    """What its pictures say, if it has no text."""
    decimal: str
    """The decimal mark of its language, if the page names one."""


class ShownTable(TypedDict):
    tables: int
    """How many tables were found. The other keys come only with exactly one."""
    headings: NotRequired[list[list[str]]]
    rows: NotRequired[list[list[str]]]


async def one(frame: Frame, ref: int, attribute: str, *, is_amount: bool) -> ShownValue | None:
    """None if the element has left the page."""
    await frame.load(scripts.EXTRACT)
    return cast("ShownValue | None", await frame.call("extract.one", ref, attribute, is_amount))


async def items(frame: Frame, which: int | str, attribute: str) -> list[str] | None:
    """None if nothing matches."""
    await frame.load(scripts.EXTRACT)
    return cast("list[str] | None", await frame.call("extract.list", which, attribute))


async def records(frame: Frame, which: int | str, columns: Sequence[tuple[str, str]]) -> list[list[str | None]] | None:
    """Each column is a selector inside the row, and an attribute. A cell that the row lacks is None."""
    await frame.load(scripts.EXTRACT)
    return cast("list[list[str | None]] | None", await frame.call("extract.records", which, columns))


async def table(frame: Frame, which: int | str) -> ShownTable:
    await frame.load(scripts.EXTRACT)
    return cast("ShownTable", await frame.call("extract.table", which))


async def next_control(frame: Frame, selector: str) -> int:
    """Which match of a "next page" selector to press, or -1 on the last page."""
    await frame.load(scripts.EXTRACT)
    return int(await frame.call("extract.nextControl", selector))


async def shown(frame: Frame, selector: str) -> str:
    """What tells one page of results from the next: the text of the selector's matches, or of the page."""
    await frame.load(scripts.EXTRACT)
    return str(await frame.call("extract.shown", selector))
