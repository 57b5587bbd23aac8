"""Replays a recipe up to one of its steps, and leaves the tabs to a person there."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from itertools import takewhile

import attrs

from cdp_replay.player.job import Job
from cdp_replay.player.plugins.by_hand import left_to_a_person
from cdp_replay.player.plugins.debugging.stepper import Position, Stepper, plan_of
from cdp_replay.player.session import Session

Arrival = Callable[[Session, str], Awaitable[None]]
"""Is given the tabs, and why they are not at the step, or "" if they are."""


def why_not_lead_up(job: Job, step_id: str) -> str:
    """Nothing that may store is replayed for this."""
    for label, step in takewhile(lambda pair: pair[1].id != step_id, plan_of(job.recipe, job.called)):
        if step.may_commit or step.guarded:
            return f"Step {label} {'stores' if step.is_marked else 'may store'} something."
    return ""


def leading_up(job: Job, step_id: str, arrival: Arrival) -> Job:
    """It stores nothing, so what earlier runs stored does not stand in its way."""
    options = attrs.evolve(job.options, again=True, heal="off", learn=False, evidence=False, on_failure=None)
    return attrs.evolve(job, options=options, plugins=(*job.plugins, LeadUp(step_id, arrival)))


class LeadUp(Stepper):
    def __init__(self, step_id: str, arrival: Arrival) -> None:
        super().__init__()
        self._step_id, self._arrival = step_id, arrival

    async def before(self, position: Position) -> None:
        step, ids = position.step, [step.id for _, step in self.plan(position.scope)]
        if step and step.id == self._step_id:
            await self._arrive(position, "")
        elif step is None or step.id in ids[ids.index(self._step_id) :]:
            await self._arrive(position, "Its loop had nothing to go through.")

    async def after_failure(self, position: Position) -> None:
        await self._arrive(position, f"Step {position.label} failed: {position.failure}.")

    async def _arrive(self, position: Position, why_not: str) -> None:
        await self.target_of(position)  # That brings its tab to hand.
        self.session.tab.living_page.bring_to_front()
        with left_to_a_person(self.session):
            await self._arrival(self.session, self.session.report.redactor.text(why_not))
        raise self.ending(position)
