"""The like fields of a form's rows."""

from __future__ import annotations

from typing import Literal, TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts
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


class DescribedRowField(TypedDict):
    """What `matching.form_rows.RowField` is read from."""

    ref: int
    target: Fingerprint
    trail: list[int]
    isEmpty: bool
    inBlankRow: bool


class RowLook(TypedDict):
    fields: list[DescribedRowField]
    state: Literal["loading", "interactive", "complete"]
    changes: int
    quietMs: float
    trails: list[list[int] | None]
    """Where each of the query's `refs` is now."""


async def look(frame: Frame, query: RowQuery) -> RowLook:
    await frame.load(scripts.FORM_ROWS)
    return cast("RowLook", await frame.call("formRows.look", query))
