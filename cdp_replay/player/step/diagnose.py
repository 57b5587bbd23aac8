"""Adds to a step's failure what the page says for itself, which may show another cause."""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.matching import terms
from cdp_replay.page import amounts, notices
from cdp_replay.player.failure import CheckFailed, NotFound, StepFailure, WrongPlace
from cdp_replay.player.step import challenges
from cdp_replay.player.step.context import StepContext

_READ_SECONDS = 2.0


async def diagnose(context: StepContext, stop: StepFailure) -> None:
    failure, result, target = stop.failure, context.result, context.step.fingerprint
    failure.step = result.number
    if (evidence := result.effect_persisted.evidence) and evidence not in failure.reason:
        failure.seen.append(evidence)
    shown = await _read_notices(context)
    messages = [message for each in shown for message in each["messages"]][:5]
    failure.seen += context.dialogs.unexpected
    failure.seen += [f'the page says "{message}"' for message in messages if message not in failure.reason]
    if isinstance(stop, CheckFailed) and (point := result.point):
        failure.seen.append(f"pressed at ({point[0]:.0f}, {point[1]:.0f}): {result.input_reached.evidence}")
    may_be_walled = shown and isinstance(stop, NotFound | WrongPlace | CheckFailed)
    if may_be_walled and (wall := challenges.wall_in(context, shown[-1])):
        stop.becomes("challenge", f"{wall} ({failure.reason})", challenges.advice())
    elif isinstance(stop, NotFound) and (changes := await _changed_terms(context)):
        stop.becomes("terms_changed", "the terms have changed", "Nothing was sent. To agree, record the step again.")
        failure.seen = changes
    elif isinstance(stop, NotFound) and not (target and (target.name or target.text)):
        failure.suspect = "capture" if target else "compile"


async def _changed_terms(context: StepContext) -> list[str]:
    """A fee that is new in a confirmation also keeps its button from being recognised. The fee is the news."""
    step = context.step
    with trio.move_on_after(_READ_SECONDS), contextlib.suppress(BrowserError, UsageError):
        if step.destructive and step.fingerprint:
            lines = await amounts.in_dialog(context.frame, context.fill(step.fingerprint.name))
            return (
                terms.changed_terms(step.terms, lines, context.scope.values, context.options.max_total) if lines else []
            )
    return []


async def _read_notices(context: StepContext) -> list[notices.Notices]:
    """Of the step's frame, and then of its tab."""
    shown = []
    with trio.move_on_after(_READ_SECONDS):
        for frame in dict.fromkeys([context.frame, context.tab.main]):
            with contextlib.suppress(BrowserError):
                shown.append(await notices.read(frame))
    return shown
