"""Entering a date."""

from __future__ import annotations

from cdp_replay.player.actions.registry import action
from cdp_replay.player.actions.text import type_text
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.steps import PickDate, Type, recast


@action(PickDate)
async def pick_date(context: StepContext, step: PickDate) -> None:
    await type_text(context, recast(step, Type))
