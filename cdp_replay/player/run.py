"""One run of a recipe in its tabs: the state that its steps share, and the frame around each step."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.errors import BrowserError, StoreError, UsageError
from cdp_replay.player import conditions, decisive, failures, marks, places
from cdp_replay.player.actions import COMPOUND
from cdp_replay.player.activity import Activity
from cdp_replay.player.commits import Commits
from cdp_replay.player.dialogs import Dialogs
from cdp_replay.player.handover import Handover
from cdp_replay.player.heal import Healing
from cdp_replay.player.job import Job
from cdp_replay.player.observer import Observer
from cdp_replay.player.outputs import Bindings
from cdp_replay.player.stop import NotFound, Stop
from cdp_replay.player.traffic import Traffic
from cdp_replay.player.turn import Turn
from cdp_replay.recipe import plan, templates
from cdp_replay.recipe.model import GESTURES, Step, Target
from cdp_replay.result import Progress, StepResult

if TYPE_CHECKING:
    from cdp_replay.player.finding import Found
    from cdp_replay.store.effects import EffectClaim

SCRIPTS = ("act_wait", "act_ready", "act_guard", "act_fields", "entries", "act")
"""The page scripts that a run's tabs need."""

_MOST_WARNINGS = 100


class Run:
    page: Page
    """The tab that steps act in. Set by `open`."""

    def __init__(
        self, job: Job, browser: Browser, tabs: Tabs, claim: EffectClaim | None, observers: Sequence[Observer] = ()
    ) -> None:
        self.job, self.browser, self.tabs, self.observers = job, browser, tabs, list(observers)
        self.recipe, self.options, self.result, self.redactor = job.recipe, job.options, job.result, job.redactor
        self.values = dict(job.values)
        """What templates are filled from: the parameters, then outputs and created ids as they come."""
        self.bindings = Bindings()
        self.item = ""
        """The loop item that the ledger knows the current step by."""
        self.deeds = 0
        """Counts what makes a loop or a call too far along to be skipped: inputs that act, and items taken up."""
        self.home = places.home_of(job.recipe, self.values)
        self.origins = places.origins_of(job.recipe, self.home)
        self.demonstrated = {param.name: param.default for param in job.recipe.params if param.default is not None}
        self.has_new_inputs = any(self.values[name] != default for name, default in self.demonstrated.items())
        self.decisive = decisive.decisive_step(job.recipe)
        self.traffic = Traffic(tabs, self.home, job.recipe, self.values)
        self.dialogs, self.commits, self.handover = Dialogs(self), Commits(self, claim), Handover(self)
        self.healing = Healing(job)
        self.observers.insert(0, self.healing)
        self.cleanup = contextlib.AsyncExitStack()
        """Undone when the run ends, once its tabs can send no more."""
        self.interruption: Stop | None = None
        self.waived: list[str] = []
        self.pins: dict[Target | None, Callable[[Turn], Awaitable[Found]]] = {}
        """Targets that stand for one very element, as an agent's do, with what finds it in place of the matcher."""
        self.slow_document: tuple[Frame, int] | None = None
        self._activity = Activity()
        tabs.subscribe(self._on_event)

    async def open(self) -> None:
        for observer in self.observers:
            await observer.opened(self)
        self.page = await self.tabs.open()
        if self.commits.dry_run:
            await self.commits.dry_run.start()

    async def perform(self, step: Step, number: int) -> StepResult:
        """Carry out one step. A `Stop` that it raises says at which, and what the page showed."""
        result = StepResult(number, step.id, step.action, self._intent(step), url_before=self.page.url)
        turn, began = Turn(self, step, result), trio.current_time()
        self.result.steps.append(result)
        self._report("started", result)
        try:
            await self._within_deadline(turn)
        except Stop as stop:
            if stop.failure.step is None and await self.commits.abandon(turn):
                result.status, self.interruption = "done", None
                self.warn(f"Step {number} took effect, although {stop}.")
                return result
            result.status = "failed"
            if stop.failure.step is None:
                await failures.explain(turn, stop)
            raise
        except KeyboardInterrupt:
            await self.commits.wind_down(turn)
            raise
        except trio.Cancelled:
            if self.options.settle_on_cancel:
                with trio.CancelScope(shield=True):
                    await self.commits.wind_down(turn)
            raise
        finally:
            result.url_after, result.seconds = self.page.url, trio.current_time() - began
            if result.status != "running":
                self._report("finished", result)
        return result

    def begin_input(self, turn: Turn, page_report: Mapping[str, Any] | None = None) -> None:
        """From here on, what happens is this step's doing."""
        self._activity = turn.activity
        self.dialogs.expect(turn)
        if turn.step.action != "navigate":
            self.traffic.note_input()
        if turn.step.action in (*GESTURES, "type") or marks.is_marked(turn.step):
            self.deeds += 1
        if page_report:
            turn.input_at, turn.changes_before = page_report["now"], page_report["changes"]
            turn.was_active = page_report.get("isActive", False)

    def bind(self, name: str, value: Any) -> None:
        """Give an output its value. A `file[]` gathers them."""
        declared = next((output for output in self.recipe.outputs if output.name == name), None)
        if declared and declared.type == "file[]":
            self.result.outputs.setdefault(name, []).append(value)
            self.bindings.show(self, name, value)
        elif name:
            self.bindings.bind(self, name, value)

    def living_page(self) -> Page:
        """The current tab or, once it has closed, the one that opened it."""
        page: Page | None = self.page
        while page and page.gone == "closed":
            page = page.opener
        return page or next(reversed(self.tabs.open_pages), self.page)

    def raise_interruption(self) -> None:
        if self.interruption:
            interruption, self.interruption = self.interruption, None
            raise interruption

    def warn(self, message: str) -> None:
        if message not in self.result.warnings and len(self.result.warnings) < _MOST_WARNINGS:
            self.result.warnings.append(message)
            self.log("warning", {"message": message})

    def note(self, turn: Turn, message: str) -> None:
        """Tell whoever is watching of something that happens during a step."""
        self.log("note", {"step": turn.step.id, "message": message})
        self._report("note", turn.result, message)

    def log(self, kind: str, data: Mapping[str, Any]) -> None:
        for observer in self.observers:
            observer.logged(kind, data)

    async def _within_deadline(self, turn: Turn) -> None:
        limit = max(8 * turn.seconds, 2 * self.options.navigation_timeout, 2 * self.options.answer_timeout)
        if turn.step.action not in COMPOUND:
            turn.hard_deadline.deadline = trio.current_time() + limit
        try:
            with turn.hard_deadline:
                await self._act(turn)
                return
        except BrowserError as error:
            raise self.interruption or failures.browser_failed(error) from None
        except (UsageError, StoreError) as error:
            raise Stop(str(error), suspect=None) from None
        raise Stop(f"the browser did not finish it in {limit:g} s", suspect="browser", advice="The page may be stuck.")

    async def _act(self, turn: Turn) -> None:
        step, result = turn.step, turn.result
        if step.action not in ("navigate", *COMPOUND) and not step.has_target:
            self._activity = turn.activity
        await places.enter_tab(turn)
        for observer in self.observers:
            await observer.step_started(turn)
        deeds, position = self.deeds, len(self.result.steps)
        try:
            if step.when is None or await conditions.holds(turn, step.when):
                turn.restart_clock()
                await self.handover.around(turn, self.healing.act)
                result.status = "done"
            else:
                result.status = "skipped"
        except (NotFound, places.WrongPlace):
            if not step.optional or (step.action in COMPOUND and self.deeds != deeds):
                raise
            result.status = "skipped"
            for inner in self.result.steps[position:]:
                inner.status = "skipped" if inner.status == "failed" else inner.status
        for observer in self.observers:
            await observer.step_finished(turn)

    def _intent(self, step: Step) -> str:
        shown = {
            name: templates.literal(value[:60]) for name, value in self.values.items() if name not in self.job.secrets
        }
        return templates.substitute(plan.describe_step(step), shown)

    def _report(self, kind: Literal["started", "finished", "note"], step: StepResult, message: str = "") -> None:
        if self.options.on_progress:
            masked = failures.masked(attrs.evolve(step), self.redactor)
            self.options.on_progress(Progress(kind, masked, len(self.recipe.steps), self.redactor.text(message)))

    def _on_event(self, event: events.TabEvent) -> None:
        self.traffic.note(event)
        self._activity.note(event)
        if isinstance(event, events.DialogOpened):
            self.dialogs.answer(event)
        elif isinstance(event, events.PageClosed) and event.page.gone != "closed":
            is_crash, why = event.page.gone == "crashed", self.browser.connection.reason
            what = "the tab crashed" if is_crash else f"the browser went away: {why}"
            self.interruption = Stop(what, suspect="browser", advice="Replay again.")
