"""What an earlier run with the same inputs means for this one: whether it starts, and from where."""

from __future__ import annotations

import contextlib
import time
from collections.abc import AsyncIterator

from cdp_replay.effects.records import RecordCount
from cdp_replay.effects.reruns import ALREADY_DONE_SECONDS, Earlier, Entry
from cdp_replay.effects.resuming import ResumePlanner, ResumePoint
from cdp_replay.effects.secret_inputs import UNTOLD, digest_of, how_to_decide, undecided_secrets
from cdp_replay.errors import StoreError
from cdp_replay.evidence.credentials import MASK
from cdp_replay.player.actions.call import go_to
from cdp_replay.player.commit.commit_log import unknown_advice
from cdp_replay.player.failure import EndOfRun, StepFailure
from cdp_replay.player.job import Job
from cdp_replay.player.scope import Scope
from cdp_replay.player.session import Session
from cdp_replay.recipe.origins import home_of
from cdp_replay.recipe.parts import RecordCheck
from cdp_replay.recipe.steps import Call
from cdp_replay.remedies import Remedy
from cdp_replay.store.claims import EffectClaim
from cdp_replay.store.ledger import Ledger

_DAYS_LOOKED_BACK = 7


@contextlib.asynccontextmanager
async def claim(job: Job) -> AsyncIterator[EffectClaim | None]:
    """Hold the run's key in the ledger. A recipe that cannot commit needs none."""
    recipe, options = job.recipe, job.options
    may_commit = any(step.may_commit or isinstance(step, Call) for step in recipe.all_steps())
    if job.archive or options.dry_run or not may_commit:
        yield None
        return
    plain = (param.name for param in recipe.params if not param.is_secret)
    shown = (f"{name}={job.redactor.scrub(job.values[name])[:40]}" for name in plain)
    async with (options.ledger or Ledger()).claim(
        job.effect_key,
        recipe=job.result.recipe,
        run_id=job.result.run_id,
        account=options.account,
        summary=job.redactor.text(", ".join([*(f"at {origin}" for origin in job.writes_to), *shown])),
        again=options.again,
    ) as held:
        yield held


async def is_held_up_by_another_day(job: Job, held: EffectClaim | None) -> bool:
    """With `today` in them, the same inputs have another key after midnight. What they left open then still counts.

    That run cannot be checked or resumed from here, since its values were others. The job's result says so.
    """
    options = job.options
    if held is None or held.earlier or options.again:
        return False
    for key, day in job.keys_of_earlier_days(_DAYS_LOOKED_BACK).items():
        ledger, result = options.ledger or Ledger(), job.result
        async with ledger.claim(key, recipe=result.recipe, run_id=result.run_id, account=options.account) as other:
            earlier = other.earlier
        if earlier and job.verdict_on(earlier) in ("unknown", "half_done"):
            refusal = StepFailure(
                "earlier_unknown" if earlier.unknown else "half_done",
                f"Run {earlier.run_id} had the same inputs when today was {day}, and may have stored something.",
                seen=listed(earlier),
                advice=f"To go on with that run, give its dates in full. If this is new work, use {Remedy.AGAIN}.",
            )
            result.status, result.failure = refusal.status, refusal.failure
            return True
        if earlier:
            break
    return False


def may_start(job: Job, held: EffectClaim | None) -> bool:
    """Whether a browser is needed. If not, the job's result says why."""
    if held and (refusal := _other_page(job, held.earlier) or _other_secret(job, held.earlier)):
        job.result.status, job.result.failure = refusal.status, refusal.failure
        return False
    return held is None or bool(_to_check(job, held.earlier)) or _goes_on(job, held)


async def catch_up(session: Session, job: Job, scope: Scope) -> int:
    """Settle what an earlier run left open, and get to where this one begins: after this many of the steps."""
    held = session.commits.claim
    if held is None or job.verdict_on(held.earlier) in ("run", "already_done"):
        return 0
    held.resume()
    opening = _planner(job).opening(held.earlier.entries if held.earlier else ())
    for number, step in enumerate(job.recipe.steps[:opening], 1):
        await session.perform(step, scope, number)
    confirmed = [await _check_record(session, scope, held, *unsure) for unsure in _to_check(job, held.earlier)]
    if not _goes_on(job, held, confirmed=any(confirmed)):
        raise EndOfRun(job.result.status)
    if held.earlier is None or job.verdict_on(held.earlier) != "half_done":
        return opening
    held.resume()
    point = _planner(job).resume_point(held.earlier.entries) or ResumePoint()
    await go_to(session, scope, point, point.done)
    return max(point.done, opening)


def finish(job: Job, held: EffectClaim | None) -> None:
    result = job.result
    status = "done" if result.status == "already_done" else result.status
    try:
        if held:
            held.finish(status, job.redactor.scrub(result.outputs))
    except StoreError as error:
        result.warnings.append(f"The ledger does not know how this run ended. {error}")


def listed(earlier: Earlier) -> list[str]:
    return [f"effect {entry.id}, {entry.intent}: {entry.outcome}, {entry.evidence}" for entry in earlier.entries]


def _other_page(job: Job, earlier: Earlier | None) -> StepFailure | None:
    """Nothing tells a query or a click that picks a record from one that does not. Whoever resumes says that."""
    ruling = job.verdict_on(earlier)
    if earlier is None or ruling == "run" or (job.options.resume and ruling != "already_done"):
        return None
    if earlier.entries[-1].values.get("standing", "") == job.standing:
        return None
    reason = (
        f"Run {earlier.run_id} had the same inputs, but the page had another address or other things had been done "
        "in it, so this may be the same effect or another."
    )
    same = unknown_advice() if ruling == "unknown" else f"Go on with {Remedy.RESUME}." * (ruling == "half_done")
    advice = f"Nothing was sent. If it is another, give each effect a name of its own with {Remedy.KEY}."
    advice += f" If it is the same: {same}" if same else ""
    return StepFailure("other_page", reason, seen=listed(earlier), advice=advice)


def _other_secret(job: Job, earlier: Earlier | None) -> StepFailure | None:
    """What the earlier run did is no word on this one if a secret differs. Whoever resumes says that it is the same."""
    ruling, names = job.verdict_on(earlier), undecided_secrets(job.recipe)
    is_resumed = job.options.resume and ruling != "already_done"
    if earlier is None or ruling == "run" or is_resumed or job.options.key or not names:
        return None
    digest = earlier.entries[-1].values.get("secrets")
    if digest is None or UNTOLD != digest == digest_of(job.recipe, names, job.values):
        return None
    other = "and a secret that is not kept" if digest == UNTOLD else "but for a secret"
    reason = f"Run {earlier.run_id} had the same inputs {other}, so this may be the same effect or another."
    go_on = "" if ruling == "already_done" else f", or take it for the same with {Remedy.RESUME}"
    name_it = f"Give each effect a name of its own with {Remedy.KEY}." if digest == UNTOLD else how_to_decide(names)
    advice = f"Nothing was sent. {name_it} Or send this one with {Remedy.AGAIN}{go_on}."
    return StepFailure("other_secret", reason, seen=listed(earlier), advice=advice)


def _to_check(job: Job, earlier: Earlier | None) -> list[tuple[Entry, RecordCheck]]:
    """The entries that a record check could settle: unknown ones, and a last step's whose run ended unchecked."""
    checks = {step.id: step.verify.record for step in job.recipe.all_steps() if step.verify and step.verify.record}
    if earlier is None or earlier.succeeded:
        return []
    last = [entry for entry in earlier.entries if entry.step_id == job.recipe.steps[-1].id]
    entries = earlier.unknown or [entry for entry in last if not (entry.values.get("confirmed") or job.options.resume)]
    return [(entry, checks[entry.step_id]) for entry in entries if entry.step_id in checks]


async def _check_record(session: Session, scope: Scope, held: EffectClaim, entry: Entry, check: RecordCheck) -> bool:
    """Says whether it confirmed the recipe's last step."""
    records, carried = session.records, entry.values
    scope.learn(carried.get("values", {}))
    if not records.can_read(check, scope):
        return False
    before = RecordCount(**carried.get("before", {}))
    was_accepted = carried.get("accepted") or entry.outcome == "done"
    if was_accepted:
        finding = await records.confirm(check, scope, before)
    else:
        patience = carried.get("patience", session.options.answer_timeout)
        finding = await records.settle(check, scope, before, patience - max(time.time() - entry.sent_at, 0))
    session.report.warn(f"Checked on {entry.intent} of run {entry.run_id}: {finding.evidence}.")
    # The check itself may be at fault, so it never overrules a server that accepted the write.
    if finding.happened or (finding.happened is False and not was_accepted):
        held.resolve(entry, happened=finding.happened, evidence=session.report.redactor.scrub(finding.evidence))
    return bool(finding.happened) and entry.step_id == scope.recipe.steps[-1].id


def _goes_on(job: Job, held: EffectClaim, *, confirmed: bool = False) -> bool:
    earlier, result = held.earlier, job.result
    ruling = job.verdict_on(earlier)
    if ruling == "run" or earlier is None:
        return True
    if ruling == "already_done":
        # Each item of a loop is an effect of its own, and the list may have new ones.
        if _is_told_by_items(job, earlier):
            return True
        result.status, result.outputs = "already_done", dict(earlier.outputs)
        result.warnings.append(_when_done(job, earlier))
        if MASK in str(earlier.outputs):
            result.warnings.append(f"The ledger keeps no tokens, so that run's outputs have {MASK} in their place.")
        return False
    point = _planner(job).resume_point(earlier.entries) if ruling == "half_done" else None
    last = earlier.entries[-1].values
    if point and point.done == len(job.recipe.steps) and (job.options.resume or confirmed or last.get("confirmed")):
        held.resume()
        result.status, result.outputs = "already_done", dict(last.get("outputs", {}))
        finish(job, held)
        return False
    if point and job.options.resume:
        return True
    refusal = _refusal(earlier, can_resume=point is not None)
    result.status, result.failure = refusal.status, refusal.failure
    return False


def _is_told_by_items(job: Job, earlier: Earlier) -> bool:
    """Not where the loop may only have read: its outputs would lack the items that it left out."""
    entries = job.rerun_rule.in_the_way(earlier, time.time())
    may_skip = not job.recipe.outputs or any(entry.destructive for entry in entries)
    return may_skip and not job.options.key and all(entry.item for entry in entries)


def _when_done(job: Job, earlier: Earlier) -> str:
    done = f"Run {earlier.run_id} did this at {time.strftime('%Y-%m-%d %H:%M', time.localtime(earlier.at))}"
    if job.options.key:
        return f"{done}, with the same {Remedy.KEY}. To send it again, give another, or use {Remedy.AGAIN}."
    return (
        f"{done}, and the same inputs are not sent again for {ALREADY_DONE_SECONDS // 3600} hours. To send them now, "
        f"use {Remedy.AGAIN}. If every run is meant to, put `repeat: true` in the recipe."
    )


def _planner(job: Job) -> ResumePlanner:
    return ResumePlanner(job.recipe, job.called, home_of(job.recipe, job.values), job.values)


def _refusal(earlier: Earlier, *, can_resume: bool) -> StepFailure:
    same = f"Run {earlier.run_id} had the same inputs"
    if earlier.unknown:
        reason = f"{same}, and it is not known whether it took effect."
        return StepFailure("earlier_unknown", reason, seen=listed(earlier), advice=unknown_advice())
    by_hand = "It cannot be resumed without repeating something. Finish it by hand"
    advice = f"{f'Go on with {Remedy.RESUME}' if can_resume else by_hand}, or repeat all of it with {Remedy.AGAIN}."
    reason = f"{same}, and stored something before it stopped."
    return StepFailure("half_done", reason, seen=listed(earlier), advice=advice)
