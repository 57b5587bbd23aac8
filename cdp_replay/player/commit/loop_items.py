"""Whether a loop's item was done by an earlier run.

A destructive item is skipped in another list too, if the run's other inputs are the same. With a key from the caller,
or where a loop of plain commits is in a recipe with outputs, a repeated run is already done as a whole.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cdp_replay.effects.reruns import rerun_rule
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.scope import Scope
from cdp_replay.recipe.steps import Call, Step
from cdp_replay.remedies import Remedy
from cdp_replay.store.claims import EffectClaim


def is_item_done(claim: EffectClaim | None, item: Scope, body: Sequence[Step]) -> bool:
    commits = [step for step in _with_inner_steps(body, item) if step.may_commit]
    if claim is None or not commits:
        return False
    resumed = claim.earlier.entries if claim.earlier and not claim.earlier.succeeded else ()
    done = {entry.step_id for entry in resumed if entry.item == item.item}
    # The mark of a loop or a call goes for the steps inside it.
    inherit = item.is_destructive or any(step.destructive and step.runs_steps for step in commits)
    rule = rerun_rule(item.stack[0].recipe, (callee.recipe for callee in item.callees.values()))
    once = (step for step in commits if not rule.repeats(step.id, destructive=step.destructive or inherit))
    done |= {step.id for step in once if claim.done_recently(step.id, item.item)}
    last = next((step for step in reversed(commits) if step.is_marked and step.sends_input), None)
    if done and resumed and last and last.id not in done:
        advice = f"Finish that item by hand. Then {Remedy.AGAIN} runs the whole loop anew."
        raise StepFailure("half_done", f"an earlier run left the item {item.item} half done", advice=advice)
    return bool(done)


def _with_inner_steps(steps: Sequence[Step], scope: Scope) -> Iterator[Step]:
    for step in steps:
        yield step
        inner = scope.callees[step.id].recipe.steps if isinstance(step, Call) else step.children
        yield from _with_inner_steps(inner, scope)
