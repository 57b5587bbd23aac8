"""A guarded write is never required. But one that the server refuses may have been part of the task."""

from __future__ import annotations

import contextlib
from itertools import dropwhile

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects import answers
from cdp_replay.effects.bodies import shows_refusal
from cdp_replay.page import wait
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.line_watch import LineWatch
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.parts import Request
from cdp_replay.recipe.steps import Call, Type


async def judge(context: StepContext, shown: Request, exchange: Exchange) -> None:
    """The run goes on only if a commit is still to say how the task went, and the page makes nothing of it."""
    if shown.status is None or shows_refusal(shown.status, shown.shape) or exchange.was_given_up:
        return
    answer = answers.Answer(status=exchange.status, body=exchange.response_body, error=exchange.error)
    outcome = answers.judge(answer, shown, context.scope.home, context.scope.values)
    if outcome.kind != "refused" and (exchange.status or 500) < 500:
        return
    said = f"{exchange.method} {exchange.url}: {outcome.reason}"
    if not context.step.commit:
        # What typing saves is a draft, which the commit sends again.
        alarms = [] if isinstance(context.step, Type) else await _alarms(context)
        if alarms or not _has_a_later_commit(context):
            advice = "If the task does without it, take the request out of the step's `verify`."
            code = "write_refused" if outcome.kind == "refused" else "server_error"
            raise StepFailure(code, f"its write was not accepted: {said}", seen=alarms, advice=advice)  # type: ignore[arg-type]
    context.report.warn(f"Step {context.result.number} went on without a write that was not accepted: {said}.")


def _has_a_later_commit(context: StepContext) -> bool:
    later = dropwhile(lambda step: step is not context.as_written, context.scope.recipe.all_steps())
    return any(step.may_commit or isinstance(step, Call) for step in later)


async def _alarms(context: StepContext) -> list[str]:
    watch = LineWatch(context.scope)
    try:
        with contextlib.suppress(DocumentGone):
            await wait.next_frame(context.frame)
            await watch.start(context.frame)
        lines = watch.lines.shown
    finally:
        watch.stop()
    is_bad = (
        line for line in lines if line.place == "alarm" or (line.place == "message" and answers.is_bad_news(line.text))
    )
    return [f'"{line.text}"' for line in is_bad][:5]
