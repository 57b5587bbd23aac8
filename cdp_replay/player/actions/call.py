"""`call`: another recipe's steps, in this run's tabs and session, and under its entry in the ledger.

An optional call is skipped if a target is missing before it has clicked, typed, chosen, committed or taken up a loop's
item. Opening and reading a page do not count. A call or a loop that is marked destructive asks once before it begins,
and a step in it that is itself destructive asks again. A GET inside it needs its own mark.
"""

from __future__ import annotations

from cdp_replay.effects.resuming import ResumePoint
from cdp_replay.effects.secret_needs import passed_secrets
from cdp_replay.player.actions.registry import action
from cdp_replay.player.callees import recipes_of
from cdp_replay.player.scope import Scope
from cdp_replay.player.step.context import Runner, StepContext
from cdp_replay.player.step.input import clear_if_marked
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe import templates
from cdp_replay.recipe.steps import Call, Navigate


@action(Call)
async def call(context: StepContext, step: Call) -> None:
    await clear_if_marked(context)
    runner, number, inner = context.runner, context.result.number, _scope_of(context, step)
    with context.commit.around_steps():
        point = context.scope.take_resume_point(step)
        if point:
            runner.count_input()  # The earlier run's.
            for opening in inner.recipe.steps[: point.opening]:
                await runner.perform(opening, inner, number)
            await go_to(runner, inner, point, number)
        for each in inner.recipe.steps[max(point.done, point.opening) if point else 0 :]:
            await runner.perform(each, inner, number)
        _hand_back(inner, context.scope, step)
        if step.verify:
            await verify(context)


async def go_to(runner: Runner, scope: Scope, point: ResumePoint, number: int) -> None:
    """Get a recipe to where an earlier run left it."""
    scope.resume(point)
    if point.url:
        await runner.perform(Navigate(id="resume", url=templates.literal(point.url)), scope, number)


def _scope_of(context: StepContext, step: Call) -> Scope:
    outer, options, callee = context.scope, context.options, context.scope.callees[step.id]
    passed = passed_secrets(step, callee.recipe)
    handed_on = {name: outer.deferred[own] for name, own in passed.items() if own in outer.deferred}
    values, deferred = options.secret_sources.resolve(
        callee.recipe,
        {name: context.fill(template) for name, template in step.params.items() if name not in handed_on},
        recipes_of(outer.callees),
        account=options.account,
        beside=callee.path.parent,
        dry_run=options.dry_run,
        handed_on=handed_on,
    )
    inner = outer.for_call(step, {"account": options.account, **values}, deferred)
    for name in inner.secrets & values.keys():
        context.report.redactor.add(name, values[name])
    return inner


def _hand_back(inner: Scope, outer: Scope, step: Call) -> None:
    """All of the outputs under the step's `bind`, or else those that the caller declares too."""
    if step.bind:
        outer.bind(step.bind, inner.outputs)
        return
    for output in outer.recipe.outputs:
        if output.name in inner.outputs:
            value = inner.outputs[output.name]
            for part in value if output.type == "file[]" and isinstance(value, list) else [value]:
                outer.bind(output.name, part)
