"""Adds to a step's failure what the page says for itself, which may show another cause."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

import trio

from cdp_replay.effects.answers import is_bad_news
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.matching import terms
from cdp_replay.page import amounts, notices
from cdp_replay.player.failure import CheckFailed, NotFound, NotReady, StepFailure, WrongPlace
from cdp_replay.player.step import causes, challenges, location
from cdp_replay.player.step.context import StepContext

_READ_SECONDS = 2.0
_TELLING_SECONDS = 1.0
"""How long a page gets to put an answer that it did not like into words."""
_MOST_MESSAGES = 5
_ABOUT_A_WRITE = ("write_refused", "write_unknown")
_SYMPTOMS = ("not_found", "no_drop_target", "not_ready", "wrong_place", "check_failed", "write_unsent")


async def diagnose(context: StepContext, stop: StepFailure, said_meanwhile: Sequence[notices.Notice]) -> None:
    failure, result, target = stop.failure, context.result, context.step.fingerprint
    failure.step = result.number
    if isinstance(stop, NotFound | NotReady):
        failure.expected = context.scope.as_shown(failure.expected)
    said = await _read_messages(context, stop, said_meanwhile)
    shown = await _read_notices(context)
    is_nameless = isinstance(stop, NotFound) and not (target and (target.name or target.text))
    may_be_walled = shown and isinstance(stop, NotFound | WrongPlace | CheckFailed)
    if may_be_walled and (wall := challenges.wall_in(context, shown[-1])):
        stop.becomes("challenge", f"{wall} ({failure.reason})", challenges.advice())
    elif isinstance(stop, NotFound) and (changes := await _changed_terms(context)):
        stop.becomes("terms_changed", "the terms have changed", "Nothing was sent. To agree, record the step again.")
        failure.seen = changes
        return
    elif not _lead_with_cause(context, stop, shown, said) and is_nameless:
        failure.suspect = "capture" if target else "compile"
    texts = dict.fromkeys([*(each["text"] for each in said), *(text for each in shown for text in each["messages"])])
    news = [f'the page says "{text}"' for text in texts if text not in failure.reason][:_MOST_MESSAGES]
    evidence = result.effect_persisted.evidence
    failure.seen += [evidence] if evidence and evidence not in failure.reason else []
    failure.seen += [*context.dialogs.unexpected, *news]
    if isinstance(stop, CheckFailed) and (point := result.point):
        failure.seen.append(f"pressed at ({point[0]:.0f}, {point[1]:.0f}): {result.input_reached.evidence}")
    if stop.code != "server_error":
        failure.seen += stop.remarks


def _lead_with_cause(
    context: StepContext, stop: StepFailure, shown: list[notices.Notices], said: list[notices.Notice]
) -> bool:
    """The symptom stays in the reason wherever the cause is only likely."""
    failure, is_symptom = stop.failure, stop.code in _SYMPTOMS
    # The answer to a write has been judged as one, which also says whether it may have been stored.
    is_about_a_page = (is_symptom or stop.code == "server_error") and not context.commit.may_have_written()
    if is_about_a_page and causes.blame_site(context, stop, shown[-1]["gist"] if shown else ""):
        failure.expected, failure.candidates = "", []
        return True
    if not (is_symptom or stop.code in _ABOUT_A_WRITE):
        return False
    if context.ending and context.ending.instead and stop.code in _ABOUT_A_WRITE:
        said = []  # The reason has the lines that answer this write. Other messages are about something else.
    faults = [fault for each in shown for fault in each["faults"]]
    flagged = [fault for fault in faults if fault["isFlagged"]]
    # A form that is merely unfinished explains only a button that does nothing.
    is_held_back = stop.code == "write_unsent" or (isinstance(stop, NotReady) and stop.is_disabled)
    is_typing = context.step.enters_value and not isinstance(stop, NotFound | WrongPlace)
    if not is_typing and causes.blame_fields(stop, flagged or (faults if is_held_back else [])):
        return True
    if trouble := next(filter(_is_trouble, said), None):
        if trouble["text"] not in failure.reason:
            failure.reason = f'the page says "{trouble["text"]}" ({failure.reason})'
        return True
    return is_symptom and causes.blame_read(context, stop)


def _is_trouble(message: notices.Notice) -> bool:
    return any(map(str.isalpha, message["text"])) and (message["isError"] or is_bad_news(message["text"]))


async def _read_messages(
    context: StepContext, stop: StepFailure, said_meanwhile: Sequence[notices.Notice]
) -> list[notices.Notice]:
    """What the page says now, and then what it said while the step waited. An answer gets to us before it is drawn."""
    has_answer = stop.code in _ABOUT_A_WRITE and any(each.status and each.type != "Document" for each in context.writes)
    ends, said = trio.current_time() + _TELLING_SECONDS * has_answer, list[notices.Notice]()
    with trio.move_on_after(_READ_SECONDS + _TELLING_SECONDS), contextlib.suppress(BrowserError):
        while True:
            frames = [frame for frame in dict.fromkeys([context.frame, context.tab.main]) if not frame.detached]
            said = [message for frame in frames for message in await notices.messages(frame)]
            if trio.current_time() >= ends or any(map(_is_trouble, [*said, *said_meanwhile])):
                break
            await location.pause(context)
    return [*said, *(message for message in reversed(said_meanwhile) if message not in said)]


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
