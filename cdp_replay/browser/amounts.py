"""The amounts of money in the pages around a frame, which its own scripts cannot read if they are another site's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from cdp_replay.browser.frame import Frame


async def with_lines_around(frame: Frame, lines: Iterable[Mapping[str, Any]]) -> tuple[Mapping[str, Any], ...]:
    """A control's `lines`, from `js/terms.js`. If they hold only its own name, those around its frame are added."""
    found = tuple(lines)
    while len(found) == 1 and frame.parent:
        found += tuple(await frame.parent.call("terms.aroundRef", await frame.owner_ref()))
        frame = frame.parent
    return found
