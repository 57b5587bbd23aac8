"""Whether anything listens for the pointer's arrival at an element. If not, a replay's press need not wait a frame."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from cdp_replay.browser.frame import Frame, World
from cdp_replay.cdp.domains import dom, dom_debugger, runtime
from cdp_replay.errors import BrowserError
from cdp_replay.page import capture, frames

_ARRIVALS = frozenset(f"{device}{event}" for device in ("pointer", "mouse") for event in ("enter", "over", "move"))
PRESSES = frozenset({"click", "mousedown", "mouseup", "pointerdown", "pointerup"})
KEYS = frozenset({"keydown", "keypress"})
_GROUP = "cdp-replay-listeners"
_MOST_LISTENING = 40


class Listeners:
    def __init__(self) -> None:
        self._silent: WeakKeyDictionary[Frame, World | None] = WeakKeyDictionary()
        """The document in which a frame was last seen to have no such listener at all."""

    async def survey(self, frame: Frame) -> set[int] | None:
        """The nodes that listen, or None if the window does."""
        world = frame.main_world
        if world is None:
            return None
        # The browser lists only the listeners of the world that the object comes from, so ours stay out of it.
        asked = [
            frame.session.send(
                runtime.evaluate(expression=name, unique_context_id=world.unique_id, object_group=_GROUP)
            )
            for name in ("window", "document")
        ]
        objects = [(await pending)["result"].get("objectId", "") for pending in asked]
        lists = [frame.session.send(dom_debugger.get_event_listeners(object_id=one, depth=-1)) for one in objects]
        on_window, on_nodes = [
            [listener for listener in (await pending)["listeners"] if listener["type"] in _ARRIVALS]
            for pending in lists
        ]
        self._silent[frame] = None if on_window or on_nodes else world
        return None if on_window else {listener.get("backendNodeId", 0) for listener in on_nodes}

    async def hear(self, frame: Frame, element: int, types: frozenset[str]) -> bool:
        """Whether the element itself listens for one of these events, which a short cut must then not leave out."""
        handle = await frames.handle_of(frame, element)
        node = (await frame.session.send(dom.describe_node(object_id=handle)))["node"]["backendNodeId"]
        # Asked in the page's own world. Asking from ours, with `pierce`, can crash Chromium 156's garbage collector.
        resolved = await frame.session.send(dom.resolve_node(backend_node_id=node, object_group=_GROUP))
        listed = await frame.session.send(dom_debugger.get_event_listeners(object_id=resolved["object"]["objectId"]))
        return any(listener["type"] in types for listener in listed["listeners"])

    async def are_absent(self, frame: Frame, element: int) -> bool:
        """A click that leaves the page at once is judged by the last survey of that page."""
        world = frame.main_world
        was_silent = world is not None and self._silent.get(frame) == world
        try:
            nodes = await self.survey(frame)
            if frame.main_world != world:
                return was_silent
            if nodes is None or len(nodes) > _MOST_LISTENING or await capture.is_in_shadow(frame, element):
                return False
            return not any([await capture.hears_arrival(frame, node, element) for node in nodes])
        except BrowserError:
            return was_silent
