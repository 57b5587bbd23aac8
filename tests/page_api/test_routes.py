import base64
import re

import pytest

from cdp_replay import OutcomeUnknown, PageTimeout, Recorder, ReplayFailed, replay
from cdp_replay.cdp.domains import fetch
from cdp_replay.recipe.files import parse_recipe
from tests.support.site import Response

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
    page.set_default_timeout(1000)
    with pytest.raises(PageTimeout, match="did not deal with POST"):
        await page.evaluate("void effect(2)")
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
    assert await page.inner_text("#said") == "Saved"
    assert await page.evaluate("effect({}).then(() => 'sent', () => 'held')") == "held"
    await page.reload()
    await replay(recipe, {"memo": "Taxi"}, page=page)
    assert [request.data["memo"] for request in site.requests if request.method == "POST"] == ["Soup", "Soup", "Taxi"]
