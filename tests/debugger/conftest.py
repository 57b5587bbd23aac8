import html

import pytest

import cdp_replay
from tests.support.hands import Hands
from tests.support.site import Response, redirect

FORM = """<!doctype html><meta charset=utf-8><title>New claim</title><h1>New claim</h1>
<form method=post action=/claims {attributes}>
<p><label>Memo <input name=memo value="{memo}"></label>
<p><label>Passphrase <input name=passphrase type=password></label>
{error}{more}<p>{button}</form>"""
CENTRE = "<p><label>Cost centre <input name=centre {}></label>"
BY_SCRIPT = """onsubmit="event.preventDefault(); if (!this.centre.value) this.centre.ariaInvalid = true;
    else this.submit()" """


class Claims:
    """A site with one form. `demands` says who refuses it without a cost centre."""

    _recorded = ""

    def __init__(self, browser, site, path):
        self.browser, self.site, self.path = browser, site, path
        self.demands, self.status, self.stored, self.posts = "", 303, [], 0
        self.button = "<button>Submit</button>"
        site.route("/claims/new", lambda request: self._form())
        site.route("/claims", self._create)
        site.page("/done", "<title>Done</title><p role=status>Claim filed</p>")

    async def record(self):
        """Once for all tests, whose sites differ only in their port."""
        origin = self.site.url("/").rstrip("/")
        Claims._recorded = Claims._recorded or (await self._demonstrate()).replace(origin, "ORIGIN")
        self.path.write_text("# Kept by the finance team.\n" + Claims._recorded.replace("ORIGIN", origin))

    async def _demonstrate(self):
        async with cdp_replay.Recorder(self.browser, self.site.url("/claims/new"), evidence=False) as recorder:
            hands = Hands(recorder.page)
            await hands.fill("Memo", "Taxi")
            await hands.fill("Passphrase", "open sesame 41")
            await hands.click("Submit")
            await hands.see("Claim filed")
        await recorder.page.close()
        recorder.recipe.save(self.path)
        self.stored, self.posts = [], 0
        return self.path.read_text()

    def _form(self, memo="", error=""):
        more = CENTRE.format("required" * (self.demands == "browser")) if self.demands else ""
        attributes = BY_SCRIPT * (self.demands == "script")
        return FORM.format(memo=html.escape(memo), error=error, more=more, attributes=attributes, button=self.button)

    def _create(self, request):
        self.posts += 1
        if self.demands and not request.data.get("centre"):
            return Response(self._form(request.data["memo"], "<div role=alert>Cost centre is missing</div>"), 422)
        self.stored.append(request.data)
        return redirect("/done") if self.status == 303 else Response("<h1>Trouble</h1>", self.status)


@pytest.fixture
async def claims(browser, site, tmp_path, monkeypatch):
    made = Claims(browser, site, tmp_path / "claim.yaml")
    await made.record()
    monkeypatch.setenv("CDP_REPLAY_SECRET_PASSPHRASE", "open sesame 41")
    return made
