"""A time zone and a locale belong to a whole process, and go with the tab or frame that set them first."""

import pytest

from cdp_replay.browser.settings import Settings

REGION = "[Intl.DateTimeFormat().resolvedOptions().timeZone, (1234.5).toLocaleString(), navigator.language]"
SETTINGS = Settings(timezone="Asia/Tokyo", locale="de-DE", driven=True)


@pytest.mark.parametrize("leaving", ["closes", "goes to another site"])
async def test_a_popup_keeps_them_when_its_opener_leaves(browser, site, leaving):
    site.page("/popup", "Popup")
    async with browser.tabs(isolated=True, settings=SETTINGS) as tabs:
        opener = await tabs.open(site.page("/", "Opener"))
        await opener.main.evaluate("void open('/popup')")
        assert await tabs.until(lambda: tabs.pages[-1].url.endswith("/popup") and tabs.pages[-1].main.loaded, 30)
        if leaving == "closes":
            await opener.close()
        else:
            await opener.navigate(site.other_url())
            assert await opener.main.evaluate(REGION) == ["Asia/Tokyo", "1.234,5", "de-DE"]
        popup = tabs.pages[-1]
        assert await popup.main.evaluate(REGION) == ["Asia/Tokyo", "1.234,5", "de-DE"]
        await popup.navigate(site.url())
        assert await popup.main.evaluate(REGION) == ["Asia/Tokyo", "1.234,5", "de-DE"]


async def test_a_frame_keeps_them_when_another_of_its_site_is_removed(browser, site):
    site.page("/frame", "Frame")
    add = f"""new Promise(onload => document.body.append(
        Object.assign(document.createElement('iframe'), {{onload, src: '{site.other_url("/frame")}'}})))"""
    async with browser.tabs(isolated=True, settings=SETTINGS) as tabs:
        page = await tabs.open(site.page("/", "<body>Frames"))
        await tabs.until(lambda: page.main.loaded)
        for _ in range(2):
            await page.main.evaluate(f"{add}.then(() => 0)")
        _, first, second = page.frames.values()
        await page.main.evaluate("document.querySelector('iframe').remove()")
        assert await tabs.until(lambda: first.session.closed, 30)
        assert await second.evaluate(REGION) == ["Asia/Tokyo", "1.234,5", "de-DE"]
