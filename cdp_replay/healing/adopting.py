"""Fits what a person did at a broken step into the recipe."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import evolve

from cdp_replay.healing.repairs import Repair, intent_after, names_followed_by
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.parts import Target, Verify
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recipe.steps import Step, TargetedStep
from cdp_replay.recipe.template_fields import rewrite_templates
from cdp_replay.recipe.templates import generalize_template, literal, names_in, placeholder, substitute


def adopted(shown: Recipe, broken: Step, recipe: Recipe, values: Mapping[str, str], origin: str) -> Repair:
    """The person's steps in the recipe's own terms. `origin` is that of their addresses, if it is not the recipe's."""
    replacements, secrets = _parameters(shown, broken, recipe, values)
    hidden = {param.name for param in recipe.params if param.is_secret}
    followed = {
        name: values[name]
        for name in [*names_followed_by(broken), *_entered_by(broken)]
        if name in values and name not in hidden
    }
    taken = {step.id for step in recipe.all_steps()}
    ids = (name for n in range(1, len(taken) + len(shown.steps) + 1) if (name := f"{broken.id}-{n}") not in taken)
    one_tab = len({step.tab for step in shown.steps}) == 1
    steps = []
    for step in shown.steps:
        own = with_origin(rewrite_templates(step, lambda template, _: substitute(template, replacements)), origin)
        own = following(own, followed)
        page = broken.page if broken.page and step.page == shown.steps[0].page else own.page
        own = evolve(own, id=next(ids), page=page, tab=broken.tab if one_tab else own.tab)
        own = evolve(own, when=broken.when, unless=broken.unless)
        steps.append(evolve(own, intent=describe_step(evolve(own, intent=""))))
    return Repair(broken, tuple(steps), "person", secrets)


def following(step: Step, values: Mapping[str, str]) -> Step:
    """Where its target shows one of these values, it means whichever element shows that run's."""
    if not (isinstance(step, TargetedStep) and step.target):
        return step
    general = rewrite_templates(step.target, lambda template, _: generalize_template(template, values))
    return (
        step if general == step.target else evolve(step, target=evolve(general, href="", id="", twin="", selectors=()))
    )


def _entered_by(step: Step) -> list[str]:
    return names_in(" ".join(step.given))


def lost_parameters(repair: Repair) -> list[str]:
    """Those that the step entered or followed and the person's steps do not. Later runs would ignore them."""
    kept = {name for step in repair.steps for name in (*_entered_by(step), *names_followed_by(step))}
    target = repair.old.fingerprint or Target()
    naming = names_in(" ".join([target.name, target.text, *target.record]))
    return [name for name in dict.fromkeys([*_entered_by(repair.old), *naming]) if name not in kept]


def _parameters(
    shown: Recipe, broken: Step, recipe: Recipe, values: Mapping[str, str]
) -> tuple[dict[str, str], tuple[Param, ...]]:
    """The recorder made a parameter of each typed value. One that is a value of this run is that parameter again."""
    entered = _entered_by(broken)
    by_value = {values[name]: name for name in [*values, *entered] if values.get(name)}
    unclaimed = [param.name for param in recipe.params if param.is_secret and param.name in entered]
    known = {param.name for param in recipe.params}
    replacements, secrets = {}, []
    for param in shown.params:
        if not param.is_secret:
            typed = param.default or ""
            replacements[param.name] = placeholder(by_value[typed]) if typed in by_value else literal(typed)
        elif unclaimed:
            replacements[param.name] = placeholder(unclaimed.pop(0))
        elif param.name not in known:
            secrets.append(param)
    return replacements, tuple(secrets)


def with_origin(step: Step, origin: str) -> Step:
    def whole(address: str) -> str:
        return origin + address if address.startswith("/") else address

    verify = step.verify and evolve(
        step.verify,
        url=whole(step.verify.url),
        requests=tuple(
            evolve(shown, url=whole(shown.url), redirect=whole(shown.redirect)) for shown in step.verify.requests
        ),
    )
    return evolve(step, page=whole(step.page), verify=verify)


def written_checks(step: Step) -> Verify:
    """The checks that say what the step is for, whichever way it is done."""
    verify = step.verify or Verify()
    return Verify(text=verify.text, exists=verify.exists, record=verify.record)


def in_place_of(repair: Repair, *, keeps_checks: bool) -> Repair:
    """The person did the step itself, so one of their steps takes over its id, its flags and its checks."""
    old, steps = repair.old, list(repair.steps)
    index = _main_step(steps, old)
    new, written = steps[index], written_checks(old)
    observed = evolve(new.verify or Verify(), text=written.text, exists=written.exists, record=written.record)
    steps[index] = evolve(
        new,
        id=old.id,
        intent=intent_after(old, new),
        commit=new.commit or old.commit,
        destructive=old.destructive or new.destructive,
        terms=old.terms or new.terms,
        counts=old.counts or new.counts,
        precheck=old.precheck,
        timeout_ms=old.timeout_ms,
        verify=old.verify if keeps_checks else (observed if observed != Verify() else None),
    )
    return evolve(repair, steps=tuple(steps))


def _main_step(steps: Sequence[Step], old: Step) -> int:
    return max(range(len(steps)), key=lambda index: (bool(steps[index].commit), type(steps[index]) is type(old), index))
