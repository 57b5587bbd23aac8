"""Several fields in one call. Each is an action of its own, and the page is read once, at the end."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Required, TypedDict

import attrs

from cdp_replay import limits
from cdp_replay.agent import report
from cdp_replay.agent.agent_run import AgentRun, Attempt
from cdp_replay.agent.report import Action
from cdp_replay.errors import CdpReplayError, StaleRef, UsageError
from cdp_replay.player.masking import masked
from cdp_replay.recipe.converter import StructureError, strict_converter, structure
from cdp_replay.recipe.spelling import count
from cdp_replay.result import Fact


class FieldValue(TypedDict, total=False):
    """A `ref` with one of `text`, `secret`, `options` and `checked`. The keys mean what they do in single actions."""

    ref: Required[str]
    text: str
    secret: str
    options: str | Sequence[str]
    checked: bool
    param: str
    keys: bool


@attrs.frozen
class FieldEntry:
    ref: str
    text: str | None = None
    secret: str = ""
    options: list[str] | None = None
    checked: bool | None = None
    param: str = ""
    keys: bool = False


def entries_of(fields: Sequence[FieldValue]) -> list[FieldEntry]:
    if isinstance(fields, str | Mapping) or not 0 < len(fields) <= limits.FORM_FIELDS:
        raise UsageError(f"`fields` is a list of 1 to {limits.FORM_FIELDS} fields.")
    entries: dict[str, FieldEntry] = {}
    for number, field in enumerate(fields, 1):
        entry = _entry_of(field, number)
        if entries.setdefault(entry.ref, entry) is not entry:
            raise UsageError(f"Field {number} has the ref of an earlier one. Give each field once.")
    return list(entries.values())


async def fill(
    run: AgentRun, entries: Sequence[FieldEntry], enter: Callable[[FieldEntry], Awaitable[Attempt]], budget: int
) -> Action:
    """It stops at the first field that fails or raises a question, and then says how far it got."""
    done: list[Attempt] = []
    for entry in entries:
        try:
            attempt = await enter(entry)
            report.check_fresh(attempt)
        except CdpReplayError as error:
            why = f"{entry.ref} is stale: the page has changed it. Go on with new refs."
            lines = [*_progress(run, entries, done), why if isinstance(error, StaleRef) else str(error)]
            error.args = ("\n".join(filter(None, [*lines, await report.changes_in(run, budget)])),)
            raise
        if attempt.failure or report.open_question(attempt):
            return await report.report(run, attempt, budget, lead=_progress(run, entries, done))
        done.append(attempt)
    lead = [f"Filled {count(len(done), 'field')}.", *_remarks(run, done[:-1])]
    action = await report.report(run, done[-1], budget, lead=lead)
    steps = {entry.ref: masked(each.result, run.job.redactor) for entry, each in zip(entries, done, strict=True)}
    doubts = [f"{ref}: {step.input_reached.evidence}" for ref, step in steps.items() if not step.input_reached.holds]
    stored = [ref for ref, step in steps.items() if step.effect_persisted.holds]
    return attrs.evolve(
        action,
        input_reached=Fact(None, "; ".join(doubts)) if doubts else Fact(True, "each field took its value"),
        effect_persisted=Fact(True, f"the page saved {', '.join(stored)}") if stored else action.effect_persisted,
    )


def _entry_of(field: object, number: int) -> FieldEntry:
    if not isinstance(field, Mapping):
        raise UsageError(f"Field {number} must be an object with a `ref`.")
    given = {key: value for key, value in field.items() if value is not None}
    if isinstance(options := given.get("options"), str | tuple):
        given["options"] = [options] if isinstance(options, str) else list(options)
    try:
        entry: FieldEntry = structure(given, FieldEntry, strict_converter())
    except StructureError as error:
        raise UsageError(" ".join([f"Field {number}:", *(each.message for each in error.mismatches)])) from None
    if sum(each is not None for each in (entry.text, entry.secret or None, entry.options, entry.checked)) != 1:
        raise UsageError(f"Field {number} needs just one of `text`, `secret`, `options` and `checked`.")
    return attrs.evolve(entry, ref=entry.ref.strip("[] "))


def _progress(run: AgentRun, entries: Sequence[FieldEntry], done: Sequence[Attempt]) -> list[str]:
    refs, at = [entry.ref for entry in entries], len(done)
    filled = f"Filled {at} of {count(len(refs), 'field')}{': ' if at else ''}{', '.join(refs[:at])}."
    left = f" Not tried: {', '.join(refs[at + 1 :])}." if refs[at + 1 :] else ""
    return [f"{filled} Stopped at {refs[at]}.{left}", *_remarks(run, done)]


def _remarks(run: AgentRun, done: Sequence[Attempt]) -> list[str]:
    remarks = []
    for attempt in done:
        saved = ["The page saved it at once."] if attempt.result.effect_persisted.holds else []
        remarks += [f"{attempt.aims[0].ref}: {note}" for note in (*saved, *report.notes_on(run, attempt))]
    return remarks
