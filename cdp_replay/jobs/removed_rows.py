"""Rows that a batch has sent and that its file no longer has. If one was edited, it is about to be sent anew.

A done row that has gone gets a warning. One that had stopped after a commit, or is unknown, stops the batch once. If
the recipe's `key` leaves out the cell that was mended, it is still the same row.
"""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from cdp_replay.errors import UsageError
from cdp_replay.jobs.batch_journal import BatchJournal, RowRecord
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.remedies import Remedy
from cdp_replay.store.ledger import Ledger, ListedEffect

_TOLD = " An edit of this row would be sent from its start."
"""Ends the error of a record that has stopped the batch. Each does so once, or a deleted row would stop it for good."""
_ROWS_NAMED = 6
_NO_LIMIT = -1


def check_removed_rows(dropped: Sequence[RowRecord], journal: BatchJournal, *, has_new_rows: bool) -> list[str]:
    """Returns warnings. Raises if a row that stopped half-way may be one of the new rows, mended."""
    half_done = _half_done(dropped)
    untold = [record for record in dropped if record.id in half_done and not record.outcome.error.endswith(_TOLD)]
    if untold and has_new_rows:
        for record in untold:
            journal.settle(record, attrs.evolve(record.outcome, error=record.outcome.error + _TOLD))
        raise UsageError(_refusal([half_done[record.id] for record in untold]))
    sent = sum(record.may_have_effect or record.id in half_done for record in dropped)
    return [
        f"The rows no longer include {count(sent, 'row')} that this batch has sent. "
        "A row whose inputs were edited is a new row."
    ] * bool(sent)


def _half_done(records: Sequence[RowRecord]) -> dict[int, ListedEffect]:
    """By the id of each record that wrote something, or may have, and did not finish: one of its writes."""
    stopped = [record for record in records if record.began and record.outcome.status != "done"]
    writes = Ledger().entries(unsettled=True, limit=_NO_LIMIT) if stopped else []
    by_run = {listed.entry.run_id: listed for listed in writes}
    return {record.id: by_run[run_id] for record in stopped for run_id in record.run_ids if run_id in by_run}


def _refusal(writes: Sequence[ListedEffect]) -> str:
    named = [f"  effect {listed.entry.id}: {shorten(listed.summary, 200)}" for listed in writes[:_ROWS_NAMED]]
    return "\n".join(
        [
            f"Nothing was sent. The rows no longer include {count(len(writes), 'row')} that stopped after storing "
            "something, or may have:",
            *named,
            *[f"  and more, which {Remedy.LIST_EFFECTS} lists"] * (len(writes) > _ROWS_NAMED),
            "An edited row is a new row, and would store that again. Undo it on the site, or finish the row by hand "
            "and delete it from the rows. Then run the same command again: it will send the rows as they are.",
        ]
    )
