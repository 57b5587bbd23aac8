"""Follows a run for its evidence: the log as it goes, pictures at the moments that matter, the files at its end."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs
import trio

from cdp_replay.browser.state import StartingState, StateKeeper, StorageState
from cdp_replay.evidence import folders, storage_state
from cdp_replay.evidence.run import Capture, RunEvidence
from cdp_replay.evidence.trace import Moment
from cdp_replay.player.actions import COMPOUND
from cdp_replay.player.observer import Observer
from cdp_replay.recipe.templates import names_in
from cdp_replay.result import Result, StepResult

if TYPE_CHECKING:
    from cdp_replay.browser.tabs import Tabs
    from cdp_replay.player.finding import Found
    from cdp_replay.player.job import Job
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn


@contextlib.asynccontextmanager
async def keep_evidence(job: Job, *, is_fresh: bool) -> AsyncIterator[list[Observer]]:
    """The observers to give the run. When the block ends, the job's result names what was written.

    `is_fresh` says that the run's cookies and storage are the job's `state` and nothing else.
    """
    options = job.options
    if not (options.evidence or options.trace or options.har):
        yield []
        return
    witness = Witness(job, is_fresh=is_fresh)
    try:
        yield [witness]
    except BaseException as error:
        witness.evidence.log.add("run.interrupted", {"message": f"{type(error).__name__}: {error}"})
        raise
    else:
        await witness.finish()
    finally:
        witness.evidence.log.close()


@attrs.define
class _OpenStep:
    event: int
    result: StepResult
    began: float
    before: Capture | None = None


class Witness(Observer):
    def __init__(self, job: Job, *, is_fresh: bool) -> None:
        self.job, self.evidence = job, RunEvidence(job.result.run_id, job.redactor)
        self.run: Run | None = None
        self.step_ids: dict[int, str] = {}
        """By the event that began each step."""
        self._is_fresh = is_fresh
        self._found_state: StartingState | None = None
        self._open: list[_OpenStep] = []
        self._traces = bool(job.options.trace)
        if job.state:
            storage_state.teach(job.redactor, job.state)
        about = {"runId": job.result.run_id, "recipe": job.result.recipe, "goal": job.recipe.description}
        self.evidence.log.add("run.started", about | {"account": job.options.account})

    @property
    def starting_state(self) -> StorageState:
        return self._found_state.state if self._found_state else self.job.state or StorageState()

    async def opened(self, run: Run) -> None:
        self.run = run
        self.evidence.watch(run.tabs, thorough=self._traces or bool(run.options.har))
        await run.tabs.add_scripts(("secret_fields", *(() if self._is_fresh else StartingState.SCRIPTS)))
        if not self._is_fresh:
            self._found_state = StartingState(run.tabs, StateKeeper(run.tabs))

    async def opened_beside(self, tabs: Tabs) -> None:
        if self.evidence.traffic:
            self.evidence.traffic.include(tabs)

    async def closing_beside(self, tabs: Tabs) -> None:
        """A tab's bodies go with it, and those that have just arrived may not have been taken yet."""
        await self.evidence.read_bodies(tabs)

    async def step_started(self, turn: Turn) -> None:
        step = turn.step
        is_secret = step.entry == "keys" and not turn.run.job.secrets.isdisjoint(names_in(step.value or ""))
        self.evidence.hides_page_text = is_secret
        self._begin(turn.result, {"commit": step.may_commit, "destructive": step.destructive})
        if self._traces and step.action not in COMPOUND and turn.run.page.url.startswith(("http", "file")):
            self._open[-1].before = await self._capture(turn, "before")

    async def before_input(self, turn: Turn, found: Found) -> None:
        if self._traces or turn.result.found_by == "model":
            step = self._open[-1]
            # Now the target is in view, so this picture is the better one.
            self.evidence.captures = [capture for capture in self.evidence.captures if capture is not step.before]
            step.before = await self._capture(turn, "before" if self._traces else "model")

    async def step_finished(self, turn: Turn) -> None:
        step, result = turn.step, turn.result
        seconds = trio.current_time() - self._open[-1].began
        if step.destructive and result.status == "done":
            await self._capture(turn, "confirmation", full_page=True)
        elif self._traces and step.action not in COMPOUND:
            await self._capture(turn, "after")
        while self._open[-1].result is not result:  # A loop can go on past an inner step that failed.
            self._end()
        self._end(url_after=turn.run.page.url, seconds=seconds)

    async def ended(self, run: Run) -> None:
        result, evidence = run.result, self.evidence
        failed = next((step for step in reversed(result.steps) if step.status == "failed"), None)
        if result.failure and failed and all(step.result is not failed for step in self._open):
            self._begin(failed, {})  # Its tab never came.
        evidence.log_open_requests()
        if result.failure and run.tabs.pages:
            page = run.living_page() if hasattr(run, "page") else run.tabs.pages[0]
            if capture := await evidence.capture(page, "failure", full_page=True):
                capture.about |= _marks(failed) if failed and failed.url_before == page.url else {}
        if result.failure or self._traces or run.options.har:
            await evidence.read_bodies()
        self.abandon_steps()

    def abandon_steps(self) -> None:
        """For a run that goes on after a step has failed."""
        while self._open:
            self._end()

    def logged(self, kind: str, data: Mapping[str, Any]) -> None:
        self.evidence.log.add(kind, data)

    async def finish(self) -> None:
        result, evidence = self.job.result, self.evidence
        evidence.log.add("run.finished", _ending(result))
        if result.failure or evidence.captures or self._traces or self.job.options.har:
            from cdp_replay.player.evidence_files import write_files

            # Redacting takes a while, and other runs may share this loop.
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(write_files, self)
        folders.prune_if_due()
        result.warnings += list(dict.fromkeys(filter(None, [evidence.log.problem, *evidence.problems])))[:5]

    async def _capture(self, turn: Turn, moment: Moment, *, full_page: bool = False) -> Capture | None:
        with turn.paused():
            page = turn.run.living_page()
            return await self.evidence.capture(page, moment, full_page=full_page, snapshot=self._traces)

    def _begin(self, result: StepResult, more: Mapping[str, Any]) -> None:
        log = self.evidence.log
        about = {"number": result.number, "id": result.id, "action": result.action, "intent": result.intent}
        log.step = len(log.events) + 1
        log.add("step.started", {**about, **more})
        self.step_ids[log.step] = result.id
        self._open.append(_OpenStep(log.step, result, trio.current_time()))

    def _end(self, **known: Any) -> None:
        step, log = self._open.pop(), self.evidence.log
        if step.before:
            step.before.about |= _marks(step.result)
        ending = attrs.asdict(step.result, filter=lambda field, _: field.name not in _KNOWN_AT_START)
        log.add("step.finished", ending | known, step=step.event)
        log.step = self._open[-1].event if self._open else None


_KNOWN_AT_START = frozenset({"number", "id", "action", "intent"})


def _marks(step: StepResult) -> dict[str, Any]:
    return {"box": step.box, "point": step.point}


def _ending(result: Result) -> dict[str, Any]:
    failure = attrs.asdict(result.failure) if result.failure else None
    return {"status": result.status, "failure": failure, "url": result.replay_end_url}
