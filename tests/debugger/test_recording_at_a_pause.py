"""Steps that are recorded in the debugger, and the writes around them."""

import contextlib
import json
import threading

import pytest
import trio
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

import cdp_replay
from cdp_replay.effects.operations import operation_of
from cdp_replay.filesystem import home
from cdp_replay.recipe.files import load_recipe
from cdp_replay.store import versions
from cdp_replay.store.ledger import Ledger
from tests.support.debugging import debugging
from tests.support.site import Response

FILED = {"memo": "Taxi", "passphrase": "open sesame 41"}


def outcomes():
    return [each.entry.outcome for each in reversed(Ledger().entries())]


async def test_a_form_that_the_server_refuses_is_mended_and_sent_once(browser, claims):
    claims.demands, before = "server", load_recipe(claims.path)
    async with debugging(browser, claims.path) as person:
        await person.click("Continue")
        await person.commit()
        await person.see("Step 4 was refused")
        await person.fill("Memo", "Not this run's")
        await person.fill("Cost centre", "Research")
        await person.click("Submit")
        await person.see("Only the run sends a commit")
        await person.click("Insert")
        await person.see("New parameter: cost_centre")
        await person.click("Continue")
        await person.commit()
    assert person.result.status == "done", person.result.failure
    # The form came back without its passphrase, and at another address.
    assert (claims.stored, claims.posts, outcomes()) == ([FILED | {"centre": "Research"}], 2, ["failed", "done"])
    log = map(json.loads, (home() / "evidence" / "logs" / f"{person.result.run_id}.jsonl").read_text().splitlines())
    endings = [event["data"]["status"] for event in log if event.get("type") == "step.finished"]
    assert "failed" in endings and endings[-1] == "done"

    mended, text = load_recipe(claims.path), claims.path.read_text()
    assert [step.target.name for step in mended.steps[1:]] == ["Memo", "Passphrase", "Cost centre", "Submit"]
    assert (mended.id, mended.params[-1].default) == (before.id, "Research")
    assert {sent.field for sent in mended.steps[-1].verify.requests[0].sends} == {"memo", "centre"}
    assert text.startswith("# Kept by the finance team.") and "sesame" not in text
    assert versions.history(claims.path)[1].reason == "recorded before step 4"

    with pytest.raises(cdp_replay.OutcomeUnknown, match=f"{person.result.run_id} had the same inputs"):
        await cdp_replay.replay(claims.path, browser=browser)
    again = await cdp_replay.replay(claims.path, {"cost_centre": "Sales"}, browser=browser)
    assert claims.stored[1:] == [FILED | {"centre": "Sales"}]
    assert {step.found_by for step in again.steps[1:]} == {"recorded"}


async def test_an_unknown_outcome_is_offered_no_retry(browser, claims):
    claims.status = 502
    async with debugging(browser, claims.path, run_to="4", yes=True) as person:
        await person.see("Paused · step 4 of 4")
        await person.click("Step")
        await person.see("Step 4 has an unknown outcome")
        assert [await person.is_enabled(name) for name in ("Step", "Continue", "Record")] == [False] * 3
        await person.press("F8")
        await person.click("Stop")
    assert (person.result.status, claims.posts, outcomes()) == ("unknown", 1, ["unknown"])


async def test_a_commit_that_is_recorded_anew_is_sent_by_the_run_and_keeps_its_checks(browser, claims):
    old = load_recipe(claims.path).steps[-1]
    claims.button = """<a href=# onclick="send.hidden = false; return false">More</a>
        <button id=send hidden>File it</button>"""
    async with debugging(browser, claims.path, run_to="4") as person:
        await person.see("Paused · step 4 of 4")
        await person.click("Record")
        await person.see("Recording")
        await person.click("More", "link")
        await person.click("Replace…")
        await person.see("Steps to replace")
        await person.click("Replace")
        await person.see("press its control too")
        await person.click("Back")
        await person.see_no_more("Steps to replace")
        await person.click("File it")
        await person.see("Held back")
        await person.click("Replace…")
        await person.see("Steps to replace")
        await person.press("Enter")
        await person.see("Paused · step 5 of 5")
        assert claims.posts == 0
        await person.click("Continue")
        await person.commit()
    assert (person.result.status, claims.stored, outcomes()) == ("done", [FILED], ["done"])
    *_, opener, commit = load_recipe(claims.path).steps
    assert (opener.target.name, opener.commit, commit.target.name) == ("More", None, "File it")
    assert (commit.id, commit.verify, commit.commit, commit.reaimed) == (old.id, old.verify, True, False)


NOTE = """<script src=/site.js></script><h1>Note</h1><label>Text <input id=text></label>
<label>Token <input id=token type=password></label>
<button onclick="effect({text: text.value, token: token.value}).then(() => out.append('Saved ' + text.value))">Save</button>
<output id=out></output>"""  # noqa: E501
CALLED = """params: [{{name: text}}]
steps:
  - {{action: navigate, url: "{url}"}}
  - {{action: type, hint: Text, value: "{{{{text}}}}"}}
  - {{action: click, label: Save, commit: true, verify: {{text: "Saved {{{{text}}}}"}}}}
"""
CALLING = """params: [{name: texts, default: '["one", "two"]'}]
steps:
  - action: for_each
    items: texts
    steps: [{action: call, recipe: note.yaml, params: {text: "{{item}}"}}]
"""


async def test_a_secret_recorded_in_a_called_recipe_serves_later_rounds_and_is_kept_nowhere(
    browser, site, tmp_path, home
):
    (called := tmp_path / "note.yaml").write_text(CALLED.format(url=site.page("/note", NOTE)))
    (calling := tmp_path / "all.yaml").write_text(CALLING)
    async with debugging(browser, calling, run_to="1.1.3", yes=True, har=tmp_path / "run.har") as person:
        await person.see("Paused · step 1.1.3 of 1")
        await person.click("Record")
        await person.see("Recording")
        await person.fill("Token", "swordfish-77")
        await person.click("Insert")
        await person.see("Paused · step 1.1.4 of 1")
        await person.click("Continue")
    assert person.result.status == "done", person.result.failure
    assert site.effects == [{"text": text, "token": "swordfish-77"} for text in ("one", "two")]
    assert calling.read_text() == CALLING and load_recipe(called).params[-1].is_secret
    files = [path for folder in (home, tmp_path) for path in folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"swordfish" in path.read_bytes()] == []
    assert "swordfish" not in json.dumps(person.result.to_json())


SEARCH = """<script src=/site.js></script><h1>Stock</h1>
<button onclick="effect({look: 'up'}).then(() => (found.hidden = false))">Look up</button>
<p id=found hidden>Widget</p>"""


async def test_a_write_of_the_persons_is_held_until_they_say_that_it_stores_nothing(browser, site, tmp_path):
    (path := tmp_path / "stock.yaml").write_text(f"steps: [{{action: navigate, url: '{site.page('/s', SEARCH)}'}}]")
    async with debugging(browser, path) as person:
        await person.see("Finished")
        await person.click("Record")
        await person.see("Recording")
        await person.click("Look up")
        await person.see("Held back: POST")
        assert site.effects == []
        await person.click("It stores nothing")
        await person.see_no_more("Held back")
        await person.click("Look up")
        await person.see("Widget")
        await person.click("Insert")
        await person.see("Saved as version 2")
        await person.click("Finish")
    [_, step] = load_recipe(path).steps
    assert (person.result.status, step.may_commit, step.verify.requests[0].incidental) == ("done", False, True)


LATE = """<script src=/site.js></script><label>Text <input id=text></label>
<button onclick="window.presses = (window.presses ?? 0) + 1; if (presses > 1) for (let n = 0; n < presses; n++) effect({})">
Save</button>"""  # noqa: E501
OBSERVED = """steps:
  - {{action: navigate, url: "{url}"}}
  - action: click
    label: Save
    page: /late
    commit: true
    timeout_ms: 2000
    verify: {{requests: [{{method: POST, url: /effect, status: 200}}]}}
"""


async def test_a_first_press_that_writes_late_does_not_double_the_second(browser, site, tmp_path):
    (path := tmp_path / "late.yaml").write_text(OBSERVED.format(url=site.page("/late", LATE)))
    async with debugging(browser, path, yes=True) as person:
        await person.click("Continue")
        await person.see("Step 2 was refused")
        await person.click("Cancel")
        await person.see("Step 2 failed")
        await person.click("Continue")
    assert (person.result.status, site.effects) == ("done", [{}])


BOARD = """<label>Text <input id=text></label> <button onclick=send()>Post</button><script>
const socket = new WebSocket("ws://127.0.0.1:{port}/");
const send = () => socket.send(JSON.stringify({{type: "post", text: text.value}}));
text.onkeydown = (event) => event.key === "Enter" && send();
socket.onopen = () => document.body.append("Online");
</script>"""
BY_SOCKET = """steps:
  - {{action: navigate, url: "{url}"}}
  - action: click
    label: Post
    page: /board
    commit: true
    verify: {{requests: [{{method: WS, url: "ws://127.0.0.1:{port}/", operation: "{operation}"}}]}}
"""


async def test_a_commits_socket_message_cannot_be_held_so_it_ends_the_run_as_unknown(browser, site, tmp_path):
    received, has_one = [], threading.Event()

    def keep(connection):
        with contextlib.suppress(ConnectionClosed):
            for message in connection:
                received.append(json.loads(message)["text"])
                has_one.set()

    with serve(keep, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        port, operation = server.socket.getsockname()[1], operation_of("WS", '{"type": "post"}')
        url = site.page("/board", BOARD.format(port=port))
        (path := tmp_path / "board.yaml").write_text(BY_SOCKET.format(url=url, port=port, operation=operation))
        async with debugging(browser, path) as person:
            await person.see("Online")
            await person.see("Paused · step 2 of 2")
            await person.click("Record")
            await person.see("Recording")
            await person.click("Post")  # Its own control takes no press.
            await person.fill("Text", "by Enter")
            with contextlib.suppress(cdp_replay.BrowserError):  # The run may close the tab under the key.
                await person.press("Enter")
        assert await trio.to_thread.run_sync(has_one.wait, 60)
    assert (person.result.status, received, outcomes()) == ("unknown", ["by Enter"], ["unknown"])


ORDERS = """<h1>Orders</h1><label>Item <input id=item></label>
<label>Depot <select id=depot><option value=""><option value=d7>North yard</select></label>
<button onclick="fetch('/orders', {method: 'POST', body: JSON.stringify({item: item.value, depot: depot.value})})
  .then((answer) => (out.value = answer.ok ? 'Ordered' : 'Choose a depot', item.value = depot.value = ''))">Add</button>
<output id=out></output>"""
LOOP = """params: [{{name: items, default: '["bolt", "nut"]'}}]
steps:
  - {{action: navigate, url: "{url}"}}
  - action: for_each
    items: items
    steps:
      - {{action: type, hint: Item, value: "{{{{item}}}}"}}
      - action: click
        label: Add
        page: /new
        commit: true
        verify: {{requests: [{{method: POST, url: /orders, status: 200}}], text: Ordered}}
"""


async def test_a_scripts_write_that_is_refused_in_a_loop_is_mended_for_every_round(browser, site, tmp_path):
    def order(request):
        site.effects += [request.data] * bool(request.data["depot"])
        return Response({}, 200 if request.data["depot"] else 422)

    site.route("/orders", order)
    (path := tmp_path / "orders.yaml").write_text(LOOP.format(url=site.page("/new", ORDERS)))
    async with debugging(browser, path, yes=True) as person:
        await person.click("Continue")
        await person.see("Step 2.2 was refused")
        await person.evaluate("depot.focus()")
        await person.press("ArrowDown")
        await person.see("Recording · 1 step")
        await person.click("Insert")
        await person.see("New parameter: depot")
        await person.click("Run to…")
        await person.click("2.1. ")
        await person.see("Paused · step 2.1 of 2")
        assert len(site.effects) == 1
        await person.click("Continue")
    assert site.effects == [{"item": item, "depot": "d7"} for item in ("bolt", "nut")], person.result.failure
    assert (person.result.status, outcomes()) == ("done", ["failed", "done", "done"])
    assert [sent.field for sent in load_recipe(path).steps[1].steps[2].verify.requests[0].sends] == ["depot"]
