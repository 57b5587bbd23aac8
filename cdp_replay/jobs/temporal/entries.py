"""The ledger's entries for workflows.

A row on Temporal has an entry with the id of the row's workflow in place of a step's. It stands for the whole row,
unless the row stops half-way. Then its commits are entered as those of a local run are.
"""

from __future__ import annotations

from cdp_replay.player.job import Job
from cdp_replay.store import ledger
from cdp_replay.store.database import open_database

WORKFLOW_PREFIX = "cdp-replay-row-"
REPORTED = "its worker said so"
RESOLVED = "a person said"


def dismissed_workflows(job: Job) -> list[str]:
    """The row's workflows that a person said did not happen, and whose end nobody has seen. They may yet run."""
    with open_database(*ledger.SCHEMAS) as database:  # A claim shows no entry that failed.
        entries = database.query(
            f"""SELECT step_id, outcome, evidence FROM effects JOIN effect_runs ON effect_runs.id = effects.run
            WHERE {ledger.HAS_KEY} ORDER BY effects.id""",
            ledger.key_arguments(job.effect_key),
        )
    heard = {entry["step_id"] for entry in entries if REPORTED in entry["evidence"]}
    found: list[str] = []
    for step_id, outcome, evidence in entries:
        if outcome == "done":
            found.clear()  # What they did cannot stand for a run that comes after this one.
        elif outcome == "failed" and step_id.startswith(WORKFLOW_PREFIX) and RESOLVED in evidence:
            found.append(step_id)
    return [workflow_id for workflow_id in dict.fromkeys(found) if workflow_id not in heard]
