"""A run holds what its own service workers send, and leaves everyone else's alone."""

import pytest
import trio
from attrs import evolve

from cdp_replay import connect, launch
from cdp_replay.browser.workers import intercept_workers
from cdp_replay.cdp.domains.fetch import REQUEST_PAUSED
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.player.replay import carry_out
from cdp_replay.player.session import Plugin
from cdp_replay.recipe.parts import Request
from tests.player.test_dry_run import serve
from tests.support.site import Response, Site

WORKER = """
const life = crypto.randomUUID();
onmessage = (event) => event.source.postMessage(life);
onfetch = (event) => void (event.request.method === "POST" && event.respondWith(fetch(event.request)));
onactivate = () => clients.claim();
"""
ASK_ITS_LIFE = """new Promise(async (resolve) => {
    navigator.serviceWorker.onmessage = (event) => resolve(event.data);
    navigator.serviceWorker.register("/worker.js");
    (await navigator.serviceWorker.ready).active.postMessage("");
})"""
POST = """fetch("/effect", {method: "POST", body: '{"buyer": "Late"}'}).then(() => "sent", () => "blocked")"""


@pytest.fixture
def recipe(shop, site):
    served = serve(shop, "a service worker that forwards")
    site.route("/worker.js", lambda request: Response(WORKER, headers={"Content-Type": "text/javascript"}))
    return served


async def test_a_dry_run_stops_no_worker(shop, site, play, browser, recipe):
    async with browser.tabs() as theirs:
        tabs = [await theirs.open(url) for url in (site.page("/theirs", "Theirs"), site.other_url("/theirs"))]
        lives = [await tab.main.evaluate(ASK_ITS_LIFE) for tab in tabs]
        assert (await play(recipe, dry_run=True)).held_requests
        assert ([await tab.main.evaluate(ASK_ITS_LIFE) for tab in tabs], shop.attempts) == (lives, 0)


async def test_a_running_worker_of_an_origin_that_the_recipe_does_not_name_is_held(
    shop, site, play, browser_address, recipe
):
    site.page(
        "/frame",
        "<script>onmessage = () => fetch('/order', {method: 'POST', body: JSON.stringify({buyer: 1})})</script>",
    )
    shop.twist = """
        pay.disabled = true;
        const frame = document.body.appendChild(document.createElement("iframe"));
        frame.onload = () => (pay.disabled = false);
        frame.src = "%s";
        pay.onclick = () => frame.contentWindow.postMessage("", "*");"""
    with Site() as other:  # Another origin of the same site, so that the frame has the tab's worker.
        for path in ("/frame", "/worker.js", "/order"):
            other.route(path, site.answer)
        shop.twist %= other.url("/frame")
        async with connect(browser_address) as persons, persons.tabs() as theirs:
            await (await theirs.open(other.page("/theirs", "Theirs"))).main.evaluate(ASK_ITS_LIFE)
            elsewhere = shop.recipe(requests=(Request(method="POST", url=other.url("/order")),))
            assert (await play(elsewhere, dry_run=True)).held_requests
    assert shop.attempts == 0


async def test_a_running_workers_request_is_paused_under_its_target_id(site, recipe):
    frame_ids = []
    async with launch() as browser, browser.tabs(isolated=True) as tabs:
        page = await tabs.open(site.page("/", "Ours"))
        life = await page.main.evaluate(ASK_ITS_LIFE)

        def note(request):
            if request.method == "POST":
                request.session.on(REQUEST_PAUSED, lambda event: frame_ids.append(event["frameId"]))
            return False

        async with intercept_workers(browser, page, note):
            await page.main.evaluate(POST)
            await page.main.evaluate(POST)
        assert set(frame_ids) == set(tabs.workers) != set()
        assert await page.main.evaluate(ASK_ITS_LIFE) == life


@pytest.fixture
def framed(site):
    """A page on another origin of the site. In a frame, the browser does not tell its tab of its service worker."""
    script = """navigator.serviceWorker.register("/worker.js");
        navigator.serviceWorker.oncontrollerchange = () => parent.postMessage("", "*");
        onmessage = ({data}) => fetch("/order", {method: "POST", body: data})"""
    with Site() as other:
        for path in ("/worker.js", "/order"):
            other.route(path, site.answer)
        yield other.page("/frame", f"<script>{script}</script>")


@pytest.mark.parametrize("sender", ["the page", "a frame"])
async def test_a_run_that_has_given_up_blocks_its_own_writes_and_not_another_runs(shop, recipe, framed, sender):
    shop.twist += f""";
        const frame = Object.assign(document.createElement("iframe"), {{src: "{framed}"}});
        const ready = new Promise((resolve) => (onmessage = resolve));
        const inFrame = () => ready.then(() => frames[0].postMessage(JSON.stringify({{buyer: buyer.value}}), "*"));
        document.body.append(frame);
        order = async () => buyer.value !== "Idle" && {"send" if sender == "the page" else "inFrame"}()"""
    if sender == "a frame":
        recipe = shop.recipe(requests=(Request(method="POST", url=framed.replace("/frame", "/order")),))
    has_given_up, may_end, results = trio.Event(), trio.Event(), {}

    async def stay(session):
        has_given_up.set()
        await may_end.wait()
        results["its own"] = await session.tab.main.evaluate(POST.replace("/effect", "/order"))

    async def run(browser, buyer, *plugins):
        job = prepare(recipe, {"buyer": buyer}, Options(yes=True, isolated=True, step_timeout=3))
        results[buyer] = (await carry_out(evolve(job, plugins=plugins), browser)).status

    lingering = Plugin()
    lingering.ended = stay
    async with launch() as browser, trio.open_nursery() as nursery:
        nursery.start_soon(run, browser, "Idle", lingering)
        await has_given_up.wait()
        await run(browser, "Bo")
        may_end.set()
    assert (results, shop.orders) == ({"Bo": "done", "its own": "blocked", "Idle": "failed"}, ["Bo"])


async def test_a_persons_worker_on_our_origin_is_not_an_isolated_runs(site, browser, browser_address, recipe):
    def fail_writes(request):
        if request.method == "POST":
            request.fail()
        return request.method == "POST"

    async with (
        browser.tabs(isolated=True) as ours,
        intercept_workers(browser, await ours.open(site.page("/", "Shop")), fail_writes),
        connect(browser_address) as persons,
        persons.tabs() as theirs,
    ):
        tab = await theirs.open(site.url("/"))
        await tab.main.evaluate(ASK_ITS_LIFE)
        await tab.navigate(site.url("/"))
        await tab.main.evaluate(POST)
    assert site.effects == [{"buyer": "Late"}]
