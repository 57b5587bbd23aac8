"""A run that passes does not wait for what never comes. Its time-outs here are longer than a test may take."""

import pytest
import trio
from attrs import evolve

from cdp_replay.recipe.parts import Request, Verify
from cdp_replay.recipe.steps import Click, Type
from tests.support.site import Response

SCRIPT = {"Content-Type": "text/javascript"}
SAVE = "<script src=/site.js></script><button id=save onclick=\"effect('saved')\">Save</button>"


@pytest.fixture
def promptly(play):
    async def run(recipe, params=None):
        with trio.fail_after(40):
            return await play(recipe, params, step_timeout=300, navigation_timeout=300)

    return run


async def test_a_shared_workers_script_is_not_waited_for(site, demonstrate, promptly):
    for name in ("app.a9e3e9a4", "events.b7d1c2e5"):
        site.route(f"/js/{name}.js", lambda request: Response("", headers=SCRIPT))
    site.page("/", f"{SAVE}<script>new SharedWorker('/js/events.b7d1c2e5.js'); import('/js/app.a9e3e9a4.js')</script>")
    recipe = await demonstrate("/", lambda person: person.click("#save"))
    opening = evolve(recipe.steps[0], verify=Verify(requests=(Request(url="/js/{id}", optional=True),)))
    await promptly(evolve(recipe, steps=(opening, *recipe.steps[1:])))
    assert site.effects == ["saved"]


async def test_signs_that_the_demonstration_showed_are_not_waited_out(site, demonstrate, promptly):
    site.page("/", f"<div class=is-loading aria-busy=true><x-panel>{SAVE}</x-panel></div>")
    recipe = await demonstrate("/", lambda person: person.click("#save"))
    assert recipe.steps[1].target.despite == ("not_defined x-panel", "marked_busy div", "busy_container is-loading")
    assert (await promptly(recipe)).warnings == []
    assert site.effects == ["saved"]


async def test_a_wrapper_that_only_carries_styles_needs_no_definition(site, promptly):
    url = site.page("/", f"<x-styles style='display: contents'>{SAVE}</x-styles>")
    await promptly(f"steps: [{{action: navigate, url: '{url}'}}, {{action: click, selector: '#save'}}]")
    assert site.effects == ["saved"]


async def test_icons_are_no_checks_and_a_read_that_is_not_needed_is_not_waited_out(site, demonstrate, promptly):
    site.route("/icons/open", lambda request: Response("<svg/>", headers={"Content-Type": "image/svg+xml"}))
    for path in ("/rows", "/lib/types.d.ts"):
        site.page(path, "rows")
    reads = "REPLAY || ['/icons/open', '/lib/types.d.ts', '/rows'].map((url) => fetch(url))"
    site.page("/", f"""{SAVE}<button id=open onclick="{reads}; this.after('Open now')">Open</button>""")

    async def act(person):
        await person.click("#open")
        await site.wait_for_request("/rows")
        await person.click("#save")

    recipe = await demonstrate("/", act)
    assert {request.url for request in recipe.steps[1].verify.requests} == {"/rows"}
    await promptly(recipe)
    assert site.effects == ["saved"]


async def test_the_click_that_opens_a_field_is_part_of_its_typing(site, demonstrate, promptly):
    site.page(
        "/",
        """<script src=/site.js></script>
        <label>Town <input id=town readonly onclick="this.readOnly = false"></label>
        <button id=save onclick="effect(town.value)">Save</button>""",
    )

    async def act(person):
        await person.type("#town", "Leeds")
        await person.click("#save")

    recipe = await demonstrate("/", act)
    assert [type(step) for step in recipe.steps[1:]] == [Type, Click]
    await promptly(recipe, {"town": "York"})
    assert site.effects == ["York"]
