"""A server that stores a write and closes its connection in silence gets that write once."""

import contextlib
import inspect
import shutil
import subprocess
from pathlib import Path

import pytest
import trio

from cdp_replay import OutcomeUnknown, launch, replay
from cdp_replay.recipe.model import Recipe, Step
from cdp_replay.recipe.parts import Request, Verify
from tests.support.hands import eventually
from tests.support.site import HANG_UP, Response

WRITE = Request(method="POST", url="/note", status=200)
POST = "fetch('/note', {method: 'POST', body: 'x'})"
READS = "Promise.all([1, 2, 3].map((n) => fetch('/slow?ms=20&n=' + n).then((answer) => answer.text())))"
FEED = "await new Promise((open) => Object.assign(new EventSource('/feed'), {onopen: open, onmessage: show}))"
TASKS = {
    "plain": ("", POST),
    "beside a stream": (FEED, POST),
    "after reads": ("", f"await {READS}; {POST}"),
    "second write": ("", f"await (await fetch('/effect', {{method: 'POST'}})).text(); {POST}"),
    "form after reads": ("", f"await {READS}; document.forms[0].submit()"),
    "by a get": ("", f"await {READS}; location = '/note'"),
    "among reads": ("", f"{READS}; {POST}"),
}


def desk(on_load, on_click):
    return f"""<form method=post action=/note></form><p></p><button hidden>Add</button><script type=module>
    const button = document.querySelector("button");
    const show = (event) => document.querySelector("p").textContent = event.data;
    {on_load}; await {READS}; button.hidden = false;
    button.onclick = async () => {{ {on_click} }}</script>"""


def recipe_at(url, verify):
    click = Step(action="click", selector="button", page="/desk", commit=True, verify=verify)
    return Recipe(name="note", steps=(Step(action="navigate", url=url), click))


def recipe_for(site, on_load, on_click, verify):
    return recipe_at(site.page("/desk", desk(on_load, on_click)), verify)


def serve_feed(site, news):
    def lines():
        yield b"data: Nothing yet\n\n"
        while not site.stopping.wait(0.01):
            if news():
                yield b"data: Note added\n\n"

    site.route("/feed", lambda request: Response(lines(), headers={"Content-Type": "text/event-stream"}))


def notes(site):
    return [request for request in site.requests if request.path == "/note"]


@pytest.fixture(params=["launched", "joined", "joined and isolated"])
async def run(request, browser):
    async with launch() if request.param == "launched" else contextlib.nullcontext(browser) as chosen:
        yield lambda recipe: replay(recipe, browser=chosen, isolated="isolated" in request.param, again=True)


async def test_no_write_of_a_commit_is_sent_again(site, run, monkeypatch):
    # These pages never try again, and the browser would do so before it reports the failure.
    monkeypatch.setattr("cdp_replay.player.commit.write_watcher._OWN_RETRY_SECONDS", 0)
    site.route("/note", lambda request: HANG_UP)
    serve_feed(site, lambda: False)
    counts = {}
    for name, task in TASKS.items():
        site.requests.clear()
        shown = Verify(loads=True, url="/note") if name == "by a get" else Verify(requests=(WRITE,))
        with pytest.raises(OutcomeUnknown):
            await run(recipe_for(site, *task, shown))
        counts[name] = len(notes(site))
    assert counts == dict.fromkeys(TASKS, 1)


async def test_nor_is_one_from_a_page_with_a_shared_worker(site, browser):
    site.route("/note", lambda request: HANG_UP)
    script = "onconnect = ({ports}) => ports[0].postMessage(1)"
    site.route("/worker.js", lambda request: Response(script, headers={"Content-Type": "text/javascript"}))
    starts = "await new Promise((up) => new SharedWorker('/worker.js').port.onmessage = up)"
    with pytest.raises(OutcomeUnknown):
        await replay(recipe_for(site, starts, POST, Verify(requests=(WRITE,))), browser=browser, isolated=True)
    assert len(notes(site)) == 1


async def test_a_stream_goes_on_and_can_bring_the_confirmation(site, run):
    site.route("/note", lambda request: {"ok": True})
    serve_feed(site, lambda: notes(site))
    shown = Verify(requests=(WRITE,), text="Note added")
    assert (await run(recipe_for(site, FEED, f"await {READS}; {POST}", shown))).status == "done"
    assert [request.path for request in site.requests].count("/feed") == len(notes(site)) == 1


async def test_a_persons_tab_keeps_its_stream_and_no_page_is_left_behind(site, browser):
    site.route("/note", lambda request: {"ok": True})
    serve_feed(site, lambda: notes(site))
    listening = "<p></p><script>new EventSource('/feed').onmessage = ({data}) => document.title = data</script>"

    async def is_as_it_should_be():
        listed = (await browser.cdp.call("Target.getTargets"))["targetInfos"]
        is_left = any("net-internals" in info["url"] for info in listed)
        return not is_left and await page.main.evaluate("document.title") == "Note added"

    async with browser.tabs() as theirs:
        page = await theirs.open(site.page("/theirs", listening))
        await replay(recipe_for(site, "", POST, Verify(requests=(WRITE,))), browser=browser, isolated=False)
        await eventually(is_as_it_should_be)
    assert [request.path for request in site.requests].count("/feed") == 1


@pytest.mark.skipif(not all(map(shutil.which, ("node", "openssl"))), reason="needs node and openssl")
@pytest.mark.parametrize("task", ["second write", "beside a stream"])
async def test_over_http2_a_write_is_sent_once_or_its_outcome_is_unknown(task, tmp_path):
    pem, script = tmp_path / "site.pem", Path(inspect.getfile(Response)).with_name("http2_server.js")
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    await trio.run_process([*make, "-keyout", pem, "-out", pem], capture_stderr=True)
    server = await trio.lowlevel.open_process(["node", script, pem, desk(*TASKS[task])], stdout=subprocess.PIPE)
    try:
        recipe = recipe_at(
            f"https://127.0.0.1:{int(await server.stdout.receive_some())}/desk", Verify(requests=(WRITE,))
        )
        async with launch(args=["--ignore-certificate-errors"]) as browser:
            try:
                result = await replay(recipe, browser=browser)
            except OutcomeUnknown as error:
                result = error.result
    finally:
        server.kill()
        await server.wait()
    count = b"".join([chunk async for chunk in server.stdout]).count(b"note")
    warns = any("stored it twice" in warning for warning in result.warnings)
    assert (count, warns) == ((1, False) if task == "second write" else (2, True))
    assert result.status == "unknown"
