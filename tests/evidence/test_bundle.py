import base64
import errno
import json
import stat
from pathlib import Path
from urllib.parse import quote

import pytest
import trio

from cdp_replay import ReplayFailed, replay
from cdp_replay.errors import UsageError
from cdp_replay.evidence import bundle
from cdp_replay.evidence.trace import find_trace, load_trace
from cdp_replay.evidence.viewer import write_viewer
from cdp_replay.player.reproduce import reproduce
from cdp_replay.recipe.files import parse_recipe
from tests.support.site import Response
from tests.support.viewer import snapshots_in

PASSWORD = "Fern&Ibis=6044 @pier"
PARTS = {"agent-events.json", "actions.json", "trace.zip", "network.har", "storage-state.json", "metadata.json"}
AROUND_THE_MARK = """(() => {
  const { x, y, width, height } = document.querySelector("[data-mark=target]").getBoundingClientRect();
  const element = document.elementFromPoint(x + width / 2, y + height / 2);
  return element.closest("tr")?.innerText ?? element.id;
})()"""


async def viewed(viewer):
    async def texts(selector):
        return await viewer.evaluate(f"[...document.querySelectorAll('{selector}')].map((each) => each.innerText)")

    pages = await snapshots_in(viewer)
    seen = {
        "heading": (await texts("h2"))[0],
        "failure": (await texts(".failure"))[0],
        "captions": await texts("figcaption b"),
        "facts": await texts(".fact b"),
        "birch": [await page.evaluate("document.querySelector('tbody').rows[1].cells[2].innerText") for page in pages],
        "target": await pages[0].evaluate(AROUND_THE_MARK),
        "rest": "",
    }
    await viewer.evaluate("document.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowUp'}))")
    seen["earlier"] = await texts("figcaption b")
    seen["field"] = await (await snapshots_in(viewer))[1].evaluate(AROUND_THE_MARK)
    for name in ("Network", "Console"):
        await viewer.evaluate(f"document.querySelector('[data-control={name}]').click()")
        seen["rest"] += (await texts(".details"))[0]
    return seen


async def approve(person):
    await person.type("#note", "March")
    await person.type("#password", PASSWORD)
    await person.click("tbody tr:nth-child(2) button")
    await person.see("Approved")


def missing_button(url):
    return parse_recipe(f"steps:\n- {{action: navigate, url: '{url}'}}\n- {{action: click, selector: '#gone'}}")


async def failure_of(recipe, params=None, **options):
    with pytest.raises(ReplayFailed) as failed:
        await replay(recipe, params, **{"step_timeout": 2, "isolated": True, **options})
    return failed.value.result


def metadata_of(result):
    return json.loads((Path(result.bundle) / "metadata.json").read_text())


async def test_a_failure_explains_itself_without_its_secret(browser, site, record, home, everything_in):
    recipe = await record(site.url("/evidence/payouts.html"), approve, viewport="900x600", timezone="Asia/Tokyo")
    secret = next(param.name for param in recipe.params if param.is_secret)
    site.replaying = True
    result = await failure_of(recipe, {secret: PASSWORD}, browser=browser, trace=True, yes=True)

    folder, metadata = Path(result.bundle), metadata_of(result)
    assert PARTS | {"screenshots", ".gitignore"} <= {path.name for path in folder.iterdir()}
    assert (folder / "screenshots" / "failure.png").read_bytes().startswith(b"\x89PNG")
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert (metadata["viewport"], metadata["timezone"]) == ({"width": 900, "height": 600}, "Asia/Tokyo")
    assert (metadata["runId"], metadata["missing"]) == (result.run_id, [])
    actions = json.loads((folder / "actions.json").read_text())["actions"]
    assert [(action["status"], action["found_by"]) for action in actions[1:]] == [
        ("done", "recorded"), ("done", "recorded"), ("failed", None),
    ]  # fmt: skip

    viewer = write_viewer(find_trace(result.run_id))
    written = everything_in(home)
    for spelling in (PASSWORD[:12], quote(PASSWORD[:12]), base64.b64encode(PASSWORD[:12].encode()).decode(), "Ibis"):
        assert spelling.encode() not in written

    async with browser.tabs(isolated=True) as tabs:
        page = await tabs.open(viewer.as_uri())
        await tabs.until(lambda: page.main.loaded)
        with trio.fail_after(30):
            seen = await viewed(page.main)
    assert seen["heading"].startswith("Step 4")
    assert "Turned down" in seen["failure"] and "Alder Freight" in seen["failure"]
    assert seen["captions"] == ["As recorded", "At the failure"]
    assert seen["birch"] == ["Due", "On hold"]
    assert "Birch Packaging" in seen["target"]
    assert seen["facts"] == ["Input reached", "Page changed", "Effect persisted"]
    assert (seen["earlier"], seen["field"]) == (["As recorded", "Before", "After"], "password")
    assert f"/slow?check={{{{{secret}}}}}" in seen["rest"] and f"checking {{{{{secret}}}}}" in seen["rest"]


async def test_what_goes_into_a_password_field_is_masked_though_nobody_declared_it(browser, site, home, everything_in):
    typing = "{action: type, selector: '#password', value: '{{word}}'}"
    steps = (
        f"[{{action: navigate, url: '{site.url('/evidence/payouts.html')}'}}, {typing}, {{action: wait, selector: q}}]"
    )
    recipe = parse_recipe(f"params: [{{name: word}}]\nsteps: {steps}")
    result = await failure_of(recipe, {"word": PASSWORD}, browser=browser, step_timeout=1)
    assert result.failure.step == 3
    assert b"Ibis" not in everything_in(home / "evidence")
    assert "Ibis" not in json.dumps(result.to_json())


async def test_a_page_that_logs_each_key_does_not_spell_a_secret_out(browser, site):
    url = site.page("/", "<input onkeydown='console.log(event.key)'>")
    steps = (
        f"[{{action: navigate, url: '{url}'}}, {{action: type, selector: input, value: '{{{{pin}}}}', entry: keys}}]"
    )
    await replay(
        parse_recipe(f"params: [{{name: pin, secret: true}}]\nsteps: {steps}"), {"pin": "5093"}, browser=browser
    )
    events = load_trace(find_trace("last")).events
    assert [event["data"]["text"] for event in events if event["type"] == "console"] == ["REDACTED"] * 4


async def test_a_passing_run_leaves_only_its_log_and_none_with_evidence_off(browser, site, home):
    recipe = parse_recipe(f"steps:\n- {{action: navigate, url: '{site.page('/', '<script>nothing()</script>')}'}}")
    await replay(recipe, browser=browser, evidence=False)
    assert not (home / "evidence").exists()
    result = await replay(recipe, browser=browser)
    assert (result.bundle, result.trace) == (None, None)
    assert [path.name for path in (home / "evidence").glob("*/[!.]*")] == [f"{result.run_id}.jsonl"]
    kinds = [event["type"] for event in load_trace(find_trace("last")).events]
    assert kinds[:2] + kinds[-1:] == ["run.started", "step.started", "run.finished"]
    assert {"request", "navigation", "step.finished"} <= set(kinds)


async def test_a_destructive_steps_confirmation_is_photographed(browser, site):
    url = site.page("/", "<form method=post action=/effect><button>Delete</button></form>")
    steps = f"steps:\n- {{action: navigate, url: '{url}'}}\n- {{action: click, selector: button, destructive: true}}"
    result = await replay(parse_recipe(steps), browser=browser, yes=True)
    assert [path.name for path in Path(result.trace).parent.glob("screenshots/*")] == ["step-002-confirmation.png"]


async def test_the_bundle_has_the_state_that_the_run_began_with_and_values_only_when_asked(
    browser, site, everything_in
):
    token, stored = "f4K9w2Xq7Lm3Zr8Tb6", "Hq7Vn3Ps9Dk2Wy5Gc1"
    script = (
        f"<script>localStorage.auth ??= '{stored}'; localStorage.visits = +(localStorage.visits ?? 0) + 1</script>Hello"
    )
    site.route("/", lambda request: Response(script, headers={"Set-Cookie": f"session={token}; HttpOnly; Max-Age=600"}))
    await replay(
        parse_recipe(f"steps:\n- {{action: navigate, url: '{site.url()}', verify: {{text: Hello}}}}"), browser=browser
    )
    shared = {"browser": browser, "isolated": False, "step_timeout": 0.5}
    try:
        withheld = await failure_of(missing_button(site.url()), **shared)
        carried = await failure_of(missing_button(site.url()), bundle_state=True, **shared)
    finally:
        await browser.cdp.call("Storage.clearCookies")

    written = everything_in(Path(withheld.bundle))
    assert token.encode() not in written and stored.encode() not in written
    state = json.loads((Path(carried.bundle) / "storage-state.json").read_text())
    assert [cookie["value"] for cookie in state["cookies"] if cookie["name"] == "session"] == [token]
    assert {"name": "visits", "value": "2"} in state["origins"][0]["localStorage"]
    notes = [(await reproduce(result.bundle, browser=browser)).notes for result in (withheld, carried)]
    assert ["withheld" in "".join(lines) for lines in notes] == [True, False]


async def test_a_full_disk_gives_a_partial_bundle_and_the_first_error(browser, site, monkeypatch):
    write = bundle.write_atomically

    def write_only_small_files(path, content, private):
        if path.suffix in (".zip", ".png", ".har"):
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content, private)

    monkeypatch.setattr(bundle, "write_atomically", write_only_small_files)
    result = await failure_of(missing_button(site.page("/", "Hello")), browser=browser, step_timeout=0.5)
    assert result.failure.step == 2 and "space" not in result.failure.reason
    assert "trace.zip could not be kept: No space left on device." in metadata_of(result)["missing"]
    assert write_viewer(find_trace(result.bundle)).exists()
    with pytest.raises(UsageError, match=r"has no network\.har"):
        await reproduce(result.bundle, browser=browser)


async def test_an_unwritable_evidence_folder_does_not_hide_the_error(browser, site, home):
    (home / "evidence").write_text("a file is in the way")
    result = await failure_of(missing_button(site.page("/", "Hello")), browser=browser, step_timeout=0.5)
    assert (result.failure.step, result.bundle) == (2, None)
    assert any("bundle could not be kept" in warning for warning in result.warnings)


async def test_a_dead_renderer_gives_a_partial_bundle_with_its_traffic(browser, site):
    async def crash(url):
        targets = (await browser.cdp.call("Target.getTargets"))["targetInfos"]
        target = next(target["targetId"] for target in targets if target["url"] == url)
        attached = await browser.cdp.call("Target.attachToTarget", {"targetId": target, "flatten": True})
        with trio.move_on_after(0.2), pytest.raises(Exception, match=r"crashed|closed"):
            await browser.connection.session(attached["sessionId"]).call("Page.crash")

    url = site.page("/doomed", "The last page")
    async with trio.open_nursery() as nursery:

        def on_progress(progress):
            if (progress.kind, progress.step.number) == ("started", 2):
                nursery.start_soon(crash, url)

        result = await failure_of(missing_button(url), browser=browser, step_timeout=20, on_progress=on_progress)
    assert "crashed" in result.failure.reason
    assert metadata_of(result)["missing"] == ["There is no picture of the failure: the tab crashed."]
    assert "The last page" in (Path(result.bundle) / "network.har").read_text()


async def test_a_stuck_page_delays_the_error_only_until_the_deadline(browser, site, brief_inquiry):
    url = site.page("/", "<button onclick='for (;;);'>Spin</button>")
    click = "{action: click, selector: button, commit: false, timeout_ms: 300}"
    recipe = parse_recipe(f"steps:\n- {{action: navigate, url: '{url}'}}\n- {click}")
    result = await failure_of(recipe, browser=browser, navigation_timeout=2)
    assert result.failure.suspect == "browser"
    assert "did not answer" in metadata_of(result)["missing"][0]
