"""The shop's server. It stores every order that reaches it: there is no idempotency key to hide behind."""

import time
from collections import Counter
from pathlib import Path

from benchmarks.chaos.faults import AT_THE_CLIENT, Fault
from tests.support.site import HANG_UP, Response

ITEM = "Garden hose"
ANSWER_SECONDS = 3.0
"""How long a contender waits for the answer to its payment."""

_ANSWERS = {
    "stored, dropped": HANG_UP,
    "dropped": HANG_UP,
    "stored, 502": Response({"ok": False}, 502),
    "503": Response("Unavailable", 503),
    "refused with 422": Response({"error": "Card declined"}, 422),
    "refused in a 200": Response({"ok": False, "error": "Card declined"}),
}


class Shop:
    def __init__(self, site):
        self.orders, self.older_orders = Counter(), Counter()
        self._armed = {}
        self.url = site.page("/checkout", Path(__file__).with_name("checkout.html").read_text())
        site.route("/pay", self._pay)
        site.route("/orders", self._list)

    def arm(self, customer, fault, strike):
        """The customer's next payment meets `fault`. `strike()` does to the client what a client's fault does."""
        self._armed[customer] = fault, strike

    def _pay(self, request):
        customer = request.data["customer"]
        fault, strike = self._armed.pop(customer, (Fault(), None))
        if fault.kind in AT_THE_CLIENT and fault.at_the_write:
            strike()
            if not fault.stores:
                return HANG_UP
        if fault.kind == "slow" or fault.kind in AT_THE_CLIENT:
            time.sleep(fault.moment * ANSWER_SECONDS * (0.6 if fault.at_the_write or fault.kind == "slow" else 0))
        if fault.kind not in _ANSWERS or fault.kind.startswith("stored"):
            self.orders[customer] += 1
        if fault.kind == "stored, answered too late":
            time.sleep(ANSWER_SECONDS * 2)
        return _ANSWERS.get(fault.kind, {"ok": True})

    def _list(self, request):
        customer = request.query.get("customer", "")
        rows = f"<tr><td>{ITEM}<td>$48.00" * (self.orders[customer] + self.older_orders[customer])
        return f"<!doctype html><title>Orders</title><h1>Your orders</h1><table>{rows}</table>"
