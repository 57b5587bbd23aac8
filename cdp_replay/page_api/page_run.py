"""A stretch of a page's calls as one run of the player, with one log. A failure ends it, and leaves its bundle."""

from __future__ import annotations

import contextlib
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable

import attrs
import trio

from cdp_replay.browser.borrowed_tabs import borrow
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.page import Page
from cdp_replay.errors import BrowserError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.page_api.attempts import Attempt
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.job import Job, LoadedRecipe, job_for
from cdp_replay.player.options import Options
from cdp_replay.player.plugins.evidence import EvidenceKeeper, keep_evidence
from cdp_replay.player.scope import Scope
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step.context import Found, Pin, StepContext
from cdp_replay.recipe import templates
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Navigate, Step
from cdp_replay.recipe.template_fields import names_used
from cdp_replay.result import FailureCode

SECRET = "password"
"""The name under which whatever is typed into a secret field is masked."""

_RECIPE = Recipe(name="page", steps=())
_SECRET_PARAM = Param(name=SECRET, secret=True)
_MOST_STEPS = 1000
_FOR_EVER_MS = 10**10
_LANDING_SECONDS = 5.0


class Gesture:
    """All that the code of one gesture works with."""

    def __init__(self, attempt: Attempt, context: StepContext, run: PageRun) -> None:
        self.attempt, self.context, self._run = attempt, context, run

    def pin(self, target: Target, find: Pin) -> None:
        self._run.pins[target] = find

    def secret(self, text: str, *, is_keyed: bool = False) -> str:
        """Have `text` masked from now on. Returns what stands for it in a step."""
        self.context.report.redactor.add(SECRET, text)
        self.context.scope.learn({SECRET: text})
        if is_keyed:
            self.hide_page_text()
        return templates.placeholder(SECRET)

    def hide_page_text(self) -> None:
        """A page that logs each key would spell a secret out."""
        for keeper in self._run.evidence:
            keeper.hide_page_text()


class PageRun(Plugin):
    """It takes each step in place of the step's action, so a gesture waits for nothing that it did not ask for."""

    _session: Session
    _work: tuple[Attempt, Callable[[Gesture], Awaitable[None]]]

    def __init__(self, tab: Page, options: Options, redactor: Redactor, on_press: Callable[[Found], object]) -> None:
        blank = job_for(LoadedRecipe(_RECIPE, None, {}), {}, options)
        self._tab, self._on_press = tab, on_press
        self._job: Job = attrs.evolve(blank, redactor=redactor)
        self._scope = Scope(attrs.evolve(_RECIPE, params=(_SECRET_PARAM,)), {})
        self._steps: deque[Step] = deque(maxlen=_MOST_STEPS)
        self._began, self._began_at = time.monotonic(), tab.url
        self._open = contextlib.AsyncExitStack()
        self._as_raised: tuple[FailureCode, str, str] | None = None
        self.evidence: list[EvidenceKeeper] = []
        self.pins: dict[Target, Pin] = {}

    @property
    def is_full(self) -> bool:
        """A page can be driven for days, and a run keeps its log in memory."""
        return len(self._job.result.steps) >= _MOST_STEPS

    async def open(self, browser: Browser) -> None:
        job = self._job
        async with contextlib.AsyncExitStack() as stack:
            self.evidence = await stack.enter_async_context(keep_evidence(job, is_fresh=False))
            tabs = await stack.enter_async_context(borrow(self._tab, alone=True))
            self._session = Session(
                browser, tabs, job.options, job.result, job.redactor, plugins=[*self.evidence, self]
            )
            stack.enter_context(self._session.dialogs.left_to_a_person())  # The page's own handlers answer them.
            await self._session.open()
            self._open = stack.pop_all()

    async def perform(self, step: Step, attempt: Attempt, work: Callable[[Gesture], Awaitable[None]]) -> None:
        for keeper in self.evidence:
            keeper.abandon_steps()  # One that was cancelled.
        number = len(self._job.result.steps) + 1
        milliseconds = max(math.ceil(min(attempt.left * 1000, _FOR_EVER_MS)), 1)
        intent = templates.literal(attempt.call)
        # Not a commit: it gets no entry in the ledger, and its answer is the program's to judge.
        step = attrs.evolve(step, id=f"call-{number}", intent=intent, commit=False, timeout_ms=milliseconds)
        self._work, self.pins, self._as_raised = (attempt, work), {}, None
        try:
            await self._session.perform(step, self._scope, number, pins=self.pins)
        except StepFailure as stop:
            # What the page shows is worth adding. A replay's guess at another cause is not, as no recipe is behind it.
            if self._as_raised and stop.failure.code != "server_error":
                stop.becomes(*self._as_raised)
            raise

    async def takes_step(self, context: StepContext) -> bool:
        attempt, work = self._work
        context.may_close_overlays = False
        try:
            with attempt.hard_deadline():
                await work(Gesture(attempt, context, self))
        except StepFailure as stop:
            self._as_raised = stop.code, stop.failure.reason, stop.failure.advice
            self._steps.append(context.step)
            raise
        self._steps.append(context.step)
        return True

    async def before_input(self, context: StepContext, found: Found) -> None:
        if context.step.is_gesture or context.step.enters_value:
            self._on_press(found)

    async def let_writes_land(self) -> None:
        with trio.move_on_after(_LANDING_SECONDS):
            await self._session.let_writes_land()

    async def end(self, stop: StepFailure | None = None) -> str | None:
        """Returns the folder of the failure's bundle."""
        result = self._job.result
        result.status, result.failure = (stop.status, stop.failure) if stop else ("done", None)
        result.replay_end_url, result.seconds = self._tab.url, time.monotonic() - self._began
        with trio.CancelScope(shield=True):
            async with self._open:
                for keeper in self.evidence:
                    keeper.describe_as(self._as_recipe())
                with contextlib.suppress(BrowserError):
                    await self._session.end()
        return result.bundle

    def _as_recipe(self) -> Recipe:
        steps = [attrs.evolve(step, commit=None, timeout_ms=None) for step in self._steps]
        if origin_of(self._began_at) and not (steps and isinstance(steps[0], Navigate)):
            steps.insert(0, Navigate(url=templates.literal(self._began_at), id="opening"))
        params = (_SECRET_PARAM,) if SECRET in names_used(*steps) else ()
        origins = tuple(sorted({origin_of(frame.url) for frame in self._tab.frames.values()} - {""}))
        return attrs.evolve(_RECIPE, steps=tuple(steps), params=params, origins=origins)
