"""Takes a run's steps one at a time, so that it can pause between them, try one again and go on with new ones.

The debugger, `heal`'s refused form and the panel's way to a step are each a `Stepper`. A pause is outside every
step, so it uses up no deadline, and a step that is tried again starts afresh, with a `Commit` of its own.
"""

from __future__ import annotations

import contextlib
import functools
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

import attrs
import trio

from cdp_replay.cdp.domains import browser as browser_domain
from cdp_replay.compiler.sent_fields import sends_in
from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.effects.outcome import Outcome
from cdp_replay.effects.records import RecordCount
from cdp_replay.effects.request_fields import fields_of
from cdp_replay.errors import BrowserError, StoreError, UsageError
from cdp_replay.healing import amending
from cdp_replay.healing.amending import Amendment, Circumstances, Fitted
from cdp_replay.page import notices
from cdp_replay.player.commit.commit_log import unknown_advice
from cdp_replay.player.failure import NotFound, StepFailure, WrongPlace
from cdp_replay.player.plugins.broken_step import NotHealed, refuses_the_form, retargeted
from cdp_replay.player.plugins.by_hand import RecordedByHand, left_to_a_person
from cdp_replay.player.plugins.debugging.form_entries import FormEntries, locate
from cdp_replay.player.plugins.debugging.held_writes import HeldWrites
from cdp_replay.player.scope import Scope
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step import location
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe import addresses
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.origins import origins_of
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.plan import numbered_steps
from cdp_replay.recipe.steps import Call, ForEach, Step, TargetedStep
from cdp_replay.remedies import Remedy
from cdp_replay.result import Fact, StepResult

RecipeChange = Callable[[Recipe], Recipe]


@attrs.define
class Position:
    """Where a run stands: before a step, or after its last."""

    step: Step | None
    scope: Scope
    number: int
    label: str
    """Its number in the plan, as `3.1` inside a loop or a call."""
    prefix: str
    """Of the ids of a called recipe's steps."""
    failure: StepFailure | None = None
    may_retry: bool = True
    """The step is known to have stored nothing."""
    is_amended: bool = False
    element: int = 0
    """Its target, when that was last seen."""
    inputs_before: int = 0
    errors: Sequence[str] = ()
    """What a refused form says."""

    @property
    def is_refused(self) -> bool:
        """It was to send a form or to go on from one, and the page wants more in it first."""
        step, failure = self.step, self.failure
        if not (step and failure and self.may_retry):
            return False
        is_stuck = failure.blames_fields and step.is_gesture and not isinstance(failure, NotFound | WrongPlace)
        return is_stuck or refuses_the_form(step, failure)


def plan_of(recipe: Recipe, called: Mapping[str, Recipe], prefix: str = "") -> Iterator[tuple[str, Step]]:
    """Every step with its number, those of called recipes too."""
    for label, step in numbered_steps(recipe.steps, prefix):
        yield label, step
        if isinstance(step, Call):
            yield from plan_of(called[step.id], called, f"{label}.")


def _sends_a_form(step: Step) -> bool:
    """Its answer may empty fields."""
    return step.may_commit or bool(demonstrated_writes(step))


def _leaves_its_page(step: Step) -> bool:
    return step.loads_page or bool(step.verify and not step.enters_value and (step.verify.loads or step.verify.url))


class Stepper(Plugin):
    """It lasts through all the sessions of a run."""

    session: Session
    writes: HeldWrites
    _entries: FormEntries

    def __init__(self) -> None:
        self._amendments: dict[Path | None, list[Fitted]] = defaultdict(list)
        self._applied = WeakKeyDictionary[object, int]()
        self._stand_ins: dict[tuple[Path | None, str], list[str]] = {}
        """The run goes through the steps that it began with. For each, the ids of those that stand there now."""
        self._around: list[Position] = []
        """The loops and calls that are under way."""
        self._contexts: dict[str, StepContext] = {}
        self._done_by_hand: set[str] = set()
        self._to_prove: set[str] = set()
        self._tried: set[str] = set()
        self._unchecked: dict[Path | None, list[Step]] = defaultdict(list)
        """New steps whose values no commit is yet held to."""
        self._shifted: dict[Path | None, dict[str, Target]] = defaultdict(dict)
        """Fresh fingerprints for the steps whose controls have a new field beside them."""
        self._last_id = ""
        self._is_over = self._has_paused = False

    # What a subclass decides. Each returns for the run to go on, or raises what `ending` gives.

    async def before(self, position: Position) -> None:
        """The step is next."""

    async def after_failure(self, position: Position) -> None:
        """To return is to try the step again."""
        raise self.ending(position)

    def save(self, path: Path | None, change: RecipeChange, reason: str) -> str:
        """Returns what became of the change, in words. A UsageError or a StoreError says that it cannot be made."""
        raise UsageError("This run changes no recipe.")

    # What it works with.

    def plan(self, scope: Scope) -> list[tuple[str, Step]]:
        """As it is now."""
        calls = (each.step.id for each in self._around if isinstance(each.step, Call))
        called = {call: callee.recipe for call, callee in scope.callees.items()}
        called |= {call: inner.recipe for call, inner in zip(calls, scope.stack[1:], strict=False)}
        return list(plan_of(scope.stack[0].recipe, called))

    @property
    def loop_label(self) -> str:
        """The number of the innermost loop that is under way, if any is."""
        return next((each.label for each in reversed(self._around) if isinstance(each.step, ForEach)), "")

    def context_of(self, position: Position) -> StepContext | None:
        """To look at the page as the step would."""
        return self.session.context_for(position.step, position.scope, position.number) if position.step else None

    async def target_of(self, position: Position) -> Found | None:
        step, pages = position.step, self.session.tabs.pages
        if step and step.tab and step.tab <= len(pages) and not pages[step.tab - 1].gone:
            self.session.tab.switch_to(pages[step.tab - 1])
        self.session.tab.leave_if_closed()
        found = await locate(context) if (context := self.context_of(position)) else None
        position.element = found.ref if found else position.element
        return found

    @contextlib.asynccontextmanager
    async def paused(self, position: Position) -> AsyncIterator[None]:
        """The tabs are the person's, and their writes are held."""
        was_read = position.failure and position.step and _sends_a_form(position.step)
        if not (was_read or self._has_paused):
            await self._entries.read()
        self._has_paused = True
        async with self.writes.holding(position.scope):
            with left_to_a_person(self.session):
                yield
        if self.writes.escaped:
            raise self.ending(position)

    def ending(self, position: Position, how: str = "The run was stopped") -> StepFailure:
        """What to raise for the run to end here."""
        self._is_over, commits = True, self.session.commits
        if commit := self.writes.escaped:
            self.writes.escaped = None
            return self._unknown_write(commit, position)
        if position.failure:
            return position.failure
        stop = StepFailure("stopped", f"{how} before step {position.label}.", advice="Nothing was stored.")
        stop.failure.step = position.number
        if commits.has_persisted:
            stop.failure.advice = f"Part of it is stored. Go on with {Remedy.RESUME}, or repeat it with {Remedy.AGAIN}."
        return stop

    def why_not_record(self, position: Position) -> str:
        if position.step and all(step.id != position.step.id for step in position.scope.recipe.all_steps()):
            return "This step is the run's own, and not in the recipe."
        if position.scope.rows:
            return "This loop works in every row of a form, which one row cannot show. Record the task again."
        return "" if position.may_retry else "The step may have stored something, so the run cannot go on."

    def amend(self, position: Position, recorded: RecordedByHand, replaced: Sequence[Step] = ()) -> list[str]:
        """Save what was recorded, and have the run go on with it. Gives what to tell the person."""
        scope, step = position.scope, position.step
        fitted = amending.fitted(recorded.compiled(), self._circumstances(position, recorded, replaced))
        amendment, where = fitted.amendment, "in place of" if replaced else "before"
        reason = f"recorded {where} step {position.label}" if step else "recorded after the last step"
        saved = self.save(scope.path, amendment.applied_to, reason)
        for param in amendment.params:
            if param.is_secret:
                self.session.report.redactor.add(param.name, fitted.values[param.name])
        self._amendments[scope.path].append(fitted)
        self._unchecked[scope.path] += amendment.steps
        self._catch_up(scope, position.prefix)
        self._splice(scope.path, amendment)
        ids = [position.prefix + each.id for each in amendment.steps]
        self._done_by_hand, self._to_prove = set(ids[: fitted.done]), set(ids[fitted.done :][: fitted.proved])
        self._done_by_hand |= {step.id} if step and fitted.has_taken_anchor else set()
        if fitted.has_taken_anchor or any(map(_leaves_its_page, amendment.steps[: fitted.done])):
            self._entries.forget()
        position.is_amended = True
        if sent := next((each for each in amendment.steps[: fitted.done] if each.commit), None):
            self.writes.escaped = attrs.evolve(sent, id=position.prefix + sent.id)  # By a GET or over a socket.
        added = ", ".join(param.name for param in amendment.params)
        return [saved + (f" New parameter: {added}." if added else ""), *dict.fromkeys(fitted.notes)]

    # The plugin.

    async def opened(self, session: Session) -> None:
        self.session, self.writes, self._entries = session, HeldWrites(session), FormEntries(session)
        self._last_id, self._is_over = "", False

    async def skips(self, context: StepContext) -> bool:
        self._contexts[context.step.id] = context
        context.follows_a_try = context.step.id in self._tried
        return False

    async def before_input(self, context: StepContext, found: Found) -> None:
        step, path = context.step, context.scope.path
        if not (found.found_by == "relocated" and self._unchecked[path] and isinstance(step, TargetedStep)):
            return
        if step.target and not step.in_row and context.fill(step.target.name) == found.target.name:
            with contextlib.suppress(NotHealed):
                fresh = (await retargeted(context, step, found.ref)).target
                self._shifted[path][step.id.removeprefix(self._prefix)] = fresh or step.target

    async def steps_through(self, step: Step, scope: Scope, number: int) -> StepResult:
        if not self._last_id:
            self._last_id = scope.recipe.steps[-1].id
            await self._fit_window()
        prefix, own = self._prefix, step.id.removeprefix(self._prefix)
        self._catch_up(scope, prefix)
        ids, place = self._stand_ins.setdefault((scope.path, own), [own]), 0
        result = StepResult(number, step.id, step.action, step.intent, status="skipped")
        is_last = not self._around and step.id == self._last_id
        while place < len(ids) + is_last:
            position = self._position(step, prefix + ids[place] if place < len(ids) else None, scope, number, prefix)
            result = await self._take(position) or result
            place += not position.is_amended
        return result

    @property
    def _prefix(self) -> str:
        return next((f"{each.step.id}/" for each in reversed(self._around) if isinstance(each.step, Call)), "")

    def _position(self, given: Step, step_id: str | None, scope: Scope, number: int, prefix: str) -> Position:
        if step_id is None:
            return Position(None, scope, len(scope.recipe.steps), "", prefix)
        outer = self._around[-1].label if self._around else str(number)
        label, step = next(((n, each) for n, each in self.plan(scope) if each.id == step_id), (outer, given))
        # A loop keeps the steps that it began with, since each of those brings what stands for it.
        step = given if step.runs_steps else step
        return Position(step, scope, int(label.partition(".")[0]), label, prefix)

    async def _take(self, position: Position) -> StepResult | None:
        step, scope = position.step, position.scope
        if step and step.id in self._done_by_hand:
            self._done_by_hand.remove(step.id)
            self._entries.note_step(step, scope, position.number)
            return None
        if step and step.id in self._to_prove:
            self._to_prove.remove(step.id)
        else:
            await self.before(position)
        while step and not position.is_amended:
            rules, tries = len(self.session.commits.rules), self.session.commits.tries
            try:
                return await self._perform(step, position)
            except StepFailure as failure:
                if not self._may_pause_at(failure):
                    raise
                self._take_stock(step, position, failure)
                if position.may_retry:
                    await self._make_ready(step, position, rules, has_tried=self.session.commits.tries > tries)
            await self.after_failure(position)
            if not position.may_retry:
                raise self.ending(position)
            self._set_aside(position)
        return None

    async def _perform(self, step: Step, position: Position) -> StepResult:
        session, scope, rules = self.session, position.scope, len(self.session.commits.rules)
        self._contexts.pop(step.id, None)
        position.inputs_before = session.inputs_sent
        if self.writes.escaped:
            raise self.ending(position)
        if step.may_commit and not (session.commits.claim or session.options.dry_run or session.options.from_har):
            self._is_over, advice = True, "It is saved. Run the recipe again."
            raise StepFailure("stopped", "The recipe had no commit when this run began.", advice=advice)
        if self._has_paused:
            await self._entries.restore()
            self._has_paused = False
        if _sends_a_form(step):
            await self._entries.read()
        self._around += [position] * step.runs_steps
        try:
            result = await session.perform_once(step, scope, position.number)
        finally:
            del self._around[len(self._around) - step.runs_steps :]
        context = self._contexts[step.id]
        if step.id in self._tried:
            self._tried.remove(step.id)
            await self._lift_rules(rules)  # They let each write out once, and a loop has further rounds.
            context.memory.later_pages.pop(step.page, None)
        if result.effect_persisted.holds:
            self._learn_from_commit(context, position)
        has_moved = context.activity.has_loaded() or (result.url_before != result.url_after and not step.enters_value)
        if result.effect_persisted.holds or has_moved or (step.signs_in and not step.enters_value):
            self._entries.forget()
        elif result.status == "done":
            self._entries.note_step(step, scope, position.number)
        return result

    def _may_pause_at(self, failure: StepFailure) -> bool:
        """Not where the run has a way of its own: it signs in anew, or skips an optional loop that could not begin."""
        session = self.session
        is_skipped = isinstance(failure, NotFound | WrongPlace) and any(
            each.step and each.step.optional and each.inputs_before == session.inputs_sent for each in self._around
        )
        is_gone = not session.tabs.open_pages or session.tab.living_page.gone
        return not (self._is_over or is_gone or is_skipped or failure.code == "signed_out")

    def _take_stock(self, step: Step, position: Position, failure: StepFailure) -> None:
        session, context = self.session, self._contexts.get(step.id)
        position.failure, position.may_retry = failure, not session.commits.has_unknown
        if step.runs_steps:
            position.may_retry &= session.inputs_sent == position.inputs_before
        elif context:
            stored = context.result.effect_persisted
            has_written = context.commit.may_have_written(by_socket=step.may_commit)
            position.may_retry &= stored.holds is False or (stored == Fact() and not has_written)
        position.may_retry &= failure.code != "sign_in_refused"  # Another try could lock the account.
        session.tab.clear_interruption()

    async def _make_ready(self, step: Step, position: Position, rules: int, *, has_tried: bool) -> None:
        """For another try of a step that has stored nothing."""
        if has_tried:
            await self.writes.hold_until_next_commit(position.scope)
            await self._lift_rules(rules)
            self._tried.add(step.id)
        if position.is_refused and (context := self._contexts.get(step.id)):
            with trio.move_on_after(context.clock.seconds), contextlib.suppress(BrowserError):
                position.errors = (await notices.read(context.frame))["messages"]
            if step.page and context.activity.navigations:  # The form came back at the address that it posts to.
                context.memory.later_pages[step.page] = context.frame.url
            with contextlib.suppress(StepFailure):  # It is tried again before the commit, where it counts.
                await self._entries.restore()

    def _set_aside(self, position: Position) -> None:
        """A result lists the try that counts. The log and the ledger have the others."""
        report, failure, position.failure = self.session.report, position.failure, None
        report.result.steps[:] = [each for each in report.result.steps if each.status != "failed"]
        if failure and failure.code != "needs_yes":
            report.warn(f"Step {position.label} failed at first: {failure.failure.reason.rstrip('.')}.")

    async def _lift_rules(self, kept: int) -> None:
        rules = self.session.commits.rules
        while rules[kept:]:
            await self.session.gate.remove(rules.pop())

    def _unknown_write(self, commit: Step, position: Position) -> StepFailure:
        context = self.session.context_for(commit, position.scope, position.number)
        reason = f"A write that cannot be held back left while the run was paused ({context.result.intent})."
        stop = StepFailure("write_unknown", reason, advice=unknown_advice())
        stop.status, stop.failure.step, log = "unknown", position.number, self.session.commits
        try:
            log.settle(context, log.intend(context, RecordCount()), Outcome("unknown", reason), is_confirmed=False)
        except StoreError as error:
            self.session.report.warn(f"The ledger does not know of that write. {error}")
        return stop

    def _circumstances(self, position: Position, recorded: RecordedByHand, replaced: Sequence[Step]) -> Circumstances:
        scope, step, origin = position.scope, position.step, addresses.origin_of(recorded.url)
        return Circumstances(
            recipe=scope.recipe,
            values=scope.values,
            anchor=step,
            replaced=replaced,
            prefix=position.prefix,
            element=position.element,
            is_at_its_page=position.is_refused or bool(step and location.is_like(scope, step.page, recorded.url)),
            is_its_page=lambda url: (
                url == recorded.url or not (step and step.page) or addresses.matches(step.page, url, scope.home)
            ),
            is_refused=position.is_refused,
            errors=position.errors,
            origin="" if origin == addresses.origin_of(scope.home) else origin,
            entered=self._entries.steps,
            commits=[commit for commit, _ in self.writes.commits()],
            held=self.writes.held,
            reads=self.writes.reads,
            fits=scope.fits,
            typed=recorded.typed,
        )

    def _catch_up(self, scope: Scope, prefix: str) -> None:
        """A recipe that is called again, or a run that starts over, begins as the file was."""
        amendments = self._amendments[scope.path]
        for fitted in amendments[self._applied.get(scope.bindings, 0) :]:
            scope.amend(fitted.amendment.applied_to(scope.recipe, prefix), fitted.values)
            self.session.tab.expect(origins_of(scope.recipe, scope.home))
            self.session.traffic.learn(scope)
        self._applied[scope.bindings] = len(amendments)

    def _splice(self, path: Path | None, amendment: Amendment) -> None:
        new = [step.id for step in amendment.steps]
        if not amendment.anchor:
            self._stand_ins[path, self._last_id] += new
            return
        lists = [ids for (own, _), ids in self._stand_ins.items() if own == path]
        for name in amendment.replaced[1:]:
            next((ids for ids in lists if name in ids), [name]).remove(name)
            self._stand_ins.setdefault((path, name), [])
        ids = next(ids for ids in lists if amendment.anchor in ids)
        place = ids.index(amendment.anchor)
        ids[place : place + bool(amendment.replaced)] = new

    def _learn_from_commit(self, context: StepContext, position: Position) -> None:
        """Only now that a write has been accepted is it known which of its fields carry the new values."""
        scope, commit = position.scope, context.step.id.removeprefix(position.prefix)
        steps, targets = self._unchecked.pop(scope.path, []), self._shifted.pop(scope.path, {})
        plain = {name: value for name, value in scope.values.items() if name not in scope.secrets}
        sends = []
        for shown in context.demonstrated if steps else ():
            known = {sent.value for sent in shown.sends}
            for write in context.like(shown)[-1:]:
                found = sends_in(fields_of(write.url, write.body), steps, plain, context.memory.spellings)
                sends += [(shown, sent) for sent in found if sent.value not in known]
        if sends or targets:
            change = functools.partial(amending.as_committed, commit=commit, sends=sends, targets=targets)
            try:
                self.save(scope.path, change, f"step {position.label} follows the new steps")
            except (StoreError, UsageError) as error:
                context.report.warn(f"Step {position.label} will not check the new values. {error}")

    async def _fit_window(self) -> None:
        """A page keeps the recipe's size whatever its window's, and a person must be able to reach all of it."""
        browser, size = self.session.browser, self.session.tabs.settings.viewport
        if size and browser.launched and not browser.headless:
            root = self.session.tabs.root
            with contextlib.suppress(BrowserError):
                window = await root.send(browser_domain.get_window_for_target(target_id=self.session.tab.page.id))
                await root.send(
                    browser_domain.set_contents_size(window_id=window["windowId"], width=size[0], height=size[1])
                )
