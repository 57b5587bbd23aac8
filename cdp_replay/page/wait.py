"""Waits inside the page, by event. Each says whether the thing came about in time; with 0 seconds it only asks."""

from __future__ import annotations

from cdp_replay.browser.frame import Frame


async def changes(frame: Frame) -> int:
    """How often the document has changed."""
    return int(await frame.call("wait.changes"))


async def change(frame: Frame, seen: int, seconds: float) -> bool:
    """Until the count of changes is not `seen`. Some changes raise no event, so keep the time short."""
    return bool(await frame.call("wait.change", seen, seconds * 1000))


async def redraw(frame: Frame, since_ms: float, seconds: float) -> bool:
    """Until the document has changed since a Unix time, such as a `PageMark`'s."""
    return bool(await frame.call("wait.redraw", since_ms, seconds * 1000))


async def is_list_newer(frame: Frame, ref: int, since_ms: float) -> bool:
    """Whether the list that the element is in has been drawn since a Unix time."""
    return bool(await frame.call("drawing.isListNewer", ref, since_ms))


async def load(frame: Frame, seconds: float) -> bool:
    return bool(await frame.call("wait.load", seconds * 1000))


async def styled(frame: Frame, seconds: float) -> bool:
    """Until the document is parsed and has its style sheets."""
    return bool(await frame.call("wait.styled", seconds * 1000))


async def next_frame(frame: Frame) -> None:
    """Until the page has drawn a frame and run what that frame scheduled."""
    await frame.call("wait.frame")


async def stillness(frame: Frame, seconds: float) -> bool:
    """Until the running animations end. True only if there were none."""
    return bool(await frame.call("wait.stillness", seconds * 1000))


async def is_final(frame: Frame) -> bool:
    """Whether the document has loaded, and has no script or anything else that could change it."""
    return bool(await frame.call("wait.isFinal"))


async def is_at_rest(frame: Frame, since_ms: float, seconds: float) -> bool:
    """Whether it has changed since a Unix time, then been quiet for so long, and shows no sign of being at work."""
    return bool(await frame.call("wait.isAtRest", since_ms, seconds * 1000))


async def text(frame: Frame, pattern: str, seconds: float) -> bool:
    """Until the readable text matches a JavaScript regular expression, in any case."""
    return bool(await frame.call("wait.text", pattern, seconds * 1000))


async def selector(frame: Frame, selector: str, seconds: float) -> bool:
    """Until a match is visible. Raises `ScriptFailed` if the selector is not valid."""
    return bool(await frame.call("wait.selector", selector, seconds * 1000))
