"""The one demonstration in each shop. A script stands in for the person, who would use `cdp-replay record`."""

import contextlib

import attrs
import trio

import cdp_replay
from cdp_replay import matching
from cdp_replay.demo.person import Person
from cdp_replay.page import describe
from cdp_replay.recipe import edit
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.model import Step

PRODUCT = "Copper Kettle"

# By the shop's build: the search field, what is clicked after typing into it, and the price that then shows.
DEMONSTRATIONS = {
    "server": ("[name=q]", ["button", "a[href='/product/0']"], "dd.price"),
    "spa": ("input", ["form button", "h2 + button"], "strong"),
    "components": ("shop-finder >> input", ["shop-finder >> button"], "[itemprop=price]"),
}


async def record(browser, shop, path):
    field, clicks, price = DEMONSTRATIONS[shop.build]
    async with cdp_replay.Recorder(browser, shop.url, name=path.stem) as recorder:
        person = Person(recorder.page)
        await person.type(field, PRODUCT)
        for control in clicks:
            await person.click(control)
        step = Step(action="extract", intent="Read the price", bind="price", target=await picked(recorder.page, price))
        await recorder.settle()
        recorder.insert(step, output_type="money")
    edit.rename_param(recorder.recipe, recorder.recipe.params[0].name, "product").save(path)
    await browser.cdp.call("Target.closeTarget", {"targetId": recorder.page.id})


async def picked(page, selector):
    """What the toolbar's "Extract a value" makes of the element that a person points at."""
    query = matching.query_for(Step(action="extract", selector=f"{selector} >> nth=0"), {})
    with trio.fail_after(30):
        while True:
            with contextlib.suppress(cdp_replay.BrowserError):  # The page may still be arriving.
                if found := await describe.candidates(page.main, query):
                    target = target_from_json(await describe.by_ref(page.main, found[0]["ref"]) or {})
                    return attrs.evolve(target, name="", text="")
            await trio.sleep(0.02)
