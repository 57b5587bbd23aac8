"""The blind supervisor: it reruns a command until that exits 0, and knows nothing else about it."""

import contextlib
import json
import multiprocessing
import os
import signal
import threading
import time
from dataclasses import dataclass

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from benchmarks.chaos.contenders import attempt
from benchmarks.chaos.faults import AT_THE_CLIENT
from cdp_replay.browser.process import BrowserProcess

LONGEST_TRY_SECONDS = 150

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["benchmarks.chaos.contenders"])


@dataclass(frozen=True)
class Outcome:
    customer: str
    faults: list[str]
    exits: list[int]


class Supervisor:
    """Runs one command at a time. Its browser lasts until a fault kills it, since starting one costs most."""

    def __init__(self, contender, shop, recipe, folder):
        self._contender, self._shop, self._recipe, self._folder = contender, shop, recipe, folder
        self._browser = self._address = None
        self._striking = threading.Lock()
        self.usual_seconds = 1.0
        """How long a try with no fault takes, so that a random moment falls within one."""

    def close(self):
        if self._browser:
            self._browser.stop()
            self._browser = None

    def supervise(self, customer, plan):
        self._shop.older_orders[customer] = int(plan.has_older_order)
        exits = []
        for fault in plan.faults:
            exits.append(self._try(customer, fault))
            if exits[-1] == 0:
                break
        return Outcome(customer, [fault.kind for fault in plan.faults[: len(exits)]], exits)

    def _try(self, customer, fault):
        if self._browser is None:
            self._browser = BrowserProcess(debugging_port=0)
            self._address = self._browser.wait_for_address()
        places = str(self._folder / f"{customer}.log"), str(self._folder / "home")
        arguments = self._contender, *places, self._address, self._shop.url, str(self._recipe), customer
        process, is_over = _FORKS.Process(target=attempt, args=arguments), threading.Event()

        def strike():
            with self._striking:
                if not is_over.is_set():
                    self._strike(fault.kind, process)

        self._shop.arm(customer, fault, strike)
        began = time.monotonic()
        process.start()
        if fault.kind in AT_THE_CLIENT and not fault.at_the_write:
            process.join(fault.moment * self.usual_seconds)
            if process.exitcode is None:
                strike()
        process.join(LONGEST_TRY_SECONDS)
        with self._striking:
            is_over.set()
            _kill(process)
        process.join()
        if not fault.kind and process.exitcode == 0:
            self.usual_seconds = (self.usual_seconds + min(time.monotonic() - began, 2 * self.usual_seconds)) / 2
        return process.exitcode

    def _strike(self, kind, process):
        if kind == "SIGKILL":
            _kill(process)
        elif kind == "killed browser":
            self.close()
        else:
            _crash_pages(self._address)


def _kill(process):
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def _crash_pages(address):
    with contextlib.suppress(OSError, WebSocketException), connect(address, proxy=None) as socket:

        def call(method, **params):
            socket.send(json.dumps({"id": 1, "method": method, "params": params}))
            return next(reply for reply in map(json.loads, socket) if reply.get("id") == 1).get("result", {})

        for target in call("Target.getTargets")["targetInfos"]:
            if target["type"] == "page":
                session = call("Target.attachToTarget", targetId=target["targetId"], flatten=True).get("sessionId", "")
                socket.send(json.dumps({"id": 2, "method": "Page.crash", "sessionId": session}))
        call("Browser.getVersion")
