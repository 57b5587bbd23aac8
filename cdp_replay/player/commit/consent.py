"""Permission to send a commit: the right account, the agreed terms and, for a destructive step, a yes."""

from __future__ import annotations

import inspect
from collections.abc import Sequence

import attrs

from cdp_replay.effects import sign_in_steps
from cdp_replay.matching import record_status, terms
from cdp_replay.matching.asked_counts import changed_counts
from cdp_replay.matching.prices import RawLines
from cdp_replay.page import amounts, input_guard
from cdp_replay.player.commit.pricing import PriceWait
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.masking import masked
from cdp_replay.player.options import Confirmation
from cdp_replay.player.step import conditions
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe import plan
from cdp_replay.recipe.parts import Condition
from cdp_replay.recipe.steps import TargetedStep
from cdp_replay.remedies import Remedy
from cdp_replay.text import wording


async def agrees(context: StepContext, question: Confirmation) -> bool:
    """Ask the caller's `confirm`. With none, the answer is no."""
    if context.options.confirm is None:
        return False
    with context.clock.paused():
        answer = context.options.confirm(masked(question, context.report.redactor))
        return (await answer if inspect.isawaitable(answer) else answer) is True


async def confirm_plain_commit(context: StepContext) -> None:
    """With `confirm_commits`, a commit that would not ask by itself needs a yes too, before its target is sought."""
    step, options, result = context.step, context.options, context.result
    asks_by_itself = step.destructive and not step.precheck
    if options.confirm_commits and step.may_commit and not asks_by_itself and not options.yes:
        question = Confirmation(result.number, result.intent, context.tab.page.url, (), (), step.destructive)
        if not await agrees(context, question):
            raise StepFailure("needs_yes", "it commits, and nobody has said yes")


class Consent:
    def __init__(self, context: StepContext) -> None:
        self._context = context
        self._is_checked = self._precheck_holds = self._has_awaited_counts = False
        self._agreed: Confirmation | None = None
        self._price_wait = PriceWait(context)

    async def obtain(self, found: Found | None, *, needs_yes: bool) -> bool:
        """Raise unless the step may go ahead. False means that time has passed, so the page must be read again."""
        context, step, options = self._context, self._context.step, self._context.options
        if not self._is_checked and (step.precheck or context.scope.recipe.signed_in):
            await self._check_account()
            self._precheck_holds = bool(step.precheck and await conditions.holds(context, step.precheck))
            self._is_checked = True
            context.clock.restart()
            return False
        if step.counts and not await self._check_counts(found):
            return False
        is_capped = options.max_total is not None and not step.observed and step.may_commit
        if not (step.destructive or step.terms or (is_capped and found and wording.moves_money(found.target.name))):
            return True
        lines = await self._read_prices(found)
        is_priced = step.terms.keys() - {record_status.LABEL} or (options.max_total is not None and len(lines) > 1)
        if is_priced and await self._price_wait.until_settled(lines, lambda: self._read_prices(found)):
            return False
        self._check_terms(lines)
        if not (step.destructive and needs_yes) or self._precheck_holds:
            return True
        if options.yes:
            if step.precheck:
                number = context.result.number
                context.report.warn(f"The precheck of step {number} did not hold; {Remedy.YES} stood in for it.")
            return True
        question = self._question(found, lines)
        # A yes covers what was shown. If the record or an amount has changed since, it is asked again.
        if self._agreed == question:
            return True
        await self._ask(question)
        return False

    async def _read_prices(self, found: Found | None) -> Sequence[amounts.AmountLine]:
        context = self._context
        frame = found.frame if found else context.frame
        lines = await (amounts.to_agree(frame, found.ref) if found else amounts.at_focus(frame))
        is_capped = context.options.max_total is not None
        if is_capped or terms.lacks_a_term(context.step.terms, lines, context.scope.values):
            return await amounts.with_other_frames(frame, lines)
        return lines

    async def _check_counts(self, found: Found | None) -> bool:
        """False if the page was given time to finish counting."""
        context = self._context
        prose = await amounts.prose_near(found.frame if found else context.frame, found.ref if found else None)
        agreed = [(context.fill(each), "{{" in each) for each in context.step.counts]
        changes = changed_counts(agreed, prose, found.target.name if found else "", [*context.scope.values.values()])
        if changes and not self._has_awaited_counts:
            self._has_awaited_counts = True
            await context.traffic.idle(context.clock.seconds)
            context.clock.restart()
            return False
        if changes:
            advice = (
                "Nothing was sent. To agree, put the new count in the step's `counts`, or take it out if it may vary."
            )
            raise StepFailure("terms_changed", "the page asks about another count", seen=changes, advice=advice)
        return True

    async def _check_account(self) -> None:
        context, recipe = self._context, self._context.scope.recipe
        wanted = recipe.signed_in
        if not (wanted and context.step.may_commit and context.result.number > sign_in_steps.opening_steps(recipe)):
            return
        if await _holds_wholly(context, wanted):
            return
        advice = f"Check {Remedy.ACCOUNT}, or sign in again with `cdp-replay login`."
        if context.tab.page.url in ("", "about:blank"):
            advice = "No page is open yet: put a navigate step to one that shows the account before this step."
        raise StepFailure(
            "wrong_account",
            f"the page does not show that {context.options.account or 'the right person'} is signed in",
            expected=" and ".join(context.fill(part) for part in (wanted.text, wanted.exists, wanted.url) if part),
            advice=f"Nothing was sent. {advice}",
        )

    def _check_terms(self, lines: RawLines) -> None:
        step, values = self._context.step, self._context.scope.values
        if change := record_status.changed_status(step.terms, lines, values):
            advice = "Nothing was sent. Someone else has acted on it, so look at it before you do."
            raise StepFailure("terms_changed", f"the record's status has changed: {change}", advice=advice)
        if not step.destructive and step.terms.keys() == {record_status.LABEL}:
            return
        if changes := terms.changed_terms(step.terms, lines, values, self._context.options.max_total):
            advice = f"To agree, put the new amounts in the step's `terms`, or give {Remedy.MAX_TOTAL}."
            raise StepFailure(
                "terms_changed", "the terms have changed", seen=changes, advice=f"Nothing was sent. {advice}"
            )

    def _question(self, found: Found | None, lines: RawLines) -> Confirmation:
        context, step, intent = self._context, self._context.step, self._context.result.intent
        if step.unvetted:  # A model wrote the intent, so the person is also told what is really done.
            plain = attrs.evolve(step, intent="")
            if isinstance(plain, TargetedStep):
                plain = attrs.evolve(plain, target=found.target if found else None)
            intent = f"{plan.describe_step(plain)} ({intent})" if step.intent else plan.describe_step(plain)
        mask = context.report.redactor.text
        record, asked = map(mask, found.target.record if found else ()), map(mask, terms.asked_amounts(lines))
        return Confirmation(context.result.number, intent, context.tab.page.url, tuple(record), tuple(asked))

    async def _ask(self, question: Confirmation) -> None:
        context = self._context
        seen = [*filter(None, [" | ".join(question.record)]), *question.amounts]
        if context.options.confirm is None:
            reason = "its precheck does not hold" if context.step.precheck else "nobody has said yes"
            advice = f"{Remedy.BE_ASKED}, or give the step a `precheck`."
            raise StepFailure("needs_yes", f"it is destructive, and {reason}", seen=seen, advice=advice)
        input_guard.disarm(context.frame)
        if not await agrees(context, question):
            raise StepFailure("needs_yes", "it is destructive, and the answer was no", seen=seen)
        self._agreed = question


async def _holds_wholly(context: StepContext, condition: Condition) -> bool:
    if not await conditions.holds(context, condition):
        return False
    whole = conditions.whole_text(context.fill(condition.text))
    return not condition.text or await conditions.wait_for_text(context, whole, 0)
