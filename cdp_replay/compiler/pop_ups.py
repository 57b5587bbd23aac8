"""A notice that was only got out of the way is no part of the task, and may not come next time."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.matching import overlays
from cdp_replay.matching.words import plain
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Click, Press, SetChecked, Step
from cdp_replay.text.lexicon import Phrases

_MOST_CONTROLS = 12
_NOT_AGAIN = Phrases("overlay.not_again")


def with_optional_dismissals(steps: Sequence[Step], sources: Sequence[ev.Event]) -> list[Step]:
    marked = list(steps)
    for index in range(1, len(steps) - 1):
        step, click, previous = steps[index], sources[index], marked[index - 1]
        target = step.fingerprint
        if target and isinstance(click, ev.Gesture) and _dismisses(step, target, click, previous, steps[index + 1 :]):
            marked[index] = evolve(step, optional=True)
            marked[index - 1] = _without_waiting_for(target, previous)
    return marked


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
    # With one control there is nothing to decide, in whatever language.
    return is_way_out or is_consent or (came_unasked and (overlays.acknowledges(target) or click.pop_up_controls == 1))


def _dismisses_too(following: Step, dialog: str, previous: Step) -> bool:
    """Two notices in a row are both just `dialog` if neither has a name."""
    target = following.fingerprint
    if target is None or _dialog_of(following) != dialog or (_dialog_of(previous) == dialog and not previous.optional):
        return False
    return overlays.is_way_out(target, plain(" ".join(target.record))) or overlays.acknowledges(target)


def _dialog_of(step: Step) -> str:
    within = step.fingerprint.within if step.fingerprint else ()
    return next((entry for entry in within if entry.startswith("dialog")), "")


def _without_waiting_for(notice: Target, step: Step) -> Step:
    checks = step.verify
    if step.commit or not (checks and checks.shows):
        return step
    is_its_text = any(checks.shows in text for text in (*notice.record, *notice.within))
    return evolve(step, verify=evolve(checks, shows="")) if is_its_text else step
