"""Whatever a page does, a run ends by its deadline and takes its tabs along."""

import pytest
import trio

from cdp_replay import ReplayFailed, limits
from cdp_replay.browser import tabs as tabs_module
from cdp_replay.player.actions import transfers
from tests.support.site import Response

STUCK = {
    "at load": "<script>for (;;);</script>",
    "on leaving": "<script>onbeforeunload = () => { for (;;); }</script><a id=go href=/next>Go</a>",
    "in dialogs": "<button id=go onclick='for (;;) alert(1)'>Go</button>",
}
BUSY = {
    # Nothing slows a page that logs, so with no end to it the test would measure the machine.
    "console": "window.left ??= 5000; for (let n = 0; n < 50 && left-- > 0; n++) console.error('x'.repeat(1000))",
    "requests": "fetch('/slow?' + Math.random())",
    "frames": "document.body.appendChild(document.createElement('iframe')).remove()",
    # A tab that opens between a press and its release takes the click away, from a person too. So the button waits.
    "tabs": "window.left ??= 6; if (window.tab?.closed ?? true) left-- > 0 ? (tab = open()) : (go.disabled = false)",
}


async def tab_ids(browser):
    listed = await browser.cdp.call("Target.getTargets")
    return {info["targetId"] for info in listed["targetInfos"] if info["type"] == "page"}


@pytest.mark.parametrize("how", STUCK)
async def test_a_page_that_loops_for_ever_fails_the_run(play, browser, site, brief_inquiry, how):
    recipe = f"""steps:
      - {{action: navigate, url: '{site.page("/", STUCK[how])}'}}
      - {{action: click, selector: '#go', commit: false, verify: {{text: Never}}}}"""
    before = await tab_ids(browser)
    with trio.fail_after(60), pytest.raises(ReplayFailed):
        await play(recipe, step_timeout=0.25, navigation_timeout=1, answer_timeout=1)
    assert await tab_ids(browser) <= before


async def test_a_page_that_loops_as_it_is_left_does_not_hold_up_the_sites_next_tab(play, browser, site, brief_inquiry):
    recipe = f"""steps:
      - {{action: navigate, url: '{site.page("/", STUCK["on leaving"])}'}}
      - {{action: click, selector: '#go', commit: false, verify: {{text: Never}}}}"""
    with pytest.raises(ReplayFailed):
        await play(recipe, step_timeout=0.25, navigation_timeout=1, answer_timeout=1, evidence=False)
    url = site.page("/after", "<script src=/site.js></script><script>effect('ran')</script>")
    created = await browser.cdp.call("Target.createTarget", {"url": url})
    await site.wait_for_effects(1)
    await browser.cdp.call("Target.closeTarget", created)
    assert site.effects == ["ran"]


@pytest.mark.parametrize("flood", BUSY)
async def test_a_page_that_floods_does_not_stop_the_run(play, browser, site, monkeypatch, flood):
    monkeypatch.setattr(tabs_module, "MAX_OPEN_TABS", 1)
    url = site.page(
        "/",
        f"""<script src=/site.js></script>
        <button id=go {"disabled" * (flood == "tabs")}
          onclick="effect({{}}).then(() => this.after('Saved'))">Go</button>
        <script>setInterval(() => {{ {BUSY[flood]} }}, 20)</script>""",
    )
    before = await tab_ids(browser)
    with trio.fail_after(60):
        await play(
            f"steps: [{{action: navigate, url: '{url}'}}, {{action: click, selector: '#go', verify: {{text: Saved}}}}]"
        )
    assert site.effects == [{}]
    assert await tab_ids(browser) <= before


@pytest.mark.parametrize(
    ("module", "limit", "value", "said"),
    [
        (transfers, "_DOWNLOAD_TIMEOUTS", 0.01, "did not end in 0.3 s"),
        (limits, "DOWNLOADS_BYTES", 1000, "downloads past"),
    ],
)
async def test_a_download_without_end_fails_its_step(play, site, monkeypatch, module, limit, value, said):
    def chunks():
        while not site.stopping.wait(0.01):
            yield b"x" * 2000

    monkeypatch.setattr(module, limit, value)
    url = site.route("/endless", lambda request: Response(chunks(), headers={"Content-Disposition": "attachment"}))
    with trio.fail_after(60), pytest.raises(ReplayFailed, match=said):
        await play(f"steps: [{{action: download, url: '{url}'}}]", evidence=False)
