"""A person takes over at a broken step, in the run's own tabs, and the run goes on from what they did."""

from __future__ import annotations

import contextlib

import attrs

from cdp_replay import matching
from cdp_replay.browser import events
from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.effects.write import Allow, Block, Rule, Write
from cdp_replay.errors import BrowserError
from cdp_replay.healing import adopting
from cdp_replay.healing.repairs import Repair
from cdp_replay.page import describe, scripts, takeover
from cdp_replay.player.plugins import by_hand
from cdp_replay.player.plugins.broken_step import STILL_BROKEN, BrokenStep, NotHealed, try_again
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe import addresses, templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Download, Extract, Manual, TargetedStep
from cdp_replay.remedies import Remedy
from cdp_replay.result import Fact


async def hand_over(broken: BrokenStep) -> Repair:
    context, step, scope = broken.context, broken.step, broken.context.scope
    if not context.person or not context.options.takeover_timeout:
        raise NotHealed(f"nobody is there to take over (for that, {Remedy.HEAL_BY_HAND})")
    if step.may_commit and context.result.input_reached.holds:
        raise NotHealed("it was not handed to a person, as its first press may yet write")
    if broken.model_rule:
        await broken.session.gate.remove(broken.model_rule)
    origin = addresses.origin_of(context.tab.page.url)
    origin = "" if origin == addresses.origin_of(scope.home) else origin
    repair = adopting.adopted(await _watch(broken), step, scope.recipe, scope.values, origin)
    # A person's gesture gives no output, so for these they can only bring the target into view.
    if isinstance(step, Extract | Download) or not await _did_the_step(broken, repair):
        return await _take_it_again(broken, repair)
    lost = ", ".join(map(templates.placeholder, adopting.lost_parameters(repair)))
    if lost and not broken.has_written:
        raise NotHealed(f"what the person did does not use this run's value of {lost}")
    number = context.result.number
    context.result.found_by, context.result.input_reached = "person", Fact(True, "a person did it")
    keeps_checks = any(map(context.like, context.demonstrated))
    if not keeps_checks:
        context.step = attrs.evolve(step, verify=adopting.written_checks(step))
        if not step.may_commit and context.writes and not step.signs_in:
            context.report.warn(f"Step {number} wrote nothing before, and what the person did does.")
    context.clock.allow_another_try()
    await verify(context)
    if lost:
        context.report.warn(f"Step {number} was not healed for later runs: what the person did ignores {lost}.")
        return Repair(step, (step,), "relocated")
    return adopting.in_place_of(repair, keeps_checks=keeps_checks)


async def _watch(broken: BrokenStep) -> Recipe:
    """Record until the person says that they have finished."""
    session, context, result = broken.session, broken.context, broken.context.result
    request = (
        f"Step {result.number} stopped: {broken.failure}.\nDo this step only, then press Continue:\n{result.intent}"
    )
    context.note("paused for you: do this step in the browser, then press Continue there")
    await context.commit.intend()
    context.begin_input()
    with context.clock.paused(), by_hand.left_to_a_person(session):
        holding = session.gate.apply(_no_later_commit(context), is_browser_wide=True)
        async with holding as blocked, by_hand.recording(session) as recorded:
            why_not = await await_continue(context, context.report.redactor.text(request))
    if blocked:
        raise NotHealed(f"the person went on to a later step, whose write ({blocked[-1]}) was held back")
    if why_not:
        raise NotHealed(why_not)
    shown = recorded.compiled().recipe
    if unrepeatable := next((step for step in shown.steps if isinstance(step, Manual)), None):
        context.report.warn(f"{unrepeatable.value} cannot be replayed, so the healed recipe leaves it to a person.")
    return shown


async def await_continue(context: StepContext, request: str) -> str:
    """Returns "" when the person has pressed Continue, and otherwise what happened."""
    tabs, seconds = context.tab.group, context.options.takeover_timeout
    answers: list[str] = []

    def hear(event: events.TabEvent) -> None:
        if answer := takeover.answer_in(event):
            answers.append(answer)
        elif isinstance(event, events.DocumentReady) and event.frame.parent is None:
            takeover.show(event.frame, request)

    await tabs.add_scripts(scripts.TAKEOVER)
    unsubscribe = tabs.subscribe(hear)
    try:
        for page in tabs.open_pages:
            takeover.show(page.main, request)
        context.tab.page.bring_to_front()
        await tabs.until(lambda: answers or not tabs.open_pages, seconds)
    finally:
        unsubscribe()
        for page in tabs.open_pages:
            takeover.hide(page.main)
    if answers:
        return "" if answers[0] == "continue" else "the person gave up"
    return f"nobody took over within {seconds:g} s" if tabs.open_pages else "the person closed the window"


def _no_later_commit(context: StepContext) -> Rule:
    """Fails the writes of later steps. The run would send them again, or else have to guess where to go on."""
    scope, own = context.scope, context.demonstrated
    steps = list(scope.recipe.all_steps())
    after = steps[next((n for n, step in enumerate(steps) if step.id == context.step.id), len(steps)) + 1 :]
    later = [shown for step in after if step.commit for shown in demonstrated_writes(step)]

    def rule(write: Write) -> Allow | Block:
        if mine := next((shown for shown in own if scope.fits(shown, write)), None):
            own.remove(mine)
            return Allow()
        return Block() if any(scope.fits(shown, write) for shown in later) else Allow()

    return rule


async def _did_the_step(broken: BrokenStep, repair: Repair) -> bool:
    """Otherwise they only cleared the way to it."""
    step, scope = broken.step, broken.context.scope
    if broken.has_written and repair.steps:
        return True
    if not repair.steps or step.commit:
        return False
    with contextlib.suppress(BrowserError):
        candidates = await describe.candidates(broken.context.frame, matching.query_for(step, scope.values, True))
        found = matching.match(step, candidates, scope.values, "plain", scope.demonstrated)
        aimed = (
            done for done in repair.steps if isinstance(done, TargetedStep) and done.has_target and not done.output
        )
        used = [matching.match(done, candidates, scope.values) for done in aimed]
        if isinstance(found, matching.Match):
            return any(isinstance(other, matching.Match) and other.ref == found.ref for other in used)
    return True


async def _take_it_again(broken: BrokenStep, repair: Repair) -> Repair:
    context = broken.context
    if broken.has_written:
        raise NotHealed("the page wrote something while it was the person's, so the step is not repeated")
    context.commit.withdraw(has_reached=True)
    try:
        await try_again(context)
    except STILL_BROKEN as failure:
        raise NotHealed(f"after the person's turn the step still fails ({failure})") from None
    context.result.found_by = "person"
    return attrs.evolve(repair, steps=(*repair.steps, attrs.evolve(context.step, drifted="")))
