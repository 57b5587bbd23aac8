"""A notice that was only got out of the way is no part of the task, and may not come next time."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.matching import overlays
from cdp_replay.matching.words import plain
from cdp_replay.recipe import addresses
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Click, Press, SetChecked, Step
from cdp_replay.text.lexicon import Phrases

_MOST_CONTROLS = 12
_NOT_AGAIN = Phrases("overlay.not_again")
_COOKIES = Phrases("overlay.cookies")


def with_optional_dismissals(
    steps: Sequence[Step], sources: Sequence[ev.Event], writes: Mapping[int, Sequence[ev.Sent]]
) -> list[Step]:
    """`writes` are by the index of the step that caused them."""
    marked = list(steps)
    for index in range(1, len(steps) - 1):
        step, click, previous = steps[index], sources[index], marked[index - 1]
        target = step.fingerprint
        if not (target and isinstance(click, ev.Gesture)):
            continue
        if _is_part_of_the_task(step, click, writes.get(index, ()), sources[index + 1]):
            continue
        if _dismisses(step, target, click, previous, steps[index + 1 :]):
            marked[index] = evolve(step, optional=True)
            marked[index - 1] = _without_waiting_for(target, previous)
    return marked


def _is_part_of_the_task(step: Step, click: ev.Gesture, writes: Sequence[ev.Sent], following: ev.Event) -> bool:
    """A ticket has a "Close" too, and a button that floats by itself is no notice. To skip either loses work."""
    checks, target = step.verify, step.fingerprint or Target()
    if step.commit:
        is_on_a_record = bool(target.heading) or any(map(addresses.looks_like_id, re.split(r"[/?&=#]", click.url)[3:]))
        is_confirmed = bool(checks and checks.shows)
        return is_confirmed or any(sent.carries_input or (sent.has_id and is_on_a_record) for sent in writes)
    if _dialog_of(step) or overlays.is_way_out(target, "") or overlays.acknowledges(target):
        return False
    return click.pop_up_controls == 1 and isinstance(following, ev.Gesture) and following.drawn >= click.at


def _dismisses(step: Step, target: Target, click: ev.Gesture, previous: Step, later: Sequence[Step]) -> bool:
    dialog, checks = _dialog_of(step), step.verify
    if not (dialog or 0 < click.pop_up_controls <= _MOST_CONTROLS) or step.destructive or step.signs_in or step.dialogs:
        return False
    came_unasked = previous.loads_page or previous.optional or previous.enters_given
    came_unasked = came_unasked or bool(previous.verify and (previous.verify.loads or previous.verify.url))
    if isinstance(step, Click | SetChecked) and _NOT_AGAIN.found_in(target.name or target.text or target.near):
        return came_unasked and not step.commit
    is_escape = isinstance(step, Press) and step.value == "Escape" and came_unasked
    if not (is_escape or isinstance(step, Click)):
        return False
    is_used = dialog and ((_dialog_of(previous) == dialog and not previous.optional) or _dialog_of(later[0]) == dialog)
    if (checks and (checks.url or checks.opens_tab)) or (is_used and not _dismisses_too(later[0], dialog, previous)):
        return False
    says = plain(" ".join([click.question, *target.record, target.near, target.classes, target.id]))
    is_way_out = is_escape or overlays.is_way_out(target, says)
    is_consent = overlays.is_about_consent(says) and overlays.acknowledges(target)
    if step.commit:  # The site may note that its notice was seen. But the task's only write is never left out.
        return came_unasked and (is_way_out or is_consent) and any(other.commit for other in later)
    if is_way_out or is_consent or not came_unasked:
        return is_way_out or is_consent
    if overlays.acknowledges(target):
        return True
    # In whatever language, one control leaves nothing to decide, and a choice of cookies is none about the task.
    # But a bar that comes up as a field is filled in is there to apply it.
    decides_nothing = click.pop_up_controls == 1 or overlays.is_marked_as_closing(target) or _COOKIES.found_in(says)
    return decides_nothing and (bool(dialog) or not previous.enters_given)


def _dismisses_too(following: Step, dialog: str, previous: Step) -> bool:
    """Two notices in a row are both just `dialog` if neither has a name."""
    target = following.fingerprint
    if target is None or _dialog_of(following) != dialog or (_dialog_of(previous) == dialog and not previous.optional):
        return False
    return overlays.is_way_out(target, plain(" ".join(target.record))) or overlays.acknowledges(target)


def _dialog_of(step: Step) -> str:
    return step.fingerprint.dialog if step.fingerprint else ""


def _without_waiting_for(notice: Target, step: Step) -> Step:
    checks = step.verify
    if step.commit or not (checks and checks.shows):
        return step
    is_its_text = any(checks.shows in text for text in (*notice.record, *notice.within))
    return evolve(step, verify=evolve(checks, shows="")) if is_its_text else step
