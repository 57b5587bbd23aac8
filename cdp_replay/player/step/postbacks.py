"""A field that posts its page back when it changes posts nothing if it is given the text that it already holds."""

from __future__ import annotations

from itertools import pairwise

from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.steps import Click, Press, Step, Type
from cdp_replay.result import Fact

_START_SECONDS = 0.5
"""Some fields post whenever they are left, and the next step must not run into that."""
_ONLY_TAKES_THE_FOCUS = ("textbox", "searchbox", "spinbutton", "combobox", "heading", "paragraph")


async def is_needless(context: StepContext) -> bool:
    """Whether the step typed into or left a field that is unchanged, and so has caused none of what it once did."""
    typing, checks, activity = context.memory.unchanged_by, context.verify, context.activity
    if context.step.may_commit or context.step.signs_in:
        return False
    if not (checks.loads or any(not shown.optional for shown in checks.requests)):
        return False
    if context.as_written is not typing and not (_only_leaves_a_field(context.step) and _follows_no_change(context)):
        return False

    def has_begun() -> bool:
        is_leaving = activity.navigations or context.frame.navigation or context.tab.main.navigation
        return bool(is_leaving or activity.messages or any(map(context.like, checks.requests)))

    if await context.until(has_begun, _START_SECONDS):
        return False
    context.result.page_changed = Fact(None, "the field held its text already, so nothing was posted")
    return True


def _follows_no_change(context: StepContext) -> bool:
    """The step before it typed what was there already, or had nothing to type."""
    neighbours = pairwise(context.scope.recipe.all_steps())
    previous = next((first for first, second in neighbours if second is context.as_written), None)
    if not isinstance(previous, Type):
        return False
    results = [result for result in context.report.result.steps if result.id == previous.id]
    return previous is context.memory.unchanged_by or (bool(results) and results[-1].status == "skipped")


def _only_leaves_a_field(step: Step) -> bool:
    if isinstance(step, Press):
        return step.value in ("Tab", "Shift+Tab")
    target = step.fingerprint
    if not (isinstance(step, Click | Type) and target):
        return False
    return target.role in _ONLY_TAKES_THE_FOCUS or target.tag in ("body", "html", "form", "label", "fieldset", "main")
