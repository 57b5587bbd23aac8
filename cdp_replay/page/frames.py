"""Elements that only CDP can see through: frames, and the hosts of closed shadow roots."""

from __future__ import annotations

import re

from cdp_replay.browser.frame import DocumentGone, Frame

_DEEPEST_CLOSED_ROOT = 8


async def handle_of(frame: Frame, ref: int) -> str:
    """An element's CDP object id. Raises `DocumentGone` if it has left the page."""
    return await frame.handle("elementOf", ref)


async def matching(frame: Frame, selector: str) -> list[int]:
    """The elements that one part of a frame path names. `>> created=2` takes the third that got its frame."""
    counted = re.fullmatch(r"(.+) >> created=([0-9]{1,4})", selector)
    refs: list[int] = await frame.call("frames.matching", counted[1] if counted else selector)
    if not counted:
        return refs
    # The page's frames are kept as they were attached, but may include some of a document that has gone.
    owners = {child.id: ref for ref in refs if (child := await child_at(frame, ref))}
    return [owners[frame_id] for frame_id in frame.page.frames if frame_id in owners][int(counted[2]) :][:1]


async def child_at(frame: Frame, ref: int) -> Frame | None:
    """The frame inside an element."""
    return await frame.frame_in(await handle_of(frame, ref))


async def owner_ref(frame: Frame) -> int:
    """The parent document's reference to this frame's element."""
    if frame.parent is None:
        raise DocumentGone("The main frame has no element.")
    return int(await frame.parent.call_on_node(await frame.parent.node_around(frame), "refOf"))


async def selector_path(frame: Frame) -> str:
    """The way in from the tab, as a step's `frame` gives it."""
    if frame.parent is None:
        return ""
    selector = await frame.parent.call("frames.selectorOf", await owner_ref(frame))
    return " >>> ".join(filter(None, [await selector_path(frame.parent), selector]))


async def open_closed_root(frame: Frame, ref: int) -> bool:
    """Hand the closed shadow root of one element to our scripts. Says whether there was a new one."""
    return await _adopt_roots(frame, [await handle_of(frame, ref)])


async def find_closed_roots(frame: Frame) -> bool:
    """Hand the document's closed shadow roots to our scripts. Says whether there were new ones."""
    found = False
    for _ in range(_DEEPEST_CLOSED_ROOT):
        suspects = await frame.handle("shadow.suspects")
        adopted = await _adopt_roots(frame, await frame.items_of(suspects))
        frame.release(suspects)
        if not adopted:
            break
        found = True
    return found


async def _adopt_roots(frame: Frame, hosts: list[str]) -> bool:
    return any([await frame.call_on_node(root, "adoptRoot") for root in await frame.closed_roots_of(hosts)])
