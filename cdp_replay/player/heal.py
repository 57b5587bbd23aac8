"""Heals broken steps, in order: the matcher, a model, a person. What worked is saved once the run verifies."""

from __future__ import annotations

import contextlib
import inspect
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

import attrs
import trio

from cdp_replay import matching
from cdp_replay.errors import BrowserError, StoreError, UsageError
from cdp_replay.healing import repairs
from cdp_replay.healing.model import NOT_CONFIGURED, logged_healer
from cdp_replay.healing.repairs import Repair
from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.matcher import judge
from cdp_replay.matching.record_vetoes import record_veto
from cdp_replay.matching.vetoes import label_veto
from cdp_replay.matching.wanted import wanted_by
from cdp_replay.player import failures, get_writes, writes
from cdp_replay.player.actions import ACTIONS
from cdp_replay.player.observer import Observer
from cdp_replay.player.options import Confirmation
from cdp_replay.player.stop import CheckFailed, NotFound, NotReady, Stop
from cdp_replay.player.turn import Turn
from cdp_replay.recipe import traffic
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.model import Recipe, Step
from cdp_replay.result import FoundBy

if TYPE_CHECKING:
    from cdp_replay.player.finding import Found
    from cdp_replay.player.heal_gate import WriteGate
    from cdp_replay.player.job import Job
    from cdp_replay.player.run import Run

_LOOK_SECONDS = 3.0


class NotHealed(Exception):
    """One way out of healing. The message names it."""


class Healing(Observer):
    def __init__(self, job: Job) -> None:
        self._healer = job.healer if job.decisions is None else logged_healer(job.decisions)
        self.gate: WriteGate | None = None
        """The one that the model last worked behind."""
        self._repairs: dict[Path | None, dict[str, Repair]] = defaultdict(dict)
        """By the recipe's file, since a called recipe has its own."""
        self._drifted: tuple[Path, Step] | None = None
        self._fresh: Step | None = None

    async def act(self, turn: Turn) -> None:
        """Carry out the step, and heal it if it breaks before anything is written."""
        run, step = turn.run, turn.step
        self._fresh = None
        if run.options.confirm_commits and step.may_commit and not step.destructive and not run.options.yes:
            await _confirm_commit(turn)
        known = self._repairs[run.job.path].get(step.id)
        try:
            await (repeat(turn, known) if known and known.by != "relocated" else ACTIONS[step.action](turn))
        except (NotFound, NotReady, CheckFailed) as stop:
            if not await _is_healable(turn, stop):
                raise
            self._repairs[run.job.path][step.id] = await self._heal(turn, stop)
            return
        # After a loop or a call, `_fresh` is that of the last step inside it.
        if not known and step.has_target and (self._fresh or step.drifted):
            self._repairs[run.job.path][step.id] = Repair(
                step, (self._fresh or attrs.evolve(step, drifted=""),), "relocated"
            )

    async def before_input(self, turn: Turn, found: Found) -> None:
        """The matcher's own heal: a relocated element gets a fresh fingerprint, so the next run finds it at once."""
        run, step = turn.run, turn.step
        if found.found_by != "relocated" or not step.target or run.options.heal == "off" or turn.stand_in:
            return
        wanted = wanted_by(step, run.values, demonstrated=run.demonstrated)
        old = wanted.target
        if wanted.label_values and run.has_new_inputs and label_of(old) != label_of(found.target):
            return  # The details beside another value are no change of the page.
        # Other inputs can change the text around an element, but after one heal the page is known to have changed.
        surroundings = not run.has_new_inputs or bool(self._repairs[run.job.path])
        if repairs.differs_for_good(old, found.target, surroundings=surroundings):
            with contextlib.suppress(NotHealed):
                self._fresh = await retargeted(turn, step, found.ref)

    async def ended(self, run: Run) -> None:
        if run.options.heal == "off" or run.job.archive is not None:
            return
        if run.result.status == "done":
            for path, made in self._repairs.items():
                if changes := [repair for repair in made.values() if repair.steps != (repair.old,)]:
                    _save(run, path, changes)
        elif self._drifted and run.options.heal == "write":
            _mark(*self._drifted)

    async def _heal(self, turn: Turn, stop: Stop) -> Repair:
        # Most runs heal nothing, and need not load any of this.
        from cdp_replay.player.heal_model import ask_model
        from cdp_replay.player.heal_person import hand_over

        run, note = turn.run, await _drift_note(turn, stop)
        exits = [] if self._healer else [NOT_CONFIGURED]
        try:
            if self._healer:
                return await ask_model(turn, stop, self._healer)
        except NotHealed as reason:
            exits.append(str(reason))
        try:
            if not has_written(turn):
                return await hand_over(turn, stop)
        except NotHealed as reason:
            exits.append(str(reason))
        stop.failure.seen.append(f"not healed: {'; '.join(exits)}")
        if note:
            stop.failure.seen.append(f"drifted: {note}")
            run.log("step.drifted", {"step": turn.step.id, "note": note})
            if run.job.path:
                self._drifted = run.job.path, attrs.evolve(turn.step, drifted=run.redactor.scrub(note))
        raise stop


async def repeat(turn: Turn, repair: Repair) -> None:
    """Carry out a repair's steps as the turn's own, as a loop does after its first round was healed."""
    for step in repair.steps:
        if step.id != turn.step.id:
            await carry_out(turn, step)
        elif repair.by == "model":
            await retry(turn, step, "model")
        else:
            await carry_out(turn, step)
            turn.result.found_by = repair.by


async def carry_out(turn: Turn, step: Step) -> Turn:
    """Take a step that is not in the recipe, within a turn's time."""
    extra = Turn(turn.run, step, turn.result if step.id == turn.step.id else attrs.evolve(turn.result))
    extra.hard_deadline = turn.hard_deadline
    allow_time(turn)
    try:
        await ACTIONS[step.action](extra)
    except Stop:
        await turn.run.commits.abandon(extra)
        raise
    return extra


async def retry(turn: Turn, stand_in: Step | None = None, found_by: FoundBy = "recorded") -> None:
    """Take the turn's step again, with the target of `stand_in` if there is one."""
    turn.stand_in = (stand_in, found_by) if stand_in else None
    turn.restart_clock()
    allow_time(turn)
    try:
        await ACTIONS[turn.step.action](turn)
    finally:
        turn.stand_in = None


def allow_time(turn: Turn) -> None:
    needed = trio.current_time() + max(4 * turn.seconds, 2 * turn.run.options.navigation_timeout)
    turn.hard_deadline.deadline = max(turn.hard_deadline.deadline, needed)


def has_written(turn: Turn) -> bool:
    operations = (traffic.operation_of("WS", message.text) for message in turn.activity.messages if message.sent)
    has_messaged = any(traffic.can_write("WS", operation) for operation in operations)
    return bool(has_messaged or writes.sent(turn) or get_writes.may_have_left(turn) or turn.run.commits.has_unknown)


async def look(turn: Turn, step: Step) -> list[matching.Candidate]:
    """Whatever on the page could be the step's element."""
    query = matching.query_for(step, turn.run.values, thorough=True)
    words = " ".join(turn.fill(text) for text in (step.hint, step.label, step.selector))
    query = query if step.target else {"target": {"hint": words, "tag": "a"}, "thorough": True}
    return [matching.Candidate.from_json(found) for found in await turn.frame.call("describe.candidates", query)]


async def retargeted(turn: Turn, step: Step, ref: int) -> Step:
    if not (described := await turn.frame.call("describe.byRef", ref)):
        raise NotHealed("the element left the page")
    return repairs.retargeted(step, target_from_json(described), turn.run.values, turn.run.redactor.scrub)


async def agrees(turn: Turn, intent: str, record: tuple[str, ...] = (), *, destructive: bool) -> bool:
    """Ask the person, if there is one. Neither `yes` nor a precheck stands in for them."""
    run = turn.run
    if run.options.confirm is None:
        return False
    question = Confirmation(turn.result.number, intent, run.page.url, record, (), destructive=destructive)
    with turn.paused():
        answer = run.options.confirm(failures.masked(question, run.redactor))
        return (await answer if inspect.isawaitable(answer) else answer) is True


async def _confirm_commit(turn: Turn) -> None:
    if not await agrees(turn, turn.result.intent, destructive=False):
        raise Stop("it commits, and nobody has said yes", status="needs_person", suspect=None)


async def _is_healable(turn: Turn, stop: Stop) -> bool:
    step = turn.step
    if step.optional or not step.has_target or step.action == "wait" or stop.status != "failed" or has_written(turn):
        return False
    if turn.run.options.heal == "off" or turn.run.options.dry_run:
        stop.failure.seen.append("not healed: healing is off" + " in a dry run" * turn.run.options.dry_run)
        return False
    return not turn.frame.page.gone and not await turn.run.handover.wall(turn)


async def _drift_note(turn: Turn, stop: Stop) -> str:
    """Empty where the page is as it was and only its data differ: a missing record is no drift."""
    step, run = turn.step, turn.run
    if not isinstance(stop, NotFound):
        return ""
    if step.target is None:
        return stop.failure.reason
    wanted = wanted_by(step, run.values, demonstrated=run.demonstrated)
    with trio.move_on_after(_LOOK_SECONDS), contextlib.suppress(BrowserError):
        ranked = [entry.candidate for entry in judge(wanted, await look(turn, step))]
        alike = [candidate for candidate in ranked if not label_veto(wanted, candidate)]
        if wanted.label_values or (alike and all(record_veto(wanted, candidate) for candidate in alike)):
            return ""
        return repairs.drift_note(wanted.target, next(iter(ranked), None))
    return ""


def _in_its_own_file(step: Step) -> Step:
    """While a called recipe runs, its steps' ids begin with the calling step's."""
    return attrs.evolve(step, id=step.id.rpartition("/")[2])


def _save(run: Run, path: Path | None, made: list[Repair]) -> None:
    from cdp_replay.healing import proposals

    who = {"relocated": "the matcher", "model": "a model", "person": "a person"}
    numbers = {step.id: step.number for step in run.result.steps}
    reason = ", ".join(f"step {numbers.get(repair.old.id, '?')} by {who[repair.by]}" for repair in made)
    if path is None:
        run.warn(f"The heal ({reason}) was not saved, as the recipe has no file.")
        return
    own = [attrs.evolve(r, old=_in_its_own_file(r.old), steps=tuple(map(_in_its_own_file, r.steps))) for r in made]
    run.warn(
        proposals.save(
            path, lambda recipe: repairs.with_repairs(recipe, own), reason, write=run.options.heal == "write"
        )
    )


def _mark(path: Path, drifted: Step) -> None:
    from cdp_replay.healing import proposals
    from cdp_replay.store.versions import update_recipe

    def marked(recipe: Recipe) -> Recipe:
        step = _in_its_own_file(drifted)
        return repairs.with_repairs(recipe, [Repair(step, (step,), "recorded")])

    # The failure's message holds the same note, so a file that cannot take it loses nothing.
    with contextlib.suppress(StoreError, UsageError, OSError):
        if proposals.is_writable(path):
            update_recipe(path, marked, "a step was marked as drifted")
