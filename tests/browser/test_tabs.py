import gc
import threading
import weakref

import pytest
import trio

from cdp_replay import connect, launch
from cdp_replay.browser import events, real_input
from cdp_replay.browser.network import Network
from cdp_replay.browser.settings import Credentials, Settings
from cdp_replay.errors import TargetGone
from cdp_replay.page import scripts, storage
from tests.support.site import Response

BUTTON = "<button style='position: fixed; inset: 0; width: 100%' onclick=\"{}\">Go</button>"


async def opened(tabs, url):
    page = await tabs.open(url)
    await tabs.until(lambda: page.main.loaded)
    return page


async def tab_urls(browser):
    listed = await browser.cdp.call("Target.getTargets")
    return sorted(info["url"] for info in listed["targetInfos"] if info["type"] == "page")


@pytest.mark.parametrize("features", ["", "noopener"])
async def test_a_new_tab_is_watched_from_before_its_first_script(browser, site, features):
    site.page("/second", "<script src=/site.js></script><script>effect({ran: true})</script>")
    start = site.page("/first", BUTTON.format(f"open('/second', '_blank', '{features}')"))
    async with browser.tabs(scripts=scripts.BASE) as tabs:
        seen = []
        tabs.subscribe(seen.append)
        await real_input.click(await opened(tabs, start), (50, 50))
        assert await site.wait_for_effects(1) == [{"ran": True}]
        await tabs.until(lambda: len(tabs.pages) == 2 and tabs.pages[1].main.loaded)
        writes = [e.exchange for e in seen if isinstance(e, events.RequestStarted) and e.exchange.method == "POST"]
        assert [write.page.number for write in writes] == [2]
        assert tabs.pages[1].opener is tabs.pages[0]
        assert await tabs.pages[1].main.call("frames.matching", "script") != []


async def test_a_runs_blank_tab_gets_our_scripts_only_when_a_call_needs_them(browser, site):
    async with browser.tabs(scripts=scripts.BASE, settings=Settings(driven=True)) as tabs:
        blank, used = await tabs.open(), await tabs.open(site.page("/", "<p>Here"))
        await tabs.add_scripts(scripts.STORAGE)
        assert blank.main.world is None
        assert await blank.main.call("frames.matching", "p") == []
        assert await blank.main.call("storage.hasOwnProperty", "read")
        await tabs.until(lambda: used.main.loaded)
        assert await used.main.call("frames.matching", "p") != []


async def test_no_worker_or_frame_is_left_frozen(browser, site):
    script = {"Content-Type": "text/javascript"}
    post = "fetch('/effect', {method: 'POST', body: '%s'})"
    for name in ("dedicated", "shared", "service"):
        site.route(f"/{name}.js", lambda request, name=name: Response(post % name, headers=script))
    site.page("/inner", f"<script>{post % 'frame'}</script>")
    start = site.page(
        "/",
        f"""<iframe src="{site.other_url("/inner")}"></iframe><script>new Worker('/dedicated.js');
        new SharedWorker('/shared.js'); navigator.serviceWorker.register('/service.js')</script>""",
    )
    async with browser.tabs(isolated=True) as tabs:
        await tabs.open(start)
        assert sorted(await site.wait_for_effects(4)) == ["dedicated", "frame", "service", "shared"]


async def test_other_tabs_are_left_alone_and_ours_are_closed(browser, browser_address, site):
    theirs = site.page("/theirs", "<script src=/site.js></script><script>effect({ran: true})</script>")
    before = await tab_urls(browser)
    async with connect(browser_address) as other:
        async with browser.tabs() as tabs:
            await tabs.open(site.page("/ours", "Ours"))
            during = await other.cdp.call("Target.createTarget", {"url": theirs})
            await site.wait_for_effects(1)
            assert len(tabs.pages) == 1
        after = await other.cdp.call("Target.createTarget", {"url": theirs})
        await site.wait_for_effects(2)
        assert await tab_urls(browser) == sorted([*before, theirs, theirs])
        for created in (during, after):
            await other.cdp.call("Target.closeTarget", created)


async def test_a_tab_without_an_opener_goes_to_a_group_of_its_own_context(browser, site):
    site.page("/next", "<script src=/site.js></script><script>effect({ran: true})</script>")
    start = site.page("/first", "<a href=/next style='position: fixed; inset: 0'>Next</a>")
    async with browser.tabs(isolated=True) as apart, browser.tabs() as shared:
        pages = [await opened(tabs, start) for tabs in (apart, shared)]
        for number, page in enumerate(pages, 1):
            await real_input.click(page, (50, 50), button="middle")
            await site.wait_for_effects(number)
        assert (len(apart.pages), len(shared.pages)) == (2, 2)


async def test_groups_that_open_together_get_their_own_tabs_and_cookies(browser, site):
    site.route("/", lambda request: Response(headers={"Set-Cookie": f"who={request.query['who']}"}))
    cookies = {}

    async def visit(who):
        async with browser.tabs(isolated=True) as tabs:
            page = await opened(tabs, site.url(f"/?who={who}"))
            cookies[who] = await page.main.evaluate("document.cookie"), len(tabs.pages)

    async with trio.open_nursery() as nursery:
        for who in "abc":
            nursery.start_soon(visit, who)
    assert cookies == {who: (f"who={who}", 1) for who in "abc"}


async def test_a_page_that_is_left_while_it_loads_is_no_longer_in_flight(browser, site):
    released = threading.Event()

    def endless():
        yield b"<p>The beginning" + b" " * 4096
        released.wait()

    site.route("/endless", lambda _: Response(endless()))
    try:
        async with browser.tabs() as tabs:
            page = await tabs.open(site.url("/endless"))
            await tabs.until(lambda: page.main.url.endswith("/endless"))
            await page.navigate(site.page("/next", "<p>Next"))
            await tabs.until(lambda: page.main.url.endswith("/next") and page.main.loaded)
            assert [each.url for each in tabs.network.in_flight.values() if each.url.endswith("/endless")] == []
    finally:
        released.set()


async def test_a_crash_fails_a_waiting_call_at_once(browser, site):
    async with browser.tabs(isolated=True) as tabs:
        page = await opened(tabs, site.page("/", "Here"))
        waiting = page.cdp.call("Runtime.evaluate", {"expression": "new Promise(() => {})", "awaitPromise": True})
        tabs.start_soon(page.cdp.call, "Page.crash")
        with pytest.raises(TargetGone):
            await waiting
        await tabs.until(lambda: page.gone)
        assert page.gone == "crashed"


async def test_the_page_can_neither_see_our_scripts_nor_speak_for_them(browser, site):
    async with browser.tabs() as tabs:
        page = await opened(tabs, site.page("/", "Here"))
        names = await page.main.evaluate("Object.getOwnPropertyNames(globalThis).filter((name) => /cdp/i.test(name))")
        assert names == []


async def test_the_answer_to_a_write_is_read_although_the_page_ignores_it(browser, site):
    site.route("/save", lambda request: {"ok": False})
    async with browser.tabs() as tabs:
        ended = []
        tabs.subscribe(lambda event: isinstance(event, events.RequestEnded) and ended.append(event.exchange))
        await tabs.open(site.page("/", "<script>fetch('/save', {method: 'POST'})</script>"))
        await tabs.until(lambda: any(exchange.method == "POST" for exchange in ended))
        assert [exchange.response_body for exchange in ended if exchange.method == "POST"] == ['{"ok": false}']


@pytest.mark.parametrize("length", ["²", "9" * 5000], ids=["superscript", "endless"])
async def test_a_length_that_is_no_number_does_not_end_the_connection(browser, site, length):
    header = length.encode().decode("latin-1")
    site.route("/odd", lambda request: Response(iter([b"odd"]), headers={"Content-Length": header}))
    async with browser.tabs() as tabs:
        page = await opened(tabs, site.page("/", "Here"))
        assert await page.main.evaluate("fetch('/odd').then((answer) => answer.text())") == "odd"
        await tabs.until(lambda: not tabs.network.in_flight)


async def test_an_elements_id_cannot_keep_a_script_of_ours_out(browser, site):
    async with browser.tabs() as tabs:
        page = await opened(tabs, site.page("/", "<p id='loaded storage'>Here"))
        assert (await storage.read(page.main))["origin"] == site.url()[:-1]


async def test_credentials_go_to_their_origin_alone_and_only_once(browser, site):
    site.route("/private", lambda request: Response("No", 401, {"WWW-Authenticate": "Basic"}))
    credentials = Credentials("ada", "wrong", frozenset({site.url()[:-1]}))
    async with browser.tabs(isolated=True, settings=Settings(credentials=credentials)) as tabs:
        for url in (site.url("/private"), site.other_url("/private")):
            await opened(tabs, url)
    offered = [request.headers["Host"] for request in site.requests if request.headers["Authorization"]]
    assert offered == [f"127.0.0.1:{site.port}"]


async def test_frames_that_come_and_go_leave_nothing_behind(browser, site):
    site.page("/inner", "Inner")
    churn = f"""(async () => {{ for (let n = 0; n < 5; n++) {{
        const frame = Object.assign(document.createElement("iframe"), {{src: "{site.other_url("/inner")}"}});
        await new Promise((loaded) => (document.body.appendChild(frame).onload = loaded));
        frame.remove();
    }} }})()"""
    async with browser.tabs(isolated=True) as tabs:
        page = await opened(tabs, site.page("/", "Here"))
        await page.main.evaluate(churn)
        await browser.cdp.call("Browser.getVersion")
        assert list(page.frames.values()) == [page.main]
        assert len(browser._targets._parents) <= 1


async def test_a_group_that_has_ended_is_not_kept_in_memory(browser, site):
    async with browser.tabs(isolated=True) as tabs:
        await opened(tabs, site.page("/", "Here"))
    group = weakref.ref(tabs)
    del tabs
    await browser.cdp.call("Browser.getVersion")
    gc.collect()
    assert group() is None


async def test_a_launched_browser_keeps_one_blank_tab_from_its_second_run_on(site):
    left = []
    async with launch() as browser:
        for _ in range(4):
            async with browser.tabs(settings=Settings(driven=True)) as tabs:
                await tabs.open(site.page("/", "<h1>Run</h1>"))
                assert len(tabs.pages) == 1
            left.append(len(await tab_urls(browser)))
    assert left == [0, 1, 1, 1]


async def test_the_answer_to_an_xhr_is_read_once_it_has_ended(browser, site, monkeypatch):
    """A busy browser reports the last byte before it has the body. Here it always does."""
    held, finish = [], Network._on_finished
    monkeypatch.setattr(Network, "_on_finished", lambda self, event: held.append(event))
    site.page("/rpc", "Calls")
    async with browser.tabs() as tabs:
        page, asked = await tabs.open(site.url("/rpc")), trio.Event()

        async def not_yet(exchange):
            asked.set()

        with monkeypatch.context() as patch:
            patch.setattr(tabs.network, "body_of", not_yet)
            call = "const call = new XMLHttpRequest(); call.open('POST', '/effect'); call.send(1)"
            sent = []
            tabs.subscribe(lambda event: isinstance(event, events.RequestStarted) and sent.append(event.exchange))
            await page.cdp.call("Runtime.evaluate", {"expression": call})
            await asked.wait()
        [write] = [each for each in sent if each.method == "POST"]
        while write.id not in [event["requestId"] for event in held]:
            await page.cdp.call("Runtime.evaluate", {"expression": "0"})
        finish(tabs.network, next(event for event in held if event["requestId"] == write.id))
        assert await tabs.until(lambda: write.ended, 30)
    assert "true" in write.response_body
