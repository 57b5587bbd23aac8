"""Runs and recordings in a tab that was open before them, and stays."""

import attrs
import pytest

from cdp_replay import Recorder
from cdp_replay.browser.settings import Settings
from cdp_replay.demo.person import Person
from cdp_replay.page import scripts
from cdp_replay.player.job import prepare
from cdp_replay.player.lent_tab import LentTab
from cdp_replay.player.options import Options
from cdp_replay.player.replay import carry_out
from cdp_replay.recipe.files import parse_recipe

PAGE = """<title>Notes</title><input aria-label=Note id=note><a id=help href=/help target=_blank>Help</a>
<a id=file href=/help download=help.txt>File</a>
<button id=save onclick="fetch('/save', {method: 'POST', body: note.value})">Save</button>"""
RECIPE = """
version: 1
outputs: [{name: file, type: file}]
steps:
  - {action: navigate, url: "%s"}
  - {action: click, selector: "#help"}
  - {action: close_tab, tab: 2}
  - {action: download, selector: "#file", bind: file, tab: 1}
  - {action: click, selector: "#save", commit: true}
"""


@pytest.fixture
async def tab(browser, site, tmp_path):
    site.page("/help", "<p>Help")
    site.route("/save", lambda request: {"ok": True})
    settings = Settings(driven=True, downloads=tmp_path / "own")
    async with browser.tabs(isolated=True, scripts=scripts.REPLAY, settings=settings) as tabs:
        await (await tabs.open()).close()
        yield await tabs.open(site.page("/notes", PAGE))


def saves(site):
    return [request for request in site.requests if request.path == "/save"]


async def run(browser, tab, **options):
    job = prepare(parse_recipe(RECIPE % tab.url), {}, Options(again=True, **options))
    return await carry_out(attrs.evolve(job, lent=LentTab(tab)), browser)


async def test_each_run_has_its_own_tab_numbers_and_downloads_and_leaves_nothing(browser, site, tab):
    def attached():
        return len(tab.tabs._subscribers), sum(map(len, tab.cdp._handlers.values())), tab.tabs.interception._patterns()

    before = attached()
    for count in (1, 2):
        result = await run(browser, tab)
        assert (result.status, len(saves(site))) == ("done", count), result.failure
        assert result.run_id in result.outputs["file"]
        assert attached() == before and tab.tabs.open_pages == [tab]


async def test_a_tab_whose_writes_are_held_is_closed(browser, site, tab):
    assert (await run(browser, tab, dry_run=True)).status == "dry_run"
    assert await tab.tabs.until(lambda: tab.gone, 60) and not saves(site)


async def test_a_tab_is_recorded_as_it_stands_again_and_again(browser, site, tab):
    for text in ("one", "two"):
        async with Recorder(browser, page=tab, toolbar=True) as recorder:
            await Person(recorder.page).type("#note", text)
        steps = recorder.recipe.steps
        assert [(step.action, step.optional, step.tab) for step in steps] == [
            ("navigate", True, None),
            ("type", False, None),
        ]
        assert steps[0].url == tab.url and text in recorder.recipe.params[0].default
    assert [request.path for request in site.requests].count("/notes") == 1
