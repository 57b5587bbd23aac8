import base64
import re

import pytest
import trio

from cdp_replay import OutcomeUnknown, PageTimeout, Recorder, ReplayFailed, replay
from cdp_replay.cdp.domains import fetch
from cdp_replay.recipe.files import parse_recipe
from tests.support.site import Response, redirect

GET = "url => fetch(url).then(answer => answer.text(), () => 'failed')"
FORM = """<input aria-label=Memo id=memo><button id=save>Save</button><p id=said></p>
<script>save.onclick = async () => {
  await (await effect({memo: memo.value})).json(); said.textContent = "Saved" }</script>"""
SAVE = """
version: 1
params: [{name: memo, default: Soup}]
steps:
  - {action: type, selector: "#memo", value: "{{memo}}"}
  - action: click
    selector: "#save"
    commit: true
    page: /page
    verify:
      text: Saved
      requests: [{method: POST, url: /effect, status: 200, sends: [{field: memo, value: "{{memo}}"}]}]
"""


async def test_a_route_answers_fails_changes_or_passes_on(page, show, site):
    site.route("/data", lambda request: {"n": 1, "via": request.headers.get("X-Via")})
    await show("")

    async def amend(route):
        response = await route.fetch()
        await route.fulfill(response=response, json={**await response.json(), "n": 2})

    await page.route("**/data", amend)
    await page.route(
        re.compile("data$"), lambda route, request: route.fallback(headers={**request.headers, "X-Via": "b"})
    )
    await page.route(lambda url: url.endswith("/once"), lambda route: route.fulfill(body="é", status=201), times=1)
    await page.context.route("**/gone", lambda route: route.abort())
    await page.route("**/far", lambda route: route.fulfill(json=[route.request.post_data_json]))
    await page.route("**/effect?", lambda route: route.continue_(post_data={"changed": True}))
    answers = [await page.evaluate(GET, path) for path in ("/data", "/once", "/once", "/gone")]
    assert answers == ['{"n": 2, "via": "b"}', "é", "<h1>Not found</h1>", "failed"]
    put = "url => fetch(url, {method: 'PUT', body: '7'}).then(answer => answer.json())"
    assert await page.evaluate(put, site.other_url("/far")) == [7]
    await page.evaluate("effect(1).then(() => {})")
    await page.unroute("**/data", amend)
    assert '"n": 1' in await page.evaluate(GET, "/data") and site.effects == [{"changed": True}]
    assert not {"/gone", "/far"} & {request.path for request in site.requests}


async def test_a_handler_that_fails_or_never_answers_is_told_of_and_nothing_leaves(page, show, site):
    await show("")
    await page.route("**/effect?", lambda route: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await page.evaluate("effect(1).finally(() => new Promise(() => {}))")
    await page.route("**/effect?", lambda route: None)
    page.set_default_timeout(100)
    with pytest.raises(PageTimeout, match="did not deal with POST"):
        await page.cdp.call("Runtime.evaluate", {"expression": "void effect(2)"})
        await page.wait_for_event("close", timeout=0)
    assert not site.effects


async def test_a_commit_that_a_route_keeps_fails_and_can_run_again(page, show, site):
    for handler in (lambda route: route.fulfill(json={"ok": True}), lambda route: route.abort()):
        await show(FORM)
        await page.route("**/effect?", handler)
        with pytest.raises(ReplayFailed, match="a route kept") as raised:
            await replay(parse_recipe(SAVE), page=page, evidence=False)
        assert raised.value.result.failure.code == "write_unsent" and not site.effects
    await page.route("**/effect?", lambda route: route.continue_())
    await page.reload()
    assert (await replay(parse_recipe(SAVE), page=page)).status == "done" and site.effects == [{"memo": "Soup"}]


async def test_the_gate_rules_on_what_a_route_makes_of_a_request(page, show, site):
    await show(FORM + "<script>memo.oninput = () => fetch('/look')</script>")
    await page.route("**/look", lambda route: route.continue_(url=site.url("/effect"), method="POST", post_data="x"))
    await page.route("**/effect?", lambda route: route.continue_(post_data={"memo": "Other"}))
    assert (await replay(parse_recipe(SAVE), page=page, dry_run=True)).status == "dry_run"
    await show(FORM)
    with pytest.raises(ReplayFailed, match="memo"):
        await replay(parse_recipe(SAVE), {"memo": "Taxi"}, page=page, evidence=False)
    assert not site.effects


async def test_a_commit_whose_answer_a_route_replaces_is_no_success(page, show, site):
    async def forge(route):
        await route.fetch()
        await route.fulfill(json={"ok": True})

    await show(FORM)
    await page.route("**/effect?", forge)
    with pytest.raises(OutcomeUnknown, match="replaced its answer"):
        await replay(parse_recipe(SAVE), page=page, evidence=False)
    assert len(site.effects) == 1


async def test_a_commit_whose_answer_a_route_only_reads_is_judged(page, show, site):
    async def read(route):
        await route.fulfill(response=await route.fetch())

    await show(FORM)
    await page.route("**/effect?", read)
    assert (await replay(parse_recipe(SAVE), page=page)).status == "done" and len(site.effects) == 1


async def test_a_commit_that_a_service_worker_passes_on_is_held_and_then_judged(page, show, site):
    worker = "onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request))"
    site.route("/worker.js", lambda request: Response(worker, headers={"Content-Type": "text/javascript"}))
    await show(FORM + "<script>navigator.serviceWorker.register('/worker.js')</script>")
    await page.wait_for_function("navigator.serviceWorker.controller !== null")
    assert (await replay(parse_recipe(SAVE), page=page, dry_run=True)).held_requests and not site.effects
    await page.reload()
    assert (await replay(parse_recipe(SAVE), page=page)).status == "done" and len(site.effects) == 1


async def test_a_commit_that_a_route_redirects_is_not_taken_for_unsent(page, show, site):
    await show(FORM)
    await page.route("**/effect?", lambda route: route.fulfill(status=307, headers={"Location": "/effect?moved=1"}))
    with pytest.raises(OutcomeUnknown, match="sent it elsewhere"):
        await replay(parse_recipe(SAVE), page=page, evidence=False)
    assert len(site.effects) == 1


async def test_a_route_for_the_page_after_a_commit_does_not_undo_the_commit(page, show, site):
    site.route("/remove", lambda request: site.effects.append("removed") or redirect("/list"))
    await page.route("**/list", lambda route: route.fulfill(body="<h1>Orders</h1>", content_type="text/html"))
    recipe = parse_recipe("version: 1\nsteps: [{action: click, selector: a, commit: true}]")
    for status in ("done", "already_done"):
        await show("<a href=/remove>Remove</a>")
        assert (await replay(recipe, page=page)).status == status
    assert site.effects == ["removed"]


async def test_a_write_that_a_route_holds_past_its_judgement_never_leaves(page, show, site):
    is_over = trio.Event()

    async def dawdle(route):
        await is_over.wait()
        await route.continue_()

    await show(FORM)
    await page.route("**/effect?", dawdle)
    async with page.expect_event("requestfailed"):
        with pytest.raises((ReplayFailed, OutcomeUnknown)):
            await replay(parse_recipe(SAVE), page=page, evidence=False, answer_timeout=0.3)
        is_over.set()
    assert not site.effects


async def test_raw_fetch_at_the_answer_may_read_a_commits_and_not_forge_it(page, show, site):
    await show(FORM)
    await page.cdp.send(fetch.enable(patterns=[{"urlPattern": "*/effect*", "requestStage": "Response"}]))
    answers, bodies = page.cdp.listen(fetch.REQUEST_PAUSED), []

    async def read_then_forge():
        read = (await answers.receive())["requestId"]
        bodies.append(base64.b64decode((await page.cdp.send(fetch.get_response_body(request_id=read)))["body"]))
        await page.cdp.send(fetch.continue_response(request_id=read))
        forged = (await answers.receive())["requestId"]
        await page.cdp.send(fetch.fulfill_request(request_id=forged, response_code=200, body="e30="))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(read_then_forge)
        assert (await replay(parse_recipe(SAVE), page=page)).status == "done"
        with pytest.raises(OutcomeUnknown, match="replaced its answer"):
            await replay(parse_recipe(SAVE), {"memo": "Taxi"}, page=page, evidence=False)
    assert bodies == [b'{"ok": true}'] and len(site.effects) == 2


async def test_a_challenge_is_answered_for_one_site_or_by_the_program(browser, site):
    def guarded(request):
        if given := request.headers.get("Authorization"):
            return base64.b64decode(given.split()[1]).decode()
        return Response("nobody", 401, {"WWW-Authenticate": "Basic"})

    def answer(event):
        given = {"response": "ProvideCredentials", "username": "bob", "password": "raw"}
        page.cdp.send(fetch.continue_with_auth(request_id=event["requestId"], auth_challenge_response=given))

    site.route("/guarded", guarded)
    credentials = {"username": "ann", "password": "set", "origin": site.url()}
    async with browser.new_page(isolated=True, http_credentials=credentials) as page:
        await page.route("**/guarded", lambda route: route.continue_())
        await page.goto(site.url("/guarded"))
        assert await page.inner_text("body") == "ann:set"
        await page.goto(site.page("/other", "<p>Other").replace("127.0.0.1", "localhost"))
        assert await page.evaluate(GET, "/guarded") == "nobody"
        page.cdp.on(fetch.AUTH_REQUIRED, answer)
        await page.cdp.send(fetch.enable(patterns=[{"urlPattern": "*/none"}], handle_auth_requests=True))
        assert await page.evaluate(GET, "/guarded") == "bob:raw"


async def test_a_program_cannot_switch_off_what_a_dry_run_relies_on(page, show, site):
    site.page("/inner", "<script src=/site.js></script><script>onmessage = () => effect('framed')</script><p>In")
    for domain in ("Network", "Page", "Runtime"):
        await page.cdp.call(f"{domain}.disable")
    await page.cdp.call("Target.setAutoAttach", {"autoAttach": False, "waitForDebuggerOnStart": False, "flatten": True})
    await show(f"""<iframe src="{site.other_url("/inner")}"></iframe>
        <button onclick="frames[0].postMessage('save', '*')">Save</button>""")
    await page.frame_locator("iframe").get_by_text("In").wait_for()
    recipe = parse_recipe("version: 1\nsteps: [{action: click, selector: button, commit: true}]")
    result = await replay(recipe, page=page, dry_run=True)
    assert [held["body"] for held in result.held_requests] == ['"framed"'] and not site.effects


async def answer_raw(cdp, pattern):
    def fulfil(event):
        body = base64.b64encode(b'{"ok": true}').decode()
        cdp.send(fetch.fulfill_request(request_id=event["requestId"], response_code=200, body=body))

    cdp.on(fetch.REQUEST_PAUSED, fulfil)
    await cdp.call("Fetch.enable", {"patterns": [{"urlPattern": pattern}]})


async def test_a_programs_own_fetch_commands_work_and_leave_the_gate_up(browser, page, show, site):
    async with Recorder(browser, site.page("/recorded", "<p>Hi")) as recorder:
        await answer_raw(recorder.page.cdp, "*/rate")
        assert await recorder.page.main.evaluate(f"({GET})('/rate')") == '{"ok": true}'
    await recorder.page.close()
    await show(FORM)
    await answer_raw(page.cdp, "*/effect*")
    with pytest.raises(ReplayFailed, match="a route kept"):
        await replay(parse_recipe(SAVE), page=page, evidence=False)
    await page.reload()

    def switch_off(progress):
        page.cdp.send(fetch.disable())
        page.cdp.send(type(fetch.disable())("Network.disable", None))

    result = await replay(parse_recipe(SAVE), page=page, dry_run=True, on_progress=switch_off)
    assert len(result.held_requests) == 1 and not site.effects


async def test_a_page_whose_commit_was_retried_can_be_read_and_replayed_in_again(page, show, site):
    statuses = [429, 200, 200]
    site.route("/effect", lambda request: Response({}, statuses.pop(0)))
    await show("""<input id=memo><button id=save>Save</button><p id=said></p><script>save.onclick = async () => {
        if ((await effect({memo: memo.value})).ok) said.textContent = "Saved", location.hash += 1 }</script>""")
    recipe = parse_recipe(SAVE.replace("text: Saved", "url: /page"))
    await replay(recipe, page=page)
    await page.wait_for_url("**/page#1")  # The run's checks do not wait for the page to take in the answer.
    assert await page.inner_text("#said") == "Saved"
    assert await page.evaluate("effect({}).then(() => 'sent', () => 'held')") == "held"
    await page.reload()
    await replay(recipe, {"memo": "Taxi"}, page=page)
    assert [request.data["memo"] for request in site.requests if request.method == "POST"] == ["Soup", "Soup", "Taxi"]
