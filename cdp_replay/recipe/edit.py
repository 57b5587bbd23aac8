"""Changes to a recipe's parameters, as the panel, the tools and the `param` command make them.

Each takes a recipe and gives a new, valid one, or raises a UsageError. `step_edits.py` changes the steps.
"""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from attrs import evolve

from cdp_replay.errors import UsageError
from cdp_replay.recipe import lists
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.files import check_recipe
from cdp_replay.recipe.identity import map_steps, with_step_ids
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.notation import ISO, date_notation, in_notation
from cdp_replay.recipe.param_usage import template_names, used_names, without_params
from cdp_replay.recipe.parts import Condition, Target
from cdp_replay.recipe.schema import from_plain
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.recipe.step_edits import StepRef, aim_of, change_step, find_step
from cdp_replay.recipe.steps import ForEach, PickDate, SetChecked, Step, TargetedStep, Upload
from cdp_replay.recipe.template_fields import rewrite_templates
from cdp_replay.recipe.templates import (
    Place,
    fill,
    generalize_template,
    literal,
    names_in,
    placeholder,
    substitute,
)
from cdp_replay.recipe.value_tests import value_holds
from cdp_replay.text.dates import read_date, relative_day
from cdp_replay.text.truth import read_truth

# A shorter text turns up by chance, so it is replaced only in the step that was named.
_DISTINCTIVE_LENGTH = 3


def texts_of(step: Step) -> list[str]:
    """The texts of a step that can be made a parameter, the likeliest first."""
    target, (_, label) = step.fingerprint or Target(), aim_of(step)
    entered = step.given if step.enters_given else (target.name, target.text, label)
    templates = [*entered, step.address, *(dialog.text for dialog in step.dialogs), *target.record]
    return list(dict.fromkeys(fill(text, {}) for text in templates if text and not names_in(text)))


def make_param(recipe: Recipe, ref: StepRef, name: str, *, text: str | None = None, **fields: Any) -> Recipe:
    """Turn what a step types, chooses, opens or clicks into a parameter whose default is that text.

    `text` picks a part of it, or a cell of the step's record. `fields` are the parameter's other keys. Later steps
    follow the parameter where their checks or their record quote the text.
    """
    recipe = with_step_ids(recipe)
    step = find_step(recipe, ref)
    if name in {other.output for other in recipe.all_steps()}:
        raise UsageError(f"The name {name!r} is taken by an output. Choose another.")
    if isinstance(step, SetChecked) and fields.get("type") == "boolean":
        return change_param(_with_switch(recipe, step, name), name, fields)
    text = text or next(iter(texts_of(step)), "")
    changed = _parameterized(step, {name: text})
    if changed == step:
        found = ", ".join(repr(shorten(text, 40)) for text in texts_of(step)) or "no fixed text"
        raise UsageError(f"Step {ref} has no {repr(shorten(text)) if text else 'text'} to replace. It has {found}.")
    later = {other.id for other in _steps_after(recipe, step)} if len(text) >= _DISTINCTIVE_LENGTH else set()
    recipe = map_steps(recipe, lambda other: _following(other, {name: text}) if other.id in later else other)
    recipe = map_steps(recipe, lambda other: changed if other.id == step.id else other)
    existing = next((param for param in recipe.params if param.name == name), None)
    if existing and existing.default not in (text, None):
        raise UsageError(f"There is already a parameter {name!r}, with another default. Choose another name.")
    if not existing:
        kind: Any = "file" if isinstance(step, Upload) else "date" if isinstance(step, PickDate) else "text"
        param = Param(name=name, default=text, type=kind)
        recipe = evolve(recipe, params=(*recipe.params, param))
    return change_param(recipe, name, fields)


def _with_switch(recipe: Recipe, step: SetChecked, name: str) -> Recipe:
    """Whether the box is ticked becomes a boolean."""
    if names_in(step.value or ""):
        raise UsageError(f"That box follows {step.value} already. Change or rename that parameter.")
    if name in {param.name for param in recipe.params}:
        raise UsageError(f"There is already a parameter {name!r}. Choose another name.")
    is_on = step.checked if step.value is None else bool(read_truth(step.value))
    changed = change_step(recipe, step.id, {"checked": None})
    param = Param(name=name, type="boolean", default=str(is_on).lower())
    changed = evolve(changed, params=(*recipe.params, param))
    return change_step(changed, step.id, {"value": placeholder(name)})


def make_literal(recipe: Recipe, name: str, value: str | None = None) -> Recipe:
    """Write a parameter's default, or `value`, into the steps and remove the parameter."""
    param = _find_param(recipe, name)
    value = _fixed_value(param, param.default if value is None else value)

    def fixed(template: str, place: Place) -> str:
        if name not in (names := names_in(template)):
            return template
        # Other placeholders pass through the escaping as words that it leaves alone.
        others = {other: f"x{index}q7kzv0w" for index, other in enumerate(names) if other != name}
        text = literal(fill(template, {**others, name: value}, place))
        for other, word in others.items():
            quoted = place == "js" and not re.search(rf"\"\{{\{{\s*{re.escape(other)}\s*\}}\}}\"", template)
            text = (text.replace(f'"{word}"', word) if quoted else text).replace(word, placeholder(other))
        return text

    def settled(condition: Condition | None) -> Condition | None:
        """Text is compared otherwise than a typed value, so a test of this parameter alone is answered now."""
        if condition is None or {*names_in(condition.value), *names_in(condition.equals or "")} != {name}:
            return condition
        return evolve(condition, value=str(value_holds(condition, {name: value}, {name: param})).lower(), equals="true")

    def with_answers(step: Step) -> Step:
        step = evolve(step, when=settled(step.when), unless=settled(step.unless), precheck=settled(step.precheck))
        if isinstance(step, SetChecked) and step.value == placeholder(name):
            box = evolve(step, value=None, checked=bool(read_truth(value)))
            return evolve(box, intent=box.describe()) if step.intent == step.describe() else box
        return step

    return check_recipe(without_params(_rewritten(map_steps(recipe, with_answers), fixed), {name}))


def _fixed_value(param: Param, value: str | None) -> str:
    name = param.name
    if param.is_secret:
        raise UsageError(f"{name!r} is a secret, so its value cannot be written into the recipe.")
    if param.type == "list":
        raise UsageError(f"{name!r} is a list, which a step cannot hold. Give it the default that it should have.")
    if value is None:
        raise UsageError(f"{name!r} has no default. Give the value that it should be fixed to.")
    if param.type == "date" and relative_day(value, datetime.date.today()):
        raise UsageError(f"{name!r} is {value}, which only a parameter can be. Keep it, or give it a fixed day first.")
    try:
        return in_notation(param, value) if param.notation else value
    except ValueError as fault:
        raise UsageError(f"{name!r} {fault}") from None


def rename_param(recipe: Recipe, name: str, new_name: str) -> Recipe:
    param = _find_param(recipe, name)
    if new_name != name and new_name in {*(step.output for step in recipe.all_steps()), *used_names(recipe)}:
        raise UsageError(f"The name {new_name!r} is taken. Choose another.")
    derived = (used for used in template_names(recipe) if lists.is_derived(param, used))
    names = {old: placeholder(new_name + old.removeprefix(name)) for old in (name, *derived)}
    renamed = map_steps(
        _rewritten(recipe, lambda template, _: substitute(template, names)),
        lambda step: evolve(step, items=new_name) if isinstance(step, ForEach) and step.items == name else step,
    )
    params = tuple(evolve(param, name=new_name) if param.name == name else param for param in recipe.params)
    key = recipe.key and tuple(new_name if part == name else part for part in recipe.key)
    return check_recipe(evolve(renamed, params=params, key=key))


def change_param(recipe: Recipe, name: str, fields: Mapping[str, Any]) -> Recipe:
    """Set some of the keys of a parameter, or of a list's field such as `lines.price`. None resets one."""
    for holder in recipe.params if name not in {param.name for param in recipe.params} else ():
        for field in (field for field in holder.fields if name == f"{holder.name}.{field.name}"):
            return _change_field(recipe, holder, field, fields)
    param = _find_param(recipe, name)
    changed = _changed(param, fields)
    if changed.is_secret and param.default:
        recipe, changed = conceal(recipe, name, param.default), evolve(changed, default=None)
    recipe = evolve(recipe, params=tuple(changed if other.name == name else other for other in recipe.params))
    return rename_param(recipe, name, str(fields["name"])) if fields.get("name") else check_recipe(recipe)


def _changed(param: Param, fields: Mapping[str, Any]) -> Param:
    """With another type it is no longer held to its options or its notation."""
    is_retyped = fields.get("type", param.type) != param.type
    kept = evolve(param, choices=(), offered=()) if is_retyped and param.type == "choice" else param
    changed = from_plain(
        Param, {**to_plain(evolve(kept, notation="") if is_retyped else kept), **fields, "name": param.name}
    )
    if changed.is_secret and changed.offered:  # The secret is among them.
        changed = evolve(changed, offered=(), type="choice" if changed.choices else "secret")
    if changed.type == "date" and not (changed.notation or read_date(changed.default or "")):
        notation = date_notation(param.default or "")  # A default such as `today` shows none.
        changed = evolve(changed, notation="" if notation == ISO else notation)
    if changed.type == "boolean" and changed.default is not None and (truth := read_truth(changed.default)) is not None:
        return evolve(changed, default=str(truth).lower())
    return changed


def _change_field(recipe: Recipe, holder: Param, field: Param, fields: Mapping[str, Any]) -> Recipe:
    old, new = field.name, str(fields.get("name") or field.name).removeprefix(f"{holder.name}.")
    changed = evolve(_changed(field, fields), name=new)
    items = lists.items_of(holder, holder.default) if holder.default else None
    renamed = items and [{new if key == old else key: text for key, text in item.items()} for item in items]
    listed = evolve(
        holder,
        fields=tuple(changed if each is field else each for each in holder.fields),
        default=lists.as_json(renamed) if renamed else holder.default,
    )
    in_loops = (name for name, found in lists.loop_fields(recipe).items() if found == (holder, field))
    names = {name: name.removesuffix(old) + new for name in (*in_loops, f"{holder.name}.{old}")}
    for summed in (pair[:size] for pair in product(holder.fields, repeat=2) for size in (1, 2)):
        names[lists.sum_name(holder, *summed)] = lists.sum_name(holder, *(changed if f is field else f for f in summed))
    templates = {name: placeholder(other) for name, other in names.items()}
    recipe = _rewritten(recipe, lambda template, _: substitute(template, templates))
    return check_recipe(evolve(recipe, params=tuple(listed if each is holder else each for each in recipe.params)))


def mark_secret(recipe: Recipe, name: str) -> Recipe:
    """Make a parameter secret, and take its default out of the recipe wherever it stands."""
    return change_param(recipe, name, {"secret": True})


def conceal(recipe: Recipe, name: str, value: str) -> Recipe:
    """The recipe with the secret parameter `name` wherever it held `value`."""
    hidden = _rewritten(recipe, lambda template, _: generalize_template(template, {name: value}))
    hidden = map_steps(hidden, lambda step: _without_trace(step, value))
    params = [evolve(p, default=None, secret=True) if p.default == value else p for p in hidden.params]
    if name in used_names(hidden) and name not in {param.name for param in params}:
        params.append(Param(name=name, secret=True))
    return evolve(hidden, params=tuple(params))


def _without_trace(step: Step, value: str) -> Step:
    if not isinstance(step, TargetedStep):
        return step
    if step.target:
        kept = tuple(selector for selector in step.target.selectors if value not in selector)
        unlike = tuple(name for name in step.target.unlike if value not in name)
        step = evolve(step, target=evolve(step.target, selectors=kept, unlike=unlike))
    return evolve(step, alternatives=tuple(selector for selector in step.alternatives if value not in selector))


def _parameterized(step: Step, values: Mapping[str, str]) -> Step:
    def general(template: str, _: Place = "text") -> str:
        return generalize_template(template, values)

    changed = evolve(rewrite_templates(step, general), page=step.page, frame=step.frame)
    if step.enters_given and changed.given != step.given:
        entered: dict[str, Any] = {key: getattr(changed, key) for key in ("value", "values") if hasattr(step, key)}
        entered["target"] = step.fingerprint
        return evolve(_following(step, values), **entered, intent=general(step.intent))
    if isinstance(changed, TargetedStep) and (changed.target, aim_of(changed)) != (step.fingerprint, aim_of(step)):
        changed = for_any_element(changed)
    return evolve(changed, intent=general(step.intent)) if changed != step else step


def _following(step: Step, values: Mapping[str, str]) -> Step:
    """The step with the parameter in its checks and its record, which echo what an earlier step chose."""
    general = rewrite_templates(step, lambda template, _: generalize_template(template, values))
    step = evolve(step, verify=general.verify, dialogs=general.dialogs, precheck=general.precheck, terms=general.terms)
    if isinstance(step, TargetedStep) and step.target and general.fingerprint:
        return evolve(step, target=evolve(step.target, record=general.fingerprint.record))
    return step


def for_any_element(step: TargetedStep) -> TargetedStep:
    """Forget what only the demonstrated element had, now that a parameter picks the element."""
    selector = step.selector if names_in(step.selector) else ""
    if (old := step.target) is None:
        return evolve(step, selector=selector, alternatives=())
    target = evolve(old, near="", test_id="", id="", href="", twin="", selectors=(), path="", box=())
    return evolve(step, selector=selector, alternatives=(), target=target)


def _rewritten(recipe: Recipe, rewrite: Callable[[str, Place], str]) -> Recipe:
    def step_rewritten(step: Step) -> Step:
        return evolve(rewrite_templates(step, rewrite), intent=rewrite(step.intent, "text"))

    signed_in = recipe.signed_in and rewrite_templates(recipe.signed_in, rewrite)
    return evolve(map_steps(recipe, step_rewritten), signed_in=signed_in)


def _find_param(recipe: Recipe, name: str) -> Param:
    params = {param.name: param for param in recipe.params}
    fields = [f"{param.name}.{field.name}" for param in recipe.params for field in param.fields]
    if name not in params and name in fields:
        raise UsageError(f"{name!r} is a list's field, which can be renamed or retyped, but not fixed.")
    if name not in params:
        raise UsageError(f"There is no parameter {shorten(name)!r}.{did_you_mean(name, [*params, *fields])}")
    return params[name]


def _steps_after(recipe: Recipe, step: Step) -> list[Step]:
    steps = list(recipe.all_steps())
    return steps[steps.index(step) + 1 :]
