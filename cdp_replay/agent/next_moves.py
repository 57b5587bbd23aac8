"""What a model should do after a failure. The player's own advice is for someone who edits recipes."""

from __future__ import annotations

from cdp_replay.result import Failure, Result, Status, StepResult

_UNKNOWN = (
    "Do not try it again, in this way or another. Look at the site to see whether it took effect, and tell the "
    "person, who settles it with `cdp-replay effects`."
)
_NEEDS_A_YES = (
    "Only the person or the host can agree to this. Ask the person, and do not look for another way to do it."
)
_ABOUT_THE_ARGUMENTS = ("bad_input", "bad_step", "no_option", "unreadable_value")


def after_action(status: Status, failure: Failure, step: StepResult, *, is_destructive: bool, has_written: bool) -> str:
    if status == "unknown":
        return _UNKNOWN
    if status == "needs_person":
        needs_yes = is_destructive and failure.code != "challenge"
        return _NEEDS_A_YES if needs_yes else "This is for a person. Tell them what the page shows, and wait."
    if step.effect_persisted.holds:
        return "Its write was stored, so do not repeat it. Look at the page, and go on from there."
    if has_written:
        return "Nothing was stored. Correct what the page objects to, then try again."
    if failure.code == "not_ready":
        return "Deal with what covers or disables it, or wait, then try again."
    return (failure.advice if failure.code in _ABOUT_THE_ARGUMENTS else "") or "Look at the page, then try again."


def after_replay(result: Result) -> str:
    failure = result.failure
    if result.status == "unknown":
        return _UNKNOWN
    if result.status == "needs_person":
        needs_yes = failure and failure.code == "needs_yes"
        return _NEEDS_A_YES if needs_yes else "This is for a person. Tell them what stopped it, and wait."
    if any(step.effect_persisted.holds for step in result.steps):
        return "Do not start the task over. Do what is left with the browser tools, or recipe_replay with `resume`."
    if failure and failure.suspect in ("server", "browser", None):
        return "Nothing was stored. Correct the inputs if they were refused, or wait; then call it again."
    return "Nothing was stored. Do the task with the browser tools, or look at the page and use recipe_edit."
