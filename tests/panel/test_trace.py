"""A trace as the panel serves it. With PANEL_PICTURES set to a folder, a picture is saved there."""

import os
from pathlib import Path

import pytest

from cdp_replay import RunError, replay
from cdp_replay.recipe.files import parse_recipe
from tests.support.hands import eventually
from tests.support.site import Response
from tests.support.viewer import snapshots_in

SHEET = "h1 { color: rgb(0, 90, 160); font-family: sans-serif } .later { display: none } .bad { background: pink }"
CLAIM = """<!doctype html><link rel=stylesheet href=/claim.css><h1>Claim</h1><p class=later>Saved successfully</p>
<p class=bad>The amount is missing</p><iframe src=/help></iframe>"""


@pytest.mark.parametrize("place", ["in_the_panel", "in_its_own_tab"])
async def test_a_snapshot_has_its_styles_and_hides_what_the_page_hid(person, client, browser, site, place):
    site.route("/claim.css", lambda _: Response(SHEET, headers={"Content-Type": "text/css"}))
    site.page("/help", "<link rel=stylesheet href=/claim.css><p class=later>Thank you</p><p>Ask finance</p>")
    steps = f"[{{action: navigate, url: '{site.page('/claim', CLAIM)}'}}, {{action: click, label: Print}}]"
    with pytest.raises(RunError) as failed:
        await replay(parse_recipe(f"steps: {steps}"), browser=browser, step_timeout=1)
    run = f"/runs/{failed.value.result.run_id}"
    if place == "in_the_panel":
        await person.visit(run)
    else:
        await person.page.navigate(f"http://127.0.0.1:{client.port}/api{run}/trace?token={client.token}")

    async def find_viewer():
        return next((frame for frame in person.page.frames.values() if "/trace" in frame.url), None)

    viewer = await eventually(find_viewer, "the viewer")
    [shown] = await snapshots_in(viewer)
    [framed] = await snapshots_in(shown)
    if folder := os.environ.get("PANEL_PICTURES"):
        await person.picture(Path(folder) / f"trace_{place}.png")
    assert await shown.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(0, 90, 160)"
    assert (await shown.evaluate("document.body.innerText")).split() == ["Claim", "The", "amount", "is", "missing"]
    assert await framed.evaluate("document.body.innerText") == "Ask finance"
    assert await viewer.evaluate("origin") == "null"
