"""Heals broken steps, in order: the matcher, a model, a person. What worked is saved once the run verifies."""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import attrs
import trio

from cdp_replay.errors import BrowserError
from cdp_replay.healing import repairs
from cdp_replay.healing.healer import NOT_CONFIGURED, logged_healer
from cdp_replay.healing.repairs import Repair
from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.matcher import judge
from cdp_replay.matching.record_vetoes import record_veto
from cdp_replay.matching.vetoes import label_veto
from cdp_replay.matching.wanted import wanted_by
from cdp_replay.player.failure import CheckFailed, NotFound, NotReady, StepFailure
from cdp_replay.player.job import Job
from cdp_replay.player.plugins.broken_step import BrokenStep, NotHealed, refuses_the_form, retargeted, try_again
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step import causes, challenges
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Step, TargetedStep, Wait

_LOOK_SECONDS = 3.0

_Change = tuple[Callable[[Recipe], Recipe], str]
"""With its reason."""


class Healing(Plugin):
    _session: Session

    def __init__(self, job: Job) -> None:
        self._healer = job.healer if job.decisions is None else logged_healer(job.decisions)
        self._is_real = job.archive is None
        self._repairs: dict[Path | None, dict[str, Repair]] = defaultdict(dict)
        """By the recipe's file, since a called recipe has its own."""
        self._relocated: tuple[StepContext, Step] | None = None
        self._other_changes: dict[Path | None, list[_Change]] = defaultdict(list)
        self._leaves_refused_forms = False

    def leave_refused_forms(self) -> None:
        """Another plugin pauses at those. Their button is as it was, and the form is what has changed."""
        self._leaves_refused_forms = True

    def save_too(self, path: Path | None, change: Callable[[Recipe], Recipe], reason: str) -> None:
        """In one version or one proposal with the heals."""
        self._other_changes[path].append((change, reason))

    async def opened(self, session: Session) -> None:
        self._session = session

    async def takes_step(self, context: StepContext) -> bool:
        """Only one that a model or a person has healed in an earlier round of a loop."""
        step = context.step
        known = self._repairs[context.scope.path].get(step.id)
        if known is None or known.by == "relocated":
            return False
        for each in known.steps:
            if each.id == step.id and known.by == "model" and isinstance(each, TargetedStep):
                await try_again(context, each)
            else:
                await self._session.perform_within(context, each)
                context.result.found_by = known.by if each.id == step.id else context.result.found_by
        return True

    async def before_input(self, context: StepContext, found: Found) -> None:
        """The matcher's own heal: a relocated element gets a fresh fingerprint, so the next run finds it at once."""
        step, scope = context.step, context.scope
        if found.found_by != "relocated" or context.options.heal == "off" or context.stand_in:
            return
        if not (isinstance(step, TargetedStep) and step.target):
            return
        wanted = wanted_by(step, scope.values, demonstrated=scope.demonstrated)
        if wanted.label_values and scope.has_new_inputs and label_of(wanted.target) != label_of(found.target):
            return  # The details beside another value are no change of the page.
        # Other inputs can change the text around an element, but after one heal the page is known to have changed.
        surroundings = not scope.has_new_inputs or bool(self._repairs[scope.path])
        followed = repairs.names_followed_by(step)
        values = [known[name] for known in (scope.values, scope.demonstrated) for name in followed if name in known]
        if repairs.differs_for_good(wanted.target, found.target, surroundings=surroundings, values=values):
            with contextlib.suppress(NotHealed):
                self._relocated = context, await retargeted(context, step, found.ref)

    async def recovers(self, context: StepContext, failure: StepFailure) -> bool:
        step = context.step
        if not (isinstance(failure, NotFound | NotReady | CheckFailed) and isinstance(step, TargetedStep)):
            return False
        if step.in_row:  # An element that is pointed at would mend it for one row, and break it for the others.
            return False
        if self._leaves_refused_forms and refuses_the_form(step, failure):
            return False
        broken = BrokenStep(self._session, context, step, failure)
        if not await _is_healable(broken):
            return False
        note, ways_out = await _drift_note(broken), list[str]()
        if repair := await self._heal(broken, ways_out):
            self._repairs[context.scope.path][step.id] = repair
            return True
        if note:
            failure.remarks.append(f"drifted: {note}")
            context.report.log("step.drifted", {"step": step.id, "note": note})
        _say_why_not_healed(broken, "; ".join(ways_out))
        return False

    async def step_finished(self, context: StepContext) -> None:
        step, made = context.as_written, self._repairs[context.scope.path]
        fresh = self._relocated[1] if self._relocated and self._relocated[0] is context else None
        if context.result.status == "done" and step.id not in made and step.has_target and (fresh or step.drifted):
            made[step.id] = Repair(step, (fresh or attrs.evolve(step, drifted=""),), "relocated")

    async def ended(self, session: Session) -> None:
        if session.options.heal == "off" or not self._is_real:
            return
        if session.report.result.status == "done":
            for path in dict.fromkeys([*self._repairs, *self._other_changes]):
                made = [repair for repair in self._repairs[path].values() if repair.steps != (repair.old,)]
                if made or self._other_changes[path]:
                    _save(session, path, made, self._other_changes[path])

    async def _heal(self, broken: BrokenStep, ways_out: list[str]) -> Repair | None:
        # Most runs heal nothing, and need not load any of this.
        from cdp_replay.player.plugins.healing_by_model import ask_model
        from cdp_replay.player.plugins.healing_by_person import hand_over

        try:
            if self._healer is None:
                raise NotHealed(NOT_CONFIGURED)
            return await ask_model(broken, self._healer)
        except NotHealed as reason:
            ways_out.append(str(reason))
        try:
            if not broken.has_written:
                return await hand_over(broken)
        except NotHealed as reason:
            ways_out.append(str(reason))
        return None


async def _is_healable(broken: BrokenStep) -> bool:
    step, options = broken.step, broken.context.options
    if step.optional or not step.has_target or isinstance(step, Wait):
        return False
    if broken.failure.status != "failed" or broken.has_written or causes.error_page(broken.context):
        return False
    if options.heal == "off" or options.dry_run:
        _say_why_not_healed(broken, "healing is off" + " in a dry run" * options.dry_run)
        return False
    return not broken.context.frame.page.gone and not await challenges.wall(broken.context)


def _say_why_not_healed(broken: BrokenStep, why: str) -> None:
    """An input that is none of the options is for the caller to correct. The recipe needs no repair."""
    if broken.failure.code != "no_option" or not any("{{" in text for text in broken.step.given):
        broken.failure.remarks.append(f"not healed: {why}")


async def _drift_note(broken: BrokenStep) -> str:
    """Empty where the page is as it was and only its data differ: a missing record or option is no drift."""
    step, scope = broken.step, broken.context.scope
    if not isinstance(broken.failure, NotFound) or broken.failure.code == "no_option":
        return ""
    if step.target is None:
        return broken.failure.failure.reason
    wanted = wanted_by(step, scope.values, demonstrated=scope.demonstrated)
    with trio.move_on_after(_LOOK_SECONDS), contextlib.suppress(BrowserError):
        ranked = [entry.candidate for entry in judge(wanted, await broken.candidates())]
        alike = [candidate for candidate in ranked if not label_veto(wanted, candidate)]
        if wanted.label_values or (alike and all(record_veto(wanted, candidate) for candidate in alike)):
            return ""
        return repairs.drift_note(wanted.target, next(iter(ranked), None))
    return ""


def _in_its_own_file(step: Step) -> Step:
    """While a called recipe runs, its steps' ids begin with the calling step's."""
    return attrs.evolve(step, id=step.id.rpartition("/")[2])


def _save(session: Session, path: Path | None, made: list[Repair], others: list[_Change]) -> None:
    from cdp_replay.healing import proposals

    who = {"relocated": "the matcher", "model": "a model", "person": "a person"}
    numbers = {step.id: step.number for step in session.report.result.steps}
    healed = (f"step {numbers.get(repair.old.id, '?')} by {who[repair.by]}" for repair in made)
    reason = ", ".join([*healed, *(reason for _, reason in others)])
    if path is None:
        session.report.warn(f"The heal ({reason}) was not saved, as the recipe has no file.")
        return
    own = [attrs.evolve(r, old=_in_its_own_file(r.old), steps=tuple(map(_in_its_own_file, r.steps))) for r in made]

    def changed(recipe: Recipe) -> Recipe:
        for change, _ in others:
            recipe = change(recipe)
        return repairs.with_repairs(recipe, own)

    session.report.warn(proposals.save(path, changed, reason, write=session.options.heal == "write"))
