"""Gives a page the moment that it needs to fill in the fields which follow from others, before its form is sent."""

from __future__ import annotations

import trio

from cdp_replay.page import defaults
from cdp_replay.player.step.context import Found, StepContext

_MOST_SECONDS = 3.0


async def await_filled(context: StepContext, found: Found | None) -> None:
    """One that stays empty is for the site to refuse. With an input left out, or other items, it may rightly do so."""
    scope, names = context.scope, context.step.derived
    if not names or any(
        scope.params.get(param.name) == "" or (param.type == "list" and scope.params[param.name] != param.default)
        for param in scope.recipe.params
    ):
        return
    with context.clock.paused(), trio.move_on_after(_MOST_SECONDS):
        await defaults.until_filled(found.frame if found else context.frame, names)
