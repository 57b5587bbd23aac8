"""A program's own scripts, with what they throw as the call's failure."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.errors import UsageError
from cdp_replay.page import evaluation
from cdp_replay.page_api import loading
from cdp_replay.page_api.attempts import Attempt, Refused
from cdp_replay.page_api.values import FilePath


async def run(
    attempt: Attempt, frame: Frame, source: str, argument: object, elements: int | Sequence[int] | None = None
) -> evaluation.Evaluated:
    """A script may act, so one whose document goes away under it is not run again."""
    await loading.await_arrival(attempt, frame)
    attempt.note("browser_error", "the script did not finish")
    try:
        with attempt.deadline() if attempt.left > 1 else attempt.hard_deadline():
            return await evaluation.evaluate(frame, source, argument, elements)
    except ScriptFailed as error:
        raise Refused("bad_step", f"the script threw {error}") from None
    except evaluation.NotRun:
        raise
    except DocumentGone:
        advice = "If it is meant to leave the page, let it return first, and wait with `wait_for_url()`."
        raise Refused("check_failed", "the page was left before the script finished", advice=advice) from None


def source_of(script: str | None, path: FilePath | None) -> str:
    if (script is None) == (path is None):
        raise UsageError("Give either a `script` or its `path`.")
    return script if script is not None else read_file(path or "").decode("utf-8-sig", errors="replace")


def read_file(path: FilePath) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
