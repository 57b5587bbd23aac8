"""A commit's write leaves only if it carries the run's values, and its form's untouched fields are as they were."""

import json
import threading

import pytest
from attrs import evolve
from websockets.sync.server import serve

from cdp_replay import OutcomeUnknown, Recorder, ReplayFailed
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.steps import Type
from tests.support.gestures import Hands

FORM = """<script src="/site.js"></script><h1>Delivery</h1><form method="post" action="/effect">
<label>Street <input name="street" id="street"></label> {more} <button>Save</button></form><p role="status"></p>
<script>const form = document.forms[0];
const now = () => REPLAY && street.value === "1 Stale Row" ? "48 Orchard Way" : street.value;
const post = (body, query = "") => fetch("/effect" + query, {{method: "POST", body}});
const parts = (...pairs) => pairs.reduce((data, pair) => (data.append(...pair), data), new FormData());
form.onsubmit = async (event) => {{
  event.preventDefault(); {send}; document.querySelector("p").textContent = "Address saved";
}}</script>"""
JSON = "await effect({...Object.fromEntries(new FormData(form)), street: now()})"
CARRIERS = {
    "json": JSON,
    "query": "await post('', '?street=' + encodeURIComponent(now()))",
    "form": "await post(new URLSearchParams({street: now()}))",
    "page": "street.value = now(); return form.submit()",
    "multipart": "await post(parts(['scan', new Blob([new Uint8Array([255, 0])]), 'a.png'], ['street', now()]))",
    "blob": "await post(new Blob([JSON.stringify({street: now()})]))",
    "graphql": "await effect({query: 'mutation Move { move }', variables: {input: {street: now()}}})",
    "json in a form": "await post(new URLSearchParams({data: JSON.stringify({street: now()})}))",
    "large": "await effect({scan: 'x'.repeat(3 << 20), street: now()})",
}
CARRIER = '<select name="carrier" id="carrier"><option value="7">Post<option value="9">Rail</select>'


@pytest.fixture
def recorded(browser, site):
    async def record(send=JSON, more="", act=None, path="/delivery"):
        url = site.page(path, FORM.format(send=send, more=more))
        async with Recorder(browser, url) as recorder:
            hands = Hands(recorder.page)
            await hands.until("document.readyState === 'complete'")
            await hands.fill("#street", "48 Orchard Way")
            if act:
                await act(hands)
            await hands.click("button")
            await hands.until("!document.querySelector('p:empty')")
            await recorder.settle()
        for page in recorder.tabs.open_pages:
            await page.close()
        site.effects.clear()
        site.requests.clear()
        site.replaying = True
        return parse_recipe(dump_recipe(recorder.recipe))

    return record


def posts(site):
    return [request for request in site.requests if request.method == "POST"]


@pytest.mark.parametrize("carrier", CARRIERS)
async def test_a_write_leaves_only_with_this_runs_value(site, recorded, play, carrier):
    recipe = await recorded(CARRIERS[carrier])
    with pytest.raises(ReplayFailed) as stopped:
        await play(recipe, {"street": "1 Stale Row"})
    failure = stopped.value.result.failure
    assert (stopped.value.result.status, failure.code) == ("failed", "wrong_value")
    assert failure.seen[0] == '"48 Orchard Way"'
    assert "street` of its write" in failure.reason
    assert posts(site) == []
    result = await play(recipe, {"street": "7 Harbour Road"})
    assert (result.inputs_sent, len(posts(site))) == (["street"], 1)


async def test_a_field_may_be_left_out_only_if_the_control_held_the_value_already(site, recorded, play):
    more = "<script>street.defaultValue = REPLAY ? '2 Same Street' : ''</script>"
    recipe = await recorded("await effect(REPLAY ? {zone: 4} : {zone: 4, street: street.value})", more)
    with pytest.raises(ReplayFailed, match="`street`"):
        await play(recipe, {"street": "7 Harbour Road"})
    assert (await play(recipe, {"street": "2 Same Street"})).inputs_sent == []
    assert site.effects == [{"zone": 4}]


async def test_a_choice_is_known_by_its_code(site, recorded, play):
    async def choose(hands):
        await hands.press("Tab", "ArrowDown")

    recipe = await recorded("await effect({street: now(), carrier: REPLAY ? '7' : carrier.value})", CARRIER, choose)
    with pytest.raises(ReplayFailed, match="`carrier`"):
        await play(recipe)
    assert site.effects == []


async def test_an_option_that_is_clicked_into_another_list_is_sent_as_its_code(site, recorded, play):
    more = """<select id="offered" multiple><option value="24">Fragile goods</select>
        <select name="care" id="care" multiple></select>
        <script>offered.ondblclick = () => care.append(...offered.selectedOptions)</script>"""

    async def move(hands):
        await hands.click("option", count=2)

    await play(await recorded(more=more, act=move))
    assert site.effects == [{"street": "48 Orchard Way", "care": "24"}]


async def test_a_step_that_was_edited_asks_nothing_of_the_write(site, recorded, play):
    recipe = await recorded()
    steps = tuple(evolve(step, value="Care of {{street}}") if isinstance(step, Type) else step for step in recipe.steps)
    await play(evolve(recipe, steps=steps))
    assert site.effects == [{"street": "Care of 48 Orchard Way"}]


async def test_a_socket_message_is_judged_afterwards(site, recorded, play):
    def answer(connection):
        for message in connection:
            site.effects.append(json.loads(message))
            connection.send('{"type": "moved", "ok": true}')

    with serve(answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        more = f"""<script>const socket = new WebSocket("ws://127.0.0.1:{server.socket.getsockname()[1]}");
            const opened = new Promise((done) => socket.onopen = done);</script>"""
        send = """await opened; socket.send(JSON.stringify({type: "move", street: now()}));
            await new Promise((done) => socket.onmessage = done)"""
        recipe = await recorded(send, more)
        assert (await play(recipe, {"street": "7 Harbour Road"})).inputs_sent == ["street"]
        with pytest.raises(OutcomeUnknown, match="`street`"):
            await play(recipe, {"street": "1 Stale Row"}, step_timeout=3)
    assert [effect["street"] for effect in site.effects] == ["7 Harbour Road", "48 Orchard Way"]


PAYEES = """<label>Payee <select name="payee" id="payee"><option>Landlord<option>Garage Weber</select></label>
<label>Care of <input name="care" id="care" value="12 Mill Lane"></label>
<label>Number <input name="number" id="number"></label>
<label>Day <input name="day" id="day"></label> <label>Ticket <input name="ticket" id="ticket"></label>
<script>
number.value = REPLAY ? "INV-0043" : "INV-0042"; day.value = REPLAY ? "2 Feb 2031" : "30 Jan 2031";
ticket.value = crypto.randomUUID(); if (REPLAY) {{ {} }}
</script>"""


@pytest.mark.parametrize(
    ("change", "label"), [("payee.value = 'Garage Weber'", "Payee"), ("care.value = '3 Quay Street'", "Care of")]
)
async def test_a_new_form_that_opens_on_someone_else_is_not_sent(site, recorded, play, change, label):
    recipe = await recorded(more=PAYEES.format(change))
    assert "Mill" not in dump_recipe(recipe)
    for params in ({}, {"street": "7 Harbour Road"}):
        with pytest.raises(ReplayFailed, match=f"the field {label}, which no step sets"):
            await play(recipe, params)
    assert site.effects == []


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ("", "/delivery"),
        ("street.oninput = () => payee.value = 'Garage Weber'", "/delivery"),
        ("payee.value = 'Garage Weber'", "/deliveries/1071"),
    ],
    ids=["dates, counters and tokens", "a field that follows the input", "a record that is edited"],
)
async def test_what_rightly_changes_does_not_stop_a_run(site, recorded, play, change, path):
    await play(await recorded(more=PAYEES.format(change), path=path), {"street": "7 Harbour Road"})
    assert [effect["street"] for effect in site.effects] == ["7 Harbour Road"]


@pytest.mark.parametrize(("first", "then", "follows"), [("12.50", "80.00", False), ("K-17", "K-40", True)])
async def test_a_later_forms_default_follows_only_an_input_that_can_name_a_record(
    site, demonstrate, play, first, then, follows
):
    def second(request):
        payee, user = ("Fjord Ltd", "Bo Ek") if site.replaying else ("Acme", "Ann Lee")
        fields = f"<input aria-label=By value='{user}'><input aria-label=Payee value='{payee}'>"
        header = f"<header>{user} <a href=/logout>Leave</a></header>"
        return f"{header}<form method=post action=/effect?status=201>{fields}<button id=save>Save</button></form>"

    site.page("/first", "<form action=/second><input aria-label=Entry><button>Next</button></form>")
    site.route("/second", second)

    async def act(person):
        await person.type("input", first)
        await person.click("button")
        await person.click("#save")
        await site.wait_for_effects(1)

    recipe = await demonstrate("/first", act)
    assert list(recipe.steps[-1].untouched) == ["Payee"]
    if follows:
        assert "Payee" in (await play(recipe, {"entry": then})).warnings[0]
    else:
        with pytest.raises(ReplayFailed, match="Fjord Ltd"):
            await play(recipe, {"entry": then})
    assert len(site.effects) == follows


async def test_a_menu_of_accounts_does_not_say_who_is_signed_in(site, demonstrate):
    menu = "<nav><a href=/accounts/1>Checking</a><a href=/accounts/2>Savings</a>"
    menu += "<p class=user><b>Annika</b><i>Clerk</i></nav>"
    fields = """<select aria-label=From><option>Checking<option>Savings</select><input id=sum aria-label=Sum>
        <input aria-label=Payee value=Ann><input aria-label=By value=Annika><button>Save</button>"""
    site.page("/", f"{menu}<form method=post action=/effect?status=201>{fields}</form>")

    async def act(person):
        await person.type("#sum", "12.50")
        await person.click("button")
        await site.wait_for_effects(1)

    assert list((await demonstrate("/", act)).steps[-1].untouched) == ["From", "Payee"]
