"""The one registry from an action's name to its code."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from cdp_replay.player.actions import call, choices, extract, files, loops, navigation, pointer, text, waiting
from cdp_replay.recipe.model import Action

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

ACTIONS: dict[Action, Callable[[Turn], Awaitable[None]]] = {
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
    "extract": extract.extract,
    "wait": waiting.wait,
    "for_each": loops.for_each,
    "call": call.call,
    "manual": waiting.manual,
}

COMPOUND: tuple[Action, ...] = ("for_each", "call")
"""These hold other steps, each with a deadline of its own."""
