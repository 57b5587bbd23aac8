"""What a batch reports: of one row, as it goes, and when it ends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

import attrs

from cdp_replay.result import Result

RowStatus = Literal["done", "failed", "unknown", "needs_person", "not_run", "dry_run"]
WENT_WELL = ("done", "dry_run")


@attrs.frozen
class RowOutcome:
    """What became of a row."""

    status: RowStatus = "not_run"
    outputs: Mapping[str, Any] = attrs.Factory(dict)
    error: str = ""
    bundle: str = ""
    run_id: str = ""
    code: str = ""
    """The failure's."""

    @property
    def stops_the_rest(self) -> bool:
        """No other row would fare better, and to try could lock the account."""
        return self.code in ("sign_in_refused", "no_secret")

    @classmethod
    def of(cls, result: Result) -> RowOutcome:
        error = ""
        if failure := result.failure:
            where = f"Step {failure.step}: " if failure.step else ""
            error = "; ".join([where + failure.reason, *failure.seen[:3]])
            error += f". {failure.advice}" if failure.code == "no_secret" else ""
        status: RowStatus = "done" if result.status in ("done", "already_done", "dry_run") else result.status
        return cls(status, result.outputs, error, result.bundle or "", result.run_id, failure.code if failure else "")

    @classmethod
    def of_row(cls, result: Result) -> RowOutcome:
        """A row that was only tried is not `done`, and what it would have sent is among its outputs."""
        outcome = cls.of(result)
        if result.status != "dry_run":
            return outcome
        return attrs.evolve(outcome, status="dry_run", outputs={**result.outputs, "held": result.held_requests})


@attrs.frozen
class RowResult:
    """One row of the input, with what became of it. A secret's cell is masked."""

    line: int
    values: dict[str, str]
    status: RowStatus
    outputs: Mapping[str, Any]
    error: str
    bundle: str
    run_id: str
    code: str = ""


@attrs.frozen
class BatchForecast:
    """What a batch has before it, in rows."""

    done_before: int
    unknown: int
    to_send: int
    is_dry_run: bool = False

    def __str__(self) -> str:
        unknown = f"{self.unknown:,} unknown, " * bool(self.unknown)
        return f"{self.done_before:,} done before, {unknown}{self.to_send:,} to {'try' if self.is_dry_run else 'send'}"


@attrs.frozen
class BatchProgress:
    """A row has ended. `counts` cover the whole batch, with what it did before a restart."""

    row: RowResult
    counts: dict[RowStatus, int]
    total: int
    seconds_left: float


@attrs.frozen
class BatchResult:
    """A whole batch, in the order of its input."""

    rows: list[RowResult]
    results_path: str
    warnings: list[str]
    stopped: str
    """Why rows were left, if any were."""
    done_before: int
    """How many of the done rows were done before this start."""
    seconds: float
    unused_columns: tuple[str, ...] = ()
    """Those of each row's `values` that fill no parameter, and were not entered."""

    @property
    def counts(self) -> dict[RowStatus, int]:
        return counted(row.status for row in self.rows)

    @property
    def ok(self) -> bool:
        return all(row.status in WENT_WELL for row in self.rows)

    def to_json(self) -> dict[str, Any]:
        """The result as plain values, as `--json` prints it."""
        return {"ok": self.ok, "counts": self.counts, **attrs.asdict(self)}


def counted(statuses: Iterable[RowStatus]) -> dict[RowStatus, int]:
    """Only a dry run has a count of `dry_run`."""
    return {status: 0 for status in get_args(RowStatus) if status != "dry_run"} | Counter(statuses)
