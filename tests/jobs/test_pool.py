import gc
import os
import signal
import weakref
from collections import Counter
from types import FunctionType

import pytest

from cdp_replay import BrowserError, batch
from cdp_replay.jobs import pool as pool_module
from cdp_replay.jobs.pool import open_pool


@pytest.fixture(autouse=True)
def tidy_often(monkeypatch):
    monkeypatch.setattr(pool_module, "_RUNS_BETWEEN_TIDYING", 1)
    monkeypatch.setattr(pool_module, "_BYTES_PER_BROWSER", 0)


async def process_of(browser):
    processes = await browser.cdp.call("SystemInfo.getProcessInfo", {})
    return next(each["id"] for each in processes["processInfo"] if each["type"] == "browser")


async def load(pool, url):
    """Gives the id of the page's request."""
    async with pool.lend() as browser, browser.tabs(isolated=True) as tabs:
        seen = []
        tabs.subscribe(seen.append)
        await tabs.open(url)
        await tabs.until(lambda: not tabs.network.in_flight)
        return next(event.exchange.id for event in seen if hasattr(event, "exchange"))


async def kept_body(pool, request_id):
    async with (await pool.browser()).tabs(isolated=True) as tabs:
        page = await tabs.open()
        return (await page.cdp.call("Network.getResponseBody", {"requestId": request_id}))["body"]


async def test_the_browser_drops_the_bodies_of_runs_that_have_ended_once_they_are_many(site, monkeypatch):
    monkeypatch.setattr(pool_module, "_BYTES_PER_BROWSER", 50_000)
    async with open_pool(None, headless=True) as pool:
        request_id = await load(pool, site.page("/statement", "<p>the first row's</p>"))
        await pool.tidy()
        assert "the first row's" in await kept_body(pool, request_id)
        await load(pool, site.page("/long", "x" * 50_000))
        await pool.tidy()
        with pytest.raises(BrowserError, match="No resource"):
            await kept_body(pool, request_id)


async def test_what_ended_runs_left_in_our_own_memory_is_freed():
    async with open_pool(None, headless=True) as pool:
        async with pool.lend() as browser, browser.tabs(isolated=True) as tabs:
            page = weakref.ref(await tabs.open())
            gc.collect()  # What lives through a collection is looked at again only rarely.
        del browser, tabs
        await pool.tidy()
        assert page() is None


def our_objects():
    """How many of each of our classes and closures are alive."""
    gc.collect()
    kinds = Counter(each.__code__ if type(each) is FunctionType else type(each) for each in gc.get_objects())
    return Counter({kind: count for kind, count in kinds.items() if "cdp_replay" in repr(kind)})


async def test_a_row_that_has_ended_leaves_no_object_behind(register, browser, monkeypatch):
    monkeypatch.setattr(pool_module, "_RUNS_BETWEEN_TIDYING", 1000)
    names, first, alive = [f"row{number}" for number in range(12)], 2, []

    def count(progress):
        if progress.counts["done"] in (first, len(names)):
            alive.append(our_objects())

    assert (
        await batch(register.recipe, register.rows(*names), register.results, browser=browser, on_progress=count)
    ).ok
    before, after = alive
    assert before[pool_module.Pool]
    assert {kind: more for kind, more in (after - before).items() if more >= len(names) - first} == {}


async def test_a_run_that_does_not_end_keeps_its_browser_and_holds_up_no_other():
    async with open_pool(None, headless=True) as pool, pool.lend() as stuck:
        for _ in range(5):
            await pool.tidy()
            async with pool.lend() as other:
                assert other is stuck
        assert await process_of(stuck)


async def test_a_browser_that_dies_between_runs_is_started_again():
    async with open_pool(None, headless=True) as pool:
        async with pool.lend() as browser:
            process = await process_of(browser)
        os.kill(process, signal.SIGKILL)
        await browser.connection.closed_event.wait()
        assert await process_of(await pool.browser()) != process


async def test_rows_at_once_lose_nothing_to_a_change_of_browser(register, monkeypatch):
    browsers, browser_of = set(), pool_module.Pool.browser

    async def noted(self):
        browsers.add(browser := await browser_of(self))
        return browser

    monkeypatch.setattr(pool_module.Pool, "browser", noted)
    monkeypatch.setattr(pool_module, "_LULL_IN_RUNS", 1000)
    names = [f"row{number}" for number in range(8)]
    result = await batch(register.recipe, register.rows(*names), register.results, jobs=2)
    assert [row.outputs for row in result.rows] == [{"said": f"hello {name}"} for name in names]
    assert sorted(register.names) == names
    assert len(browsers) > 1
