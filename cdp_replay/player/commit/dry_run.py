"""A dry run: every write is failed at the gate, and the run goes as far as the first commit.

Sign-ins, background and incidental calls, and steps with `commit: false` are let through. After a marked gesture with
no demonstrated write, GETs are held too, but for scripts, styles and fonts. The run stops before a step that may send a
WebSocket message, and before a marked step that is no gesture. It leaves nothing in the ledger.
"""

from __future__ import annotations

from cdp_replay.effects import sign_in_steps
from cdp_replay.effects.calls import demonstrated_writes, may_store
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.player.commit import get_writes
from cdp_replay.player.failure import CheckFailed, EndOfRun
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.steps import Step
from cdp_replay.result import Fact

_MOST_HELD = 50
_LONGEST_BODY = 20_000
_UNOBSERVED_GRACE_SECONDS = 0.6
_PAGE_PARTS = ("Script", "Stylesheet", "Font")
"""A page may need these in order to send its write at all."""


def stops_short_of(step: Step) -> bool:
    """Whether it commits in a way that cannot be held back: by its kind, or by a GET that it was recorded with."""
    return step.is_marked and (not step.can_be_held or (step.observed and not demonstrated_writes(step)))


class DryRun:
    def __init__(self) -> None:
        self._context: StepContext | None = None
        """Of the last step to send input."""
        self._held: list[Write] = []
        """Since then."""

    def rule(self, write: Write) -> Allow | Block:
        context = self._context
        # What a page sends before any input is its own affair.
        if context is None or _is_let_through(context, write.url):
            return Allow()
        writes_plainly = context.traffic.may_write(write)
        if not (writes_plainly or _may_write_by_get(context, write)):
            return Allow()
        if writes_plainly or write.resource_type in get_writes.ASKING_TYPES:
            self._held.append(write)
            _list(context, write)
        return Block()

    def before_input(self, context: StepContext) -> None:
        """End the run short of a step whose write could not be held back."""
        step, shown = context.step, context.demonstrated
        socket = next((each for each in context.verify.requests if each.method == "WS" and may_store(each)), None)
        if socket and not _is_let_through(context):
            _list(context, Write("", "WS", socket.url))
            raise _stop_short(context, "it writes over a WebSocket")
        if step.guarded and not _is_let_through(context):
            raise _stop_short(context, "it sends what the site may store")
        if step.is_marked and not step.can_be_held:
            raise _stop_short(context, f"it is a `{step.action}` that commits")
        if step.may_commit and not shown and context.tab.group.network.has_sockets:
            raise _stop_short(context, "it may write over the page's WebSocket")
        if stops_short_of(step):
            raise _stop_short(context, "it is not known how it writes")
        self._context, self._held = context, []

    async def after_input(self, context: StepContext) -> bool:
        """End the run if this was the commit. Says whether a lesser write was held, whose answer will not come."""
        step, shown, result = context.step, context.demonstrated, context.result
        if self._context is not context or _is_let_through(context):
            return False
        if not step.may_commit:
            return any(map(may_store, context.verify.requests))

        def has_held() -> bool:
            fits = (context.scope.fits(each, held) for each in shown for held in self._held)
            return any(fits) if shown else bool(self._held)

        await context.until(has_held, context.clock.seconds if shown or step.commit else _UNOBSERVED_GRACE_SECONDS)
        if self._held:  # A GET that was held may only have come ahead of the write.
            await context.until(lambda: any(map(context.traffic.may_write, self._held)), _UNOBSERVED_GRACE_SECONDS)
        elif shown or step.commit:
            advice = "The page may be waiting for something."
            raise CheckFailed("write_unsent", "its write was never sent", advice=advice)
        elif step.destructive:  # Later steps need their GETs, and one of those could be this step's write.
            stopped = f"The dry run stopped after step {result.number}"
            context.report.warn(f"{stopped}: it is destructive, and sent nothing yet.")
        else:
            return False
        result.status, result.effect_persisted = "done", Fact(False, "held back by the dry run")
        raise EndOfRun("dry_run")


def _stop_short(context: StepContext, why: str) -> EndOfRun:
    result = context.result
    context.report.warn(f"The dry run stopped before step {result.number}: {why}, which cannot be held back.")
    result.status, result.effect_persisted = "skipped", Fact(False, "not sent in a dry run")
    return EndOfRun("dry_run")


def _is_let_through(context: StepContext, *urls: str) -> bool:
    step = context.step
    return not step.is_marked and (step.commit is False or sign_in_steps.signs_in(context.scope.recipe, step, urls))


def _may_write_by_get(context: StepContext, write: Write) -> bool:
    """Nothing says how a marked step with no demonstration writes, so any of its GETs may be the one."""
    if write.method != "GET" or write.resource_type in _PAGE_PARTS:
        return False
    return context.step.is_marked and not context.demonstrated


def _list(context: StepContext, write: Write) -> None:
    redactor, held = context.report.redactor, context.report.result.held_requests
    if len(held) < _MOST_HELD:
        body = redactor.request_body(write.body or "")
        held.append({"method": write.method, "url": redactor.url(write.url), "body": body[:_LONGEST_BODY]})
