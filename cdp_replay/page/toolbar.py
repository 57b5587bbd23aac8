"""The toolbar of a recording, which draws what it is told and passes on what the person presses."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict, cast, final

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.page.describe import Fingerprint


class Preview(TypedDict):
    headings: list[str]
    rows: list[list[str]]


class Card(TypedDict, total=False):
    """A form under the bar. It has a field if it has a `label`, and can be saved if it has a `verb`."""

    title: str
    about: str
    choices: list[str]
    chosen: int
    preview: Preview | None
    label: str
    entry: str
    verb: str
    other_verb: str
    """A second button, which sends `other`."""
    problem: str


class BarState(TypedDict):
    steps: str
    last: str
    paused: bool
    can_undo: bool
    place: list[float]
    card: Literal["menu"] | Card | None


class Outlined(TypedDict, total=False):
    element: int
    selector: str


@final
class ListPart(TypedDict):
    selector: str
    count: int
    values: list[str]


class ListColumn(TypedDict):
    name: str
    selector: str
    values: list[str]


@final
class ListAround(TypedDict):
    """One way to read the picked element as one of many."""

    selector: str
    count: int
    columns: list[ListColumn]
    part: ListPart


class Pressed(TypedDict):
    toolbar: Literal["pause", "resume", "stop", "undo", "menu", "cancel"]


class Moved(TypedDict):
    toolbar: Literal["moved"]
    place: list[float]


class Pointing(TypedDict):
    toolbar: Literal["point"]
    meaning: str


class Entered(TypedDict):
    toolbar: Literal["choose", "save", "other"]
    entry: str
    index: NotRequired[int]


class PickedElement(TypedDict):
    toolbar: Literal["picked"]
    element: int
    control: str
    target: Fingerprint
    text: str
    lists: list[ListAround]
    nextPage: str
    """A selector that finds it on every page of a list, where that was asked for and there is one."""


ToolbarCommand = Pressed | Moved | Pointing | Entered | PickedElement


def show(frame: Frame, state: BarState) -> None:
    frame.post("toolbar.show", state)


def hide(frame: Frame) -> None:
    point(frame, "", {})
    if frame.parent is None:
        frame.post("toolbar.hide")


def point(frame: Frame, meaning: str, outlined: Outlined) -> None:
    """Let the person point at something for `meaning`, or with "" stop that."""
    frame.post("toolbar.point", meaning, outlined)


def command_in(event: events.TabEvent) -> ToolbarCommand | None:
    if isinstance(event, events.Message) and "toolbar" in event.payload:
        return cast("ToolbarCommand", event.payload)
    return None
