"""One agent session: a run of the player whose steps arrive one at a time, with a recorder watching."""

from __future__ import annotations

import contextlib
import time
from collections.abc import AsyncIterator, Mapping

import attrs
import trio

from cdp_replay.agent import effects
from cdp_replay.agent.decisions import DECISION, recipe_of
from cdp_replay.agent.fence import Fence, Patrol
from cdp_replay.agent.refs import Aim, Refs
from cdp_replay.agent.snapshot import Reader, Reading
from cdp_replay.browser import events
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.player import surroundings, writes
from cdp_replay.player.evidence import Witness, keep_evidence
from cdp_replay.player.job import Job, Loaded, job_for
from cdp_replay.player.observer import Observer
from cdp_replay.player.options import Options
from cdp_replay.player.replay import settings_for
from cdp_replay.player.run import SCRIPTS, Run
from cdp_replay.player.stop import Stop
from cdp_replay.player.turn import Turn
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.model import Output, Param, Recipe, Step
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.result import Failure, StepResult

_LOAD_SECONDS = 5.0


@attrs.define
class Attempt:
    """One action, and all that came of it."""

    step: Step
    aims: tuple[Aim, ...]
    result: StepResult
    stop: Stop | None = None
    turn: Turn | None = None
    dialogs: list[events.DialogOpened] = attrs.Factory(list)
    warnings: list[str] = attrs.Factory(list)

    @property
    def has_written(self) -> bool:
        return self.turn is not None and bool(writes.sent(self.turn))


def blank_job(goal: str, secrets: Mapping[str, str], fence: Fence, options: Options) -> Job:
    params = tuple(Param(name=name, secret=True) for name in secrets)
    recipe = Recipe(name="agent session", description=goal, params=params, steps=(), origins=fence.origins or ())
    return job_for(Loaded(recipe, None, {}), secrets, attrs.evolve(options, heal="off"))


@contextlib.asynccontextmanager
async def open_session(browser: Browser, job: Job, fence: Fence, refs: Refs) -> AsyncIterator[Session]:
    began, isolated = time.monotonic(), surroundings.is_isolated(job, owns_browser=False)
    async with (
        keep_evidence(job, is_fresh=isolated) as witnesses,
        contextlib.AsyncExitStack() as after_tabs,
        browser.tabs(
            isolated=isolated,
            scripts=(*SCRIPTS, "secret_fields"),
            settings=surroundings.with_network_for(job, settings_for(job), after_tabs),
        ) as tabs,
    ):
        run = Run(job, browser, tabs, None, [surroundings.Surroundings(), *witnesses, Patrol(fence)])
        after_tabs.push_async_exit(run.cleanup)
        try:
            await run.open()
        except Stop as stop:
            raise UsageError(str(stop)) from None
        async with Recorder(browser, tabs=tabs, evidence=False) as recorder:
            session = Session(run, recorder, fence, refs)
            yield session
        await session.end()
        job.result.seconds = time.monotonic() - began


class Session(Observer):
    def __init__(self, run: Run, recorder: Recorder, fence: Fence, refs: Refs) -> None:
        self.run, self.recorder, self._fence = run, recorder, fence
        self._reader, self._effects = Reader(refs, fence, run.redactor), effects.Effects(run)
        self.seen: Reading | None = None
        """What the agent was last shown."""
        self.last: Attempt | None = None
        self.steps: list[Step] = []
        """The actions that worked."""
        self.outputs: dict[str, Output] = {}
        self.gave_up = ""
        """Why the host's block failed."""
        self._origins: dict[str, None] = {}
        self._witnesses = [observer for observer in run.observers if isinstance(observer, Witness)]
        run.observers.insert(0, self)
        run.tabs.subscribe(self._on_event)

    async def step_started(self, turn: Turn) -> None:
        if self.last:
            self.last.turn = turn

    async def perform(self, step: Step, *aims: Aim) -> Attempt:
        """Carry out an action on these very elements. A failure is in the attempt, and the session goes on."""
        attempt, gate = await self._attempt(step, aims)
        if gate.has_held and not attempt.has_written:
            await self.unrecord(attempt)
            attempt, _ = await self._attempt(attrs.evolve(step, destructive=True), aims)
        elif gate.has_held:
            attempt.warnings.append("The page also tried to delete something. That needs a yes, so it was held back.")
        return attempt

    async def unrecord(self, attempt: Attempt) -> None:
        """Forget an action that came to nothing, because it is about to be done anew."""
        await self.recorder.settle()
        sources = self.recorder.compiled.sources
        if attempt.turn and sources and sources[-1].at * 1000 >= attempt.turn.input_at - 1:
            self.recorder.undo()
        if self.steps and self.steps[-1].id == attempt.step.id:
            self.run.log(DECISION, {"undo": self.steps.pop().id})

    async def read(self) -> Reading:
        """The current tab, once it has loaded or has had its time."""
        run = self.run
        with trio.move_on_after(run.options.navigation_timeout + run.options.step_timeout):
            while not (page := run.living_page()).gone:
                run.page = page
                await run.tabs.until(lambda: not page.main.navigation or page.gone, run.options.navigation_timeout)
                with contextlib.suppress(DocumentGone):
                    await page.main.call("wait.load", _LOAD_SECONDS * 1000)
                    await run.traffic.idle(since=run.traffic.generation, grace=0, seconds=_LOAD_SECONDS)
                    self.seen = await self._reader.read(page)
                    return self.seen
                await trio.sleep(0.01)  # Between documents every call fails at once.
            raise UsageError("No tab is open. Navigate to an address.")
        raise BrowserError("The page does not answer. Close its tab, or navigate elsewhere.")

    async def end(self) -> None:
        """A session has failed if its host did, or its last action. Its bundle then ends with that action."""
        run, last, result = self.run, self.last, self.run.result
        stop = last.stop if last and last.stop and last.stop.status != "already_done" else None
        result.status = stop.status if stop else "failed" if self.gave_up else "done"
        result.failure = stop.failure if stop else Failure(None, self.gave_up) if self.gave_up else None
        result.steps = [step for step in result.steps if step.status != "failed" or (last and step is last.result)]
        result.replay_end_url = run.living_page().url
        recipe = self._recipe_with(*self.steps, *([last.step] if last and stop else []))
        for witness in self._witnesses:
            witness.job = attrs.evolve(run.job, recipe=recipe)
        for observer in run.observers:
            await observer.ended(run)
        await run.commits.close()

    async def _attempt(self, step: Step, aims: tuple[Aim, ...]) -> tuple[Attempt, effects.DeleteGate]:
        run, number = self.run, len(self.steps) + 1
        await self._put_away_last()
        step = attrs.evolve(step, id=f"action-{len(run.result.steps) + 1}", unvetted=step.may_commit)
        self._admit_frames()
        run.recipe = self._recipe_with(*self.steps, step)
        run.pins = {target: aim.find for target, aim in zip((step.target, step.to), aims, strict=False) if target}
        attempt = self.last = Attempt(step, aims, StepResult(number, step.id, step.action, step.intent, "failed"))
        gate, known = effects.DeleteGate(run), len(run.result.steps)
        try:
            async with contextlib.AsyncExitStack() as stack:
                await stack.enter_async_context(self._effects.around(step, aims[0] if aims else None))
                if step.may_commit and not run.options.yes:
                    await stack.enter_async_context(run.tabs.intercept(gate))
                await run.perform(step, number)
        except Stop as stop:
            attempt.stop = stop
        if len(run.result.steps) == known:
            run.result.steps.append(attempt.result)
        self._conclude(attempt)
        return attempt, gate

    def _conclude(self, attempt: Attempt) -> None:
        run = self.run
        attempt.result, attempt.step = run.result.steps[-1], run.recipe.steps[-1]
        attempt.warnings, run.result.warnings = run.result.warnings, []
        if attempt.step.destructive and attempt.has_written and attempt.aims:
            self.recorder.mark("destructive", element=attempt.aims[0].element.number)
        if attempt.stop is None:
            self.steps.append(attempt.step)
        output = self.outputs.get(attempt.step.bind)
        decision = {"step": to_plain(attempt.step), "worked": attempt.stop is None, "origins": list(self._origins)}
        run.log(DECISION, decision | ({"output": to_plain(output)} if output else {}))

    async def _put_away_last(self) -> None:
        """A run ends at its first failure and a session does not, so what a failure leaves behind is cleared."""
        run, last = self.run, self.last
        run.interruption = None
        await run.cleanup.aclose()
        if last and last.stop and last.turn:
            for witness in self._witnesses:
                witness.abandon_steps()

    def _admit_frames(self) -> None:
        frames = [frame for page in self.run.tabs.open_pages for frame in page.frames.values()]
        origins = (origin_of(frame.url) for frame in frames if self._fence.allows(frame.url))
        self._origins.update(dict.fromkeys(filter(None, origins)))
        self.run.origins.update(self._origins)

    def _recipe_with(self, *steps: Step) -> Recipe:
        recipe = recipe_of(steps, self.outputs.values(), self._origins, self.run.job.recipe.description)
        return attrs.evolve(recipe, id=self.run.result.run_id)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.DialogOpened) and self.last:
            self.last.dialogs.append(event)
