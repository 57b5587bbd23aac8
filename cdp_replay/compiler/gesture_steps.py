"""One gesture as the action of a step: everything but its checks and its effect."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import PurePosixPath, PureWindowsPath

from attrs import evolve

from cdp_replay.compiler import choice_steps, value_types
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.dialog_wording import agreed_to
from cdp_replay.compiler.secrecy import is_secret_answer, secrecy_of
from cdp_replay.compiler.values import SECRET_MARK, Values, label_of
from cdp_replay.matching import input_masks
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Dialog, Target
from cdp_replay.recipe.steps import (
    Click,
    Drag,
    Extract,
    Hover,
    Navigate,
    Press,
    Scroll,
    Step,
    TargetedStep,
    Type,
    Upload,
)
from cdp_replay.recipe.template_fields import templates_in
from cdp_replay.text.dates import is_date

_HOLD_SECONDS = 0.6
_LONGEST_HOLD_SECONDS = 8.0


class NoStep(Exception):
    """The gesture cannot be repeated. The message says what it was."""


def entered_text(text: ev.Text) -> tuple[str, bool]:
    """What to type, and whether that goes after the field's own text."""
    if text.control == "native":
        return text.after, False
    if text.control != "field":
        return text.typed, text.caret == "end"
    if text.formatted and not text.erased:
        return text.typed, text.caret == "end"
    appends = text.caret == "end" and text.before != "" and len(text.after) > len(text.before)
    if appends and text.after.startswith(text.before):
        return text.after.removeprefix(text.before), True
    return text.after, False


def action_of(
    interaction: Interaction, values: Values, marks: Mapping[str, ev.Mark], created: Mapping[str, str]
) -> Step:
    """`marks` are the person's on this gesture, by meaning."""
    gesture = interaction.gesture
    if isinstance(gesture, ev.Visit):
        return (
            Navigate(url=values.destination(gesture.to, created), optional=gesture.was_open)
            if gesture.how == "navigate"
            else Step(action=gesture.how)
        )
    if isinstance(gesture, ev.Insert):
        return _inserted(gesture, values)
    if isinstance(gesture, ev.Unrecorded):
        raise NoStep(gesture.what)
    if any(sent.unseen for sent in interaction.all(ev.Sent)):
        raise NoStep("sending a form into a new tab with a held key or the middle button")
    if gesture.frame_id and not gesture.frame:
        raise NoStep("an action in a frame that went away before it could be named")
    target = gesture.target and values.target(gesture.target, gesture)
    is_at_the_focus = isinstance(gesture, ev.Text) and (gesture.opens_editor or gesture.pasted)
    is_a_day = isinstance(gesture, ev.Choose) and gesture.pick is not None and is_date(gesture.pick.day)
    if not (gesture.target or is_a_day or is_at_the_focus or isinstance(gesture, ev.KeyPressed | ev.ScrolledTo)):
        raise NoStep("an action on an element that could not be described")
    step = _bare_action(interaction, target, values, marks)
    return evolve(step, target=target and values.with_choices(target, gesture))


def _inserted(gesture: ev.Insert, values: Values) -> Step:
    """A value is read from the record that the parameters name, as a click would be made in it."""
    step = gesture.step
    if not isinstance(step, Extract) or step.target is None or any(templates_in(step.target)):
        return step
    return evolve(step, target=values.target(step.target, gesture))


def _bare_action(
    interaction: Interaction, target: Target | None, values: Values, marks: Mapping[str, ev.Mark]
) -> TargetedStep:
    match gesture := interaction.gesture:
        case ev.Clicked():
            option = choice_steps.picked_among(gesture, target, values, marks) if interaction.clicks == 1 else None
            return option or _click(gesture, interaction)
        case ev.Dragged():
            return _drag(gesture, values)
        case ev.KeyPressed():
            return Press(value=templates.literal("+".join([*gesture.modifiers, gesture.key or "Enter"])))
        case ev.Text():
            return _typing(gesture, interaction, values, marks)
        case ev.Toggle():
            return choice_steps.toggled(gesture, target, values, marks)
        case ev.Choose() if gesture.options:
            return choice_steps.chosen(gesture, values, marks)
        case ev.Choose():
            raise NoStep("taking back every choice in a list")
        case ev.Files():
            return _upload(gesture, values, marks)
        case ev.ScrolledTo():
            return Scroll(value="end" if gesture.reached_end else str(gesture.top or "start"))
    # Another record may lack the cell that was hovered over, and the next step then hovers over its own record.
    return Hover(optional=isinstance(gesture, ev.Hovered) and gesture.in_record)


def _fraction(share: float) -> float:
    return min(max(share, 0.0), 1.0)


def _click(click: ev.Clicked, interaction: Interaction) -> TargetedStep:
    step = Click(button=click.button, clicks=max(interaction.clicks, 1), modifiers=click.modifiers)
    held = click.until - click.at
    if _HOLD_SECONDS <= held <= _LONGEST_HOLD_SECONDS and step == Click() and not interaction.all(ev.Asked):
        step = evolve(step, hold_ms=round(held * 10) * 100)
    return evolve(step, click_x=_fraction(click.x), click_y=_fraction(click.y)) if click.placed else step


def _drag(drag: ev.Dragged, values: Values) -> TargetedStep:
    if drag.to is None:
        raise NoStep("a drag that ended outside its frame")
    to = values.target(drag.to, evolve(drag, control=""))
    step = Drag(modifiers=drag.modifiers, click_x=_fraction(drag.x), click_y=_fraction(drag.y))
    return evolve(step, to=to, to_x=drag.to_x, to_y=drag.to_y, to_appears=drag.to_appears)


def _label(gesture: ev.Gesture, marks: Mapping[str, ev.Mark]) -> str:
    caption = SECRET_MARK.sub("", gesture.pick.caption) if gesture.pick else ""
    return (marks["parameter"].text if "parameter" in marks else "") or caption or label_of(gesture)


def _typing(text: ev.Text, interaction: Interaction, values: Values, marks: Mapping[str, ev.Mark]) -> TargetedStep:
    entered, appends = entered_text(text)
    if text.opens_editor and text.target:  # A cell is named by what it held.
        text = evolve(text, target=evolve(text.target, name="", text=""))
    if text.pasted and text.after == text.before:
        entered = text.typed
    if not entered:
        value = ""
    elif "secret" in marks or secrecy_of(text):
        value = values.secret(_label(text, marks), entered)
    elif "literal" in marks:
        value = values.with_secrets(entered)
    else:
        kind = "text" if appends else value_types.type_of(text, entered, label_of(text))
        value = values.parameter(
            _label(text, marks), entered, text.at, kind, value_types.notation_of(text, entered, kind)
        )
    click = interaction.opened_by
    return Type(
        value=value,
        click_first=click is not None,
        click_x=_fraction(click.x) if click and click.placed else None,
        click_y=_fraction(click.y) if click and click.placed else None,
        entry="paste" if text.pasted else "keys" if text.formatted or interaction.heard else "insert",
        caret="keep" if interaction.keeps_caret or _is_unreadable(text) else "end" if appends else "replace",
        formatted=text.formatted,
        opens_editor=text.opens_editor,
    )


def _is_unreadable(text: ev.Text) -> bool:
    """An empty field that went on to show something other than the keys, so reading it back would prove nothing."""
    if not text.formatted or text.before or not text.after or text.secrecy or text.control != "field":
        return False
    shown, typed = text.after, text.typed
    return not input_masks.shows_all_of(shown, typed) or input_masks.shows_another_number(shown, typed, was_blank=True)


def _upload(files: ev.Files, values: Values, marks: Mapping[str, ev.Mark]) -> TargetedStep:
    if not files.paths:
        raise NoStep("choosing a file whose name could not be read")
    label = _label(files, marks) if files.control == "file" or "parameter" in marks else "file"
    paths = tuple(
        values.with_secrets(path) if "literal" in marks else values.parameter(label, path, files.at, "file")
        for path in files.paths
    )
    step = Upload(entry="drop" if files.dropped else "insert")
    return evolve(step, values=paths) if len(paths) > 1 else evolve(step, value=paths[0])


def lacks_folder(path: str) -> bool:
    return not (PurePosixPath(path).is_absolute() or PureWindowsPath(path).is_absolute())


def dialogs_of(interaction: Interaction, target: Target | None, values: Values) -> tuple[Dialog, ...]:
    dialogs = []
    for asked in interaction.all(ev.Asked):
        said, answer = asked.message[:300], ""
        if asked.accepted and asked.type in ("confirm", "prompt"):
            message, numbers = agreed_to(said, interaction.gesture, target, values)
        else:
            message, numbers = values.confirmation(said) if asked.type == "alert" else values.wording(said), ()
        if asked.type == "prompt" and asked.accepted and asked.answer:
            label = SECRET_MARK.sub("", asked.message)
            secret = is_secret_answer(asked)
            answer = values.secret(label, asked.answer) if secret else values.parameter(label, asked.answer, asked.at)
        accept = asked.accepted or asked.type == "alert"
        dialogs.append(Dialog(type=asked.type, message=message, numbers=numbers, accept=accept, text=answer))
    return tuple(dialogs)
