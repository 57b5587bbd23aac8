"""That the benchmark runs and judges rightly. Nothing here is timed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.speed.__main__ import ratios_of
from benchmarks.speed.workloads import RunFailed, form


def test_a_workload_is_recorded_and_replayed_with_new_values():
    command = [sys.executable, "-m", "benchmarks.speed", "cold", "--only=cdp-replay", "--only=bare", "--rounds=1"]
    report = json.loads(subprocess.check_output([*command, "--json"], cwd=Path(__file__).parents[2]))
    assert set(report["workloads"]["cold"]) == {"cdp-replay", "bare"}


def test_a_run_that_the_server_did_not_receive_does_not_count(site):
    with pytest.raises(RunFailed, match=r"the server received \[\]"):
        form(site, 1).confirm("peer")


def test_the_ratio_is_over_the_faster_peer():
    medians = {"cdp-replay": 100, "playwright": 400, "puppeteer": 200, "bare": 50}
    assert ratios_of("cdp-replay", {"form": {name: {"median_ms": ms} for name, ms in medians.items()}}) == {"form": 0.5}
