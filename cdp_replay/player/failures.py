"""Turns a stopped step into an account that someone who was not there can act on."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any, TypeVar, cast

import attrs
import trio

from cdp_replay.browser.page import NavigationFailed
from cdp_replay.errors import BrowserError, NeedsPerson, OutcomeUnknown, ReplayFailed, RunError, UsageError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.player import consent, handover
from cdp_replay.player.commits import UNKNOWN_ADVICE
from cdp_replay.player.places import WrongPlace
from cdp_replay.player.stop import CheckFailed, NotFound, Stop
from cdp_replay.result import Result

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

T = TypeVar("T")

_READ_SECONDS = 2.0
_ERRORS: dict[str, type[RunError]] = {"failed": ReplayFailed, "unknown": OutcomeUnknown, "needs_person": NeedsPerson}
_NEVER_MASKED = frozenset({"run_id", "id", "status", "action", "found_by", "suspect", "bundle", "trace"})
_SUSPECTS = {
    "capture": "the recording. If the gesture is missing from the events file, record again",
    "compile": "the recipe. If the events file has the gesture and the step is wrong, edit the step",
    "page": "the page, if the recipe has the steps that you took. If one is missing, look for it in the events file",
    "server": "the site",
    "browser": "the browser",
}


def browser_failed(error: BrowserError) -> Stop:
    if isinstance(error, NavigationFailed):
        return Stop(
            str(error), suspect="server", advice="Check the address. If the site is down, wait and replay again."
        )
    return Stop(str(error), suspect="browser", advice="Replay again. `cdp-replay doctor` checks the browser.")


async def explain(turn: Turn, stop: Stop) -> None:
    """Add the step's number and what the page says for itself."""
    run, failure = turn.run, stop.failure
    failure.step = turn.result.number
    if (evidence := turn.result.effect_persisted.evidence) and evidence not in failure.reason:
        failure.seen.append(evidence)
    notices = await _read_notices(turn)
    quoted = [message for message in notices.get("messages", [])[:5] if message not in failure.reason]
    failure.seen += [*run.dialogs.unexpected, *(f'the page says "{message}"' for message in quoted)]
    if isinstance(stop, CheckFailed) and (point := turn.result.point):
        failure.seen.append(f"pressed at ({point[0]:.0f}, {point[1]:.0f}): {turn.result.input_reached.evidence}")
    if isinstance(stop, NotFound | WrongPlace | CheckFailed) and (wall := handover.wall_in(turn, notices)):
        stop.status, failure.suspect, failure.advice = "needs_person", None, handover.ADVICE
        failure.reason = f"{wall} ({failure.reason})"
    elif isinstance(stop, NotFound) and (changes := await _changed_terms(turn)):
        stop.status, failure.suspect, failure.reason = "needs_person", None, "the terms have changed"
        failure.seen, failure.advice = changes, "Nothing was sent. To agree, record the step again."
    elif isinstance(stop, NotFound) and not turn.step.target:
        failure.suspect = "compile"
    elif isinstance(stop, NotFound) and turn.step.target and not (turn.step.target.name or turn.step.target.text):
        failure.suspect = "capture"
    if run.commits.has_unknown:
        stop.status, failure.advice = "unknown", UNKNOWN_ADVICE
    elif run.commits.has_persisted:
        failure.advice = "Part of this run has been stored, so it will not start again by itself. " + _RESUME


_RESUME = "Go on with --resume, or repeat all of it with --again."


async def _changed_terms(turn: Turn) -> list[str]:
    with trio.move_on_after(_READ_SECONDS), contextlib.suppress(BrowserError, UsageError):
        return await consent.changes_in_dialog(turn)
    return []


async def _read_notices(turn: Turn) -> dict[str, Any]:
    notices: dict[str, Any] = {}
    with trio.move_on_after(_READ_SECONDS):
        for frame in dict.fromkeys([turn.frame, turn.run.page.main]):
            with contextlib.suppress(BrowserError):
                read = await frame.call("notices.read")
                notices = read | {"messages": [*notices.get("messages", []), *read["messages"]]}
    return notices


def masked(record: T, redactor: Redactor) -> T:
    """A copy of a result, or of a part of one, with no secret in it."""
    return cast(T, _masked(record, redactor))


def _masked(value: Any, redactor: Redactor, field: str = "") -> Any:
    if isinstance(value, list):
        return [_masked(item, redactor, field) for item in value]
    if attrs.has(type(value)):
        names = attrs.fields_dict(type(value)).keys() - _NEVER_MASKED
        return attrs.evolve(value, **{name: _masked(getattr(value, name), redactor, name) for name in names})
    # A link that the caller asked for has to work, so it keeps its token.
    mask = redactor.value if field == "outputs" else redactor.scrub
    return mask(value) if isinstance(value, str | dict) else value


def error_for(result: Result) -> RunError | None:
    kind = _ERRORS.get(result.status)
    return kind(describe(result), result) if kind else None


def describe(result: Result) -> str:
    failure = result.failure
    if failure is None:
        return f"The run ended as {result.status}."
    step = next((step for step in reversed(result.steps) if step.status == "failed"), None)
    verb = {"unknown": "has an unknown outcome", "needs_person": "needs a person"}.get(result.status, "failed")
    lines = [f"Step {step.number} ({step.intent}) {verb}: {failure.reason}" if step else failure.reason]
    details = [
        ("Expected", failure.expected),
        *(("Seen", seen) for seen in failure.seen),
        *(("Not it", candidate) for candidate in failure.candidates),
        ("Suspect", _SUSPECTS.get(failure.suspect or "", "")),
        ("Next", failure.advice),
        ("Recipe", result.recipe_path),
        ("Events", result.events_path),
        ("Evidence", result.bundle),
    ]
    return "\n".join(lines + [f"  {label + ':':10}{text}" for label, text in details if text])
