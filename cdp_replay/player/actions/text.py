"""Typing and key presses."""

from __future__ import annotations

import contextlib
import re
from typing import Literal

import trio

from cdp_replay import matching
from cdp_replay.browser import real_input
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.keys import SHORTCUT_MODIFIER, is_lone_modifier
from cdp_replay.errors import TargetGone
from cdp_replay.matching import input_masks
from cdp_replay.page import act, fields, wait
from cdp_replay.player.actions import cell_editors, choices, transfers
from cdp_replay.player.actions.registry import action
from cdp_replay.player.failure import CheckFailed, NotReady, StepFailure
from cdp_replay.player.step import location
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.input import clear_for_input, clear_if_marked, click_into, deliver
from cdp_replay.player.step.ready import Actionable
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe.steps import EntryMode, Press, Type
from cdp_replay.result import Fact
from cdp_replay.text.sameness import Meaning

_READ_SECONDS = 2.0
_HELD = 200
"""How much of a field's text the page reports."""


class _IsSelect(Exception):
    """Other recorders do not tell choosing an option from typing."""


@action(Press)
async def press(context: StepContext, step: Press) -> None:
    if not step.bind:
        await _press(context, step)
        await verify(context)
        return
    async with context.tab.group.interception.saving_pdfs():
        await _press(context, step)
        await transfers.take_downloads(context)


async def _press(context: StepContext, step: Press) -> None:
    chord = context.fill(step.value or "Enter")

    async def send(found: Actionable) -> None:
        await real_input.press(found.frame.page, chord)

    if step.has_target:
        await deliver(context, step, "keys", send, skip=_require_focus, guarded=not is_lone_modifier(chord))
    else:
        await _at_the_focus(context)
        with contextlib.suppress(TargetGone):
            await real_input.press(context.tab.page, chord)
        context.result.input_reached = Fact(None, "sent to whatever had the focus")


@action(Type)
async def type_text(context: StepContext, step: Type) -> None:
    text = context.fill(step.value or "").replace("\r\n", "\n")
    if step.opens_editor:
        await cell_editors.type_to_edit(context, step, text)
    elif step.has_target:
        try:
            await _Typing(context, step, text).perform()
        except _IsSelect:
            await choices.choose(context, step)
        return
    else:
        await _at_the_focus(context)
        if step.entry == "paste":
            await _paste_to_page(context, None, text)
        else:
            await real_input.type_keys(context.tab.page, text)
        context.result.input_reached = Fact(None, "filled, not verified")
    await verify(context)


async def _paste_to_page(context: StepContext, ref: int | None, text: str) -> None:
    """Outside a field only a listener can take a paste. If it does not cancel the event, the page must show it."""
    frame = context.frame
    before = await fields.contents(frame)
    if not await fields.paste(frame, ref, text):
        return
    await real_input.insert_whole(frame.page, text)  # Some pages move the focus to a field that is to take it.
    while await fields.contents(frame) == before and not context.activity.exchanges:
        if context.clock.left <= 0:
            advice = "Check that the step before it chooses where to paste."
            raise CheckFailed("check_failed", "the page did nothing with the paste", advice=advice)
        await location.pause(context)


async def _at_the_focus(context: StepContext) -> None:
    await location.loaded_frame(context)
    await clear_for_input(context)
    context.begin_input()


async def _require_focus(found: Actionable) -> bool:
    if not found.report["isFocused"]:
        raise NotReady("not_ready", "its target does not take the focus", advice="Add a click on it before this step.")
    return False


class _Typing:
    """Puts text into a field, and reads it back."""

    def __init__(self, context: StepContext, step: Type, text: str) -> None:
        self._context, self._step, self._text = context, step, text
        self._entry: EntryMode | Literal["whole"] = step.entry
        self._is_secret = context.scope.gives_a_secret(step)
        self._found: Actionable | None = None

    async def perform(self) -> None:
        clicked = await click_into(self._context, self._step) if self._step.click_first else None
        await self._insist(await self._enter(clicked))
        await verify(self._context)
        if (shown := await self._cut_short_since()) is not None:
            await self._insist(shown)
            await verify(self._context)

    async def _insist(self, shown: str | None) -> None:
        """Enter the text in other ways, while the field shows something else."""
        context = self._context
        by_keys = "keys" if self._entry == "insert" else self._entry
        for entry in (by_keys, "whole"):
            if shown is None:
                return
            # Typing again is safe only over the whole field, and only if the last try sent nothing anywhere.
            if (self._step.caret != "replace" and shown) or context.commit.may_have_written(by_socket=False):
                break
            # A field that redraws as it is typed into loses keys, and keeps what comes in one piece.
            if entry == "whole" and not self._has_lost_keys(shown):
                break
            context.note(
                f"the field did not keep the text; typing it again, {'at once' if entry == 'whole' else 'key by key'}"
            )
            context.commit.withdraw(has_reached=True)
            context.clock.restart()
            self._entry = entry
            shown = await self._enter()
        if shown is not None:
            raise self._not_kept(shown)

    def _has_lost_keys(self, shown: str) -> bool:
        """Whether it shows some of the text's characters, in their order, and nothing else."""
        remaining = iter(self._text)
        is_plain = not self._step.formatted and self._entry != "paste"
        return is_plain and 0 < len(shown) < len(self._text.strip()) and all(each in remaining for each in shown)

    async def _cut_short_since(self) -> str | None:
        """What the field shows, if an answer has since put back the text that it had when the request left."""
        context, found = self._context, self._found
        if not found or not context.activity.exchanges or context.step.may_commit or self._is_leaving(found):
            return None
        with trio.move_on_after(_READ_SECONDS), contextlib.suppress(DocumentGone, TargetGone):
            field = await fields.read(found.frame, found.ref)
            if field and self._has_lost_keys(field["text"]) and self._text.startswith(field["text"]):
                return field["text"]
        return None

    def _is_leaving(self, found: Actionable) -> bool:
        return bool(found.frame.requested or found.frame.navigation or self._context.activity.has_loaded())

    async def _enter(self, known: Found | None = None) -> str | None:
        """Returns None if the field took the text, and otherwise what the field shows."""
        step, is_keyed = self._step, self._entry != "paste"
        found = await deliver(
            self._context,
            step,
            "text",
            self._send,
            skip=self._needs_no_keys,
            guarded=is_keyed,
            caret=step.caret,
            known=known,
        )
        self._found = found
        return await self._read_back(found) if found else None

    async def _needs_no_keys(self, found: Actionable) -> bool:
        kind = found.report["kind"]
        if kind == "select":
            raise _IsSelect
        if found.report["held"] and Meaning(self._text[:_HELD]).is_sent_as(Meaning(found.report["held"])):
            self._context.memory.found_entered.add(self._text)
        is_same = found.report["held"] == self._text and (self._step.caret == "replace" or not self._text)
        self._context.memory.unchanged_by = self._context.as_written if is_same else None
        if kind == "picked":
            await self._pick(found)
            return True
        if kind == "line" and "\n" in self._text and self._entry != "paste":
            reason = "the text has a line break, and the field holds one line"
            raise StepFailure("bad_input", reason, advice="Remove the break.")
        return await _require_focus(found) or (not self._text and found.report["isEmpty"])

    async def _pick(self, found: Actionable) -> None:
        context = self._context
        await clear_if_marked(context)
        context.begin_input(found.report)
        picked = await fields.pick(found.frame, found.ref, self._text)
        if not picked or not picked["isSame"]:
            reason = f'the {picked["type"] if picked else "vanished"} field does not take "{self._text}"'
            raise CheckFailed("bad_input", reason, advice="Give it as 2031-04-30, 14:05, #rrggbb or a number in range.")
        context.result.input_reached = Fact(True, "the field holds the value")

    async def _send(self, found: Actionable) -> None:
        page, kind, text, entry = found.frame.page, found.report["kind"], self._text, self._entry
        replaces = self._step.caret == "replace" and not found.report["isEmpty"]
        if kind == "editor":
            await wait.next_frame(found.frame)  # An editor hears of the new selection in a later task.
        if replaces and (kind == "editor" or entry == "keys"):
            # Editors and masks keep a selection of their own, which only the real shortcut moves.
            await real_input.press(page, f"{SHORTCUT_MODIFIER}+a")
            await wait.next_frame(found.frame)
        if not text:
            await real_input.press(page, "Backspace")
        elif entry == "keys":
            await real_input.type_keys(page, text, enter_key=kind != "area")
        elif entry == "whole":
            await real_input.insert_whole(page, text)
        elif entry == "paste" and kind == "other":
            await _paste_to_page(self._context, found.ref, text)
        elif entry != "paste" or await fields.paste(found.frame, found.ref, text):
            await real_input.insert(page, text)

    async def _read_back(self, found: Actionable) -> str | None:
        result, frame, field = self._context.result, found.frame, None
        if not self._is_leaving(found):
            with trio.move_on_after(_READ_SECONDS), contextlib.suppress(DocumentGone, TargetGone):
                field = (found.aftermath["field"] if found.aftermath else None) or await fields.read(frame, found.ref)
                if field and not self._holds(found, field["text"]):
                    await wait.next_frame(frame)  # A field that keeps its own model may draw it later.
                    field = await fields.read(frame, found.ref)
                if field is None:
                    field = await self._read_successor(found)
        if field and self._holds(found, field["text"]):
            result.input_reached = Fact(True, "the field holds the text")
            result.page_changed = Fact(True, "the field changed")
        elif field is None or (self._step.formatted and self._may_hide_text(field)):
            result.input_reached = Fact(None, "filled, not verified")
        else:
            return field["text"]
        return None

    async def _read_successor(self, found: Actionable) -> fields.FieldText | None:
        """The page may have drawn the field anew. An empty one is more likely the next one, as after a chip."""
        scope, step = self._context.scope, self._step
        await wait.next_frame(found.frame)
        look = await act.look(found.frame, matching.query_for(step, scope.values))
        verdict = matching.match(step, look["candidates"], scope.values, "plain", scope.demonstrated)
        field = (
            await fields.read(found.frame, verdict.ref)
            if isinstance(verdict, matching.Match) and verdict.exact
            else None
        )
        return field if field and (self._holds(found, field["text"]) or self._has_lost_keys(field["text"])) else None

    def _may_hide_text(self, field: fields.FieldText) -> bool:
        """Whether a formatting field may rightly show nothing of what it took."""
        has_passed_it_on = not field["isFocused"] and not input_masks.shows_all_of(field["text"], self._text)
        parts = re.split(r"[\t\n]", self._text)
        has_passed_it_on |= self._entry == "paste" and len(parts) > 1 and field["text"].strip() == parts[0].strip()
        return has_passed_it_on or not field["text"] or self._step.caret == "keep" or self._is_secret

    def _holds(self, found: Actionable, shown: str) -> bool:
        step, text, is_editor = self._step, self._text, found.report["kind"] in ("editor", "other")
        if shown == text:
            return True
        essence = input_masks.letters_and_digits
        if step.formatted or (not step.observed and essence(shown) == essence(text) != ""):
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
        may_group = not is_editor and found.target.type != "password"
        return shown == text or (may_group and input_masks.only_groups(shown, text))

    def _not_kept(self, shown: str) -> CheckFailed:
        self._context.result.input_reached = Fact(False, "the field does not hold the text")
        wanted, seen = (
            f"{len(each)} characters" if self._is_secret else f'"{each[:200]}"' for each in (self._text, shown)
        )
        advice = "If the field rightly reformats what is typed, set `formatted: true` on the step."
        if self._step.formatted:
            advice = "Give the value in the form that the field takes, as in the demonstration."
        return CheckFailed(
            "check_failed", "the field did not keep the text", expected=wanted, seen=[seen], advice=advice
        )
