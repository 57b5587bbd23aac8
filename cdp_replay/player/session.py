"""The one driver of a group of tabs. Replays, agents and healing all carry out their steps through it."""

from __future__ import annotations

import contextlib
import weakref
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, Final, TypeVar

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.tabs import Tabs
from cdp_replay.errors import BrowserError, StoreError, UsageError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.matching import counterparts
from cdp_replay.page import deferred
from cdp_replay.page.notices import Notice
from cdp_replay.player.actions import act
from cdp_replay.player.active_tab import ActiveTab
from cdp_replay.player.activity import Activity
from cdp_replay.player.commit.commit_log import CommitLog, unknown_advice
from cdp_replay.player.commit.consent import confirm_plain_commit
from cdp_replay.player.commit.driver import CommitDriver, CommitServices
from cdp_replay.player.commit.dry_run import DryRun
from cdp_replay.player.commit.gate import WriteGate
from cdp_replay.player.commit.record_check import RecordReader
from cdp_replay.player.dialogs import Dialogs
from cdp_replay.player.failure import NotFound, StepFailure, WrongPlace, browser_failed
from cdp_replay.player.options import Options
from cdp_replay.player.reporter import Reporter
from cdp_replay.player.scope import Scope
from cdp_replay.player.step import conditions, location, other_values, secret_values
from cdp_replay.player.step.context import Found, PersonAtBrowser, Pin, Services, StepContext
from cdp_replay.player.step.diagnose import diagnose
from cdp_replay.player.step.page_messages import noting_messages
from cdp_replay.player.traffic import Traffic
from cdp_replay.recipe import plan
from cdp_replay.recipe.origins import origins_of
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Navigate, Step
from cdp_replay.remedies import Remedy
from cdp_replay.result import Result, StepResult
from cdp_replay.store.claims import EffectClaim

_Plugin = TypeVar("_Plugin", bound="Plugin")


class Plugin:
    """Follows a session, and may step in when a step breaks. Each hook does nothing until it is overridden."""

    async def opened(self, session: Session) -> None:
        """The session's group of tabs exists, and the first is not open yet."""

    async def steps_through(self, step: Step, scope: Scope, number: int) -> StepResult | None:
        """A result if the plugin has seen to the whole step, by `perform_once` as often as it likes."""
        return None

    async def skips(self, context: StepContext) -> bool:
        """True if the step is not called for. Its tab need not be there."""
        return False

    async def step_started(self, context: StepContext) -> None:
        """Nothing has been looked for yet."""

    async def takes_step(self, context: StepContext) -> bool:
        """True if the plugin has carried the step out, in place of its action."""
        return False

    async def before_input(self, context: StepContext, found: Found) -> None:
        """The target is ready and in view. A step that is tried again comes here again."""

    async def recovers(self, context: StepContext, failure: StepFailure) -> bool:
        """The step's action has failed. True if the plugin has carried the step out after all."""
        return False

    async def step_finished(self, context: StepContext) -> None:
        """The step is done or skipped. One that fails leads to `ended` instead."""

    async def opened_beside(self, tabs: Tabs) -> None:
        """The session has further tabs for a moment, to read a record in. None of them is open yet."""

    async def closing_beside(self, tabs: Tabs) -> None:
        """The record has been read, and its tabs are about to close."""

    async def ended(self, session: Session) -> None:
        """The result has its status, and the tabs are still open."""

    def logged(self, kind: str, data: Mapping[str, Any]) -> None:
        """Something worth a line in a log. `data` may hold secrets."""


class Session:
    def __init__(
        self,
        browser: Browser,
        tabs: Tabs,
        options: Options,
        result: Result,
        redactor: Redactor,
        *,
        plugins: Sequence[Plugin] = (),
        person: PersonAtBrowser | None = None,
        claim: EffectClaim | None = None,
    ) -> None:
        self.browser: Final = browser
        self.tabs: Final = tabs
        self.options: Final = options
        self.tab: Final = ActiveTab(tabs)
        self.report: Final = Reporter(result, redactor, options.on_progress, self._log)
        self.traffic: Final = Traffic(tabs.until)
        self.dialogs: Final = Dialogs(self.tab, self.report)
        self.gate: Final = WriteGate(browser, self.tab, self.traffic)
        self.records: Final = RecordReader(browser, self._tabs_beside, self.traffic, options, self.report)
        self._plugins = tuple(plugins)
        dry_run = DryRun() if options.dry_run else None
        self._commits = CommitServices(self.gate, CommitLog(claim), self.records, dry_run)
        self._services = Services(
            self, options, self.tab, self.traffic, self.dialogs, self.report, person, self._guard_for
        )
        self._activity = Activity()
        self._credited: StepContext | None = None
        self._inputs_sent = 0
        self._entered = weakref.WeakSet[object]()
        tabs.subscribe(self._on_event)

    @property
    def commits(self) -> CommitLog:
        return self._commits.log

    @property
    def inputs_sent(self) -> int:
        return self._inputs_sent

    def plugin_of(self, kind: type[_Plugin]) -> _Plugin:
        return next(plugin for plugin in self._plugins if isinstance(plugin, kind))

    async def open(self) -> None:
        for plugin in self._plugins:
            await plugin.opened(self)
        self.tab.switch_to(page := await self.tabs.first_page())
        if (document := self.tabs.documents.get(page.id)) and document.method == "POST":
            self.traffic.note_posted(page.main)
        if dry_run := self._commits.dry_run:
            # Before the first page loads: the browser does not intercept for workers that are already running.
            await self.gate.add(dry_run.rule, is_browser_wide=True)

    def enter(self, scope: Scope) -> None:
        """Get to know a recipe's origins and its background. `perform` does this too."""
        if scope.bindings not in self._entered:  # The scopes of a loop's items share them with the recipe's.
            self._entered.add(scope.bindings)
            self.tab.expect(origins_of(scope.recipe, scope.home))
            self.traffic.learn(scope)
            if not self.options.dry_run and any(step.is_marked for step in scope.recipe.all_steps()):
                self.gate.connections.expect_writes()

    async def perform(
        self, step: Step, scope: Scope, number: int, *, pins: Mapping[Target, Pin] | None = None
    ) -> StepResult:
        """Carry out one step. A `StepFailure` that it raises says at which, and what the page showed."""
        for plugin in self._plugins:
            if result := await plugin.steps_through(step, scope, number):
                return result
        return await self.perform_once(step, scope, number, pins=pins)

    def context_for(
        self, step: Step, scope: Scope, number: int, *, pins: Mapping[Target, Pin] | None = None
    ) -> StepContext:
        intent = counterparts.reworded(plan.describe_step(step), step.fingerprint, self._services.memory.counterparts)
        result = StepResult(number, step.id, step.action, scope.as_shown(intent), url_before=self.tab.page.url)
        return StepContext(self._services, step, scope, result, pins=pins)

    async def perform_once(
        self, step: Step, scope: Scope, number: int, *, pins: Mapping[Target, Pin] | None = None
    ) -> StepResult:
        """`perform`, with no plugin to conduct it."""
        self.enter(scope)
        context, began = self.context_for(step, scope, number, pins=pins), trio.current_time()
        result = context.result
        self.report.started(result, len(scope.recipe.steps))
        try:
            with noting_messages(context) as said:
                await self._within_deadline(context)
        except StepFailure as failure:
            if not await self._took_effect(context, failure, said):
                raise
        except KeyboardInterrupt:
            await context.commit.wind_down()
            raise
        except trio.Cancelled:
            if self.options.settle_on_cancel:
                with trio.CancelScope(shield=True):
                    await context.commit.wind_down()
            raise
        finally:
            self.tabs.interception.stop_reading_answers()
            self.gate.connections.end()
            context.line_watch.stop()
            result.url_after, result.seconds = self.tab.page.url, trio.current_time() - began
            if result.status != "running":
                self.report.finished(result, len(scope.recipe.steps))
        return result

    async def attempt(self, context: StepContext, *, without: Plugin | None = None) -> None:
        """Take a step's action, and give the plugins their chance if it fails."""
        plugins = [plugin for plugin in self._plugins if plugin is not without]
        try:
            for plugin in plugins:
                if await plugin.takes_step(context):
                    return
            await act(context)
        except StepFailure as failure:
            for plugin in plugins:
                if await plugin.recovers(context, failure):
                    return
            raise

    async def perform_within(self, context: StepContext, step: Step) -> StepContext:
        """Carry out a step that is not in the recipe, as part of one that is, and on its clock."""
        result = context.result if step.id == context.step.id else attrs.evolve(context.result)
        context.clock.allow_another_try()
        inner = StepContext(self._services, step, context.scope, result, within=context)
        try:
            await act(inner)
        except StepFailure:
            await inner.commit.abandon()
            raise
        finally:
            inner.line_watch.stop()
        return inner

    async def begin_anew(self, claim: EffectClaim | None) -> None:
        """For a caller that goes on after a failure: clear what that left, and put the next commits under `claim`."""
        self.tab.clear_interruption()
        for rule in self.commits.rules:
            await self.gate.remove(rule)
        self._commits = attrs.evolve(self._commits, log=CommitLog(claim))

    async def let_writes_land(self) -> None:
        """Closing a tab cancels its requests, and a write that is cut off has an unknown outcome."""

        def is_clear() -> bool:
            in_flight = self.tabs.network.in_flight.values()
            return not any(exchange.status is None and self.traffic.is_write(exchange) for exchange in in_flight)

        if not self.commits.has_unknown:
            await self.tabs.until(is_clear, self.options.answer_timeout)

    async def end(self) -> None:
        """Call this once the result has its status."""
        for plugin in self._plugins:
            await plugin.ended(self)
        await self.gate.close_pages()

    # The rest of what a step asks of its `Runner`.

    async def announce_input(self, context: StepContext, found: Found) -> None:
        for plugin in self._plugins:
            await plugin.before_input(context, found)

    def credit_activity_to(self, context: StepContext) -> None:
        self._activity, self._credited = context.activity, context

    def count_input(self) -> None:
        self._inputs_sent += 1

    async def _within_deadline(self, context: StepContext) -> None:
        try:
            with context.clock.hard_deadline():
                await self._run_step(context)
        except BrowserError as error:
            raise self.tab.interruption or browser_failed(error) from None
        except (UsageError, StoreError) as error:
            raise StepFailure("bad_input", str(error)) from None

    async def _run_step(self, context: StepContext) -> None:
        step, result = context.step, context.result
        if not (step.has_target or step.runs_steps or isinstance(step, Navigate)):
            self.credit_activity_to(context)
        is_skipped = any([await plugin.skips(context) for plugin in self._plugins])
        if not is_skipped:
            await location.enter_tab(context)
        for plugin in self._plugins:
            await plugin.step_started(context)
        inputs_before = self._inputs_sent
        try:
            if is_called_for := not is_skipped and await conditions.let_step_run(context):
                await secret_values.supply(context)
            if is_called_for and not await other_values.is_left_empty(context):
                await confirm_plain_commit(context)
                context.clock.restart()
                await self.attempt(context)
                result.status = "done"
            else:
                result.status = "skipped"
        except (NotFound, WrongPlace):
            if not step.optional or (step.runs_steps and self._inputs_sent != inputs_before):
                raise
            result.status = "skipped"
            for inner in self.report.steps_since(result):
                inner.status = "skipped" if inner.status == "failed" else inner.status
        for plugin in self._plugins:
            await plugin.step_finished(context)

    async def _took_effect(self, context: StepContext, stop: StepFailure, said: Sequence[Notice]) -> bool:
        """Settle a failed step's commit. Unless its record shows that it worked, complete the account of it."""
        result, is_own = context.result, stop.failure.step is None  # Otherwise it is of a step inside this one.
        if is_own and await context.commit.abandon():
            result.status = "done"
            self.tab.clear_interruption()
            self.report.warn(f"Step {result.number} took effect, although {stop}.")
            return True
        result.status = "failed"
        if is_own:
            await diagnose(context, stop, said)
            if self.commits.has_unknown:
                stop.status, stop.failure.advice = "unknown", unknown_advice()
            elif self.commits.has_persisted:
                stop.failure.advice = (
                    "Part of this run has been stored, so it will not start again by itself. "
                    f"Go on with {Remedy.RESUME}, or repeat all of it with {Remedy.AGAIN}."
                )
        return False

    def _guard_for(self, context: StepContext) -> CommitDriver:
        return CommitDriver(self._commits, context)

    @contextlib.asynccontextmanager
    async def _tabs_beside(self) -> AsyncIterator[Tabs]:
        async with self.browser.tabs_beside(self.tabs) as aside:
            for plugin in self._plugins:
                await plugin.opened_beside(aside)
            yield aside
            for plugin in self._plugins:
                await plugin.closing_beside(aside)

    def _log(self, kind: str, data: Mapping[str, Any]) -> None:
        for plugin in self._plugins:
            plugin.logged(kind, data)

    def _on_event(self, event: events.TabEvent) -> None:
        self.traffic.note(event)
        self._activity.note(event)
        if isinstance(event, events.DialogOpened):
            self.dialogs.answer(event)
        elif isinstance(event, events.RequestKept) and self._credited:
            from cdp_replay.player.commit import routed_writes  # Only a program has routes.

            routed_writes.note(self._credited, event)
        elif isinstance(event, events.SessionAttached):
            deferred.send_at_once(self.tabs, event, is_dry_run=self.options.dry_run)
        elif isinstance(event, events.PageClosed) and event.page.gone != "closed":
            is_crash, why = event.page.gone == "crashed", self.browser.connection.reason
            what = "the tab crashed" if is_crash else f"the browser went away: {why}"
            self.tab.interrupt(StepFailure("browser_error", what, advice="Replay again."))
