"""What a person does with the browser rather than with the page."""

from __future__ import annotations

from urllib.parse import urljoin

import trio

from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.player.actions.registry import action
from cdp_replay.player.failure import CheckFailed, StepFailure
from cdp_replay.player.step import location
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.input import clear_if_marked
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe import addresses
from cdp_replay.recipe.steps import Back, CloseTab, Forward, Navigate, Reload
from cdp_replay.result import Fact


@action(Navigate)
async def navigate(context: StepContext, step: Navigate) -> None:
    tab, seconds = context.tab, context.options.navigation_timeout
    url = urljoin(context.scope.home, context.fill(step.url, "url"))
    if not url.startswith(("http://", "https://", "file://", "about:blank")):
        raise StepFailure("bad_step", f"{url} is not a web address", advice="Begin it with https://.")
    tab.expect([addresses.origin_of(url)])
    tab.leave_if_closed()
    if tab.page.gone:
        await tab.open()
    context.frame = tab.main
    await clear_if_marked(context)
    context.begin_input(opens_an_address=True)
    with trio.move_on_after(seconds) as waiting:
        await tab.page.navigate(url)
    if waiting.cancelled_caught:
        tab.page.cdp.send(page_domain.stop_loading())
        raise StepFailure("server_error", f"{url} did not answer in {seconds:g} s", advice="Wait, then replay again.")
    await _arrived(context)


@action(Back)
async def back(context: StepContext, step: Back) -> None:
    await _go(context, -1)


@action(Forward)
async def forward(context: StepContext, step: Forward) -> None:
    await _go(context, 1)


@action(Reload)
async def reload(context: StepContext, step: Reload) -> None:
    await _settle(context)
    if context.traffic.is_post(context.tab.main):
        raise StepFailure("bad_step", "reloading this page would send its form again", advice="Use a navigate step.")
    await clear_if_marked(context)
    context.begin_input()
    await context.tab.page.cdp.send(page_domain.reload())
    await _await_move(context)


@action(CloseTab)
async def close_tab(context: StepContext, step: CloseTab) -> None:
    page = context.tab.page
    await clear_if_marked(context)
    context.begin_input()
    # A popup that may have closed by its own timer in the demonstration gets the time to do so again.
    if not await context.until(lambda: page.gone, (step.timeout_ms or 0) / 1000):
        await page.close()
    context.tab.leave_if_closed()
    context.result.page_changed = Fact(True, "the tab closed")
    await _arrived(context)


async def _go(context: StepContext, offset: int) -> None:
    await _settle(context)
    await clear_if_marked(context)
    context.begin_input()
    if not await context.tab.page.go(offset):
        raise StepFailure("bad_step", f"there is no page to go {context.step.action} to")
    await _await_move(context)


async def _settle(context: StepContext) -> None:
    """Just after a document arrives, the browser refuses commands about its history."""
    await location.arrive(context)
    page = context.tab.page
    await context.until(lambda: page.main.loaded or page.gone, context.clock.seconds / 2)


async def _await_move(context: StepContext) -> None:
    if not await context.until(lambda: context.activity.navigations, context.options.navigation_timeout):
        raise CheckFailed("check_failed", "the page did not change", seen=[context.tab.page.url])
    await _arrived(context)


async def _arrived(context: StepContext) -> None:
    context.result.input_reached = Fact(True, "the browser took the command")
    await verify(context)
