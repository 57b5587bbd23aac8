"""Rows hand their tab on, and the server sees nothing of one row in the next."""

import functools
import json
import threading
from pathlib import Path

import pytest
import trio

from cdp_replay import BrowserError, batch
from cdp_replay.browser import flags, wiping
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.wiping import may_go_stale
from cdp_replay.player import warm_tabs
from cdp_replay.player.reproduce import reproduce
from tests.support.hands import eventually
from tests.support.site import HANG_UP, Response

CACHED = {"Cache-Control": "max-age=3600"}
PAGE = """<!doctype html><meta charset=utf-8><script src=/app.js></script>{head}
<input id=name><input id=pin type=password><button hidden>Add</button><p id=said></p>
<script type=module>
  const button = document.querySelector("button"), field = document.querySelector("#name");
  let found = null, after = async (name) => {{}};
  {script}
  button.onclick = async () => {{
    const answer = await effect({{ name: field.value, found }}, field.value.startsWith("bad") ? "status=422" : "");
    await after(field.value);
    said.textContent = answer.ok ? "Stored" : "Refused";
  }};
  button.hidden = false;
</script>"""
RECIPE = """name: add
params: [{{name: name}}, {{name: pin, secret: true}}]
steps:
- {{action: navigate, url: '{url}#/new'}}
- {{action: type, selector: '#name', value: '{{{{name}}}}'}}
- {{action: type, page: '/app#/new', selector: '#pin', value: '{{{{pin}}}}'}}
- action: click
  page: '/app#/new'
  selector: button
  commit: true
  verify: {{text: Stored, requests: [{{method: POST, url: /effect, status: 200}}]}}
"""


class Application:
    """Each write tells what its page `found`. A tab that is handed on does not ask for the script again."""

    def __init__(self, site, folder, browser):
        self.site, self.folder, self.browser = site, folder, browser
        self.edit = lambda recipe: recipe
        script = site._script(None)
        site.route("/app.js", lambda request: Response(script.body, headers=script.headers | CACHED))

    async def enter(self, *rows, script="", head="", **options):
        recipe = self.folder / "add.yaml"
        url = self.site.page("/app", PAGE.format(script=script, head=head))
        recipe.write_text(self.edit(RECIPE.format(url=url)))
        rows = [{"pin": "first-pin-4711"} | ({"name": row} if isinstance(row, str) else row) for row in rows]
        result = await batch(recipe, rows, self.folder / "results.csv", browser=self.browser, **options)
        assert [row.status for row in result.rows] == ["failed" if "bad" in row["name"] else "done" for row in rows]
        assert sorted(effect["name"] for effect in self.site.effects) == sorted(row["name"] for row in rows)
        return result

    def asked(self, path):
        return [request for request in self.site.requests if request.path == path]

    @property
    def contexts(self):
        return len(self.asked("/app.js"))

    @property
    def found(self):
        return [effect["found"] for effect in self.site.effects]


@pytest.fixture
def application(site, tmp_path, browser, monkeypatch):
    monkeypatch.setattr(wiping, "_WIPING_SECONDS", 60)
    return Application(site, tmp_path, browser)


async def contexts_of(browser):
    return set((await browser.cdp.call("Target.getBrowserContexts"))["browserContextIds"])


async def has_no_more_contexts(browser, before):
    return await contexts_of(browser) <= before


LEAVES_TRACES = """
  const opened = indexedDB.open("drafts");
  opened.onupgradeneeded = () => opened.result.createObjectStore("all");
  const database = await new Promise((resolve) => (opened.onsuccess = () => resolve(opened.result)));
  const ask = (use) => new Promise((resolve) => {
    const request = use(database.transaction("all", "readwrite").objectStore("all"));
    request.transaction.oncomplete = () => resolve(request.result);
  });
  const files = await navigator.storage.getDirectory();
  found = {
    local: { ...localStorage }, session: { ...sessionStorage }, cookies: document.cookie,
    window: window.name, history: [history.length, history.state], database: await ask((all) => all.getAll()),
    caches: await caches.keys(), files: await Array.fromAsync(files.keys()), referrer: document.referrer,
    list: await (await fetch("/list")).json(),
  };
  after = async (name) => {
    const save = (key) => {
      localStorage[key] = sessionStorage[key] = window.name = name;
      document.cookie = `${key}=${name}`;
    };
    save("draft");
    history.pushState(name, "", "#/done");
    await ask((all) => all.put(name, 1));
    await Promise.all([caches.open(name), files.getFileHandle(name, { create: true }), fetch("/basket")]);
    setInterval(save, 1, "timer");
    onbeforeunload = (event) => event.preventDefault();
    onpagehide = () => save("leaving");
  };
"""


@pytest.mark.parametrize("list_headers", [{}, CACHED], ids=["live list", "cached list"])
async def test_a_row_finds_what_a_new_context_would(application, site, list_headers):
    site.route("/basket", lambda request: Response(headers={"Set-Cookie": "basket=full; HttpOnly"}))
    site.route("/list", lambda request: Response([each["name"] for each in site.effects], headers=list_headers))
    names = ["ann", "bob", "cy"]
    await application.enter(*names, script=LEAVES_TRACES)
    assert [found.pop("list") for found in application.found] == [[], ["ann"], ["ann", "bob"]]
    assert application.found == [application.found[0]] * 3
    assert [request.headers["Cookie"] for request in application.asked("/app") + application.asked("/effect")] == [
        None
    ] * 6
    assert list_headers or application.contexts == 1


async def test_each_row_starts_from_the_saved_state_whatever_the_last_made_of_it(application, site, tmp_path):
    cookie = {"name": "session", "value": "saved-session", "domain": "127.0.0.1", "path": "/"}
    origin = {"origin": site.url()[:-1], "localStorage": [{"name": "token", "value": "saved-token"}]}
    stores = [{"name": "keys", "autoIncrement": False, "records": [{"key": 1, "value": "saved-key"}], "indexes": []}]
    origin["indexedDB"] = [{"name": "auth", "version": 1, "stores": stores}]
    (state := tmp_path / "state.json").write_text(json.dumps({"cookies": [cookie], "origins": [origin]}))
    signs_out = """
        const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await answer(indexedDB.open("auth"));
        const keys = () => database.transaction("keys", "readwrite").objectStore("keys");
        found = [document.cookie, { ...localStorage }, await answer(keys().getAll())];
        after = (name) => {
          document.cookie = "session=; max-age=0";
          localStorage.token = name;
          return answer(keys().put(name, 1));
        };"""
    await application.enter("ann", "bob", "cy", script=signs_out, storage_state=state)
    assert application.found == [["session=saved-session", {"token": "saved-token"}, ["saved-key"]]] * 3
    assert application.contexts == 1


@pytest.mark.parametrize(
    ("rows", "options", "contexts"),
    [
        (["ann", "bad", "bob", "cy"], {}, 2),
        (["ann", "bob", {"name": "cy", "pin": "other-pin-0815"}], {}, 2),
        (["ann", "bob"], {"isolated": True}, 2),
    ],
    ids=["after a failure", "another secret", "isolated"],
)
async def test_a_row_gets_a_new_context(application, rows, options, contexts):
    await application.enter(*rows, **options)
    assert application.contexts == contexts


@pytest.mark.parametrize(
    ("script", "options"),
    [("", {"isolated": True}), ("if (!open('about:blank')) throw 0;", {})],
    ids=["isolated", "cannot be wiped"],
)
async def test_the_next_context_is_opened_while_a_row_waits_for_its_answer(
    application, site, browser, monkeypatch, script, options
):
    opened, has_two = [], threading.Event()

    def note(*arguments):
        opened.append(make(*arguments))
        if len(opened) == 2:
            has_two.set()
        return opened[-1]

    make, before = warm_tabs.Wiper, await contexts_of(browser)
    monkeypatch.setattr(warm_tabs, "Wiper", note)
    site.route("/slow", lambda request: Response([has_two.wait(60), request.headers["Cookie"]]))
    script += "found = await (await fetch('/slow', { method: 'POST' })).json(); document.cookie = 'draft=1';"
    await application.enter("ann", "bob", {"name": "cy", "pin": "other-pin-0815"}, script=script, **options)
    assert application.found == [[True, None]] * 3
    assert application.contexts == 3 and len(opened) <= 4
    await eventually(functools.partial(has_no_more_contexts, browser, before))


async def test_a_context_whose_opening_is_cancelled_is_disposed_of(browser):
    before = await contexts_of(browser)
    with trio.CancelScope() as scope:
        scope.cancel()
        async with browser.tabs(isolated=True):
            pass
    assert scope.cancelled_caught and await has_no_more_contexts(browser, before)


async def test_a_tab_is_replaced_after_so_many_rows_and_none_outlasts_the_batch(application, browser, monkeypatch):
    monkeypatch.setattr(warm_tabs, "_RUNS_PER_TAB", 2)
    monkeypatch.setattr(warm_tabs, "_RUNS_BETWEEN_COLLECTIONS", 1)
    before = await contexts_of(browser)
    await application.enter("ann", "bob", "cy")
    assert application.contexts == 2
    await eventually(functools.partial(has_no_more_contexts, browser, before))


@pytest.mark.parametrize(
    "leave",
    [
        "const popup = open('/side'); await new Promise((resolve) => (onmessage = resolve));",
        """document.body.append(Object.assign(document.createElement('iframe'), { src: OTHER_SITE + '/side' }));
           await new Promise((resolve) => (onmessage = resolve));""",
        "await navigator.serviceWorker.register('/worker.js'); await navigator.serviceWorker.ready;",
        "navigation.onnavigate = (event) => event.preventDefault();",
    ],
    ids=["popup", "frame of another site", "service worker", "page that will not be left"],
)
async def test_what_cannot_be_wiped_is_not_handed_on(application, site, leave):
    site.page("/side", "<script>sessionStorage.draft = 1; (opener ?? parent).postMessage(1, '*')</script>")
    site.route("/worker.js", lambda request: Response(" ", headers={"Content-Type": "text/javascript"}))
    await application.enter("ann", "bob", script=f"after = async () => {{ {leave} }};")
    assert application.contexts == 2


@pytest.mark.parametrize(
    "send",
    [
        "fetch('/late', { keepalive: true }); await fetch('/arrived');",
        "onpagehide = () => navigator.sendBeacon('/late');",
    ],
    ids=["fetch", "on leaving"],
)
async def test_a_late_answer_to_one_row_does_not_reach_the_next(application, site, monkeypatch, send):
    monkeypatch.setattr(wiping, "_LATE_ANSWER_SECONDS", 0.05)
    arrived, next_row = threading.Event(), threading.Event()

    def late(request):
        arrived.set()
        next_row.wait(60)
        return Response(headers={"Set-Cookie": "flash=Stored"})

    site.route("/late", late)
    site.route("/arrived", lambda request: arrived.wait(60) and "")
    site.route("/begin", lambda request: site.effects and next_row.set())
    script = f"await fetch('/begin'); after = async (name) => {{ if (name === 'ann') {{ {send} }} }};"
    await application.enter("ann", "bob", script=script)
    assert [request.headers["Cookie"] for request in application.asked("/effect")] == [None, None]
    assert application.contexts == 2


@pytest.fixture
def held_answer(site):
    """`/late` is answered, with a cookie, only once a second row has asked for `/begin`."""
    next_row = threading.Event()
    site.route("/late", lambda request: next_row.wait(60) and Response(headers={"Set-Cookie": "flash=Stored"}))
    site.route("/begin", lambda request: site.effects and next_row.set())
    yield
    next_row.set()


BY_LINK = "{action: click, selector: a, commit: false, verify: {loads: true}}"
PICTURE = "onpagehide = () => new Image().src = '/late'"


@pytest.mark.parametrize(
    ("send", "step"),
    [("fetch('/late', { keepalive: true })", BY_LINK), (PICTURE, BY_LINK), (PICTURE, "{action: navigate, url: /next}")],
    ids=["fetch", "picture on leaving", "from a page kept for the Back button"],
)
async def test_nor_does_a_late_answer_to_an_earlier_page(application, site, held_answer, send, step):
    site.page("/ann", f"<script>{send}</script><a href=/next>Next</a>")
    site.page("/bob", "<a href=/next>Next</a>")
    site.page("/next", "<p>Nothing is sent")
    first = f"- {{action: navigate, url: '{site.url()}{{{{name}}}}'}}\n- {step}"
    application.edit = lambda text: text.replace("steps:", f"steps:\n{first}")
    await application.enter("ann", "bob", script="await fetch('/begin');")
    assert [request.headers["Cookie"] for request in application.asked("/effect")] == [None, None]
    # A page that no step acts in may be left before its script has run.
    assert application.contexts == 2 or (step != BY_LINK and not application.asked("/late"))


@pytest.mark.parametrize(
    ("on_leaving", "contexts"),
    [("localStorage.seen = document.cookie = 'seen=1'", 1), ("navigator.sendBeacon('/late')", 2)],
    ids=["stores", "sends"],
)
async def test_a_record_is_read_beside_a_used_tab_and_its_page_leaves_nothing(
    application, site, held_answer, on_leaving, contexts
):
    def listed(request):
        names = [effect["name"] for effect in site.effects]
        script = f"<script>onpagehide = () => {on_leaving}</script>" * (names == ["ann"] and not seen)
        seen.extend(names)
        return f"{script}<h1>All names</h1><ul>{''.join(f'<li>{name}' for name in names)}</ul>"

    seen = []
    site.route("/names", listed)
    check = "record: {url: /names, contains: ['{{name}}'], loaded: All names}"
    application.edit = lambda text: text.replace("text: Stored", f"text: Stored, {check}")
    await application.enter(
        "ann", "bob", script="await fetch('/begin'); found = [document.cookie, localStorage.length];"
    )
    assert (application.found, seen[-1], application.contexts) == ([["", 0]] * 2, "bob", contexts)


async def test_a_page_may_take_its_leave_before_the_next_row_begins(application, site, monkeypatch):
    monkeypatch.setattr(wiping, "_LATE_ANSWER_SECONDS", 60)
    site.route("/unlock", lambda request: Response(headers={"Set-Cookie": "flash=Unlocked"}))
    await application.enter("ann", "bob", script="onpagehide = () => navigator.sendBeacon('/unlock', field.value);")
    seen = [request for request in site.requests if request.path in ("/app", "/unlock")][:3]
    assert [(request.path, request.data, request.headers["Cookie"]) for request in seen] == [
        ("/app", "", None),
        ("/unlock", "ann", None),
        ("/app", "", None),
    ]
    assert application.contexts == 1


async def test_no_tab_is_handed_on_in_a_browser_that_hides_what_a_page_sends_as_it_leaves(application, monkeypatch):
    others = tuple(name for name in flags._DISABLED_FEATURES if name != "RenderDocument")
    monkeypatch.setattr(flags, "_DISABLED_FEATURES", others)
    application.browser = None
    await application.enter("ann", "bob")
    assert application.contexts == 2


async def test_a_row_that_fails_in_a_used_tab_has_whole_evidence_of_its_own(application, site, browser):
    def revalidated(request):
        headers = {"Cache-Control": "no-cache", "ETag": '"1"', "Content-Type": "text/javascript"}
        return Response("", 304, headers) if request.headers["If-None-Match"] else Response("var kept;", 200, headers)

    site.route("/asked.js", revalidated)
    picture = "<svg xmlns='http://www.w3.org/2000/svg'/>"
    site.route("/a.svg", lambda request: Response(picture, headers={"Content-Type": "image/svg+xml", **CACHED}))
    style = "body { background: url(/a.svg) }"
    site.route("/a.css", lambda request: Response(style, headers={"Content-Type": "text/css", **CACHED}))
    head = "<script src=/asked.js></script><link rel=stylesheet href=/a.css><img src=/a.svg?2>"
    script = "after = console.log;"
    result = await application.enter("annabel", "bobbette", "bad", head=head, script=script)
    assert application.contexts == 1
    bundle = Path(result.rows[-1].bundle)
    (har,) = bundle.glob("*.har")
    entries = json.loads(har.read_text())["log"]["entries"]
    bodies = {entry["request"]["url"].rpartition("/")[2]: entry["response"]["content"].get("text") for entry in entries}
    assert [bodies[name] for name in ("asked.js", "a.css", "a.svg", "a.svg?2")] == [
        "var kept;",
        style,
        picture,
        picture,
    ]
    assert "effect" in bodies["app.js"]
    kept = b"".join(path.read_bytes() for path in bundle.rglob("*") if path.is_file())
    assert not any(word in kept for word in (b"annabel", b"bobbette", b"first-pin-4711"))
    again = await reproduce(bundle, browser=browser)
    assert again.reproduced
    assert len(site.effects) == 3


async def test_a_write_does_not_take_over_the_last_rows_connection_and_so_is_not_sent_again(register, site, browser):
    store = site._routes["/add"]
    site.route("/add", lambda request: [store(request), HANG_UP][request.data["name"] == "bob"])
    result = await batch(register.recipe, register.rows("ann", "bob"), register.results, browser=browser)
    assert ([row.status for row in result.rows], register.names) == (["done", "unknown"], ["ann", "bob"])


async def test_the_page_that_closes_connections_for_every_row_is_opened_again_if_it_dies(browser):
    async with browser.tabs(isolated=True) as tabs:
        await tabs.open()
        await tabs.sockets_page.close_idle()
        with pytest.raises(BrowserError):
            await tabs.sockets_page._session.call("Page.crash")
        await tabs.sockets_page.close_idle()
        answer = await tabs.sockets_page._session.call("Runtime.evaluate", {"expression": "location.host"})
        assert answer["result"]["value"] == "net-internals"


async def test_rows_of_different_people_share_no_tab(application):
    signs_in = (
        "- {action: type, selector: '#user', value: '{{user}}', part: sign_in}\n- {action: type, selector: '#name'"
    )
    application.edit = lambda text: text.replace("- {action: type, selector: '#name'", signs_in).replace(
        "params: [", "params: [{name: user}, "
    )
    rows = [{"name": name, "user": user} for name, user in (("a", "ann"), ("b", "ann"), ("c", "bob"))]
    await application.enter(*rows, head="<input id=user>")
    assert application.contexts == 2


async def test_each_row_has_its_own_download(application, site):
    attached = {"Content-Disposition": "attachment; filename=receipt.txt"}
    site.route("/receipt", lambda request: Response(site.effects[-1]["name"], headers=attached))
    application.edit = lambda text: (
        f"outputs: [{{name: receipt}}]\n{text}- {{action: download, selector: a, bind: receipt}}"
    )
    result = await application.enter("ann", "bob", head="<a href=/receipt>Receipt</a>")
    files = [Path(row.outputs["receipt"]) for row in result.rows]
    assert [(file.name, file.read_text()) for file in files] == [("receipt.txt", "ann"), ("receipt.txt", "bob")]
    assert application.contexts == 1


async def test_a_batch_that_is_cancelled_just_as_its_tab_is_ready_ends(application, monkeypatch):
    def cancel_and_make(*arguments):
        scope.cancel()
        return make(*arguments)

    make = warm_tabs.Wiper
    monkeypatch.setattr(warm_tabs, "Wiper", cancel_and_make)
    with trio.CancelScope() as scope:
        await application.enter("Ana", "Ben")
    assert scope.cancelled_caught and not application.asked("/app")


async def test_a_batch_that_is_cancelled_leaves_no_context(application, browser):
    before = await contexts_of(browser)
    with trio.CancelScope() as scope:
        await application.enter("ann", "bob", "cy", jobs=2, on_progress=lambda progress: scope.cancel())
    assert scope.cancelled_caught
    await eventually(functools.partial(has_no_more_contexts, browser, before))


@pytest.mark.parametrize(
    ("kind", "status", "headers", "expected"),
    [
        ("Fetch", 200, {"Cache-Control": "private, max-age=60"}, True),
        ("Document", 200, {"Last-Modified": "then", "ETag": "1"}, True),
        ("XHR", 200, {"Expires": "later"}, True),
        ("XHR", 200, {"Cache-Control": "max-age=0, stale-while-revalidate=60"}, True),
        ("XHR", 200, {"Cache-Control": "no-cache", "Last-Modified": "then"}, True),
        ("Document", 301, {}, True),
        ("Document", 200, {}, False),
        ("Document", 200, {"Cache-Control": "max-age=0, private, must-revalidate", "ETag": "1"}, False),
        ("Document", 200, {"Cache-Control": "No-Store", "Expires": "then"}, False),
        ("Script", 200, {"Cache-Control": "max-age=60"}, False),
    ],
)
def test_which_answers_may_go_stale(kind, status, headers, expected):
    unused = dict.fromkeys(("id", "page", "session", "frame_id", "url", "headers", "body", "started", "clock_offset"))
    answer = Exchange(method="GET", type=kind, status=status, response={"headers": headers}, **unused)
    assert may_go_stale(answer) is expected
