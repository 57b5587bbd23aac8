"""A number is one input however a spreadsheet writes it, and its key is the one that 0.3.0 stored."""

import pytest
from attrs import evolve

from cdp_replay import batch
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.store.effect_keys import effect_key, released_key
from tests.support.shop import Shop

AMOUNT = Param(name="buyer", type="number", default="12,50")


def key(amount):
    return effect_key(Recipe(id="pay", params=(AMOUNT,), steps=()), {"buyer": amount})


@pytest.fixture
def shop(site):
    return Shop(site)


@pytest.fixture
def run(shop, tmp_path, browser):
    async def run_rows(*amounts, note="a"):
        (rows := tmp_path / "rows.csv").write_text("buyer;note\n" + "".join(f"{each};{note}\n" for each in amounts))
        recipe = evolve(shop.recipe(), params=(AMOUNT,))
        result = await batch(recipe, rows, tmp_path / "results.csv", browser=browser, jobs=1, evidence=False)
        return [row.status for row in result.rows]

    return run_rows


def test_zeros_after_a_decimal_comma_make_no_new_key_and_thousands_do():
    assert (key("64,50"), key("20,00")) == (key("64,5"), key("20"))
    assert (key("1,000"), key("1,250"), key("1.000")) == (key("1"), key("1,25"), key("1000"))
    assert len({key("1"), key("1,25"), key("1.000"), key("1.250")}) == 4


async def test_rows_that_are_saved_again_are_not_sent_again(shop, run):
    await run("64,50", "20,00")
    assert (await run("20", "64,5"), shop.attempts) == (["done", "done"], 2)


@pytest.mark.parametrize(
    ("amount", "released"),
    [
        ("20.00", "8e184400a7e1863364ca9c39292bfe5c"),
        ("64,50", "e67aed53dee962ba630b2488da0c1679"),
        ("-7,10", "8fa81da6ff53f60cb1b59a6be3855b2a"),
        ("1,250", "653b9651f5549ecaa640f290674c8171"),
        ("1,250.00", "569e22eabfc3e5ac64d96f8cda6a541a"),
        ("007.50", "b5c35b7c6044c87543d1d4e115842e39"),
        ("100,0", "c086f9182779c40d19b2468f293eb8bd"),
    ],
)
def test_a_key_is_what_released_ledgers_and_journals_hold(amount, released):
    assert released_key(Recipe(id="pay", params=(AMOUNT,), steps=()), {"buyer": amount}) == released
