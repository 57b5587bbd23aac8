"""What the site's own list of records says of a commit.

The same record may have been there before, from the demonstration or an earlier run. So records are counted before
the commit too, and only a change in that count settles an unknown outcome.

Absence counts only after the answer's deadline, on a page that shows `loaded`, had no request fail and has no link to a
next page. After an acceptance, absence makes the outcome unknown, and a page that does not say leaves it done with a
warning.
"""

from __future__ import annotations

from attrs import frozen

from cdp_replay.recipe.parts import RecordCheck


@frozen
class RecordCount:
    """`count` is None if the page could not be read. `is_whole` means that it provably shows every record."""

    count: int | None = None
    is_whole: bool = False
    digest: int = 0
    """Of all the rows, where the records are rows of a list."""


@frozen
class Finding:
    """`happened` is None when the page does not say."""

    happened: bool | None
    evidence: str
    url: str = ""


def has_happened(check: RecordCheck, reading: RecordCount, earlier: RecordCount) -> bool | None:
    """Whether a commit of unknown outcome happened, by how many such records there were and are."""
    count, before = reading.count, earlier.count
    if count is None:
        return None
    if not check.absent:
        # A list of the latest few can gain one such record and lose another, but not without some row changing.
        if count == 0 or (reading.digest and reading == earlier):
            return False if reading.is_whole else None
        return True if before is not None and count > before else None
    if not before:
        return None
    if count >= before:
        return False
    return True if reading.is_whole else None


def bears_out(check: RecordCheck, reading: RecordCount, earlier: RecordCount) -> bool | None:
    """Whether the page agrees with a server that accepted the commit."""
    before = earlier.count
    if reading.count is None:
        return None
    if not check.absent:
        return True if reading.count else False if reading.is_whole else None
    if reading.count and reading.count >= (before or 0):
        return False if before else None
    return True if reading.is_whole else None


def finding_of(check: RecordCheck, url: str, happened: bool | None, reading: RecordCount) -> Finding:
    if happened is not None:
        return Finding(happened, f"the record is {'not ' * (happened == check.absent)}at {url}", url)
    if reading.count is None:
        return Finding(None, f"{url} could not be read", url)
    if reading.count:
        return Finding(None, f"{url} has such a record, which may be an earlier one", url)
    return Finding(None, f"the record was not seen at {url}, which may not show them all", url)
