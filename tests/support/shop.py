"""A shop on the test site whose answers to an order can be scripted, and a recipe that buys from it."""

from attrs import evolve

from cdp_replay.recipe.model import Param, Recipe, Step
from cdp_replay.recipe.parts import RecordCheck, Request, Verify
from tests.support.site import Response

PAGE = "/effects/shop.html"
RECORD = RecordCheck(url="/orders", contains=("{{buyer}}",), loaded="Your orders")
ORDER = Request(method="POST", url="/order", status=200, shape=("ok=true",))
AS_A_FORM = "document.body.innerHTML = '<form method=post action=/order><input id=buyer name=buyer><button id=pay>Pay'"
OK = Response({"ok": True})


class Shop:
    """`fates` holds, for each order to come, whether it is stored and its answer. Further ones simply succeed."""

    def __init__(self, site):
        self.site, self.orders, self.attempts, self.fates = site, [], 0, []
        self.twist = ""
        """Script that runs at the end of the shop's page."""
        self.is_listing = True
        site.route("/order", self._order)
        site.route("/orders", self._list)
        site.route("/twist.js", lambda request: Response(self.twist, headers={"Content-Type": "text/javascript"}))

    def recipe(self, *after, record=None, url="", requests=(ORDER,), **changes):
        verify = Verify(requests=requests, record=record, url=url)
        pay = Step(action="click", id="pay", selector="#pay", page=PAGE, commit=True, verify=verify)
        steps = (
            Step(action="navigate", url=self.site.url(PAGE)),
            Step(action="type", selector="#buyer", value="{{buyer}}", page=PAGE),
            evolve(pay, **changes),
        )
        return Recipe(id="shop", name="shop", params=(Param(name="buyer", default="Ana"),), steps=steps + after)

    def _order(self, request):
        self.attempts += 1
        stores, answer = self.fates.pop(0) if self.fates else (True, OK)
        if stores:
            self.orders.append(request.data["buyer"])
        return answer() if callable(answer) else answer

    def _list(self, request):
        if not self.is_listing:
            return Response("<h1>Your orders</h1>", 503)
        return "<h1>Your orders</h1><ul>" + "".join(f"<li>{buyer}" for buyer in self.orders)
