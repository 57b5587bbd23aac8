"""Binds the id and the address of the record that a commit has created."""

from __future__ import annotations

from cdp_replay.effects import answers
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.parts import Request


def bind_from_answer(context: StepContext, shown: Request, answer: answers.Answer) -> None:
    for name, source in shown.outputs.items():
        if not source.startswith("link"):
            _bind(context, name, answers.value_at(answer, source))


def bind_from_confirmation(context: StepContext) -> None:
    """Of two links, either may be the record's."""
    links = {line.url for line in context.line_watch.lines.appeared if line.url}
    answer = answers.Answer(status=None, redirect=links.pop() if len(links) == 1 else "")
    for name, source in (pair for shown in context.demonstrated for pair in shown.outputs.items()):
        if source.startswith("link"):
            _bind(context, name, answers.value_at(answer, source.replace("link", "redirect", 1)))


def _bind(context: StepContext, name: str, value: str | None) -> None:
    """The record is stored all the same, so a site that does not name it fails no run."""
    if not value:
        context.report.warn(f"Step {context.result.number} could not tell {name}, so that output is empty.")
    context.scope.bind(name, value or "")
