"""Finds a step's one target, waiting for it as long as the step may, or refuses."""

from __future__ import annotations

import math
from urllib.parse import unquote_plus

import attrs
import trio

from cdp_replay import matching
from cdp_replay.browser.frame import DocumentGone, Frame, ScriptFailed
from cdp_replay.matching import counterparts, pagers
from cdp_replay.matching.wanted import wanted_by
from cdp_replay.page import act, frames, input_guard, wait
from cdp_replay.player.failure import NotFound, StepFailure, WrongPlace
from cdp_replay.player.step import challenges, form_rows, location, settling
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.hovering import HoverSearch
from cdp_replay.player.step.list_search import ListSearch
from cdp_replay.recipe import plan
from cdp_replay.recipe.steps import TargetedStep, Wait
from cdp_replay.remedies import Remedy
from cdp_replay.result import FailureCode, FoundBy

_QUIET_MS = 300
_EXACT_ONLY_SECONDS = {"plain": 1.0, "commit": 2.0, "destructive": 2.0}
"""The recorded element may be on its way, so a near match must wait its turn."""
_RESTLESS_PAGE_SECONDS = 4.0
_THOROUGH_EVERY_SECONDS = 0.5

_Verdict = matching.Match | matching.Refusal


class Finder:
    """Lasts as long as the step's tries at one target, so that patience once spent is not spent again."""

    def __init__(self, context: StepContext, step: TargetedStep, *, is_drop_target: bool = False) -> None:
        self._context = context
        own: tuple[TargetedStep, FoundBy] = step, "recorded"
        self._step, self._found_by = own if is_drop_target else context.stand_in or own
        self._is_for_another_record = False
        if (target := self._step.target) and not (context.stand_in or context.pins):
            meant = counterparts.for_this_record(target, context.memory.counterparts)
            if meant != target:
                self._step, self._is_for_another_record = attrs.evolve(self._step, target=meant), True
        self._list = ListSearch(context, self._step)
        self._may_go_further = not (
            is_drop_target or context.stand_in or step.optional or step.in_row or isinstance(step, Wait)
        )
        if context.scope.item and step.target and step.target.role == "checkbox" and not step.commit:
            self._may_go_further = False  # Another page would lose the ticks of the loop's earlier items.
        self._code: FailureCode = "no_drop_target" if is_drop_target else "not_found"
        self._stakes = matching.stakes_of(step)
        self._began = trio.current_time()
        self._thorough_at = 0.0
        self._changes = 0
        self._quiet_at = 0.0
        """When the page will count as quiet, unless it changes."""
        self._results_seen_at: tuple[int, int] | None = None
        self._hover_search = HoverSearch()
        self._hovered_at: set[tuple[int, int, bool]] = set()
        self._refusal: matching.Refusal | None = None

    async def find(self, input_plan: act.InputPlan | None = None) -> Found:
        """With a plan, the element may come back prepared for it."""
        context, step = self._context, self._step
        while True:
            await location.arrive(context)
            if context.pins and step.target and (pin := context.pins.get(step.target)):
                return await pin(context)
            try:
                if found := await self._look(await location.enter_frame(context), input_plan):
                    self._remember_result(found)
                    return found
                problem: StepFailure = self._not_found()
            except DocumentGone:
                problem = NotFound(self._code, "the page kept changing", expected=plan.describe_target(step))
            except WrongPlace as wrong:
                problem = wrong
            except ScriptFailed as error:
                raise StepFailure("bad_step", f"its selector is not valid: {error}") from None
            if context.clock.left <= 0 or (step.optional and self._has_had_its_chance()):
                raise problem
            if (self._refusal or isinstance(problem, WrongPlace)) and await settling.is_dead_end(context):
                raise problem
            until_quiet = self._quiet_at - trio.current_time()
            await location.pause(context, self._changes, until_quiet if until_quiet > 0 else math.inf)

    async def _look(self, frame: Frame, input_plan: act.InputPlan | None) -> Found | None:
        context = self._context
        is_new = not challenges.is_searched(context)
        # Only the tab's own document can be searched for a bot check in the same call.
        if input_plan and (frame.parent is None or not is_new):
            awaits_load = context.memory.never_loads != (frame, frame.documents)
            input_plan = {**input_plan, "checksForChallenge": is_new, "awaitsLoad": awaits_load}
        else:
            input_plan = None
        look, verdict = await self._ask(frame, thorough=False, input_plan=input_plan)
        if prepared := look.get("prepared"):
            if isinstance(verdict, matching.Match) and verdict.exact and verdict.ref == prepared["ref"]:
                challenges.note_searched(context)
                return Found(frame, verdict.ref, verdict.target, self._found_by, prepared["report"])
            input_guard.disarm(frame)
        return await self._decide(frame, look, verdict)

    async def _decide(self, frame: Frame, look: act.Look, verdict: _Verdict) -> Found | None:
        context = self._context
        if look["state"] != "complete" and not self._gave_up_on_load(frame, look):
            # Loading has a time of its own, so a slow page leaves the step all of its time.
            if self._elapsed() < context.options.navigation_timeout:
                context.clock.restart()
            return None
        if isinstance(verdict, matching.Match) and verdict.exact:
            if await challenges.get_past(context, once=True, ref=verdict.ref):
                return None
            return Found(frame, verdict.ref, verdict.target, self._found_by)
        is_unseen = isinstance(verdict, matching.Refusal)
        if await self._uncover_more(frame) or (is_unseen and await self._hover(frame, look)):
            return None
        if self._is_time_to_be_thorough(look):
            match = await self._best_match(frame, is_unseen=is_unseen)
        else:
            match = await self._search_result(frame, look)
        if match is None or await challenges.get_past(context, ref=match.ref):
            return None
        is_as_meant = match.exact or self._is_for_another_record
        return Found(frame, match.ref, match.target, self._found_by if is_as_meant else "relocated")

    async def _best_match(self, frame: Frame, *, is_unseen: bool) -> matching.Match | None:
        """Among all that the page has. With no target in sight, a captcha is to blame only once it has had its time."""
        self._thorough_at = trio.current_time()
        look, verdict = await self._ask(frame, thorough=True)
        if isinstance(verdict, matching.Refusal):
            self._refusal = verdict
            if (is_unseen and await self._hover(frame, look, is_last_resort=True)) or verdict.ambiguous:
                return None
            if self._may_be_further_on(look) and await self._list.go_further(frame):
                self._began, self._thorough_at, self._changes = trio.current_time(), 0.0, -1
            return None
        if self._list.turns and not (verdict.exact or (self._step.target and self._step.target.record)):
            return None  # Among the rows of many pages, some will resemble it.
        return verdict

    async def _search_result(self, frame: Frame, look: act.Look) -> matching.Match | None:
        """Only a thorough look sees a search's result, and it waits in case the search has yet to run.

        One that the server has answered has run. So once its list is drawn and quiet, a certain result will do.
        """
        state = frame.documents, look["changes"]
        if (
            not self._is_quiet(look)
            or state == self._results_seen_at
            or not (answered_at := self._search_answered_at())
        ):
            return None
        self._results_seen_at = state
        _, verdict = await self._ask(frame, thorough=True, only_results=True)
        if not (isinstance(verdict, matching.Match) and verdict.exact):
            return None
        is_drawn = await wait.is_list_newer(frame, verdict.ref, answered_at * 1000)
        # It may have been drawn only just now.
        return verdict if is_drawn and await wait.changes(frame) == look["changes"] else None

    def _search_answered_at(self) -> float | None:
        context, target = self._context, self._step.target
        if not (target and target.holds) or self._stakes != "plain":
            return None
        searched = [context.fill(text).casefold() for text in target.holds]
        asked = {each: unquote_plus(f"{each.url} {each.body or ''}").casefold() for each in context.memory.answered}
        searches = (each for each, request in asked.items() if all(text in request for text in searched))
        return max((each.answered_at or 0 for each in searches), default=None)

    def _remember_result(self, found: Found) -> None:
        context, target = self._context, self._step.target
        if target and target.holds:
            memory, searched = context.memory, [*map(context.fill, target.holds)]
            scope = context.scope
            memory.counterparts = counterparts.counterparts_of(target, found.target, scope.values, scope.demonstrated)
            memory.result_words[:] = counterparts.words_found(found.target, searched)

    def _may_be_further_on(self, look: act.Look) -> bool:
        scope = self._context.scope
        if not (self._may_go_further and self._step.target) or self._context.traffic.in_flight():
            return False
        wanted = wanted_by(self._step, scope.values, self._stakes, scope.demonstrated)
        return pagers.may_be_further_on(wanted, look["candidates"])

    async def _ask(
        self, frame: Frame, *, thorough: bool, only_results: bool = False, input_plan: act.InputPlan | None = None
    ) -> tuple[act.Look, _Verdict]:
        scope = self._context.scope
        if self._step.in_row and scope.rows:
            found = await form_rows.look_in_row(frame, self._step, scope, scope.rows, thorough=thorough)
            self._changes = found[0]["changes"]
            return found
        query = matching.query_for(self._step, scope.values, thorough) | {"onlyResults": only_results}
        look = await act.look(frame, query, input_plan)
        self._changes, self._quiet_at = look["changes"], trio.current_time() + (_QUIET_MS - look["quietMs"]) / 1000
        return look, matching.match(self._step, look["candidates"], scope.values, self._stakes, scope.demonstrated)

    async def _uncover_more(self, frame: Frame) -> bool:
        """Open closed shadow roots, or scroll the step's list on. Says whether there is more to look at."""
        if await frames.find_closed_roots(frame):
            self._changes = -1
            return True
        # Only a thorough look can see a search's result, so each screen of those gets one.
        if not self._step.scroll_in or (self._step.target and self._step.target.holds):
            return False
        if await self._list.scroll_on(frame):
            self._context.clock.restart()
            self._began, self._changes = trio.current_time(), -1
            return True
        return False

    async def _hover(self, frame: Frame, look: act.Look, *, is_last_resort: bool = False) -> bool:
        """Once for each state of a quiet page, see whether the target shows, or has its name, under the pointer."""
        context, state = self._context, (frame.documents, look["changes"], is_last_resort)
        is_quiet = is_last_resort or self._is_quiet(look)
        may_move = self._code != "no_drop_target" and context.clock.left > 0
        if not (self._step.target and is_quiet and may_move) or state in self._hovered_at:
            return False
        self._hovered_at.add(state)

        async def look_again() -> int | None:
            _, verdict = await self._ask(frame, thorough=False)
            return verdict.ref if isinstance(verdict, matching.Match) else None

        query = matching.query_for(self._step, context.scope.values)
        if not await self._hover_search.search(frame, query, look_again, is_last_resort=is_last_resort):
            return False
        self._hovered_at.remove(state)  # A scroll may take the place from under the pointer again.
        self._changes = -1
        return True

    def _is_quiet(self, look: act.Look) -> bool:
        return look["quietMs"] >= _QUIET_MS and not self._context.traffic.in_flight()

    def _gave_up_on_load(self, frame: Frame, look: act.Look) -> bool:
        memory, document = self._context.memory, (frame, frame.documents)
        if look["state"] == "interactive" and (
            self._elapsed() > location.load_patience(self._context)
            or location.is_as_loaded_as_shown(self._context, look)
        ):
            memory.never_loads = document
        return memory.never_loads == document

    def _is_time_to_be_thorough(self, look: act.Look) -> bool:
        if self._context.clock.left <= location.LOOK_AGAIN_SECONDS:
            return True
        if trio.current_time() - self._thorough_at < _THOROUGH_EVERY_SECONDS or self._context.traffic.in_flight():
            return False
        # A hand-written step has no recorded element to wait for.
        if self._step.target and not self._list.moves and self._elapsed() < _EXACT_ONLY_SECONDS[self._stakes]:
            return False
        return look["quietMs"] >= _QUIET_MS or self._elapsed() > _RESTLESS_PAGE_SECONDS

    def _has_had_its_chance(self) -> bool:
        return self._elapsed() > 1 and not self._context.traffic.in_flight() and not self._step.timeout_ms

    def _elapsed(self) -> float:
        return trio.current_time() - self._began

    def _not_found(self) -> NotFound:
        refusal = self._refusal
        return NotFound(
            self._code,
            refusal.reason if refusal else "its target did not appear",
            expected=plan.describe_target(self._step),
            seen=self._list.account(),
            candidates=refusal.candidates if refusal else (),
            advice=f"If the page was only slow, replay again. If it changed, {Remedy.HEAL_BY_HAND} or edit the step.",
        )
