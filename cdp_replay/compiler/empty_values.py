"""Which steps only serve to enter a value, and so are left out when it is empty."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Condition
from cdp_replay.recipe.steps import Click, PickDate, Press, Select, Step, Type, Upload

_LOOK_BACK = 4


def with_empty_values_handled(recipe: Recipe, sources: Sequence[ev.Event]) -> Recipe:
    """`sources` has the event that each step was made from."""
    steps, places = list(recipe.steps), {source.id: at for at, source in enumerate(sources)}
    typed = {templates.placeholder(param.name) for param in recipe.params if not param.is_secret}
    for at in range(len(steps)):
        for place, value in _serving(recipe.steps, sources, places, at):
            if value in typed and not steps[place].is_conditional:
                steps[place] = evolve(steps[place], when=Condition(value=value))
    # Without its last commit a run would do nothing, and say that it is done.
    last = next((step for step in reversed(steps) if step.commit), None)
    needed = {last.when.value} if last and last.when else set()
    needed |= set(last.given[:1]) if isinstance(last, Select | PickDate | Upload) else set()
    params = (evolve(p, required=True) if templates.placeholder(p.name) in needed else p for p in recipe.params)
    return evolve(recipe, steps=tuple(steps), params=tuple(params))


def _serving(
    steps: Sequence[Step], sources: Sequence[ev.Event], places: dict[str, int], at: int
) -> Iterator[tuple[int, str]]:
    """The places of the steps that go with the one at `at`, each with the template of the value that they serve."""
    step, source = steps[at], sources[at]
    if not isinstance(source, ev.Gesture):
        return
    if (picked := places.get(source.after_pick)) is not None and not step.commit:
        yield from ((at, value) for value in steps[picked].given)
    typings = (place for place in range(at - 1, max(at - _LOOK_BACK, -1), -1) if isinstance(steps[place], Type))
    if (typing := next(typings, None)) is None or (step.verify and (step.verify.loads or step.verify.url)):
        return
    value, field = steps[typing].given[0], sources[typing]
    if not isinstance(field, ev.Text):
        return
    if _is_suggested_for(step, value):
        yield at, value
        yield from ((place, value) for place in range(typing + 1, at) if isinstance(steps[place], Press))
        if (opener := places.get(source.pick.opener if source.pick else "")) is not None and not steps[opener].commit:
            yield opener, value
            # A search field inside the dropdown is there only once that is open. The dropdown's own field is cleared.
            yield from [(typing, value)] * (getattr(sources[opener], "element", 0) != field.element)
    elif isinstance(step, Press) and step.value == "Enter" and typing == at - 1 and source.element == field.element:
        # Enter that made a tag of the text would send the form, if there were none.
        yield from [(at, value)] * (isinstance(source, ev.KeyPressed) and source.handled and not step.verify)


def _is_suggested_for(step: Step, value: str) -> bool:
    target = step.fingerprint if isinstance(step, Click) else None
    return target is not None and (target.completes == value or (target.role == "option" and value in target.name))
