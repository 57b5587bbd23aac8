"""The ledger's entries for workflows.

A row on Temporal has an entry with the id of the row's workflow in place of a step's. It stands for the whole row,
unless the row stops half-way. Then its commits are entered as those of a local run are.
"""

from __future__ import annotations

from cdp_replay.player.job import Job
from cdp_replay.store.ledger import Ledger

WORKFLOW_PREFIX = "cdp-replay-row-"


def dismissed_workflows(job: Job) -> list[str]:
    """The row's workflows that a person said did not happen, and whose end nobody has seen. They may yet run."""
    entries = Ledger().entries_of(job.effect_key)
    heard = {entry.step_id for entry in entries if "worker" in entry.settled_by}
    found: list[str] = []
    for entry in entries:
        if entry.outcome == "done":
            found.clear()  # What they did cannot stand for a run that comes after this one.
        elif entry.outcome == "failed" and entry.step_id.startswith(WORKFLOW_PREFIX) and "person" in entry.settled_by:
            found.append(entry.step_id)
    return [workflow_id for workflow_id in dict.fromkeys(found) if workflow_id not in heard]
