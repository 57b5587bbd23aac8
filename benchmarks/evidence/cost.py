"""The time that evidence adds to a run that passes, and to a gesture that is being recorded."""

import random
import statistics
import time

import trio

import cdp_replay
from benchmarks.speed.recording import record
from benchmarks.speed.workloads import WORKLOADS
from cdp_replay.browser.settings import Settings
from cdp_replay.evidence.snapshots import SCRIPTS
from tests.support.django_admin import DjangoAdmin
from tests.support.site import Site

REST_SECONDS = 0.1


def passing_runs(folder, rounds):
    with Site() as site, DjangoAdmin(folder) as admin:
        servers = {"form": site, "fetch": site, "links": site, "django": admin}
        return {name: trio.run(compare, WORKLOADS[name], server, folder, rounds) for name, server in servers.items()}


async def compare(make_task, server, folder, rounds):
    """Pairs of runs in one browser, evidence on and off taking turns to go first. The first pair only warms up."""
    recorded = await record(make_task(server, 0), folder / "recipe.yaml")
    times = {True: [], False: []}
    async with cdp_replay.launch() as browser:
        for round_ in range(rounds + 1):
            for evidence in (True, False) if round_ % 2 else (False, True):
                task = make_task(server, 2 * round_ + evidence + 1)
                await trio.sleep(REST_SECONDS)
                began = time.perf_counter()
                await cdp_replay.replay(recorded.path, recorded.job(task)["params"], browser=browser, evidence=evidence)
                times[evidence].append((time.perf_counter() - began) * 1000)
                task.confirm("cdp-replay")
    on, off = times[True][1:], times[False][1:]
    added = [100 * (one / other - 1) for one, other in zip(on, off, strict=True)]
    draw = random.Random(0)
    medians = sorted(statistics.median(draw.choices(added, k=len(added))) for _ in range(1000))
    return {
        "off_ms": round(statistics.median(off)),
        "on_ms": round(statistics.median(on)),
        "added_percent": round(statistics.median(added), 1),
        "interval_95": [round(medians[25], 1), round(medians[974], 1)],
    }


def recording_lag(_folder, rounds):
    row = "<tr><td>Item {0}<td>In stock<td><a href=#{0}>Open</a>".format
    with Site() as site:
        return {
            f"{5 * rows} elements": trio.run(
                time_snapshots,
                site.page("/", f"<!doctype html><table>{''.join(map(row, range(rows)))}</table>"),
                rounds,
            )
            for rows in (100, 290, 10_000)
        }


async def time_snapshots(url, rounds):
    """What the recorder's snapshot holds a gesture up by, on the page's own clock."""
    timed = "async () => { const began = performance.now(); JSON.stringify(cdpReplay.snapshot.take({quick: true}));"
    timed += " return performance.now() - began; }"
    settings = Settings(viewport=(1280, 800), driven=True)
    async with cdp_replay.launch() as browser, browser.tabs(scripts=SCRIPTS, settings=settings) as tabs:
        page = await tabs.open(url)
        await tabs.until(lambda: page.main.loaded)
        await page.main.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
        world = await page.main.ready()
        call = {"expression": f"({timed})()", "uniqueContextId": world.unique_id, "awaitPromise": True}
        times = [(await page.cdp.call("Runtime.evaluate", call))["result"]["value"] for _ in range(rounds)]
    return {"first_ms": round(times[0], 1), "median_ms": round(statistics.median(times), 1)}
