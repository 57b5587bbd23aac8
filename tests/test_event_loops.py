"""`cdp_replay.aio` and `cdp_replay.sync`."""

import asyncio
import signal
import subprocess
import sys
import threading

import pytest
import trio

from cdp_replay import BrowserError, OutcomeUnknown, StaleRef, UsageError, aio, sync
from cdp_replay.bridge import callers
from cdp_replay.bridge.callers import AsyncioCaller, BlockingCaller
from tests.support.refs import ref
from tests.support.shop import Shop


@pytest.fixture(autouse=True)
def no_thread_is_left():
    yield
    assert not trio_threads()


def trio_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("trio-portal")]


def tabs_at(site, targets):
    return [target for target in targets["targetInfos"] if target["url"].startswith(site.url())]


def test_sync_works_inside_a_running_loop_and_calls_back_on_its_own_thread(site, browser_address):
    shop, threads = Shop(site), set()

    def note(_news):
        threads.add(threading.current_thread())
        return True

    async def notebook_cell():
        browser = sync.connect(browser_address).open()
        try:
            return sync.replay(shop.recipe(destructive=True), browser=browser, on_progress=note, confirm=note)
        finally:
            browser.close()

    assert asyncio.run(notebook_cell()).status == "done"
    assert shop.orders == ["Ana"] and threads == {threading.current_thread()}


def test_aio_runs_replays_and_a_batch_side_by_side(site, browser_address, tmp_path):
    shop, loops = Shop(site), set()

    async def agree(_question):
        loops.add(asyncio.get_running_loop())
        await asyncio.sleep(0)
        return True

    async def main():
        async with aio.connect(browser_address) as browser:
            return await asyncio.gather(
                aio.replay(shop.recipe(destructive=True), browser=browser, isolated=True, confirm=agree),
                aio.batch(shop.recipe(), [{"buyer": "Bo"}], tmp_path / "results.csv", browser=browser),
            ), asyncio.get_running_loop()

    (one, many), loop = asyncio.run(main())
    assert (one.status, many.ok, sorted(shop.orders), loops) == ("done", True, ["Ana", "Bo"], {loop})


def test_cancelling_closes_the_tabs_first_and_leaves_the_write_unknown(site, browser_address):
    shop = Shop(site)
    shop.fates = [(True, site.stopping.wait)]

    async def main():
        async with aio.connect(browser_address) as browser:
            running = asyncio.create_task(aio.replay(shop.recipe(), browser=browser))
            while not shop.orders and not running.done():
                await asyncio.sleep(0.01)
            running.cancel()
            with pytest.raises(asyncio.CancelledError):
                await running
            assert not tabs_at(site, await browser.cdp.call("Target.getTargets"))
            with pytest.raises(OutcomeUnknown):
                await aio.replay(shop.recipe(), browser=browser)

    asyncio.run(main())
    assert shop.attempts == 1


def test_ctrl_c_passes_through_sync_after_the_clean_up(site, browser_address):
    shop = Shop(site)
    shop.fates = [(True, lambda: signal.raise_signal(signal.SIGINT) or site.stopping.wait())]
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with sync.connect(browser_address) as browser:
            with pytest.raises(KeyboardInterrupt):
                sync.replay(shop.recipe(), browser=browser)
            assert not tabs_at(site, browser.cdp.call("Target.getTargets"))
    finally:
        signal.signal(signal.SIGINT, previous)


def test_sync_has_the_backend_its_tools_and_raw_cdp(site, browser_address):
    with pytest.raises(ZeroDivisionError), sync.Backend(connect=browser_address, isolated=True) as backend:
        tools = sync.Toolbox(backend)
        page = tools.call("browser_navigate", {"url": site.url("/agent/desk.html"), "reason": "Open"})
        backend.type(ref(page, 'textbox "Who"'), "Ana", reason="Name")
        assert backend.press("Enter", reason="File").effect_persisted.holds
        assert backend.page.cdp.call("Runtime.evaluate", {"expression": "document.title"})["result"]["value"] == "Desk"
        with pytest.raises(StaleRef):
            backend.click("e999", reason="Miss")
        assert len(backend.recipe().steps) == 3 and tools.openai_tools()
        raise ZeroDivisionError("the host's own fault")
    assert "the host's own fault" in backend.result.failure.reason and backend.result.bundle


def test_aio_has_the_recorder(site, browser_address):
    async def main():
        changed = asyncio.Event()
        async with (
            aio.connect(browser_address) as browser,
            aio.Recorder(browser, site.page("/p", "<input aria-label=Note>"), on_change=changed.set) as recorder,
        ):
            waiting = asyncio.create_task(recorder.wait())
            await recorder.page.main.evaluate("document.querySelector('input').focus()")
            await recorder.page.cdp.call("Input.insertText", {"text": "Hello"})
            await changed.wait()
            recorder.stop()
            await waiting
            await recorder.page.close()
        return recorder.recipe

    assert [(param.name, param.default) for param in asyncio.run(main()).params] == [("note", "Hello")]


def test_what_cannot_open_raises_our_own_error(tmp_path):
    with pytest.raises((BrowserError, UsageError), match="no-browser"), sync.launch(executable=tmp_path / "no-browser"):
        pass
    with pytest.raises(UsageError, match="not open"):
        sync.launch().cdp  # noqa: B018


def test_one_thread_serves_all_that_is_open(browser_address):
    with sync.connect(browser_address), sync.connect(browser_address):
        assert len(trio_threads()) == 1


async def test_sync_works_inside_a_trio_task(browser_address):
    with sync.connect(browser_address) as browser:
        assert "targetInfos" in browser.cdp.call("Target.getTargets")


def test_what_was_never_closed_does_not_keep_python_from_exiting(browser_address):
    program = f"from cdp_replay import sync; browser = sync.connect({browser_address!r}).open()"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_an_exit_in_one_call_ends_no_other_callers_work(browser_address):
    async def leave():
        raise SystemExit(5)

    with sync.connect(browser_address) as browser:
        with pytest.raises(SystemExit):
            BlockingCaller().run(leave)
        assert "targetInfos" in browser.cdp.call("Target.getTargets")


def test_cancelling_again_does_not_cut_the_clean_up_short():
    began, cleaning, may_end, ended = (threading.Event() for _ in range(4))

    async def work():
        try:
            began.set()
            await trio.sleep_forever()
        finally:
            cleaning.set()
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(may_end.wait)
            ended.set()

    async def main():
        running = asyncio.create_task(AsyncioCaller().run(work))
        for reached in (began, cleaning):
            await asyncio.to_thread(reached.wait)
            running.cancel()
        await AsyncioCaller().run(trio.lowlevel.checkpoint)
        was_waiting = not running.done()
        may_end.set()
        with pytest.raises(asyncio.CancelledError):
            await running
        assert was_waiting and ended.is_set()

    asyncio.run(main())


FETCH = "(count) => Promise.all([...Array(count).keys()].map((n) => fetch(`/n/${n}`).then((got) => got.text())))"


def test_sync_handlers_run_on_their_own_thread_and_may_call_back_into_the_page(site, browser_address):
    threads, said = set(), []

    def answer(route, request):
        threads.add(threading.current_thread())
        number = request.url.rpartition("/")[2]
        # The first waits for a request that only another handler can answer.
        route.fulfill(body=page.evaluate("fetch('/n/x').then((got) => got.text())") if number == "0" else number)

    with sync.connect(browser_address) as browser, browser.new_page(isolated=True) as page:
        page.goto(site.page("/p", "<p>Hello"))
        page.route("**/n/*", answer)
        assert page.evaluate(FETCH, 3) == ["x", "1", "2"]
        page.unroute("**/n/*", answer)
        assert page.evaluate("fetch('/n/1').then((got) => got.status)") == 404
        page.on("dialog", lambda dialog: dialog.accept(dialog.message.upper()))
        page.on("console", said.append)
        assert page.evaluate("console.log('asking'), prompt('ana')") == "ANA"
        page.remove_listener("console", said.append)
        page.evaluate("console.log('unheard')")
        assert [str(message) for message in said] == ["asking"] and isinstance(said[0], sync.ConsoleMessage)
        assert page.frames == [page.main_frame] and page.context.pages[0] is page
        assert page.locator("body").filter(has=page.get_by_text("Hello")).count() == 1
    assert threads == {threading.current_thread()}


def test_a_flood_of_callbacks_that_each_wait_does_not_overflow_the_stack(monkeypatch):
    monkeypatch.setattr(callers, "_TURN_SECONDS", 0)
    caller, answers = BlockingCaller(), []

    async def flood():
        for asked in [callers.ask(caller, lambda: caller.run(trio.lowlevel.checkpoint)) for _ in range(400)]:
            answers.append(await asked)

    caller.run(flood)
    assert len(answers) == 400


def test_what_a_sync_handler_raises_is_raised_by_the_call_and_its_request_stays_unsent(site, browser_address):
    faults = [ZeroDivisionError(), KeyboardInterrupt()]

    def fail(_route):
        raise faults.pop(0)

    async def for_asyncio(_route):
        pass

    url = site.url("/effect")
    with pytest.raises(KeyboardInterrupt), sync.connect(browser_address) as browser:
        with browser.new_page(isolated=True) as page:
            page.route("**/effect", fail)
            with pytest.raises(ZeroDivisionError):
                page.goto(url)
        with browser.new_page(isolated=True) as page:
            page.route("**/effect", for_asyncio)
            with pytest.raises(UsageError, match="plain functions"):
                page.goto(url)
        browser.new_context(isolated=True).new_page().context.route("**/effect", fail)
        browser.contexts[0].pages[0].goto(url)
    assert not faults and not site.requests


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError])
def test_a_sync_block_that_is_broken_off_does_not_wait_for_its_event(browser_address, error):
    with sync.connect(browser_address) as browser, browser.new_page(isolated=True) as page:
        with pytest.raises(error), page.expect_download(timeout=0):
            raise error
        assert page.evaluate("1 + 1") == 2


def test_aio_handlers_run_on_the_loop_and_a_wait_can_be_cancelled(site, browser_address):
    async def main():
        loops, asked = set(), asyncio.Event()

        async def answer(route):
            loops.add(asyncio.get_running_loop())
            await route.fulfill(body=await page.title())

        async def wait_in_vain():
            async with page.expect_console_message(lambda _: asked.set(), timeout=0):
                await page.evaluate("console.log(1)")

        async with aio.connect(browser_address) as browser:
            page = await browser.new_page(isolated=True)
            await page.goto(site.page("/p", "<title>Hello</title>"))
            await page.route("**/n/*", answer)
            assert await page.evaluate(FETCH, 2) == ["Hello"] * 2 and loops == {asyncio.get_running_loop()}
            waiting = asyncio.create_task(wait_in_vain())
            await asked.wait()  # The predicate is asked as the block ends.
            waiting.cancel()
            with pytest.raises(asyncio.CancelledError):
                await waiting
            await page.route("**/n/*", lambda _: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                await page.goto(site.url("/n/0"))

    asyncio.run(main())


def test_an_event_is_not_lost_to_a_cancellation_that_comes_too_late(browser_address):
    async def main():
        async with aio.connect(browser_address) as browser, browser.new_page(isolated=True) as page:
            events = page.cdp.listen("Runtime.consoleAPICalled")
            await page.evaluate("console.log(1)")
            receiving = asyncio.create_task(events.receive())
            while events._target._events:  # Until the Trio thread has handed it over, which the loop hears later.
                await asyncio.sleep(0)
            receiving.cancel()
            with pytest.raises(asyncio.CancelledError):
                await receiving
            assert (await events.receive(timeout=0))["args"][0]["value"] == 1

    asyncio.run(main())


def test_importing_sync_brings_no_page_and_no_agent_until_they_are_named():
    program = """if True:
        import sys
        from cdp_replay import sync
        heavy = {"cdp_replay.page_api.page", "cdp_replay.agent.backend", "cdp_replay.recorder.recorder"}
        assert not heavy & sys.modules.keys()
        sync.Page, sync.Backend, sync.EventInfo[sync.Page]
        assert heavy <= sys.modules.keys()
    """
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr == ""
