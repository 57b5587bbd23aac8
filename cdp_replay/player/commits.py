"""A run's commits: leave to send one, its entry in the ledger, and what became of it."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING

from cdp_replay.matching import terms
from cdp_replay.player import conditions, writes
from cdp_replay.player.finding import Found
from cdp_replay.player.options import Confirmation
from cdp_replay.player.stop import CheckFailed, Stop
from cdp_replay.player.writes import Outcome
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn
    from cdp_replay.store.effects import EffectClaim

UNKNOWN_ADVICE = "Look at the site, then say what happened with `cdp-replay effects`. Until then it will not repeat."


class Commits:
    def __init__(self, run: Run, claim: EffectClaim | None) -> None:
        self._run, self._claim = run, claim
        self._open: Turn | None = None
        """The turn whose input is in the ledger and not yet settled."""
        self._confirmed: Turn | None = None
        self.has_unknown = False
        self.has_persisted = False

    async def permit(self, turn: Turn, found: Found | None) -> bool:
        """Raise unless the step may go ahead. False means that it took so long that the page must be read again."""
        step = turn.step
        if step.commit or step.destructive:
            await self._run.check_for_challenge(turn)
        if not (step.destructive or step.terms):
            return True
        lines = await found.frame.call("act.terms", found.ref) if found else []
        if changes := terms.changed_terms(step.terms, lines, self._run.values, self._run.options.max_total):
            advice = "Nothing was sent. If the new terms are right, put them in the step's `terms`."
            raise Stop("the terms have changed", status="needs_person", seen=changes, advice=advice)
        if not step.destructive or self._run.options.yes or self._confirmed is turn:
            return True
        if step.precheck and await conditions.holds(turn, step.precheck):
            return True
        amounts = tuple(terms.asked_amounts(lines))
        record = found.target.record if found else ()
        await self._ask(turn, Confirmation(turn.result.number, turn.result.intent, self._run.page.url, record, amounts))
        return False

    def intend(self, turn: Turn) -> None:
        """If the ledger cannot take the entry, this raises and nothing is sent."""
        if turn.step.may_commit and self._open is not turn:
            self._enter(turn)

    def withdraw(self, turn: Turn) -> None:
        """The guard swallowed the input."""
        if not writes.sent(turn):
            self.settle(turn, Outcome("unsent", "the input never reached the page"))

    def settle(self, turn: Turn, outcome: Outcome) -> None:
        accepted = outcome.kind == "accepted"
        if outcome.kind != "unsent" or turn.step.commit:
            evidence = f"accepted, record not read ({outcome.reason})" if accepted else outcome.reason
            turn.result.effect_persisted = Fact(None if outcome.kind == "unknown" else accepted, evidence)
        if self._open is not turn:
            return
        self._open = None
        self.has_unknown |= outcome.kind == "unknown"
        self.has_persisted |= accepted
        turn.result.reference = (outcome.reference or self._run.page.url) if accepted else ""
        if self._claim:
            mask = self._run.redactor.text
            self._claim.settle(
                turn.step.id,
                self._run.item,
                "done" if accepted else "unknown" if outcome.kind == "unknown" else "failed",
                evidence=mask(outcome.reason),
                reference=mask(turn.result.reference),
                url_after=mask(outcome.reference or self._run.page.url),
            )

    async def settle_undemonstrated(self, turn: Turn) -> None:
        """Account for what a step wrote that no demonstration foretold, be it a late write of an earlier click."""
        step = turn.step
        is_unmarked = not (step.observed or step.signs_in) and step.commit is None
        if is_unmarked and step.action not in ("type", "navigate") and self._open is not turn and writes.sent(turn):
            self._enter(turn)
        if self._open is turn:
            outcome = await writes.judge_undemonstrated(turn)
            self.settle(turn, outcome)
            if outcome.kind != "unsent" or step.commit:
                self.require(turn, outcome)

    async def abandon(self, turn: Turn) -> None:
        """The step has failed with its entry open. Only a browser that still answers can show that nothing left."""
        if self._open is not turn:
            return
        if turn.hard_deadline.cancelled_caught or turn.frame.page.gone not in ("", "closed"):
            self.settle(turn, Outcome("unknown", "the browser stopped answering after the input was sent"))
        elif writes.demonstrated(turn) and (
            writes.sent(turn) or any(message.sent for message in turn.activity.messages)
        ):
            self.settle(turn, Outcome("unknown", "the step failed while its write was under way"))
        else:
            self.settle(turn, await writes.judge_undemonstrated(turn))

    def require(self, turn: Turn, outcome: Outcome) -> None:
        """Raise unless the outcome is an acceptance."""
        if outcome.kind == "unsent":
            advice = "Nothing was written, so it is safe to replay again. The page may be waiting for something."
            raise CheckFailed(outcome.reason, advice=advice)
        if outcome.kind == "refused":
            advice = "Nothing was stored. Correct the input, or wait if the reason is a passing one, and replay again."
            raise Stop(f"the write was refused: {outcome.reason}", suspect="server", advice=advice)
        if outcome.kind == "unknown" and self.has_unknown:
            raise Stop(outcome.reason, status="unknown", suspect="server", advice=UNKNOWN_ADVICE)
        if outcome.kind == "unknown":
            raise Stop(outcome.reason, suspect="server", advice="Wait, then replay again.")

    def _enter(self, turn: Turn) -> None:
        if self._claim:
            intent = self._run.redactor.text(turn.result.intent)
            self._claim.intend(turn.step.id, self._run.item, destructive=turn.step.destructive, intent=intent)
        self._open = turn

    async def _ask(self, turn: Turn, question: Confirmation) -> None:
        confirm = self._run.options.confirm
        if confirm is None:
            advice = "Replay in a terminal to be asked, pass --yes, or give the step a `precheck`."
            raise Stop("it is destructive, and nobody has said yes", status="needs_person", suspect=None, advice=advice)
        turn.frame.post("guard.disarm")
        with turn.paused():
            answer = confirm(question)
            agreed = await answer if inspect.isawaitable(answer) else answer
        if agreed is not True:
            raise Stop("it is destructive, and the answer was no", status="needs_person", suspect=None)
        self._confirmed = turn
