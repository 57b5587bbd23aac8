"""A failed run as an exception, with an account that someone who was not there can act on."""

from __future__ import annotations

from cdp_replay.errors import NeedsPerson, OutcomeUnknown, ReplayFailed, RunError
from cdp_replay.result import Result

ERRORS: dict[str, type[RunError]] = {"failed": ReplayFailed, "unknown": OutcomeUnknown, "needs_person": NeedsPerson}
_SUSPECTS = {
    "capture": "the recording. If the gesture is missing from the events file, record again",
    "compile": "the recipe. If the events file has the gesture and the step is wrong, edit the step",
    "page": "the page, if the recipe has the steps that you took. If one is missing, look for it in the events file",
    "server": "the site",
    "browser": "the browser",
}


def error_for(result: Result) -> RunError | None:
    kind = ERRORS.get(result.status)
    return kind(describe_failure(result), result) if kind else None


def describe_failure(result: Result) -> str:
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
