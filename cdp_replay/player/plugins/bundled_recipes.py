"""The copies of a run's recipe, and of those that it calls, that make its bundle run anywhere."""

from __future__ import annotations

import functools
from collections.abc import Callable

import attrs

from cdp_replay.evidence import bundle
from cdp_replay.player.job import Job
from cdp_replay.player.secret_sources import stand_in_for
from cdp_replay.recipe.files import dump_recipe
from cdp_replay.recipe.identity import map_steps
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Call, Step
from cdp_replay.recipe.template_fields import rewrite_templates


def recipe_files(job: Job) -> dict[str, Callable[[], str]]:
    """What makes each file, by its name in the bundle."""
    names = {step_id: f"called-{number}.yaml" for number, step_id in enumerate(job.callees, 1)}
    recipes = {bundle.RECIPE: job.recipe} | {names[step_id]: callee.recipe for step_id, callee in job.callees.items()}
    return {name: functools.partial(_text_of, recipe, job, names) for name, recipe in recipes.items()}


def _text_of(recipe: Recipe, job: Job, names: dict[str, str]) -> str:
    """A hand-written recipe can hold a secret's value, or a link with a token in it."""
    redactor = job.redactor

    def redact(template: str, place: str) -> str:
        return redactor.url(template) if place == "url" else str(redactor.scrub(template))

    def copy(step: Step) -> Step:
        own = attrs.evolve(rewrite_templates(step, redact), intent=redactor.scrub(step.intent))
        if isinstance(step, Call) and isinstance(own, Call):
            secrets = [param for param in job.callees[step.id].recipe.params if param.is_secret]
            # Only the caller's own parameters are given again, so a secret that is not one of them needs a value here.
            passed = {name for name, template in step.params.items() if "{{" in template}
            stand_ins = {param.name: stand_in_for(param) for param in secrets if param.name not in passed}
            own = attrs.evolve(own, recipe=names[step.id], params={**own.params, **stand_ins})
        # While a called recipe runs, its steps' ids begin with the calling step's.
        return own if recipe is job.recipe else attrs.evolve(own, id=step.id.rpartition("/")[2])

    params = tuple(attrs.evolve(param, default=redactor.scrub(param.default)) for param in recipe.params)
    return dump_recipe(map_steps(attrs.evolve(recipe, params=params, end_url=redactor.url(recipe.end_url)), copy))
