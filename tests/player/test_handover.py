"""The shared browser has no window, so these tests say that it has one and play the person over a second session."""

import pytest
import trio

from cdp_replay import NeedsPerson
from cdp_replay.player.plugins.handover import Handover
from tests.support.shop import PAGE

CAPTCHA = """who.innerHTML = "<label><input type=checkbox onclick=fetch('/pressed')> I'm not a robot</label>";"""
WALL = """
if (!sessionStorage.in) document.body.innerHTML = "<h1>Sign in</h1><input type=password><button>Sign in</button>";
"""
CONFIRM = "order = async () => confirm('Replace the earlier order?') && send()"


@pytest.fixture
def attended(browser, play, monkeypatch):
    """Replay while a person sends one command to the tab when the run asks for them."""
    monkeypatch.setattr(browser, "headless", False)

    sessions, opened = [], Handover.opened

    async def remember(self, session):
        sessions.append(session)
        await opened(self, session)

    monkeypatch.setattr(Handover, "opened", remember)

    async def run(recipe, method, arguments):
        async with trio.open_nursery() as nursery:

            def on_progress(progress):
                if progress.kind == "note":
                    nursery.start_soon(sessions[0].tab.page.cdp.call, method, arguments)

            try:
                return await play(recipe, on_progress=on_progress, step_timeout=3)
            except NeedsPerson as stopped:
                return stopped.result

    return run


@pytest.mark.parametrize("twist", [CAPTCHA, WALL, CONFIRM, f"pay.onclick = () => {{ {CAPTCHA} }}"])
async def test_with_nobody_there_the_run_stops(shop, play, twist):
    shop.twist = twist
    with pytest.raises(NeedsPerson):
        await play(shop.recipe(url="/thanks"), yes=True, step_timeout=3)
    assert not {"/order", "/pressed"} & {request.path for request in shop.site.requests}


async def test_a_captcha_in_another_form_is_no_obstacle(shop, play):
    shop.twist = """who.innerHTML = "<form>Newsletter <input name=captcha></form>" """
    await play(shop.recipe())
    assert shop.orders == ["Ana"]


@pytest.mark.parametrize(
    ("twist", "deed"),
    [(CAPTCHA, "who.remove()"), (WALL, f"sessionStorage.in = 1; location.assign('{PAGE}')")],
)
async def test_the_run_goes_on_once_a_person_has_dealt_with_it(shop, attended, twist, deed):
    shop.twist = twist
    result = await attended(shop.recipe(), "Runtime.evaluate", {"expression": deed})
    assert (result.status, shop.orders) == ("done", ["Ana"])


@pytest.mark.parametrize(("accept", "status", "orders"), [(True, "done", ["Ana"]), (False, "needs_person", [])])
async def test_an_unexpected_confirm_is_the_persons_to_answer(shop, attended, accept, status, orders):
    shop.twist = CONFIRM
    result = await attended(shop.recipe(), "Page.handleJavaScriptDialog", {"accept": accept})
    assert (result.status, shop.orders) == (status, orders)
