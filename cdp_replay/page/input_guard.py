"""The guard that checks, at the moment of the input, that it lands on the chosen element, and swallows it if not.

`act.prepare` arms it on the target.
"""

from __future__ import annotations

from typing import Literal, TypedDict, cast

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.page.obstacles import Brief, name_of

GuardState = Literal["armed", "reached", "swallowed"]


class Astray(TypedDict):
    code: Literal["astray"]
    hit: Brief | None


class Became(TypedDict):
    code: Literal["became"]
    name: str
    record: list[str]


class Shifted(TypedDict):
    code: Literal["amounts_changed", "moved"]


Objection = Astray | Became | Shifted


class GuardVerdict(TypedDict):
    state: GuardState
    objection: Objection | None
    """Why the input was swallowed."""


def arm_around(frame: Frame, token: int) -> None:
    """Swallow any press in a frame that is only around the target."""
    frame.post("guard.arm", token, "pointer")


def disarm(frame: Frame) -> None:
    frame.post("guard.disarm")


async def state(frame: Frame) -> GuardState | None:
    return cast("GuardState | None", await frame.call("guard.state"))


def verdict_in(event: events.TabEvent, token: int) -> GuardVerdict | None:
    """The guard sends each change of its state at once, as the press may take the document away."""
    if isinstance(event, events.Message) and event.payload.get("guard") == token:
        return {"state": event.payload["state"], "objection": event.payload["objection"]}
    return None


def explain(objection: Objection) -> str:
    if objection["code"] == "astray":
        return f"the input landed on {name_of(objection['hit'])}"
    if objection["code"] == "became":
        record = f" in {' | '.join(objection['record'])}" if objection["record"] else ""
        return f'under the pointer it became "{objection["name"]}"{record}'
    return "it moved under the pointer" if objection["code"] == "moved" else "the amounts beside it changed"
