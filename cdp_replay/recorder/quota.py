"""How much of a recording a page may fill by itself, so that a flood cannot crowd out the person's gestures."""

from __future__ import annotations

from collections import Counter

from cdp_replay import limits
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.effects.calls import can_write

_FROM_THE_PAGE = {
    ev.Appeared: "new lines",
    ev.Arrived: "navigations",
    ev.Asked: "dialogs",
    ev.Changed: "changes",
    ev.Downloaded: "downloads",
    ev.Listed: "navigations",
    ev.TabClosed: "closed tabs",
    ev.TabOpened: "tabs",
}
_CHARACTERS_OF_ONE = 256
"""An event with long texts counts as several."""


class EventQuota:
    def __init__(self) -> None:
        self.exceeded: dict[str, None] = {}
        """What was left out, such as `requests`."""
        self._since_gesture: Counter[str] = Counter()
        self._by_page = self._others = 0

    def admits(self, event: ev.Event) -> bool:
        """Count a new event, unless there is no room for it. The page gets half of what `compile` reads."""
        kind, half = _kind_of(event), limits.EVENTS_COUNT // 2
        if kind is None:
            if self._others >= half:
                return self._refuse("gestures")
            self._others += 1
            if isinstance(event, ev.Gesture):
                self._since_gesture.clear()
            return True
        weight = _weight_of(event)
        if self._since_gesture[kind] + weight > limits.EVENTS_BETWEEN_GESTURES or self._by_page + weight > half:
            return self._refuse(kind)
        self._since_gesture[kind] += weight
        self._by_page += weight
        return True

    def _refuse(self, kind: str) -> bool:
        self.exceeded[kind] = None
        return False


def _kind_of(event: ev.Event) -> str | None:
    """Writes are counted apart, so that no flood of reads or socket messages hides a commit's."""
    if not isinstance(event, ev.Sent):
        return _FROM_THE_PAGE.get(type(event))
    if event.type == "socket":
        return "socket messages"
    return "writes" if can_write(event.method, event.operation) else "requests"


def _weight_of(event: ev.Event) -> int:
    return 1 + sum(len(getattr(event, name, "")) for name in ("url", "operation", "message")) // _CHARACTERS_OF_ONE
