"""A destructive item of a list parameter is one effect, whatever else the list holds."""

import time

import pytest
from attrs import evolve

from cdp_replay import replay
from cdp_replay.effects.reruns import ALREADY_DONE_SECONDS
from cdp_replay.errors import RunError, StoreError
from cdp_replay.recipe.model import Param, Recipe, Step
from cdp_replay.store.effect_keys import effect_key
from cdp_replay.store.ledger import Ledger
from tests.support.shop import Shop
from tests.support.site import Response

BODY = (Step(action="click", id="pay", destructive=True), Step(action="call", id="sub", recipe="sub.yaml"))
RECIPE = Recipe(
    id="pay",
    params=(Param(name="invoices"), Param(name="month")),
    steps=(Step(action="for_each", id="each", items="invoices", steps=BODY), evolve(BODY[0], id="fee")),
)


def key(invoices, month="May", **more):
    return effect_key(RECIPE, {"invoices": invoices, "month": month}, **more)


def claim(key, run_id="2", *, later=0, again=False):
    return Ledger(clock=lambda: time.time() + later).claim(key, recipe="pay", run_id=run_id, again=again)


def pay(held, step_id="pay", outcome="done"):
    held.intend(step_id, "A", destructive=True)
    held.settle(step_id, "A", outcome)


def paying_each(shop):
    recipe = shop.recipe(destructive=True)
    loop = Step(action="for_each", items="buyers", item="buyer", steps=recipe.steps)
    return evolve(recipe, params=(Param(name="buyers"),), steps=(loop,))


async def test_a_longer_list_pays_only_what_is_new(site, browser):
    shop = Shop(site)
    for buyers in ("Ana\nBen", "Ben\nAna\nCy"):
        await replay(paying_each(shop), {"buyers": buyers}, browser=browser, yes=True)
    assert shop.orders == ["Ana", "Ben", "Cy"]


async def test_an_unknown_item_stops_another_list_until_it_is_resolved(site, browser):
    shop = Shop(site)
    shop.fates = [(True, Response("", 502))]
    with pytest.raises(RunError):
        await replay(paying_each(shop), {"buyers": "Ana"}, browser=browser, yes=True)
    with pytest.raises(RunError, match="effect 1 is unknown"):
        await replay(paying_each(shop), {"buyers": "Ben\nAna\nCy"}, browser=browser, yes=True)
    Ledger().resolve(1, happened=True)
    await replay(paying_each(shop), {"buyers": "Ben\nAna\nCy"}, browser=browser, yes=True, resume=True)
    assert shop.orders == ["Ana", "Ben", "Cy"]


@pytest.mark.parametrize(("step_id", "is_done"), [("pay", True), ("sub/pay", True), ("fee", False)])
async def test_only_steps_inside_the_loop_are_known_without_the_list(step_id, is_done):
    async with claim(key("A"), "1") as first:
        pay(first, step_id)
    async with claim(key("A\nB")) as second:
        assert (second.earlier, bool(second.done_recently(step_id, "A"))) == (None, is_done)


@pytest.mark.parametrize(
    ("outcome", "inputs", "run"),
    [
        ("failed", {}, {}),
        ("done", {"month": "June"}, {}),
        ("done", {"account": "ben"}, {}),
        ("done", {"occurrence": 1}, {}),
        ("done", {}, {"again": True}),
        ("done", {}, {"later": ALREADY_DONE_SECONDS + 1}),
    ],
)
async def test_an_item_that_is_another_effect_is_sent(outcome, inputs, run):
    async with claim(key("A"), "1") as first:
        pay(first, outcome=outcome)
    async with claim(key("A\nB", **inputs), **run) as second:
        assert second.done_recently("pay", "A") is None
        pay(second)


async def test_of_two_lists_that_run_together_one_sends_the_item():
    async with claim(key("A"), "1") as first, claim(key("A\nB")) as second:
        assert first.done_recently("pay", "A") is second.done_recently("pay", "A") is None
        pay(first)
        with pytest.raises(StoreError, match="not sent again"):
            pay(second)


async def test_an_entry_without_a_scope_still_stops_the_same_list():
    async with claim("a51d81e5eeb1891fbc5798a359c22cde", "1") as first:
        pay(first)
    async with claim(key("A")) as second:
        assert second.done_recently("pay", "A")
