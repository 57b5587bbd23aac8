"""Finds an option by its text where the browser's own select is not in use. `begin` says in which control."""

from __future__ import annotations

from typing import Literal, TypedDict, cast

from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts
from cdp_replay.page.describe import Fingerprint
from cdp_replay.page.fields import NotOffered


class Chooser(TypedDict):
    kind: Literal["select", "member", "opener"]
    """A `member` is one of a group's radio buttons or of an open list's options, or what holds them."""
    isOpen: bool
    acts: bool
    """It is a button or a link that does not say that it opens anything."""
    shows: list[str]


class StandIn(TypedDict):
    isThere: bool
    """The demonstrated option is."""
    ref: int | None


class ListedOption(TypedDict):
    code: Literal["offered"]
    ref: int
    target: Fingerprint
    spellings: list[str]
    isRadio: bool
    isDeclared: bool
    """Its role, or that of the combo box around it, says that it is an option."""
    isChosen: bool


class ListGone(TypedDict):
    code: Literal["gone"]


async def begin(frame: Frame, ref: int) -> Chooser | None:
    await frame.load(scripts.DROPDOWNS)
    return cast("Chooser | None", await frame.call("dropdowns.begin", ref))


async def stand_in(frame: Frame, field_name: str, demonstrated: str) -> StandIn:
    """A member of the demonstrated option's group, if the group is there without it."""
    await frame.load(scripts.DROPDOWNS)
    return cast("StandIn", await frame.call("dropdowns.standIn", field_name, demonstrated))


async def find(frame: Frame, text: str, *, may_count: bool, takes_old: bool) -> ListedOption | NotOffered | ListGone:
    """With `takes_old`, a list that was open before `begin` will do."""
    await frame.load(scripts.DROPDOWNS)  # The document may be another by now.
    return cast("ListedOption | NotOffered | ListGone", await frame.call("dropdowns.find", text, may_count, takes_old))


async def scroll(frame: Frame, where: str) -> bool:
    """Scroll the list to its `start` or to the `next` part. Says whether it moved."""
    return bool(await frame.call("dropdowns.scroll", where))


async def ready_search(frame: Frame) -> bool:
    """Whether text that is typed now replaces that of the dropdown's own search field."""
    return bool(await frame.call("dropdowns.readySearch"))


async def is_open(frame: Frame) -> bool:
    """Whether the opener says so."""
    return bool(await frame.call("dropdowns.isOpen"))


async def shows_choice(frame: Frame) -> bool:
    """Whether the dropdown shows the option that was last found."""
    return bool(await frame.call("dropdowns.showsChoice"))
