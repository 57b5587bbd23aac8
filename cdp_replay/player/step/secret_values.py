"""Gives a step the secrets that were left until it was reached, and a code that nobody has typed."""

from __future__ import annotations

import math

import trio

from cdp_replay.effects.secret_needs import passed_secrets
from cdp_replay.errors import UsageError
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.one_time_codes import Authenticator, is_seed_address
from cdp_replay.player.secret_sources import DeferredSecret, stand_in_for
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.find import Finder
from cdp_replay.recipe import templates
from cdp_replay.recipe.params import type_fault
from cdp_replay.recipe.steps import Call, TargetedStep
from cdp_replay.recipe.template_fields import names_used


async def supply(context: StepContext) -> None:
    scope, step = context.scope, context.step
    if not scope.deferred:
        return
    # A called recipe fetches what it is handed when its own step is reached.
    handed_on = passed_secrets(step, scope.callees[step.id].recipe).values() if isinstance(step, Call) else ()
    entered = templates.names_in(" ".join([*step.given, step.address, *(dialog.text for dialog in step.dialogs)]))
    wanted = [
        name
        for name in names_used(step)
        if name in scope.deferred and name not in handed_on and (name in entered or name not in scope.values)
    ]
    if wanted and step.optional and isinstance(step, TargetedStep) and step.has_target and set(wanted) <= set(entered):
        await Finder(context, step).find()  # A step that is skipped needs nothing.
    for name in wanted:
        with context.clock.paused():
            scope.learn({name: await _value_of(context, name, scope.deferred[name])})


async def _value_of(context: StepContext, name: str, secret: DeferredSecret) -> str:
    redactor = context.report.redactor
    param = next(param for param in context.scope.recipe.params if param.name == name)
    if context.options.from_har:  # The answers are recorded, so it is worth neither a question nor a code.
        redactor.add(name, stand_in_for(param))
        return stand_in_for(param)
    try:
        # A prompt stays in this thread, where Ctrl-C leaves the terminal as it was.
        in_thread = trio.to_thread.run_sync
        value = secret.fetch() if secret.asks_a_person else await in_thread(secret.fetch, abandon_on_cancel=True)
        if is_seed_address(value):
            authenticator = Authenticator(value)
            redactor.add(name, authenticator.seed)
            value = await authenticator.next_code(
                lambda seconds: context.note(f"waiting {math.ceil(seconds)} s for the next one-time code")
            )
    except UsageError as error:
        raise StepFailure("no_secret", f"it needs the secret {name!r}", advice=str(error)) from None
    except ValueError as fault:
        raise StepFailure("no_secret", f"the secret {name!r} {fault}") from None
    redactor.add(name, value)
    if fault_of_type := type_fault(param, value):
        raise StepFailure("no_secret", f"the secret {name!r} {fault_of_type}")
    return value
