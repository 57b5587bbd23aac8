"""Options, days and boxes as steps, each with the parameter that makes it an input."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.values import Values, label_of
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import OPTION_ROLES, Target
from cdp_replay.recipe.steps import PickDate, Select, SetChecked, Step, TargetedStep
from cdp_replay.recipe.template_fields import templates_in
from cdp_replay.text import money, wording
from cdp_replay.text.dates import is_date

Marks = Mapping[str, ev.Mark]


def chosen(choice: ev.Choose, values: Values, marks: Marks) -> TargetedStep:
    if choice.pick and is_date(choice.pick.day):
        day = choice.pick.day
        return PickDate(value=day if "literal" in marks else values.choice(_label(choice, marks), day, choice, "date"))
    offered = choice.pick.offered if choice.pick else choice.offered
    options = tuple(_option(text, offered, choice, values, marks) for text in choice.options)
    return Select(values=options) if len(options) > 1 else Select(value=options[0])


def toggled(toggle: ev.Toggle, target: Target | None, values: Values, marks: Marks) -> TargetedStep:
    """A control that a typed value names is that record's, and is set as it was."""
    if (radio := picked_among(toggle, target, values, marks)) and toggle.checked:
        return radio
    is_input = toggle.is_setting and not (target and templates.names_in(target.name + target.text))
    is_input = is_input or ("type" in marks and marks["type"].text == "boolean")
    if not is_input or "literal" in marks:
        return SetChecked(checked=toggle.checked)
    return SetChecked(value=values.choice(_label(toggle, marks), str(toggle.checked).lower(), toggle, "boolean"))


def picked_among(gesture: ev.Gesture, target: Target | None, values: Values, marks: Marks) -> Select | None:
    """A radio button, or an option of a list that was open, stands for its group."""
    pick = gesture.pick
    if not (pick and pick.option and target and target.role in OPTION_ROLES):
        return None
    follows = any(field not in ("record", "within", "near", "heading") for _, field, _ in templates_in(target))
    if follows or "literal" in marks or (target.role != "radio" and any(templates_in(evolve(target, near="")))):
        return None
    value = _option(pick.option, () if pick.searched else pick.offered, gesture, values, marks)
    return Select(value=value) if templates.names_in(value) else None


def _option(text: str, offered: tuple[str, ...], gesture: ev.Gesture, values: Values, marks: Marks) -> str:
    """No run may come to delete by its value: later steps were shown, and marked, for the chosen option."""
    fixed, label, listed = values.option(text, gesture), _label(gesture, marks), tuple(dict.fromkeys((*offered, text)))
    if "parameter" in marks:
        return values.choice(label, text, gesture, "choice", offered)
    takes_several = isinstance(gesture, ev.Choose) and gesture.multiple
    harmless = tuple(option for option in listed if takes_several or not wording.deletes(option))
    is_closed = harmless != listed
    if "literal" in marks or templates.names_in(fixed) or (is_closed and (text not in harmless or len(harmless) < 2)):
        return fixed
    return values.choice(label, text, gesture, "choice", harmless, is_closed=is_closed)


def _label(gesture: ev.Gesture, marks: Marks) -> str:
    """A radio button's own name is its value, and a calendar's button says only "Choose a date"."""
    if "parameter" in marks and marks["parameter"].text:
        return marks["parameter"].text
    target, pick = gesture.target or Target(), gesture.pick
    if pick and (pick.caption or target.name == pick.option or pick.day):
        is_field = target.tag == "input" and target.role != "radio"
        name = pick.caption or (target.name if is_field else "date" if pick.day and not target.near else "")
        target = evolve(target, name=name, text="", hint=target.hint if is_field else "")
        return label_of(evolve(gesture, target=evolve(target, near="") if target.role == "radio" else target))
    return label_of(gesture)


def with_options_vetted(recipe: Recipe) -> Recipe:
    """Where choosing stores at once and another option pays or cancels, each run judges the one that it was given."""
    with_risk = (p for p in recipe.params if any(map(_is_destructive, p.choices or p.offered)))
    risky = {templates.placeholder(p.name) for p in with_risk}

    def vetted(step: Step) -> Step:
        is_open = isinstance(step, Select) and step.commit and not step.destructive and risky.intersection(step.given)
        return evolve(step, unvetted=True) if is_open else step

    return evolve(recipe, steps=tuple(map(vetted, recipe.steps)))


def _is_destructive(option: str) -> bool:
    return wording.is_destructive(money.without_amounts(option))
