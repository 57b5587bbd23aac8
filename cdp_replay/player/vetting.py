"""Judges on the page whether a step that a model aimed is destructive, as the compiler would have afterwards."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.recipe.model import GESTURES
from cdp_replay.sensitive.forms import is_card_number
from cdp_replay.sensitive.labels import secrecy_by_name
from cdp_replay.text import lexicon, money, wording

if TYPE_CHECKING:
    from cdp_replay.browser.page import Page
    from cdp_replay.player.finding import Found
    from cdp_replay.player.turn import Turn

_BACKS_OUT = lexicon.Phrases("control.backs_out")


async def found_destructive(turn: Turn, found: Found | None) -> bool:
    """Make the turn's step a destructive one if its target calls for that, and say whether it was."""
    run, step = turn.run, turn.step
    if not await is_destructive(turn, found):
        return False
    turn.step = attrs.evolve(step, destructive=True, commit=step.commit or None, signs_in=False)
    run.recipe = attrs.evolve(run.recipe, steps=tuple(turn.step if each is step else each for each in run.recipe.steps))
    return True


async def read_stakes(page: Page, target: tuple[Frame, int] | None, key: str) -> list[dict[str, Any]]:
    """What the input would stand for. Without a target it goes to the focus, which any frame may have."""
    submits = key.endswith(("Enter", "Return", "\n", "\r"))
    if target:
        frame, ref = target
        return list(filter(None, [await _ask(frame, "of", ref, submits)]))
    return list(filter(None, await _ask_all(page, "of", None, submits)))


async def is_destructive(turn: Turn, found: Found | None) -> bool:
    step, page = turn.step, turn.run.page
    chooses = step.action == "select" or (step.action == "type" and found is not None and found.target.tag == "select")
    asked = " ".join(turn.fill(dialog.message) for dialog in step.dialogs if dialog.accept and dialog.type != "alert")
    if chooses:
        options = " ".join(map(turn.fill, step.values or (step.value or "",)))
        return wording.is_destructive(money.without_amounts(options), confirm_message=asked)
    if step.action not in GESTURES:
        return False
    if wording.is_destructive("", confirm_message=asked):
        return True
    if step.action == "drag":
        return step.to is not None and wording.deletes(turn.fill(step.to.name or step.to.text))
    key = turn.fill(step.value or "") if step.action == "press" else ""
    stakes = await read_stakes(page, (found.frame, found.ref) if found else None, key)
    if key.endswith(("Delete", "Backspace")):
        return key.endswith("Delete") and not any(each["kind"] == "field" for each in stakes)
    if key.rpartition("+")[2] in ("Tab", "Escape") or key.startswith(("Arrow", "Page")):
        return False
    if any(_says_so(each) for each in stakes):
        return True
    sends = key.endswith("Enter") or any(each["kind"] == "button" and not _backs_out(each) for each in stakes)
    return sends and await _holds_a_card(page)


def _says_so(stakes: dict[str, Any]) -> bool:
    name, question = stakes["name"], stakes["question"]
    asks = wording.asks_to_confirm(name) or wording.asks_to_confirm(question)
    if stakes["kind"] == "field" or (_backs_out(stakes) and (stakes["inDialog"] or asks)):
        return False
    if stakes["kind"] != "button":  # A price in a link or an option is a description, and no order.
        return wording.is_destructive(money.without_amounts(name))
    return wording.is_destructive(name, confirm_message=question if asks else "")


def _backs_out(stakes: dict[str, Any]) -> bool:
    return _BACKS_OUT.is_all_of(stakes["name"])


async def _holds_a_card(page: Page) -> bool:
    fields = [field for listed in await _ask_all(page, "numberFields") for field in listed]
    return any(is_card_number(field["value"]) or secrecy_by_name(*field["labels"]) == "card" for field in fields)


async def _ask(frame: Frame, function: str, *arguments: object) -> Any:
    await frame.load(("stakes",))
    return await frame.call(f"stakes.{function}", *arguments)


async def _ask_all(page: Page, function: str, *arguments: object) -> list[Any]:
    answers = []
    for frame in [frame for frame in page.frames.values() if frame.world]:
        with contextlib.suppress(DocumentGone):
            answers.append(await _ask(frame, function, *arguments))
    return answers
