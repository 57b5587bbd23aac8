"""Judges on the page whether a step that a model aimed is destructive, as the compiler would have afterwards."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable
from typing import TypeVar

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.browser.page import Page
from cdp_replay.page import stakes
from cdp_replay.page.stakes import PressStakes
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe.steps import Drag, Press, Select, Type
from cdp_replay.sensitive.forms import is_card_number
from cdp_replay.sensitive.labels import secrecy_by_name
from cdp_replay.text import lexicon, money, wording

T = TypeVar("T")

_BACKS_OUT = lexicon.Phrases("control.backs_out")


async def read_stakes(page: Page, target: tuple[Frame, int] | None, key: str) -> list[PressStakes]:
    """What the input would stand for. Without a target it goes to the focus, which any frame may have."""
    submits = key.endswith(("Enter", "Return", "\n", "\r"))
    if target:
        return list(filter(None, [await stakes.of(*target, submits=submits)]))
    return list(filter(None, await _in_every_frame(page, lambda frame: stakes.of(frame, None, submits=submits))))


async def is_destructive(context: StepContext, found: Found | None) -> bool:
    step, page, fill = context.step, context.tab.page, context.fill
    asked = " ".join(fill(dialog.message) for dialog in step.dialogs if dialog.accept and dialog.type != "alert")
    if isinstance(step, Select) or (isinstance(step, Type) and found and found.target.tag == "select"):
        return wording.is_destructive(money.without_amounts(" ".join(map(fill, step.given))), confirm_message=asked)
    if not step.is_gesture:
        return False
    if wording.is_destructive("", confirm_message=asked):
        return True
    if isinstance(step, Drag):
        return step.to is not None and wording.deletes(fill(step.to.name or step.to.text))
    key = fill(step.value) if isinstance(step, Press) else ""
    read = await read_stakes(page, (found.frame, found.ref) if found else None, key)
    if key.endswith(("Delete", "Backspace")):
        return key.endswith("Delete") and not any(each["kind"] == "field" for each in read)
    if key.rpartition("+")[2] in ("Tab", "Escape") or key.startswith(("Arrow", "Page")):
        return False
    if any(map(_says_so, read)):
        return True
    sends = key.endswith("Enter") or any(each["kind"] == "button" and not _backs_out(each) for each in read)
    return sends and await _holds_a_card(page)


def _says_so(read: PressStakes) -> bool:
    name, question = read["name"], read["question"]
    asks = wording.asks_to_confirm(name) or wording.asks_to_confirm(question)
    if read["kind"] == "field" or (_backs_out(read) and (read["inDialog"] or asks)):
        return False
    if read["kind"] != "button":  # A price in a link or an option is a description, and no order.
        return wording.is_destructive(money.without_amounts(name))
    return wording.is_destructive(name, confirm_message=question if asks else "")


def _backs_out(read: PressStakes) -> bool:
    return _BACKS_OUT.is_all_of(read["name"])


async def _holds_a_card(page: Page) -> bool:
    fields = [field for listed in await _in_every_frame(page, stakes.number_fields) for field in listed]
    return any(is_card_number(field["value"]) or secrecy_by_name(*field["labels"]) == "card" for field in fields)


async def _in_every_frame(page: Page, ask: Callable[[Frame], Awaitable[T]]) -> list[T]:
    answers = []
    for frame in [frame for frame in page.frames.values() if frame.world]:
        with contextlib.suppress(DocumentGone):
            answers.append(await ask(frame))
    return answers
