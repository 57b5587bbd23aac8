"""After the input: waits for exactly what the step should cause, and fails it if that does not come."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from itertools import pairwise

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import TargetGone
from cdp_replay.page import deferred, wait
from cdp_replay.player.failure import CheckFailed, StepFailure
from cdp_replay.player.step import conditions, confirmation, location, postbacks, reads, settling
from cdp_replay.player.step.context import Repeat, StepContext
from cdp_replay.recipe.steps import Click, Navigate
from cdp_replay.result import Fact

_UNOBSERVED_GRACE_SECONDS = 0.1
_LAST_UNOBSERVED_GRACE_SECONDS = 0.6
_SHOWS_SECONDS = 5.0
_GLANCE_SECONDS = 0.25
_REDRAW_SECONDS = 1.0
_ADVICE = "If the page was only slow, replay again. If the check is wrong, edit the step's `verify`."


async def verify(context: StepContext, repeat: Repeat | None = None) -> None:
    """`repeat` is used only if this is the one click that may be tried again."""
    if await context.commit.is_held_by_dry_run() or await postbacks.is_needless(context):
        return
    try:
        await context.commit.judge(repeat)
        await _check_dialogs(context)
        await _check_tabs(context)
        await _check_navigation(context)
        answered_at = await reads.await_demonstrated(context)
        if not context.step.observed:
            await _settle_unobserved(context)
        elif context.step.commit and context.step.sends_input and not context.demonstrated:
            # Nothing else waits for its write, and "never sent" would let a rerun repeat one that is only late.
            await context.until(context.commit.may_have_written, context.clock.seconds)
        await _check_page(context)
        await _await_drawing(context, answered_at)
        await _look_for_change(context)
        _remember_answers(context)
    finally:
        _note_changes(context)
    await context.commit.judge_unforeseen(checks_held=True)
    await context.commit.confirm()
    context.tab.raise_interruption()


def _failed(reason: str, expected: str = "", seen: Sequence[str] = ()) -> CheckFailed:
    return CheckFailed("check_failed", reason, expected=expected, seen=seen, advice=_ADVICE)


async def _check_dialogs(context: StepContext) -> None:
    """A dialog that no longer comes harms nothing: what its answer caused is checked by itself."""

    def have_come() -> bool:
        return all(dialog.type == "beforeunload" for dialog in context.dialogs.expected)

    if have_come():
        return
    has_gone_on = context.commit.has_left() or context.activity.navigations
    if not await (settling.until if has_gone_on else StepContext.until)(context, have_come, context.clock.seconds / 2):
        missing, number = context.dialogs.expected[0], context.result.number
        if missing.type == "prompt":
            raise _failed("the page did not ask for its text", f'a prompt: "{missing.message}"')
        context.report.warn(f'Step {number} did not raise its {missing.type} dialog, "{missing.message}".')


async def _check_tabs(context: StepContext) -> None:
    page, seconds = context.frame.page, context.clock.seconds
    if context.verify.opens_tab:
        if not await context.until(lambda: context.activity.opened, seconds):
            raise _failed("no tab opened")
        await _follow_new_tab(context)
    if context.verify.closes_tab and not await context.until(lambda: page.gone, seconds):
        raise _failed("the tab did not close")
    context.tab.leave_if_closed()


async def _follow_new_tab(context: StepContext) -> None:
    opened = context.activity.opened[-1]
    # A new tab starts blank. It has arrived once it leaves that, unless its opener writes into it instead.
    await context.until(lambda: opened.url not in ("", "about:blank") or opened.main.navigation or opened.gone, 1)
    if not opened.gone:
        context.tab.switch_to(opened)
        await location.arrive(context)


async def _check_navigation(context: StepContext) -> None:
    step, checks, activity = context.step, context.verify, context.activity
    page, seconds = context.frame.page, context.clock.seconds

    def has_arrived() -> bool:
        if checks.loads and not (activity.has_loaded() or page.gone):
            return False
        if not checks.url:
            return True
        has_moved = not step.observed or isinstance(step, Navigate) or activity.navigations or activity.opened
        return bool(has_moved and conditions.is_at(context, checks.url))

    def is_under_way() -> bool:
        return bool(context.tab.main.navigation or context.frame.navigation or context.traffic.in_flight())

    def is_at_an_error() -> bool:
        return bool(context.tab.main.loaded and activity.has_loaded() and context.traffic.error_page(context.tab.main))

    ends = trio.current_time() + seconds
    await context.until(lambda: has_arrived() or is_at_an_error(), seconds)
    is_over = has_arrived() or await settling.is_dead_end(context)
    if not (is_over or await context.until(has_arrived, max(ends - trio.current_time(), 0))) and is_under_way():
        await context.until(has_arrived, context.options.navigation_timeout - seconds)
    if not has_arrived():
        reason = "the tab is not at the expected address" if checks.url else "no page loaded"
        raise _failed(reason, checks.url, [context.tab.page.url])
    _check_document(context)


def _check_document(context: StepContext) -> None:
    """Some sites serve working pages with an error status, so a later step may still find that all is well."""
    document = context.activity.document_of(context.tab.main)
    if document is None:
        return
    if context.tab.main.unreachable:
        raise StepFailure("server_error", f"{document.url} could not be loaded: {document.error}", advice=_ADVICE)
    # The answer to a posted form is judged as a write, which also says whether it may have been stored.
    if (document.status or 0) >= 400 and not (context.step.may_commit and context.traffic.is_write(document)):
        said = f"{document.url} answered {document.status}"
        if context.is_last:
            raise StepFailure("server_error", said, advice="Wait, then look at the site.")
        context.report.warn(f"{said}.")


async def _settle_unobserved(context: StepContext) -> None:
    """Nothing says what a hand-written step causes, so it gets a moment to cause it."""
    step, seconds = context.step, context.clock.seconds
    if not step.is_gesture and not (step.is_marked and step.sends_input):
        return
    last = next((other for other in reversed(context.scope.recipe.steps) if other.is_gesture), None)
    is_last = context.as_written is last
    grace = _LAST_UNOBSERVED_GRACE_SECONDS if is_last and not step.verify else _UNOBSERVED_GRACE_SECONDS
    if step.commit and not context.demonstrated:
        deferred.send_waiting(context.frame)
        await context.until(context.commit.has_left, seconds)
    await context.traffic.idle(seconds, grace=grace, since_input=True)
    if context.activity.opened and not context.verify.opens_tab:
        await _follow_new_tab(context)
    if context.writes:
        await context.commit.judge_unforeseen()


async def _check_page(context: StepContext) -> None:
    checks, seconds = context.verify, context.clock.seconds
    if checks.exists and not await conditions.wait_for_element(context, checks.exists, seconds):
        raise _failed("the expected element did not appear", checks.exists)
    if checks.text:
        text = context.fill(checks.text)
        if not await conditions.wait_for_text(context, conditions.exact_text(text), seconds):
            raise _failed("the expected text did not appear", f'the text "{text}"')


async def _await_drawing(context: StepContext, answered_at: float | None) -> None:
    """The next step must not read a page that has yet to take in this one's answer."""
    checks = context.verify
    if checks.redraws and not context.tab.page.gone:
        await _await_redraw(context, answered_at)
    if context.line_watch.is_on:
        await confirmation.await_ending(context)
        return
    if not checks.shows:
        return
    has_other_check = checks.requests or checks.url or checks.loads or checks.text or checks.exists
    is_only_proof, text = context.is_last and not has_other_check, context.fill(checks.shows)
    # What a read brings is drawn upon its answer, and other data may bring other words.
    is_answered = checks.requests and not (
        context.demonstrated or context.step.is_marked or context.traffic.in_flight()
    )
    patience = settling.LULL_SECONDS if is_answered else _SHOWS_SECONDS
    seconds = context.clock.seconds if is_only_proof else min(patience, context.clock.seconds)
    may_do_without = not (is_only_proof or context.demonstrated or context.step.is_marked)
    if await _await_text(context, seconds, until_rest=may_do_without and not _is_built_upon(context)):
        context.showed_its_text, context.result.page_changed = True, Fact(True, f'it shows "{text}"')
    elif is_only_proof:
        raise _failed("the page did not show what it did before", f'"{text}"')
    else:
        context.report.warn(f'After step {context.result.number} the page did not show "{text}".')


def _is_built_upon(context: StepContext) -> bool:
    """The next step reads or stores what the page shows, so a page that works in silence gets all of its time."""
    neighbours = pairwise(context.scope.recipe.all_steps())
    following = next((second for first, second in neighbours if first is context.as_written), None)
    return following is not None and (following.may_commit or not following.is_gesture)


async def _await_text(context: StepContext, seconds: float, *, until_rest: bool) -> bool:
    pattern, ends = context.scope.pattern(context.verify.shows), trio.current_time() + seconds
    while not await conditions.wait_for_text(context, pattern, min(_GLANCE_SECONDS, ends - trio.current_time())):
        if trio.current_time() >= ends or (until_rest and await settling.is_at_rest(context)):
            return await conditions.wait_for_text(context, pattern, 0)
    return True


async def _await_redraw(context: StepContext, answered_at: float | None) -> None:
    """A click that was only ever seen to change the page has failed if it changes nothing."""
    tab, activity, checks = context.tab, context.activity, context.verify
    is_only_proof = isinstance(context.step, Click) and not (checks.requests or checks.url or context.was_active)
    if is_only_proof and context.result.page_changed.holds:
        return
    frame = context.frame if not context.frame.detached and context.frame.page is tab.page else tab.main
    since = answered_at * 1000 if answered_at else context.input_mark["now"]
    seconds = context.clock.seconds if is_only_proof else _REDRAW_SECONDS
    with trio.move_on_after(seconds + context.clock.seconds), contextlib.suppress(DocumentGone, TargetGone):
        if await wait.redraw(frame, since, seconds):
            context.result.page_changed = Fact(True, "the document changed")
        elif is_only_proof and not (activity.navigations or activity.opened or tab.interruption):
            raise _failed("the click changed nothing, unlike in the demonstration")


async def _look_for_change(context: StepContext) -> None:
    """A page that did not change with the input may have changed with an answer."""
    frame, activity = context.frame, context.activity
    is_open = context.result.page_changed.holds is None and context.step.is_gesture and activity.exchanges
    if is_open and not (activity.navigations or frame.navigation or frame.page.main.navigation):
        with trio.move_on_after(_REDRAW_SECONDS), contextlib.suppress(DocumentGone, TargetGone):
            if await wait.changes(frame) != context.input_mark["changes"]:
                context.result.page_changed = Fact(True, "the document changed")


def _remember_answers(context: StepContext) -> None:
    answered = [each for each in context.activity.exchanges if 0 < (each.status or 0) < 400]
    if context.step.observed and (context.verify.requests or context.verify.loads):
        context.memory.answered = answered
    elif context.step.enters_value:
        context.memory.answered = []


def _note_changes(context: StepContext) -> None:
    activity, result = context.activity, context.result
    if activity.opened:
        result.page_changed = Fact(True, "a tab opened")
    elif activity.navigations and not context.showed_its_text:
        result.page_changed = Fact(True, f"it went to {activity.navigations[-1].url}")
    elif result.page_changed.holds is None and context.step.is_gesture:
        result.page_changed = Fact(False, "no change was seen")
    if activity.choosers:
        context.report.warn(f"Step {result.number} opened a file chooser, which was dismissed.")
