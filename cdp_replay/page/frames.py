"""Elements that only CDP can see through: frames, and the hosts of closed shadow roots."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import TypedDict, cast

from attrs import evolve

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.matching import frame_prints

_DEEPEST_CLOSED_ROOT = 8


class FrameSelector(TypedDict):
    selector: str
    isNamed: bool
    """It matches this frame alone, by a name that is likely to last."""


class ShownFrame(TypedDict):
    ref: int
    url: str
    near: str


async def handle_of(frame: Frame, ref: int) -> str:
    """An element's CDP object id. Raises `DocumentGone` if it has left the page."""
    return await frame.handle("elementOf", ref)


async def matching(frame: Frame, selector: str, replaced: Collection[str] = ()) -> list[int]:
    """The elements that one part of a frame path names. `>> created=2` takes the third that got its frame.

    `replaced` are the demonstrated values that this run has others for.
    """
    selector, wanted = frame_prints.without_print(selector)
    if wanted:
        return await _fitting(frame, selector, wanted, replaced)
    counted = re.fullmatch(r"(.+) >> created=([0-9]{1,4})", selector)
    refs: list[int] = await frame.call("frames.matching", counted[1] if counted else selector)
    if not counted:
        return refs
    # The page's frames are kept as they were attached, but may include some of a document that has gone.
    owners = {child.id: ref for ref in refs if (child := await child_at(frame, ref))}
    return [owners[frame_id] for frame_id in frame.page.frames if frame_id in owners][int(counted[2]) :][:1]


async def _fitting(
    frame: Frame, selector: str, wanted: frame_prints.FramePrint, replaced: Collection[str]
) -> list[int]:
    found = _prints_of(await _shown(frame, selector), frame)
    if wanted.twin or sum(frame_prints.is_at(wanted, each.at, replaced) for each in found.values()) != 1:
        for ref, each in found.items():
            child = await child_at(frame, ref)
            if child and child.world:  # A frame that has yet to load would not answer.
                found[ref] = evolve(each, shows=frame_prints.lasting_words(await _subject(child)))
    index = frame_prints.choose_frame(wanted, list(found.values()), replaced)
    return [] if index is None else [list(found)[index]]


def _prints_of(shown: list[ShownFrame], parent: Frame) -> dict[int, frame_prints.FramePrint]:
    return {
        each["ref"]: frame_prints.FramePrint(
            at=frame_prints.lasting_address(each["url"], parent.url), near=frame_prints.lasting_words(each["near"])
        )
        for each in shown
    }


async def _shown(frame: Frame, selector: str, also: int = 0) -> list[ShownFrame]:
    return cast("list[ShownFrame]", await frame.call("frames.shown", selector, also))


async def _subject(frame: Frame) -> str:
    return str(await frame.call("frames.subject"))


async def _selector_of(frame: Frame, ref: int) -> FrameSelector:
    return cast("FrameSelector", await frame.call("frames.selectorOf", ref))


async def child_at(frame: Frame, ref: int) -> Frame | None:
    """The frame inside an element."""
    return await frame.frame_in(await handle_of(frame, ref))


async def owner_ref(frame: Frame) -> int:
    """The parent document's reference to this frame's element."""
    if frame.parent is None:
        raise DocumentGone("The main frame has no element.")
    return int(await frame.parent.call_on_node(await frame.parent.node_around(frame), "refOf"))


async def selector_path(frame: Frame, shows: str | None = None) -> str:
    """The way in from the tab, as a step's `frame` gives it. `shows` is its heading, if that may have changed since."""
    if frame.parent is None:
        return ""
    ref = await owner_ref(frame)
    described = await _selector_of(frame.parent, ref)
    selector = described["selector"]
    if not described["isNamed"]:
        found = _prints_of(await _shown(frame.parent, selector, ref), frame.parent)
        if ref not in found:
            raise DocumentGone("The frame has left the page.")
        twins = [other for other, each in found.items() if frame_prints.is_at(found[ref], each.at)]
        twin = f"{twins.index(ref) + 1} of {len(twins)}" if len(twins) > 1 else ""
        shows = frame_prints.lasting_words(await _subject(frame) if shows is None else shows)
        # Among frames with different addresses, the text before one never decides.
        selector = frame_prints.with_print(
            selector, evolve(found[ref], shows=shows, twin=twin, near=found[ref].near if twin else "")
        )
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
