"""Reads a value from the page into an output."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from cdp_replay.browser.frame import ScriptFailed
from cdp_replay.player import checks, finding
from cdp_replay.player.stop import Stop

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn


async def extract(turn: Turn) -> None:
    frame = await finding.loaded_frame(turn)
    try:
        value = await frame.evaluate(turn.fill(turn.step.js, "js"))
    except ScriptFailed as error:
        raise Stop(f"its script failed: {error}", suspect="compile") from None
    turn.run.bind(turn.step.bind, value if isinstance(value, str) else json.dumps(value))
    await checks.verify(turn)
