"""Where a step may act: its tab, its page, its frame, and the origins that the recipe expects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from cdp_replay.browser.frame import Frame
from cdp_replay.player.stop import Stop
from cdp_replay.recipe import addresses, templates
from cdp_replay.recipe.model import Recipe

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn


class WrongPlace(Stop):
    """The tab is not where the step belongs, or its frame is not there."""


def home_of(recipe: Recipe, values: Mapping[str, str]) -> str:
    """The address against which the recipe's paths are read: its first."""
    url = next((step.url for step in recipe.all_steps() if step.action == "navigate"), "")
    return templates.fill(url, {**dict.fromkeys(templates.names_in(url), ""), **values}, "url")


def origins_of(recipe: Recipe, home: str) -> set[str]:
    named = [home, *recipe.origins, recipe.end_url]
    for step in recipe.all_steps():
        named += [step.page, step.verify.url if step.verify else ""]
    return {addresses.origin_of(address) for address in named} - {""}


def is_expected(origin: str, expected: set[str]) -> bool:
    """A site may add `www.` or move to HTTPS and still be itself."""
    scheme, _, host = origin.partition("://")
    hosts = {host, host.removeprefix("www."), f"www.{host}"}
    return any(f"{known}://{name}" in expected for known in {scheme, "http"} for name in hosts)


async def enter_tab(turn: Turn) -> None:
    run, number = turn.run, turn.step.tab
    if turn.step.action == "navigate" and number == len(run.tabs.pages) + 1:
        run.page = await run.tabs.open()  # The person opened this one; no page does.
    elif turn.step.action == "close_tab" and number and number <= len(run.tabs.pages):
        run.page = run.tabs.pages[number - 1]  # It may have closed itself this time.
    elif number is None or run.page.number == number:
        run.page = run.living_page()
    elif await turn.until(lambda: len(run.tabs.pages) >= number, turn.seconds) and not run.tabs.pages[number - 1].gone:
        run.page = run.tabs.pages[number - 1]
        run.page.bring_to_front()
    else:
        raise WrongPlace(
            f"tab {number} is not open", seen=[f"tab {page.number}: {page.url}" for page in run.tabs.open_pages]
        )
    turn.frame = run.page.main


async def frame_of(turn: Turn) -> Frame:
    """The step's frame, as things stand. Raises if the tab is elsewhere or the frame is not there."""
    frame = turn.run.page.main
    _check_origin(turn, frame)
    for selector in filter(None, map(str.strip, turn.fill(turn.step.frame, "selector").split(" >>> "))):
        refs = await frame.frame_refs(selector)
        child = await frame.child_at(refs[0]) if len(refs) == 1 else None
        if child is None:
            raise WrongPlace("its frame is not there", expected=f"one frame at {selector}", seen=[f"{len(refs)} found"])
        frame = child
        _check_origin(turn, frame)
    if turn.step.page and not any(_is_on_page(turn, url) for url in (turn.run.page.url, frame.url)):
        advice = "An earlier step led elsewhere. If the page has moved for good, change `page` on its steps."
        raise WrongPlace("the tab is on another page", expected=turn.step.page, seen=[turn.run.page.url], advice=advice)
    return frame


def _check_origin(turn: Turn, frame: Frame) -> None:
    origin = addresses.origin_of(frame.url)
    if frame.unreachable:
        raise WrongPlace(f"{frame.url} could not be loaded", suspect="server")
    if origin and not is_expected(origin, turn.run.origins):
        raise WrongPlace(
            f"the page is on {origin}, which the recipe does not expect",
            expected=", ".join(sorted(turn.run.origins)),
            advice="If that site is part of the task, add it to the recipe's `origins`.",
        )


def _is_on_page(turn: Turn, url: str) -> bool:
    return is_like(turn, turn.step.page, url)


def is_like(turn: Turn, pattern: str, url: str) -> bool:
    """Other inputs can lead to another item's page, so they excuse one segment after the first."""
    run = turn.run
    differences = addresses.differences(pattern, url, run.home, run.values)
    return differences == [] or (
        run.has_new_inputs and differences is not None and len(differences) == 1 and differences != [0]
    )
