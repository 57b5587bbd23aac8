"""`cdp_replay.aio` and `cdp_replay.sync`."""

import asyncio
import signal
import subprocess
import sys
import threading

import pytest
import trio

from cdp_replay import BrowserError, OutcomeUnknown, StaleRef, UsageError, aio, sync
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
