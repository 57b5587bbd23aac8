"""A selector for an element that a person has pointed at."""

from __future__ import annotations

from cdp_replay import matching
from cdp_replay.browser.frame import Frame
from cdp_replay.evidence.redact import Redactor
from cdp_replay.page import debugger, describe, frames
from cdp_replay.recipe import templates
from cdp_replay.recipe.steps import Click


async def picked_selector(frame: Frame, ref: int, redactor: Redactor) -> str:
    """The lines of YAML that aim a step at it, or "" if no selector does. The matcher is asked, as in a replay."""
    for selector in await debugger.selectors_of(frame, ref):
        step = Click(selector=templates.literal(selector), frame=templates.literal(await frames.selector_path(frame)))
        verdict = matching.match(step, await describe.candidates(frame, matching.query_for(step, {}, True)), {})
        keys = {"frame": step.frame, "selector": step.selector}
        lines = "\n".join(f"{key}: {_quoted(value)}" for key, value in keys.items() if value)
        if isinstance(verdict, matching.Match) and verdict.ref == ref and redactor.text(lines) == lines:
            return lines
    return ""


def _quoted(text: str) -> str:
    """In single quotes, YAML gives a meaning to no other sign."""
    return "'" + text.replace("'", "''") + "'"
