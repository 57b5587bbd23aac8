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
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import attrs

from cdp_replay.effects.reruns import ALREADY_DONE_SECONDS
from cdp_replay.effects.secret_inputs import UNTOLD
from cdp_replay.errors import StoreError, UsageError
from cdp_replay.filesystem import home
from cdp_replay.jobs.inputs import Input, Inputs
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.recurrence import RowChanges
from cdp_replay.recipe.converter import StructureError, structure_stored
from cdp_replay.recipe.spelling import count
from cdp_replay.remedies import Remedy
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
        """
        ALTER TABLE batch_rows ADD COLUMN settled REAL NOT NULL DEFAULT 0;
        ALTER TABLE batch_rows ADD COLUMN is_listed INTEGER NOT NULL DEFAULT 1;
        UPDATE batch_rows SET settled = began;
        """,
        "ALTER TABLE batch_rows ADD COLUMN output_names TEXT;",
    ),
)


@attrs.frozen
class BatchIdentity:
    """A batch is the same one when it has the same results file or, until it is finished, the same rows file."""

    recipe: str
    account: str
    rows: str
    results: str


@attrs.frozen(kw_only=True)
class Rerun:
    """What the caller and the recipe say of rows that were done before."""

    again: bool = False
    resume: bool = False
    is_harmless: bool = False
    """The recipe only reads or sets values, or is meant to repeat."""
    only_reads: bool = False
    output_names: frozenset[str] = frozenset()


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
    settled: float = 0.0
    is_listed: bool = True
    """Its row was among those that the batch last had."""
    output_names: frozenset[str] | None = None
    """Those of the recipe that it was run with, if that is known. A run need not give them all."""

    def outputs_missed(self, names: frozenset[str]) -> frozenset[str]:
        """Those that the recipe has gained since the row was done."""
        return names - self.output_names if self.is_done and self.output_names is not None else frozenset()

    @property
    def is_done(self) -> bool:
        return self.outcome.status == "done"

    @property
    def is_old(self) -> bool:
        """It was done so long ago that the same inputs may be due again."""
        return self.is_done and time.time() - self.settled >= ALREADY_DONE_SECONDS

    @property
    def may_have_effect(self) -> bool:
        return self.outcome.status in ("done", "unknown")


@attrs.define
class Pairing:
    paired: dict[int, RowRecord]
    """By the index of the row. One whose id is 0 is not in this batch yet."""
    dropped: list[RowRecord]
    """Those that no row has any more."""
    forgotten: list[RowRecord]
    """Those of earlier work, which say nothing of these rows."""
    loses_results: bool
    """The last results tell of rows that have gone, other than failed ones that were mended."""


class BatchJournal:
    def __init__(self, database: Database, identity: BatchIdentity, rerun: Rerun, batch: sqlite3.Row | None) -> None:
        """With no `batch` it is one that has yet to be made, and can only be read."""
        self._database, self._identity, self._rerun = database, identity, rerun
        self._id: int = batch["id"] if batch else 0
        self._was_complete = bool(batch and batch["finished"] == _COMPLETE)
        self.again = bool(batch["again"]) if batch else rerun.again

    def pairing(self, inputs: Inputs) -> Pairing:
        """The record of each row. It writes nothing, and raises if a row may or may not be one that was sent."""
        rows, records = inputs.rows, self._read()
        paired, dropped = _pair_all(rows, dict(records))
        loses_results = any(each.is_listed and each.began and (each.may_have_effect or not paired) for each in dropped)
        forgotten = [record for record in dropped if record.is_done and self._rerun.is_harmless]
        if self._is_due_again(_changes(rows, paired, dropped, self._was_complete), paired.values()):
            forgotten += [records.pop(key) for key, record in list(records.items()) if record.is_old]
            paired, dropped = _pair_all(rows, dict(records))
        for index, record in paired.items():
            self._check_secrets(record, rows[index], inputs)
            if record.fact in rows[index].former_facts and not record.is_done:
                record.fact = rows[index].fact  # The ledger finds what it stored under the former one.
        if self._rerun.only_reads and not self._rerun.resume:
            stale = [index for index, record in paired.items() if record.outputs_missed(self._rerun.output_names)]
            forgotten += [records.pop(paired.pop(index).id) for index in stale]
        next_occurrence = _next_occurrences(records.values())
        elsewhere = self._done_elsewhere(rows) if len(paired) < len(rows) else {}
        for index, row in enumerate(rows):
            if index not in paired:
                new = RowRecord(0, row.fact, next_occurrence[row.fact], row.digest, secrets=row.secrets)
                done = elsewhere.get((row.fact, new.occurrence))
                is_same = done is not None and (done.secrets == row.secrets or self._rerun.resume)
                paired[index] = attrs.evolve(done, id=0, digest=row.digest) if done and is_same else new
                next_occurrence[row.fact] += 1
        return Pairing(paired, dropped, forgotten, loses_results)

    def records_for(self, inputs: Inputs, keep_results: Callable[[], None]) -> tuple[list[RowRecord], list[RowRecord]]:
        """The record of each row, made now if it has none; and the records that no row has any more.

        `keep_results` is called first if the results of these rows would replace those of others.
        """
        pairing, execute = self.pairing(inputs), self._database.execute
        if pairing.loses_results:
            keep_results()
        records = [pairing.paired[index] for index in range(len(inputs.rows))]
        with self._database.transaction():
            execute("UPDATE batches SET finished = 0 WHERE id = ?", [self._id])
            for record in pairing.forgotten:
                execute("DELETE FROM batch_rows WHERE id = ?", [record.id])
            for record in pairing.dropped:
                execute("UPDATE batch_rows SET is_listed = 0 WHERE id = ?", [record.id])
            for row, record in zip(inputs.rows, records, strict=True):
                has_changed = record.secrets != row.secrets or not record.is_listed
                record.secrets, record.is_listed = row.secrets, True
                if not record.id:
                    self._add(record)
                elif has_changed or row.former_facts:
                    sql = "UPDATE batch_rows SET fact = ?, secrets = ?, is_listed = 1 WHERE id = ?"
                    execute(sql, [record.fact, row.secrets, record.id])
        return records, pairing.dropped

    def is_due(self, record: RowRecord) -> bool:
        """Whether a run is to take its row up."""
        return not record.is_done

    def outputs_missed(self, records: Iterable[RowRecord]) -> list[str]:
        """Those that the recipe has gained since any of these was done."""
        return sorted({name for record in records for name in record.outputs_missed(self._rerun.output_names)})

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
        record.output_names = self._rerun.output_names
        begun = attrs.evolve(record, began=record.began or time.time(), run_ids=(*record.run_ids, run_id))
        self.settle(begun, meanwhile)  # If this raises, the row has not begun, and the results must not say so.
        record.began, record.run_ids, record.outcome = begun.began, begun.run_ids, meanwhile

    def settle(self, record: RowRecord, outcome: RowOutcome) -> None:
        record.outcome, record.settled = outcome, time.time()
        self._write(record)

    def finish(self, *, has_rows_to_mend: bool) -> None:
        state = _TO_MEND if has_rows_to_mend else _COMPLETE
        # Left unmarked, the batch is taken up again by the same command, which repeats no row that is done.
        with contextlib.suppress(StoreError):
            self._database.execute("UPDATE batches SET finished = ? WHERE id = ?", [state, self._id])

    def _is_due_again(self, changes: RowChanges, paired: Iterable[RowRecord]) -> bool:
        old, rerun = [record for record in paired if record.is_old], self._rerun
        if not old or rerun.resume or changes.meaning == "same_work":
            return False
        if changes.meaning == "new_work" or rerun.again or rerun.is_harmless:
            return True
        raise _may_be_due(old, self._identity.results)

    def _done_elsewhere(self, rows: Sequence[Input]) -> dict[tuple[str, int], RowRecord]:
        """By fact and occurrence, what other batches did: of this file under another name, or of its results."""
        if self.again or self._rerun.is_harmless:
            return {}
        since = 0 if self._rerun.resume else time.time() - ALREADY_DONE_SECONDS
        found: dict[tuple[str, int], RowRecord] = {}
        for batch in self._database.query(
            """SELECT * FROM batches WHERE recipe = ? AND account = ? AND id != ? AND (finished != ?
            OR EXISTS (SELECT 1 FROM batch_rows WHERE batch = batches.id AND settled > ?)) ORDER BY id""",
            [self._identity.recipe, self._identity.account, self._id, _COMPLETE, since],
        ):
            paired, dropped = _pair_all(rows, BatchJournal(self._database, self._identity, self._rerun, batch)._read())
            old = [record for record in paired.values() if record.is_old]
            meaning = _changes(rows, paired, dropped, batch["finished"] == _COMPLETE).meaning
            if old and meaning == "same_work" and not self._rerun.resume:
                raise _may_be_due(old, batch["results"])
            twins = Counter[str]()
            for index, record in sorted(paired.items()):
                fact, is_former = rows[index].fact, record.fact in rows[index].former_facts
                if record.is_done and record.settled > since:
                    found[(fact, twins[fact]) if is_former else (record.fact, record.occurrence)] = record
                twins[fact] += 1
        return found

    def _check_secrets(self, record: RowRecord, row: Input, inputs: Inputs) -> None:
        is_other = record.secrets not in (None, row.secrets) and inputs.undecided_secrets
        if is_other and record.may_have_effect and not self._rerun.resume:
            anew = f"{Remedy.AGAIN} and another results file" if self.again else Remedy.AGAIN
            raise UsageError(
                f"Nothing was sent. Line {row.line} differs only in a secret, if at all, from a row that this batch "
                f"has sent, so it may be that row or a new one. Leave such rows out with {Remedy.RESUME}, or send "
                f"every row with {anew}."
            )

    def _write(self, record: RowRecord) -> None:
        outcome = json.dumps(attrs.asdict(record.outcome), default=str)
        names = None if record.output_names is None else "\n".join(record.output_names)
        self._database.execute(
            "UPDATE batch_rows SET began = ?, settled = ?, run_ids = ?, outcome = ?, output_names = ? WHERE id = ?",
            [record.began, record.settled, " ".join(record.run_ids), outcome, names, record.id],
        )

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
                settled=row["settled"],
                is_listed=bool(row["is_listed"]),
                output_names=None if row["output_names"] is None else frozenset(row["output_names"].splitlines()),
            )
            for row in self._database.query(
                "SELECT * FROM batch_rows WHERE batch = ? ORDER BY id",
                [self._id],
            )
        }

    def _outcome_in(self, stored: object) -> RowOutcome:
        try:
            return structure_stored(self._database.object_in(stored), RowOutcome)
        except StructureError:
            raise self._database.damaged() from None

    def _add(self, record: RowRecord) -> None:
        record.id = self._database.execute(
            "INSERT INTO batch_rows (batch, fact, occurrence, digest, secrets) VALUES (?, ?, ?, ?, ?)",
            [self._id, record.fact, record.occurrence, record.digest, record.secrets],
        )
        if record.began:
            self._write(record)


class DryJournal(BatchJournal):
    """A dry run goes by what the batch has done, and adds nothing to that."""

    def records_for(self, inputs: Inputs, keep_results: Callable[[], None]) -> tuple[list[RowRecord], list[RowRecord]]:
        paired = self.pairing(inputs).paired
        records = (paired[index] for index in range(len(inputs.rows)))
        return [
            attrs.evolve(each, began=0.0, outcome=RowOutcome()) if self.is_due(each) else each for each in records
        ], []

    def is_due(self, record: RowRecord) -> bool:
        return not record.may_have_effect

    def finish(self, *, has_rows_to_mend: bool) -> None:
        """The batch is as far as it was."""

    def _write(self, record: RowRecord) -> None:
        """Nothing was sent, so there is nothing to remember."""


def _changes(
    rows: Sequence[Input], paired: Mapping[int, RowRecord], dropped: Sequence[RowRecord], was_complete: bool
) -> RowChanges:
    gone = Counter(record.is_done for record in dropped if record.is_listed)
    listed = [record for record in paired.values() if record.is_listed]
    return RowChanges(
        kept=sum(record.is_done for record in paired.values()),
        gone=gone[True],
        mended=gone[False],
        added=len(rows) - len(listed),
        was_complete=was_complete,
        has_slid=_has_slid(len(rows), paired, [record.id for record in dropped if record.is_listed]),
    )


def _has_slid(size: int, paired: Mapping[int, RowRecord], gone: Sequence[int]) -> bool:
    """Records are numbered as they were first seen, so in a file with the newest first the order holds only once."""
    kept = {index: record.id for index, record in paired.items() if record.is_listed}
    if not (kept and gone):
        return False
    were_last = min(kept.values()) > max(gone)
    are_first, are_last = max(kept) == len(kept) - 1, min(kept) == size - len(kept)
    return (are_first and were_last) or (are_last and (len(kept) > 1 or not were_last))


def _may_be_due(old: Sequence[RowRecord], results: str) -> UsageError:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(max(record.settled for record in old)))
    return UsageError(
        f"Nothing was sent. The batch of {Path(results).name} had done {count(len(old), 'row')} of these by {when}, "
        f"and they may be the same work or be due again. Leave them out with {Remedy.RESUME}, or send every row with "
        f"{Remedy.AGAIN}."
    )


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


def former_occurrences(rows: Sequence[Input], records: Sequence[RowRecord]) -> dict[int, list[int]]:
    """By the id of its record: which of the rows that share each of its former facts a row is."""
    following, found = Counter[str](), dict[int, list[int]]()
    for row, record in sorted(zip(rows, records, strict=True), key=lambda pair: pair[1].id):
        for fact in row.former_facts:
            found.setdefault(record.id, []).append(number := max(record.occurrence, following[fact]))
            following[fact] = number + 1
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
    for place in reversed(range(len(rows[0].former_facts) if rows else 0)):
        _pair_by_former_fact(rows, paired, left, place)
    # An edit of the recipe, or of a file to upload, changes the fact of a row that is still the same row.
    sent = {key: left.pop(key) for key, record in list(left.items()) if record.may_have_effect}
    _pair(rows, paired, sent, lambda item: f"{item.digest} {item.secrets}")
    if any(row.secrets for row in rows):  # Those with another secret are other rows.
        told = [key for key, record in sent.items() if record.secrets and not record.secrets.startswith(UNTOLD)]
        left |= {key: sent.pop(key) for key in told}
    _pair(rows, paired, sent, lambda item: item.digest)
    return paired, [*sent.values(), *left.values()]


def _pair_by_former_fact(
    rows: Sequence[Input], paired: dict[int, RowRecord], left: dict[int, RowRecord], place: int
) -> None:
    """A row is the same row when it has only gained a value for a parameter that came later."""
    before = [attrs.evolve(row, fact=row.former_facts[place]) for row in rows]
    _pair(before, paired, left, lambda item: f"{item.fact} {item.secrets}")
    _pair(before, paired, left, lambda item: item.fact)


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
    identity: BatchIdentity, rerun: Rerun, *, before_replacing: Callable[[], None]
) -> Iterator[BatchJournal]:
    """Hold a batch against other processes. `before_replacing` may refuse a results file that is not yet its own."""
    with open_database(SCHEMA) as database, contextlib.ExitStack() as locks:
        for path in filter(None, (identity.results, identity.rows)):
            locks.enter_context(_locked(identity, path))
        found = _found(database, identity)
        passed_over = _passed_over(database, identity, found) if found else []
        if passed_over and (not rerun.again or passed_over[0]["again"]):
            raise UsageError(
                f"{Path(identity.rows).name} has an unfinished batch, and {identity.results} belongs to another, "
                f"which would send its rows again. To go on, give the results file {passed_over[0]['results']}."
            )
        if not rerun.again and not (found and found["results"] == identity.results):
            before_replacing()
        if found and _goes_on(found, rerun):
            sql = "UPDATE batches SET rows = ?, results = ? WHERE id = ?"
            database.execute(sql, [identity.rows, identity.results, found["id"]])
        else:
            with database.transaction():
                for replaced in filter(None, [found, *passed_over]):
                    database.execute("DELETE FROM batch_rows WHERE batch = ?", [replaced["id"]])
                    database.execute("DELETE FROM batches WHERE id = ?", [replaced["id"]])
                sql = "INSERT INTO batches (recipe, account, rows, results, again) VALUES (?, ?, ?, ?, ?)"
                database.execute(sql, [*attrs.astuple(identity), rerun.again])
        yield BatchJournal(database, identity, rerun, _found(database, identity))


@contextlib.contextmanager
def read_journal(identity: BatchIdentity, rerun: Rerun) -> Iterator[BatchJournal]:
    """The journal that `open_journal` would give, with no batch begun, held or replaced."""
    with open_database(SCHEMA) as database:
        found = _found(database, identity)
        yield DryJournal(database, identity, rerun, found if found and _goes_on(found, rerun) else None)


def _found(database: Database, identity: BatchIdentity) -> sqlite3.Row | None:
    found = database.query(
        """SELECT * FROM batches WHERE recipe = :recipe AND account = :account
        AND (results = :results OR (rows = :rows AND rows != '' AND NOT finished))
        ORDER BY results = :results DESC, id DESC LIMIT 1""",
        attrs.asdict(identity),
    )
    return found[0] if found else None


def _goes_on(batch: sqlite3.Row, rerun: Rerun) -> bool:
    """The same command must go on after a kill or a mended row, even when it is a command with `again`."""
    return not rerun.again or bool(batch["again"] and batch["finished"] != _COMPLETE)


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
