"""The keyword arguments of `batch()`, for type checkers. tests/test_typing.py holds them to what `Batch` takes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Literal

from cdp_replay.jobs.outcomes import BatchProgress
from cdp_replay.player.replay_arguments import CommonArguments


class BatchArguments(CommonArguments, total=False):
    """The options of `batch()`, for a dict of them or for `**options: Unpack[BatchArguments]`."""

    params: Mapping[str, object] | None
    jobs: int
    rate: float | None
    max_failures: int
    temporal: str | None
    task_queue: str
    on_progress: Callable[[BatchProgress], object] | None
    trace: bool
    learn: bool | None
    resume: bool
    dry_run: bool

    encoding: str | None
    sheet: str | None
    decimal: Literal[".", ","] | None
    date_order: Literal["dmy", "mdy"] | None
    hidden_rows: Literal["skip", "include"] | None
    trust_formulas: bool
    columns: Mapping[str, str] | None
    use_defaults: bool
    group_by: str | None
