"""Follows a run for its evidence: the log as it goes, pictures at the moments that matter, the files at its end."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Mapping
from typing import Any

import attrs
import trio

from cdp_replay.browser.tabs import Tabs
from cdp_replay.evidence import storage_state
from cdp_replay.evidence.run_evidence import Capture, RunEvidence
from cdp_replay.evidence.trace import Moment
from cdp_replay.page import scripts
from cdp_replay.page.state import StartingState, StateKeeper, StorageState
from cdp_replay.player.job import Job
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Type
from cdp_replay.result import Result, StepResult

_KNOWN_AT_START = frozenset({"number", "id", "action", "intent"})


@contextlib.asynccontextmanager
async def keep_evidence(job: Job, *, is_fresh: bool) -> AsyncIterator[list[EvidenceKeeper]]:
    """The plugins to give the session. When the block ends, the job's result names what was written.

    `is_fresh` says that the run's cookies and storage are the job's `state` and nothing else.
    """
    options = job.options
    if not (options.evidence or options.trace or options.har):
        yield []
        return
    keeper = EvidenceKeeper(job, is_fresh=is_fresh)
    try:
        yield [keeper]
    except BaseException as error:
        keeper.logged("run.interrupted", {"message": f"{type(error).__name__}: {error}"})
        raise
    else:
        await keeper.finish()
    finally:
        keeper.close()


@attrs.define
class _OpenStep:
    event: int
    result: StepResult
    began: float
    before: Capture | None = None


class EvidenceKeeper(Plugin):
    def __init__(self, job: Job, *, is_fresh: bool) -> None:
        self._job, self._evidence = job, RunEvidence(job.result.run_id, job.redactor)
        self._session: Session | None = None
        self._step_ids: dict[int, str] = {}
        """By the event that began each step."""
        self._is_fresh = is_fresh
        self._found_state: StartingState | None = None
        self._open: list[_OpenStep] = []
        self._traces = bool(job.options.trace)
        if job.state:
            storage_state.teach(job.redactor, job.state)
        about = {"runId": job.result.run_id, "recipe": job.result.recipe, "goal": job.recipe.description}
        self.logged("run.started", about | {"account": job.options.account})

    def describe_as(self, recipe: Recipe) -> None:
        """For a run whose steps were not known when it began."""
        self._job = attrs.evolve(self._job, recipe=recipe)

    def hide_page_text(self) -> None:
        """For the rest of a step that turns out to type a secret key by key."""
        self._evidence.hides_page_text = True

    async def opened(self, session: Session) -> None:
        self.abandon_steps()  # Those of a session that the run has started over from.
        self._session, tabs = session, session.tabs
        self._evidence.watch(tabs, thorough=self._traces or bool(session.options.har))
        await tabs.add_scripts((*scripts.SECRET_FIELDS, *(() if self._is_fresh else scripts.STARTING_STORAGE)))
        if not self._is_fresh:
            self._found_state = StartingState(tabs, StateKeeper(tabs))

    async def opened_beside(self, tabs: Tabs) -> None:
        if self._evidence.traffic:
            self._evidence.traffic.include(tabs)

    async def closing_beside(self, tabs: Tabs) -> None:
        """A tab's bodies go with it, and those that have just arrived may not have been taken yet."""
        await self._evidence.read_bodies(tabs)

    async def step_started(self, context: StepContext) -> None:
        while self._open and self._open[-1].result.status == "failed":  # The run goes on, and this is no part of it.
            self._end()
        step = context.step
        is_keyed = isinstance(step, Type) and step.entry == "keys"
        self._evidence.hides_page_text = is_keyed and context.scope.gives_a_secret(step)
        self._begin(context.result, {"commit": step.may_commit, "destructive": step.destructive})
        if self._traces and not step.runs_steps and context.tab.page.url.startswith(("http", "file")):
            self._open[-1].before = await self._capture(context, "before")

    async def before_input(self, context: StepContext, found: Found) -> None:
        if self._traces or context.result.found_by == "model":
            step, evidence = self._open[-1], self._evidence
            # Now the target is in view, so this picture is the better one.
            evidence.captures = [capture for capture in evidence.captures if capture is not step.before]
            step.before = await self._capture(context, "before" if self._traces else "model")

    async def step_finished(self, context: StepContext) -> None:
        step, result = context.step, context.result
        seconds = trio.current_time() - self._open[-1].began
        if step.destructive and result.status == "done":
            await self._capture(context, "confirmation", full_page=True)
        elif self._traces and not step.runs_steps:
            await self._capture(context, "after")
        while self._open[-1].result is not result:  # A loop can go on past an inner step that failed.
            self._end()
        self._end(url_after=context.tab.page.url, seconds=seconds)

    async def ended(self, session: Session) -> None:
        result, evidence = self._job.result, self._evidence
        failed = next((step for step in reversed(result.steps) if step.status == "failed"), None)
        if result.failure and failed and all(step.result is not failed for step in self._open):
            self._begin(failed, {})  # Its tab never came.
        evidence.log_open_requests()
        if result.failure and session.tabs.pages:
            page = session.tab.living_page
            if capture := await evidence.capture(page, "failure", full_page=True):
                capture.about |= _marks(failed) if failed and failed.url_before == page.url else {}
        if result.failure or self._traces or session.options.har:
            await evidence.read_bodies()
        self.abandon_steps()

    def abandon_steps(self) -> None:
        """For a run that goes on after a step has failed."""
        while self._open:
            self._end()

    def logged(self, kind: str, data: Mapping[str, Any]) -> None:
        self._evidence.log.add(kind, data)

    async def finish(self) -> None:
        job, evidence = self._job, self._evidence
        self.logged("run.finished", _ending(job.result))
        if job.result.failure or evidence.captures or self._traces or job.options.har:
            from cdp_replay.player.plugins.evidence_files import Gathered, write_files

            state = self._found_state.state if self._found_state else job.state or StorageState()
            # Redacting takes a while, and other runs may share this loop.
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(
                    write_files, Gathered(job, evidence, self._session, state, self._step_ids)
                )
        job.result.warnings += list(dict.fromkeys(filter(None, [evidence.log.problem, *evidence.problems])))[:5]

    def close(self) -> None:
        self._evidence.log.close()

    async def _capture(self, context: StepContext, moment: Moment, *, full_page: bool = False) -> Capture | None:
        with context.clock.paused():
            page = context.tab.living_page
            return await self._evidence.capture(page, moment, full_page=full_page, snapshot=self._traces)

    def _begin(self, result: StepResult, more: Mapping[str, Any]) -> None:
        log = self._evidence.log
        about = {"number": result.number, "id": result.id, "action": result.action, "intent": result.intent}
        log.step = len(log.events) + 1
        log.add("step.started", {**about, **more})
        self._step_ids[log.step] = result.id
        self._open.append(_OpenStep(log.step, result, trio.current_time()))

    def _end(self, **known: Any) -> None:
        step, log = self._open.pop(), self._evidence.log
        if step.before:
            step.before.about |= _marks(step.result)
        ending = attrs.asdict(step.result, filter=lambda field, _: field.name not in _KNOWN_AT_START)
        log.add("step.finished", ending | known, step=step.event)
        log.step = self._open[-1].event if self._open else None


def _marks(step: StepResult) -> dict[str, Any]:
    return {"box": step.box, "point": step.point}


def _ending(result: Result) -> dict[str, Any]:
    failure = attrs.asdict(result.failure) if result.failure else None
    return {"status": result.status, "failure": failure, "url": result.replay_end_url}
