"""What the fields of a document hold."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict, cast

import trio

from cdp_replay.browser.frame import Frame, World
from cdp_replay.page import scripts

_LOOK_SECONDS = 0.03
"""A script that sets a field's value raises no event."""


class FormField(TypedDict):
    label: str
    name: str
    value: str
    isChoice: bool
    """It is a list or a group of radio buttons, and `value` is what is chosen."""


async def until_filled(frame: Frame, names: Sequence[str]) -> None:
    """Wait for the fields of these names to hold something, where there are any."""
    loaded_in: World | None = None
    while True:
        if (world := await frame.ready()) != loaded_in:
            await frame.load(scripts.DEFAULTS)
            loaded_in = world
        if await frame.call("defaults.areFilled", list(names)):
            return
        await trio.sleep(_LOOK_SECONDS)


async def read(frame: Frame) -> list[FormField]:
    await frame.load(scripts.DEFAULTS)
    return cast("list[FormField]", await frame.call("defaults.all"))
