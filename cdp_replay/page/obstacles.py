"""Why an element cannot take input yet: a code with data, and its wording."""

from __future__ import annotations

from typing import Literal, TypedDict


class Brief(TypedDict):
    """Enough of an element to name it in a message."""

    tag: str
    id: str
    className: str
    name: str


class Plain(TypedDict):
    """The last three are not the page's: a caller that carries a report further comes upon them."""

    code: Literal[
        "gone", "disabled", "read_only", "moving", "page_loading", "invisible", "out_of_view", "frame_gone",
        "frame_moving", "page_changing", "changed", "scrolled_away",
    ]  # fmt: skip


class BusyClass(TypedDict):
    code: Literal["busy_class", "busy_container"]
    className: str


class Unfinished(TypedDict):
    code: Literal["not_defined", "marked_busy"]
    tag: str


class Covered(TypedDict):
    code: Literal["covered"]
    x: int
    y: int
    by: Brief | None
    """None if the point is outside the window."""


Obstacle = Plain | BusyClass | Unfinished | Covered

_SENTENCES = {
    "gone": "it left the page",
    "disabled": "it is disabled",
    "read_only": "it is read-only",
    "moving": "it is still moving",
    "page_loading": "the page says that it is loading",
    "invisible": "it is not visible",
    "out_of_view": "it is not in view",
    "frame_gone": "its frame has left the page",
    "frame_moving": "its frame is still moving",
    "page_changing": "the page kept changing",
    "changed": "it changed while it was being checked",
    "scrolled_away": "it would not stay in view",
    "busy_class": 'it has the class "{className}"',
    "busy_container": 'its container has the class "{className}"',
    "not_defined": "<{tag}> is not defined yet",
    "marked_busy": "<{tag}> is marked busy",
}


def explain(obstacle: Obstacle) -> str:
    if obstacle["code"] == "covered":
        return f"the point ({obstacle['x']}, {obstacle['y']}) is on {name_of(obstacle['by'])}"
    return _SENTENCES[obstacle["code"]].format_map(obstacle)


def name_of(element: Brief | None) -> str:
    if element is None:
        return "nothing (the point is outside the window)"
    mark = f"#{element['id']}" if element["id"] else f".{element['className']}" if element["className"] else ""
    return f"<{element['tag']}{mark}>" + (f' "{element["name"]}"' if element["name"] else "")
