"""Looks for a target, gets it ready for input, and asks afterwards what became of the input."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict, cast

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.page import frames
from cdp_replay.page.describe import Described, Query, Signature
from cdp_replay.page.fields import FieldKind, FieldText
from cdp_replay.page.input_guard import GuardVerdict
from cdp_replay.page.obstacles import Obstacle

Use = Literal["press", "drag", "hover", "text", "keys", "none"]
"""What an element is wanted for. `none` asks only that it be there."""


class InputPlan(TypedDict):
    use: Use
    token: int
    """Names this arming of the guard."""
    x: float | None
    y: float | None
    """The point, as shares of the element's box. With neither, any free point will do."""
    caret: str
    """`replace`, `end` or `keep`; empty when no text is to be typed."""
    classes: str
    """The recorded classes, none of which is then a sign of being busy."""
    waived: list[Obstacle]
    """Doubts that no longer count."""
    despite: NotRequired[Sequence[str]]
    """Nor do these, which the page showed in the demonstration too."""
    awaitsLoad: NotRequired[bool]
    checksForChallenge: NotRequired[bool]
    """These two are for `look`: first wait a moment for the load, and prepare nothing behind a bot check."""


class Point(TypedDict):
    x: float
    y: float


class PageMark(TypedDict):
    changes: int
    """How often the document has changed."""
    now: float
    """The page's clock, in Unix milliseconds."""


class Ready(PageMark):
    """The guard is armed: for a press or a drag, and for keys or text if the element has the focus."""

    state: Literal["ready"]
    box: list[float]
    point: NotRequired[Point]
    """Both are in the frame's own viewport. An element that only needs the focus may have no point."""
    scrolled: NotRequired[bool]
    signature: Signature
    isActive: bool
    isChecked: bool | None
    kind: NotRequired[FieldKind]
    isEmpty: NotRequired[bool]
    isBlank: NotRequired[bool]
    """It is empty, or shows only a mask's slots."""
    held: NotRequired[str]
    """The beginning of its text, unless it is a password."""
    isFocused: NotRequired[bool]
    """These five come with the uses `text` and `keys`."""


class Waiting(TypedDict):
    state: Literal["waiting"]
    obstacle: Obstacle
    doubt: NotRequired[bool]
    """Some pages show this obstacle for ever, so it can be waived."""
    blocker: NotRequired[int | None]
    """The reference of what covers the point, unless that is fading."""
    changes: NotRequired[int]


class Prepared(TypedDict):
    ref: int
    report: Ready | Waiting


class Look(TypedDict):
    candidates: list[Described]
    state: Literal["loading", "interactive", "complete"]
    changes: int
    quietMs: float
    prepared: NotRequired[Prepared]


class Placement(TypedDict):
    """How a frame's viewport maps into its parent's."""

    left: float
    top: float
    scaleX: float
    scaleY: float


class CarriedOut(TypedDict):
    state: Literal["ready"]
    point: Point
    scrolled: bool
    placement: Placement


class FreePoint(TypedDict):
    point: tuple[float, float]
    """In the tab's viewport."""
    scrolled: bool


class Aftermath(GuardVerdict):
    changes: int
    field: FieldText | None
    isChecked: bool | None


class OverlayControl(Described):
    says: str
    """The overlay's text."""


class Scrolled(TypedDict):
    moved: bool


async def look(frame: Frame, query: Query, plan: InputPlan | None = None) -> Look:
    """Describe the candidates. With a plan, one that is all but sure to be chosen is also prepared, saving a call."""
    return cast("Look", await frame.call("act.look", query, plan))


async def prepare(frame: Frame, ref: int, plan: InputPlan) -> Ready | Waiting:
    """Bring the element into view, check that it can take input, focus it if keys are to follow, and arm the guard."""
    return cast("Ready | Waiting", await frame.call("act.prepare", ref, plan))


def box_in_parent(box: Sequence[float], place: Placement) -> list[float]:
    x, y, width, height = box
    across, down = place["scaleX"], place["scaleY"]
    return [place["left"] + x * across, place["top"] + y * down, width * across, height * down]


async def through_frame(frame: Frame, point: Point, *, must_own: bool) -> CarriedOut | Waiting:
    """Carry a point of `frame` out into its parent, which makes the report. With `must_own`, nothing may cover it."""
    if frame.parent is None:
        raise DocumentGone("The main frame has no element.")
    ref = await frames.owner_ref(frame)
    return cast("CarriedOut | Waiting", await frame.parent.call("ready.throughFrame", ref, point, must_own))


async def aim_at(frame: Frame, ref: int, use: Use) -> FreePoint | None:
    """Any free point of an element that is no step's target. None if it cannot take the pointer now."""
    plan: InputPlan = {"use": use, "token": 0, "x": None, "y": None, "caret": "", "classes": "", "waived": []}
    report = await prepare(frame, ref, plan)
    if report["state"] != "ready":
        return None
    point, scrolled = report["point"], report.get("scrolled", False)
    while frame.parent:
        outer = await through_frame(frame, point, must_own=True)
        if outer["state"] != "ready":
            return None
        point, scrolled, frame = outer["point"], scrolled or outer["scrolled"], frame.parent
    return {"point": (point["x"], point["y"]), "scrolled": scrolled}


async def finish(frame: Frame, token: int, ref: int, *, reads_text: bool) -> Aftermath | None:
    """Disarm the guard after the input. None means that it was not armed with this token in this document."""
    return cast("Aftermath | None", await frame.call("act.finish", token, ref, reads_text))


async def is_locked(frame: Frame, ref: int) -> bool:
    """Whether the element is disabled."""
    return bool(await frame.call("act.isLocked", ref))


async def mark(frame: Frame) -> PageMark:
    """What `Ready` tells of the document, for input that has no target."""
    return cast("PageMark", await frame.call("act.mark"))


async def point_in_view(frame: Frame, ref: int, x: float | None, y: float | None) -> tuple[float, float] | None:
    """Where a point of the element is, without scrolling to it. None if that is outside the viewport."""
    point = await frame.call("act.pointInView", ref, x, y)
    return (point[0], point[1]) if point else None


async def overlay_controls(frame: Frame, blocker: int) -> list[OverlayControl]:
    return cast("list[OverlayControl]", await frame.call("act.overlayControls", blocker))


async def scroll(frame: Frame, which: int | str | None, where: str) -> Scrolled | None:
    """Scroll a reference, a selector's one match or the page to `start`, `end`, `next` or pixels from the top.

    None means that there is no such element.
    """
    return cast("Scrolled | None", await frame.call("act.scroll", which, where))
