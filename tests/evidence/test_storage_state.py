import json
import stat

import pytest

from cdp_replay import replay
from cdp_replay.errors import UsageError
from cdp_replay.evidence import storage_state
from cdp_replay.evidence.redact import Redactor
from cdp_replay.page.state import StateKeeper, StorageState
from cdp_replay.recipe.model import Recipe, Step
from tests.support.site import Response

SHOW = "<script>document.title = localStorage.getItem('user') ?? 'nobody'</script>"


async def title_at(page, url):
    await page.navigate(url)
    await page.tabs.until(lambda: page.main.loaded)
    return await page.main.evaluate("document.title")


async def test_a_saved_state_signs_a_new_context_in(browser, site):
    sign_in = Response(
        "<script>localStorage.user = location.hostname</script>", headers={"Set-Cookie": "sid=7; HttpOnly"}
    )
    site.route("/in", lambda request: sign_in)
    site.page("/", SHOW)
    async with browser.tabs(isolated=True) as tabs:
        keeper, page = StateKeeper(tabs), await tabs.open()
        await title_at(page, site.other_url("/in"))
        await title_at(page, site.url("/in"))
        site.requests.clear()
        path = storage_state.save_account(await keeper.read(), "Ann/B")
    assert [request.path for request in site.requests if request.path != "/favicon.ico"] == []
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert (path.parent / ".gitignore").read_text() == "*\n"
    assert storage_state.account_names() == ["Ann/B"]
    assert not storage_state.starting_state("ann/b", None)

    async with browser.tabs(isolated=True) as tabs:
        await StateKeeper(tabs, storage_state.starting_state("Ann/B", None)).restore()
        page = await tabs.open()
        assert await title_at(page, site.url("/")) == "127.0.0.1"
        assert next(request for request in site.requests if request.path == "/").headers["Cookie"] == "sid=7"
        assert await title_at(page, site.other_url("/")) == "localhost"
        await page.main.evaluate("localStorage.clear()")
        assert await title_at(page, site.other_url("/")) == "nobody"


async def test_a_state_holds_only_the_sites_that_were_visited(browser, site):
    site.route("/", lambda request: Response("<link rel=icon href=data:,>", headers={"Set-Cookie": "sid=7"}))
    async with browser.tabs(isolated=True) as tabs:
        page = await tabs.open(site.other_url("/"))
        keeper = StateKeeper(tabs)
        await page.navigate(site.url("/"))
        assert [cookie["domain"] for cookie in (await keeper.read()).cookies] == ["127.0.0.1"]


async def test_session_cookies_are_kept_when_the_person_closes_the_last_window(browser, site):
    site.route("/", lambda request: Response(SHOW, headers={"Set-Cookie": "until_closed=7"}))
    async with browser.tabs() as tabs:
        keeper, page = StateKeeper(tabs, follows=True), await tabs.open()
        await title_at(page, site.url("/"))
        await browser.cdp.call("Browser.getVersion")
        await page.close()
        await browser.cdp.call("Storage.clearCookies")
        assert "until_closed" in [cookie["name"] for cookie in (await keeper.read()).cookies]


def test_a_withheld_state_keeps_its_outline_and_no_value():
    stored = {"auth": json.dumps({"jwt": "abc", "pin": 4417, "expires": 17, "ok": True}), "key": "xyz"}
    state = StorageState(({"name": "sid", "value": "s3", "domain": "a.test"},), {"https://a.test": stored})
    withheld = storage_state.withheld(state, Redactor())
    assert withheld.cookies == ({"name": "sid", "value": "REDACTED", "domain": "a.test"},)
    assert withheld.origins["https://a.test"] == {
        "auth": json.dumps({"jwt": "REDACTED", "pin": "REDACTED", "expires": 17, "ok": True}),
        "key": "REDACTED",
    }


@pytest.mark.parametrize(
    ("document", "complaint"),
    [
        ([], "neither"),
        ({"cookies": [{"name": "a", "domain": "a.test"}]}, "cookie 1 has no text for `value`"),
        ({"cookies": [{"name": "a", "value": "", "domain": "a.test", "expires": "soon"}]}, "`expires` of cookie 1"),
        ({"origins": [{"origin": "a.test"}]}, "origin 1 is not like"),
        ({"origins": "all"}, "not a list"),
        ({"version": 99, "cookies": []}, "Upgrade"),
    ],
)
def test_a_bad_state_is_refused_with_its_fault(tmp_path, document, complaint):
    (tmp_path / "state.json").write_text(json.dumps(document))
    with pytest.raises(UsageError, match=complaint):
        storage_state.load_state(tmp_path / "state.json")


@pytest.mark.parametrize(("source", "destination"), [("a.json", "a.json"), ("a.json", "b.json"), (None, "a.json")])
async def test_saving_keeps_the_indexed_db_of_a_playwright_file(browser, site, tmp_path, source, destination):
    databases = [{"name": "auth", "version": 1, "stores": [{"name": "users", "records": [{"key": 1, "value": "ann"}]}]}]
    origins = [{"origin": "https://app.example", "localStorage": [], "indexedDB": databases}]
    (tmp_path / "a.json").write_text(json.dumps({"cookies": [], "origins": origins}))
    site.route("/", lambda request: Response("In", headers={"Set-Cookie": "sid=7"}))
    recipe = Recipe(name="visit", steps=(Step(action="navigate", url=site.url("/")),))
    await replay(recipe, browser=browser, storage_state=source and tmp_path / source, save_state=tmp_path / destination)
    saved = json.loads((tmp_path / destination).read_text())
    assert saved["origins"] == origins
    assert "sid" in [cookie["name"] for cookie in saved["cookies"]]
    assert "indexedDB" not in storage_state.dump_state(
        storage_state.withheld(storage_state.load_state(tmp_path / "a.json"), Redactor())
    )
