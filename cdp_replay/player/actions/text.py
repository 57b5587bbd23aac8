"""Typing and key presses."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay.browser import input as real_input
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.keys import SHORTCUT_MODIFIER
from cdp_replay.errors import TargetGone
from cdp_replay.matching import input_masks
from cdp_replay.player import checks, finding, gesture, get_writes, writes
from cdp_replay.player.actions import choices, files
from cdp_replay.player.finding import Found
from cdp_replay.player.stop import CheckFailed, NotReady, Stop
from cdp_replay.recipe import templates
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_READ_SECONDS = 2.0


class _IsSelect(Exception):
    """Other recorders do not tell choosing an option from typing."""


async def type_text(turn: Turn) -> None:
    try:
        await _type(turn)
    except _IsSelect:
        await choices.select(turn)


async def _type(turn: Turn) -> None:
    step = turn.step
    text = turn.fill(step.value or "").replace("\r\n", "\n")
    if not step.has_target:
        await _at_the_focus(turn)
        await real_input.type_keys(turn.run.page, text)
        turn.result.input_reached = Fact(None, "filled, not verified")
    else:
        shown = await _enter(turn, text, step.entry)
        # Typing again is safe only over the whole field, and only if the first try sent nothing anywhere.
        has_sent = writes.sent(turn) or get_writes.may_have_left(turn)
        if shown is not None and not has_sent and (step.caret == "replace" or not shown):
            turn.run.note(turn, "the field did not keep the text; typing it again, key by key")
            turn.restart_clock()
            shown = await _enter(turn, text, "keys" if step.entry == "insert" else step.entry)
        if shown is not None:
            raise _not_kept(turn, text, shown)
    await checks.verify(turn)


async def press(turn: Turn) -> None:
    chord = turn.fill(turn.step.value or "Enter")

    async def send(found: Found) -> None:
        await real_input.press(found.frame.page, chord)

    if turn.step.has_target:
        await gesture.deliver(turn, "keys", send, skip=_require_focus)
    else:
        await _at_the_focus(turn)
        with contextlib.suppress(TargetGone):
            await real_input.press(turn.run.page, chord)
        turn.result.input_reached = Fact(None, "sent to whatever had the focus")
    await (files.take_downloads(turn) if turn.step.bind else checks.verify(turn))


async def _at_the_focus(turn: Turn) -> None:
    await finding.loaded_frame(turn)
    await gesture.before_untargeted_input(turn)


async def _require_focus(found: Found) -> bool:
    if not found.report["isFocused"]:
        raise NotReady("its target does not take the focus", advice="Add a click on it before this step.")
    return False


async def _enter(turn: Turn, text: str, entry: str) -> str | None:
    """Put the text in. Returns None if the field took it, and otherwise what the field shows."""

    async def needs_no_keys(found: Found) -> bool:
        if found.report["kind"] == "select":
            raise _IsSelect
        if found.report["kind"] == "picked":
            await _pick(turn, found, text)
            return True
        if found.report["kind"] == "line" and "\n" in text and entry != "paste":
            raise Stop(
                "the text has a line break, and the field holds one line", suspect=None, advice="Remove the break."
            )
        return await _require_focus(found) or (not text and found.report["isEmpty"])

    async def send(found: Found) -> None:
        await _send_text(turn, found, text, entry)

    found = await gesture.deliver(turn, "text", send, skip=needs_no_keys, guarded=entry != "paste")
    return await _read_back(turn, found, text) if found else None


async def _pick(turn: Turn, found: Found, text: str) -> None:
    await gesture.honour_marks(turn)
    turn.run.begin_input(turn, found.report)
    picked = await found.frame.call("fields.pick", found.ref, text)
    if not picked or not picked["isSame"]:
        kind = picked["type"] if picked else "vanished"
        raise CheckFailed(
            f'the {kind} field does not take "{text}"',
            suspect=None,
            advice="Give it as 2031-04-30, 14:05, #rrggbb or a number in range.",
        )
    turn.result.input_reached = Fact(True, "the field holds the value")


async def _send_text(turn: Turn, found: Found, text: str, entry: str) -> None:
    page, kind = found.frame.page, found.report["kind"]
    replaces = turn.step.caret == "replace" and not found.report["isEmpty"]
    if kind == "editor":
        await found.frame.call("wait.frame")  # An editor hears of the new selection in a later task.
    if replaces and (kind == "editor" or entry == "keys"):
        # Editors and masks keep a selection of their own, which only the real shortcut moves.
        await real_input.press(page, f"{SHORTCUT_MODIFIER}+a")
        await found.frame.call("wait.frame")
    if not text:
        await real_input.press(page, "Backspace")
    elif entry == "paste":
        if await found.frame.call("fields.paste", found.ref, text):
            await real_input.insert(page, text)
    elif entry != "keys":
        await real_input.insert(page, text)
    else:
        await real_input.type_keys(page, text, enter_key=kind != "area")


async def _read_back(turn: Turn, found: Found, text: str) -> str | None:
    step, field = turn.step, None
    if not (found.frame.requested or found.frame.navigation or turn.activity.has_loaded()):
        with trio.move_on_after(_READ_SECONDS), contextlib.suppress(DocumentGone, TargetGone):
            field = found.after.get("field") or await found.frame.call("fields.read", found.ref)
            if field and not _holds(turn, found, field["text"], text):
                await found.frame.call("wait.frame")  # A field that keeps its own model may draw it later.
                field = await found.frame.call("fields.read", found.ref)
    if field and _holds(turn, found, field["text"], text):
        turn.result.input_reached = Fact(True, "the field holds the text")
        turn.result.page_changed = Fact(True, "the field changed")
    elif field is None or (step.formatted and _hides_text(turn, field, text)):
        turn.result.input_reached = Fact(None, "filled, not verified")
    else:
        return str(field["text"])
    return None


def _hides_text(turn: Turn, field: dict[str, Any], text: str) -> bool:
    """Whether a formatting field may rightly show nothing of what it took."""
    has_passed_it_on = not field["isFocused"] and not input_masks.shows_all_of(field["text"], text)
    return has_passed_it_on or not field["text"] or turn.step.caret == "keep" or _is_secret(turn)


def _holds(turn: Turn, found: Found, shown: str, text: str) -> bool:
    step, is_editor = turn.step, found.report["kind"] in ("editor", "other")
    if shown == text:
        return True
    if step.formatted or (
        not step.observed and input_masks.letters_and_digits(shown) == input_masks.letters_and_digits(text) != ""
    ):
        is_whole_value = step.caret == "replace" and not is_editor
        return input_masks.shows_all_of(shown, text) and not (
            is_whole_value and input_masks.shows_another_number(shown, text, was_blank=found.report["isBlank"])
        )
    if is_editor:
        shown, text = "".join(shown.replace("\u200b", "").replace("\ufeff", "").split()), "".join(text.split())
    elif shown == text.strip() and found.target.type in ("email", "url", "number"):
        return True
    if step.caret != "replace":
        return text in shown
    return shown == text or (not is_editor and found.target.type != "password" and input_masks.only_groups(shown, text))


def _is_secret(turn: Turn) -> bool:
    return bool(turn.run.job.secrets & set(templates.names_in(turn.step.value or "")))


def _not_kept(turn: Turn, text: str, shown: str) -> CheckFailed:
    turn.result.input_reached = Fact(False, "the field does not hold the text")
    expected, seen = (f"{len(value)} characters" if _is_secret(turn) else f'"{value[:200]}"' for value in (text, shown))
    advice = "If the field rightly reformats what is typed, set `formatted: true` on the step."
    if turn.step.formatted:
        advice = "Give the value in the form that the field takes, as in the demonstration."
    return CheckFailed("the field did not keep the text", expected=expected, seen=[seen], advice=advice)
