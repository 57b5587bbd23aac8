"""Reads and sets fields. A `ref` may also be a field's label, or a wrapper with just that field in it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict, cast

from cdp_replay.browser.frame import Frame

FieldKind = Literal["line", "area", "editor", "select", "picked", "other"]
"""A `picked` field is a date, a time, a colour or a range."""
OptionKey = Literal["text", "value", "either", "text first"]

_OFFERS_LISTED = 30


class FieldText(TypedDict):
    text: str
    isFocused: bool


class PickedValue(TypedDict):
    isSame: bool
    """The field took the value as it was given. If not, it keeps what it had."""
    type: str
    taken: str


class FileInput(TypedDict):
    multiple: bool


class WantedOption(TypedDict):
    text: str
    mayCount: bool
    """A number in brackets after the text may be a count."""


class Offered(TypedDict):
    code: Literal["offered"]
    isSame: bool
    """Just these options were chosen already."""
    spellings: list[list[str]]
    """Each option's label and value."""


class Offer(TypedDict):
    text: str
    value: NotRequired[str]
    """Given where options are chosen by it."""


class NotOffered(TypedDict):
    code: Literal["no_option", "several_options"]
    text: str
    offers: list[Offer]


class WrongField(TypedDict):
    code: Literal["gone", "not_a_select", "takes_one"]


Selection = Offered | NotOffered | WrongField


async def read(frame: Frame, ref: int) -> FieldText | None:
    return cast("FieldText | None", await frame.call("fields.read", ref))


async def is_checked(frame: Frame, ref: int) -> bool | None:
    """None if it has no such state."""
    return cast("bool | None", await frame.call("fields.isChecked", ref))


async def file_input(frame: Frame, ref: int) -> FileInput | None:
    """None if it is something else."""
    return cast("FileInput | None", await frame.call("fields.fileInput", ref))


async def pick(frame: Frame, ref: int, value: str) -> PickedValue | None:
    """Set a `picked` field, whose picker takes no input from CDP."""
    return cast("PickedValue | None", await frame.call("fields.pick", ref, value))


async def contents(frame: Frame) -> str:
    """Something that differs once the document or any field's value has changed."""
    return str(await frame.call("fields.contents"))


async def opened_editor(frame: Frame, caret: str, seconds: float) -> int | None:
    """Wait for the focus to be in something that takes text, and place the caret there. None if it never is."""
    return cast("int | None", await frame.call("fields.openedEditor", caret, seconds * 1000))


async def paste(frame: Frame, ref: int | None, text: str) -> bool:
    """Paste, by default at the focus, without touching the clipboard. True if the page left the inserting to us."""
    return bool(await frame.call("fields.paste", ref, text))


async def select(frame: Frame, ref: int, wanted: Sequence[WantedOption], *, by: OptionKey, apply: bool) -> Selection:
    """Choose options by their text or their value. Without `apply`, only say what would happen."""
    return cast("Selection", await frame.call("fields.select", ref, wanted, by, apply))


def explain(problem: NotOffered | WrongField) -> str:
    if problem["code"] == "no_option" or problem["code"] == "several_options":
        amount = "no option is" if problem["code"] == "no_option" else "several options are"
        offers = ", ".join(map(_named, problem["offers"][:_OFFERS_LISTED])) or "none"
        offers += " and more" * (len(problem["offers"]) > _OFFERS_LISTED)
        return f'{amount} "{problem["text"]}"; it offers {offers}'
    return "it takes only one option" if problem["code"] == "takes_one" else "it is not a select element"


def _named(offer: Offer) -> str:
    return (f'"{offer["value"]}" for ' if "value" in offer else "") + f'"{offer["text"]}"'


async def entry_of(frame: Frame, ref: int) -> str | None:
    """What a control of any kind holds, in a form that is good only for comparing. None if it has left the page."""
    return cast("str | None", await frame.call("entries.of", ref))


async def is_form_held_back(frame: Frame) -> bool:
    """Whether the browser's own validation has just kept a form from being submitted."""
    return bool(await frame.call("entries.isHeldBack"))


async def remember_entries(frame: Frame) -> None:
    """Note what the document's fields hold. Only the first call in a document counts."""
    await frame.call("entries.remember")


async def entries_are_kept(frame: Frame) -> bool:
    """Whether the fields still hold what was remembered, so that the same click would send the same."""
    return bool(await frame.call("entries.areKept"))
