"""Treat a passing run as a demonstration: give its steps the fingerprints, checks and effects that they lacked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction, latest
from cdp_replay.compiler.call_classes import class_calls
from cdp_replay.compiler.checks import verify_of
from cdp_replay.compiler.commit_detection import Effect, effects_of
from cdp_replay.compiler.created_ids import Created, created_ids
from cdp_replay.compiler.values import SECRET_MARK, Values
from cdp_replay.matching.terms import terms_of
from cdp_replay.recipe import edit, templates
from cdp_replay.recipe.identity import map_steps
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Verify
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recipe.steps import Select, Step, TargetedStep, Type, recast


def learn(recipe: Recipe, events: Sequence[ev.Event], given: Mapping[str, str], home: str, unsure: set[str]) -> Recipe:
    """Each gesture among `events` has the id of the step that made it. `given` are the run's values, without secrets.

    The steps in `unsure` keep their selectors, because a fingerprint would not find their element again.
    """
    standing = latest(events)
    calls = class_calls(standing, home)
    interactions, background = calls.interactions, calls.background
    learner = _StepLearner(recipe, given, home, unsure, created_ids(interactions))
    learnt = {
        interaction.gesture.id: learner.step_for(interaction, effect)
        for interaction, effect in zip(interactions, effects_of(interactions), strict=True)
        if interaction.gesture.id in learner.steps
    }
    has_one_tab = not any(isinstance(event, ev.TabOpened) for event in standing)
    recipe = map_steps(recipe, lambda step: learnt.get(step.id, step))
    recipe = map_steps(recipe, lambda step: evolve(step, tab=None) if has_one_tab and step.tab == 1 else step)
    endpoints = [*recipe.background, *(SECRET_MARK.sub("*", endpoint) for endpoint in background)]
    recipe = evolve(recipe, imported="", background=tuple(dict.fromkeys(endpoints)))
    for name in _passwords(recipe):
        recipe = edit.mark_secret(recipe, name)
    return recipe


def _passwords(recipe: Recipe) -> set[str]:
    """An import could only guess which fields hide their text. Now the page has said."""
    hidden = (
        value
        for step in recipe.steps
        if step.fingerprint and step.fingerprint.type == "password"
        for value in step.given
    )
    names = set(map(templates.only_name, hidden))
    return {param.name for param in recipe.params if param.name in names and not param.is_secret}


class _StepLearner:
    def __init__(
        self,
        recipe: Recipe,
        given: Mapping[str, str],
        home: str,
        unsure: set[str],
        created: Mapping[str, Sequence[Created]],
    ) -> None:
        self.steps = {step.id: step for step in recipe.steps if not step.observed}
        self._values = Values([*given, *(param.name for param in recipe.params)])
        self._unused, self._home, self._unsure, self._created = dict(given), home, unsure, created

    def step_for(self, interaction: Interaction, effect: Effect) -> Step:
        gesture, values = interaction.gesture, self._values
        step = self.steps[gesture.id]
        if isinstance(step, TargetedStep) and not isinstance(gesture, ev.Visit):
            step = self._with_fingerprint(step, gesture)
        # From here on the page may echo what this step entered.
        for name in templates.names_in(" ".join([*step.given, step.address])):
            if name in self._unused:
                values.created(name, self._unused.pop(name), gesture.at)
        if isinstance(gesture, ev.Visit):
            return step
        made = [(sent.id, new) for sent in interaction.writes for new in self._created.get(sent.id, ())]
        names = [values.new_name(f"{new.noun.removesuffix('s') or 'new'} id") for _, new in made]
        creates: dict[str, dict[str, str]] = {}
        for name, (request, new) in zip(names, made, strict=True):
            creates.setdefault(request, {})[name] = new.source
        verify = _joined(step.verify, verify_of(interaction, values, self._home, creates))
        for name, (_, new) in zip(names, made, strict=True):
            values.created(name, new.text, gesture.at)
        step = self._with_effect(
            evolve(step, page=values.address(gesture.url, self._home), verify=verify), gesture, effect
        )
        return evolve(step, intent=describe_step(step))

    def _with_fingerprint(self, step: TargetedStep, gesture: ev.Gesture) -> Step:
        if gesture.control == "select" and isinstance(step, Type):
            step = recast(step, Select)
        elif isinstance(step, Type) and isinstance(gesture, ev.Text):
            step = evolve(step, formatted=step.formatted or gesture.formatted)
            if gesture.target and gesture.target.tag in ("input", "textarea"):  # Anything else may wrap a select.
                step = evolve(step, option_by=None)
        follows_a_value = templates.names_in(step.selector + step.label + step.hint)
        if gesture.target is None or step.target or follows_a_value or step.id in self._unsure:
            return step
        target = self._values.target(gesture.target, gesture)
        return evolve(step, target=target, selector="", alternatives=(), hint="", label="")

    def _with_effect(self, step: Step, gesture: ev.Gesture, effect: Effect) -> Step:
        """What the recipe already says of a step's effect is its author's word, and stays."""
        if step.commit is False or step.signs_in:
            return step
        if effect == "destructive" or step.destructive:
            terms = terms_of(gesture.amounts, self._values.shown)
            terms = {label: term for label, term in terms.items() if not SECRET_MARK.search(label + term)}
            return evolve(step, commit=True, destructive=True, terms=step.terms or terms)
        if effect == "sign-in" and not step.commit:
            self._values.note_sign_in()
            return evolve(step, signs_in=True)
        return evolve(step, commit=True) if effect == "commit" else step


def _joined(written: Verify | None, seen: Verify | None) -> Verify | None:
    if written is None or seen is None:
        return written or seen
    return evolve(
        written,
        url=written.url or seen.url,
        loads=written.loads or seen.loads,
        opens_tab=written.opens_tab or seen.opens_tab,
        closes_tab=written.closes_tab or seen.closes_tab,
        requests=written.requests or seen.requests,
        redraws=written.redraws or seen.redraws,
    )
