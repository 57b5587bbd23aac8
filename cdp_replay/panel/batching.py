"""A batch that the panel has been given. Its rows are checked and shown before any of them runs."""

from __future__ import annotations

import shutil
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import trio

from cdp_replay.errors import UsageError
from cdp_replay.filesystem import home
from cdp_replay.jobs.batch import Batch
from cdp_replay.jobs.outcomes import WENT_WELL, BatchProgress, BatchResult, RowResult
from cdp_replay.panel.activities import Browsers, PanelActivity
from cdp_replay.panel.api_call import ApiCall

_PREVIEW_ROWS = 5
_SHOWN_ROWS = 100


def batches_folder() -> Path:
    """It has a folder of results for each recipe, by its name."""
    return home() / "batches"


class Batching(PanelActivity):
    kind = "batch"

    def __init__(self, path: Path, upload: Path, params: Mapping[str, object], options: Mapping[str, Any]) -> None:
        super().__init__(path.stem)
        # A batch is known again by its two paths, so the same file dropped again goes on where it was.
        rows = batches_folder() / path.stem / upload.name
        self._results = rows.with_name(f"{rows.stem} results{'.xlsx' if rows.suffix.lower() == '.xlsx' else '.csv'}")
        rows.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            shutil.move(upload, rows)
            self._batch = Batch(path, rows, self._results, params=params, on_progress=self._note, **options)
            self._forecast = self._batch.forecast()
        except UsageError as error:
            raise UsageError(str(error).replace(str(rows), rows.name)) from None
        finally:
            rows.unlink(missing_ok=True)  # Its cells may be secrets.
        self._name, self._preview = upload.name, self._batch.values()[:_PREVIEW_ROWS]
        self._is_dry = bool(options.get("dry_run"))
        self._started, self._is_stopping = trio.Event(), False
        self._progress: BatchProgress | None = None
        self._latest: deque[RowResult] = deque(maxlen=_SHOWN_ROWS)
        self._result: BatchResult | None = None

    @property
    def is_waiting(self) -> bool:
        return not self._started.is_set()

    async def work(self, browsers: Browsers) -> None:
        await self._started.wait()
        try:
            async with browsers.joined() as browser:
                self._result = await self._batch.run(browser)
        finally:
            written = Path(self._result.results_path) if self._result else None if self._is_dry else self._results
            self.files = [written] if written and written.is_file() else []

    def details(self) -> dict[str, Any]:
        result, progress = self._result, self._progress
        rows = sorted(result.rows, key=lambda row: row.status in WENT_WELL) if result else list(self._latest)
        warnings = list(self._batch.warnings)
        return {
            **{"source": self._name, "total": self._batch.size, "preview": self._preview},
            **{"warnings": warnings, "rows": rows[:_SHOWN_ROWS], "stopping": self._is_stopping},
            "forecast": str(self._forecast),
            "dry_run": self._is_dry,
            "to_send": self._forecast.to_send,
            "unused_columns": self._batch.unused_columns,
            "counts": result.counts if result else progress.counts if progress else {},
            "seconds_left": progress.seconds_left if progress and progress.seconds_left < float("inf") else None,
            "result": result and {"ok": result.ok, "stopped": result.stopped, "done_before": result.done_before},
        }

    async def obey(self, command: str, call: ApiCall) -> None:
        if command == "start":
            self._started.set()
        elif command == "stop":
            self._is_stopping = True
            self._batch.stop()
        else:
            await super().obey(command, call)

    def _note(self, progress: BatchProgress) -> None:
        self._progress = progress
        self._latest.appendleft(progress.row)
        self.touch()
