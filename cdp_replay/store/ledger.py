"""The effect ledger: every commit is written down before it is sent, so that none is sent twice."""

from __future__ import annotations

import contextlib
import hashlib
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path
from typing import Any, get_args

import trio
from attrs import frozen

from cdp_replay.effects.reruns import ALREADY_DONE_SECONDS, Earlier, Entry, EntryStatus, Witness, verdict
from cdp_replay.errors import StoreError, UsageError
from cdp_replay.filesystem import home
from cdp_replay.remedies import Remedy
from cdp_replay.store.database import Database, Schema, open_database
from cdp_replay.store.effect_keys import ScopedKey, former_keys
from cdp_replay.store.locks import FileLock

WAIT_SECONDS = 600.0
_POLL_SECONDS = 0.05

SCHEMA = Schema(
    "ledger",
    (
        """
        CREATE TABLE effect_runs (
            id INTEGER PRIMARY KEY, key TEXT NOT NULL, run_id TEXT NOT NULL, recipe TEXT NOT NULL,
            account TEXT NOT NULL, summary TEXT NOT NULL, again INTEGER NOT NULL,
            status TEXT NOT NULL DEFAULT '', outputs TEXT NOT NULL DEFAULT '{}'
        );
        CREATE INDEX effect_runs_by_key ON effect_runs (key);
        CREATE TABLE effects (
            id INTEGER PRIMARY KEY, run INTEGER NOT NULL REFERENCES effect_runs, run_id TEXT NOT NULL,
            step_id TEXT NOT NULL, item TEXT NOT NULL, destructive INTEGER NOT NULL, intent TEXT NOT NULL,
            sent_at REAL NOT NULL, outcome TEXT NOT NULL DEFAULT 'unknown',
            evidence TEXT NOT NULL DEFAULT 'the run ended before an answer was seen',
            reference TEXT NOT NULL DEFAULT '', url_after TEXT NOT NULL DEFAULT '', carried TEXT NOT NULL DEFAULT '{}'
        );
        CREATE INDEX effects_by_run ON effects (run);
        """,
    ),
)
# A part of its own, so that a release that does not know it can still use the ledger.
SCOPES = Schema(
    "effect_scopes",
    ("CREATE TABLE effect_scopes (scope TEXT, item TEXT, effect INTEGER, PRIMARY KEY (scope, item, effect))",),
)
# The runs that are not 0.3.0's. The key that it gave some inputs can be that of others today, and those do not count.
CONVERTED = Schema("converted_runs", ("CREATE TABLE converted_runs (run INTEGER PRIMARY KEY)",))
# Version 0.3.0 said who had settled an entry only in its evidence, in these words.
WITNESSES = Schema(
    "effect_witnesses",
    (
        """
        UPDATE effects SET carried = json_set(carried, '$.settled_by', json_array('worker'))
        WHERE json_valid(carried) AND step_id GLOB 'cdp-replay-row-*' AND (
            evidence GLOB '*(its worker said so)' OR evidence GLOB '*(its worker said so); *'
            OR evidence GLOB '*; its worker said so'
        );
        UPDATE effects SET carried = json_set(
            carried, '$.settled_by',
            json_insert(coalesce(json_extract(carried, '$.settled_by'), '[]'), '$[#]', 'person')
        ) WHERE json_valid(carried) AND (
            (outcome = 'done' AND evidence GLOB '*; a person said that it happened*')
            OR (outcome = 'failed' AND evidence GLOB '*; a person said that it did not happen*')
        );
        """,
    ),
)
SCHEMAS = (SCHEMA, SCOPES, CONVERTED, WITNESSES)
_IS_RELEASED = "effect_runs.id NOT IN (SELECT run FROM converted_runs)"
_ADDED_NO_OTHER = """NOT EXISTS (
    SELECT 1 FROM effects AS own, json_each(own.carried, '$.added') AS input
    WHERE own.run = effect_runs.id AND input.value NOT IN (SELECT value FROM json_each(:added))
)"""
"""A run under a former key that did have a value for an added parameter counts only for that value."""
_HAS_KEY = f"""(
    key = :key OR (key = :released AND {_IS_RELEASED})
    OR (key IN (SELECT value FROM json_each(:former)) AND {_ADDED_NO_OTHER})
)"""
"""For a query of `effect_runs`, with `_key_arguments`."""
_IS_UNSETTLED = "(outcome = 'unknown' OR (outcome = 'done' AND status != 'done'))"
_BY_WEIGHT = ("run", "already_done", "half_done", "unknown")
_LISTING = """
    SELECT effects.*, key, recipe, account, summary, again, status
    FROM effects JOIN effect_runs ON effect_runs.id = effects.run
"""


class RunInProgress(StoreError):
    """Another live process holds the same effect key."""

    exit_code = 3


@frozen(kw_only=True)
class ListedEffect:
    """An entry with the run that it belongs to."""

    entry: Entry
    key: str
    recipe: str
    account: str
    summary: str
    again: bool
    run_status: str
    """What the run reported, `running` while it lives, or `interrupted` if it ended without a report."""


class Ledger:
    """The ledger in the store of `folder`, by default the home. It holds nothing open between calls."""

    def __init__(
        self, folder: Path | None = None, *, wait: float = WAIT_SECONDS, clock: Callable[[], float] = time.time
    ) -> None:
        self._folder = folder or home()
        self._wait = wait
        self._clock = clock

    @contextlib.asynccontextmanager
    async def claim(
        self, key: str, *, recipe: str, run_id: str, account: str = "", summary: str = "", again: bool = False
    ) -> AsyncIterator[Claim]:
        """Hold `key` for one run, after any other live run of it has ended."""
        deadline = trio.current_time() + self._wait
        with contextlib.ExitStack() as held:
            for lock in map(self._lock, sorted(filter(None, {key, _released(key), *former_keys(key)}))):
                while not lock.try_acquire():
                    if trio.current_time() >= deadline:
                        raise RunInProgress(
                            f"Another run of {recipe} with the same inputs is still going, so this one did not start. "
                            "Run it again when that one has ended."
                        )
                    await trio.sleep(_POLL_SECONDS)
                held.callback(lock.release)
            with self._open() as database:
                run = dict(key=key, run_id=run_id, recipe=recipe, account=account or "", summary=summary, again=again)  # noqa: C408
                yield Claim(database, run, self._clock)

    def entries(
        self, *, recipe: str | None = None, account: str | None = None, unsettled: bool = False, limit: int = 50
    ) -> list[ListedEffect]:
        """Newest first. `unsettled` keeps the unknown ones, and those of runs that persisted something and stopped."""
        with self._open() as database:
            rows = database.query(
                f"""{_LISTING} WHERE (:recipe IS NULL OR recipe = :recipe) AND (:account IS NULL OR account = :account)
                AND (NOT :unsettled OR {_IS_UNSETTLED})
                ORDER BY effects.id DESC LIMIT :limit""",
                {"recipe": recipe, "account": account, "unsettled": unsettled, "limit": limit},
            )
            return [self._listed(database, row) for row in rows]

    def resolve(self, entry_id: int, *, happened: bool, note: str = "") -> ListedEffect:
        """Take a person's word for what became of an unknown entry."""
        with self._open() as database:
            lock = self._lock(self._row(database, entry_id)["key"])
            if not lock.try_acquire():
                raise RunInProgress(f"A run is working on effect {entry_id} now. Wait until it has ended.")
            try:
                outcome = self._row(database, entry_id)["outcome"]
                if outcome != "unknown":
                    raise UsageError(
                        f"Effect {entry_id} is {outcome}, not unknown. To repeat a run, use {Remedy.AGAIN}."
                    )
                said = f"a person said that it {'happened' if happened else 'did not happen'}"
                _resolve(database, entry_id, happened, f"{said}: {note}" if note else said, "person")
            finally:
                lock.release()
            return self._listed(database, self._row(database, entry_id))

    def entries_of(self, key: str) -> list[Entry]:
        """Oldest first, with those that failed, which no claim shows."""
        with self._open() as database:
            rows = database.query(f"{_LISTING} WHERE {_HAS_KEY} ORDER BY effects.id", _key_arguments(key))
            return [_entry(database, row) for row in rows]

    def unsettled_runs(self) -> set[str]:
        """The ids of the runs behind `entries(unsettled=True)`."""
        with self._open() as database:
            rows = database.query(f"{_LISTING} WHERE {_IS_UNSETTLED}")
            return {row["run_id"] for row in rows}

    def has_released_runs(self) -> bool:
        """Whether version 0.3.0 wrote in it."""
        with self._open() as database:
            return bool(database.query(f"SELECT 1 FROM effect_runs WHERE {_IS_RELEASED} LIMIT 1"))

    def _open(self) -> Database:
        return open_database(*SCHEMAS, folder=self._folder)

    def _lock(self, key: str) -> FileLock:
        return FileLock(self._folder / "locks" / hashlib.sha256(key.encode()).hexdigest()[:32])

    def _row(self, database: Database, entry_id: int) -> sqlite3.Row:
        rows = database.query(f"{_LISTING} WHERE effects.id = ?", [entry_id]) if 0 < entry_id < 2**63 else []
        if not rows:
            raise UsageError(f"The ledger has no effect {entry_id}. {Remedy.LIST_EFFECTS} lists them.")
        return rows[0]

    def _listed(self, database: Database, row: sqlite3.Row) -> ListedEffect:
        status = row["status"]
        if not status:
            lock = self._lock(row["key"])
            status = "interrupted" if lock.try_acquire() else "running"
            lock.release()
        names = ("key", "recipe", "account", "summary")
        return ListedEffect(
            entry=_entry(database, row), again=bool(row["again"]), run_status=status, **{n: row[n] for n in names}
        )


class Claim:
    """The ledger's `EffectClaim`. A run that never commits writes nothing."""

    def __init__(self, database: Database, run: Mapping[str, Any], clock: Callable[[], float]) -> None:
        self._database = database
        self._run = run
        self._key = run["key"] if isinstance(run["key"], ScopedKey) else ScopedKey(run["key"])
        self._clock = clock
        self._found_new: set[tuple[str, str]] = set()
        self._row: int | None = None
        self._earlier_row: int | None = None
        self._intended: dict[tuple[str, str], int] = {}
        self.earlier = self._read_earlier()

    def resolve(self, entry: Entry, *, happened: bool, evidence: str, by: Witness = "run") -> None:
        _resolve(self._database, entry.id, happened, evidence, by)
        self.earlier = self._read_earlier()

    def resume(self) -> None:
        self._row = self._earlier_row

    def done_recently(self, step_id: str, item: str) -> Entry | None:
        since = self._clock() - ALREADY_DONE_SECONDS
        rows = self._database.query(
            f"""{_LISTING} WHERE {_HAS_KEY} AND step_id = :step AND item = :item AND outcome = 'done'
            AND sent_at > :since AND effects.run_id != :run ORDER BY effects.id DESC LIMIT 1""",
            _key_arguments(self._key) | {"step": step_id, "item": item, "since": since, "run": self._run["run_id"]},
        )
        if self._run["again"]:
            return None
        entry = _entry(self._database, rows[0]) if rows else self._in_another_list(step_id, item)
        if entry is None:
            self._found_new.add((step_id, item))
        elif entry.outcome == "unknown":
            raise _taken(entry)
        return entry

    def intend(
        self,
        step_id: str,
        item: str = "",
        *,
        destructive: bool = False,
        intent: str = "",
        values: Mapping[str, Any] | None = None,
    ) -> None:
        with self._database.transaction(durable=True):
            # A run with another list holds another lock, so it may have sent the item since this one asked.
            if (step_id, item) in self._found_new and (rival := self._in_another_list(step_id, item)):
                raise _taken(rival)
            row = self._row or self._add_run()
            self._database.execute("UPDATE effect_runs SET status = '' WHERE id = ?", [row])
            entry_id = self._database.execute(
                """INSERT INTO effects (run, run_id, step_id, item, destructive, intent, sent_at, carried)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                [row, self._run["run_id"], step_id, item, destructive, intent, self._clock(), _json(values or {})],
            )
            if destructive and (scope := self._key.scope_of(step_id)):
                self._database.execute("INSERT INTO effect_scopes VALUES (?, ?, ?)", [scope, item, entry_id])
        self._row = row
        self._intended[step_id, item] = entry_id

    def settle(
        self,
        step_id: str,
        item: str,
        outcome: EntryStatus,
        *,
        evidence: str = "",
        reference: str = "",
        url_after: str = "",
        values: Mapping[str, Any] | None = None,
    ) -> None:
        # Not synced: if a power cut loses this, the entry is unknown again, which is safe.
        self._database.execute(
            "UPDATE effects SET outcome = ?, evidence = ?, reference = ?, url_after = ?, carried = ? WHERE id = ?",
            [outcome, evidence, reference, url_after, _json(values or {}), self._intended[step_id, item]],
        )

    def finish(self, status: str, outputs: Mapping[str, Any]) -> None:
        if self._row is not None:
            self._database.execute(
                "UPDATE effect_runs SET status = ?, outputs = ? WHERE id = ?", [status, _json(outputs), self._row]
            )

    def _add_run(self) -> int:
        row = self._database.execute(
            """INSERT INTO effect_runs (key, run_id, recipe, account, summary, again)
            VALUES (:key, :run_id, :recipe, :account, :summary, :again)""",
            self._run,
        )
        self._database.execute("INSERT OR IGNORE INTO converted_runs VALUES (?)", [row])
        return row

    def _in_another_list(self, step_id: str, item: str) -> Entry | None:
        """The item's last entry, if it is of a run that differs from this one only in its list, and still counts."""
        released = self._key.released
        scopes = {"scope": self._key.scope_of(step_id), "released": released and released.scope_of(step_id)}
        former = json.dumps([key.scope_of(step_id) for key in self._key.former])
        rows = self._database.query(
            f"""{_LISTING} JOIN effect_scopes ON effect = effects.id
            WHERE scope IN (SELECT value FROM json_each(:former) UNION VALUES (:scope), (:released))
            AND (scope = :scope OR (scope = :released AND {_IS_RELEASED})
                OR (scope IN (SELECT value FROM json_each(:former)) AND {_ADDED_NO_OTHER}))
            AND effect_scopes.item = :item AND step_id = :step AND outcome != 'failed'
            ORDER BY effects.id DESC LIMIT 1""",
            scopes | {"former": former, "added": json.dumps(self._key.added), "item": item, "step": step_id},
        )
        if not rows or rows[0]["key"] in (self._key, *self._key.former):
            return None
        entry = _entry(self._database, rows[0])
        return entry if entry.outcome == "unknown" or self._clock() - entry.sent_at < ALREADY_DONE_SECONDS else None

    def _read_earlier(self) -> Earlier | None:
        """Of the last runs under each key that the inputs have had, the one that forbids most."""
        found = {run["id"]: self._as_earlier(run) for run in ([] if self._run["again"] else self._last_runs())}
        weights = {row: (_BY_WEIGHT.index(verdict(earlier, self._clock())), row) for row, earlier in found.items()}
        self._earlier_row = max(found, key=weights.__getitem__, default=None)
        return None if self._earlier_row is None else found[self._earlier_row]

    def _last_runs(self) -> list[sqlite3.Row]:
        # A run whose every commit failed changed nothing, so the one before it still decides.
        wrote = f"{_HAS_KEY} AND EXISTS (SELECT 1 FROM effects WHERE run = effect_runs.id AND outcome != 'failed')"
        return self._database.query(
            f"""SELECT * FROM effect_runs WHERE id IN (SELECT max(id) FROM effect_runs WHERE {wrote} GROUP BY key)
            AND id >= (SELECT coalesce(max(id), 0) FROM effect_runs WHERE {wrote} AND again)""",
            _key_arguments(self._key),
        )

    def _as_earlier(self, run: sqlite3.Row) -> Earlier:
        rows = self._database.query(
            "SELECT * FROM effects WHERE run = ? AND outcome != 'failed' ORDER BY id", [run["id"]]
        )
        return Earlier(
            run_id=run["run_id"],
            entries=tuple(_entry(self._database, row) for row in rows),
            succeeded=run["status"] == "done",
            outputs=self._database.object_in(run["outputs"]),
        )


def _released(key: str) -> str | None:
    return key.released if isinstance(key, ScopedKey) else None


def _key_arguments(key: str) -> dict[str, Any]:
    added = key.added if isinstance(key, ScopedKey) else ()
    return {"key": key, "released": _released(key), "former": json.dumps(former_keys(key)), "added": json.dumps(added)}


def _taken(entry: Entry) -> StoreError:
    return StoreError(
        f"Run {entry.run_id} had the item {entry.item} in its list too, and its effect {entry.id} is {entry.outcome}, "
        f"so it was not sent again. Once that run has ended and {Remedy.LIST_EFFECTS} shows the effect as settled, "
        f"go on with {Remedy.RESUME}."
    )


def _resolve(database: Database, entry_id: int, happened: bool, evidence: str, by: Witness) -> None:
    for row in database.query("SELECT * FROM effects WHERE id = ? AND outcome = 'unknown'", [entry_id]):
        entry = _entry(database, row)
        carried = _json({**entry.values, "confirmed": happened, "settled_by": [*entry.settled_by, by]})
        database.execute(
            "UPDATE effects SET outcome = ?, evidence = ?, carried = ? WHERE id = ?",
            ["done" if happened else "failed", f"{row['evidence']}; {evidence}", carried, entry_id],
        )


def _entry(database: Database, row: sqlite3.Row) -> Entry:
    names = ("id", "step_id", "item", "intent", "outcome", "evidence", "reference", "url_after", "run_id", "sent_at")
    is_whole = {*names, "destructive", "carried"} <= set(row.keys())
    if not (is_whole and row["outcome"] in get_args(EntryStatus) and isinstance(row["sent_at"], float)):
        raise database.damaged()
    values = database.object_in(row["carried"])
    return Entry(destructive=bool(row["destructive"]), values=values, **{n: row[n] for n in names})


def _json(values: Mapping[str, Any]) -> str:
    return json.dumps(dict(values), default=str)
