"""The changes that a model may make to a recipe: any that leave its guards as strong as they were.

It may add checks, `commit` and `destructive`. It may not remove them, set terms, prechecks, dialogs or scripts, lead to
another origin, or move a secret or a file. A recipe with a precheck takes only new descriptions.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import evolve

from cdp_replay.errors import UsageError
from cdp_replay.recipe import edit_requests as edits
from cdp_replay.recipe import step_edits
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.edit_requests import EDITS, Edit, read_edit
from cdp_replay.recipe.identity import map_steps
from cdp_replay.recipe.model import Output, Recipe
from cdp_replay.recipe.params import path_params
from cdp_replay.recipe.schema import from_plain
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import Download, Extract, ForEach, Manual, Step, Type, Wait
from cdp_replay.recipe.template_fields import templates_in
from cdp_replay.recipe.templates import names_in
from cdp_replay.recipe.unvetted import with_unvetted

OPERATIONS = tuple(EDITS)
ACTIONS = (
    "navigate", "back", "forward", "reload", "close_tab", "click", "hover", "scroll", "type", "press", "select",
    "check", "date", "download", "extract", "wait",
)  # fmt: skip
STEP_FIELDS = (
    "intent", "url", "value", "values", "checked", "selector", "label", "frame", "entry", "optional", "timeout_ms",
    "bind", "attribute", "columns", "verify", "commit", "destructive",
)  # fmt: skip
PARAM_FIELDS = ("name", "description", "type", "default", "choices", "required")

_FIELDS_OF: Mapping[str, tuple[str, ...]] = {
    "add_step": ("action", *STEP_FIELDS),
    "change_step": STEP_FIELDS,
    "move_step": ("position",),
    "make_param": ("text", *PARAM_FIELDS[1:]),
    "change_param": PARAM_FIELDS,
    "describe": ("description",),
}
_AIM = ("url", "value", "values", "checked", "selector", "label", "frame")
_FOR_A_PERSON = "Only a person may, in the recipe's file."


def edited(recipe: Recipe, op: str, step: str, name: str, fields: Mapping[str, Any]) -> Recipe:
    """`step` is a number in the plan, and `name` a parameter's."""
    asked = _edit_for(op, step, name, fields)
    if isinstance(asked, edits.Describe):
        return asked.apply(recipe)
    is_cosmetic = isinstance(asked, edits.ChangeStep | edits.ChangeParam) and fields.keys() <= {"intent", "description"}
    if not is_cosmetic and any(each.precheck for each in recipe.all_steps()):
        raise UsageError(f"A precheck gives this recipe its permission, so it cannot be changed. {_FOR_A_PERSON}")
    changed = _guarded(recipe, asked)
    if new := _sites_of(changed) - _sites_of(recipe) - set(recipe.origins):
        raise UsageError(f"The recipe may not be led to {', '.join(sorted(new))}. {_FOR_A_PERSON}")
    return changed


def _edit_for(op: str, step: str, name: str, fields: Mapping[str, Any]) -> Edit:
    """The tool takes all that is particular to an edit under `fields`."""
    _allow(fields, _FIELDS_OF.get(op, ()))
    own = {key: fields[key] for key in ("position", "text", "description") if key in fields}
    rest = {key: value for key, value in fields.items() if key != "text"}
    return read_edit({"edit": op, "step": step, "after": step or None, "param": name, "fields": rest, **own})


def _guarded(recipe: Recipe, asked: Edit) -> Recipe:
    match asked:
        case edits.AddStep():
            return _add_step(recipe, asked)
        case edits.ChangeStep():
            return _change_step(recipe, step_edits.find_step(recipe, asked.step), asked.fields)
        case edits.DeleteStep() | edits.MoveStep():
            return _rearranged(recipe, asked)
        case edits.MakeParam() | edits.ChangeParam() | edits.MakeLiteral():
            return _of_a_param(recipe, asked)
    raise UsageError(f"This edit is not open to a model. {_FOR_A_PERSON}")


def _rearranged(recipe: Recipe, asked: edits.DeleteStep | edits.MoveStep) -> Recipe:
    step = step_edits.find_step(recipe, asked.step)
    if isinstance(step, Manual | ForEach):
        raise UsageError(f"Step {asked.step} is a loop or a stop for a person, so it stays. {_FOR_A_PERSON}")
    changed = asked.apply(recipe)
    moved = [step.id, *_after(changed, step)] if isinstance(asked, edits.MoveStep) else []
    return with_unvetted(changed, {*moved, *_after(recipe, step)})


def _add_step(recipe: Recipe, asked: edits.AddStep) -> Recipe:
    fields = asked.fields
    if fields.get("action") not in ACTIONS:
        raise UsageError(f"`action` must be one of {', '.join(ACTIONS)}.")
    _check_fields(recipe, fields)
    step = from_plain(Step, fields)
    if isinstance(step, Type) and not step.has_target:
        raise UsageError("Say which field to type into, with `label` or `selector`.")
    if step.output and all(output.name != step.output for output in recipe.outputs):
        output = Output(name=step.output, type="file[]" if isinstance(step, Download) else "string")
        is_table = isinstance(step, Extract) and step.columns
        recipe = evolve(recipe, outputs=(*recipe.outputs, evolve(output, type="table") if is_table else output))
    longer = asked.apply(recipe)
    known = {each.id for each in recipe.all_steps()}
    added = next(each for each in longer.all_steps() if each.id not in known)
    return with_unvetted(longer, {added.id, *_after(longer, added)})


def _change_step(recipe: Recipe, step: Step, fields: Mapping[str, Any]) -> Recipe:
    _check_fields(recipe, fields)
    aims = not fields.keys().isdisjoint(_AIM)
    if aims and (step.action not in ACTIONS or step.script or _secrets_in(recipe, step)):
        raise UsageError(f"A step with a file, a script or a secret cannot get another target. {_FOR_A_PERSON}")
    if fields.get("optional") and (step.may_commit or isinstance(step, Wait | Manual)):
        raise UsageError(f"A commit or a check cannot be made optional. {_FOR_A_PERSON}")
    changes = dict(fields)
    checks = to_plain(step.verify) if step.verify else {}
    if aims and step.is_gesture and not step.commit:
        # What the demonstration showed of the old target says nothing of the new one, which may well write.
        checks = {name: checks[name] for name in ("text", "exists") if name in checks}
        changes = {"page": None, "commit": None, "signs_in": None, "quick": None, **changes}
    if replaced := checks.keys() & fields.get("verify", {}).keys():
        raise UsageError(f"The step's check `{min(replaced)}` cannot be replaced. {_FOR_A_PERSON}")
    changed = step_edits.change_step(recipe, step.id, changes | {"verify": checks | fields.get("verify", {}) or None})
    return with_unvetted(changed, {step.id, *_after(recipe, step)} if aims else ())


def _of_a_param(recipe: Recipe, asked: edits.MakeParam | edits.ChangeParam | edits.MakeLiteral) -> Recipe:
    fields = {} if isinstance(asked, edits.MakeLiteral) else asked.fields
    guarded = {*(param.name for param in recipe.params if param.is_secret), *path_params(recipe)}
    guarded |= {name.partition(".")[0] for name in guarded if name}
    only_describes = isinstance(asked, edits.ChangeParam) and fields.keys() <= {"description"}
    if fields.get("type") in ("secret", "file") or (asked.param in guarded and not only_describes):
        raise UsageError(f"Of a secret or a file parameter only the description can be changed. {_FOR_A_PERSON}")
    if fields.get("required", True) is not True:
        raise UsageError(f"`required` can be set to true, and never taken away. {_FOR_A_PERSON}")
    if not isinstance(asked, edits.MakeParam):
        return asked.apply(recipe)
    step = step_edits.find_step(recipe, asked.step)
    if step.action not in ACTIONS or step.script or _secrets_in(recipe, step):
        raise UsageError(f"The text of step {asked.step} cannot become a parameter. {_FOR_A_PERSON}")
    terms = {each.id: each.terms for each in recipe.all_steps()}
    general = map_steps(asked.apply(recipe), lambda each: evolve(each, terms=terms[each.id]))
    return with_unvetted(general, {step.id, *_after(recipe, step)})


def _check_fields(recipe: Recipe, fields: Mapping[str, Any]) -> None:
    for guard in ("commit", "destructive"):
        if fields.get(guard, True) is not True:
            raise UsageError(f"`{guard}` can be set to true, and never taken away. {_FOR_A_PERSON}")
    if not isinstance(checks := fields.get("verify", {}), dict):
        raise UsageError('`verify` adds checks, such as {"text": "Saved"}.')
    _allow(checks, ("text", "exists", "url"))
    if used := _secrets_among(recipe, _texts_in({**fields, "intent": ""})):
        raise UsageError(f"The secret {min(used)!r} cannot be put in another place. {_FOR_A_PERSON}")


def _allow(fields: Mapping[str, Any], allowed: Iterable[str]) -> None:
    for name in fields.keys() - set(allowed):
        raise UsageError(f"`{shorten(name)}` cannot be set here. These can: {', '.join(allowed) or 'none'}.")


def _secrets_in(recipe: Recipe, step: Step) -> set[str]:
    return _secrets_among(recipe, (template for _, _, template in templates_in(step)))


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _texts_in(part)
    else:
        yield str(value)


def _secrets_among(recipe: Recipe, templates: Iterable[str]) -> set[str]:
    used = {name for template in templates for name in names_in(template)}
    return used & {param.name for param in recipe.params if param.is_secret}


def _after(recipe: Recipe, step: Step) -> list[str]:
    """The steps after a change are in doubt too: the same "OK" may now answer another question."""
    ids = [each.id for each in recipe.all_steps()]
    return ids[ids.index(step.id) + 1 :]


def _sites_of(recipe: Recipe) -> set[str]:
    """The origins that its addresses name. An address that is neither whole nor a plain path counts as its own."""
    urls = (step.address for step in recipe.all_steps() if step.address)
    elsewhere = (url for url in urls if not (url[:1] == "/" and url[1:2] not in "/\\{\t\n\r") and url != "/")
    return {url if "\\" in url else origin_of(url) or url for url in elsewhere}
