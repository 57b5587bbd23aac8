"""Each contender is a process of its own, with a browser of its own, that is handed tasks one at a time."""

import json
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.speed.workloads import RunFailed

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
OURS = "cdp-replay"
PEERS = ("playwright", "puppeteer")
COMMANDS = {
    OURS: [sys.executable, "-m", "benchmarks.speed.ours"],
    "playwright": [sys.executable, "-m", "benchmarks.speed.playwright_peer"],
    "puppeteer": ["node", str(HERE / "puppeteer_peer.mjs")],
    "bare": [sys.executable, "-m", "benchmarks.speed.bare_peer"],
}


class Contender:
    def __init__(self, name):
        self.name = name
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process:
            self._process.communicate()

    def run_warm(self, task):
        """In a browser that is already running: from before its new tab opens until that tab is closed."""
        self._process = self._process or subprocess.Popen(
            COMMANDS[self.name], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT
        )
        print(json.dumps(task), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        if not answer:
            self._process.communicate()
            self._process = None
            raise RunFailed(f"{self.name} failed; its error is above.")
        return json.loads(answer)

    def run_cold(self, task):
        """From the start of a new process to its exit."""
        command = COMMANDS[self.name]
        if self.name == OURS:
            params = [f"--param={name}={value}" for name, value in task["params"].items()]
            command = [sys.executable, "-m", "cdp_replay", "replay", task["recipe"], *params, "--json"]
        began = time.perf_counter()
        done = subprocess.run(command, input=json.dumps(task) + "\n", capture_output=True, text=True, cwd=ROOT)
        if done.returncode:
            raise RunFailed(f"{self.name} failed:\n{done.stderr}")
        return {"seconds": time.perf_counter() - began}
