"""Puts freshly recorded steps in the place of an old one."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from cdp_replay.errors import UsageError
from cdp_replay.recipe import edit, step_edits, templates
from cdp_replay.recipe.files import check_recipe
from cdp_replay.recipe.identity import with_step_ids
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recipe.steps import Navigate, Select, Step, TargetedStep, Type, names_bound, recast
from cdp_replay.recipe.template_fields import rewrite_templates


def start_of(recipe: Recipe) -> str:
    """Where to record. A step's addresses are relative to the first one, so it has to be the recipe's own."""
    defaults = {param.name: param.default for param in recipe.params if param.default is not None}
    first = next((step.url for step in recipe.all_steps() if isinstance(step, Navigate)), "")
    if not first or not set(templates.names_in(first)) <= defaults.keys():
        raise UsageError("The recipe opens no known address. Give its first address, or its parameters, a default.")
    return templates.fill(first, defaults, "url")


def replace_step(recipe: Recipe, ref: step_edits.StepRef, recorded: Recipe) -> Recipe:
    """`recorded` begins by opening `start_of(recipe)`. Its other steps take the place of the step `ref`."""
    recipe = with_step_ids(recipe)
    old = step_edits.find_step(recipe, ref)
    if old.children:
        raise UsageError("A loop cannot be recorded again as a whole. Choose one of the steps inside it.")
    if old.in_row or old.adds_row:
        raise UsageError("That step works in every row of a form, which one row cannot show. Record the task again.")
    if len(recorded.steps) < 2:
        raise UsageError("Nothing was recorded, so the step is as it was. Press Resume before you do the step.")
    recorded = _with_names_of(recipe, recorded, old)
    steps = _inheriting(old, [_following(recipe, evolve(step, id="", tab=old.tab)) for step in recorded.steps[1:]])
    known = {holder.name for holders in (recipe.params, recipe.outputs) for holder in holders}
    bound, new = names_bound(steps), [param for param in recorded.params if param.name not in known]
    grown = evolve(
        recipe,
        params=(*recipe.params, *(evolve(param, added=not param.is_secret) for param in new)),
        outputs=(*recipe.outputs, *(output for output in recorded.outputs if output.name in bound - known)),
        origins=tuple(dict.fromkeys((*recipe.origins, *recorded.origins))),
        background=tuple(dict.fromkeys((*recipe.background, *recorded.background))),
    )
    return check_recipe(step_edits.spliced(grown, old, *steps))


def _with_names_of(recipe: Recipe, recorded: Recipe, old: Step) -> Recipe:
    """The one value that is entered anew is the old step's parameter, and no other takes a name that is in use."""
    inherited = templates.only_name("".join(old.given[:1])) if len(recorded.params) == 1 else None
    taken = {holder.name for holders in (recipe.params, recipe.outputs) for holder in holders}
    for param in recorded.params:
        name = inherited or param.name
        while not inherited and name in taken and param not in recipe.params:
            name += "_new"
        recorded = edit.rename_param(recorded, param.name, name)
    return recorded


def _following(recipe: Recipe, step: Step) -> Step:
    """Where the page showed a parameter's default, as in the row that was clicked, the step follows the parameter."""
    defaults = {param.name: param.default for param in recipe.params if param.default and len(param.default) > 2}
    general = rewrite_templates(step, lambda template, _: templates.generalize_template(template, defaults))
    step = evolve(step, verify=general.verify, terms=general.terms, dialogs=general.dialogs)
    if isinstance(step, TargetedStep) and not isinstance(step, Type | Select) and general.fingerprint != step.target:
        step = edit.for_any_element(evolve(step, target=general.fingerprint))
        return evolve(step, intent=describe_step(evolve(step, intent="")))
    return step


def _inheriting(old: Step, steps: Sequence[Step]) -> list[Step]:
    """The ledger knows a commit by its step's id, and a guard that a person set is not lost by recording again."""
    commits = [index for index, step in enumerate(steps) if step.commit]
    alike = [index for index, step in enumerate(steps) if type(step) is type(old)]
    index = ((old.may_commit and commits) or alike or [len(steps) - 1])[-1]
    successor = evolve(steps[index], id=old.id, optional=old.optional, timeout_ms=old.timeout_ms)
    successor = evolve(successor, when=old.when, unless=old.unless)
    if old.destructive:
        successor = evolve(
            successor, commit=True, destructive=True, terms=successor.terms or old.terms, precheck=old.precheck
        )
    elif old.commit:
        successor = evolve(successor, commit=True)
    if old.output and successor.output:
        successor = recast(successor, type(successor), bind=old.output)
    return [*steps[:index], successor, *steps[index + 1 :]]
