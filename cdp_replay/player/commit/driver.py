"""Drives one step's `Commit`: tells it what the browser does, and carries out its orders."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator, Sequence
from typing import Final

import attrs
import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.effects import commit as machine
from cdp_replay.effects import resending, sign_in_steps
from cdp_replay.effects.commit import Commit, Event, Order, State
from cdp_replay.effects.outcome import Outcome
from cdp_replay.effects.records import Finding, RecordCount
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.errors import BrowserError
from cdp_replay.page import fields, input_guard
from cdp_replay.player.commit import (
    derived_fields,
    get_writes,
    http_answers,
    loop_items,
    page_verdicts,
    retry,
    sending_once,
    socket_writes,
    untouched_check,
)
from cdp_replay.player.commit.commit_log import CommitLog, LoggedCommit
from cdp_replay.player.commit.consent import Consent
from cdp_replay.player.commit.dry_run import DryRun, stops_short_of
from cdp_replay.player.commit.gate import BROWSER_SECONDS, WriteGate
from cdp_replay.player.commit.record_check import RecordReader
from cdp_replay.player.commit.sent_check import SentCheck
from cdp_replay.player.commit.write_watcher import WriteWatcher
from cdp_replay.player.failure import CheckFailed, NotReady, StepFailure
from cdp_replay.player.scope import Scope
from cdp_replay.player.step import challenges
from cdp_replay.player.step.context import Found, Repeat, StepContext
from cdp_replay.recipe.steps import Navigate, Step, Type
from cdp_replay.result import Fact

_PARTING_SECONDS = 5.0
_NEWS_SECONDS = 1.0


@attrs.frozen
class CommitServices:
    """What the commits of a session share."""

    gate: WriteGate
    log: CommitLog
    records: RecordReader
    dry_run: DryRun | None


class CommitDriver:
    """The `CommitGuard` of `step/context.py`, which says what each method is for.

    A step that cannot commit never tells the machine of its input. Its writes are judged, and get no ledger entry.
    """

    def __init__(self, services: CommitServices, context: StepContext) -> None:
        self._services, self._context = services, context
        self._is_decisive = context.scope.caller is None and resending.is_decisive(context.scope.recipe, context.step)
        tries = retry.TRIES if self._is_decisive else 1
        self.commit: Final = Commit(context.demonstrated, tries=tries, values=context.scope.params.values())
        self.watcher: Final = WriteWatcher(context, self.commit, self._tell)
        self._sent = SentCheck(context, self.watcher.calls_of)
        self._consent = Consent(context)
        self._entry: LoggedCommit | None = None
        self._records_before: RecordCount | None = None
        self._accounted: frozenset[Exchange] = frozenset()
        """The writes that had left when the outcome was last written down."""

    # Before the input.

    async def permit(self, found: Found | None) -> bool:
        context, dry_run = self._context, self._services.dry_run
        if context.step.unvetted and not context.step.destructive:
            from cdp_replay.player.commit import vetting  # Most recipes have no step that a model aimed.

            if await vetting.is_destructive(context, found):
                step = context.step
                context.step = attrs.evolve(step, destructive=True, commit=step.commit or None, signs_in=False)
                self._is_decisive = False
                return False
        step = context.step
        if step.is_marked and await challenges.get_past(context, ref=found.ref if found else None):
            return False
        await derived_fields.await_filled(context, found)
        await untouched_check.look(context, found)
        # A dry run needs no yes for a write that it knows it can hold back.
        needs_yes = not (dry_run and (context.demonstrated or stops_short_of(step)))
        if not await self._consent.obtain(found, needs_yes=needs_yes):
            return False
        if dry_run:
            dry_run.before_input(context)
        elif step.may_commit and step.sends_input:
            if await self._count_records():
                return False
            await http_answers.keep_answers(context)
            await sending_once.prepare(self._services.gate.connections, context, found, self._tell)
        return True

    async def intend(self, found: Found | None = None) -> None:
        if found and self._is_decisive:
            await fields.remember_entries(found.frame)  # Input can overtake a call, so this is awaited.
        if not self._context.step.may_commit or self._services.dry_run:
            return
        if self._sent.needs_gate and self._sent.rule not in self._services.log.rules:
            self._services.log.rules.append(self._sent.rule)
            await self._services.gate.add(self._sent.rule)
        await page_verdicts.note_lines_before(self._context, found)
        self.watcher.report_writes()
        if machine.Forbid() in await self.tell(machine.InputSent(self._context.follows_a_try)):
            raise NotReady("not_ready", "its earlier input may have written, so it was not sent again")

    def withdraw(self, *, has_reached: bool = False) -> None:
        self.watcher.report_writes()
        self._tell(machine.InputSwallowed(has_reached))

    # After the input.

    async def is_held_by_dry_run(self) -> bool:
        dry_run = self._services.dry_run
        return dry_run is not None and await dry_run.after_input(self._context)

    async def judge(self, repeat: Repeat | None) -> None:
        context, seconds = self._context, self._context.clock.seconds
        repeat = repeat if self._is_decisive else None
        if not context.demonstrated:
            if repeat:
                await retry.click_until_moved(context, repeat)
        elif resending.is_failed_try(context.scope.recipe, context.as_written):
            await self._judge_failed_try()
        elif context.step.reaimed and await self._writes_otherwise():
            await self._judge_other_write()
        else:
            with self._sent.unless_stopped():
                await self._await_demonstrated(repeat, seconds)
            if self.commit.outcome.kind == "accepted" and (objection := await self._sent.objection()):
                self._tell(machine.PageRead(Outcome("unknown", objection)))
            _require(self._settle())
        if self._sent.rule in self._services.log.rules:
            self._services.log.rules.remove(self._sent.rule)
            await self._services.gate.remove(self._sent.rule)

    async def judge_unforeseen(self, *, checks_held: bool = False) -> None:
        context, step = self._context, self._context.step
        may_write_unmarked = not (step.observed or step.signs_in or self._services.dry_run) and step.commit is None
        has_written = set(context.writes) - self._accounted or context.activity.has_lost_a_write
        if may_write_unmarked and not isinstance(step, Type | Navigate) and has_written:
            if self.commit.state is State.READY:  # Nobody took it for a step that writes, so its entry comes late.
                self._tell(machine.InputSent())
        elif self.commit.state is not State.PENDING:
            return
        await self.watcher.unforeseen(checks_held=checks_held)
        outcome = self._settle()
        if outcome.kind != "unsent" or step.commit:
            _require(outcome)

    async def confirm(self) -> None:
        context, records, check = self._context, self._services.records, self._context.verify.record
        if not (self._entry and self._entry.outcome and self._entry.outcome.kind == "accepted"):
            return
        await self.watcher.the_rest()
        if check and records.can_read(check, context.scope):
            with context.clock.paused():
                finding = await records.confirm(check, context.scope, self._entry.before, context)
            self._tell(machine.RecordRead(finding))
            if finding.happened is None:
                context.report.warn(f"Step {context.result.number} was accepted, and {finding.evidence}.")
        is_read = self.commit.finding is not None and self.commit.finding.happened is not None
        if not is_read and (objection := await page_verdicts.objection_to(context, self.commit.outcome)):
            self._tell(machine.PageRead(objection))
        _require(self._settle())

    async def abandon(self) -> bool:
        if self._entry is None or self.commit.state is State.ACCEPTED:
            return False
        await self._give_up()
        self.watcher.report_writes()
        if self.commit.state is State.PENDING:
            await self.watcher.interrupted()
            self._settle()
        is_open = self._entry.outcome and self._entry.outcome.kind == "unknown" and not self.commit.server_accepted
        if is_open and await self.read_record(wait=True):
            self._settle()
        return self.commit.is_proved_by_record

    async def wind_down(self) -> None:
        context = self._context
        if self.commit.state is not State.PENDING or self._entry is None:
            return
        # The server can have a write before the browser has told us of it.
        if not await context.tab.group.until(lambda: context.writes or socket_writes.sent(context), _NEWS_SECONDS):
            return
        context.note(f"waiting up to {_PARTING_SECONDS:g} s for the write's answer; Ctrl-C again stops at once")
        with trio.move_on_after(_PARTING_SECONDS), contextlib.suppress(StepFailure, BrowserError):
            await self.watcher.as_it_stands()
            if self.commit.outcome.kind == "refused":
                # The page may try again by itself, so the refusal stands only once it no longer can.
                judged = context.writes
                await self._give_up()
                await self._services.gate.close_pages()
                if context.writes != judged:
                    return
            if self.commit.outcome.kind != "unsent":
                self._settle()
                context.note(context.result.effect_persisted.evidence)

    # Questions.

    def has_left(self) -> bool:
        context = self._context
        return self._has_posted() or bool(socket_writes.sent(context) or get_writes.has_left(context))

    def may_have_written(self, *, by_socket: bool = True) -> bool:
        context = self._context
        return self._has_posted() or bool(
            get_writes.may_have_left(context) or (by_socket and socket_writes.sent(context))
        )

    def _has_posted(self) -> bool:
        return bool(self._context.writes) or self._context.activity.has_lost_a_write

    def is_item_done(self, item: Scope, body: Sequence[Step]) -> bool:
        return loop_items.is_item_done(self._services.log.claim, item, body)

    @contextlib.contextmanager
    def around_steps(self) -> Iterator[None]:
        context, log = self._context, self._services.log
        before = log.acceptances if context.step.is_marked else 0
        yield
        if not context.step.is_marked or log.acceptances > before:
            return
        if any(step.input_reached.holds for step in context.report.steps_since(context.result)):
            context.report.warn(
                f"Step {context.result.number} is a commit, and none of its steps was seen to write. "
                "If one writes on a GET, mark it `commit: true`, or a rerun will repeat it."
            )

    # For `retry.py` too.

    async def tell(self, event: Event) -> list[Order]:
        orders = self._tell(event)
        if machine.HoldWrites() in orders:
            self._services.log.rules.append(self._rule)
            await self._services.gate.add(self._rule)
        return orders

    async def read_record(self, *, wait: bool) -> Finding | None:
        """Whether the record check finds that the commit happened. Only with `wait` can it find that it did not."""
        context, records, check = self._context, self._services.records, self._context.verify.record
        if self.commit.finding is None and self._entry and check and records.can_read(check, context.scope):
            # From the last write that left, as a page can wait a while before it sends.
            left_at = max([self._entry.at, *(exchange.started for exchange in context.writes)])
            seconds = context.options.answer_timeout - max(time.time() - left_at, 0) if wait else 0
            with context.clock.paused():
                context.note(f"looking for the record at {records.address(check, context.scope)}")
                finding = await records.settle(check, context.scope, self._entry.before, seconds)
            if wait or finding.happened:
                self._tell(machine.RecordRead(finding))
        return self.commit.finding

    def _tell(self, event: Event) -> list[Order]:
        """For an event that does not raise the gate."""
        orders = self.commit.receive(event)
        for order in orders:
            if isinstance(order, machine.Intend):
                self._entry = self._services.log.intend(self._context, self._records_before or RecordCount())
            elif isinstance(order, machine.WriteDown) and self._entry:
                self._write_down(self._entry, order.outcome)
        return orders

    def _rule(self, write: Write) -> Allow | Block:
        calls = self.watcher.calls_of(write)
        if not (self._context.traffic.may_write(write) if self.commit.is_sealed else calls):
            return Allow()
        return Block() if Block() in self._tell(machine.WriteLeaving(write, calls)) else Allow()

    async def _await_demonstrated(self, repeat: Repeat | None, seconds: float) -> None:
        context = self._context
        await (retry.click_until_accepted(context, self, repeat) if repeat else self.watcher.demonstrated(seconds))
        if self.commit.outcome.kind == "unsent" and context.person and await challenges.get_past(context):
            await self.watcher.demonstrated(seconds)

    async def _give_up(self) -> None:
        with trio.move_on_after(BROWSER_SECONDS), contextlib.suppress(BrowserError):
            await self.tell(machine.GivenUp())
        for write in (write for write in self._context.writes if write.final.status is None):
            self._context.tab.group.interception.take_from_routes(write.id)

    async def _count_records(self) -> bool:
        """Says whether it took time."""
        context, records, check = self._context, self._services.records, self._context.verify.record
        if self._records_before or not (check and records.can_read(check, context.scope)):
            return False
        input_guard.disarm(context.frame)
        with context.clock.paused():
            self._records_before = await records.count(check, context.scope)
        return True

    async def _judge_failed_try(self) -> None:
        """The steps that follow correct the input and send it again, which is right only after another refusal."""
        context = self._context
        await context.until(lambda: context.writes, context.clock.seconds)
        await self.watcher.unforeseen(expects_none=True)
        outcome = self._settle()
        if outcome.kind == "accepted":
            advice = "It is stored. Take the refused try out of the recipe, or record the task again without it."
            reason = "its write was accepted, and a later step would send it again"
            raise StepFailure("bad_recording", reason, advice=advice)
        if outcome.kind != "refused":
            _require(outcome)

    async def _writes_otherwise(self) -> bool:
        """Whether the step has written, and by none of the requests that the recorded element sent."""
        context = self._context

        def is_as_shown() -> bool:
            return any(shown.method == "WS" or context.like(shown) for shown in context.demonstrated)

        with self._sent.unless_stopped():
            await context.until(lambda: context.writes or is_as_shown(), context.clock.seconds)
            if context.writes and not is_as_shown():  # That one may only have come first.
                await context.traffic.idle(context.clock.seconds, grace=0, since_input=True)
        return bool(context.writes) and not is_as_shown()

    async def _judge_other_write(self) -> None:
        self._context.report.warn(
            f"Step {self._context.result.number} was changed by hand and did not send the recorded request, so "
            "neither its values nor its answer could be compared. Record the step again to have them checked."
        )
        await self.watcher.unforeseen(expects_none=True)
        _require(self._settle())

    def _settle(self) -> Outcome:
        outcome = self.commit.outcome
        if not self._tell(machine.Judged()) and outcome.kind != "unsent" and not self._context.step.signs_in:
            self._context.result.effect_persisted = _fact_of(outcome)
        return outcome

    def _write_down(self, entry: LoggedCommit, outcome: Outcome) -> None:
        context, step, result = self._context, self._context.step, self._context.result
        self._accounted = frozenset(context.writes)
        urls = [exchange.url for exchange in self._accounted]
        if urls and sign_in_steps.signs_in(context.scope.recipe, step, urls):
            outcome = Outcome("unsent", "signing in is not a commit")
        read = self.commit.finding if self.commit.finding and self.commit.finding.happened else None
        if outcome.kind != "unsent" or step.commit:
            result.effect_persisted = _fact_of(outcome, read)
        here = context.tab.page.url
        result.reference = (read.url if read else outcome.reference or here) if outcome.kind == "accepted" else ""
        if outcome.kind != "unsent":
            places = {"before": result.url_before, "after": here, "reference": result.reference}
            context.report.log(
                "commit", {"step": step.id, "outcome": outcome.kind, "evidence": outcome.reason, **places}
            )
        self._services.log.settle(context, entry, outcome, is_confirmed=read is not None)


def _require(outcome: Outcome) -> None:
    """Raise unless the outcome is an acceptance."""
    if outcome.kind == "unsent":
        advice = "Nothing was written, so it is safe to replay again. The page may be waiting for something."
        raise CheckFailed("write_unsent", outcome.reason, advice=advice)
    if outcome.kind == "refused":
        advice = (
            "Nothing was stored. Correct the input, or wait if the reason is a passing one, and replay again. "
            "If the form has a new field, add a step for it with `cdp-replay debug`."
        )
        raise StepFailure("write_refused", f"the write was refused: {outcome.reason}", advice=advice)
    if outcome.kind == "unknown":
        raise StepFailure("write_unknown", outcome.reason, advice="Wait, then replay again.")


def _fact_of(outcome: Outcome, read: Finding | None = None) -> Fact:
    if outcome.kind != "accepted":
        return Fact(None if outcome.kind == "unknown" else False, outcome.reason)
    if read is None:
        return Fact(True, f"accepted, record not read ({outcome.reason})")
    return Fact(True, outcome.reason if read.evidence in outcome.reason else f"{read.evidence} ({outcome.reason})")
