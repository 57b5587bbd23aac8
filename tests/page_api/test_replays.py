import contextlib

import pytest

import cdp_replay
from cdp_replay import PageError, Recorder, ReplayFailed, UsageError, replay
from cdp_replay.recipe.files import parse_recipe
from tests.support.site import Response

EXPENSE = """<!doctype html><title>Expenses</title><script src=/site.js></script>
<button onclick="kind = 'Meals'">Meals</button><input placeholder=Reason id=reason><p id=rate></p>
<label>Memo <input id=memo></label><button id=save>Submit</button><p id=said></p>
<script>
  kind = "Other"; fetch("/rate").then((answer) => answer.text()).then((text) => rate.textContent = text);
  save.onclick = async () => {
    await (await effect({kind, reason: reason.value, memo: memo.value, rate: rate.textContent})).json();
    said.innerHTML = "Saved. <a class=receipt-link href=/receipt>Receipt</a>";
  };
</script>"""
STEPS = (
    'version: 1\nsteps: [{action: type, selector: "#memo", value: Soup}, {action: click, selector: "%s", commit: true}]'
)


async def test_a_program_drives_records_and_replays_in_one_tab(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = site.page("/expense", EXPENSE)

    async def answer(route: cdp_replay.Route):
        await route.fulfill(body="0.30")

    async with cdp_replay.launch() as browser, browser.new_page() as page:
        await page.route("**/rate", answer)
        await page.goto(url)
        await page.get_by_text("0.30").wait_for()
        async with Recorder(browser, page=page) as recorder:
            await page.get_by_label("Memo").fill("Lunch")
            await page.get_by_role("button", name="Submit").click()
            await page.locator(".receipt-link").wait_for()
        recorder.save("expense.yaml")
        assert [step.action for step in recorder.recipe.steps] == ["navigate", "type", "click"]

        await page.goto(url)
        await page.get_by_text("0.30").wait_for()
        await page.get_by_role("button", name="Meals").click()
        await page.get_by_placeholder("Reason").fill("Soup")
        await cdp_replay.replay("expense.yaml", {"memo": "Taxi"}, page=page)
        assert (await page.locator(".receipt-link").inner_text(), await page.evaluate("document.title")) == (
            "Receipt",
            "Expenses",
        )
        assert site.effects[1:] == [{"kind": "Meals", "reason": "Soup", "memo": "Taxi", "rate": "0.30"}]

        assert (await replay("expense.yaml", {"memo": "Taxi"}, page=page)).status == "already_done"
        assert (await replay("expense.yaml", {"memo": "Inn"}, browser=browser)).status == "done"
        assert len(site.effects) == 3


async def test_a_recipe_with_no_opening_is_one_effect_on_each_page(page, show, site):
    statuses = []
    for path in ("/orders/1", "/orders/2", "/orders/1"):
        await show("<input id=memo><button id=save onclick='effect(location.pathname)'>Save</button>", path)
        statuses.append((await replay(parse_recipe(STEPS % "#save"), page=page)).status)
    assert (statuses, site.effects) == (["done", "done", "already_done"], ["/orders/1", "/orders/2"])


async def test_a_page_is_usable_after_a_failure_and_refuses_what_cannot_apply(page, show, site):
    await show("<input id=memo><button onclick='effect(confirm(1))'>Save</button>")
    page.on("dialog", lambda dialog: dialog.accept())
    with pytest.raises(ReplayFailed) as raised:
        await replay(parse_recipe(STEPS.replace("true}", "true, timeout_ms: 200}") % "#none"), page=page)
    assert raised.value.result.bundle and await page.input_value("#memo") == "Soup"
    await page.click("button")
    assert await site.wait_for_effects(1) == [True]
    for options in ({"viewport": "800x600"}, {"account": "ann"}, {"headless": False}):
        with pytest.raises(UsageError, match=next(iter(options))):
            await replay(parse_recipe(STEPS % "#save"), page=page, **options)


async def test_a_dry_runs_write_never_leaves_the_page_that_stays_open(page, show, site):
    await show("""<input id=memo><button id=save>Save</button><button id=other>Other</button><a href=/next>Next</a>
        <script>tries = 0; const send = () => effect("again").catch(() => (tries++, setTimeout(send, 5)));
        save.onclick = () => { send(); onpagehide = () => navigator.sendBeacon("/effect", "parting") }</script>""")
    site.page("/next", "<script src=/site.js></script><button onclick='effect(`own`)'>Own</button>")
    assert (await replay(parse_recipe(STEPS % "#save"), page=page, dry_run=True)).status == "dry_run"
    await page.wait_for_function("n => tries > n", arg=await page.evaluate("tries") + 2)
    await page.click("#other")
    with pytest.raises(PageError, match="trying to write by itself"):
        await page.click("#save")
    await page.click("a")
    await page.click("button")
    assert await site.wait_for_effects(1) == ["own"]


async def test_after_a_dry_run_the_same_control_writes_and_another_says_why_not(page, show, site):
    await show("""<input id=memo><button id=save onclick="effect(memo.value)">Save</button>
        <button id=other onclick="effect('other')">Other</button>""")
    await replay(parse_recipe(STEPS % "#save"), page=page, dry_run=True)
    with pytest.raises(PageError, match=r"(?s)held back.*reload"):
        await page.click("#other")
    assert (await replay(parse_recipe(STEPS % "#save"), page=page)).status == "done"
    await page.click("#other")
    assert await site.wait_for_effects(2) == ["Soup", "other"]


@pytest.mark.parametrize("kind", ["Worker", "SharedWorker"])
async def test_a_dry_run_holds_the_write_of_a_worker_that_was_running(page, show, site, kind):
    script = """const serve = (port) => port.onmessage = ({data}) =>
        fetch(data, {method: "POST", body: "1"}).then(() => "sent", () => "held").then((how) => port.postMessage(how));
        serve(self); self.onconnect = (event) => serve(event.ports[0])"""
    site.route("/worker.js", lambda request: Response(script, headers={"Content-Type": "text/javascript"}))
    await show(f"""<input id=memo><button id=save onclick="port.postMessage('/effect')">Save</button><p id=said></p>
        <script>worker = new {kind}("/worker.js"), port = worker.port ?? worker;
        port.onmessage = (event) => said.textContent += event.data; port.postMessage("/slow")</script>""")
    await page.get_by_text("sent").wait_for()
    with pytest.raises(UsageError, match="shared worker") if kind == "SharedWorker" else contextlib.nullcontext():
        await replay(parse_recipe(STEPS % "#save"), page=page, dry_run=True)
        await page.get_by_text("held").wait_for()
    assert not site.effects


async def test_a_dialog_is_left_to_a_person_while_a_window_is_recorded(browser, page, show):
    await show("")
    browser.headless = False
    async with Recorder(browser, page=page):
        opened = page.cdp.listen("Page.javascriptDialogOpening")
        await page.evaluate("void setTimeout(() => answer = confirm('Sure?'))")
        await opened.receive()
        await page.cdp.call("Page.handleJavaScriptDialog", {"accept": True})
    assert await page.evaluate("[answer, confirm('And now?')]") == [True, False]


async def test_a_replays_secret_stays_masked_in_the_pages_own_errors(page, show):
    await show("<input id=memo>")
    recipe = (
        'version: 1\nparams: [{name: pin, secret: true}]\nsteps: [{action: type, selector: "#memo", value: "{{pin}}"}]'
    )
    await replay(parse_recipe(recipe), {"pin": "correct-horse-41"}, page=page)
    with pytest.raises(PageError, match=r"threw Error: \{\{pin\}\}"):
        await page.evaluate("() => { throw new Error(memo.value) }")
