"""python -m benchmarks.batch kills|temporal|throughput [--rows N]"""

import argparse
import json
import os
import tempfile
import time

from benchmarks.batch.ground import Ground
from benchmarks.batch.memory import sample, with_memory
from tests.support.django_admin import DjangoAdmin
from tests.support.temporal import temporal_server

SLOW_SECONDS = 0.5
ROWS_OF_TWO_TABS = 100
"""The browser's memory rises over a tab's life and falls with the next tab, so a shorter span shows no trend."""


def kills(ground, rows=1000):
    """The kills come in the first tenth, so that one process and one browser do all the rest."""
    command = ground.batch_command("kills", rows, "--jobs", 2)
    for share, delay in ((0.02, 0), (0.05, 0.03), (0.08, 0.3)):
        with ground.started(*command) as process:
            ground.wait_for(process, "kills", max(round(rows * share), ground.stored("kills") + 1))
            time.sleep(delay)
    with ground.started(*command) as process:
        samples = sample(process, lambda: ground.stored("kills"), process.pid)
    starts = range(rows // 10, rows, rows // 10)
    return with_memory(ground.judge("kills"), samples, starts, judges_browser=starts.step >= ROWS_OF_TWO_TABS)


def temporal(ground, rows=200):
    machines = {user: ground.new_machine(user) for user in ("first", "second")}
    with (
        temporal_server() as address,
        ground.started("worker", address, env=machines["first"]) as doomed,
        ground.started("worker", address, env=machines["second"]) as survivor,
        ground.started(*ground.batch_command("temporal", rows, "--temporal", address, "--jobs", 4)) as process,
    ):
        ground.wait_for(process, "temporal", max(rows // 5, 1), user="first")
        doomed.kill()
        samples = sample(process, lambda: ground.stored("temporal"), survivor.pid)
    report = ground.judge("temporal") | {"stored by": {user: ground.stored("temporal", user) for user in machines}}
    return with_memory(report, samples, range(rows // 2, rows, rows // 4))


def throughput(ground, rows=12):
    """So many rows for each job, on an admin that is slow to answer. Each job's first row is left out of the time."""
    report = {"holds": True, "seconds to answer": SLOW_SECONDS}
    for jobs in (1, 2, 4):
        name, total = f"jobs{jobs}", rows * jobs
        with ground.started(*ground.batch_command(name, total, "--jobs", jobs)) as process:
            ground.wait_for(process, name, jobs)
            began = time.monotonic()
            ground.wait_for(process, name, total)
            report[f"rows a second with {jobs}"] = round((total - jobs) / (time.monotonic() - began), 2)
            report["holds"] &= process.wait() == 0 and ground.judge(name)["rows"] == {"done, stored 1x": total}
    return report


def main():
    measurements = {function.__name__: function for function in (kills, temporal, throughput)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measurement", choices=measurements)
    parser.add_argument("--rows", type=int)
    chosen = parser.parse_args()
    delay = SLOW_SECONDS if chosen.measurement == "throughput" else 0
    with tempfile.TemporaryDirectory() as folder, DjangoAdmin(folder, delay=delay) as admin:
        ground, began = Ground(admin, folder), time.monotonic()
        report = measurements[chosen.measurement](ground, *filter(None, [chosen.rows]))
    print(json.dumps(report | {"seconds": round(time.monotonic() - began), "load": os.getloadavg()}, indent=2))
    raise SystemExit(not report["holds"])


main()
