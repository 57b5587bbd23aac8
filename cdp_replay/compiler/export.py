"""A recipe as a Chrome DevTools Recorder flow, which has no parameters, fingerprints, files or dialogs."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from cdp_replay.compiler.imports.chrome import STOP_EXPRESSION
from cdp_replay.compiler.imports.draft import NotCarried, Note
from cdp_replay.compiler.imports.selectors import CHROME_FRAME, elements_js, is_standard, js_value
from cdp_replay.errors import UsageError
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.params import as_text
from cdp_replay.recipe.parts import OPTION_ROLES, Target
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recipe.spelling import did_you_mean
from cdp_replay.recipe.steps import (
    Click,
    CloseTab,
    Extract,
    Hover,
    Navigate,
    PointerStep,
    Press,
    Scroll,
    Select,
    SetChecked,
    Step,
    TargetedStep,
    Type,
    Wait,
    recast,
)
from cdp_replay.recipe.template_fields import rewrite_templates, templates_in
from cdp_replay.recipe.templates import fill, names_in, placeholder
from cdp_replay.recipe.value_tests import value_holds
from cdp_replay.text.key_names import split_chord
from cdp_replay.text.truth import read_truth

_Json = dict[str, Any]

_BUTTONS = {"middle": "auxiliary", "right": "secondary"}
_STRING = r'"((?:[^"\\]|\\.)*)"'
_LONGEST_TIMEOUT_MS = 30_000
# With no recorded box there is no centre to aim at. This is inside a rounded corner and inside a checkbox.
_CORNER_PX = 6


def export_flow(recipe: Recipe, given: Mapping[str, str] | None = None) -> tuple[_Json, list[Note]]:
    """The flow, with `given` values or the defaults written in, and a note for all that it lacks. Never a secret."""
    params = {param.name: param for param in recipe.params}
    values = {}
    for name, value in (given or {}).items():
        if name not in params or params[name].is_secret:
            why = "is a secret, which is never exported." if name in params else "is not a parameter of this recipe."
            raise UsageError(f"{name!r} {why}{'' if name in params else did_you_mean(name, params)}")
        try:
            values[name] = as_text(params[name], value)
        except ValueError as fault:
            raise UsageError(f"{name!r} {fault}") from None
    writer = _FlowWriter({p.name: p.default for p in recipe.params if p.default is not None}, values, recipe.params)
    steps: list[_Json] = []
    if recipe.context and recipe.context.viewport:
        width, height = map(int, recipe.context.viewport.split("x"))
        device = {"deviceScaleFactor": 1, "isMobile": False, "hasTouch": False, "isLandscape": False}
        steps.append({"type": "setViewport", "width": width, "height": height, **device})
    for number, step in enumerate(recipe.steps, 1):
        steps += writer.steps_for(step, f"step {number} ({describe_step(step)})")
    return {"title": recipe.name or "recipe", "steps": steps}, writer.notes


class _FlowWriter:
    def __init__(self, defaults: Mapping[str, str], given: Mapping[str, str], params: Sequence[Param]) -> None:
        self._params = params
        self.notes: list[Note] = []
        self._values = {**defaults, **given}
        self._changed = {name for name, value in given.items() if value != defaults.get(name)}
        self._where = ""
        self._tab = self._tab_count = 1

    def steps_for(self, step: Step, where: str) -> list[_Json]:
        self._where = where
        try:
            return [] if self._is_skipped(step) else list(self._convert(self._filled(step)))
        except (NotCarried, UsageError) as reason:
            self.notes.append(Note(where, str(reason), stops=True))
            custom = {"type": "customStep", "name": f"{where}: {reason}", "parameters": {}}
            return [custom, {"type": "waitForExpression", "expression": STOP_EXPRESSION, "timeout": 1}]
        finally:
            if step.verify and step.verify.opens_tab:
                self._tab = self._tab_count = self._tab_count + 1
            elif isinstance(step, CloseTab) or (step.verify and step.verify.closes_tab):
                self._tab = 1

    def _asks_the_page(self, step: Step) -> bool:
        conditions = filter(None, (step.when, step.unless))
        return any(
            each.asks_the_page or not self._values.keys() >= set(names_in(f"{each.value}{each.equals}"))
            for each in conditions
        )

    def _is_skipped(self, step: Step) -> bool:
        """By the values that the flow is written for."""
        if self._asks_the_page(step):
            return False
        params = {param.name: param for param in self._params}
        when, unless = (each and value_holds(each, self._values, params) for each in (step.when, step.unless))
        return when is False or unless is True

    def _filled(self, step: Step) -> Step:
        if self._asks_the_page(step) or step.optional or step.dialogs or step.precheck:
            raise NotCarried("a flow has no conditions and cannot answer a dialog")
        values = dict(self._values)
        for holder, field, template in templates_in(step):
            for name in names_in(template):
                if isinstance(holder, Target) and name in self._changed and field != "href":
                    raise NotCarried(f"{placeholder(name)} picks the element, and a flow's selectors cannot follow it")
                if name not in self._values and holder is step and field not in ("page", "terms"):
                    raise NotCarried(f"{placeholder(name)} has no value that can be written into a flow")
                values.setdefault(name, "*")
        return rewrite_templates(step, lambda template, place: fill(template, values, place))

    def _convert(self, step: Step) -> Iterator[_Json]:
        writers: dict[type, Callable[[Any], Iterator[_Json]]] = {
            Navigate: _navigate, Click: _click, Hover: _hover, Type: _type, Press: _press, SetChecked: _check,
            Select: _select, Scroll: _scroll, Wait: _wait, CloseTab: _close,
        }  # fmt: skip
        if isinstance(step, Extract):
            self.notes.append(Note(self._where, "a flow has no outputs, so this read is left out"))
            return
        if type(step) not in writers:
            raise NotCarried(f"a flow has nothing like `{step.action}`")
        place, written = self._place(step), list(writers[type(step)](step))
        verify = step.verify
        if verify and verify.loads and not step.frame and not isinstance(step, Navigate) and written:
            cause = next((item for item in reversed(written) if item["type"] != "keyUp"), written[-1])
            cause["assertedEvents"] = [{"type": "navigation"}]
        if verify and (verify.requests or verify.record or step.terms):
            self.notes.append(Note(self._where, "a flow does not check what is sent, or how the server answers"))
        for item in [*written, *_checks(step)]:
            is_for_page = item["type"] in ("navigate", "keyDown", "keyUp", "close")
            yield {**item, **{key: value for key, value in place.items() if key != "frame" or not is_for_page}}

    def _place(self, step: Step) -> _Json:
        place: _Json = {"timeout": min(step.timeout_ms, _LONGEST_TIMEOUT_MS)} if step.timeout_ms else {}
        if (step.tab or self._tab) != 1:
            raise NotCarried("a flow finds another tab by its exact address, which a recipe does not keep")
        if step.frame:
            parts = step.frame.split(" >>> ")
            places = [re.search(r">> (?:nth|created)=([0-9]{1,4})$", part) for part in parts]
            place["frame"] = [int(found[1]) if found else 0 for found in places]
            if not all(part.startswith(CHROME_FRAME) for part in parts):
                guess = f"a flow numbers frames as they were created, and {place['frame']} is a guess; check `frame`"
                self.notes.append(Note(self._where, guess))
        return place


def _navigate(step: Navigate) -> Iterator[_Json]:
    yield {"type": "navigate", "url": step.url, "assertedEvents": [{"type": "navigation"}]}


def _close(_: Step) -> Iterator[_Json]:
    yield {"type": "close"}


def _hover(step: Hover) -> Iterator[_Json]:
    yield {"type": "hover", "selectors": _selectors(step)}


def _click(step: PointerStep) -> Iterator[_Json]:
    if step.clicks > 2:
        raise NotCarried("a flow has single and double clicks only")
    click: _Json = {"type": "doubleClick" if step.clicks == 2 else "click", "selectors": _selectors(step)}
    size = step.target.box[2:] if step.target and len(step.target.box) == 4 else (2 * _CORNER_PX,) * 2
    for key, length, fraction in zip(("offsetX", "offsetY"), size, (step.click_x, step.click_y), strict=True):
        click[key] = round(length * (0.5 if fraction is None else fraction), 1)
    if step.button in _BUTTONS:
        click["button"] = _BUTTONS[step.button]
    yield from _holding(list(step.modifiers), click)


def _holding(keys: list[str], *inside: _Json) -> Iterator[_Json]:
    yield from ({"type": "keyDown", "key": key} for key in keys)
    yield from inside
    yield from ({"type": "keyUp", "key": key} for key in reversed(keys))


def _press(step: Press) -> Iterator[_Json]:
    if step.has_target:
        yield _script(step, "e.focus(), true")
    yield from _holding([*step.modifiers, *split_chord(step.value)])


def _type(step: Type) -> Iterator[_Json]:
    if step.caret != "replace" or not step.has_target:
        raise NotCarried("a flow can only replace a named field's whole text")
    if step.click_first:
        yield from _click(recast(step, Click))
    yield {"type": "change", "value": step.value, "selectors": _selectors(step)}


def _check(step: SetChecked) -> Iterator[_Json]:
    if step.value is not None:
        wanted = "true" if read_truth(step.value) else "false"
        yield _script(step, f"(e.checked ?? e.ariaChecked === 'true') === {wanted} || (e.click(), true)")
        return
    # A flow can only click, so it first makes sure that a click would lead to the wanted state.
    yield {"type": "waitForElement", "selectors": _selectors(step), "properties": {"checked": not step.checked}}
    yield from _click(step)


def _pick(step: Select, target: Target) -> Iterator[_Json]:
    """A radio button, or an option of a dropdown that the page draws."""
    is_member = target.role in OPTION_ROLES
    if is_member and step.value != target.name:
        raise NotCarried("its value picks the element, and a flow's selectors cannot follow it")
    if step.value:
        yield from _click(recast(step, Click))
    if step.value and not is_member:
        yield from _click(Click(selector=f"role=option[name={json.dumps(step.value, ensure_ascii=False)}]"))


def _select(step: Select) -> Iterator[_Json]:
    if step.target and step.target.tag not in ("select", ""):
        yield from _pick(step, step.target)
        return
    if step.option_by == "value" and not step.values:
        yield {"type": "change", "value": step.value, "selectors": _selectors(step)}
        return
    # A flow's `change` takes one option's value, so any other choice needs a script.
    text, value = (f"[...e.options].find(o => o.{part} === t)" for part in ("label", "value"))
    either = f"((a, b) => a && b && a.value !== b.value ? null : a ?? b)({text}, {value})"
    option = {"text": text, "value": value, "either": either, None: f"{text} ?? {value}"}[step.option_by]
    find = f"{js_value(list(step.values or [step.value]))}.map(t => {option})"
    choose = "[...e.options].forEach(o => o.selected = chosen.includes(o))"
    tell = "['input', 'change'].forEach(name => e.dispatchEvent(new Event(name, {bubbles: true})))"
    yield _script(step, f"(chosen => chosen.every(Boolean) && ({choose}, {tell}, true))({find})")


def _scroll(step: Scroll) -> Iterator[_Json]:
    if not step.value:
        yield _script(step, "e.scrollIntoView(), true")
    elif found := re.fullmatch(r"start|end|-?[0-9]{1,9}", step.value.partition(".")[0]):
        top = {"start": 0, "end": 10**7}.get(found[0]) if found[0].isalpha() else int(found[0])
        yield {"type": "scroll", "x": 0, "y": top, **({"selectors": _selectors(step)} if step.has_target else {})}
    else:
        raise NotCarried("it does not say how far to scroll")


def _wait(step: Wait) -> Iterator[_Json]:
    if step.has_target:
        yield {"type": "waitForElement", "selectors": _selectors(step)}
    elif step.js:
        yield {"type": "waitForExpression", "expression": step.js}
    elif step.network or not step.verify:
        pause = min(step.timeout_ms or 1000, _LONGEST_TIMEOUT_MS) // (2 if step.network else 1)
        ends = f"(globalThis.pauseEnds ??= Date.now() + {max(pause - 100, 0)})"
        yield {"type": "waitForExpression", "expression": f"Date.now() >= {ends} && delete globalThis.pauseEnds"}


def _checks(step: Step) -> Iterator[_Json]:
    if not (verify := step.verify) or verify.opens_tab or verify.closes_tab:
        return
    if verify.exists and (chain := _chain(verify.exists)):
        yield {"type": "waitForElement", "selectors": [chain]}
    if text := max((verify.text or verify.shows).split("*"), key=len).strip():
        says = f"document.body?.innerText.replace(/\\s+/g, ' ').includes({js_value(' '.join(text.split()))})"
        yield {"type": "waitForExpression", "expression": says}
    if address := max(re.split(r"\*|\{id\}", verify.url), key=len):
        yield {"type": "waitForExpression", "expression": f"location.href.includes({js_value(address)})"}


def _script(step: TargetedStep, body: str) -> _Json:
    """Wait for the step's element, `e`, and run `body` on it."""
    return {"type": "waitForExpression", "expression": f"(e => e && ({body}))({elements_js(_written(step))}[0])"}


def _written(step: TargetedStep) -> list[str]:
    return [*filter(None, [step.selector]), *step.alternatives, *(step.target.selectors if step.target else ())]


def _selectors(step: TargetedStep) -> list[list[str]]:
    chains = [chain for chain in map(_chain, _written(step)) if chain]
    if not chains and not _written(step) and (step.hint or step.label):
        chains = [[f"aria/{step.hint or step.label}"]]
    if not chains:
        raise NotCarried("none of its selectors has a form that a flow knows")
    return chains


def _chain(selector: str) -> list[str] | None:
    """One of our selectors in the Recorder's form, if it has one."""
    if re.match(r"xpath=|\(*/", selector):
        return ["xpath/" + selector.removeprefix("xpath=")]
    parts = [_part(part) for part in selector.split(" >> ")]
    return [part for part in parts if part] if all(parts) else None


def _part(part: str) -> str | None:
    if found := re.fullmatch(rf"role=([\w*-]+)(?:\[name={_STRING}\])?", part):
        return "aria/" + _unescaped(found[2] or "") + ("" if found[1] == "*" else f'[role="{found[1]}"]')
    if found := re.fullmatch(rf":text\({_STRING}\)|text={_STRING}|text=([^\"']+)", part):
        return "text/" + _unescaped(found[1] or found[2] or found[3] or "")
    return part.removeprefix("css=") if is_standard(part) and not re.match("nth=|xpath=", part) else None


def _unescaped(text: str) -> str:
    return re.sub(r"\\([0-9a-f]{1,2}) |\\(.)", lambda found: found[2] or chr(int(found[1], 16)), text)
