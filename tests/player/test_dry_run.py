import pytest
from attrs import evolve

import cdp_replay
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.player.replay import succeed
from cdp_replay.player.session import Plugin
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.parts import Request
from cdp_replay.store.ledger import Ledger
from tests.support.shop import AS_A_FORM, ORDER
from tests.support.site import Response

WORKER = """
const send = () => fetch("/order", { method: "POST", body: '{"buyer": "Ana"}' });
onmessage = send;
onconnect = (event) => (event.ports[0].onmessage = send);
onfetch = (event) => void (event.request.method === "POST" && event.respondWith(fetch(event.request)));
onactivate = () => clients.claim();
"""
REGISTER = """
pay.disabled = true;
navigator.serviceWorker.register("/worker.js");
if (navigator.serviceWorker.controller) pay.disabled = false;
navigator.serviceWorker.oncontrollerchange = () => (pay.disabled = false);
"""
SENDERS = {
    "a page that keeps trying": "pay.onclick = function again() { send().catch(again) }",
    "a beacon": "pay.onclick = () => navigator.sendBeacon('/order', JSON.stringify({buyer: buyer.value}))",
    "a form": AS_A_FORM,
    "a cross-site frame": """
        const frame = document.body.appendChild(document.createElement("iframe"));
        frame.src = `//localhost:${location.port}/frame`;
        pay.onclick = () => frame.contentWindow.postMessage("", "*");""",
    "a service worker that forwards": REGISTER,
    "a service worker that sends": REGISTER + "pay.onclick = () => navigator.serviceWorker.controller.postMessage('')",
    "a shared worker": "const shared = new SharedWorker('/worker.js'); pay.onclick = () => shared.port.postMessage('')",
}


def serve(shop, sender):
    shop.site.route("/worker.js", lambda request: Response(WORKER, headers={"Content-Type": "text/javascript"}))
    shop.site.page("/frame", f"<script>{WORKER}</script>")
    shop.twist = SENDERS[sender]
    url = shop.site.other_url("/order") if "frame" in sender else "/order"
    return shop.recipe(destructive=True, requests=(evolve(ORDER, url=url),))


@pytest.mark.parametrize("sender", SENDERS)
async def test_the_write_is_shown_and_not_sent(shop, play, sender):
    result = await play(serve(shop, sender), dry_run=True, isolated=True)
    held = result.held_requests[0]
    assert (result.status, held["method"], held["url"][-6:], "Ana" in held["body"]) == (
        "dry_run",
        "POST",
        "/order",
        True,
    )
    assert (shop.attempts, Ledger().entries()) == (0, [])


async def test_a_service_worker_that_was_already_running_is_held_too(shop, play, browser):
    recipe = serve(shop, "a service worker that sends")
    async with browser.tabs() as tabs:
        page = await tabs.open(recipe.steps[0].url)
        await page.main.evaluate(
            "navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready).then(() => 0)"
        )
        assert (await play(recipe, dry_run=True)).held_requests
    assert shop.attempts == 0


async def test_a_launched_browser_sends_nothing_as_it_closes_and_secrets_are_masked(shop):
    recipe = evolve(serve(shop, "a page that keeps trying"), params=(Param(name="buyer", secret=True),))
    shop.twist += "; onpagehide = () => navigator.sendBeacon('/order', '{}')"
    result = await cdp_replay.replay(recipe, {"buyer": "hunter2-secret"}, dry_run=True)
    assert result.held_requests[0]["body"] == '{"buyer":"{{buyer}}"}'
    assert shop.attempts == 0


async def test_a_websocket_write_cannot_be_held_so_its_click_is_not_made(shop, play):
    result = await play(shop.recipe(requests=(Request(method="WS", url="/live"),)), dry_run=True)
    assert (result.steps[-1].status, result.held_requests[0]["method"], shop.attempts) == ("skipped", "WS", 0)


@pytest.mark.parametrize(
    "sender", ["a cross-site frame", "a service worker that forwards", "a service worker that sends"]
)
async def test_a_real_run_sees_the_same_writes_once(shop, browser, sender):
    async def count_writes(context):
        assert len(context.writes) == bool(context.step.commit)

    recipe = serve(shop, sender)
    seen = Plugin()
    seen.step_finished = count_writes
    jobs = [evolve(prepare(recipe, {}, Options(yes=True, isolated=True)), plugins=(seen,)) for _ in range(2)]
    results = [await succeed(job, browser) for job in jobs]
    assert ([result.status for result in results], shop.attempts) == (["done", "already_done"], 1)


@pytest.mark.parametrize(
    "gesture",
    [
        "action: click, selector: button, modifiers: [Control]",
        "action: press, selector: input, value: Shift+Enter",
    ],
)
async def test_a_form_that_is_sent_into_a_new_tab_is_held_though_it_hides_its_sender(site, play, monkeypatch, gesture):
    async def never_adopt(*_):
        """The request comes before word of who asked for its tab."""

    monkeypatch.setattr("cdp_replay.browser.targets.Targets._await_asker", never_adopt)
    form = f"""<meta name=referrer content=no-referrer>
        <form method=post action="{site.other_url("/effect")}"><input name=a value=1><button>Send</button></form>"""
    steps = f"[{{action: navigate, url: '{site.page('form', form)}'}}, {{{gesture}, commit: true}}]"
    result = await play(f"version: 2\nsteps: {steps}", dry_run=True)
    assert [(held["method"], held["body"]) for held in result.held_requests] == [("POST", "a=1")]
    assert not site.effects
