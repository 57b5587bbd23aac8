"""Whether a person would feel the recorder on a large page."""

import trio

import cdp_replay
from benchmarks.scale.tasks import shipment
from benchmarks.speed.recording import demonstrate
from cdp_replay.demo.person import Person

# An answer within a tenth of a second feels immediate.
_UNFELT_MS = 100
_WATCH_PAUSES = """{
  let last = performance.now();
  globalThis.longestPause = 0;
  setInterval(() => {
    longestPause = Math.max(longestPause, performance.now() - last);
    last = performance.now();
  }, 4);
}"""


async def longest_pause(page, task):
    """The longest that the page's thread was busy at a stretch while the person worked, in milliseconds."""
    person = Person(page)
    await person.see("Company")
    await trio.sleep(1)
    await page.main.evaluate(_WATCH_PAUSES)
    await demonstrate(person, task)
    task.confirm("the demonstration")
    pause = await page.main.evaluate("longestPause")
    await page.close()
    return round(pause)


async def recorder_lag(site, folder, shrink):
    task = shipment(site, clicks=8, nodes=50_000 // shrink)
    plain, recorded = [], []
    async with cdp_replay.launch() as browser:
        for _ in range(3):
            async with browser.tabs() as tabs:
                plain.append(await longest_pause(await tabs.open(task.url), task))
            async with cdp_replay.Recorder(browser, task.url) as recorder:
                recorded.append(await longest_pause(recorder.page, task))
    without, with_ = sorted(plain)[1], sorted(recorded)[1]
    return {"longest_pause_ms": {"without": without, "with": with_}, "holds": with_ - without < _UNFELT_MS}
