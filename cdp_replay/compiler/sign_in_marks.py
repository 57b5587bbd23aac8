"""Finds the whole of a demonstration's sign-in, and marks it as a part that a site may ask for in full, or not."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.commit_detection import Effect, goes_on_signing_in, is_part_of_a_proof, is_relayed
from cdp_replay.compiler.demonstrated_call import acts, name_of
from cdp_replay.effects.calls import may_store
from cdp_replay.effects.sign_in_part import SignInPart
from cdp_replay.matching.overlays import is_about_consent
from cdp_replay.recipe.parts import Verify
from cdp_replay.recipe.steps import Click, Navigate, Press, SetChecked, Step
from cdp_replay.text import lexicon, wording


def with_sign_in_marked(
    steps: Sequence[Step], sources: Sequence[ev.Event], interactions: Sequence[Interaction], effects: Sequence[Effect]
) -> list[Step]:
    """`sources` has the event of each step, and `effects` the effect of each interaction."""
    marked, gestures = list(steps), {each.gesture.id for each in _sign_in_among(interactions, effects)}
    own = [index for index, source in enumerate(sources) if source.id in gestures]
    if not own or any(step.is_marked for step in steps[own[0] : own[-1] + 1]):
        return marked
    part = SignInPart(tuple(steps), own[0], own[-1] + 1)
    for index in range(part.start, part.end):
        step = evolve(_with_optional_relays(steps[index]), part="sign_in")
        # A site that remembers the device does not offer to again.
        is_offer = isinstance(step, SetChecked) and _offers_to_remember(sources[index])
        marked[index] = evolve(step, optional=True) if is_offer else step
    for index in (stage - 1 for stage in part.stages if stage):
        if index >= part.start or (isinstance(steps[index], Click | Press | Navigate) and not steps[index].is_marked):
            marked[index] = _leading_anywhere(marked[index], is_in_the_part=index >= part.start)
    for index in range(part.start):
        if isinstance(steps[index], Click) and not steps[index].is_marked and _answers_about_cookies(sources[index]):
            marked[index] = evolve(marked[index], optional=True)  # A session that is used again has that answer too.
    return marked


def _sign_in_among(interactions: Sequence[Interaction], effects: Sequence[Effect]) -> Sequence[Interaction]:
    proof = None
    for index, (interaction, effect) in enumerate(zip(interactions, effects, strict=True)):
        if proof is None and isinstance(interaction.gesture, ev.Text) and is_part_of_a_proof(interaction.gesture):
            proof = index
        if effect == "sign-in" and proof is not None:
            end = _end_of(interactions, effects, proof, index)
            landing = interactions[end].gesture.url if end < len(interactions) else ""
            return interactions[_start_of(interactions, effects, proof, landing) : end]
        if effect or isinstance(interaction.gesture, ev.Visit):
            proof = None
    return ()


def _start_of(interactions: Sequence[Interaction], effects: Sequence[Effect], proof: int, landing: str) -> int:
    """Back from the password: its form, the forms and prompts before that, and the control that says "Sign in"."""
    start, form, has_name = proof, _page(interactions[proof].gesture.url), False
    for index in reversed(range(proof)):
        interaction, gesture = interactions[index], interactions[index].gesture
        if isinstance(gesture, ev.Visit | ev.Insert) or effects[index] in ("commit", "destructive"):
            break
        is_named = acts(gesture) and wording.is_sign_in(name_of(gesture))
        if is_named or _is_for_signing_in(gesture, landing) or (effects[index] and not is_relayed(interaction)):
            start, form = index, _page(gesture.url) if effects[index] else ("" if is_named else form)
        elif _page(gesture.url) != form:
            break
        elif isinstance(gesture, ev.Text | ev.Choose | ev.Toggle) or not acts(gesture):
            start = index
        elif has_name:  # Between the name and the password there can be a "Next" or a "Show".
            break
        has_name |= isinstance(gesture, ev.Text)
    return start


def _end_of(interactions: Sequence[Interaction], effects: Sequence[Effect], proof: int, submit: int) -> int:
    """On from the first answer: second factors, "Stay signed in?", and the same form again after a slip."""
    typed = (each.gesture for each in interactions[max(proof - 3, 0) : submit])
    fields = {gesture.target.name for gesture in typed if isinstance(gesture, ev.Text) and gesture.target}
    end = submit + 1
    for index in range(end, len(interactions)):
        gesture = interactions[index].gesture
        is_again = isinstance(gesture, ev.Text) and gesture.target and gesture.target.name in fields
        goes_on = not effects[index] and goes_on_signing_in(interactions[index], interactions[index + 1 : index + 4])
        if effects[index] == "sign-in" or goes_on:
            end = index + 1
        elif effects[index] or not (is_part_of_a_proof(gesture) or is_again):
            break
    return end


def _page(url: str) -> str:
    return re.sub(r"\?[^#]*|#(?![/!]).*", "", url)


def _is_for_signing_in(gesture: ev.Gesture, landing: str) -> bool:
    """Whether its page has no other use, so that whatever is done there belongs to the sign-in."""
    is_named = wording.is_sign_in_path(urlsplit(gesture.url).path)
    return _page(gesture.url) != _page(landing) and (is_named or wording.is_sign_in(gesture.title))


def _offers_to_remember(source: ev.Event) -> bool:
    return isinstance(source, ev.Gesture) and wording.is_about_remembering(name_of(source))


def _answers_about_cookies(source: ev.Event) -> bool:
    if not isinstance(source, ev.Gesture) or source.target is None:
        return False
    around = lexicon.fold(" ".join([name_of(source), *source.target.within, *source.target.record]))
    return is_about_consent(around)


def _with_optional_relays(step: Step) -> Step:
    """The site decides which origins hand the session on. Only what the gesture itself sends is required."""
    writes = [shown for shown in step.verify.requests if may_store(shown) and not shown.optional] if step.verify else []
    if not (step.verify and step.verify.loads and writes[1:]):
        return step
    requests = tuple(evolve(shown, optional=True) if shown in writes[1:] else shown for shown in step.verify.requests)
    return evolve(step, verify=evolve(step.verify, requests=requests))


def _leading_anywhere(step: Step, *, is_in_the_part: bool) -> Step:
    """What follows it depends on what the site still wants to know. The run looks for that in place of these checks."""
    if step.verify is None:
        return step
    requests = tuple(
        shown if is_in_the_part and may_store(shown) else evolve(shown, optional=True) for shown in step.verify.requests
    )
    loads = step.verify.loads and is_in_the_part and step.signs_in
    verify = evolve(step.verify, url="", loads=loads, shows="", redraws=False, requests=requests)
    return evolve(step, verify=None if verify == Verify() else verify)
