"""A program as a user writes it. tests/test_typing.py runs it, and has mypy check it."""

from typing import assert_type

import trio

import cdp_replay
from cdp_replay.cdp.domains import performance, runtime


async def answer(route: cdp_replay.Route) -> None:
    await route.fulfill(body="0.30")


async def main(url: str) -> None:
    async with cdp_replay.launch() as browser, browser.new_page() as page:
        await page.route("**/rate", answer)
        await page.goto(url)
        await page.get_by_role("button", name="Meals").click()
        await page.get_by_placeholder("Reason").fill("Soup")
        result = await cdp_replay.replay("expense.yaml", {"memo": "Taxi"}, page=page, step_timeout=60)
        print(await page.locator(".receipt-link").inner_text(), await page.evaluate("document.title"))
        assert_type(result, cdp_replay.Result)

        async with page.expect_popup() as info:
            await page.locator(".receipt-link").click()
        popup = assert_type(await info.value, cdp_replay.Page)
        assert await popup.opener() is page

        await page.cdp.send(performance.enable())
        metrics = assert_type((await page.cdp.send(performance.get_metrics()))["metrics"], list[performance.Metric])
        assert "Nodes" in [metric["name"] for metric in metrics]
        async with page.cdp.listen(runtime.CONSOLE_API_CALLED) as events:
            await page.cdp.call("Runtime.evaluate", {"expression": "console.log(1); console.log(2)"})
            await page.close()
            said = [assert_type(event["args"][0], runtime.RemoteObject)["value"] async for event in events]
        assert said == [1, 2]


def run(url: str) -> None:
    trio.run(main, url)


async def mistakes(browser: cdp_replay.Browser, page: cdp_replay.Page) -> None:
    """Never run. Strict mypy fails on an `ignore` that is not needed."""
    options: cdp_replay.ReplayArguments = {"heal": "off"}
    await cdp_replay.replay("a.yaml", browser=browser, **options)
    await cdp_replay.replay("a.yaml", step_timout=3)  # type: ignore[call-arg]
    await cdp_replay.replay("a.yaml", step_timeout="3")  # type: ignore[arg-type]
    await cdp_replay.batch("a.yaml", "rows.csv", "out.csv", job=2)  # type: ignore[call-arg]
    await cdp_replay.batch("a.yaml", "rows.csv", "out.csv", date_order="ymd")  # type: ignore[arg-type]
    cdp_replay.launch(headles=False)  # type: ignore[call-arg]
    cdp_replay.Recorder(browser, page=page, evidense=False)  # type: ignore[call-arg]
    cdp_replay.Backend(browser, dry_run=True)  # type: ignore[call-arg]
    await page.locator("a").clik()  # type: ignore[attr-defined]
    await page.cdp.send(performance.get_metric())  # type: ignore[attr-defined]
    (await page.cdp.send(performance.get_metrics()))["metric"]  # type: ignore[typeddict-item]
