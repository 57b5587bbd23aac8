"""Choosing by its text a radio button, or an option in a list that the page draws itself.

An option is found by its whole text, in any case, or else by its first part where that goes on to a price or a
description which is set apart from it.
"""

from __future__ import annotations

import contextlib

from cdp_replay.browser import real_input
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import TargetGone
from cdp_replay.matching.words import names_by_number
from cdp_replay.page import describe, dropdowns, fields, wait
from cdp_replay.player.failure import CheckFailed, NotFound, StepFailure
from cdp_replay.player.step import location, other_values
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.find import Finder
from cdp_replay.player.step.ready import Actionable
from cdp_replay.player.step.widgets import Popup, part_found
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import OPTION_ROLES
from cdp_replay.recipe.steps import Select

_READ_SECONDS = 2.0
_ADVICE = "Give an option's text as the page shows it."


class IsNativeSelect(Exception):
    """The target holds the browser's own select, which is set in another way."""


async def choose_drawn(context: StepContext, step: Select, *, may_be_native: bool = False) -> None:
    texts = [text for text in map(context.fill, step.given) if text.strip()]
    if len(texts) > 1:
        advice = "Give each option a step of its own."
        raise StepFailure("bad_step", "only a select element takes several `values`", advice=advice)
    if texts:
        await _Choosing(context, step, texts[0], may_be_native).choose()


class _Choosing:
    def __init__(self, context: StepContext, step: Select, text: str, may_be_native: bool) -> None:
        self._context, self._step, self._text, self._may_be_native = context, step, text, may_be_native
        self._popup = Popup(context, step)
        self._anchor: Found | None = None
        """For a group that is on the page: the member that the step's target is."""
        self._is_shown = False
        self._option: dropdowns.ListedOption | None = None
        self._offers: dict[str, None] = {}
        first_word = text.split()[0]
        self._searches = [text, first_word] if first_word != text else [text]
        """A server may search the names alone, where an option says more."""
        self._has_rewound = False

    async def choose(self) -> None:
        context, step = self._context, self._step
        if not (step.observed and step.target and step.target.role not in OPTION_ROLES):
            await self._find_group()
        if self._anchor:
            await context.runner.announce_input(context, self._anchor)
        else:
            await self._popup.open(self._needs_no_press)
            if self._is_shown and context.demonstrated:
                return other_values.note_unchanged(context)
        await self._find_option()
        if self._option and self._option["isChosen"]:
            return other_values.note_unchanged(context)
        pressed = await self._popup.press(self._find_option, is_last=True)
        if self._is_shown:
            context.memory.found_entered.add(self._text)
        await other_values.verify_choice(context, was_there=self._is_shown)
        if pressed and not (context.activity.navigations or step.commit):
            with contextlib.suppress(DocumentGone, TargetGone):
                await self._read_back(pressed)
        return None

    async def _begin(self, found: Found) -> dropdowns.Chooser:
        chooser = await dropdowns.begin(found.frame, found.ref)
        if chooser is None:
            raise DocumentGone("The control was replaced.")
        if chooser["kind"] == "select" and self._may_be_native:
            raise IsNativeSelect
        if chooser["kind"] == "opener" and chooser["acts"] and not self._step.observed:
            advice = "Aim the step at a select, a group of radio buttons or a dropdown."
            raise NotFound("no_option", "it is not a select element, and does not say that it opens one", advice=advice)
        return chooser

    async def _needs_no_press(self, opener: Actionable) -> bool:
        chooser = await self._begin(opener)
        # A button that says the same may be one that does it.
        self._is_shown = opener.target.role == "combobox" and chooser["shows"] == [self._text]
        return chooser["isOpen"] or (self._is_shown and bool(self._context.demonstrated))

    async def _find_group(self) -> None:
        while True:
            found = await self._stand_in() or await Finder(self._context, self._step).find()
            self._context.result.found_by = found.found_by
            with contextlib.suppress(DocumentGone):
                self._anchor = found if (await self._begin(found))["kind"] == "member" else None
                return

    async def _stand_in(self) -> Found | None:
        """Options that depend on another field need not include the demonstrated one, by which the group is known."""
        context, target = self._context, self._step.target
        if not target or target.name == self._text or context.stand_in or self._step.in_row:
            return None
        is_of_a_record = target.heading or templates.names_in(" ".join(target.record))
        if is_of_a_record or not (target.field_name or target.role == "option"):
            return None
        while True:
            with contextlib.suppress(DocumentGone):
                frame = await location.loaded_frame(context)
                group = await dropdowns.stand_in(frame, target.field_name, target.name)
                if group["ref"] and (described := await describe.by_ref(frame, group["ref"])):
                    return part_found(context, frame, group["ref"], described)
                if group["isThere"] or not context.traffic.in_flight() or context.clock.left <= 0:
                    return None
            await location.pause(context)

    async def _find_option(self) -> Found:
        """The options may still be on their way, as they are when they depend on another field."""
        context, may_count = self._context, not names_by_number(self._text)
        while True:
            frame, takes_old = context.frame, self._popup.may_be_an_old_one
            seen: dropdowns.ListedOption | fields.NotOffered | dropdowns.ListGone = {"code": "gone"}
            with contextlib.suppress(DocumentGone):
                seen = await dropdowns.find(frame, self._text, may_count=may_count, takes_old=takes_old)
            if seen["code"] == "offered":
                self._option = seen
                other_values.note_spellings(context, self._text, seen["spellings"])
                return part_found(context, frame, seen["ref"], seen["target"])
            if renamed := self._renamed_anchor():
                return renamed
            if seen["code"] != "gone":
                self._offers |= dict.fromkeys(offer["text"] for offer in seen["offers"])
            if context.clock.left <= 0:
                raise self._not_offered(seen)
            if seen["code"] == "gone" and self._anchor:
                await self._find_group()
            elif not await self._look_further(seen):
                await self._popup.wait(self._is_open)

    async def _is_open(self) -> bool:
        return bool(self._offers) or await dropdowns.is_open(self._context.frame)

    def _renamed_anchor(self) -> Found | None:
        """The demonstrated option is wanted, and the matcher has found it under other words."""
        target, anchor = self._step.target, self._anchor
        is_wanted = target is not None and target.role in OPTION_ROLES and target.name == self._text
        return anchor if anchor and is_wanted and anchor.target.name != self._text else None

    async def _look_further(self, seen: fields.NotOffered | dropdowns.ListGone) -> bool:
        """A long list shows only some of its options, and has a search field or scrolls. Says whether it tried."""
        context, frame = self._context, self._context.frame
        if seen["code"] != "no_option" or context.traffic.in_flight() or not self._popup.may_be_an_old_one:
            return False
        if self._searches and not self._anchor and await dropdowns.ready_search(frame):
            await real_input.type_keys(frame.page, self._searches.pop(0))
            await context.traffic.idle(context.clock.seconds, grace=0.5)
            context.clock.restart()
            return True
        if not self._has_rewound and seen["offers"]:
            self._has_rewound = True
            if await dropdowns.scroll(frame, "start"):
                return True
        if moved := await dropdowns.scroll(frame, "next"):
            context.clock.restart()
        return moved

    def _not_offered(self, seen: fields.NotOffered | dropdowns.ListGone) -> NotFound:
        if seen["code"] == "gone" or not self._offers:
            return NotFound("no_option", f'no list of options showed "{self._text}"', advice=_ADVICE)
        offers = [fields.Offer(text=text) for text in self._offers]
        return NotFound("no_option", fields.explain({**seen, "offers": offers}), advice=_ADVICE)

    async def _read_back(self, pressed: Actionable) -> None:
        """An entry with no role was taken for an option by its text alone, so the dropdown must come to show it."""
        context, option = self._context, self._option
        if option is None or (option["isDeclared"] and not option["isRadio"]):
            return
        context.clock.restart(min(_READ_SECONDS, context.clock.seconds))
        while True:
            if option["isRadio"] and await fields.is_checked(pressed.frame, pressed.ref) is not False:
                return
            if not option["isRadio"] and await dropdowns.shows_choice(pressed.frame):
                return
            if context.clock.left <= 0:
                raise CheckFailed("check_failed", f'"{self._text}" was pressed, and did not become the choice')
            await wait.next_frame(pressed.frame)
