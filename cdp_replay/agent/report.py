"""What an agent is told of an action: the three facts, what changed and, after a failure, its next move."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, Literal

import attrs

from cdp_replay.agent import next_moves
from cdp_replay.agent.agent_run import AgentRun, Attempt
from cdp_replay.agent.snapshot import quoted
from cdp_replay.browser.events import DialogOpened
from cdp_replay.errors import CdpReplayError, ReplayFailed, StaleRef
from cdp_replay.player.actions.transfers import ALLOW_SEVERAL_FILES
from cdp_replay.player.activity import Activity
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.masking import masked
from cdp_replay.player.run_errors import ERRORS
from cdp_replay.recipe.spelling import count
from cdp_replay.result import Fact

_WHY_NO_FILE = {
    "running": "it has not ended yet",
    "canceled": "it was cut off",
    "missing": "the browser saved it, but it cannot be read from here",
}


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
    was_dismissed = attempt.context is not None and bool(attempt.context.dialogs.unexpected)
    return next(iter(asked[len(attempt.step.dialogs) :]), None) if was_dismissed else None


def check_fresh(attempt: Attempt) -> None:
    if (stop := attempt.failure) and stop.code == "stale_ref":
        raise StaleRef(f"{stop}. {stop.failure.advice}")


async def report(run: AgentRun, attempt: Attempt, budget: int, value: Any = None, lead: Sequence[str] = ()) -> Action:
    """Raises if the action failed, with the same account in the message. `lead` tells what the call did before it."""
    check_fresh(attempt)
    stop, redactor = attempt.failure, run.job.redactor
    changes, notes = await changes_in(run, budget), notes_on(run, attempt)
    is_asked = open_question(attempt) is not None and not attempt.has_written
    if stop and stop.status != "already_done" and not is_asked:
        raise _error(run, attempt, stop, lead, [*notes, changes])
    step = masked(attempt.result, redactor)
    return Action(
        status="asked" if is_asked else "already_done" if stop else "done",
        input_reached=step.input_reached,
        page_changed=Fact(True, "see below") if changes and not step.page_changed.holds else step.page_changed,
        effect_persisted=step.effect_persisted,
        url=redactor.url(run.session.tab.living_page.url),
        changes=changes,
        notes=(*lead, *notes),
        value=redactor.value(value),
    )


async def changes_in(run: AgentRun, budget: int) -> str:
    before = run.seen
    try:
        return (await run.read()).changes_since(before, budget)
    except CdpReplayError as error:
        return f"({error})"


def notes_on(run: AgentRun, attempt: Attempt) -> list[str]:
    return [run.job.redactor.scrub(note) for note in _notes(attempt)]


def _notes(attempt: Attempt) -> list[str]:
    notes = list(attempt.warnings)
    question = open_question(attempt)
    for dialog in attempt.dialogs:
        if dialog is question:
            how = "" if attempt.has_written else " To answer it, use the dialog action, which repeats this one."
            notes.append(f"The page asked in a {dialog.type}, which was dismissed: {quoted(dialog.message[:500])}{how}")
        elif dialog.type == "alert":
            notes.append(f"The page showed an alert: {quoted(dialog.message[:500])}")
    answers = [write.final for write in attempt.context.writes] if attempt.context and not attempt.failure else []
    if any(answer.type == "Document" and not answer.redirect for answer in answers):
        notes.append("The form was answered with a page. Read it: it may only be asking you to confirm.")
    if attempt.failure and attempt.failure.status == "already_done":
        notes += [f"Not sent: {attempt.failure}.", *attempt.failure.failure.seen]
    if attempt.context and not attempt.failure:
        notes += _files_lost(attempt.context.activity)
    return notes + [
        f"Tab {page.number} opened." for page in (attempt.context.activity.opened if attempt.context else ())
    ]


def _files_lost(activity: Activity) -> list[str]:
    lost = (each for each in activity.downloads if each.state != "completed")
    notes = [f"The download of {quoted(each.name)} gave no file: {_WHY_NO_FILE[each.state]}." for each in lost]
    if held := activity.downloads_not_begun:
        notes.append(f"The browser did not save {count(held, 'file')} that the page asked for. {ALLOW_SEVERAL_FILES}")
    return notes


def _error(run: AgentRun, attempt: Attempt, stop: StepFailure, lead: Sequence[str], rest: list[str]) -> CdpReplayError:
    advice = next_moves.after_action(
        stop.status,
        stop.failure,
        attempt.result,
        is_destructive=attempt.step.destructive,
        has_written=attempt.has_written,
    )
    failure = attrs.evolve(stop.failure, advice=advice)
    result = attrs.evolve(run.job.result, status=stop.status, failure=failure, steps=[attempt.result])
    result = masked(result, run.job.redactor)
    failure, step = result.failure or failure, result.steps[0]
    head = {"unknown": "Outcome unknown", "needs_person": "Needs a person"}.get(stop.status, "Failed")
    lines = [
        f"{head}: {failure.reason.rstrip('.')}.",
        *([f"Expected: {failure.expected}"] if failure.expected else []),
        *(f"Seen: {quoted(seen)}" for seen in failure.seen),
        _fact("Input reached", step.input_reached, "none was confirmed"),
        _fact("Effect persisted", step.effect_persisted, "no write was seen"),
        f"Next: {failure.advice}",
    ]
    return ERRORS.get(stop.status, ReplayFailed)("\n".join(filter(None, [*lead, *lines, *rest])), result)


def _fact(label: str, fact: Fact, otherwise: str) -> str:
    verdict = {True: "yes", False: "no", None: "not known" if fact.evidence else otherwise}[fact.holds]
    return f"{label}: {verdict}{f' ({fact.evidence})' if fact.evidence else ''}."
