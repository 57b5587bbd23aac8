"""A click that writes more than once, or is made more than once."""

import contextlib
import threading

import pytest
from attrs import evolve

from cdp_replay import OutcomeUnknown, ReplayFailed
from cdp_replay.browser.events import SessionAttached, SocketMessage
from cdp_replay.cdp.domains.network import RESPONSE_RECEIVED_EXTRA_INFO
from cdp_replay.effects.answers import is_bad_news
from cdp_replay.effects.resending import asks_the_same
from cdp_replay.player.activity import Activity
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.player.replay import succeed
from cdp_replay.player.session import Plugin
from cdp_replay.recipe.model import Param, Recipe, Step
from cdp_replay.recipe.parts import Request, Verify
from tests.support.site import Response

WRITE = Request(method="POST", url="/effect", status=200, shape=("ok=true",))
REFUSED = Request(method="POST", url="/effect", status=422, shape=("ok=false",))
PARTS = '--{0}\r\nContent-Disposition: form-data; name="size"\r\n\r\n{1}\r\n--{0}--\r\n'
KEEPALIVE = "fetch('/late', {method: 'POST', keepalive: true})"
MEBIBYTE = "x" * 2**20


def recipe_for(site, script, *checks):
    """Type a title, then click once for each of `checks`."""
    url = site.page(
        "/desk",
        f"""<script src="/site.js"></script><input id="heading"><button>Post</button>
        <input id="gift" type="checkbox" checked><select id="size"><option>L<option>S</select>
        <script>let clicks = 0; document.querySelector("button").onclick = async () => {{ {script} }}</script>""",
    )
    clicks = (Step(action="click", selector="button", page="/desk", commit=True, verify=check) for check in checks)
    steps = (Step(action="navigate", url=url), Step(action="type", selector="#heading", value="{{title}}"), *clicks)
    return Recipe(name="post", params=(Param(name="title", default="Tides"),), steps=steps)


@pytest.mark.parametrize(
    ("script", "shown"),
    [
        ("await effect(1); setTimeout(() => effect(2, {status: 502}), 200)", (WRITE, WRITE)),
        ("effect(1); effect(2, {status: 422})", (WRITE,)),
        (
            "effect(1, {status: 422}); fetch('/effect', {method: 'PUT', body: '2'})",
            (WRITE, Request(method="PUT", url="/effect", status=200)),
        ),
    ],
)
async def test_writes_that_are_answered_differently_are_neither_done_nor_safe_to_repeat(site, play, script, shown):
    with pytest.raises(OutcomeUnknown):
        await play(recipe_for(site, script, Verify(requests=shown)))
    assert sorted(site.effects) == [1, 2]


async def test_the_decisive_click_does_not_send_a_form_that_the_page_emptied(site, play):
    script = "const title = heading.value; heading.value = ''; effect({title}, {status: clicks++ ? 200 : 409})"
    with pytest.raises(ReplayFailed):
        await play(recipe_for(site, script, Verify(url="/posted", requests=(WRITE,))), step_timeout=3)
    assert site.effects == [{"title": "Tides"}]


async def test_a_try_that_is_refused_as_demonstrated_goes_on_to_the_next(site, play):
    script = "effect(++clicks, {status: clicks == 1 ? 422 : 200})"
    await play(recipe_for(site, script, Verify(requests=(REFUSED,)), Verify(requests=(WRITE,))))
    assert site.effects == [1, 2]


async def test_a_demonstrated_refusal_that_is_now_accepted_is_not_sent_again(site, play):
    with pytest.raises(ReplayFailed, match="a later step would send it again"):
        await play(recipe_for(site, "effect(++clicks)", Verify(requests=(REFUSED,)), Verify(requests=(WRITE,))))
    assert site.effects == [1]


@pytest.mark.parametrize(
    ("script", "stored"),
    [
        # What the page keeps outside its fields shows only in the request.
        ("effect({gift: !clicks++}, {status: 409})", [{"gift": True}]),
        # A first click that sent nothing leaves no request to compare with.
        ("if (clicks++) effect({gift: gift.checked}); gift.checked = false", []),
        ("if (clicks++) effect({size: size.value}); size.value = 'S'", []),
    ],
)
async def test_the_decisive_click_does_not_send_choices_that_the_page_reset(site, play, script, stored):
    with pytest.raises(ReplayFailed):
        await play(recipe_for(site, script, Verify(url="/posted", requests=(WRITE,))), step_timeout=1.5)
    assert site.effects == stored


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("size=L&gift=on&csrf_token=a", "csrf_token=b&gift=on&size=L", True),
        ("size=L&gift=on", "size=L", False),
        ("size=L", "size=L&gift=on", False),
        ('{"item": {"id": 4}, "at": 1798211000123}', '{"item": {"id": 4}, "at": 1798211004567}', True),
        ('{"item": {"id": 4}}', '{"item": {"id": 5}}', False),
        (PARTS.format("a", "L"), PARTS.format("b", "L"), True),
        (PARTS.format("a", "L"), PARTS.format("b", "S"), False),
    ],
)
def test_a_retry_may_differ_only_in_what_a_page_renews(first, second, is_same):
    assert asks_the_same("/order", first, "/order", second) == is_same


async def test_a_click_whose_demonstrated_read_has_left_is_not_made_again(site, play):
    site.route("/add", lambda request: {"ok": True})
    with pytest.raises(OutcomeUnknown, match="expected address"):
        check = Verify(url="/added", requests=(Request(url="/add"),))
        await play(recipe_for(site, "fetch('/add')", check), step_timeout=1.5)
    assert [request.path for request in site.requests].count("/add") == 1


@pytest.mark.parametrize(
    ("send", "answer", "refusal"),
    [
        ("fetch('/late', {method: 'POST', keepalive: true})", Response("", 204), ""),
        ("fetch('/late', {method: 'POST', keepalive: true})", Response({"ok": False}, 409), "409"),
        ("navigator.sendBeacon('/late')", Response("", 422), "422"),
    ],
)
async def test_a_write_that_outlives_its_page_is_judged_by_its_answer(site, play, send, answer, refusal):
    has_left = threading.Event()
    site.route("/late", lambda request: has_left.wait(30) and answer)
    site.route("/arrived", lambda request: has_left.set())
    site.page("/next", "<script>onload = () => fetch('/arrived')</script>")
    check = Verify(loads=True, requests=(Request(method="POST", url="/late"),))
    with pytest.raises(ReplayFailed, match=refusal) if refusal else contextlib.nullcontext():
        await play(recipe_for(site, f"{send}; location = '/next'", check))
    assert [request.path for request in site.requests].count("/late") == 1


def leaving(site, send, body, *, goes_to="/next", headers=()):
    """A recipe whose write is answered once its page has gone, with the body well after the headers."""
    has_left, has_headers = threading.Event(), threading.Event()

    def later():
        has_headers.wait(30)
        yield body

    def answer(request):
        has_left.wait(30)
        return Response(later(), headers={"Content-Type": "application/json", **dict(headers)})

    def on_event(event):
        if isinstance(event, SessionAttached):
            event.session.on(
                RESPONSE_RECEIVED_EXTRA_INFO, lambda heard: "json" in str(heard["headers"]) and has_headers.set()
            )

    async def opened(session):
        session.tabs.subscribe(on_event)

    site.route("/late", answer)
    site.route("/arrived", lambda request: has_left.set())
    site.page("/next", "<script>onload = () => fetch('/arrived')</script>")
    check = Verify(loads=True, requests=(Request(method="POST", url="/late", status=200),))
    listener = Plugin()
    listener.opened = opened
    recipe = recipe_for(site, f"{send}; location = '{goes_to}'", check)
    return evolve(prepare(recipe, {}, Options(answer_timeout=10, again=True)), plugins=(listener,))


@pytest.mark.parametrize("send", [KEEPALIVE, "navigator.sendBeacon('/late')"])
@pytest.mark.parametrize("where", ["url", "other_url"])
async def test_a_body_that_comes_after_its_page_has_gone_decides(site, browser, send, where):
    goes_to = getattr(site, where)("/next")
    assert (await succeed(leaving(site, send, b'{"ok":true}', goes_to=goes_to), browser)).status == "done"
    with pytest.raises(ReplayFailed, match="the write was refused"):
        await succeed(leaving(site, send, b'{"ok":false}', goes_to=goes_to), browser)
    assert [request.path for request in site.requests].count("/late") == 2


@pytest.mark.parametrize("headers", [{}, {"Content-Length": "40"}])
async def test_a_200_whose_body_cannot_be_read_is_never_done(site, browser, headers):
    with pytest.raises(OutcomeUnknown, match="its body could not be read"):
        await succeed(leaving(site, KEEPALIVE, b'{"ok":', headers=headers), browser)


async def test_a_page_that_reads_its_answer_before_it_leaves_still_gets_it(site, play):
    site.route("/next", lambda request: site.effects.append(request.query) or "Next")
    script = "location = '/next?ok=' + (await (await effect(1)).json()).ok"
    await play(recipe_for(site, script, Verify(loads=True, requests=(WRITE,))))
    assert site.effects == [1, {"ok": "true"}]


async def test_a_202_is_no_success_until_the_page_says_that_the_work_is_done(site, play):
    check = Verify(requests=(evolve(WRITE, status=202),), shows="Exported")
    with pytest.raises(OutcomeUnknown, match="never showed"):
        await play(recipe_for(site, "effect(1, {status: 202})", check), step_timeout=1, answer_timeout=1)


def test_a_flood_is_not_kept_and_a_write_that_it_costs_is_known_of():
    activity = Activity()
    for sent in [False] * 20_000 + [True]:
        activity.note(SocketMessage(None, "ws://live", sent, "news"))
    assert activity.messages[-1].sent and not activity.has_lost_a_write
    for _ in range(300):
        activity.note(SocketMessage(None, "ws://live", True, MEBIBYTE))
    assert activity.has_lost_a_write


async def test_an_answer_with_no_verdict_is_doubted_if_the_page_apologises_in_place_of_its_message(site, play):
    site.route("/note", lambda request: {"message": "Sorry, the list is full"})
    script = """const { message } = await (await fetch('/note', {method: 'POST'})).json();
        document.body.insertAdjacentHTML('beforeend', `<p role=status>${message}</p>`)"""
    check = Verify(requests=(Request(method="POST", url="/note", status=200, shape=("message",)),), shows="Saved")
    with pytest.raises(OutcomeUnknown, match="the list is full"):
        await play(recipe_for(site, script, check), step_timeout=1.5)


def test_a_message_that_counts_no_errors_is_not_bad_news():
    for message in ["Imported 2 rows, 0 failed", "Done. Errors: 0", "This action cannot be undone."]:
        assert not is_bad_news(message)
    for message in ["Imported 2 rows, 10 failed", "The row cannot be saved"]:
        assert is_bad_news(message)
