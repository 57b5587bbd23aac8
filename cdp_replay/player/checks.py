"""After the input: waits for exactly what the step should cause, and fails it if that does not come."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import TargetGone
from cdp_replay.player import conditions, decisive, finding, get_writes, marks, reads, socket_writes, writes
from cdp_replay.player.stop import CheckFailed, Stop
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import GESTURES
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_UNOBSERVED_GRACE_SECONDS = 0.1
_LAST_UNOBSERVED_GRACE_SECONDS = 0.6
_SHOWS_SECONDS = 5.0
_REDRAW_SECONDS = 1.0
_ADVICE = "If the page was only slow, replay again. If the check is wrong, edit the step's `verify`."


async def verify(turn: Turn, again: Callable[[], Awaitable[object]] | None = None) -> None:
    """`again` repeats the gesture. It is used only if this is the decisive click."""
    if (dry_run := turn.run.commits.dry_run) and await dry_run.after_input(turn):
        return
    try:
        await _check_writes(turn, again if turn.step is turn.run.decisive else None)
        await _check_dialogs(turn)
        await _check_tabs(turn)
        await _check_navigation(turn)
        answered_at = await reads.await_demonstrated(turn)
        if not turn.step.observed:
            await _settle_unobserved(turn)
        await _check_page(turn)
        await _await_drawing(turn, answered_at)
        await _look_for_change(turn)
    finally:
        _note_changes(turn)
    await turn.run.commits.settle_undemonstrated(turn, checks_held=True)
    await turn.run.commits.confirm(turn)
    turn.run.raise_interruption()


async def _check_writes(turn: Turn, again: Callable[[], Awaitable[object]] | None) -> None:
    if not writes.demonstrated(turn):
        if again:
            await decisive.click_until_moved(turn, again)
        return
    if writes.is_failed_try(turn):
        await _check_failed_try(turn)
        return
    outcome = await (
        decisive.click_until_accepted(turn, again) if again else writes.await_demonstrated(turn, turn.seconds)
    )
    if outcome.kind == "unsent" and turn.run.handover.has_person and await turn.run.handover.check(turn):
        outcome = await writes.await_demonstrated(turn, turn.seconds)
    turn.run.commits.settle(turn, outcome)
    turn.run.commits.require(turn, outcome)


async def _check_failed_try(turn: Turn) -> None:
    """The steps that follow correct the input and send it again, which is right only after another refusal."""
    await turn.until(lambda: writes.sent(turn), turn.seconds)
    outcome = await writes.judge_undemonstrated(turn)
    turn.run.commits.settle(turn, outcome)
    if outcome.kind == "accepted":
        advice = "It is stored. Take the refused try out of the recipe, or record the task again without it."
        raise Stop("its write was accepted, and a later step would send it again", suspect="capture", advice=advice)
    if outcome.kind != "refused":
        turn.run.commits.require(turn, outcome)


async def _check_dialogs(turn: Turn) -> None:
    """A dialog that no longer comes harms nothing: what its answer caused is checked by itself."""
    dialogs = turn.run.dialogs
    if not await turn.until(
        lambda: all(dialog.type == "beforeunload" for dialog in dialogs.expected), turn.seconds / 2
    ):
        missing = dialogs.expected[0]
        if missing.type == "prompt":
            raise CheckFailed(
                "the page did not ask for its text", expected=f'a prompt: "{missing.message}"', advice=_ADVICE
            )
        turn.run.warn(f'Step {turn.result.number} did not raise its {missing.type} dialog, "{missing.message}".')


async def _check_tabs(turn: Turn) -> None:
    run, activity, page = turn.run, turn.activity, turn.frame.page
    if turn.verify.opens_tab:
        if not await turn.until(lambda: activity.opened, turn.seconds):
            raise CheckFailed("no tab opened", advice=_ADVICE)
        await _follow(turn)
    if turn.verify.closes_tab and not await turn.until(lambda: page.gone, turn.seconds):
        raise CheckFailed("the tab did not close", advice=_ADVICE)
    run.page = run.living_page()


async def _follow(turn: Turn) -> None:
    run, opened = turn.run, turn.activity.opened[-1]
    # A new tab starts blank. It has arrived once it leaves that, unless its opener writes into it instead.
    await turn.until(lambda: opened.url not in ("", "about:blank") or opened.main.navigation or opened.gone, 1)
    if not opened.gone:
        run.page = opened
        await finding.arrive(turn)


async def _check_navigation(turn: Turn) -> None:
    run, verify, activity = turn.run, turn.verify, turn.activity
    page = turn.frame.page

    def has_arrived() -> bool:
        if verify.loads and not (activity.has_loaded() or page.gone):
            return False
        if not verify.url:
            return True
        has_moved = not turn.step.observed or turn.step.action == "navigate" or activity.navigations or activity.opened
        return bool(has_moved and conditions.is_at(turn, verify.url))

    def is_under_way() -> bool:
        return bool(run.page.main.navigation or turn.frame.navigation or run.traffic.in_flight())

    if not await turn.until(has_arrived, turn.seconds) and is_under_way():
        await turn.until(has_arrived, run.options.navigation_timeout - turn.seconds)
    if not has_arrived():
        reason = "the tab is not at the expected address" if verify.url else "no page loaded"
        raise CheckFailed(reason, expected=verify.url, seen=[run.page.url], advice=_ADVICE)
    _check_document(turn)


def _check_document(turn: Turn) -> None:
    """Some sites serve working pages with an error status, so a later step may still find that all is well."""
    run = turn.run
    document = turn.activity.document_of(run.page.main)
    if run.page.main.unreachable and document:
        raise Stop(f"{document.url} could not be loaded: {document.error}", suspect="server", advice=_ADVICE)
    # The answer to a posted form is judged as a write, which also says whether it may have been stored.
    is_judged = document and turn.step.may_commit and run.traffic.is_write(document)
    if document and (document.status or 0) >= 400 and not is_judged:
        said = f"{document.url} answered {document.status}"
        if turn.step is run.recipe.steps[-1]:
            raise Stop(said, suspect="server", advice="Wait, then look at the site.")
        run.warn(f"{said}.")


async def _settle_unobserved(turn: Turn) -> None:
    """Nothing says what a hand-written step causes, so it gets a moment to cause it."""
    run, step = turn.run, turn.step
    if step.action not in GESTURES and not (marks.is_marked(step) and marks.sends_input(step)):
        return
    is_last = step is next((other for other in reversed(run.recipe.steps) if other.action in GESTURES), None)
    grace = _LAST_UNOBSERVED_GRACE_SECONDS if is_last and not step.verify else _UNOBSERVED_GRACE_SECONDS
    if step.commit and not writes.demonstrated(turn):
        await turn.until(
            lambda: writes.sent(turn) or socket_writes.sent(turn) or get_writes.has_left(turn), turn.seconds
        )
    await run.traffic.idle(since=run.traffic.generation_at_input, grace=grace, seconds=turn.seconds)
    if turn.activity.opened and not turn.verify.opens_tab:
        await _follow(turn)
    if writes.sent(turn):
        await run.commits.settle_undemonstrated(turn)


async def _check_page(turn: Turn) -> None:
    verify = turn.verify
    if verify.exists and not await conditions.wait_for_element(turn, verify.exists, turn.seconds):
        raise CheckFailed("the expected element did not appear", expected=verify.exists, advice=_ADVICE)
    if verify.text:
        text = turn.fill(verify.text)
        if not await conditions.wait_for_text(turn, conditions.exact_text(text), turn.seconds):
            raise CheckFailed("the expected text did not appear", expected=f'the text "{text}"', advice=_ADVICE)


async def _await_drawing(turn: Turn, answered_at: float | None) -> None:
    """The next step must not read a page that has yet to take in this one's answer."""
    run, verify = turn.run, turn.verify
    if verify.redraws and not run.page.gone:
        await _await_redraw(turn, answered_at)
    if not verify.shows:
        return
    has_other_check = verify.requests or verify.url or verify.loads or verify.text or verify.exists
    is_only_proof = turn.step is run.recipe.steps[-1] and not has_other_check
    seconds = turn.seconds if is_only_proof else min(_SHOWS_SECONDS, turn.seconds)
    if await conditions.wait_for_text(turn, templates.pattern(verify.shows, run.values), seconds):
        turn.result.page_changed = Fact(True, f'it shows "{turn.fill(verify.shows)}"')
    elif is_only_proof:
        raise CheckFailed(
            "the page did not show what it did before", expected=f'"{turn.fill(verify.shows)}"', advice=_ADVICE
        )
    else:
        run.warn(f'After step {turn.result.number} the page did not show "{turn.fill(verify.shows)}".')


async def _await_redraw(turn: Turn, answered_at: float | None) -> None:
    """A click that was only ever seen to change the page has failed if it changes nothing."""
    run, activity = turn.run, turn.activity
    is_only_proof = turn.step.action == "click" and not (turn.verify.requests or turn.verify.url or turn.was_active)
    if is_only_proof and turn.result.page_changed.holds:
        return
    frame = turn.frame if not turn.frame.detached and turn.frame.page is run.page else run.page.main
    since = answered_at * 1000 if answered_at else turn.input_at
    seconds = turn.seconds if is_only_proof else _REDRAW_SECONDS
    with trio.move_on_after(seconds + turn.seconds), contextlib.suppress(DocumentGone, TargetGone):
        if await frame.call("wait.redraw", since, seconds * 1000):
            turn.result.page_changed = Fact(True, "the document changed")
        elif is_only_proof and not (activity.navigations or activity.opened or run.interruption):
            raise CheckFailed("the click changed nothing, unlike in the demonstration", advice=_ADVICE)


async def _look_for_change(turn: Turn) -> None:
    """A page that did not change with the input may have changed with an answer."""
    frame, activity = turn.frame, turn.activity
    is_open = turn.result.page_changed.holds is None and turn.step.action in GESTURES and activity.exchanges
    if is_open and not (activity.navigations or frame.navigation or frame.page.main.navigation):
        with trio.move_on_after(_REDRAW_SECONDS), contextlib.suppress(DocumentGone, TargetGone):
            if await frame.call("wait.changes") != turn.changes_before:
                turn.result.page_changed = Fact(True, "the document changed")


def _note_changes(turn: Turn) -> None:
    activity, result = turn.activity, turn.result
    if activity.opened:
        result.page_changed = Fact(True, "a tab opened")
    elif activity.navigations and not result.page_changed.evidence.startswith("it shows"):
        result.page_changed = Fact(True, f"it went to {activity.navigations[-1].url}")
    elif result.page_changed.holds is None and turn.step.action in GESTURES:
        result.page_changed = Fact(False, "no change was seen")
    if activity.choosers and turn.step.action != "upload":
        turn.run.warn(f"Step {result.number} opened a file chooser, which was dismissed.")
