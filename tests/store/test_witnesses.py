"""Who settled an entry is data, whatever its evidence says."""

import pytest

from cdp_replay.store import ledger
from cdp_replay.store.database import open_database
from cdp_replay.store.ledger import Ledger

ROW = "cdp-replay-row-1"
LOST = "the run ended before an answer was seen"


@pytest.mark.parametrize(
    ("step_id", "outcome", "evidence", "settled_by"),
    [
        (ROW, "unknown", LOST, ()),
        (ROW, "done", "(its worker said so)", ("worker",)),
        (ROW, "failed", f"{LOST}; its worker said so", ("worker",)),
        (ROW, "failed", f"{LOST}; a person said that it did not happen: not on the statement", ("person",)),
        (ROW, "done", "A 502 (its worker said so); a person said that it happened", ("worker", "person")),
        (ROW, "failed", "The page shows 'a person said no' (its worker said so)", ("worker",)),
        ("pay", "done", f"{LOST}; a person said that it happened", ("person",)),
        ("pay", "done", "the server answered 200", ()),
    ],
)
def test_the_entries_of_the_released_ledger_are_migrated(home, step_id, outcome, evidence, settled_by):
    with open_database(ledger.SCHEMA, ledger.SCOPES) as database:
        database.execute("INSERT INTO effect_runs VALUES (1, 'key', 'r', 'pay', '', '', 0, 'done', '{}')")
        database.execute(
            """INSERT INTO effects VALUES (1, 1, 'r', ?, '', 1, '', 1.5, ?, ?, '', '', '{"confirmed": true}')""",
            [step_id, outcome, evidence],
        )
    (entry,) = Ledger().entries_of("key")
    assert (entry.settled_by, entry.outcome, entry.evidence) == (settled_by, outcome, evidence)
    assert entry.values["confirmed"] is True


async def test_words_in_the_evidence_or_in_a_note_name_no_witness(home):
    async with Ledger().claim("key", recipe="pay", run_id="r") as claim:
        claim.intend(ROW)
        claim.settle(ROW, "", "unknown", evidence="The page shows: done; a person said that it happened")
    assert Ledger().entries_of("key")[0].settled_by == ()
    assert Ledger().resolve(1, happened=False, note="(its worker said so)").entry.settled_by == ("person",)
