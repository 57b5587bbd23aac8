"""A value reaches the server in the recipe's notation, whichever way it came in."""

import json

import pytest

from cdp_replay import Backend, RecipeError, Toolbox, batch, replay
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.store.recipes import stored_path
from cdp_replay.store.versions import save_text

FORM = """<script src="/site.js"></script><input id=amount><input id=day>
<button onclick="effect([amount.value, day.value])">Book</button>"""
BOOK = """
params: [{name: amount, type: number, default: "64,50"}, {name: day, type: date, default: 30.04.2031}]
steps:
  - {action: navigate, url: "URL"}
  - {action: type, selector: "#amount", value: "{{amount}}"}
  - {action: type, selector: "#day", value: "{{day}}"}
  - {action: click, selector: button}
"""
GIVEN = {"amount": 12.5, "day": "2031-05-02"}


def calling(amount):
    return parse_recipe(f"steps: [{{action: call, recipe: book, params: {{amount: '{amount}', day: '2031-05-02'}}}}]")


@pytest.fixture(autouse=True)
def book(site):
    save_text(stored_path("book"), BOOK.replace("URL", site.page("/", FORM)), "for a test")


@pytest.mark.parametrize("way", ["library", "command", "batch", "run_book", "recipe_replay", "call"])
async def test_every_entry_point_enters_the_same_text(way, site, browser, browser_address, cli, tmp_path):
    if way == "library":
        await replay("book", GIVEN, browser=browser)
    elif way == "command":
        cli(
            "replay",
            "book",
            "--connect",
            browser_address,
            *(f"--param={name}={value}" for name, value in GIVEN.items()),
        )
    elif way == "batch":
        (tmp_path / "rows.jsonl").write_text(json.dumps(GIVEN))
        await batch("book", tmp_path / "rows.jsonl", tmp_path / "results.csv", browser=browser)
    elif way == "call":
        await replay(calling("12.5"), browser=browser)
    else:
        async with Backend(browser) as backend:
            await Toolbox(backend).call(way, GIVEN if way == "run_book" else {"name": "book", "params": GIVEN})
    assert site.effects == [["12,5", "02.05.2031"]]


async def test_a_call_with_an_unclear_value_is_refused_before_the_first_step(site):
    with pytest.raises(RecipeError, match="fraction or thousands"):
        await replay(calling("1.250"))
    assert site.requests == []
