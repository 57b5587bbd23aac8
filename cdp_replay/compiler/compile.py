"""The compiler's way from events to a recipe.

Each pass is a pure function. `attribution.py` gives each gesture what it caused, and `merging.py` and `picks.py` leave
one gesture for each step. `gesture_steps.py`, `commit_detection.py` and `checks.py` build the steps.
`sign_in_marks.py`, `sent_fields.py` and the like add what follows for one step from the others. `loops/` folds repeats,
and `created_outputs.py` adds the outputs.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.agreed_counts import agreed_counts
from cdp_replay.compiler.attribution import Interaction, latest
from cdp_replay.compiler.call_classes import class_calls
from cdp_replay.compiler.checks import verify_of
from cdp_replay.compiler.choice_steps import with_options_vetted
from cdp_replay.compiler.commit_detection import Effect, effects_of, pays, unexplained_input
from cdp_replay.compiler.commit_terms import stands_beside_a_price
from cdp_replay.compiler.created_ids import created_ids, record_check
from cdp_replay.compiler.created_outputs import with_created_outputs
from cdp_replay.compiler.derived_marks import with_derived_fields
from cdp_replay.compiler.duplicate_clicks import without_duplicate_clicks
from cdp_replay.compiler.edited_cells import with_unnamed_cells
from cdp_replay.compiler.empty_values import with_empty_values_handled
from cdp_replay.compiler.gesture_steps import NoStep, action_of, dialogs_of, lacks_folder
from cdp_replay.compiler.loops import with_loops
from cdp_replay.compiler.merging import merge_gestures
from cdp_replay.compiler.named_records import with_records_named
from cdp_replay.compiler.picks import with_picks_merged
from cdp_replay.compiler.pop_ups import with_optional_dismissals
from cdp_replay.compiler.proofs import with_proof
from cdp_replay.compiler.record_changes import deletes_record
from cdp_replay.compiler.searches import Searches
from cdp_replay.compiler.sent_fields import with_sent_fields
from cdp_replay.compiler.sign_in_marks import with_sign_in_marked
from cdp_replay.compiler.untouched_fields import with_untouched_fields
from cdp_replay.compiler.updates import with_updates_marked
from cdp_replay.compiler.values import SECRET_MARK, Values
from cdp_replay.compiler.viewed_files import with_viewed_files_saved
from cdp_replay.errors import UsageError
from cdp_replay.matching.prices import RawLines
from cdp_replay.matching.record_status import status_term
from cdp_replay.matching.terms import names_a_total, terms_of
from cdp_replay.recipe import edit, templates
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.identity import with_step_ids
from cdp_replay.recipe.model import Context, Output, Recipe
from cdp_replay.recipe.parts import Verify
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recipe.steps import (
    Click,
    CloseTab,
    Download,
    Manual,
    Navigate,
    Press,
    SetChecked,
    Step,
    TargetedStep,
    recast,
    walk,
)
from cdp_replay.recipe.templates import only_name
from cdp_replay.remedies import Remedy

_TAKES_BACK = {
    "literal": ("parameter",),
    "parameter": ("literal",),
    "commit": ("not_commit",),
    "not_commit": ("commit", "destructive"),
    "destructive": ("not_commit", "not_destructive"),
    "not_destructive": ("destructive",),
}
_LOOK_AHEAD = 20

_UNEXPLAINED = (
    "it sent typed values to the server, and no step was seen to store them. A dry run stops before it. "
    "Mark it `commit: true` if it stores them, or `commit: false` if it only reads"
)


@frozen
class Compiled:
    recipe: Recipe
    """It has no steps if the events have no gesture."""
    warnings: tuple[str, ...]
    """One for each gesture that the recipe cannot repeat as it was."""
    sources: tuple[ev.Event, ...]
    """For each step, the event that it was made from."""


def compile_events(events: Iterable[ev.Event], name: str = "", *, loops: bool = True) -> Compiled:
    """Compile a demonstration. The same events always give the same recipe. Without `loops`, repeated steps stay."""
    standing = with_viewed_files_saved(latest(events))
    gestures = [event for event in standing if isinstance(event, ev.Gesture)]
    home = next((g.to if isinstance(g, ev.Visit) else g.url for g in gestures if isinstance(g, ev.Visit) or g.url), "")
    calls = class_calls([event for event in standing if not isinstance(event, ev.Carried)], home)
    builder = _Builder(standing, home)
    interactions = with_picks_merged(merge_gestures(without_duplicate_clicks(calls.interactions)))
    builder.build(interactions)
    start = next((event for event in standing if isinstance(event, ev.Start)), ev.Start(id=""))
    viewport = start.viewport if re.fullmatch(r"[1-9]\d{0,4}x[1-9]\d{0,4}", start.viewport, re.ASCII) else ""
    context = Context(viewport=viewport, locale=start.locale, timezone=start.timezone, permissions=start.permissions)
    recipe = Recipe(
        name=name,
        id=start.recipe_id,
        params=tuple(builder.values.params),
        outputs=tuple(builder.outputs),
        steps=tuple(builder.steps),
        end_url=_end_url(standing),
        origins=tuple(dict.fromkeys(o for g in gestures for o in g.origins if o not in ("", origin_of(home)))),
        background=tuple(SECRET_MARK.sub("*", endpoint) for endpoint in calls.background),
        context=context if context != Context() else None,
    )
    recipe = with_untouched_fields(
        with_sent_fields(recipe, standing, builder.writes, home), builder.sources, builder.writes
    )
    recipe = with_derived_fields(recipe, builder.sources)
    recipe = with_options_vetted(with_empty_values_handled(recipe, builder.sources))
    recipe = with_records_named(builder.with_clicked_parameters(with_step_ids(recipe)))
    recipe = builder.with_marked_types(recipe)
    recipe, sources = with_loops(recipe, builder.sources, standing) if loops else (recipe, builder.sources)
    recipe = with_created_outputs(recipe, sources, interactions, home)
    return Compiled(recipe, tuple(builder.warnings), tuple(sources))


def _end_url(events: Sequence[ev.Event]) -> str:
    """The address of the last tab that was acted in and is still open."""
    closed = {event.tab for event in events if isinstance(event, ev.TabClosed) and event.by_page}
    tab = next((e.tab for e in reversed(events) if isinstance(e, ev.Gesture) and e.tab not in closed), 1)
    arrivals = (e.url for e in reversed(events) if isinstance(e, ev.Arrived) and e.tab == tab and not e.frame_id)
    return SECRET_MARK.sub("REDACTED", next(arrivals, ""))


def _without_secrets(terms: dict[str, str]) -> dict[str, str]:
    return {label: term for label, term in terms.items() if not SECRET_MARK.search(label + term)}


class _Builder:
    def __init__(self, events: Sequence[ev.Event], home: str) -> None:
        self.steps: list[Step] = []
        self.sources: list[ev.Event] = []
        self.writes: dict[int, Sequence[ev.Sent]] = {}
        """By the index of the step that caused them."""
        self.outputs: list[Output] = []
        self.warnings: list[str] = []
        self.values = Values(
            step.output for step in walk([each.step for each in events if isinstance(each, ev.Insert)])
        )
        self._searches = Searches(self.values)
        self._home = home
        self._reads_lines = any(isinstance(event, ev.Start) and event.reads_lines for event in events)
        self._quick = {event.gesture for event in events if isinstance(event, ev.Unwatched)}
        self._marks: dict[str | int, list[ev.Mark]] = defaultdict(list)
        for mark in (event for event in events if isinstance(event, ev.Mark)):
            self._marks[mark.gesture or mark.element or ""].append(mark)
        self._order = {event.id: index for index, event in enumerate(events)}
        self._closed: list[ev.TabClosed] = []
        """Tabs that the person closed. Each becomes a step only once a later gesture follows."""
        self._created: dict[str, str] = {}
        self._typed: dict[str, str] = {}
        self._last_commit: tuple[int, dict[str, str]] | None = None
        self._last_total: tuple[int, dict[str, str]] | None = None
        """The latest step since the last payment that had a total beside its control, and those terms."""

    def build(self, interactions: list[Interaction]) -> None:
        interactions = [
            interaction for interaction in interactions if "undo" not in self._marks_on(interaction.gesture)
        ]
        for interaction in interactions:
            if {"commit", "destructive"} & self._marks_on(interaction.gesture).keys() and not interaction.writes:
                interaction.guarded, interaction.incidental = set(), set()  # The person has settled the doubt.
        effects, created = effects_of(interactions), created_ids(interactions)
        is_marked = any({"commit", "destructive"} & self._marks_on(each.gesture).keys() for each in interactions)
        unexplained = None if is_marked else unexplained_input(interactions, effects)
        for after, (interaction, effect) in enumerate(zip(interactions, effects, strict=True), 1):
            self._close_tabs_before(interaction.gesture)
            marks = self._marks_on(interaction.gesture)
            try:
                step = self._action(interaction, marks)
            except NoStep as what:
                self._add_manual_step(interaction, str(what))
                continue
            creates: dict[str, dict[str, str]] = {}
            for sent in interaction.writes:
                for new in created.get(sent.id, ()):
                    name = self.values.new_name(f"{new.noun.removesuffix('s') or 'new'} id")
                    creates.setdefault(sent.id, {})[name], self._created[name] = new.source, new.text
            step = self._with_effect(step, interaction, interactions[after : after + _LOOK_AHEAD], effect, marks)
            if interaction is unexplained and step.commit is None:
                step = evolve(step, guarded=True)
                self._warn(_UNEXPLAINED)
            elif interaction.needs_guarded and interaction.guarded and step.commit is None:
                step = evolve(step, guarded=True)
            self.writes[len(self.steps)] = interaction.writes
            self._append(self._with_checks(step, interaction, marks, creates), interaction.gesture)
            for name in (name for made in creates.values() for name in made):
                self.values.created(name, self._created[name], interaction.gesture.at)
            self._after(interaction, is_last=interaction is interactions[-1])
        self.steps = with_sign_in_marked(self.steps, self.sources, interactions, effects)
        self.steps = list(with_updates_marked(self.steps, self.sources, interactions))
        self.steps = with_optional_dismissals(with_unnamed_cells(self.steps, self.sources), self.sources, self.writes)
        if len({step.tab for step in self.steps}) == 1 and self.steps[0].tab == 1:
            self.steps = [evolve(step, tab=None) for step in self.steps]

    def with_clicked_parameters(self, recipe: Recipe) -> Recipe:
        """A `parameter` mark on something that was clicked makes its words the parameter."""
        for number, (step, source) in enumerate(zip(self.steps, self.sources, strict=True), 1):
            mark = self._marks_on(source).get("parameter") if isinstance(source, ev.Clicked | ev.Toggle) else None
            if mark and mark.text and isinstance(source, ev.Gesture) and not (source.control or step.given):
                try:
                    recipe = edit.make_param(recipe, number, mark.text)
                except UsageError as error:
                    self.warnings.append(f"Step {number}: it was not given the parameter {mark.text}. {error}")
        return recipe

    def with_marked_types(self, recipe: Recipe) -> Recipe:
        """A `type` mark on a field overrules the type that its value suggests, if the value is of that type."""
        for number, (step, source) in enumerate(zip(self.steps, self.sources, strict=True), 1):
            mark = self._marks_on(source).get("type") if isinstance(source, ev.Text) else None
            name = only_name("".join(step.given))
            if mark and mark.text and any(param.name == name and not param.is_secret for param in recipe.params):
                try:
                    recipe = edit.change_param(recipe, str(name), {"type": mark.text})
                except UsageError as error:
                    self.warnings.append(f"Step {number}: {name} was not made a {mark.text}. {error}")
        return recipe

    def _marks_on(self, gesture: ev.Gesture) -> dict[str, ev.Mark]:
        found: dict[str, ev.Mark] = {}
        on_element = self._marks.get(gesture.element, []) if gesture.element else []
        for mark in sorted([*self._marks.get(gesture.id, []), *on_element], key=lambda mark: mark.at):
            for earlier in _TAKES_BACK.get(mark.meaning, ()):
                found.pop(earlier, None)
            found[mark.meaning] = mark
        return found

    def _action(self, interaction: Interaction, marks: dict[str, ev.Mark]) -> Step:
        gesture, values = interaction.gesture, self.values
        visits = isinstance(gesture, ev.Visit)
        page = values.address(
            gesture.to if isinstance(gesture, ev.Visit) and not gesture.url else gesture.url, self._home
        )
        known = len(values.params)
        step = self._searches.following(action_of(interaction, values, marks, self._created), gesture)
        step = evolve(
            step,
            page="" if step.children else page,  # A loop over pages goes on at other addresses.
            frame=step.frame or ("" if visits else values.with_secrets(gesture.frame)),
            dialogs=step.dialogs or dialogs_of(interaction, step.fingerprint, values),
        )
        if isinstance(step, TargetedStep):
            is_quick = gesture.id in self._quick and isinstance(step, Click | SetChecked)
            step = evolve(step, scroll_in=step.scroll_in or templates.literal(interaction.scroll_in), quick=is_quick)
        typed = () if isinstance(gesture, ev.Choose) else values.params[known:]
        self._typed.update({p.name: p.default for p in typed if p.default and p.type in ("text", "number", "date")})
        if interaction.all(ev.Downloaded) and isinstance(step, Click | Press | Navigate):
            step = recast(step, Press if isinstance(step, Press) else Download, bind=values.new_name("downloads"))
            self.outputs.append(Output(name=step.output, type="file[]"))
        elif interaction.all(ev.Downloaded):
            self._warn(f"its download is not kept, as only a click or a key can be a download step ({step.action})")
        elif isinstance(gesture, ev.Insert):
            bound = {each.output for each in walk([step])} - {"", *(output.name for output in self.outputs)}
            self.outputs += (Output(name=name, type=gesture.output_type) for name in sorted(bound))
        if isinstance(gesture, ev.Dragged) and gesture.curved:
            self._warn("the stroke was curved, and is replayed as a straight line")
        if isinstance(gesture, ev.Files) and any(map(lacks_folder, gesture.paths)):
            self._warn(f"the browser did not say where the chosen file is. Give its path with {Remedy.PARAMS}")
        return step

    def _with_effect(
        self, step: Step, interaction: Interaction, later: list[Interaction], effect: Effect, marks: dict[str, ev.Mark]
    ) -> Step:
        if "not_commit" in marks:
            return evolve(step, commit=False, signs_in=effect == "sign-in")
        destructive = "destructive" in marks or (effect == "destructive" and "not_destructive" not in marks)
        if destructive or "commit" in marks or effect in ("commit", "destructive"):
            lines, shown = interaction.gesture.amounts, self.values.shown
            is_priced = destructive or stands_beside_a_price(interaction, later, step.fingerprint, shown)
            terms = (self._terms(lines) if is_priced else {}) | _without_secrets(status_term(lines, shown))
            counts = agreed_counts(interaction.gesture, step.fingerprint, self.values, destructive=destructive)
            return evolve(step, commit=True, destructive=destructive, terms=terms, counts=counts)
        return evolve(step, signs_in=True) if effect == "sign-in" else step

    def _terms(self, lines: RawLines) -> dict[str, str]:
        return _without_secrets(terms_of(lines, self.values.shown))

    def _carry_total(self, gesture: ev.Gesture) -> None:
        """A payment whose page shows no amount is agreed to on the last page that showed its total."""
        step = self.steps[-1]
        if not step.destructive:
            if isinstance(step, Click | Press) and not step.signs_in and names_a_total(gesture.amounts):
                self._last_total = len(self.steps) - 1, self._terms(gesture.amounts)
            return
        if self._last_total and not self._terms(gesture.amounts) and pays(gesture):
            index, terms = self._last_total
            self.steps[index] = evolve(self.steps[index], terms={**terms, **self.steps[index].terms})
        self._last_total = None

    def _with_checks(
        self, step: Step, interaction: Interaction, marks: dict[str, ev.Mark], creates: dict[str, dict[str, str]]
    ) -> Step:
        verify = step.verify or verify_of(interaction, self.values, self._home, creates)
        if "check" in marks and marks["check"].text:
            verify = evolve(verify or Verify(), text=self.values.following(marks["check"].text))
        step = evolve(step, verify=verify)
        return with_proof(step, interaction, self.values, self.steps) if self._reads_lines else step

    def _append(self, step: Step, source: ev.Event) -> None:
        step = evolve(step, tab=max(source.tab, 1))
        self.steps.append(evolve(step, intent=describe_step(step)))
        self.sources.append(source)

    def _after(self, interaction: Interaction, *, is_last: bool) -> None:
        """What follows from a step for those around it."""
        step = self.steps[-1]
        self._searches.note(step, interaction)
        self._carry_total(interaction.gesture)
        if step.signs_in:
            self.values.note_sign_in()
            self._typed = {}
        if step.commit:
            self._last_commit = len(self.steps) - 1, dict(self._typed)
        if is_last and self._last_commit and (listings := interaction.all(ev.Listed)):
            index, typed = self._last_commit
            commit = self.steps[index]
            checks = (record_check(listed, self.values, typed, self._created) for listed in listings)
            check = next(filter(None, checks), None)
            if check and not deletes_record(commit):
                self.steps[index] = evolve(commit, verify=evolve(commit.verify or Verify(), record=check))
        self._closed += (closed for closed in interaction.all(ev.TabClosed) if not closed.by_page)

    def _close_tabs_before(self, gesture: ev.Gesture) -> None:
        """A closing is filed under the last gesture that acted, but a read, a scroll or a hover can lie between."""
        while self._closed and self._order[self._closed[0].id] < self._order[gesture.id]:
            closed = self._closed.pop(0)
            patience = round(closed.doubted_for + 1) * 1000 if closed.doubted_for > 0 else None
            self._append(CloseTab(timeout_ms=patience), closed)

    def _add_manual_step(self, interaction: Interaction, what: str) -> None:
        """A gesture that changed something leaves a step for a person, so that no replay goes past it unawares."""
        self._warn(f"{what} cannot be replayed, so the step is left to a person")
        page = self.values.address(interaction.gesture.url, self._home)
        value = templates.literal(what[:1].upper() + what[1:])
        self._append(Manual(value=value, page=page, commit=bool(interaction.writes) or None), interaction.gesture)

    def _warn(self, message: str) -> None:
        self.warnings.append(f"Step {len(self.steps) + 1}: {message}.")
