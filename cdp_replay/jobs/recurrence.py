"""Whether rows that were done on an earlier day are the same work still, or are due again, as next month's are.

Old rows stay done in a batch that is unfinished and otherwise unchanged. They are due again if the file has new rows
and at least half of the done ones are gone. Anything else stops the batch, unless its recipe only reads or sets values
or has `repeat: true`.
"""

from __future__ import annotations

from typing import Literal

from attrs import frozen


@frozen(kw_only=True)
class RowChanges:
    """How the rows differ from those that a batch last had."""

    kept: int
    """Done, and still there."""
    gone: int
    """Done, and no longer there."""
    mended: int
    """Not done, and no longer there. Each may be one of the added rows."""
    added: int
    was_complete: bool
    has_slid: bool
    """The kept rows are where the two files overlap, as in an export of the last few days."""

    @property
    def meaning(self) -> Literal["same_work", "new_work", "unclear"]:
        """A complete file that comes again, or with rows added, can be a log that grows or a list of subscribers."""
        has_new = self.added > self.mended
        if has_new and self.gone >= self.kept and not self.has_slid:
            return "new_work"
        return "unclear" if has_new or self.gone or self.was_complete else "same_work"
