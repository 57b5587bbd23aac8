"""The time that evidence adds to a run that passes, and to a gesture that is being recorded."""

import contextlib
import os
import random
import statistics
import time
from pathlib import Path

import trio

import cdp_replay
from benchmarks.speed.recording import record
from benchmarks.speed.workloads import WORKLOADS
from cdp_replay.browser.settings import Settings
from cdp_replay.page.scripts import SNAPSHOT
from tests.support.django_admin import DjangoAdmin
from tests.support.site import Site

REST_SECONDS = 0.1


def passing_runs(folder, rounds):
    with Site() as site, DjangoAdmin(folder) as admin:
        servers = {"form": site, "fetch": site, "links": site, "django": admin}
        return {
            name: trio.run(compare, WORKLOADS[name].make_task, server, folder, rounds)
            for name, server in servers.items()
        }


async def compare(make_task, server, folder, rounds):
    """Pairs of runs in one browser, evidence on and off taking turns to go first. The first pair only warms up."""
    recorded = await record(make_task(server, 0), folder / "recipe.yaml")
    times, work = {True: [], False: []}, {True: [], False: []}
    async with cdp_replay.launch() as browser:
        for round_ in range(rounds + 1):
            for evidence in (True, False) if round_ % 2 else (False, True):
                task = make_task(server, 2 * round_ + evidence + 1)
                worked, began = processor_seconds(), time.perf_counter()
                await cdp_replay.replay(recorded.path, recorded.job(task)["params"], browser=browser, evidence=evidence)
                times[evidence].append((time.perf_counter() - began) * 1000)
                await trio.sleep(REST_SECONDS)
                work[evidence].append(processor_seconds() - worked)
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
        "added_cpu_percent": round(100 * (sum(work[True][1:]) / sum(work[False][1:]) - 1), 1),
        "load": round(os.getloadavg()[0], 1),
    }


def processor_seconds():
    """Of this process and, on Linux, all below it. A busy machine disturbs this far less than it does time."""
    parents, ticks = {}, {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            parents[int(path.parent.name)], ticks[int(path.parent.name)] = int(fields[1]), sum(map(int, fields[11:15]))
    family = [os.getpid()]
    for member in family:
        family += [pid for pid, parent in parents.items() if parent == member]
    return time.process_time() + sum(ticks[pid] for pid in family[1:]) / os.sysconf("SC_CLK_TCK")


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
    async with cdp_replay.launch() as browser, browser.tabs(scripts=SNAPSHOT, settings=settings) as tabs:
        page = await tabs.open(url)
        await tabs.until(lambda: page.main.loaded)
        await page.main.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
        world = await page.main.ready()
        call = {"expression": f"({timed})()", "uniqueContextId": world.unique_id, "awaitPromise": True}
        times = [(await page.cdp.call("Runtime.evaluate", call))["result"]["value"] for _ in range(rounds)]
    return {"first_ms": round(times[0], 1), "median_ms": round(statistics.median(times), 1)}
