"""An agent's words as steps of the player."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import Any

import attrs

from cdp_replay.agent.agent_run import AgentRun, Attempt
from cdp_replay.agent.fence import Fence
from cdp_replay.agent.refs import Aim
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.keys import parse_chord
from cdp_replay.browser.page import Page
from cdp_replay.compiler.values import slug
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.page import capture
from cdp_replay.recipe import rules, templates
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.model import Output
from cdp_replay.recipe.parts import Verify
from cdp_replay.recipe.schema import from_plain
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import (
    Click,
    Download,
    Drag,
    Extract,
    Press,
    Scroll,
    Select,
    SetChecked,
    Step,
    TargetedStep,
    Type,
    Upload,
    Wait,
)

_LONGEST_WAIT_SECONDS = 120
_BOXES = ("checkbox", "switch", "menuitemcheckbox")


@attrs.frozen
class Requested:
    """A step, the refs of its elements, and what the recipe is to make of its value."""

    step: Step
    refs: tuple[str, ...] = ()
    param: str = ""
    is_secret: bool = False


def with_values(kind: type[Select | Upload], values: Sequence[str]) -> Step:
    if not values:
        raise UsageError(f"Give at least one {'option' if kind is Select else 'file'}.")
    return kind(value=values[0]) if len(values) == 1 else kind(values=tuple(values))


def pressing(key: str) -> Step:
    parse_chord(key)
    return Press(value=templates.literal(key))


def milliseconds(seconds: float | None) -> int | None:
    if seconds is not None and not 0 < seconds <= _LONGEST_WAIT_SECONDS:
        raise UsageError(f"`seconds` must be above 0, and {_LONGEST_WAIT_SECONDS} at most.")
    return None if seconds is None else max(round(seconds * 1000), 1)


def open_tab(run: AgentRun, number: int) -> Page:
    pages = {page.number: page for page in run.session.tabs.open_pages}
    if number not in pages:
        raise UsageError(f"Tab {number} is not open. These are: {', '.join(map(str, pages)) or 'none'}.")
    return pages[number]


def declare_output(run: AgentRun, name: str, kind: str) -> None:
    if not name or slug(name) != name or name in (*run.job.values, "downloads"):
        raise UsageError(f"{shorten(name)!r} cannot name the value. Use another, in small letters and underscores.")
    output = from_plain(Output, {"name": name, "type": kind})
    if any(step.output == name for step in run.steps) and run.outputs[name] != output:
        raise UsageError(f"{name!r} was read as a {run.outputs[name].type} before. Use another name.")
    run.outputs[name] = output


def aimed(run: AgentRun, fence: Fence, step: Step, aims: Sequence[Aim]) -> Step:
    """The step with the fingerprints of its elements, in whose tab it takes place."""
    if not (aims and isinstance(step, TargetedStep)):
        return step
    aim, *goal = aims
    frame, target = aim.element.frame, aim.target
    if not fence.allows(frame.url):
        raise UsageError(fence.refusal(frame.url))
    if aim.is_container and isinstance(step, Click | SetChecked | Download):
        raise UsageError(f"{aim.ref} is a whole {target.role}. Use the ref of the thing inside it that is meant.")
    if goal and goal[0].element.frame is not frame:
        raise UsageError("A drag has to end in the frame that it begins in.")
    if isinstance(step, Type | Select) and (target.tag == "select") != isinstance(step, Select):
        advice = "Choose among its options." if isinstance(step, Type) else "Click it, then click the option."
        raise UsageError(f"{aim.ref} is {'' if isinstance(step, Type) else 'not '}a <select>. {advice}")
    if isinstance(step, SetChecked) and target.role in ("textbox", "searchbox", "spinbutton", "combobox"):
        raise UsageError(f"{aim.ref} is a {target.role}, which cannot be checked.")
    if isinstance(step, Extract):
        if aim.is_secret:
            raise UsageError(f"{aim.ref} holds a secret, which cannot be read.")
        if target.tag not in ("input", "textarea", "select") and not step.attribute:
            # Its words are the value, which the next run is there to find out.
            selectors = tuple(selector for selector in target.selectors if not selector.startswith("role="))
            target = attrs.evolve(target, name="", text="", href="", selectors=selectors)
    run.session.tab.switch_to(frame.page)
    step = attrs.evolve(step, target=target, frame=aim.frame_path)
    return attrs.evolve(step, to=goal[0].target) if isinstance(step, Drag) else step


def finished(run: AgentRun, step: Step, reason: str) -> Step:
    """The step with its reason and its tab, checked as one in a file would be."""
    if not isinstance(reason, str) or not reason.strip():
        raise UsageError("Give a `reason`: what the action is for, in a few words.")
    tab = step.tab or (run.session.tab.living_page.number if len(run.session.tabs.pages) > 1 else None)
    step = from_plain(Step, to_plain(attrs.evolve(step, intent=templates.literal(shorten(reason, 300)), tab=tab)))
    if faults := [fault.message for fault in rules.faults_in(attrs.evolve(run.job.recipe, steps=(step,)))]:
        raise RecipeError("The action cannot be carried out:", faults)
    return step


def mark_field(run: AgentRun, requested: Requested, aim: Aim) -> None:
    """Before the input, so that a secret is one from its first letter."""
    recorder, element = run.recorder, aim.element.number
    if requested.param:
        recorder.mark("parameter", element=element, text=requested.param)
    if requested.is_secret:
        recorder.mark("secret", element=element, text=requested.param)
    if requested.param and isinstance(requested.step, SetChecked) and aim.target.role in _BOXES:
        recorder.mark("type", element=element, text="boolean")


async def mark_pick(run: AgentRun, attempt: Attempt, param: str) -> None:
    """On the step and not the element, as the press on an option becomes one step with that which opened its list."""
    if param and not attempt.failure and await run.recorded_step(attempt):
        run.recorder.mark("parameter", text=param)


async def record_if_unseen(run: AgentRun, attempt: Attempt) -> None:
    """A recorder hears input. It has to be told of what only reads, waits, scrolls by script or was so already."""
    step, recorder = attempt.step, run.recorder
    if isinstance(step, Select | SetChecked) and not attempt.failure and attempt.result.input_reached.holds is None:
        element = attempt.aims[0].element
        with contextlib.suppress(DocumentGone):
            await capture.restate(element.frame, element.number, checked=isinstance(step, SetChecked) and step.checked)
    if attempt.failure or not isinstance(step, Extract | Wait | Scroll) or (isinstance(step, Wait) and step.network):
        return
    step = attrs.evolve(step, id="", tab=None, intent="")
    if step.verify:
        typed = {param.name: param.default for param in recorder.recipe.params if len(param.default or "") > 2}
        text = templates.generalize_template(step.verify.text, {name: value or "" for name, value in typed.items()})
        step = attrs.evolve(step, verify=Verify(text=text), intent=f'Check that the page says "{text}"')
    frame = attempt.aims[0].element.frame if attempt.aims else run.session.tab.main
    recorder.insert(step, frame=frame, output_type=run.outputs[step.output].type if step.output else "string")


async def value_of(run: AgentRun, attempt: Attempt) -> Any:
    """What was extracted, or the files that arrived, whatever the action that brought them."""
    if isinstance(attempt.step, Extract) and not attempt.failure:
        return run.scope.outputs[attempt.step.output]
    if attempt.context is None:
        return None
    activity = attempt.context.activity

    def have_all_ended() -> bool:
        return not activity.downloads_not_begun and all(each.state != "running" for each in activity.downloads)

    if not attempt.failure:
        await run.session.tabs.until(have_all_ended, run.job.options.navigation_timeout)
    return [str(each.path) for each in activity.downloads if each.state == "completed"] or None
