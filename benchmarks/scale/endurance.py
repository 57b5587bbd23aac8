"""Many replays in one process, and the rate of a batch."""

import gc
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import trio

import cdp_replay
from benchmarks.scale.tasks import shipment
from benchmarks.speed.contenders import OURS
from benchmarks.speed.recording import record

# Caches of bounded size are still filling after the first tenth of the replays; a leak of 5 KiB a replay exceeds this.
_MEMORY_SLACK_KIB = 4096


async def holdings(browser):
    await trio.sleep(1)  # For the last tab to close, and the server's threads to see that it has.
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "tasks": trio.lowlevel.current_statistics().tasks_living,
        "sessions": len(browser.connection._sessions),
        "tabs": len((await browser.cdp.call("Target.getTargets"))["targetInfos"]),
        # The site runs in this process too, with a thread and a socket for each connection that the browser keeps.
        "descriptors": len(list(Path("/proc/self/fd").iterdir())) - site_connections(),
        "memory_kib": pages * os.sysconf("SC_PAGE_SIZE") // 1024,
    }


def site_connections():
    return sum("process_request_thread" in thread.name for thread in threading.enumerate())


async def soak(site, folder, shrink):
    """What the process holds after the first tenth of 1,000 replays, and after the last. Linux only."""
    task = shipment(site, clicks=1)
    path = (await record(task, folder / "soak.yaml")).path
    total, held = 1000 // shrink, {}
    async with cdp_replay.launch() as browser:
        for number in range(1, total + 1):
            await cdp_replay.replay(path, browser=browser, again=True)
            task.confirm(OURS)
            if number in (total // 10, total):
                held[str(number)] = await holdings(browser)
    early, late = held.values()
    slack = {"memory_kib": _MEMORY_SLACK_KIB}
    return {"after": held, "holds": all(late[name] <= early[name] + slack.get(name, 0) for name in early)}


async def batch(site, folder, shrink):
    """Rows a second of `cdp-replay batch`, from the start of its process to its exit."""
    task = shipment(site, clicks=1)
    recorded = await record(task, folder / "batch.yaml")
    count, rates = 200 // shrink, {}
    for jobs in (1, 2, 4):
        companies = [f"Company {jobs}-{number:04}" for number in range(count)]
        rows = folder / f"rows{jobs}.csv"
        rows.write_text("\n".join([*recorded.params, *companies]), encoding="utf-8")
        options = ["--jobs", str(jobs), "--output", f"results{jobs}.csv"]
        command = [sys.executable, "-m", "cdp_replay", "batch", recorded.path, rows, *options]
        began = time.perf_counter()
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, cwd=folder)
        rates[str(jobs)] = round(count / (time.perf_counter() - began), 1)
        if done.returncode or sorted(effect["company"] for effect in task.received()) != companies:
            raise SystemExit(f"The batch did not store each row once:\n{done.stderr}")
    return {"rows": count, "rows_a_second_by_jobs": rates}
