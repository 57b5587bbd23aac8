"""A run in a browser that a person is using touches only its own tabs and origins."""

import json
import os
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import trio

from cdp_replay import ReplayFailed, UsageError, connect, launch, replay
from cdp_replay.browser import downloads as downloads_module
from cdp_replay.browser import events
from cdp_replay.browser.settings import Settings
from cdp_replay.cdp import open_connection
from cdp_replay.cdp.domains import target
from tests.support.profiles import profile_with
from tests.support.site import Response, redirect

STATES = """Promise.all(['camera', 'geolocation', 'notifications'].map(
    async name => (await navigator.permissions.query({name})).state))"""


def attachment(site, name):
    headers = {"Content-Type": "text/plain", "Content-Disposition": f"attachment; filename={name}"}
    return site.route(f"/{name}", lambda request: Response(name, headers=headers))


def recipe_of(tmp_path, *steps):
    (tmp_path / "recipe.yaml").write_text(json.dumps({"version": 1, "steps": steps}))
    return tmp_path / "recipe.yaml"


async def appears(path):
    with trio.fail_after(30):
        while not path.exists():
            await trio.sleep(0.01)


@pytest.fixture
def persons(site, tmp_path):
    """Gives a tab of the person's, on a site whose camera they have blocked, and our connection to their browser."""
    blocked = {"media_stream_camera": {f"{site.other_url()[:-1]},*": {"setting": 2}}}
    preferences = {
        "download": {"default_directory": str(tmp_path / "theirs")},
        "profile": {"content_settings": {"exceptions": blocked}},
    }

    @asynccontextmanager
    async def opened():
        site.page("/theirs", "The person's")
        async with (
            launch(profile=profile_with(tmp_path / "profile", preferences), debugging_port=0) as theirs,
            theirs.tabs() as their_tabs,
        ):
            tab = await their_tabs.open(site.other_url("/theirs"))
            async with connect(theirs.address) as ours:
                yield tab, ours

    return opened


async def test_a_run_changes_neither_the_permissions_nor_the_downloads_of_another_tab(persons, site, tmp_path):
    carry_on, results = trio.Event(), []
    token = trio.lowlevel.current_trio_token()

    def held(request):
        trio.from_thread.run(carry_on.wait, trio_token=token)
        return "Done"

    start = site.page("/", f"<script src=/site.js></script><script>{STATES}.then(effect)</script>")
    recipe = recipe_of(
        tmp_path,
        {"action": "navigate", "url": start},
        {"action": "download", "url": attachment(site, "ours.txt"), "bind": "file"},
        {"action": "navigate", "url": site.route("/held", held)},
    )

    async def run(browser):
        options = {"permissions": ["videoCapture", "geolocation"], "downloads": tmp_path / "ours"}
        results.append(await replay(recipe, browser=browser, **options))

    async with persons() as (tab, browser):
        before = await tab.main.evaluate(STATES)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(run, browser)
            await site.wait_for_request("/held", 60)
            during = await tab.main.evaluate(STATES)
            await tab.navigate(attachment(site, "theirs.txt"))
            await appears(tmp_path / "theirs" / "theirs.txt")
            carry_on.set()
        assert before == during == await tab.main.evaluate(STATES) == ["denied", "prompt", "prompt"]
        await tab.navigate(site.url("/theirs"))
        assert await tab.main.evaluate(STATES) == ["prompt"] * 3
    assert site.effects == [["granted", "granted", "prompt"]]
    for whose in ("theirs", "ours"):
        assert [path.name for path in (tmp_path / whose).iterdir()] == [f"{whose}.txt"]
    assert results[0].outputs == {"file": str(tmp_path / "ours" / "ours.txt")}


async def test_a_download_folder_that_another_client_chose_is_kept(persons, site, tmp_path):
    async with persons() as (tab, browser):
        chosen = {"behavior": "allow", "downloadPath": str(tmp_path / "chosen")}
        await tab.tabs.root.call("Browser.setDownloadBehavior", chosen)
        async with browser.tabs(settings=Settings(downloads=tmp_path / "ours")) as tabs:
            await (await tabs.open()).navigate(attachment(site, "ours.txt"))
            await appears(tmp_path / "ours" / "ours.txt")
        await tab.navigate(attachment(site, "theirs.txt"))
        await appears(tmp_path / "chosen" / "theirs.txt")


@pytest.mark.parametrize("their_tab", ["new", "idle"])
async def test_an_unused_headless_browser_asks_no_question_until_someone_comes(site, tmp_path, their_tab):
    three = """for (const name of 'abc')
        Object.assign(document.createElement('a'), {href: 'data:,x', download: `${name}.txt`}).click()"""
    profile = profile_with(tmp_path / "profile", {"download": {"default_directory": str(tmp_path / "theirs")}})
    async with (
        launch(profile=profile, debugging_port=0) as launched,
        open_connection(launched.address) as theirs,
        connect(launched.address) as browser,
    ):
        tab = await theirs.root.call("Target.createTarget", {"url": "about:blank"})
        async with browser.tabs(settings=Settings(downloads=tmp_path / "ours")) as tabs:
            page = await tabs.open(site.page("/", "Files"))
            await page.main.evaluate(three)
            for name in "abc":
                await appears(tmp_path / "ours" / f"{name}.txt")
            their_page = site.page("/theirs", f"<meta http-equiv=refresh content='0;{attachment(site, 'theirs.txt')}'>")
            if their_tab == "new":
                await theirs.root.call("Target.createTarget", {"url": their_page})
            else:
                attached = await theirs.root.call("Target.attachToTarget", tab | {"flatten": True})
                session = theirs.session(attached["sessionId"])
                async with browser.cdp.listen(target.TARGET_INFO_CHANGED) as changes:
                    await session.call("Page.navigate", {"url": site.url("/?theirs")})
                    while (await changes.receive())["targetInfo"]["url"] != site.url("/?theirs"):
                        pass
                await browser.cdp.call("Browser.getVersion")
                await session.call("Page.navigate", {"url": their_page})
            await appears(tmp_path / "theirs" / "theirs.txt")
            await page.navigate(attachment(site, "later.txt"))
            await appears(tmp_path / "ours" / "later.txt")


async def test_permissions_follow_a_groups_tabs_and_outlast_another_group(browser, site):
    site.page("/inner", f"<script src=/site.js></script><script>{STATES}.then(effect)</script>")
    outer = site.page("/", f"<iframe allow=geolocation src={site.other_url('/inner')}></iframe>")
    async with browser.tabs(settings=Settings(permissions=("geolocation",))) as tabs:
        page = await tabs.open(outer)
        assert (await site.wait_for_effects(1))[0][1] == "granted"
        async with browser.tabs(settings=Settings(permissions=("notifications",))) as other:
            await other.open(outer)
        await browser.cdp.call("Browser.getVersion")
        assert await page.main.evaluate(STATES) == ["prompt", "granted", "prompt"]


async def test_every_permission_that_cdp_names_is_taken_and_no_other(browser):
    for name in ("audioCapture", "clipboardReadWrite", "idleDetection", "midiSysex", "vr"):
        async with browser.tabs(settings=Settings(permissions=(name,))):
            pass
    with pytest.raises(UsageError, match="telepathy"):
        async with browser.tabs(settings=Settings(permissions=("geolocation", "telepathy"))):
            pass


@pytest.mark.parametrize("at_that_path", ["nothing", "an older file"])
async def test_a_download_whose_file_is_out_of_reach_fails(browser, site, tmp_path, monkeypatch, at_that_path):
    on_progress, elsewhere = downloads_module.Downloads._on_progress, tmp_path / "report.txt"
    if at_that_path != "nothing":
        elsewhere.write_text("report.txt")
        os.utime(elsewhere, (0, 0))

    def as_from_another_machine(self, event):
        on_progress(self, event | {"filePath": str(elsewhere)})

    monkeypatch.setattr(downloads_module.Downloads, "_on_progress", as_from_another_machine)
    recipe = recipe_of(
        tmp_path,
        {"action": "navigate", "url": site.page("/", "Files")},
        {"action": "download", "url": attachment(site, "report.txt"), "bind": "file"},
    )
    with pytest.raises(ReplayFailed, match=r"report\.txt.*cannot be read from here"):
        await replay(recipe, browser=browser, isolated=True)
    assert elsewhere.exists() == (at_that_path != "nothing")


async def test_groups_that_share_a_context_each_get_their_own_files(site, tmp_path):
    ended = []
    async with (
        launch() as browser,
        browser.tabs(settings=Settings(downloads=tmp_path / "first")) as tabs,
        browser.tabs(settings=Settings(downloads=tmp_path / "second")),
    ):
        tabs.subscribe(lambda event: isinstance(event, events.DownloadEnded) and ended.append(event.download))
        await (await tabs.open()).navigate(attachment(site, "a.txt"))
        assert await tabs.until(lambda: ended, 30)
    assert ended[0].path == Path(tmp_path, "first", "a.txt")


LINK = "Object.assign(document.createElement('a'), {href: %s, download: name}).click()"
ASKS = {
    "blobs": LINK % "URL.createObjectURL(new Blob([name]))",
    "links": LINK % "name",
    "redirected links": LINK % "`/elsewhere?name=${name}`",
    "frames": "document.body.append(Object.assign(document.createElement('iframe'), {src: name}))",
}


def fetching(site, tmp_path, ask, *names):
    for name in names:
        attachment(site, name)
    site.route("/elsewhere", lambda request: redirect(site.other_url(request.query["name"])))
    page = f"<button>Get</button><script>onclick = () => {{ for (const name of {list(names)}) {ASKS[ask]} }}</script>"
    return recipe_of(
        tmp_path,
        {"action": "navigate", "url": site.page("/", page)},
        {"action": "download", "selector": "button", "bind": "file"},
    )


async def test_a_click_whose_later_files_wait_for_the_person_is_not_done(persons, site, tmp_path):
    async with persons() as (_, browser):
        for ask in ("blobs", "links", "frames"):
            with pytest.raises(ReplayFailed, match="asked for 2 files, and the browser saved only 1"):
                await replay(fetching(site, tmp_path, ask, "a.txt", "b.txt"), browser=browser, navigation_timeout=3)


async def test_one_file_is_enough_however_it_is_asked_for(persons, site, tmp_path):
    async with persons() as (_, browser):
        for ask in ASKS:
            result = await replay(fetching(site, tmp_path, ask, "a.txt"), browser=browser)
            assert Path(result.outputs["file"]).read_text() == "a.txt"


@pytest.mark.parametrize("ask", ["blobs", "links", "frames"])
async def test_every_file_of_a_click_arrives_where_nobody_is_asked(browser, site, tmp_path, ask):
    recipe = fetching(site, tmp_path, ask, "a.txt", "b.txt")
    await replay(recipe, browser=browser, isolated=True, downloads=tmp_path / "ours")
    assert sorted(path.read_text() for path in (tmp_path / "ours").iterdir()) == ["a.txt", "b.txt"]
