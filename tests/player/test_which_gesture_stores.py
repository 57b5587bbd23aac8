"""Recorded in a real browser: the steps that store are commits, and no others."""

import pytest

from cdp_replay.errors import CdpReplayError
from tests.support.gestures import Hands
from tests.support.site import Response, redirect


def marks(recipe):
    return [step.target.name for step in recipe.steps if step.commit]


def one_address(site):
    def answer(request):
        if request.data["action"] == "release":
            if site.refuses:
                return Response({"success": False}, status=403)
            site.effects.append(request.data)
        return Response({"success": True})

    site.refuses = False
    site.route("/ajax", answer)
    site.page(
        "/holds",
        """<p id=state></p><button onclick="call('release').then(load)">Release</button><script>
        const call = (action) => fetch("/ajax", {method: "POST", body: new URLSearchParams({action})});
        let loads = 0;
        const load = () => call("holds").then(() => (state.textContent = ["On hold", "Free"][loads++]));
        load();
        </script>""",
    )


async def test_one_address_carries_both_the_background_and_the_commit(site, demonstrate, play):
    async def act(person):
        await person.see("On hold")
        await person.click("button")
        await person.see("Free")

    one_address(site)
    recipe = await demonstrate("/holds", act)
    assert (marks(recipe), recipe.background) == (["Release"], ("POST /ajax action=holds",))
    assert (await play(recipe, dry_run=True)).status == "dry_run"
    site.refuses = True
    with pytest.raises(CdpReplayError, match="403"):
        await play(recipe, evidence=False)
    assert site.effects == []
    site.refuses = False
    await play(recipe)
    assert site.effects == [{"action": "release"}]


async def test_a_link_with_a_token_that_comes_back_is_a_commit_and_a_tidied_search_is_not(site, demonstrate, play):
    def notes(request):
        if "archive" in request.query:
            site.effects.append(request.query["archive"])
            return redirect("/notes?done=1", 302)
        if "nonce" in request.query:
            return redirect("/notes?tag=old", 302)
        if "done" in request.query:
            return Response("<p role=status>Put away</p>")
        if "tag" in request.query:
            return Response('<a id=away href="/notes?archive=7&nonce=5f0c2ab19d">Opbergen</a>')
        return Response('<a id=old href="/notes?tag=old&nonce=5f0c2ab19d">Oud</a>')

    async def act(person):
        await person.click("#old")
        await person.see("Opbergen")
        await person.click("#away")
        await person.see("Put away")

    site.route("/notes", notes)
    recipe = await demonstrate("/notes", act)
    assert marks(recipe) == ["Opbergen"]
    assert ((await play(recipe, dry_run=True)).status, site.effects) == ("dry_run", [])
    result = await play(recipe)
    assert (result.steps[-1].effect_persisted.holds, site.effects) == (True, ["7"])


async def test_typing_that_submits_itself_is_a_commit(site, demonstrate, play):
    async def act(person):
        await person.type("input", "40417")
        await person.see("Checked in")

    site.page(
        "/gate",
        """<input aria-label=Badge><p role=status id=note></p><script>
        document.querySelector("input").oninput = async ({target}) => {
          if (target.value.length < 5) return;
          await fetch("/effect", {method: "POST", body: JSON.stringify({badge: target.value})});
          note.textContent = "Checked in";
        };</script>""",
    )
    recipe = await demonstrate("/gate", act)
    assert [step.action for step in recipe.steps if step.commit] == ["type"]
    assert ((await play(recipe, dry_run=True)).status, site.effects) == ("dry_run", [])
    await play(recipe, {"badge": "51528"})
    assert site.effects == [{"badge": "51528"}]


async def test_a_timers_write_beside_the_commit_is_not_required(site, demonstrate, play):
    async def act(person):
        await person.click("button")
        await site.wait_for_request("/lease")
        await person.see("Kept")

    page = """<button>Keep</button><p role=status id=note></p><script>
        document.querySelector("button").onclick = async () => {
          %s;
          await fetch("/effect?delay=300", {method: "POST", body: "{}"});
          note.textContent = "Kept";
        };</script>"""
    site.route("/lease", lambda request: Response({"ok": True}))
    site.page("/keep", page % 'setTimeout(() => fetch("/lease", {method: "POST"}))')
    recipe = await demonstrate("/keep", act)
    assert [request.url for request in recipe.steps[-1].verify.requests] == ["/effect"]
    site.page("/keep", page % "")
    await play(recipe)
    assert site.effects == [{}]


async def test_a_dry_run_stops_before_typed_values_leave_where_no_step_commits(site, demonstrate, play):
    def sign(request):
        site.effects.append(request.query)
        return Response("<p>Thank you</p>")

    async def act(person):
        await person.type("input", "Lovely place")
        await person.click("button")
        await person.see("Thank you")

    site.route("/book", sign)
    site.page("/guests", "<form action=/book><input name=words aria-label=Words><button>Verstuur</button></form>")
    recipe = await demonstrate("/guests", act)
    assert (marks(recipe), recipe.steps[-1].guarded) == ([], True)
    assert ((await play(recipe, dry_run=True)).status, site.effects) == ("dry_run", [])


@pytest.mark.parametrize("delay", ["activateAfter: 0", "activateAfter: 600000"])
async def test_a_dry_run_holds_a_deferred_fetch(site, play, delay):
    send = f"fetchLater('/effect', {{method: 'POST', body: '1', {delay}}})"
    site.page("/later", f'<button onclick="{send}">Save</button>')
    recipe = f"steps: [{{action: navigate, url: '{site.url('/later')}'}}, {{action: click, selector: button}}]"
    result = await play(recipe, dry_run=True)
    assert site.effects == []
    assert [held["method"] for held in result.held_requests] == ["POST"]


async def test_a_deferred_fetch_is_its_clicks_write(site, demonstrate, play):
    async def act(person):
        await person.click("button")
        await site.wait_for_effects(1)

    send = "fetchLater('/effect', {method: 'POST', body: '1'}); note.textContent = 'Kept'"
    site.page("/later", f'<button onclick="{send}">Save</button><p role=status id=note></p>')
    recipe = await demonstrate("/later", act)
    assert marks(recipe) == ["Save"]
    result = await play(recipe)
    assert (result.steps[-1].effect_persisted.holds, site.effects) == (True, [1])


async def test_a_deferred_fetch_that_can_be_taken_back_is_judged_unless_it_was(site, demonstrate, play):
    send = "window.undo = new AbortController(); fetchLater('/keep', {method: 'POST', body: '%s', signal: undo.signal})"
    site.page(
        "/later",
        f"""<button id=a onclick="{send % "a"}; note.textContent = 'Drafted'">Draft</button>
        <button id=b onclick="undo.abort(); {send % "b"}; note.textContent = 'Kept'">Save</button><p id=note></p>""",
    )
    site.route("/keep", lambda request: Response({}, status=422))

    async def act(person):
        await person.click("#a")
        await person.click("#b")
        await person.see("Kept")

    recipe = await demonstrate("/later", act)
    assert marks(recipe) == ["Save"]
    with pytest.raises(CdpReplayError, match="refused"):
        await play(recipe)
    assert {request.data for request in site.requests if request.path == "/keep"} == {"b"}


@pytest.mark.parametrize(
    ("shows", "then", "goes_on"),
    [("", "Save", True), ("<p class=error>Ei onnistunut</p>", "Save", False), ("", "", False)],
    ids=["passed over", "the page objects", "nothing follows"],
)
async def test_a_guarded_write_that_is_refused(site, play, shows, then, goes_on):
    site.route("/pref", lambda request: Response({}, status=403))
    flag = f"fetch('/pref', {{method: 'POST'}}).then(() => (out.innerHTML = '{shows}'))"
    site.page(
        "/p",
        f'<script src=/site.js></script><button id=a onclick="{flag}">Flag</button><div id=out></div>'
        "<button id=b onclick=effect(1)>Save</button>",
    )
    recipe = f"""
        steps:
        - {{action: navigate, url: "{site.url("/p")}"}}
        - action: click
          selector: "#a"
          page: /p
          verify: {{requests: [{{method: POST, url: /pref, status: 200, optional: true}}]}}
        {"- {action: click, selector: '#b', commit: true}" if then else ""}
    """
    if goes_on:
        assert "403" in (await play(recipe)).warnings[0]
    else:
        with pytest.raises(CdpReplayError, match="403"):
            await play(recipe)
    assert site.effects == [1] * goes_on


async def test_enter_stands_for_a_forms_first_button_though_that_is_an_image(site, demonstrate):
    form = "<form method=post action=/users><input name=q aria-label=User><input type=image alt=Search>"
    site.route(
        "/users", lambda request: f"{form}<button>Delete selected</button></form>" + "Found" * bool(request.data)
    )

    async def act(person):
        await person.type("[name=q]", "ann")
        await Hands(person.page).press("Enter")
        await person.see("Found")

    recipe = await demonstrate("/users", act)
    assert (marks(recipe), recipe.steps[-1].guarded) == ([], True)
