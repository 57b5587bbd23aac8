"""What a run's steps have put into the present form, so that it can be put back after a refusal or a pause."""

from __future__ import annotations

import contextlib

import attrs
import trio

from cdp_replay import matching
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.page import act, fields
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.scope import Scope
from cdp_replay.player.session import Session
from cdp_replay.player.step import form_rows, location
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe.steps import Step, TargetedStep, Type

_LOOK_SECONDS = 5.0
_MOST_ENTRIES = 100


async def locate(context: StepContext) -> Found | None:
    """The step's target as the page stands, with no wait and no input."""
    step, scope = context.step, context.scope
    if not (isinstance(step, TargetedStep) and step.has_target) or context.tab.page.dialog:
        return None
    with trio.move_on_after(_LOOK_SECONDS), contextlib.suppress(BrowserError, StepFailure, UsageError):
        frame = await location.enter_frame(context)
        for thorough in (False, True):
            if step.in_row and scope.rows:
                _, verdict = await form_rows.look_in_row(frame, step, scope, scope.rows, thorough=thorough)
            else:
                look = await act.look(frame, matching.query_for(step, scope.values, thorough))
                stakes = matching.stakes_of(step)
                verdict = matching.match(step, look["candidates"], scope.values, stakes, scope.demonstrated)
            if isinstance(verdict, matching.Match):
                return Found(frame, verdict.ref, verdict.target)
    return None


@attrs.define
class _FilledField:
    steps: list[Step]
    """The one that fills it, and the pick of a suggestion if that follows."""
    scope: Scope
    number: int
    holds: str | None = None


class FormEntries:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._fields: dict[tuple[str, str], _FilledField] = {}

    @property
    def steps(self) -> list[Step]:
        return [field.steps[0] for field in self._fields.values()]

    def note_step(self, step: Step, scope: Scope, number: int) -> None:
        target, last = step.fingerprint, next(reversed(self._fields.values()), None)
        adds_to_it = isinstance(step, Type) and step.caret != "replace"
        if step.enters_value and step.has_target and not (step.in_row or step.is_marked or adds_to_it):
            if len(self._fields) < _MOST_ENTRIES:
                self._fields.setdefault((step.id, scope.item), _FilledField([step], scope, number))
        elif last and target and len(last.steps) == 1 and not step.may_commit:
            is_suggestion = target.completes or (target.role == "option" and isinstance(last.steps[0], Type))
            last.steps += [step] if is_suggestion else []

    def forget(self) -> None:
        """The form has been sent or left."""
        self._fields.clear()

    async def read(self) -> None:
        """The fields are as the steps mean them to be. One that has gone is not put back, as its like is another."""
        for field in self._fields.values():
            field.holds = await self._reading(field)

    async def restore(self) -> None:
        """Take the steps again whose fields have changed since. A server sends a form back without its passwords."""
        for field in list(self._fields.values()):
            if field.holds and await self._reading(field) not in (None, field.holds):
                for step in list(field.steps):
                    await self._session.perform_once(step, field.scope, field.number)
                field.holds = await self._reading(field) or field.holds

    async def _reading(self, field: _FilledField) -> str | None:
        if found := await locate(self._session.context_for(field.steps[0], field.scope, field.number)):
            with trio.move_on_after(_LOOK_SECONDS), contextlib.suppress(BrowserError):
                return await fields.entry_of(found.frame, found.ref)
        return None
