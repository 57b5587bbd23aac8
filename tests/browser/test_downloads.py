import json
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cdp_replay import limits
from cdp_replay.browser import events
from cdp_replay.browser.downloads import safe_name
from cdp_replay.browser.settings import Settings
from tests.support.site import Response

NAMES = ["../x", "../x", "/tmp/x", "..\\..\\x", "a\0b", "NUL.txt", "..", "😀" * 300 + ".pdf"]
PIECES = ["..", ".", "/", "\\", "\0", " ", ":", "C:", "con", "LPT1", ".txt", "é" * 120, "a"]


def watch(tabs):
    downloads = []
    tabs.subscribe(lambda event: isinstance(event, events.DownloadStarted) and downloads.append(event.download))
    return downloads


@pytest.fixture
def endless(site):
    """The address of a file without end. The site gets an effect when the browser stops taking it."""

    def chunks():
        try:
            while not site.stopping.wait(0.005):
                yield b"x" * 4096
        finally:
            site.effects.append("dropped")

    return site.route("/endless", lambda request: Response(chunks(), headers={"Content-Disposition": "attachment"}))


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
@example("con .txt")
def test_a_name_is_one_plain_file_on_every_system(wanted):
    name = safe_name(wanted)
    assert PurePosixPath(name).parts == PureWindowsPath(name).parts == (name,)
    assert name == name.strip(". ")
    assert "\0" not in name
    assert len(f"{name} (10000)".encode()) < 255
    assert name.partition(".")[0].strip().lower() not in ("con", "lpt1")


def test_a_name_keeps_its_beginning_and_its_kind():
    assert safe_name("Rechnung März.pdf") == "Rechnung März.pdf"
    assert safe_name("請求書" * 100 + ".pdf") == "請求書" * 21 + "請求.pdf"


async def test_a_download_cannot_name_its_way_out_of_the_folder_or_over_a_file(browser, site, tmp_path):
    folder = tmp_path / "a" / "b" / "downloads"
    async with browser.tabs(isolated=True, settings=Settings(downloads=folder)) as tabs:
        downloads, page = watch(tabs), await tabs.open(site.page("/", "Files"))
        for count, name in enumerate(NAMES, 1):
            link = json.dumps({"href": f"data:,{count}", "download": name})
            await page.main.evaluate(f"Object.assign(document.createElement('a'), {link}).click()")
            assert await tabs.until(lambda n=count: len(downloads) == n and downloads[-1].state != "running", 20)
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {download.path for download in downloads}
    assert {download.path.parent for download in downloads} == {folder}
    assert [int(download.path.read_text()) for download in downloads] == list(range(1, len(NAMES) + 1))
    assert downloads[-1].path.suffix == ".pdf"


async def test_an_endless_download_is_cut_off_at_the_limit(browser, site, endless, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOADS_BYTES", 10_000)
    async with browser.tabs(isolated=True, settings=Settings(downloads=tmp_path)) as tabs:
        downloads = watch(tabs)
        await (await tabs.open()).navigate(endless)
        assert await tabs.until(lambda: downloads and downloads[0].state == "canceled", 20)


async def test_downloads_past_the_count_are_refused(browser, site, endless, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOADS_COUNT", 0)
    async with browser.tabs(isolated=True, settings=Settings(downloads=tmp_path)) as tabs:
        await (await tabs.open()).navigate(endless)
        assert await site.wait_for_effects(1) == ["dropped"]


async def test_a_download_does_not_outlive_its_group(browser, site, endless, tmp_path):
    async with browser.tabs(settings=Settings(downloads=tmp_path)) as tabs:
        downloads = watch(tabs)
        await (await tabs.open()).navigate(endless)
        await tabs.until(lambda: downloads)
    assert await site.wait_for_effects(1) == ["dropped"]


async def test_a_group_keeps_its_folder_when_another_ends(browser, site, tmp_path):
    url = site.route("/file", lambda request: Response(b"x", headers={"Content-Disposition": "attachment"}))
    async with browser.tabs(settings=Settings(downloads=tmp_path / "first")) as tabs:
        async with browser.tabs(settings=Settings(downloads=tmp_path / "second")):
            pass
        downloads = watch(tabs)
        await (await tabs.open()).navigate(url)
        assert await tabs.until(lambda: downloads and downloads[0].path, 20)
    assert downloads[0].path.parent == tmp_path / "first"
