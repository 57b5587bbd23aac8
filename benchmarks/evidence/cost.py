"""The time that evidence adds to a run that passes, and to a gesture that is being recorded."""

import contextlib
import os
import random
import statistics
import time
from dataclasses import dataclass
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
SECONDS_EACH = 22
FEWEST_PAIRS = 4


@dataclass(frozen=True)
class Cost:
    seconds: float
    own_cpu: float
    all_cpu: float
    """With the browser's."""


def passing_runs(folder, rounds):
    """Each workload gets `rounds` pairs of runs, or as many as fit its time. `all` pools them."""
    with Site() as site, DjangoAdmin(folder) as admin:
        servers = {"form": site, "fetch": site, "links": site, "django": admin}
        pairs = {
            name: trio.run(compare, WORKLOADS[name].make_task, server, folder, rounds)
            for name, server in servers.items()
        }
    pairs["all"] = [pair for found in pairs.values() for pair in found]
    return {name: summarize(found) for name, found in pairs.items()}


async def compare(make_task, server, folder, rounds):
    """Pairs of runs in one browser, evidence on and off taking turns to go first. The first pair only warms up."""
    ends, pairs = time.monotonic() + SECONDS_EACH, []
    recorded = await record(make_task(server, 0), folder / "recipe.yaml")
    async with cdp_replay.launch() as browser:
        while len(pairs) <= FEWEST_PAIRS or (len(pairs) <= rounds and time.monotonic() < ends):
            costs = {}
            for evidence in (True, False) if len(pairs) % 2 else (False, True):
                task = make_task(server, 2 * len(pairs) + evidence + 1)
                costs[evidence] = await cost_of(recorded.job(task), browser, evidence)
                task.confirm("cdp-replay")
            pairs.append((costs[True], costs[False]))
    return pairs[1:]


async def cost_of(job, browser, evidence):
    worked, own, began = processor_seconds(), time.thread_time(), time.perf_counter()
    await cdp_replay.replay(job["recipe"], job["params"], browser=browser, evidence=evidence)
    seconds, own = time.perf_counter() - began, time.thread_time() - own
    await trio.sleep(REST_SECONDS)
    return Cost(seconds, own, processor_seconds() - worked)


def summarize(pairs):
    """`interval_95` is of the median, by resampling the pairs. The two figures of CPU time vary less with load."""
    on, off = zip(*pairs, strict=True)
    added = [100 * (one.seconds / other.seconds - 1) for one, other in pairs]
    draw = random.Random(0)
    medians = sorted(statistics.median(draw.choices(added, k=len(added))) for _ in range(1000))
    return {
        "pairs": len(pairs),
        "off_ms": round(1000 * statistics.median(each.seconds for each in off)),
        "on_ms": round(1000 * statistics.median(each.seconds for each in on)),
        "added_percent": round(statistics.median(added), 1),
        "interval_95": [round(medians[25], 1), round(medians[974], 1)],
        "added_python_ms": round(1000 * statistics.median(one.own_cpu - other.own_cpu for one, other in pairs), 1),
        "added_cpu_percent": round(100 * (sum(each.all_cpu for each in on) / sum(each.all_cpu for each in off) - 1), 1),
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
