"""Goes through a demonstration, and puts a loop in the place of each repetition that one can stand for.

These stay as they are: fields that differ in more than a number, numbered fields with no control that adds one, a field
that is typed over, and a group that enters a different secret each time or whose values a later step picks by name.
"""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.loops.body import InferredList, NoLoop, free_name, loop_of
from cdp_replay.compiler.loops.following import Follower
from cdp_replay.compiler.loops.likeness import ShownStep, are_alike, for_every_round, share_a_row
from cdp_replay.compiler.loops.rounds import Rounds, rounds_at
from cdp_replay.compiler.loops.unrolling import gives_back
from cdp_replay.compiler.sent_fields import carried_texts
from cdp_replay.matching.form_rows import is_in_column
from cdp_replay.recipe import lists, templates
from cdp_replay.recipe.identity import with_step_ids, without_made_ids
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.steps import Click, ForEach, Step, Upload, walk
from cdp_replay.recipe.template_fields import names_used


def with_loops(
    recipe: Recipe, sources: Sequence[ev.Event], events: Sequence[ev.Event]
) -> tuple[Recipe, list[ev.Event]]:
    """`sources` has the event of each step. A loop's is that of its first step."""
    folder = _Folder(without_made_ids(recipe), sources, events)
    folder.fold()
    if folder.params == list(recipe.params):
        return recipe, list(sources)
    folded = evolve(recipe, params=tuple(folder.params), steps=tuple(each.step for each in folder.shown))
    return with_step_ids(folded), [each.source for each in folder.shown]


class _Folder:
    def __init__(self, recipe: Recipe, sources: Sequence[ev.Event], events: Sequence[ev.Event]) -> None:
        self._events = events
        self.shown = list(map(ShownStep, recipe.steps, sources))
        self.params = list(recipe.params)
        created = (name for step in recipe.steps for name in step.created_ids)
        self._other_names = {"account", *created, *(output.name for output in recipe.outputs)}

    def fold(self) -> None:
        index = floor = 0
        while index < len(self.shown):
            each, end = self.shown[index], None
            if isinstance(each.step, Upload) and each.step.values:
                with contextlib.suppress(NoLoop):
                    self._gather_files(index)
            elif each.ticks_a_row or (each.param and each.gesture.control != "editor"):
                end = next(filter(None, map(self._try, rounds_at(self.shown, index, floor))), None)
            index, floor = (end, end) if end else (index + 1, floor)

    @property
    def _taken(self) -> set[str]:
        return {*self._other_names, *(param.name for param in self.params)}

    def _try(self, rounds: Rounds) -> int | None:
        """Where the loop ends, if one was made."""
        with contextlib.suppress(NoLoop):
            loop, inferred = loop_of(rounds, {param.name: param for param in self.params}, self._taken)
            steps = [each.step for each in self.shown[rounds.start : rounds.end]]
            values = {name: f"<{name}>" for name in names_used(*steps)} | self._defaults
            if gives_back(loop, inferred.param, steps, values) and not self._has_a_stray_row(loop, rounds):
                start, loops = self._with_early_adds(loop, rounds)
                self._replace(start, rounds.end, loops, inferred)
                return start + len(loops)
        return None

    @property
    def _defaults(self) -> dict[str, str]:
        return {param.name: param.default for param in self.params if param.default is not None}

    def _has_a_stray_row(self, loop: ForEach, rounds: Rounds) -> bool:
        """A step outside the loop that is aimed at one of its rows would meet another item there, or no row."""
        columns = [step.fingerprint for step in loop.steps if step.in_row and step.fingerprint]
        anchors = [each.target for each in rounds.rest[0].values()]
        for others in (self.shown[: rounds.start][::-1], self.shown[rounds.end :]) if columns else ():
            for each in others:
                if each.step.commit or each.step.loads_page or each.step.page != loop.page:
                    break
                is_in_a_row = (each.enters or each.target.twin) and any(share_a_row(a, each.target) for a in anchors)
                if is_in_a_row or any(is_in_column(column, each.target) for column in columns):
                    return True
        return False

    def _with_early_adds(self, loop: ForEach, rounds: Rounds) -> tuple[int, list[ForEach]]:
        """Some people add all their rows first. That is a loop of its own over the same list."""
        anchors, start = list(rounds.rest[0].values()), rounds.start
        if any(step.adds_row for step in loop.steps) or not all(
            step.in_row for step in loop.steps if step.enters_value
        ):
            return start, [loop]
        last = self.shown[start - 1]
        while start > 0 and rounds.start - start < rounds.count:
            each, row = self.shown[start - 1], anchors[start - 1 - rounds.start]
            is_add = isinstance(each.step, Click) and not each.step.commit and are_alike(each, last, in_line=False)
            if not is_add or row.gesture.drawn < each.gesture.at:
                break
            start -= 1
        adds = self.shown[start : rounds.start]
        # One click that brought every row opened the form.
        if not adds or (len(adds) < rounds.count and anchors[-len(adds) - 1].gesture.drawn >= adds[0].gesture.at):
            return rounds.start, [loop]
        if not isinstance(click := adds[0].step, Click):
            return rounds.start, [loop]
        click = evolve(click, target=for_every_round([each.target for each in adds]), adds_row=True)
        return start, [evolve(loop, steps=(click,), blank_rows=rounds.count - len(adds)), loop]

    def _gather_files(self, index: int) -> None:
        step, params = self.shown[index].step, {param.name: param for param in self.params}
        names = [name for name in map(templates.only_name, step.given) if name and name in params]
        if len(names) < len(step.given) or not isinstance(step, Upload):
            raise NoLoop
        default = lists.as_json({"file": params[name].default} for name in names)
        name = free_name(names[0], self._taken - set(names) | self._entered_outside(index, index + 1))
        listed = Param(name=name, type="list", default=default, fields=(Param(name="file", type="file"),))
        upload = evolve(step, values=(), value=templates.placeholder(f"{name}.file"))
        self._replace(index, index + 1, [upload], InferredList(listed, {"file": [dict(enumerate(names))]}))

    def _entered_outside(self, start: int, end: int) -> set[str]:
        others = walk([each.step for each in (*self.shown[:start], *self.shown[end:])])
        return {name for step in others for text in (*step.given, step.address) for name in templates.names_in(text)}

    def _replace(self, start: int, end: int, steps: Sequence[Step], inferred: InferredList) -> None:
        gone, source = inferred.former_names - self._entered_outside(start, end), self.shown[start].source
        follower = Follower(inferred, gone, self._defaults, source.at, carried_texts(self._events))
        later = list(follower.followed(self.shown[end:]))
        self.shown[start:] = [*(ShownStep(_described(step), source) for step in steps), *later]
        place = next((at for at, param in enumerate(self.params) if param.name in gone), len(self.params))
        self.params[place:] = [inferred.param, *(param for param in self.params[place:] if param.name not in gone)]


def _described(step: Step) -> Step:
    step = step.with_children(map(_described, step.children))
    return evolve(step, intent=step.describe())
