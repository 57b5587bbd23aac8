"""Whether a person would feel the recorder on a large page."""

import statistics

import trio

import cdp_replay
from benchmarks.scale.tasks import shipment
from benchmarks.speed.recording import demonstrate
from cdp_replay.demo.person import Person

# An answer within a tenth of a second feels immediate.
_UNFELT_MS = 100
_ROUNDS = 3
# The recorder hears an event before the page does, so its work lies between the event's time and these listeners.
_WATCH_DELAYS = """{
  globalThis.delays = [];
  for (const type of ["pointerover", "pointerdown", "pointerup", "keydown", "input"])
    addEventListener(type, (event) => delays.push(performance.now() - event.timeStamp));
}"""


async def longest_delay(page, task):
    """The longest that any of the person's input waited to reach the page's own listeners, in milliseconds."""
    person = Person(page)
    await person.see("Company")
    await trio.sleep(1)
    await page.main.evaluate(_WATCH_DELAYS)
    await demonstrate(person, task)
    task.confirm("the demonstration")
    delays = await page.main.evaluate("delays")
    await page.close()
    return max(delays)


async def recorder_lag(site, folder, shrink):
    task = shipment(site, clicks=8, nodes=50_000 // shrink)
    plain, recorded = [], []
    async with cdp_replay.launch() as browser:
        for _ in range(_ROUNDS):
            async with browser.tabs() as tabs:
                plain.append(await longest_delay(await tabs.open(task.url), task))
            async with cdp_replay.Recorder(browser, task.url) as recorder:
                recorded.append(await longest_delay(recorder.page, task))
    without, with_ = round(statistics.median(plain)), round(statistics.median(recorded))
    return {"longest_delay_ms": {"without": without, "with": with_}, "holds": with_ - without < _UNFELT_MS}
