"""What a page is telling its reader: messages, form errors, a bot check, a sign-in wall, or that a record exists."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypedDict, cast

from cdp_replay.browser.frame import Frame

Challenge = Literal["captcha", "passkey", ""]


class Notice(TypedDict):
    text: str
    isError: bool
    """The page sets it off as one."""


class FieldFault(TypedDict):
    name: str
    message: str
    isMissing: bool
    """It is required, and empty."""
    isFlagged: bool
    """The page or the browser has objected to it. Otherwise it is only missing, which may be in order so far."""


class Notices(TypedDict):
    messages: list[str]
    faults: list[FieldFault]
    gist: str
    """What a page says that says little and has no field to fill in."""
    invalid: bool
    """A form shows errors."""
    alarmedForms: list[str]
    """Where the forms that stand beside an alert post to."""
    challenge: Challenge
    signIn: bool


class RecordsShown(TypedDict):
    count: int
    digest: int
    """Of the text of all the page's records, or 0 if none matched."""
    loaded: bool
    """The page is complete and shows the check's `loaded` text."""
    complete: bool
    quietMs: float
    paged: bool
    signIn: bool


async def read(frame: Frame) -> Notices:
    return cast("Notices", await frame.call("notices.read"))


async def messages(frame: Frame) -> list[Notice]:
    return cast("list[Notice]", await frame.call("notices.messages"))


def describe_fault(fault: FieldFault) -> str:
    field = f'the field "{fault["name"]}"' if fault["name"] else "a field"
    if fault["isMissing"]:
        return f"{field} is required and empty"
    return f'{field} is not accepted: "{fault["message"]}"' if fault["message"] else f"{field} is not accepted"


async def sign_in_offers(frame: Frame) -> list[str]:
    """The labels of the links and buttons that speak of signing in."""
    return cast("list[str]", await frame.call("notices.signInOffers"))


async def challenge(frame: Frame, ref: int | None = None) -> Challenge:
    """What stands in the way of the page or, with `ref`, of using that element."""
    return cast("Challenge", await frame.call("notices.challenge", ref))


async def find_record(frame: Frame, contains: Sequence[str], *, selector: str = "", loaded: str = "") -> RecordsShown:
    """Count the records that hold all of `contains`. Raises `ScriptFailed` if the selector is not valid."""
    check = {"contains": contains, "selector": selector, "loaded": loaded}
    return cast("RecordsShown", await frame.call("notices.findRecord", check))
