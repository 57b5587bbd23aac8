"""Record one expense, replay the recipe for another, and look at what the site stored."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import attrs

from cdp_replay.browser.browser import Browser
from cdp_replay.demo.person import Person
from cdp_replay.demo.site import serve_expenses
from cdp_replay.errors import CdpReplayError
from cdp_replay.player.replay import replay
from cdp_replay.recipe.plan import plan_lines
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.result import Progress, Result

DEMONSTRATED = {"merchant": "Corner Bakery", "amount": "12.40"}
REPLAYED = {"merchant": "Café Zürich", "amount": "64.50"}


@attrs.frozen
class Story:
    recipe: str
    result: Result
    stored: list[dict[str, str]]


async def demonstrate(person: Person) -> None:
    await person.click("a[href='/expenses/new']")
    await person.type("[name=merchant]", DEMONSTRATED["merchant"])
    await person.type("[name=amount]", DEMONSTRATED["amount"])
    await person.click("[name=billable]")
    await person.click("form button")
    await person.see("Expense saved")


async def tell_story(browser: Browser, path: Path, tell: Callable[[str], object]) -> Story:
    """Saves the recipe at `path`, and narrates through `tell`."""

    def show(progress: Progress) -> None:
        if progress.kind == "started":
            tell(f"  [{progress.step.number}/{progress.total}] {progress.step.intent}")

    with serve_expenses() as site:
        tell(f"1. Recording a scripted demonstration at {site.url}")
        async with Recorder(browser, site.url, name="expense") as recorder:
            await demonstrate(Person(recorder.page))
        recorder.save(path)
        text = path.read_text(encoding="utf-8")
        tell(f"\n2. The recipe\n\n{text}")
        tell("\n".join(["3. Its run plan\n", *plan_lines(recorder.recipe)]))
        tell("\n4. Replaying with " + ", ".join(f"{name}={value!r}" for name, value in REPLAYED.items()))
        result = await replay(path, REPLAYED, browser=browser, on_progress=show)
        tell(f"  Done in {result.seconds:.2f} s.")
    if site.expenses != [{**values, "billable": "yes"} for values in (DEMONSTRATED, REPLAYED)]:
        raise CdpReplayError(f"The demo's site stored {site.expenses}, which is not what was entered.")
    return Story(text, result, site.expenses)
