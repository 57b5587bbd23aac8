"""What a person can say about rows that can be read two ways."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

import attrs

from cdp_replay.errors import UsageError

_CHOICES = {"decimal": (".", ","), "date_order": ("dmy", "mdy"), "hidden_rows": ("skip", "include")}


@attrs.frozen(kw_only=True)
class ReadOptions:
    encoding: str | None = None
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    hidden_rows: Literal["skip", "include"] | None = None
    trust_formulas: bool = False
    """Take the results that are stored for formulas, though the workbook says that they need calculating."""
    columns: Mapping[str, str] | None = None
    """The heading of each parameter whose column has another name."""
    use_defaults: bool = False
    """A parameter with no column takes its default, though some column has no parameter."""
    group_by: str | None = None
    """The column that is the same in the consecutive lines of one run, each of which has an item of a list."""

    def __attrs_post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (given := getattr(self, name)) and given not in choices:
                raise UsageError(f"{name} must be {choices[0]!r} or {choices[1]!r}, not {given!r}.")
        for name in ("encoding", "sheet", "group_by"):
            if not isinstance(given := getattr(self, name), str | None):
                raise UsageError(f"{name} must be a name, as text, not {given!r}.")
        for name in ("trust_formulas", "use_defaults"):
            if not isinstance(given := getattr(self, name), bool):
                raise UsageError(f"{name} must be True or False, not {given!r}.")
        columns = self.columns or {}
        if not isinstance(columns, Mapping) or not all(isinstance(each, str) and each for each in columns.values()):
            raise UsageError(f"columns must be a heading, as text, by the name of each parameter, not {columns!r}.")

    def heading_of(self, param: str) -> str:
        return (self.columns or {}).get(param, param)
