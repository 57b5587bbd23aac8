"""What an earlier run with the same inputs means for this one."""

from __future__ import annotations

import contextlib
import time
from collections.abc import AsyncIterator

from cdp_replay.player.commits import UNKNOWN_ADVICE
from cdp_replay.player.job import Job
from cdp_replay.result import Failure
from cdp_replay.store.effects import EffectClaim, effect_key, verdict
from cdp_replay.store.ledger import Ledger


@contextlib.asynccontextmanager
async def claim(job: Job) -> AsyncIterator[EffectClaim | None]:
    """Hold the run's key in the ledger. A recipe that cannot commit needs none."""
    recipe, options = job.recipe, job.options
    if job.archive or not any(step.may_commit or step.action == "call" for step in recipe.all_steps()):
        yield None
        return
    key = effect_key(recipe, job.values, options.account, options.key, options.occurrence)
    shown = (f"{param.name}={job.values[param.name][:40]}" for param in recipe.params if not param.is_secret)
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
    """If not, the job's result says why."""
    earlier, result = held.earlier if held else None, job.result
    ruling = verdict(earlier, time.time())
    if ruling == "run" or earlier is None:
        return True
    if ruling == "already_done":
        result.status, result.outputs = "already_done", dict(earlier.outputs)
        return False
    seen = [
        f"{entry.intent}: {entry.outcome}, {entry.evidence or 'no answer was recorded'}" for entry in earlier.entries
    ]
    result.status = "unknown"
    if ruling == "unknown":
        reason = f"Run {earlier.run_id} had the same inputs, and it is not known whether it took effect."
        result.failure = Failure(None, reason, seen=seen, advice=UNKNOWN_ADVICE)
    else:
        reason = f"Run {earlier.run_id} had the same inputs, and stored something before it stopped."
        result.failure = Failure(
            None, reason, seen=seen, advice="Go on with --resume, or repeat all of it with --again."
        )
    return False
