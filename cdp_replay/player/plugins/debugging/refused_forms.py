"""`heal` pauses at a form that was refused, for a person to fill in what is missing."""

from __future__ import annotations

from pathlib import Path

import attrs

from cdp_replay.errors import UsageError
from cdp_replay.player.job import Job
from cdp_replay.player.plugins import by_hand
from cdp_replay.player.plugins.broken_step import refuses_the_form
from cdp_replay.player.plugins.debugging.stepper import Position, RecipeChange, Stepper
from cdp_replay.player.plugins.healing import Healing
from cdp_replay.player.plugins.healing_by_person import await_continue
from cdp_replay.player.session import Session


def pausing_at_refusals(job: Job) -> Job:
    return attrs.evolve(job, plugins=(*job.plugins, RefusedForms()))


class RefusedForms(Stepper):
    async def opened(self, session: Session) -> None:
        await super().opened(session)
        session.plugin_of(Healing).leave_refused_forms()

    async def after_failure(self, position: Position) -> None:
        session, failure, context = self.session, position.failure, self.context_of(position)
        may_ask = context and context.person and context.options.takeover_timeout and not context.options.dry_run
        if not (failure and context and may_ask) or self.why_not_record(position):
            raise self.ending(position)
        if not refuses_the_form(context.step, failure):  # Healing has had its turn at any other failure.
            raise self.ending(position)
        request = f"Step {position.label} was refused: {failure}.\nFill in what is missing, then press Continue."
        context.note("paused for you: fill in what the form lacks, then press Continue there")
        await self.target_of(position)
        async with self.paused(position), by_hand.recording(session) as recorded:
            why_not = await await_continue(context, session.report.redactor.text(request))
        if why_not:
            failure.failure.seen.append(f"not healed: {why_not}")
            raise self.ending(position)
        try:
            _saved, *notes = self.amend(position, recorded)
        except UsageError as error:  # With nothing new, the commit is tried again as it is.
            notes = [str(error)]
        for note in notes:
            context.note(note)

    def save(self, path: Path | None, change: RecipeChange, reason: str) -> str:
        """Like any heal, once the whole run has verified."""
        self.session.plugin_of(Healing).save_too(path, change, reason)
        return ""
