"""The one registry from an action's name to its code."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from cdp_replay.player import finding, gesture, marks
from cdp_replay.player.actions import call, choices, extract, files, loops, navigation, pointer, text, waiting
from cdp_replay.recipe.model import Action

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

Act = Callable[["Turn"], Awaitable[None]]


def _looking(action: Act) -> Act:
    """These send no input, but can be marked as commits all the same: their script may write."""

    async def act(turn: Turn) -> None:
        if marks.is_marked(turn.step):
            await finding.loaded_frame(turn)
            await gesture.honour_marks(turn)
            turn.run.begin_input(turn)
        await action(turn)

    return act


def _holding_steps(action: Act) -> Act:
    async def act(turn: Turn) -> None:
        await gesture.honour_marks(turn)
        with turn.run.commits.inside(turn):
            await action(turn)

    return act


ACTIONS: dict[Action, Act] = {
    "navigate": navigation.navigate,
    "back": navigation.back,
    "forward": navigation.forward,
    "reload": navigation.reload,
    "close_tab": navigation.close_tab,
    "click": pointer.click,
    "hover": pointer.hover,
    "drag": pointer.drag,
    "scroll": pointer.scroll,
    "type": text.type_text,
    "press": text.press,
    "select": choices.select,
    "check": choices.check,
    "upload": files.upload,
    "download": files.download,
    "extract": _looking(extract.extract),
    "wait": _looking(waiting.wait),
    "for_each": _holding_steps(loops.for_each),
    "call": _holding_steps(call.call),
    "manual": waiting.manual,
}

COMPOUND: tuple[Action, ...] = ("for_each", "call")
"""These hold other steps, each with a deadline of its own."""
