"""From a step's class to its code."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.steps import Step

_Kind = TypeVar("_Kind", bound=Step)
_Code = Callable[[StepContext, _Kind], Awaitable[None]]

ACTIONS: dict[type[Step], _Code[Any]] = {}


def action(kind: type[_Kind]) -> Callable[[_Code[_Kind]], _Code[_Kind]]:
    def register(code: _Code[_Kind]) -> _Code[_Kind]:
        ACTIONS[kind] = code
        return code

    return register


async def act(context: StepContext) -> None:
    await ACTIONS[type(context.step)](context, context.step)
