"""A program as a user writes it. tests/test_typing.py runs it, and has mypy check it."""

from typing import assert_type

import cdp_replay
from cdp_replay import sync
from cdp_replay.cdp.domains import performance, runtime


def answer(route: sync.Route) -> None:
    route.fulfill(body="0.30")


def run(url: str) -> None:
    with sync.launch() as browser, browser.new_page() as page:
        page.route("**/rate", answer)
        page.goto(url)
        page.get_by_role("button", name="Meals").click()
        page.get_by_placeholder("Reason").fill("Soup")
        result = sync.replay("expense.yaml", {"memo": "Taxi"}, page=page, step_timeout=60)
        print(page.locator(".receipt-link").inner_text(), page.evaluate("document.title"))
        assert_type(result, cdp_replay.Result)

        with page.expect_popup() as info:
            page.locator(".receipt-link").click()
        popup = assert_type(info.value, sync.Page)
        assert popup.opener() is page

        page.cdp.send(performance.enable())
        metrics = assert_type(page.cdp.send(performance.get_metrics())["metrics"], list[performance.Metric])
        assert "Nodes" in [metric["name"] for metric in metrics]
        with page.cdp.listen(runtime.CONSOLE_API_CALLED) as events:
            page.cdp.call("Runtime.evaluate", {"expression": "console.log(1); console.log(2)"})
            page.close()
            said = [assert_type(event["args"][0], runtime.RemoteObject)["value"] for event in events]
        assert said == [1, 2]


def mistakes(browser: sync.Browser, page: sync.Page) -> None:
    """Never run. Strict mypy fails on an `ignore` that is not needed."""
    options: cdp_replay.ReplayArguments = {"heal": "off"}
    sync.replay("a.yaml", browser=browser, **options)
    sync.replay("a.yaml", step_timout=3)  # type: ignore[call-arg]
    sync.replay("a.yaml", step_timeout="3")  # type: ignore[arg-type]
    sync.batch("a.yaml", "rows.csv", "out.csv", job=2)  # type: ignore[call-arg]
    sync.batch("a.yaml", "rows.csv", "out.csv", date_order="ymd")  # type: ignore[arg-type]
    sync.launch(headles=False)  # type: ignore[call-arg]
    sync.Recorder(browser, page=page, evidense=False)  # type: ignore[call-arg]
    sync.Backend(browser, dry_run=True)  # type: ignore[call-arg]
    page.locator("a").clik()  # type: ignore[attr-defined]
    page.cdp.send(performance.get_metric())  # type: ignore[attr-defined]
    page.cdp.send(performance.get_metrics())["metric"]  # type: ignore[typeddict-item]
    with sync.Backend(browser) as backend:
        assert_type(backend.navigate("/", reason="Look").effect_persisted.holds, bool | None)
        assert_type(sync.Toolbox(backend).call("browser_tabs").text, str)
        assert_type(backend.page.cdp, sync.CDPSession)
    with sync.Recorder(browser, page=page) as recorder:
        assert_type(recorder.recipe, cdp_replay.Recipe)
    assert_type(sync.launch().open().new_page(), sync.Page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.on("dialog", lambda dialog: dialog.acept())  # type: ignore[call-overload]
