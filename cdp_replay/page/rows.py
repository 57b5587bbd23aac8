"""The like fields of a form's rows."""

from __future__ import annotations

from typing import TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts
from cdp_replay.page.act import Look
from cdp_replay.page.describe import Fingerprint


class RowQuery(TypedDict):
    target: Fingerprint | None
    selector: str
    """For a step that has no fingerprint."""
    thorough: bool
    hiddenWillDo: bool
    near: int
    """The reference of an element in the wanted row, or 0 for every row."""
    refs: list[int]


class RowLook(Look):
    """Its candidates are what `matching.rows.RowField` is read from."""

    trails: list[list[int] | None]
    """Where each of the query's `refs` is now."""


async def look(frame: Frame, query: RowQuery) -> RowLook:
    await frame.load(scripts.ROWS)
    return cast("RowLook", await frame.call("rows.look", query))
