"""A step that has broken before it wrote anything, with the ways of looking at it and of trying it again."""

from __future__ import annotations

import contextlib
from typing import Final, TypeVar

from cdp_replay import matching
from cdp_replay.effects.write import Rule
from cdp_replay.healing import repairs
from cdp_replay.page import describe
from cdp_replay.player.actions import act
from cdp_replay.player.failure import CheckFailed, NotFound, NotReady, StepFailure, WrongPlace
from cdp_replay.player.session import Session
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.steps import Step, TargetedStep

_Targeted = TypeVar("_Targeted", bound=TargetedStep)

STILL_BROKEN = (NotFound, NotReady, CheckFailed, WrongPlace)


class NotHealed(Exception):
    """One way out of healing. The message names it."""


class BrokenStep:
    def __init__(self, session: Session, context: StepContext, step: TargetedStep, failure: StepFailure) -> None:
        self.session: Final = session
        self.context: Final = context
        self.step: Final = step
        self.failure: Final = failure
        self.model_rule: Rule | None = None
        """What holds the gate for as long as a model's wrong pick may yet try to write."""

    @property
    def has_written(self) -> bool:
        return self.context.commit.may_have_written() or self.session.commits.has_unknown

    async def candidates(self) -> list[matching.Candidate]:
        """Whatever on the page could be the step's element."""
        context, step = self.context, self.step
        query = matching.query_for(step, context.scope.values, thorough=True)
        words = " ".join(map(context.fill, (step.hint, step.label, step.selector)))
        query = query if step.target else {"target": {"hint": words, "tag": "a"}, "thorough": True}
        return [matching.Candidate.from_json(found) for found in await describe.candidates(context.frame, query)]


def refuses_the_form(step: Step, failure: StepFailure) -> bool:
    """Whether the browser, the page's script or the server would not take what the step was to send."""
    is_disabled = isinstance(failure, NotReady) and failure.is_disabled
    return failure.code in ("write_refused", "write_unsent") or (step.is_marked and is_disabled)


async def try_again(context: StepContext, models_choice: TargetedStep | None = None) -> None:
    """Take the step's action again, on the target of `models_choice` if there is one."""
    context.clock.allow_another_try()
    with context.aimed_at(models_choice, "model") if models_choice else contextlib.nullcontext():
        await act(context)


async def retargeted(context: StepContext, step: _Targeted, ref: int) -> _Targeted:
    if not (described := await describe.by_ref(context.frame, ref)):
        raise NotHealed("the element left the page")
    return repairs.retargeted(step, target_from_json(described), context.scope.values, context.report.redactor.scrub)
