"""What a batch remembers across restarts: which rows it has, which it began, and what became of them.

It knows a row by its content and never by its line, so the file can be sorted or mended in between. Whether a row that
was begun took effect is for the ledger to say.
"""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import json
import sqlite3
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import attrs

from cdp_replay.effects.secret_inputs import how_to_decide
from cdp_replay.errors import StoreError, UsageError
from cdp_replay.filesystem import home
from cdp_replay.jobs.inputs import Input, Inputs
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.recipe.converter import StructureError, structure_stored
from cdp_replay.store.database import Database, Schema, open_database
from cdp_replay.store.locks import FileLock

_TO_MEND, _COMPLETE = 1, 2
"""How a batch that got to its last row is `finished`."""

SCHEMA = Schema(
    "batches",
    (
        """
        CREATE TABLE batches (
            id INTEGER PRIMARY KEY, recipe TEXT NOT NULL, account TEXT NOT NULL, rows TEXT NOT NULL,
            results TEXT NOT NULL, again INTEGER NOT NULL, finished INTEGER NOT NULL DEFAULT 0
        );
        CREATE TABLE batch_rows (
            id INTEGER PRIMARY KEY, batch INTEGER NOT NULL REFERENCES batches, fact TEXT NOT NULL,
            occurrence INTEGER NOT NULL, digest TEXT NOT NULL, began REAL NOT NULL DEFAULT 0,
            run_ids TEXT NOT NULL DEFAULT '', outcome TEXT NOT NULL DEFAULT '{}'
        );
        CREATE INDEX batch_rows_by_batch ON batch_rows (batch);
        """,
        """
        ALTER TABLE batch_rows ADD COLUMN as_released INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE batch_rows ADD COLUMN released_occurrence INTEGER;
        UPDATE batch_rows SET as_released = 1, released_occurrence = occurrence;
        """,
        "ALTER TABLE batch_rows ADD COLUMN secrets TEXT;",
    ),
)


@attrs.frozen
class BatchIdentity:
    """A batch is the same one when it has the same results file or, until it is finished, the same rows file."""

    recipe: str
    account: str
    rows: str
    results: str


@attrs.define
class RowRecord:
    id: int
    fact: str
    occurrence: int
    digest: str
    began: float = 0.0
    """When the row was first begun, in seconds since 1970."""
    run_ids: tuple[str, ...] = ()
    outcome: RowOutcome = attrs.Factory(RowOutcome)
    released_occurrence: int | None = None
    """Its occurrence in version 0.3.0, if that made the record."""
    secrets: str | None = None
    """None if version 0.3.0 made the record."""

    @property
    def may_have_effect(self) -> bool:
        return self.outcome.status in ("done", "unknown")


class BatchJournal:
    def __init__(self, database: Database, batch_id: int, *, again: bool) -> None:
        self._database, self._id, self.again = database, batch_id, again

    def records_for(self, inputs: Inputs) -> tuple[list[RowRecord], list[RowRecord]]:
        """The record of each row, made now if it has none; and the records that no row has any more."""
        rows, left = inputs.rows, self._read()
        next_occurrence = _next_occurrences(left.values())
        paired, dropped = _pair_all(rows, left)
        with self._database.transaction():
            for index, row in enumerate(rows):
                if index not in paired:
                    paired[index] = self._add(row, next_occurrence[row.fact])
                    next_occurrence[row.fact] += 1
                elif paired[index].secrets != row.secrets:
                    self._change_secrets(paired[index], row, inputs)
        return [paired[index] for index in range(len(rows))], dropped

    def take_over_released(self, inputs: Inputs) -> None:
        """Version 0.3.0 read some cells otherwise. Give its records what their rows are known by now."""
        marked = self._database.query("SELECT id FROM batch_rows WHERE batch = ? AND as_released", [self._id])
        if not marked:
            return
        records, before = self._read(), inputs.as_released()
        next_occurrence = _next_occurrences(records.values())
        old_rows = list(before.values())
        paired, _ = _pair_all(old_rows, {row["id"]: records[row["id"]] for row in marked})
        rows = [inputs.rows[index] for index in before]
        with self._database.transaction():
            for index, record in paired.items():
                row = rows[index]
                # The ledger finds its writes by its old fact, unless the recipe or a file has changed that since.
                is_open = record.began and record.outcome.status != "done"
                if record.fact != row.fact and (record.fact == old_rows[index].fact or not is_open):
                    record.fact, record.occurrence = row.fact, next_occurrence[row.fact]
                    next_occurrence[row.fact] += 1
                self._database.execute(
                    "UPDATE batch_rows SET fact = ?, occurrence = ?, digest = ?, as_released = 0 WHERE id = ?",
                    [record.fact, record.occurrence, row.digest, record.id],
                )

    def begin(self, record: RowRecord, run_id: str, meanwhile: RowOutcome) -> None:
        """The ledger's durable write before a commit is in the same file, so it makes this one durable too."""
        begun = attrs.evolve(record, began=record.began or time.time(), run_ids=(*record.run_ids, run_id))
        self.settle(begun, meanwhile)  # If this raises, the row has not begun, and the results must not say so.
        record.began, record.run_ids, record.outcome = begun.began, begun.run_ids, meanwhile

    def settle(self, record: RowRecord, outcome: RowOutcome) -> None:
        record.outcome = outcome
        self._database.execute(
            "UPDATE batch_rows SET began = ?, run_ids = ?, outcome = ? WHERE id = ?",
            [record.began, " ".join(record.run_ids), json.dumps(attrs.asdict(outcome), default=str), record.id],
        )

    def finish(self, *, has_rows_to_mend: bool) -> None:
        state = _TO_MEND if has_rows_to_mend else _COMPLETE
        # Left unmarked, the batch is taken up again by the same command, which repeats no row that is done.
        with contextlib.suppress(StoreError):
            self._database.execute("UPDATE batches SET finished = ? WHERE id = ?", [state, self._id])

    def _change_secrets(self, record: RowRecord, row: Input, inputs: Inputs) -> None:
        if record.may_have_effect and record.secrets is not None and inputs.undecided_secrets:
            raise UsageError(
                f"Nothing was sent. Line {row.line} differs only in a secret from a row that this batch has sent, so "
                f"it may be that row or a new one. {how_to_decide(inputs.undecided_secrets)}"
            )
        record.secrets = row.secrets
        self._database.execute("UPDATE batch_rows SET secrets = ? WHERE id = ?", [row.secrets, record.id])

    def _read(self) -> dict[int, RowRecord]:
        return {
            row["id"]: RowRecord(
                row["id"],
                row["fact"],
                row["occurrence"],
                row["digest"],
                row["began"],
                run_ids=tuple(row["run_ids"].split()),
                outcome=self._outcome_in(row["outcome"]),
                released_occurrence=row["released_occurrence"],
                secrets=row["secrets"],
            )
            for row in self._database.query(
                """SELECT id, fact, occurrence, digest, began, run_ids, outcome, released_occurrence, secrets
                FROM batch_rows WHERE batch = ? ORDER BY id""",
                [self._id],
            )
        }

    def _outcome_in(self, stored: object) -> RowOutcome:
        try:
            return structure_stored(self._database.object_in(stored), RowOutcome)
        except StructureError:
            raise self._database.damaged() from None

    def _add(self, row: Input, occurrence: int) -> RowRecord:
        record_id = self._database.execute(
            "INSERT INTO batch_rows (batch, fact, occurrence, digest, secrets) VALUES (?, ?, ?, ?, ?)",
            [self._id, row.fact, occurrence, row.digest, row.secrets],
        )
        return RowRecord(record_id, row.fact, occurrence, row.digest, secrets=row.secrets)


def released_rows(inputs: Inputs, records: Sequence[RowRecord]) -> dict[int, tuple[Input, int]]:
    """By the id of its record: each row as version 0.3.0 read it, and the occurrence that it gave or would give it."""
    pairs = [(row, records[index]) for index, row in inputs.as_released().items()]
    taken = {(row.fact, record.released_occurrence) for row, record in pairs}
    numbers: dict[str, Iterator[int]] = defaultdict(itertools.count)
    found = {}
    for row, record in sorted(pairs, key=lambda pair: pair[1].id):
        free = (number for number in numbers[row.fact] if (row.fact, number) not in taken)
        found[record.id] = row, next(free) if record.released_occurrence is None else record.released_occurrence
    return found


def _next_occurrences(records: Iterable[RowRecord]) -> Counter[str]:
    found = Counter[str]()
    for record in records:
        found[record.fact] = max(found[record.fact], record.occurrence + 1)
    return found


def _pair_all(rows: Sequence[Input], left: dict[int, RowRecord]) -> tuple[dict[int, RowRecord], list[RowRecord]]:
    """The record of each row that has one, by the row's index; and the other records."""
    paired: dict[int, RowRecord] = {}
    _pair(rows, paired, left, lambda item: f"{item.fact} {item.digest} {item.secrets}")
    if any(row.secrets for row in rows):
        _pair(rows, paired, left, lambda item: f"{item.fact} {item.secrets}")
    _pair(rows, paired, left, lambda item: item.fact + item.digest)
    _pair(rows, paired, left, lambda item: item.fact)
    # An edit of the recipe, or of a file to upload, changes the fact of a row that is still the same row.
    sent = {key: left.pop(key) for key, record in list(left.items()) if record.may_have_effect}
    _pair(rows, paired, sent, lambda item: f"{item.digest} {item.secrets}")
    if any(row.secrets for row in rows):  # Those with another secret are other rows.
        left |= {key: sent.pop(key) for key, record in list(sent.items()) if record.secrets}
    _pair(rows, paired, sent, lambda item: item.digest)
    return paired, [*sent.values(), *left.values()]


def _pair(
    rows: Sequence[Input],
    paired: dict[int, RowRecord],
    left: dict[int, RowRecord],
    key: Callable[[Input | RowRecord], str],
) -> None:
    # Of records that are alike, those that took effect go first: deleting a twin must not free the other to repeat.
    waiting: dict[str, deque[RowRecord]] = defaultdict(deque)
    for record in sorted(left.values(), key=lambda record: not record.may_have_effect):
        waiting[key(record)].append(record)
    for index, row in enumerate(rows):
        if index not in paired and (alike := waiting.get(key(row))):
            paired[index] = left.pop(alike.popleft().id)


@contextlib.contextmanager
def open_journal(
    identity: BatchIdentity, *, again: bool, before_replacing: Callable[[], None]
) -> Iterator[BatchJournal]:
    """Hold a batch against other processes. `before_replacing` may refuse a results file that is not yet its own."""
    with open_database(SCHEMA) as database, contextlib.ExitStack() as locks:
        for path in filter(None, (identity.results, identity.rows)):
            locks.enter_context(_locked(identity, path))
        fields = attrs.asdict(identity)
        found = database.query(
            """SELECT * FROM batches WHERE recipe = :recipe AND account = :account
            AND (results = :results OR (rows = :rows AND rows != '' AND NOT finished))
            ORDER BY results = :results DESC, id DESC LIMIT 1""",
            fields,
        )
        passed_over = _passed_over(database, identity, found[0]) if found else []
        if passed_over and (not again or passed_over[0]["again"]):
            raise UsageError(
                f"{Path(identity.rows).name} has an unfinished batch, and {identity.results} belongs to another, "
                f"which would send its rows again. To go on, give the results file {passed_over[0]['results']}."
            )
        if not again and not (found and found[0]["results"] == identity.results):
            before_replacing()
        # The same command must go on after a kill or a mended row, even when it is a command with `again`.
        if found and (not again or (found[0]["again"] and found[0]["finished"] != _COMPLETE)):
            batch_id, again = found[0]["id"], bool(found[0]["again"])
            sql = "UPDATE batches SET rows = :rows, results = :results, finished = 0 WHERE id = :id"
            database.execute(sql, fields | {"id": batch_id})
        else:
            with database.transaction():
                for replaced in [*found, *passed_over]:
                    database.execute("DELETE FROM batch_rows WHERE batch = ?", [replaced["id"]])
                    database.execute("DELETE FROM batches WHERE id = ?", [replaced["id"]])
                sql = "INSERT INTO batches (recipe, account, rows, results, again) VALUES (?, ?, ?, ?, ?)"
                batch_id = database.execute(sql, [*attrs.astuple(identity), again])
        yield BatchJournal(database, batch_id, again=again)


def _passed_over(database: Database, identity: BatchIdentity, chosen: sqlite3.Row) -> list[sqlite3.Row]:
    """The unfinished batches that have sent rows of this file, when the results file has chosen another batch."""
    if chosen["rows"] == identity.rows and not chosen["finished"]:
        return []
    return database.query(
        """SELECT * FROM batches WHERE recipe = :recipe AND account = :account AND rows = :rows AND rows != ''
        AND NOT finished AND EXISTS (SELECT 1 FROM batch_rows WHERE batch = batches.id AND began) ORDER BY id DESC""",
        attrs.asdict(identity),
    )


@contextlib.contextmanager
def _locked(identity: BatchIdentity, path: str) -> Iterator[None]:
    name = hashlib.sha256(repr((identity.recipe, identity.account, path)).encode()).hexdigest()[:32]
    lock = FileLock(home() / "locks" / f"batch-{name}")
    if not lock.try_acquire():
        raise StoreError(f"Another batch of this recipe is working on {Path(path).name}. Wait until it has ended.")
    try:
        yield
    finally:
        lock.release()
