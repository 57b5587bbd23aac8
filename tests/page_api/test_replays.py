import contextlib
import threading
import zipfile

import pytest
import trio
import trio.testing

import cdp_replay
from cdp_replay import OutcomeUnknown, PageError, Recorder, ReplayFailed, UsageError, replay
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
        assert await page.locator(".receipt-link").inner_text() == "Receipt"
        assert site.effects[1:] == [{"kind": "Meals", "reason": "Soup", "memo": "Taxi", "rate": "0.30"}]

        assert (await replay("expense.yaml", {"memo": "Taxi"}, page=page)).status == "already_done"
        assert await page.evaluate("document.title") == "Expenses"  # Only now: a script may pick another record.
        assert (await replay("expense.yaml", {"memo": "Inn"}, browser=browser)).status == "done"
        assert len(site.effects) == 3


async def test_a_recipe_with_no_opening_is_one_effect_on_each_page(page, show, site):
    statuses = []
    for path in ("/orders/1", "/orders/2", "/orders/1"):
        await show("<input id=memo><button id=save onclick='effect(location.pathname)'>Save</button>", path)
        statuses.append((await replay(parse_recipe(STEPS % "#save"), page=page)).status)
    assert (statuses, site.effects) == (["done", "done", "already_done"], ["/orders/1", "/orders/2"])


async def test_a_page_that_may_show_another_record_is_neither_sent_nor_taken_for_done(page, site):
    markup = """<script src=/site.js></script><input id=memo><button id=next onclick="order = 3">Next</button>
        <button id=save onclick="effect(order)">Save</button><script>order = +location.search.slice(4)</script>"""
    url, recipe = site.page("/order", markup), parse_recipe(STEPS % "#save")

    async def is_refused():
        with pytest.raises(OutcomeUnknown, match="key") as raised:
            await replay(recipe, page=page, evidence=False)
        return raised.value.result.failure.code == "other_page"

    await page.goto(f"{url}?id=1")
    assert (await replay(recipe, page=page)).status == "done"
    await page.goto(f"{url}?id=2")
    assert await is_refused()
    assert (await replay(recipe, page=page, key="order 2")).status == "done"
    await page.goto(f"{url}?id=1")
    assert (await replay(recipe, page=page)).status == "already_done"
    await page.click("#next")
    assert await is_refused()
    await page.goto(f"{url}?id=1")
    await page.evaluate("id => { order = id }", 4)
    assert await is_refused() and site.effects == [1, 2]


async def test_a_form_that_comes_back_at_another_address_is_not_sent_again(page, show, site):
    await show("""<input id=memo>
        <button id=save onclick="history.pushState(0, '', '/saving'); effect(1, 'status=500')">Save</button>""")
    for _ in range(2):
        with pytest.raises(OutcomeUnknown):
            await replay(parse_recipe(STEPS % "#save"), page=page, evidence=False)
    assert site.effects == [1]


async def test_a_recipe_that_opens_no_page_says_so_in_a_new_tab(browser):
    with pytest.raises(ReplayFailed, match="opens no page") as raised:
        await replay(parse_recipe(STEPS % "#save"), browser=browser, evidence=False)
    assert not raised.value.result.steps


async def test_a_replay_lets_the_programs_last_write_land(page, show, site):
    answer, order = threading.Event(), []
    site.route("/first", lambda request: (answer.wait(30), order.append("answered"), {})[-1])
    await show("""<input id=memo><button onclick="fetch('/first', {method: 'POST'})">First</button>""")
    async with page.expect_request("**/first"):
        await page.click("button")
    async with trio.open_nursery() as nursery:
        recipe = parse_recipe('version: 1\nsteps: [{action: type, selector: "#memo", value: Soup}]')
        nursery.start_soon(lambda: replay(recipe, page=page, on_progress=lambda _: order.append("step")))
        await trio.testing.wait_all_tasks_blocked()
        await page.evaluate("new Promise(requestAnimationFrame)")
        answer.set()
    assert order[:2] == ["answered", "step"]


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


async def test_a_page_whose_writes_are_held_is_not_recorded(browser, page, show):
    await show("<input id=memo><button id=save onclick='effect(1)'>Save</button>")
    await replay(parse_recipe(STEPS % "#save"), page=page, dry_run=True)
    with pytest.raises(UsageError, match=r"held back.*reload"):
        Recorder(browser, page=page)


async def test_a_replay_follows_its_dry_run_in_a_page_that_draws_its_form_anew(page, show, site):
    await show("""<div id=app></div><script>function draw() {
        app.innerHTML = "<input id=memo><button id=save>Save</button>"; drawn++;
        save.onclick = () => effect(memo.value).catch(draw) }; drawn = 0; draw()</script>""")
    await replay(parse_recipe(STEPS % "#save"), page=page, dry_run=True)
    await page.wait_for_function("drawn == 2")
    assert (await replay(parse_recipe(STEPS % "#save"), page=page)).status == "done" and site.effects == ["Soup"]


async def test_every_hold_lasts_until_its_own_control_is_pressed(page, show, site):
    await show("""<input id=memo><button id=save onclick="effect('save')">Save</button>
        <button id=other onclick="effect('other')">Other</button>""")
    for control in ("#save", "#other"):
        await replay(parse_recipe(STEPS % control), page=page, dry_run=True)
    await page.hover("#save")
    with pytest.raises(PageError, match="held back"):
        await page.click("#other")
    assert not site.effects


async def test_a_dry_run_that_sent_no_input_leaves_the_page_free(page, show, site):
    await show("<button onclick='effect(1)'>Sign in</button>")
    recipe = parse_recipe('version: 1\nsteps: [{action: click, selector: "#none", commit: true, timeout_ms: 200}]')
    with pytest.raises(ReplayFailed):
        await replay(recipe, page=page, dry_run=True, evidence=False)
    await page.click("button")
    assert await site.wait_for_effects(1) == [1]


async def test_what_a_page_masks_is_masked_in_its_replays_and_recordings(browser, site, home):
    markup = """<script src=/site.js></script><input type=password id=word><p>ann@example.com</p><input id=memo>
        <button id=save onclick="effect({x: word.value}, 'status=400')">Save</button>"""
    async with browser.new_page(isolated=True, redact=["email"]) as page:
        await page.goto(site.page("/page", markup))
        await page.fill("#word", "correct-horse-41")
        recorder = Recorder(browser, page=page, har=home / "recorded.har", events=home / "events.json")
        async with recorder, page.expect_response("**/effect?*"):
            await page.click("#save")
        with pytest.raises(ReplayFailed) as raised:
            await replay(parse_recipe(STEPS % "#save"), page=page)
    assert raised.value.result.bundle and site.effects == [{"x": "correct-horse-41"}] * 2
    for path in filter(lambda path: path.is_file(), home.rglob("*")):
        kept = path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                kept = b"".join(map(archive.read, archive.namelist()))
        assert b"correct-horse" not in kept, path
        assert b"ann@example" not in kept or path.name == "events.json", path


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
