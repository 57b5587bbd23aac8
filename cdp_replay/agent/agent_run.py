"""An agent's run: a session of the player whose steps arrive one at a time, with a recorder watching."""

from __future__ import annotations

import contextlib
import time
from collections.abc import AsyncIterator, Mapping, Sequence

import attrs
import trio

from cdp_replay.agent.action_ledger import ActionLedger
from cdp_replay.agent.decisions import DECISION, recipe_of
from cdp_replay.agent.fence import Fence, OriginGuard
from cdp_replay.agent.page_log import PageLog
from cdp_replay.agent.refs import Aim, Refs
from cdp_replay.agent.snapshot import Reader, Reading
from cdp_replay.browser import events
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.page import scripts, wait
from cdp_replay.player import startup
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.job import Job, LoadedRecipe, job_for
from cdp_replay.player.options import Options
from cdp_replay.player.plugins.evidence import EvidenceKeeper, keep_evidence
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.model import Output, Param, Recipe
from cdp_replay.recipe.steps import Drag, Step, Type
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.result import Failure, StepResult

_LOAD_SECONDS = 5.0


@attrs.define
class Attempt:
    """One action, and all that came of it."""

    step: Step
    aims: tuple[Aim, ...]
    result: StepResult
    failure: StepFailure | None = None
    context: StepContext | None = None
    """None if it was ruled out before it began."""
    dialogs: list[events.DialogOpened] = attrs.Factory(list)
    warnings: list[str] = attrs.Factory(list)
    tried_to_delete: bool = False
    another: bool = False
    """It was meant to do once more what was done before."""

    @property
    def has_written(self) -> bool:
        return self.context is not None and bool(self.context.writes)


def blank_job(goal: str, secrets: Mapping[str, str], fence: Fence, options: Options) -> Job:
    params = tuple(Param(name=name, secret=True) for name in secrets)
    recipe = Recipe(name="agent session", description=goal, params=params, steps=(), origins=fence.origins or ())
    return job_for(LoadedRecipe(recipe, None, {}), secrets, attrs.evolve(options, heal="off"))


@contextlib.asynccontextmanager
async def open_run(browser: Browser, job: Job, fence: Fence, refs: Refs) -> AsyncIterator[AgentRun]:
    began, latest = time.monotonic(), _LatestStep()
    async with keep_evidence(job, is_fresh=startup.is_isolated(job, owns_browser=False)) as evidence:
        plugins = [latest, *evidence, OriginGuard(fence)]
        async with startup.open_session(job, browser, plugins, more_scripts=scripts.SECRET_FIELDS) as session:
            try:
                await session.open()
            except StepFailure as failure:
                raise UsageError(str(failure)) from None
            async with Recorder(browser, tabs=session.tabs, evidence=False) as recorder:
                run = AgentRun(job, session, recorder, fence, Reader(refs, fence, job.redactor), latest, evidence)
                yield run
            await run.end()
            job.result.seconds = time.monotonic() - began


class _LatestStep(Plugin):
    attempt: Attempt | None = None

    async def step_started(self, context: StepContext) -> None:
        if self.attempt:
            self.attempt.context = context


class AgentRun:
    def __init__(
        self,
        job: Job,
        session: Session,
        recorder: Recorder,
        fence: Fence,
        reader: Reader,
        latest: _LatestStep,
        evidence: Sequence[EvidenceKeeper],
    ) -> None:
        self.job, self.session, self.recorder = job, session, recorder
        self.scope = job.new_scope()
        self._fence, self._reader, self._latest, self._evidence = fence, reader, latest, evidence
        self._ledger = ActionLedger(job, session, self._adds_nothing)
        self.page_log = PageLog(session.tabs, fence, job.redactor, self._is_spelling_a_secret)
        self.seen: Reading | None = None
        """What the agent was last shown."""
        self.steps: list[Step] = []
        """The actions that worked."""
        self.outputs: dict[str, Output] = {}
        self.gave_up = ""
        """Why the host's block failed."""
        self._origins: dict[str, None] = {}
        session.enter(self.scope)
        session.tabs.subscribe(self._on_event)

    @property
    def last(self) -> Attempt | None:
        return self._latest.attempt

    async def perform(self, step: Step, *aims: Aim, another: bool = False) -> Attempt:
        """Carry out an action on these very elements. A failure is in the attempt, and the run goes on."""
        attempt = await self._attempt(step, aims, another=another)
        if attempt.tried_to_delete and not attempt.has_written:
            await self.unrecord(attempt)
            return await self._attempt(attrs.evolve(step, destructive=True), aims)
        if attempt.tried_to_delete:
            attempt.warnings.append("The page also tried to delete something. It lacked permission, so it was held.")
        return attempt

    async def unrecord(self, attempt: Attempt) -> None:
        """Forget an action that came to nothing, because it is about to be done anew."""
        if await self.recorded_step(attempt):
            self.recorder.undo()
        if self.steps and self.steps[-1].id == attempt.step.id:
            self.session.report.log(DECISION, {"undo": self.steps.pop().id})

    async def read(self) -> Reading:
        """The current tab, once it has loaded or has had its time."""
        session, tab, options = self.session, self.session.tab, self.job.options
        with trio.move_on_after(options.navigation_timeout + options.step_timeout):
            while not tab.living_page.gone:
                tab.leave_if_closed()
                await session.tabs.until(lambda: not tab.main.navigation or tab.page.gone, options.navigation_timeout)
                with contextlib.suppress(DocumentGone):
                    await wait.load(tab.main, _LOAD_SECONDS)
                    await session.traffic.idle(_LOAD_SECONDS)
                    self.seen = await self._reader.read(tab.page)
                    return self.seen
                await trio.sleep(0.01)  # Between documents every call fails at once.
            raise UsageError("No tab is open. Navigate to an address.")
        raise BrowserError("The page does not answer. Close its tab, or navigate elsewhere.")

    async def end(self) -> None:
        """The run has failed if its host did, or its last action. Its bundle then ends with that action."""
        last, result = self.last, self.job.result
        stop = last.failure if last and last.failure and last.failure.code != "already_done" else None
        result.status = stop.status if stop else "failed" if self.gave_up else "done"
        result.failure = stop.failure if stop else Failure(None, self.gave_up) if self.gave_up else None
        result.steps = [step for step in result.steps if step.status != "failed" or (last and step is last.result)]
        result.replay_end_url = self.session.tab.living_page.url
        for keeper in self._evidence:
            keeper.describe_as(self._recipe_with(*self.steps, *([last.step] if last and stop else [])))
        await self.session.end()

    async def _attempt(self, step: Step, aims: tuple[Aim, ...], *, another: bool = False) -> Attempt:
        session, results, number = self.session, self.job.result.steps, len(self.steps) + 1
        for keeper in self._evidence:
            keeper.abandon_steps()
        step = attrs.evolve(step, id=f"action-{len(results) + 1}", unvetted=step.may_commit)
        self._admit_frames()
        self.scope = self.scope.with_recipe(self._recipe_with(*self.steps, step))
        targets = (step.fingerprint, step.to if isinstance(step, Drag) else None)
        pins = {target: aim.find for target, aim in zip(targets, aims, strict=False) if target}
        after_destructive = step.destructive or bool(self.steps and self.steps[-1].destructive)
        attempt = Attempt(step, aims, StepResult(number, step.id, step.action, step.intent, "failed"), another=another)
        self._latest.attempt, known = attempt, len(results)
        try:
            async with contextlib.AsyncExitStack() as stack:
                aim = aims[0] if aims else None
                claim = self._ledger.around(step, aim, after_destructive=after_destructive, another=another)
                await stack.enter_async_context(claim)
                if step.may_commit and not self.job.options.yes:
                    await stack.enter_async_context(session.gate.apply(self._no_delete_without_a_yes))
                await session.perform(step, self.scope, number, pins=pins)
        except StepFailure as failure:
            attempt.failure = failure
        if len(results) == known:
            results.append(attempt.result)
        self._conclude(attempt)
        return attempt

    async def recorded_step(self, attempt: Attempt) -> Step | None:
        """What the recorder made of the last action."""
        await self.recorder.settle()
        compiled, context = self.recorder.compiled, attempt.context
        is_its = context and compiled.sources and compiled.sources[-1].at * 1000 >= context.input_mark["now"] - 1
        return compiled.recipe.steps[-1] if is_its else None

    def _is_spelling_a_secret(self) -> bool:
        step = self.last and self.last.step
        return isinstance(step, Type) and step.entry == "keys" and self.scope.gives_a_secret(step)

    async def _adds_nothing(self) -> bool:
        step = await self.recorded_step(self.last) if self.last else None
        return step is not None and (step.sets_values or not step.commit)

    def _no_delete_without_a_yes(self, write: Write) -> Allow | Block:
        """A control's words may not say that it deletes. Its request does, and then it needs a yes all the same."""
        attempt = self.last
        if write.method != "DELETE" or attempt is None or (attempt.context or attempt).step.destructive:
            return Allow()
        attempt.tried_to_delete = True
        return Block()

    def _conclude(self, attempt: Attempt) -> None:
        result = self.job.result
        attempt.result, attempt.step = result.steps[-1], (attempt.context or attempt).step
        # The agent is told of each dialog in its own way.
        attempt.warnings = [warning for warning in result.warnings if warning not in self.session.dialogs.warnings]
        result.warnings.clear()
        if attempt.step.destructive and attempt.has_written and attempt.aims:
            self.recorder.mark("destructive", element=attempt.aims[0].element.number)
        if attempt.failure is None:
            self.steps.append(attempt.step)
        output = self.outputs.get(attempt.step.output)
        decision = {"step": to_plain(attempt.step), "worked": attempt.failure is None, "origins": list(self._origins)}
        self.session.report.log(DECISION, decision | ({"output": to_plain(output)} if output else {}))

    def _admit_frames(self) -> None:
        frames = [frame for page in self.session.tabs.open_pages for frame in page.frames.values()]
        origins = (origin_of(frame.url) for frame in frames if self._fence.allows(frame.url))
        self._origins.update(dict.fromkeys(filter(None, origins)))
        self.session.tab.expect(self._origins)

    def _recipe_with(self, *steps: Step) -> Recipe:
        recipe = recipe_of(steps, self.outputs.values(), self._origins, self.job.recipe.description)
        return attrs.evolve(recipe, id=self.job.result.run_id)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.DialogOpened) and self.last:
            self.last.dialogs.append(event)
