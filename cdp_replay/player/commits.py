"""A run's commits: leave to send one, its entry in the ledger, and what became of it."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, Any

import attrs
import trio

from cdp_replay.browser import connections
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.errors import BrowserError, StoreError
from cdp_replay.player import holding, marks, page_verdicts, signing_in, socket_writes, writes
from cdp_replay.player.consent import Consent
from cdp_replay.player.finding import Found
from cdp_replay.player.outcome import Outcome
from cdp_replay.player.records import Finding, Reading, Records
from cdp_replay.player.stop import CheckFailed, Stop
from cdp_replay.result import Fact, StepResult

if TYPE_CHECKING:
    from cdp_replay.player.resuming import Point
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn
    from cdp_replay.store.effects import EffectClaim

UNKNOWN_ADVICE = "Look at the site, then say what happened with `cdp-replay effects`. Until then it will not repeat."
_PARTING_SECONDS = 5.0
_NEWS_SECONDS = 1.0


@attrs.define(eq=False)
class Sent:
    """One input that the ledger knows of."""

    turn: Turn
    item: str
    before: Reading
    """What the record check saw beforehand."""
    at: float = attrs.Factory(time.time)
    outcome: Outcome | None = None
    accounted: frozenset[Exchange] = frozenset()
    """The writes that `outcome` covers."""
    was_accepted: bool = False
    finding: Finding | None = None


class Commits:
    def __init__(self, run: Run, claim: EffectClaim | None) -> None:
        self._run, self.claim = run, claim
        self.records, self._consent = Records(run), Consent(run)
        self.dry_run = holding.DryRun(run) if run.options.dry_run else None
        self._sent: list[Sent] = []
        self._counted: tuple[Turn, Reading] | None = None
        self._is_sealed = False
        self.has_gate = False
        """A click was repeated, so the page may still hold a second write."""
        self.callers: list[dict[str, Any]] = []
        """The `progress` of each recipe that waits for a `call` to return, outermost first."""
        self.resume_inside: dict[str, Point] = {}
        """Where a called recipe goes on, by the id of the `call` step that an earlier run stopped in."""
        self.is_inside_destructive = False
        """A loop or a call that is under way is marked so, and that goes for whatever its steps write."""

    @property
    def has_unknown(self) -> bool:
        return any(sent.outcome and sent.outcome.kind == "unknown" for sent in self._sent)

    @property
    def has_persisted(self) -> bool:
        return any(sent.outcome and sent.outcome.kind == "accepted" for sent in self._sent)

    def progress(self) -> dict[str, Any]:
        """What the recipe that is running has learned and read so far, with secrets masked."""
        run = self._run
        learned = {name: value for name, value in run.values.items() if name not in run.job.values}
        return {"values": run.redactor.value(learned), "outputs": run.redactor.value(run.result.outputs)}

    @contextlib.contextmanager
    def inside(self, turn: Turn) -> Iterator[None]:
        """Around the steps of a loop or a call. Their entries in the ledger stand for its own."""
        outer, count = self.is_inside_destructive, len(self._sent)
        self.is_inside_destructive |= turn.step.destructive
        try:
            yield
        finally:
            self.is_inside_destructive = outer
        has_acted = any(step.input_reached.holds for step in _steps_since(turn))
        has_written = any(sent.was_accepted for sent in self._sent[count:])
        if marks.is_marked(turn.step) and has_acted and not has_written:
            advice = "If one writes on a GET, mark it `commit: true`, or a rerun will repeat it."
            self._run.warn(f"Step {turn.result.number} is a commit, and none of its steps was seen to write. {advice}")

    async def permit(self, turn: Turn, found: Found | None) -> bool:
        """Raise unless the step may go ahead. False means that it took so long that the page must be read again."""
        run, step = self._run, turn.step
        if step.unvetted and not step.destructive:
            from cdp_replay.player.vetting import found_destructive

            if await found_destructive(turn, found):
                return False
        if (step.commit or step.destructive) and await run.handover.check(turn, ref=found.ref if found else None):
            return False
        # A dry run needs no yes for a write that it knows it can hold back.
        needs_yes = not (self.dry_run and (writes.demonstrated(turn) or holding.stops_short_of(step)))
        if not await self._consent.obtain(turn, found, needs_yes=needs_yes):
            return False
        if self.dry_run:
            self.dry_run.before_input(turn)
        elif step.may_commit and marks.sends_input(step):
            if await self._count_records(turn):
                return False
            if step.commit or step.destructive or found is None or found.target.role == "button":
                await connections.renew(run.browser, turn.frame, at_any_cost=self._is_destructive(turn))
        return True

    def intend(self, turn: Turn) -> None:
        """If the ledger cannot take the entry, this raises and nothing is sent."""
        if turn.step.may_commit and not self._open(turn) and not self.dry_run:
            self._enter(turn)

    def withdraw(self, turn: Turn) -> None:
        """The guard swallowed the input. An earlier click of the same step may yet write, so its entry stays open."""
        if not writes.sent(turn) and not turn.result.input_reached.holds:
            self.settle(turn, Outcome("unsent", "the input never reached the page"))

    def settle(self, turn: Turn, outcome: Outcome) -> None:
        if sent := self._open(turn):
            self._conclude(sent, outcome)
        elif outcome.kind != "unsent" and not turn.step.signs_in:
            turn.result.effect_persisted = _fact_of(outcome)

    async def settle_undemonstrated(self, turn: Turn, *, checks_held: bool = False) -> None:
        """Account for what a step wrote that no demonstration foretold, be it a late write of an earlier click."""
        step, last = turn.step, self._last(turn)
        is_unmarked = not (step.observed or step.signs_in or self.dry_run) and step.commit is None
        is_new = set(writes.sent(turn)) - (last.accounted if last else frozenset())
        if is_unmarked and step.action not in ("type", "navigate") and not self._open(turn) and is_new:
            self._enter(turn)
        if sent := self._open(turn):
            outcome = await writes.judge_undemonstrated(turn, checks_held=checks_held)
            self._conclude(sent, outcome)
            if outcome.kind != "unsent" or step.commit:
                self.require(turn, outcome)

    async def read_record(self, turn: Turn, *, wait: bool) -> bool | None:
        """Whether the record check finds that the step's commit happened. Only with `wait` can it find that not."""
        sent, check = self._last(turn), turn.verify.record
        if not (sent and check and self.records.can_read(check)):
            return None
        if sent.finding is None:
            with turn.paused():
                self._run.note(turn, f"looking for the record at {self.records.address(check)}")
                until = self._answer_deadline(sent) if wait else 0
                finding = await self.records.settle(check, sent.before, until)
            if not (wait or finding.happened):
                return None
            sent.finding = finding
        return sent.finding.happened

    async def confirm(self, turn: Turn) -> None:
        """The step's checks are over. See that an accepted commit's page and record bear the server out."""
        sent, check = self._last(turn), turn.verify.record
        if not (sent and sent.outcome and sent.outcome.kind == "accepted"):
            return
        outcome = await writes.with_the_rest(turn, sent.outcome)
        if check and self.records.can_read(check):
            with turn.paused():
                sent.finding = await self.records.confirm(check, sent.before, turn)
            if sent.finding.happened is False:
                outcome = Outcome("unknown", f"{outcome.reason}, but {sent.finding.evidence}")
            elif sent.finding.happened is None:
                self._run.warn(f"Step {turn.result.number} was accepted, and {sent.finding.evidence}.")
        if not (sent.finding and sent.finding.happened is not None):
            outcome = await page_verdicts.second_thoughts(turn, outcome, writes.demonstrated(turn), writes.sent(turn))
        self._conclude(sent, outcome)
        self.require(turn, outcome)

    async def abandon(self, turn: Turn) -> bool:
        """The step has failed: find out what it wrote. True means that its record shows it to have worked after all."""
        sent = self._last(turn)
        if sent is None or (sent.outcome and sent.outcome.kind == "accepted"):
            return False
        await self._seal()
        if sent.outcome is None or not sent.accounted.issuperset(writes.sent(turn)):
            self._conclude(sent, await writes.judge_interrupted(turn))
        if sent.was_accepted or not sent.outcome or sent.outcome.kind != "unknown":
            return False
        reason, happened = sent.outcome.reason, await self.read_record(turn, wait=True)
        if sent.finding:
            evidence = f"{reason}; {sent.finding.evidence}"
            self._conclude(
                sent, Outcome("accepted" if happened else "unknown" if happened is None else "refused", evidence)
            )
        self._is_sealed = not happened
        return bool(happened)

    async def wind_down(self, turn: Turn) -> None:
        """The run was interrupted. A moment's wait for the answer spares a person from settling it by hand."""
        sent = self._open(turn)
        if sent is None:
            return
        # The server can have a write before the browser has told us of it.
        if not await self._run.tabs.until(lambda: writes.sent(turn) or socket_writes.sent(turn), _NEWS_SECONDS):
            return
        self._run.note(turn, f"waiting up to {_PARTING_SECONDS:g} s for the write's answer; Ctrl-C again stops at once")
        with trio.move_on_after(_PARTING_SECONDS), contextlib.suppress(Stop, BrowserError):
            outcome = await writes.judge_as_it_stands(turn)
            if outcome.kind == "refused":
                # The page may try again by itself, so the refusal stands only once it no longer can.
                judged = writes.sent(turn)
                await self._seal()
                await self.close()
                if writes.sent(turn) != judged:
                    return
            if outcome.kind != "unsent":
                self._conclude(sent, outcome)
                self._run.note(turn, turn.result.effect_persisted.evidence)

    def require(self, turn: Turn, outcome: Outcome) -> None:
        """Raise unless the outcome is an acceptance."""
        if outcome.kind == "unsent":
            advice = "Nothing was written, so it is safe to replay again. The page may be waiting for something."
            raise CheckFailed(outcome.reason, advice=advice)
        if outcome.kind == "refused":
            advice = "Nothing was stored. Correct the input, or wait if the reason is a passing one, and replay again."
            raise Stop(f"the write was refused: {outcome.reason}", suspect="server", advice=advice)
        if outcome.kind == "unknown":
            raise Stop(outcome.reason, suspect="server", advice="Wait, then replay again.")

    async def close(self) -> None:
        """Pages whose writes are being held back must be gone before we stop holding them."""
        if self._is_sealed or self.has_gate or self.dry_run:
            await holding.close_pages(self._run)

    def _is_destructive(self, turn: Turn) -> bool:
        return turn.step.destructive or self.is_inside_destructive

    def _last(self, turn: Turn) -> Sent | None:
        return self._sent[-1] if self._sent and self._sent[-1].turn is turn else None

    def _open(self, turn: Turn) -> Sent | None:
        sent = self._last(turn)
        return sent if sent and sent.outcome is None else None

    async def _count_records(self, turn: Turn) -> bool:
        check = turn.verify.record
        if not (check and self.records.can_read(check)) or (self._counted and self._counted[0] is turn):
            return False
        turn.frame.post("guard.disarm")
        with turn.paused():
            self._counted = turn, await self.records.count(check)
        return True

    def _answer_deadline(self, sent: Sent) -> float:
        """Counted from the last write that left, as a page can wait a while before it sends."""
        left_at = max([sent.at, *(exchange.started for exchange in writes.sent(sent.turn))])
        return min(left_at, time.time()) + self._run.options.answer_timeout

    def _enter(self, turn: Turn) -> None:
        sent = Sent(turn, self._run.item, self._counted[1] if self._counted and self._counted[0] is turn else Reading())
        if self.claim:
            intent, destructive = self._run.redactor.text(turn.result.intent), self._is_destructive(turn)
            self.claim.intend(
                turn.step.id, sent.item, destructive=destructive, intent=intent, values=self._carried(sent)
            )
        self._sent.append(sent)
        self._is_sealed = False

    def _conclude(self, sent: Sent, outcome: Outcome) -> None:
        run, turn, result = self._run, sent.turn, sent.turn.result
        sent.accounted = frozenset(writes.sent(turn))
        if sent.accounted and signing_in.is_step(run.recipe, turn.step, (each.url for each in sent.accounted)):
            outcome = Outcome("unsent", "signing in is not a commit")
        sent.outcome = outcome
        accepted, read = outcome.kind == "accepted", sent.finding if sent.finding and sent.finding.happened else None
        sent.was_accepted |= accepted
        if outcome.kind != "unsent" or turn.step.commit:
            result.effect_persisted = _fact_of(outcome, read)
        result.reference = (read.url if read else outcome.reference or run.page.url) if accepted else ""
        if outcome.kind != "unsent":
            states = {"before": result.url_before, "after": run.page.url, "reference": result.reference}
            run.log("commit", {"step": turn.step.id, "outcome": outcome.kind, "evidence": outcome.reason, **states})
        if self.claim:
            self._write_down(self.claim, sent, outcome)

    def _write_down(self, claim: EffectClaim, sent: Sent, outcome: Outcome) -> None:
        run, turn, mask = self._run, sent.turn, self._run.redactor.scrub_as_template
        page = "" if run.traffic.is_post(run.page.main) else run.page.url
        try:
            claim.settle(
                turn.step.id,
                sent.item,
                "done" if outcome.kind == "accepted" else "unknown" if outcome.kind == "unknown" else "failed",
                evidence=mask(turn.result.effect_persisted.evidence or outcome.reason),
                reference=mask(turn.result.reference),
                url_after=mask(page if turn.activity.navigations else outcome.reference or page),
                values=self._carried(sent),
            )
        except StoreError as error:
            run.warn(f"The ledger still has step {turn.result.number} as unknown. {error}")

    def _carried(self, sent: Sent) -> dict[str, Any]:
        """What a later run needs in order to check this commit's record, or to go on after it."""
        run = self._run
        return {
            **self.progress(),
            "callers": list(self.callers),
            "before": attrs.asdict(sent.before),
            "patience": run.options.step_timeout + run.options.answer_timeout,
            "accepted": sent.was_accepted,
            "confirmed": bool(sent.finding and sent.finding.happened),
        }

    async def _seal(self) -> None:
        """Once a commit is given up, the page may not send it late, or again: the ledger would not know."""
        run = self._run

        def fail_writes(request: PausedRequest) -> bool:
            if not (self._is_sealed and holding.is_write(run, request)):
                return False
            run.traffic.blocked.add(request.network_id)
            request.fail()
            return True

        self._is_sealed = True
        await holding.intercept_until_the_end(run, fail_writes)


def _steps_since(turn: Turn) -> Iterator[StepResult]:
    return takewhile(lambda result: result is not turn.result, reversed(turn.run.result.steps))


def _fact_of(outcome: Outcome, read: Finding | None = None) -> Fact:
    if outcome.kind != "accepted":
        return Fact(None if outcome.kind == "unknown" else False, outcome.reason)
    if read is None:
        return Fact(True, f"accepted, record not read ({outcome.reason})")
    return Fact(True, outcome.reason if read.evidence in outcome.reason else f"{read.evidence} ({outcome.reason})")
