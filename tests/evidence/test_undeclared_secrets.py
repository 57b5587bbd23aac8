"""Secrets that no field declares reach no file, from the recording to a failed replay's bundle."""

import json

import pytest

from cdp_replay import Recorder, replay
from cdp_replay.errors import RunError
from cdp_replay.recipe.files import dump_recipe
from tests.support.gestures import Hands
from tests.support.site import Response, redirect

KEY, NEW_KEY = "pX4mK9vTq2ZrB7wLc5Nd8Ys", "Hs8bQ3yFj6RkW2zGn9Vt4Mc"
FORM = """<meta charset=utf-8><script src=/site.js></script><h1>Setup</h1><form id=form>{}<button>Save</button></form>
<p role=status id=note></p><script>form.onsubmit = async (event) => {{
  event.preventDefault();
  await effect([...form.querySelectorAll("input:not([readonly])")].map((field) => field.value).join(""));
  note.textContent = "Saved";
}}</script>"""
MAKES = """<meta charset=utf-8><h1>Users</h1><label>Name <input id=who></label><button id=make>Create</button>
<div role=status id=note></div><button id=done onclick="note.textContent = 'Closed'">Done</button><script>
make.onclick = async () => {
  const { made } = await (await fetch("/make", { method: "POST", body: who.value })).json();
  note.textContent = `WORDS ${made}`;
  console.log(note.textContent);
}</script>"""


@pytest.fixture
def demonstrate(browser, home):
    async def run(url, act):
        files = {"events": home / "task.events.json", "har": home / "recorded.har"}
        async with Recorder(browser, url, isolated=True, **files) as recorder:
            hands = Hands(recorder.page)
            await hands.until("document.readyState === 'complete'")
            await act(hands)
        (home / "task.yaml").write_text(dump_recipe(recorder.recipe), encoding="utf-8")
        return recorder.recipe

    return run


@pytest.fixture
def leaked(home, everything_in):
    return lambda *secrets: [secret for secret in secrets if secret[:12].encode() in everything_in(home)]


def saving(*entries):
    async def act(hands):
        for selector, text in entries:
            await hands.fill(selector, text)
        await hands.click("button = Save")
        await hands.see("Saved")

    return act


def boxes(legend, attributes, moves_on=True):
    handler = "oninput='event.target.nextElementSibling?.focus()'" if moves_on else ""
    return f"<fieldset {handler}><legend>{legend}</legend>{f'<input size=1 {attributes}>' * 6}</fieldset>"


@pytest.mark.parametrize(
    ("fields", "first", "second"),
    [
        ("<label>Tunnus <input></label>", KEY, NEW_KEY),
        ("<label>Geheimzahl <input></label>", "904417", "551862"),
        ("<label>Database <input></label>", "mysql://app:tide-reef@db.example/a", "mysql://ops:fern-moss@db.example/b"),
        ("<label>Choose one <input autocomplete=new-password></label>", "maple otter", "quilt heron"),
        (boxes("Syötä koodi", "maxlength=1"), "904417", "551862"),
        (boxes("Syötä koodi", ""), "904417", "551862"),
    ],
    ids=["key", "pin", "address", "new password", "boxes", "boxes with no limit"],
)
async def test_a_typed_secret_has_no_default(browser, site, demonstrate, leaked, fields, first, second):
    recipe = await demonstrate(site.page("/", FORM.format(fields)), saving(("input", first)))
    (param,) = recipe.params
    assert param.secret
    await replay(recipe, {param.name: second}, browser=browser, trace=True)
    assert site.effects == [first, second]
    # Digits are looked for as a whole value, since the times in a file can hold any.
    assert not leaked(*(f'"{value}' if value.isdigit() else value for value in (first, second)))


async def test_boxes_that_are_filled_one_by_one_are_separate_secrets(browser, site, demonstrate):
    act = saving(*((f"input:nth-of-type({place})", digit) for place, digit in enumerate("774417", 1)))
    recipe = await demonstrate(site.page("/", FORM.format(boxes("Koodi", "maxlength=1", moves_on=False))), act)
    assert [param.secret for param in recipe.params] == [True] * 6
    await replay(recipe, dict(zip((param.name for param in recipe.params), "123456", strict=True)), browser=browser)
    assert site.effects == ["774417", "123456"]


@pytest.mark.parametrize(
    ("fields", "value"),
    [
        ("<label>Port <input role=combobox autocomplete=new-password></label>", "Gdynia"),
        ("<label>Customer ID <input></label>", KEY),
        (boxes("Booking reference", "maxlength=1"), "KW72MX"),
    ],
    ids=["combobox", "id", "boxes"],
)
async def test_an_ordinary_value_keeps_its_default(browser, site, demonstrate, fields, value):
    url = site.page("/", FORM.format(fields)) + "?session=2031-spring&key=SHOP-1042"
    recipe = await demonstrate(url, saving(("input", value)))
    assert [param.default for param in recipe.params] == [value]
    assert recipe.steps[0].url == url
    await replay(recipe, browser=browser)
    assert site.effects == [value, value]


async def test_a_key_that_was_replaced_in_the_wrong_field_leaves_that_field_ordinary(site, demonstrate, leaked):
    async def act(hands):
        await hands.fill("#city", KEY)
        await hands.fill("#street", "Mill Lane")
        await hands.click("#city", count=3)
        await hands.type("Brno")
        await saving()(hands)

    fields = "<label>City <input id=city></label><label>Street <input id=street></label>"
    recipe = await demonstrate(site.page("/", FORM.format(fields)), act)
    assert {"Brno", "Mill Lane"} <= {param.default for param in recipe.params}
    assert not leaked(KEY)


@pytest.mark.parametrize(
    ("address", "name"),
    [("{}/?page=2&access_token=@", "access_token"), ("{}/invite/@", "token"), ("http://ops:@@{}/", "password")],
)
async def test_a_secret_in_the_start_address_becomes_a_parameter(browser, site, demonstrate, leaked, address, name):
    for path in ("/", f"/invite/{KEY}", f"/invite/{NEW_KEY}"):
        site.page(path, FORM.format("<label>City <input></label>"))
    site.route("/effect", lambda request: site.effects.append(request.data) or {"ok": True})
    host = site.url("")[:-1].removeprefix("http://" if name == "password" else "")

    def url(key):
        return address.format(host).replace("@", key, 1)

    # A page whose address holds a password may not fetch a relative one.
    site.route("/site.js", lambda _: "effect = (body) => fetch(location.origin + '/effect', {method: 'POST', body})")
    recipe = await demonstrate(url(KEY), saving(("input", "Brno")))
    assert recipe.steps[0].url == url(f"{{{{{name}}}}}")
    site.requests.clear()
    await replay(recipe, {name: NEW_KEY}, browser=browser, trace=True)
    assert site.effects == ["Brno", "Brno"]
    assert name == "password" or NEW_KEY in f"{site.requests[0].path} {site.requests[0].query}"
    assert not leaked(KEY, NEW_KEY)


@pytest.mark.parametrize(
    ("words", "first", "second"),
    [("Valmis, tunnus on", KEY, NEW_KEY), ("The temporary password is", "maple4417", "otter9052")],
    ids=["by form", "by label"],
)
async def test_a_secret_that_the_server_makes_is_not_kept(browser, site, demonstrate, leaked, words, first, second):
    made = iter([first, second, second[::-1]])
    site.route("/make", lambda request: {"made": next(made)})

    async def act(hands):
        await hands.fill("#who", "Ann")
        await hands.click("#make")
        await hands.see(first)
        await hands.click("#done")

    recipe = await demonstrate(site.page("/", MAKES.replace("WORDS", words)), act)
    assert recipe.steps[2].verify.shows == f"{words} *"
    await replay(recipe, {"name": "Bea"}, browser=browser)
    site.page("/", MAKES.replace("WORDS", words).replace("<button id=done", "<p hidden"))
    with pytest.raises(RunError) as failure:
        await replay(recipe, {"name": "Cem"}, browser=browser, step_timeout=1)
    assert failure.value.result.bundle
    assert second[::-1] not in str(failure.value)
    assert not leaked(first, second, second[::-1])


@pytest.mark.parametrize(
    "showing",
    [
        f"<label>Signing secret <input readonly value={KEY}></label>",
        f"<code data-copy={KEY}>{KEY}</code>",
        f"<table><tr><th>Name<th>Token<tr><td>Backups<td>{KEY}</table>",
        f"<span>••••••</span><i data-clipboard-text={KEY}>Copy</i>",
    ],
    ids=["field", "text", "table", "attribute"],
)
async def test_a_key_beside_the_task_is_not_kept(browser, site, home, demonstrate, leaked, everything_in, showing):
    page = FORM.format(f"<p>Order ORD-2031-0441</p>{showing}<input id=city aria-label=City>")
    recipe = await demonstrate(site.page("/", page), saving(("#city", "Brno")))
    await replay(recipe, browser=browser, trace=True, har=home / "replayed.har")
    assert site.effects == ["Brno", "Brno"]
    assert not leaked(KEY)
    assert b"ORD-2031-0441" in everything_in(home / "evidence")


async def test_a_token_in_the_address_after_a_commit_stays_out_of_the_ledger(browser, site, demonstrate, leaked):
    tokens = iter([KEY, NEW_KEY])
    site.route("/make", lambda request: redirect(f"/done?token={next(tokens)}"))
    site.route("/done", lambda request: Response("<h1>Saved</h1>"))
    page = "<form method=post action=/make><input name=city aria-label=City><button>Save</button></form>"
    recipe = await demonstrate(site.page("/", page), saving(("input", "Brno")))
    result = await replay(recipe, browser=browser)
    assert result.status == "done"
    assert NEW_KEY not in json.dumps([step.reference for step in result.steps])
    assert not leaked(KEY, NEW_KEY)
