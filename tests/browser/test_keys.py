import pytest

from cdp_replay.browser import real_input


@pytest.mark.parametrize(
    ("chords", "left"),
    [
        (["Meta+a", "x"], "x"),
        (["Meta+ArrowLeft", "x"], "xHull"),
        (["Meta+Shift+ArrowLeft", "x"], "x"),
        (["x", "Meta+z", "Meta+Shift+Z", "y"], "Hullxy"),
        (["ControlOrMeta+a", "x"], "x"),
    ],
)
async def test_a_macs_editing_shortcuts_work_on_any_system(browser, site, chords, left):
    async with browser.tabs() as tabs:
        page = await tabs.open(site.page("/", "<input id=town>"))
        await tabs.until(lambda: page.main.loaded)
        await page.main.evaluate("town.value = 'Hull'; town.focus()")
        for chord in chords:
            await real_input.press(page, chord)
        assert await page.main.evaluate("town.value") == left
