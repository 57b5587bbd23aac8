"""Leave to send a commit: the right account, the agreed terms and, for a destructive step, a yes."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING

import attrs

from cdp_replay.browser.amounts import with_lines_around
from cdp_replay.matching import record_status, terms
from cdp_replay.player import conditions, signing_in
from cdp_replay.player.finding import Found
from cdp_replay.player.options import Confirmation
from cdp_replay.player.stop import Stop
from cdp_replay.recipe import plan
from cdp_replay.recipe.model import Condition
from cdp_replay.text import wording

if TYPE_CHECKING:
    from cdp_replay.matching.prices import RawLines
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn


async def changes_in_dialog(turn: Turn) -> list[str]:
    """A fee that is new in a confirmation also keeps its button from being recognised. The fee is the news."""
    run, step = turn.run, turn.step
    if not (step.destructive and step.target):
        return []
    lines = await turn.frame.call("terms.inDialog", turn.fill(step.target.name))
    return terms.changed_terms(step.terms, lines, run.values, run.options.max_total) if lines else []


class Consent:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._checked: Turn | None = None
        self._prechecked = False
        self._agreed: tuple[Turn, Confirmation] | None = None

    async def obtain(self, turn: Turn, found: Found | None, *, needs_yes: bool) -> bool:
        """Raise unless the step may go ahead. False means that time has passed, so the page must be read again."""
        step = turn.step
        if self._checked is not turn and (step.precheck or self._run.recipe.signed_in):
            await self._check_account(turn)
            self._prechecked = bool(step.precheck and await conditions.holds(turn, step.precheck))
            self._checked = turn
            turn.restart_clock()
            return False
        is_capped = self._run.options.max_total is not None and not step.observed and step.may_commit
        if not (step.destructive or step.terms or (is_capped and found and wording.moves_money(found.target.name))):
            return True
        lines = await self._read_prices(turn, found)
        self._check_terms(turn, lines)
        if not (step.destructive and needs_yes) or (step.precheck and self._prechecked):
            return True
        if self._run.options.yes:
            if step.precheck:
                self._run.warn(f"The precheck of step {turn.result.number} did not hold; --yes stood in for it.")
            return True
        question = self._question(turn, found, lines)
        # A yes covers what was shown. If the record or an amount has changed since, it is asked again.
        if self._agreed == (turn, question):
            return True
        await self._ask(turn, question)
        return False

    async def _read_prices(self, turn: Turn, found: Found | None) -> RawLines:
        frame = found.frame if found else turn.frame
        lines: RawLines = await (frame.call("terms.toAgree", found.ref) if found else frame.call("terms.atFocus"))
        run = self._run
        if frame.parent and (
            run.options.max_total is not None or terms.lacks_a_term(turn.step.terms, lines, run.values)
        ):
            return await with_lines_around(frame, lines)
        return lines

    async def _check_account(self, turn: Turn) -> None:
        run, wanted = self._run, self._run.recipe.signed_in
        if wanted and turn.step.may_commit and signing_in.is_over(turn) and not await _holds_wholly(turn, wanted):
            advice = "Check --account, or sign in again with `cdp-replay login`."
            if run.page.url in ("", "about:blank"):
                advice = "No page is open yet: put a navigate step to one that shows the account before this step."
            raise Stop(
                f"the page does not show that {run.options.account or 'the right person'} is signed in",
                status="needs_person",
                expected=" and ".join(turn.fill(part) for part in (wanted.text, wanted.exists, wanted.url) if part),
                suspect=None,
                advice=f"Nothing was sent. {advice}",
            )

    def _check_terms(self, turn: Turn, lines: RawLines) -> None:
        run = self._run
        if change := record_status.changed_status(turn.step.terms, lines, run.values):
            advice = "Nothing was sent. Someone else has acted on it, so look at it before you do."
            raise Stop(f"the record's status has changed: {change}", status="needs_person", suspect=None, advice=advice)
        if not turn.step.destructive and turn.step.terms.keys() == {record_status.LABEL}:
            return
        if changes := terms.changed_terms(turn.step.terms, lines, run.values, run.options.max_total):
            advice = "Nothing was sent. To agree, put the new amounts in the step's `terms`, or give --max-total."
            raise Stop("the terms have changed", status="needs_person", seen=changes, suspect=None, advice=advice)

    def _question(self, turn: Turn, found: Found | None, lines: RawLines) -> Confirmation:
        mask = self._run.redactor.text
        record = tuple(map(mask, found.target.record)) if found else ()
        amounts = tuple(map(mask, terms.asked_amounts(lines)))
        intent = turn.result.intent
        if turn.step.unvetted:  # A model wrote the intent, so the person is also told what is really done.
            deed = attrs.evolve(turn.step, intent="", target=found.target if found else None)
            intent = f"{plan.describe_step(deed)} ({intent})" if turn.step.intent else plan.describe_step(deed)
        return Confirmation(turn.result.number, mask(intent), mask(self._run.page.url), record, amounts)

    async def _ask(self, turn: Turn, question: Confirmation) -> None:
        confirm = self._run.options.confirm
        seen = [*filter(None, [" | ".join(question.record)]), *question.amounts]
        if confirm is None:
            reason = "its precheck does not hold" if turn.step.precheck else "nobody has said yes"
            advice = "Replay in a terminal to be asked, pass --yes, or give the step a `precheck`."
            raise Stop(
                f"it is destructive, and {reason}", status="needs_person", seen=seen, suspect=None, advice=advice
            )
        turn.frame.post("guard.disarm")
        with turn.paused():
            answer = confirm(question)
            agreed = await answer if inspect.isawaitable(answer) else answer
        if agreed is not True:
            raise Stop("it is destructive, and the answer was no", status="needs_person", seen=seen, suspect=None)
        self._agreed = turn, question


async def _holds_wholly(turn: Turn, condition: Condition) -> bool:
    """Ana is not signed in where Anabel is, nor ana@example.com where joana@example.com is."""
    if not await conditions.holds(turn, condition):
        return False
    whole = rf"(?<![A-Za-z0-9_]){conditions.exact_text(turn.fill(condition.text))}(?![A-Za-z0-9_]|[.@-][A-Za-z0-9])"
    return not condition.text or await conditions.wait_for_text(turn, whole, 0)
