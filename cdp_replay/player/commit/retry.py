"""Clicks the decisive click again, for as long as its `Commit` finds that safe.

There are three tries. There is none once a field, list or checkbox has lost what it held at the first click, and a
request that differs from the refused one, tokens and timestamps aside, is held back.
"""

from __future__ import annotations

import contextlib
import itertools
from typing import Protocol

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects import commit as machine
from cdp_replay.effects.records import Finding
from cdp_replay.page import fields, notices
from cdp_replay.player.commit.write_watcher import WriteWatcher
from cdp_replay.player.failure import NotFound, NotReady, StepFailure, WrongPlace
from cdp_replay.player.step import settling
from cdp_replay.player.step.context import Repeat, StepContext

TRIES = 3


class Driver(Protocol):
    @property
    def commit(self) -> machine.Commit: ...
    @property
    def watcher(self) -> WriteWatcher: ...
    async def tell(self, event: machine.Event) -> list[machine.Order]: ...
    async def read_record(self, *, wait: bool) -> Finding | None: ...


async def click_until_accepted(context: StepContext, driver: Driver, click: Repeat) -> None:
    """After the first click: wait for its write, and click again if that was refused or never sent."""
    commit, share = driver.commit, context.clock.seconds / TRIES
    ends = trio.current_time() + context.clock.seconds
    for attempt in itertools.count(2):
        due = trio.current_time() + share
        await driver.watcher.demonstrated(share)
        answered, judged = commit.outcome, set(context.writes)
        if answered.kind == "accepted" or not commit.may_retry:
            return
        if answered.kind == "unsent" and await settling.is_form_held_back(context):
            return  # The browser would refuse the same form again.
        # Before a retry the record has the last word, either way.
        if (finding := await driver.read_record(wait=answered.kind == "unknown")) and finding.happened:
            raise StepFailure("write_unknown", answered.reason)  # The page will not pass its checks.
        outcome = commit.outcome
        if machine.Retry() not in await driver.tell(machine.RetryAsked()):
            return
        context.activity.forget(judged)
        await context.until(lambda: context.writes, due - trio.current_time())
        await context.traffic.idle(share)
        if context.writes:
            continue
        if not await _is_challenged(context):
            if await _click_again(context, click, f"{outcome.reason}; clicking again ({attempt} of {TRIES})"):
                continue
            # A page that has taken the click often clears its form or its button, and sends later.
            await context.until(lambda: context.writes, ends - trio.current_time() if outcome.kind == "unsent" else 0)
        await driver.watcher.demonstrated(0)
        return


async def click_until_moved(context: StepContext, click: Repeat) -> None:
    """The same for a click that only navigates. It is judged by the address, which no heartbeat can fake."""
    share, main = context.clock.seconds / TRIES, context.tab.main

    def has_acted() -> bool:
        moved = context.activity.navigations or main.navigation or main.page.gone
        return bool(moved or context.commit.may_have_written() or _has_asked_as_shown(context))

    for attempt in range(2, TRIES + 1):
        if not await context.until(has_acted, share):
            await context.traffic.idle(share)
        note = f"the address has not changed; clicking again ({attempt} of {TRIES})"
        if has_acted() or not await _click_again(context, click, note):
            return


def _has_asked_as_shown(context: StepContext) -> bool:
    """The click was taken if its demonstrated read has left and not failed. That read may be one that stores."""
    required = (shown for shown in context.verify.requests if not shown.optional)
    return any((exchange.status or 0) < 400 for shown in required for exchange in context.like(shown))


async def _is_challenged(context: StepContext) -> bool:
    """A bot check that the first click raised is never pressed at again."""
    with contextlib.suppress(DocumentGone):
        return bool(await notices.challenge(context.tab.main))
    return False


async def _click_again(context: StepContext, click: Repeat, note: str) -> bool:
    keeps_entries = False
    with contextlib.suppress(DocumentGone):  # A document that has been replaced has no note of them.
        keeps_entries = await fields.entries_are_kept(context.frame)
    if not keeps_entries:
        context.note("the page no longer holds what was entered, so the click is not tried again")
        return False
    context.note(note)
    context.clock.restart(context.clock.seconds / TRIES)
    try:
        await click()
    except (NotFound, NotReady, WrongPlace):
        return False
    return True
