"""What a person does with the browser rather than with the page."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import urljoin

import trio

from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.player import checks, finding, gesture
from cdp_replay.player.stop import CheckFailed, Stop
from cdp_replay.recipe import addresses
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn


async def navigate(turn: Turn) -> None:
    run = turn.run
    url = urljoin(run.home, turn.fill(turn.step.url, "url"))
    if not url.startswith(("http://", "https://", "file://", "about:blank")):
        raise Stop(f"{url} is not a web address", suspect="compile", advice="Begin it with https://.")
    run.origins.add(addresses.origin_of(url))
    if not run.living_page().gone:
        run.page = run.living_page()
    else:
        run.page = await run.tabs.open()
    turn.frame = run.page.main
    await gesture.honour_marks(turn)
    run.begin_input(turn)
    with trio.move_on_after(run.options.navigation_timeout) as waiting:
        await run.page.navigate(url)
    if waiting.cancelled_caught:
        run.page.cdp.send(page_domain.stop_loading())
        raise Stop(
            f"{url} did not answer in {run.options.navigation_timeout:g} s",
            suspect="server",
            advice="Wait, then replay again.",
        )
    await _arrived(turn)


async def back(turn: Turn) -> None:
    await _go(turn, -1)


async def forward(turn: Turn) -> None:
    await _go(turn, 1)


async def reload(turn: Turn) -> None:
    await _settle(turn)
    if turn.run.traffic.is_post(turn.run.page.main):
        raise Stop("reloading this page would send its form again", suspect="compile", advice="Use a navigate step.")
    await gesture.honour_marks(turn)
    turn.run.begin_input(turn)
    await turn.run.page.cdp.send(page_domain.reload())
    await _await_move(turn)


async def close_tab(turn: Turn) -> None:
    run = turn.run
    await gesture.honour_marks(turn)
    run.begin_input(turn)
    # A popup that may have closed by its own timer in the demonstration gets the time to do so again.
    if not await turn.until(lambda: run.page.gone, (turn.step.timeout_ms or 0) / 1000):
        await run.page.close()
    run.page = run.living_page()
    turn.result.page_changed = Fact(True, "the tab closed")
    await _arrived(turn)


async def _go(turn: Turn, offset: int) -> None:
    await _settle(turn)
    await gesture.honour_marks(turn)
    turn.run.begin_input(turn)
    if not await turn.run.page.go(offset):
        raise Stop(f"there is no page to go {turn.step.action} to", suspect="compile")
    await _await_move(turn)


async def _settle(turn: Turn) -> None:
    """Just after a document arrives, the browser refuses commands about its history."""
    await finding.arrive(turn)
    page = turn.run.page
    await turn.until(lambda: page.main.loaded or page.gone, turn.seconds / 2)


async def _await_move(turn: Turn) -> None:
    if not await turn.until(lambda: turn.activity.navigations, turn.run.options.navigation_timeout):
        raise CheckFailed("the page did not change", seen=[turn.run.page.url])
    await _arrived(turn)


async def _arrived(turn: Turn) -> None:
    turn.result.input_reached = Fact(True, "the browser took the command")
    await checks.verify(turn)
