"""Puts the pointer where a person's was, for a target that shows only under it or reads differently there.

A target is described as it is pressed, and so always under the pointer. Hovering stores nothing, so it can be tried.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Awaitable, Callable

from cdp_replay.browser import real_input
from cdp_replay.browser.frame import Frame
from cdp_replay.page import act, hovering, wait
from cdp_replay.page.describe import Query

_MOST_TRIES = 3
"""Scrolling to a target that has just shown can take its record from under the pointer again."""
_REVEAL_SECONDS = 0.3

LookAgain = Callable[[], Awaitable[int | None]]
"""Looks for the target, and gives the element that the matcher takes for it among those of its name."""


class HoverSearch:
    """Lasts as long as a step's tries at one target."""

    def __init__(self) -> None:
        self._searched: set[tuple[int, ...]] = set()
        self._tries: Counter[int] = Counter()

    async def search(self, frame: Frame, query: Query, look: LookAgain, *, is_last_resort: bool) -> bool:
        """Hover over each place where the target may be. True means that the pointer now rests on the only one."""
        places = tuple(await hovering.places(frame, query, is_last_resort=is_last_resort))
        if not places or places in self._searched:
            return False
        self._searched.add(places)
        before, found = frame.page.pointer, dict[int, int]()
        for place in places:
            if await _rest_on(frame, place) and (ref := await look() or await _look_later(frame, look)):
                found[ref] = place
        if len(found) == 1:
            self._searched.remove(places)
            return len(places) == 1 or await _rest_on(frame, *found.values())
        await real_input.move(frame.page, before)
        return False

    async def uncover(self, frame: Frame, ref: int) -> None:
        """Hover over the record of a target that was found, and that is off the screen, clipped or covered."""
        if self._tries[ref] < _MOST_TRIES and (place := await hovering.place_around(frame, ref)):
            self._tries[ref] += 1
            await _rest_on(frame, place)


async def _look_later(frame: Frame, look: LookAgain) -> int | None:
    """A page may fade its controls in, or wait to see that the pointer stays."""
    if await wait.stillness(frame, _REVEAL_SECONDS):
        await wait.change(frame, await wait.changes(frame), _REVEAL_SECONDS)
    return await look()


async def _rest_on(frame: Frame, ref: int) -> bool:
    if (aim := await act.aim_at(frame, ref, "hover")) is None:
        return False
    await real_input.move(frame.page, aim["point"])
    await wait.next_frame(frame)
    return True
