"""python -m benchmarks.limits [CASE…] [--json]"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from benchmarks.limits import evidence, pages, recipes, rows  # noqa: F401 - each adds its cases.
from benchmarks.limits.cases import CASES

SECONDS_ALLOWED = 5
MIB_ALLOWED = 1024
_GIVE_UP_SECONDS = 30


def measure(case):
    with tempfile.TemporaryDirectory(prefix="limits-") as name:
        folder = Path(name)
        exit_code, wall, usage = _run(case.make(folder), folder)
        said = (folder / "stderr").read_text(encoding="utf-8", errors="replace")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    is_refused = exit_code == case.exit_code and case.says in said and "Traceback" not in said
    return {
        "exit_code": exit_code,
        "wall_seconds": round(wall, 2),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 2),
        "peak_mib": round(peak),
        "holds": is_refused and wall <= SECONDS_ALLOWED and peak <= MIB_ALLOWED,
        "message": " ".join(said[said.find("Error:") :].split())[:200],
    }


def _run(arguments, folder):
    command = [sys.executable, "-m", "cdp_replay", *arguments]
    environment = os.environ | {"CDP_REPLAY_HOME": str(folder / "home")}
    with (folder / "stderr").open("wb") as stderr:
        began, nothing = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen(command, cwd=folder, env=environment, stdin=nothing, stdout=nothing, stderr=stderr)
        watchdog = threading.Timer(_GIVE_UP_SECONDS, process.kill)
        watchdog.start()
        _, status, usage = os.wait4(process.pid, 0)
        watchdog.cancel()
    process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, time.perf_counter() - began, usage


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.limits", epilog="Cases: " + ", ".join(CASES))
    parser.add_argument("cases", nargs="*", metavar="CASE", help="a case, or the start of the names of several")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    for start in options.cases:
        if not any(name.startswith(start) for name in CASES):
            parser.error(f"no case begins with {start!r}")
    results = {}
    for name in (name for name in CASES if name.startswith(tuple(options.cases) or "")):
        found = results[name] = measure(CASES[name])
        figures = "exit {exit_code}  {wall_seconds:5.2f} s  {cpu_seconds:5.2f} s of CPU  {peak_mib:4} MiB"
        verdict = "holds" if found["holds"] else f"MISSES  {found['message']}"
        print(f"{name:28} {figures.format(**found)}  {verdict}", file=sys.stderr if options.json else None, flush=True)
    holds = all(found["holds"] for found in results.values())
    if options.json:
        print(json.dumps({"cases": results, "holds": holds}, indent=2))
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
