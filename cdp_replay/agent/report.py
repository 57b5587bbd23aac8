"""What an agent is told of an action: the three facts, what changed and, after a failure, its next move."""

from __future__ import annotations

import json
from typing import Any, Literal

import attrs

from cdp_replay.agent.effects import UNKNOWN_ADVICE
from cdp_replay.agent.refs import WentStale
from cdp_replay.agent.session import Attempt, Session
from cdp_replay.agent.snapshot import quoted
from cdp_replay.browser.events import DialogOpened
from cdp_replay.errors import CdpReplayError, NeedsPerson, OutcomeUnknown, ReplayFailed, StaleRef
from cdp_replay.player import failures, handover, writes
from cdp_replay.player.stop import NotReady, Stop
from cdp_replay.result import Fact

NEEDS_A_YES = "Only the person or the host can agree to this. Ask the person, and do not look for another way to do it."

_FOR_A_PERSON = "This is for a person. Tell them what the page shows, and wait."
_ERRORS = {"unknown": OutcomeUnknown, "needs_person": NeedsPerson}


@attrs.frozen(kw_only=True)
class Action:
    """What an action did. `str()` of it is what a model should read. Secrets are masked in every field."""

    status: Literal["done", "already_done", "asked"]
    """`asked`: the page put a question, which was dismissed. `answer_dialog` answers it."""
    input_reached: Fact
    page_changed: Fact
    effect_persisted: Fact
    url: str
    changes: str
    notes: tuple[str, ...] = ()
    value: Any = None
    """What `extract` read, or the paths of the files that were downloaded."""

    def __str__(self) -> str:
        facts = (
            _fact("Input reached", self.input_reached, "not checked"),
            _fact("Page changed", self.page_changed, "not checked"),
            _fact("Effect persisted", self.effect_persisted, "no write was seen"),
        )
        head = {"done": "Done.", "already_done": "Already done.", "asked": "Not done yet."}[self.status]
        value = [] if self.value is None else [f"Value: {json.dumps(self.value, ensure_ascii=False)}"]
        return "\n".join(filter(None, [" ".join([head, *facts]), *self.notes, *value, self.changes]))


def open_question(attempt: Attempt) -> DialogOpened | None:
    """The first confirm or prompt that the action did not expect, and that was therefore dismissed."""
    asked = [dialog for dialog in attempt.dialogs if dialog.type in ("confirm", "prompt")]
    was_dismissed = attempt.turn is not None and bool(attempt.turn.run.dialogs.unexpected)
    return next(iter(asked[len(attempt.step.dialogs) :]), None) if was_dismissed else None


async def report(session: Session, attempt: Attempt, budget: int, value: Any = None) -> Action:
    """Raises if the action failed, with the same account in the message."""
    run, stop, redactor = session.run, attempt.stop, session.run.redactor
    if isinstance(stop, WentStale):
        raise StaleRef(f"{stop}. {stop.failure.advice}")
    changes = await _changes(session, budget)
    notes = [redactor.scrub(note) for note in _notes(attempt)]
    is_asked = open_question(attempt) is not None and not attempt.has_written
    if stop and stop.status != "already_done" and not is_asked:
        raise _error(session, attempt, stop, [*notes, changes])
    step = failures.masked(attempt.result, redactor)
    return Action(
        status="asked" if is_asked else "already_done" if stop else "done",
        input_reached=step.input_reached,
        page_changed=Fact(True, "see below") if changes and not step.page_changed.holds else step.page_changed,
        effect_persisted=step.effect_persisted,
        url=redactor.url(run.living_page().url),
        changes=changes,
        notes=tuple(notes),
        value=redactor.value(value),
    )


async def _changes(session: Session, budget: int) -> str:
    before = session.seen
    try:
        return (await session.read()).changes_since(before, budget)
    except CdpReplayError as error:
        return f"({error})"


def _notes(attempt: Attempt) -> list[str]:
    notes = [warning for warning in attempt.warnings if not warning.startswith("Closed an unexpected")]
    question = open_question(attempt)
    for dialog in attempt.dialogs:
        if dialog is question:
            how = "" if attempt.has_written else " To answer it, use the dialog action, which repeats this one."
            notes.append(f"The page asked in a {dialog.type}, which was dismissed: {quoted(dialog.message[:500])}{how}")
        elif dialog.type == "alert":
            notes.append(f"The page showed an alert: {quoted(dialog.message[:500])}")
    answers = [write.final for write in writes.sent(attempt.turn)] if attempt.turn and not attempt.stop else []
    if any(answer.type == "Document" and not answer.redirect for answer in answers):
        notes.append("The form was answered with a page. Read it: it may only be asking you to confirm.")
    if attempt.stop and attempt.stop.status == "already_done":
        notes += [f"Not sent: {attempt.stop}.", *attempt.stop.failure.seen]
    return notes + [f"Tab {page.number} opened." for page in (attempt.turn.activity.opened if attempt.turn else ())]


def _error(session: Session, attempt: Attempt, stop: Stop, rest: list[str]) -> CdpReplayError:
    run = session.run
    failure = attrs.evolve(stop.failure, advice=_next_move(attempt, stop))
    result = attrs.evolve(run.result, status=stop.status, failure=failure, steps=[attempt.result])
    result = failures.masked(result, run.redactor)
    failure, step = result.failure or failure, result.steps[0]
    head = {"unknown": "Outcome unknown", "needs_person": "Needs a person"}.get(stop.status, "Failed")
    lines = [
        f"{head}: {failure.reason.rstrip('.')}.",
        *([f"Expected: {failure.expected}"] if failure.expected else []),
        *(f"Seen: {quoted(seen)}" for seen in failure.seen if not seen.startswith("not healed")),
        _fact("Input reached", step.input_reached, "none was confirmed"),
        _fact("Effect persisted", step.effect_persisted, "no write was seen"),
        f"Next: {failure.advice}",
    ]
    return _ERRORS.get(stop.status, ReplayFailed)("\n".join(filter(None, [*lines, *rest])), result)


def _next_move(attempt: Attempt, stop: Stop) -> str:
    """The player's own advice is for someone who edits recipes and passes flags."""
    if stop.status == "unknown":
        return UNKNOWN_ADVICE
    if stop.status == "needs_person":
        is_wall = stop.failure.advice == handover.ADVICE
        return NEEDS_A_YES if attempt.step.destructive and not is_wall else _FOR_A_PERSON
    if attempt.result.effect_persisted.holds:
        return "Its write was stored, so do not repeat it. Look at the page, and go on from there."
    if attempt.has_written:
        return "Nothing was stored. Correct what the page objects to, then try again."
    if isinstance(stop, NotReady):
        return "Deal with what covers or disables it, or wait, then try again."
    advice = stop.failure.advice
    return advice if advice and "replay" not in advice and "`" not in advice else "Look at the page, then try again."


def _fact(label: str, fact: Fact, otherwise: str) -> str:
    verdict = {True: "yes", False: "no", None: "not known" if fact.evidence else otherwise}[fact.holds]
    return f"{label}: {verdict}{f' ({fact.evidence})' if fact.evidence else ''}."
