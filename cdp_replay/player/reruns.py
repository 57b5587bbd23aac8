"""What an earlier run with the same inputs means for this one."""

from __future__ import annotations

import contextlib
import time
from collections.abc import AsyncIterator, Sequence
from typing import TYPE_CHECKING

import attrs

from cdp_replay.errors import StoreError
from cdp_replay.player import marks, places, resuming
from cdp_replay.player.commits import UNKNOWN_ADVICE
from cdp_replay.player.job import Job
from cdp_replay.player.records import Reading
from cdp_replay.player.stop import Finished, Stop
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import RecordCheck, Step
from cdp_replay.result import Failure
from cdp_replay.store.effects import Earlier, EffectClaim, Entry, effect_key, verdict
from cdp_replay.store.ledger import Ledger

if TYPE_CHECKING:
    from cdp_replay.player.run import Run


@contextlib.asynccontextmanager
async def claim(job: Job) -> AsyncIterator[EffectClaim | None]:
    """Hold the run's key in the ledger. A recipe that cannot commit needs none."""
    recipe, options = job.recipe, job.options
    if (
        job.archive
        or options.dry_run
        or not any(step.may_commit or step.action == "call" for step in recipe.all_steps())
    ):
        yield None
        return
    key = effect_key(recipe, job.values, options.account, options.key, options.occurrence)
    shown = (
        f"{param.name}={job.redactor.scrub(job.values[param.name])[:40]}"
        for param in recipe.params
        if not param.is_secret
    )
    async with (options.ledger or Ledger()).claim(
        key,
        recipe=job.result.recipe,
        run_id=job.result.run_id,
        account=options.account,
        summary=job.redactor.text(", ".join(shown)),
        again=options.again,
    ) as held:
        yield held


def may_start(job: Job, held: EffectClaim | None) -> bool:
    """Whether a browser is needed. If not, the job's result says why."""
    return held is None or bool(_to_check(job, held.earlier)) or _goes_on(job, held)


async def catch_up(run: Run) -> int:
    """Settle what an earlier run left open, and get to where this one begins: after this many of the steps."""
    job, held = run.job, run.commits.claim
    if held is None or verdict(held.earlier, time.time()) in ("run", "already_done"):
        return 0
    held.resume()
    opening = _course(job).opening(held.earlier.entries if held.earlier else ())
    for number, step in enumerate(run.recipe.steps[:opening], 1):
        await run.perform(step, number)
    confirmed = [await _check_record(run, held, entry, check) for entry, check in _to_check(job, held.earlier)]
    if not _goes_on(job, held, confirmed=any(confirmed)):
        raise Finished(job.result.status)
    if held.earlier is None or verdict(held.earlier, time.time()) != "half_done":
        return opening
    held.resume()
    point = _course(job).resume_point(held.earlier.entries) or resuming.Point()
    await _go_to(run, point, point.done)
    return max(point.done, opening)


async def catch_up_inside(run: Run, call: Step, number: int) -> int:
    """The same for a called recipe, which the run has just entered."""
    point = run.commits.resume_inside.pop(call.id, None)
    if point is None:
        return 0
    run.deeds += 1  # The earlier run's.
    for step in run.recipe.steps[: point.opening]:
        await run.perform(step, number)
    await _go_to(run, point, number)
    return max(point.done, point.opening)


async def _go_to(run: Run, point: resuming.Point, number: int) -> None:
    run.values.update(point.values)
    run.bindings.restore(run, point.outputs)
    if point.inside:
        run.commits.resume_inside[run.recipe.steps[point.done].id] = point.inside
    if point.url:
        await run.perform(Step(action="navigate", id="resume", url=templates.literal(point.url)), number)


def item_is_done(run: Run, body: Sequence[Step]) -> bool:
    """Whether a loop is to skip `run.item`, because an earlier run carried out the commits in its `body`."""
    held = run.commits.claim
    commits = [step for step in attrs.evolve(run.recipe, steps=tuple(body)).all_steps() if step.may_commit]
    if held is None or not commits:
        return False
    resumed = held.earlier.entries if held.earlier and not held.earlier.succeeded else ()
    done = {entry.step_id for entry in resumed if entry.item == run.item}
    # The mark of a loop or a call goes for the steps inside it.
    inherit = run.commits.is_inside_destructive or any(step.destructive and step.steps for step in commits)
    done |= {step.id for step in commits if (step.destructive or inherit) and held.done_recently(step.id, run.item)}
    last = next((step for step in reversed(commits) if marks.is_marked(step) and marks.sends_input(step)), None)
    if done and resumed and last and last.id not in done:
        advice = "Finish that item by hand. Then --again runs the whole loop anew."
        raise Stop(f"an earlier run left the item {run.item} half done", status="unknown", suspect=None, advice=advice)
    return bool(done)


def finish(job: Job, held: EffectClaim | None) -> None:
    result = job.result
    try:
        if held:
            held.finish(
                "done" if result.status == "already_done" else result.status, job.redactor.value(result.outputs)
            )
    except StoreError as error:
        result.warnings.append(f"The ledger does not know how this run ended. {error}")


def _to_check(job: Job, earlier: Earlier | None) -> list[tuple[Entry, RecordCheck]]:
    """The entries that a record check could settle: unknown ones, and a last step's whose run ended unchecked."""
    checks = {step.id: step.verify.record for step in job.recipe.all_steps() if step.verify and step.verify.record}
    if earlier is None or earlier.succeeded:
        return []
    last = [entry for entry in earlier.entries if entry.step_id == job.recipe.steps[-1].id]
    entries = earlier.unknown or [entry for entry in last if not (entry.values.get("confirmed") or job.options.resume)]
    return [(entry, checks[entry.step_id]) for entry in entries if entry.step_id in checks]


async def _check_record(run: Run, held: EffectClaim, entry: Entry, check: RecordCheck) -> bool:
    records, carried = run.commits.records, entry.values
    run.values.update(carried.get("values", {}))
    if not records.can_read(check):
        return False
    before = Reading(**carried.get("before", {}))
    was_accepted = carried.get("accepted") or entry.outcome == "done"
    if was_accepted:
        finding = await records.confirm(check, before)
    else:
        patience = carried.get("patience", run.options.answer_timeout)
        finding = await records.settle(check, before, min(entry.sent_at, time.time()) + patience)
    run.warn(f"Checked on {entry.intent} of run {entry.run_id}: {finding.evidence}.")
    # The check itself may be at fault, so it never overrules a server that accepted the write.
    if finding.happened or (finding.happened is False and not was_accepted):
        held.resolve(entry, happened=finding.happened, evidence=run.redactor.scrub(finding.evidence))
    return bool(finding.happened) and entry.step_id == run.recipe.steps[-1].id


def _goes_on(job: Job, held: EffectClaim, *, confirmed: bool = False) -> bool:
    earlier, result = held.earlier, job.result
    ruling = verdict(earlier, time.time())
    if ruling == "run" or earlier is None:
        return True
    if ruling == "already_done":
        # Each item of a loop is an effect of its own, and the list may have new ones.
        if all(entry.item for entry in earlier.entries):
            return True
        result.status, result.outputs = "already_done", dict(earlier.outputs)
        return False
    point = _course(job).resume_point(earlier.entries) if ruling == "half_done" else None
    last = earlier.entries[-1].values
    if point and point.done == len(job.recipe.steps) and (job.options.resume or confirmed or last.get("confirmed")):
        held.resume()
        result.status, result.outputs = "already_done", dict(last.get("outputs", {}))
        finish(job, held)
        return False
    if point and job.options.resume:
        return True
    result.status, result.failure = "unknown", _refusal(earlier, point)
    return False


def _course(job: Job) -> resuming.Course:
    return resuming.Course(job.recipe, job.callees, places.home_of(job.recipe, job.values), job.values)


def _refusal(earlier: Earlier, point: resuming.Point | None) -> Failure:
    seen = [f"effect {entry.id}, {entry.intent}: {entry.outcome}, {entry.evidence}" for entry in earlier.entries]
    same = f"Run {earlier.run_id} had the same inputs"
    if earlier.unknown:
        return Failure(None, f"{same}, and it is not known whether it took effect.", seen=seen, advice=UNKNOWN_ADVICE)
    advice = "Go on with --resume" if point else "It cannot be resumed without repeating something. Finish it by hand"
    reason = f"{same}, and stored something before it stopped."
    return Failure(None, reason, seen=seen, advice=f"{advice}, or repeat all of it with --again.")
