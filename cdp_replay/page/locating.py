"""Finds the elements of a program's locator, and asks about them. It needs `scripts.LOCATE`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page.act import Placement
from cdp_replay.page.describe import Fingerprint, Signature
from cdp_replay.page.fields import Selection
from cdp_replay.page.obstacles import Brief

Question = Literal[
    "", "ref", "aim", "control", "inner_text", "text_content", "inner_html", "attribute", "value", "visible",
    "disabled", "editable", "checked", "box", "revealed_box", "focus", "blur", "field", "text", "held", "attached",
    "focused", "empty",
]  # fmt: skip
"""`aim` is answered with an `Aimed`, and so are `control` and `field`, for the control or editor that it stands for.

`held` gives a value or an attribute, and whether that is a secret.
"""


class TextRule(TypedDict):
    text: str
    isExact: bool
    """Otherwise a part of the text will do, in any case."""
    flags: str | None
    """With these, `text` is a JavaScript regular expression."""


class LocatorPart(TypedDict):
    """One link of a chain. It looks inside the elements found so far, or chooses among them."""

    kind: str
    value: NotRequired[str]
    rule: NotRequired[TextRule]
    states: NotRequired[dict[str, bool | int]]
    index: NotRequired[int]
    isWanted: NotRequired[bool]
    parts: NotRequired[Sequence[object]]


class ListedElement(TypedDict):
    element: Brief
    record: list[str]


class Located(TypedDict):
    count: int
    answers: list[object]
    listed: list[ListedElement]
    """The first few, where one was wanted and there are several."""
    changes: int
    isLoaded: bool


class Aimed(TypedDict):
    ref: int
    signature: Signature
    fingerprint: Fingerprint
    box: list[float] | None
    takesText: bool
    isSecret: bool
    isDisabled: bool
    isChecked: bool | None


class OptionAskedFor(TypedDict):
    by: Literal["value", "label", "index"]
    text: str


class FileInMemory(TypedDict):
    name: str
    mimeType: str
    base64: str


async def look(frame: Frame, parts: Sequence[LocatorPart], question: Question, detail: str, *, of_all: bool) -> Located:
    """Raises `ScriptFailed` for a selector or a regular expression that is not valid."""
    return cast("Located", await frame.call("locate.look", parts, question, detail, of_all))


async def choose(frame: Frame, ref: int, wanted: Sequence[OptionAskedFor], *, apply: bool) -> Selection:
    return cast("Selection", await frame.call("locate.choose", ref, wanted, apply))


async def give_files(frame: Frame, backend_node_id: int, files: Sequence[FileInMemory]) -> None:
    await frame.call_on_node(backend_node_id, "locate.giveFiles", files)


async def focused_secret(frame: Frame) -> str | None:
    """What the field with the focus holds, if that is a secret one."""
    return cast("str | None", await frame.call("locate.focusedSecret"))


async def has_loaded(frame: Frame, *, wholly: bool) -> bool:
    return bool(await frame.call("locate.hasLoaded", wholly))


async def placement(frame: Frame, ref: int) -> Placement | None:
    """Of the frame in this element."""
    return cast("Placement | None", await frame.call("locate.placement", ref))


async def title(frame: Frame) -> str:
    return str(await frame.call("locate.title"))


async def content(frame: Frame) -> str:
    return str(await frame.call("locate.content"))


def mute_parting(frame: Frame, mutes: bool) -> None:
    """Keep from the document that it is being left or hidden."""
    frame.post("locate.muteParting", mutes)
