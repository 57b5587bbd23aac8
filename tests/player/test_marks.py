"""`commit` and `destructive` on steps that write by a GET, and on steps that are no gestures."""

import pytest

from cdp_replay import NeedsPerson, OutcomeUnknown, ReplayFailed, replay
from cdp_replay.store.ledger import Ledger
from tests.support.site import Response

PAGE = """<script src=/site.js></script><h1>Order</h1>
<a id=link href=/cancel>Cancel</a> <a id=tab href=/cancel target=_blank>Cancel</a>
<a href=/cancel download><b id=file>Cancel</b></a>
<form action=/cancel><button id=form>Cancel</button></form>
<button id=script onclick="fetch('/cancel').then(() => document.body.append('Cancelled'))">Cancel</button>
<button id=late onclick="setTimeout(() => location = '/cancel', 400)">Cancel</button>
<form><button id=lost>Its script never loaded</button></form>
<button id=post onclick="effect('paid')">Pay</button>
<input type=date onchange="fetch('/cancel').then(() => document.body.append('Cancelled'))">"""
FETCH = "js: \"fetch('/cancel').then(() => !document.body.append('Cancelled'))\", verify: {text: Cancelled}"
STEPS = {
    "navigate": "action: navigate, url: /cancel",
    "link": "action: click, selector: '#link'",
    "recorded link": "action: click, selector: '#link', page: /, verify: {url: /cancel, loads: true}",
    "link to a new tab": "action: click, selector: '#tab'",
    "link to a file": "action: click, selector: '#file'",
    "form": "action: click, selector: '#form'",
    "script": "action: click, selector: '#script', verify: {text: Cancelled}",
    "date": "action: type, selector: input, value: 2031-04-30, verify: {text: Cancelled}",
    "download": "action: download, url: '/cancel?file'",
    "wait": f"action: wait, {FETCH}",
    "extract": f"action: extract, bind: said, {FETCH}",
}


@pytest.fixture
def cancels(site):
    """The ledger's outcomes as they stood whenever the server was asked to cancel."""
    seen = []

    def cancel(request):
        seen.append([listed.entry.outcome for listed in Ledger().entries()])
        headers = {"Content-Disposition": "attachment; filename=note.txt"} if "file" in request.query else {}
        return Response("<h1>Cancelled</h1>", int(request.query.get("status", 200)), headers)

    site.page("/", PAGE)
    site.route("/cancel", cancel)
    return seen


def recipe(site, step, marks="commit: true, destructive: true"):
    return f"""name: cancel
params: [{{name: ids, default: '[1, 2]'}}]
steps: [{{action: navigate, url: '{site.url()}'}}, {{{step}, {marks}, timeout_ms: 1500}}]"""


@pytest.mark.parametrize("kind", STEPS)
async def test_a_dry_run_sends_no_marked_step(site, play, cancels, kind):
    result = await play(recipe(site, STEPS[kind], "commit: true"), dry_run=True)
    assert (result.status, cancels) == ("dry_run", [])


async def test_a_marked_first_step_is_told_to_open_a_page_that_shows_the_account(site, play, cancels):
    head, cancel = "signed_in: {text: Order}", f"{{action: navigate, url: '{site.url('/cancel')}', commit: true}}"
    with pytest.raises(NeedsPerson, match="No page is open yet"):
        await play(f"{head}\nsteps: [{cancel}]", step_timeout=1)
    assert cancels == []
    await play(f"{head}\nsteps: [{{action: navigate, url: '{site.url()}'}}, {cancel}]")
    assert len(cancels) == 1


async def test_a_dry_run_shows_the_get_of_a_destructive_link(site, play, cancels):
    result = await play(recipe(site, STEPS["link"], "destructive: true"), dry_run=True, yes=True)
    assert ([held["url"] for held in result.held_requests], cancels) == ([site.url("/cancel")], [])


@pytest.mark.parametrize("kind", STEPS)
async def test_a_marked_get_needs_a_yes_is_entered_first_and_is_sent_once(site, play, cancels, kind):
    marked = recipe(site, STEPS[kind])
    with pytest.raises(NeedsPerson):
        await play(marked)
    assert cancels == []
    statuses = [(await play(marked, yes=True)).status for _ in range(2)]
    assert (statuses, cancels) == (["done", "already_done"], [["unknown"]])


@pytest.mark.parametrize("action", ["back", "forward", "reload", "close_tab", "scroll, value: end", "wait"])
async def test_any_other_action_heeds_the_marks(site, play, cancels, action):
    marked = recipe(site, f"action: {action}")
    with pytest.raises(NeedsPerson):
        await play(marked)
    assert (await play(marked, dry_run=True)).steps[-1].status == "skipped"
    assert [request.path for request in site.requests].count("/") == 2


@pytest.mark.parametrize(("status", "error", "sent"), [(409, ReplayFailed, 2), (502, OutcomeUnknown, 1)])
async def test_a_marked_address_is_judged_by_its_answer(site, play, cancels, status, error, sent):
    first = f"name: cancel\nsteps: [{{action: navigate, url: '{site.url('/cancel')}?status={status}', commit: true}}]"
    for _ in range(2):
        with pytest.raises(error):
            await play(first)
    assert len(cancels) == sent


async def test_a_late_get_of_a_step_with_no_checks_is_not_called_unsent(site, play, cancels):
    for _ in range(2):
        with pytest.raises(OutcomeUnknown):
            await play(recipe(site, "action: click, selector: '#late', page: /", "commit: true"))
    assert len(cancels) == 1


@pytest.mark.parametrize("check", ["", ", verify: {text: Refunded}", ", page: /, verify: {url: /refunded}"])
async def test_a_scripts_get_that_nothing_vouches_for_is_unknown(site, play, cancels, check):
    for _ in range(2):
        with pytest.raises(OutcomeUnknown) as raised:
            await play(recipe(site, f"action: click, selector: '#script'{check}", "commit: true"))
        assert "not healed" not in str(raised.value)  # Healing would click again, so it is not even tried.
    assert len(cancels) == 1


async def test_a_form_that_only_loads_its_own_page_again_is_no_success(site, play, cancels):
    with pytest.raises(OutcomeUnknown):
        await play(recipe(site, "action: click, selector: '#lost'", "commit: true"))


PAY = "steps: [{action: click, selector: '#post'}]"


@pytest.mark.parametrize(
    ("step", "payments"), [("action: call, recipe: pay.yaml", 1), (f"action: for_each, items: ids, {PAY}", 2)]
)
async def test_the_marks_of_a_call_or_a_loop_cover_its_steps(site, browser, cancels, tmp_path, step, payments):
    (tmp_path / "pay.yaml").write_text(PAY)
    (main := tmp_path / "main.yaml").write_text(recipe(site, step, "destructive: true"))
    assert (await replay(main, browser=browser, dry_run=True)).steps[-1].status == "skipped"
    with pytest.raises(NeedsPerson):
        await replay(main, browser=browser)
    assert site.effects == []
    assert not (await replay(main, browser=browser, yes=True)).warnings
    second = await replay(main, browser=browser, yes=True)
    assert len(second.warnings) == (second.status == "already_done")
    assert site.effects == ["paid"] * payments


async def test_a_marked_loop_says_when_it_saw_no_write(site, play, cancels):
    loop = "action: for_each, items: ids, steps: [{action: navigate, url: /cancel}]"
    assert "none of its steps was seen to write" in (await play(recipe(site, loop, "commit: true"))).warnings[0]
