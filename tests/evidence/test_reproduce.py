import functools
import json
import signal
import subprocess
from pathlib import Path

import attrs
import pytest
import trio

from cdp_replay import ReplayFailed, replay
from cdp_replay.browser.tabs import Tabs
from cdp_replay.errors import UsageError
from cdp_replay.evidence import storage_state
from cdp_replay.evidence.traffic_buffer import TrafficBuffer
from cdp_replay.player.reproduce import reproduce
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.model import Step
from cdp_replay.store.ledger import Ledger
from cdp_replay.store.runs import recent_runs
from tests.support.command import COMMAND
from tests.support.django_admin import DjangoAdmin
from tests.support.model import ScriptedModel, choose
from tests.support.site import Response

WHO = """<p id=who></p><script>
  who.textContent = [document.cookie, localStorage.user, innerWidth, navigator.language, new Date(0).getHours()].join()
</script>"""


def recipe_of(url, *steps, head=""):
    return parse_recipe(
        "\n".join([head, "steps:", f"- {{action: navigate, url: '{url}'}}", *(f"- {s}" for s in steps)])
    )


def who_is_at(url, head=""):
    return recipe_of(
        url, "{action: extract, js: 'who.textContent', bind: who}", head=f"{head}\noutputs: [{{name: who}}]"
    )


async def test_a_django_failure_reproduces_with_django_stopped(browser, browser_address, record, cli, tmp_path):
    async def add_group(person):
        await django.sign_in(person)
        await person.click(".model-group .addlink")
        await person.type("#id_name", "Editors")
        await person.click("[name=_save]")
        await person.see("was added successfully")

    with DjangoAdmin(tmp_path) as django:
        recipe = await record(django.url(), add_group, viewport="1200x800")
        secrets = {param.name: django.password for param in recipe.params if param.is_secret}
        with pytest.raises(ReplayFailed) as failed:  # The group exists by now.
            await replay(recipe, secrets, browser=browser, isolated=True, step_timeout=3)
    original = failed.value.result
    assert original.failure.step == len(recipe.steps)

    ledger, runs = Ledger().entries(), recent_runs(None)
    again = await trio.to_thread.run_sync(cli, "reproduce", original.bundle, "--connect", browser_address, "--json")
    assert (again.returncode, again.json["reproduced"]) == (1, True), again.stderr
    assert again.json["failure"]["step"] == original.failure.step
    assert "already exists" in json.dumps(again.json["failure"])
    assert (Ledger().entries(), recent_runs(None)) == (ledger, runs)


async def test_a_replay_from_a_har_sends_nothing_and_leaves_no_mark(browser, site, tmp_path):
    url = site.page("/", "<form method=post action=/effect><button>Delete</button></form>")
    recipe = recipe_of(url, "{action: click, selector: button, destructive: true, verify: {text: Saved}}")
    run = functools.partial(replay, recipe, browser=browser, yes=True)
    await run(har=tmp_path / "a.har")
    requests, ledger = len(site.requests), Ledger().entries()
    assert (await run(from_har=tmp_path / "a.har")).status == "done"
    assert (len(site.requests), Ledger().entries(), len(recent_runs(None))) == (requests, ledger, 1)


@pytest.mark.parametrize("is_busy", [False, True])
async def test_a_record_that_was_not_found_is_not_found_again(browser, site, monkeypatch, is_busy):
    start_soon = Tabs.start_soon

    def leave_bodies_unread(tabs, function, *arguments):
        """As on a busy machine, where the record's tab is done with before the task that takes its body has run."""
        if not isinstance(getattr(function, "__self__", None), TrafficBuffer):
            start_soon(tabs, function, *arguments)

    if is_busy:
        monkeypatch.setattr(Tabs, "start_soon", leave_bodies_unread)
    url = site.page("/", "<form method=post action='/effect?status=500'><button>Save</button></form>")
    ledger = site.page("/list", "<h1>All notes</h1><ul><li>An older note</ul>")
    check = f"{{url: '{ledger}', contains: [A new note], loaded: All notes}}"
    recipe = recipe_of(url, f"{{action: click, selector: button, commit: true, verify: {{record: {check}}}}}")
    with pytest.raises(ReplayFailed) as failed:
        await replay(recipe, browser=browser, isolated=True, answer_timeout=2)
    site.requests.clear()
    outcome = await reproduce(failed.value.result.bundle, browser=browser)
    assert (outcome.reproduced, outcome.result.failure.reason) == (True, failed.value.result.failure.reason)
    assert site.requests == []


async def test_a_models_choice_is_repeated_from_the_log(browser, site, record, monkeypatch):
    page = (
        "<script src=/site.js></script><p><button id=main onclick=effect(1)>{}</button><p><button>Mute topic</button>"
    )

    async def follow(person):
        await person.click("#main")

    recorded = await record(site.page("/", page.format("Follow topic")), follow)
    recipe = attrs.evolve(recorded, steps=(*recorded.steps, Step(action="wait", selector="#gone")))
    site.page("/", page.format("Watch"))
    model = ScriptedModel(site, choose("pick", '"Watch"'))
    for name, value in model.environ.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(ReplayFailed) as failed:
        await replay(recipe, browser=browser, isolated=True, step_timeout=1.5)
    folder = Path(failed.value.result.bundle)
    assert {path.name for path in folder.glob("screenshots/*")} == {"step-002-model.png", "failure.png"}

    outcome = await reproduce(folder, browser=browser)
    assert (outcome.reproduced, outcome.result.failure.step, outcome.result.steps[1].found_by) == (True, 3, "model"), (
        outcome.result.failure
    )
    assert len(model.requests) == 1


async def test_a_bundle_brings_the_recipes_that_are_called_and_stands_in_for_a_file(
    browser, site, tmp_path, monkeypatch
):
    url = site.page("/", "<input type=password><input type=file>")
    steps = ["{action: type, selector: '[type=password]', value: '{{pin}}'}", "{action: wait, selector: '#gone'}"]
    recipe_of(url, *steps, head="params: [{name: pin, secret: true}]").save(tmp_path / "inner.yaml")
    steps = [
        "{action: upload, selector: '[type=file]', value: '{{scan}}', commit: false}",
        "{action: call, recipe: inner.yaml}",
    ]
    recipe_of(url, *steps, head="params: [{name: scan, type: file}]").save(tmp_path / "outer.yaml")
    (tmp_path / "scan.pdf").write_text("A scan")
    monkeypatch.setenv("CDP_REPLAY_SECRET_PIN", "Moss-Tern-2280")
    with pytest.raises(ReplayFailed) as failed:
        await replay(tmp_path / "outer.yaml", {"scan": "scan.pdf"}, browser=browser, isolated=True, step_timeout=1)
    monkeypatch.delenv("CDP_REPLAY_SECRET_PIN")
    for name in ("inner.yaml", "outer.yaml", "scan.pdf"):
        (tmp_path / name).unlink()

    outcome = await reproduce(failed.value.result.bundle, browser=browser)
    assert outcome.reproduced
    assert [step.id for step in outcome.result.steps] == [step.id for step in failed.value.result.steps]
    assert "stand-in is uploaded" in outcome.notes[0]


async def test_until_stops_before_a_step_and_waits_for_the_tab_to_close(browser, site):
    url = site.page("/paused", "<button onclick='document.title = `pressed`'>Go</button>")
    recipe = recipe_of(url, "{action: click, selector: button, commit: false}", "{action: click, selector: '#gone'}")
    with pytest.raises(ReplayFailed) as failed:
        await replay(recipe, browser=browser, isolated=True, step_timeout=1)
    with pytest.raises(UsageError, match="from 1 to 3"):
        await reproduce(failed.value.result.bundle, browser=browser, until="9")
    titles = []

    async def look_and_close():
        for target in (await browser.cdp.call("Target.getTargets"))["targetInfos"]:
            if target["url"] == url:
                titles.append(target["title"])
                await browser.cdp.call("Target.closeTarget", {"targetId": target["targetId"]})

    async with trio.open_nursery() as nursery:
        outcome = await reproduce(
            failed.value.result.run_id, browser=browser, until="2", tell=lambda _: nursery.start_soon(look_and_close)
        )
    assert outcome.paused
    assert len(titles) == 1 and titles != ["pressed"]


async def test_an_account_starts_from_its_own_state_and_no_other(browser, site):
    site.route(
        "/in", lambda request: Response("<script>localStorage.user = 'Ann'</script>", headers={"Set-Cookie": "s=1"})
    )
    recipe = who_is_at(site.page("/", WHO), "context: {viewport: 700x500, locale: de-DE, timezone: Asia/Tokyo}")
    await replay(recipe_of(site.url("/in")), browser=browser, account="ann", save_state=True)
    assert (await replay(recipe, browser=browser, account="ann")).outputs["who"] == "s=1,Ann,700,de-DE,9"
    other = await replay(recipe, browser=browser, account="bob", viewport="640x480", locale="fr-FR", timezone="UTC")
    assert other.outputs["who"] == ",,640,fr-FR,0"


async def test_a_recording_starts_from_a_state_saves_its_own_and_notes_permissions(site, record, tmp_path):
    site.route("/", lambda request: Response("<p>Hello</p>", headers={"Set-Cookie": "later=2"}))
    (tmp_path / "in.json").write_text(json.dumps({"cookies": [{"name": "first", "value": "1", "url": site.url()}]}))
    files = {"storage_state": tmp_path / "in.json", "save_state": tmp_path / "out.json", "har": tmp_path / "a.har"}

    async def allow_location(person):
        context = {"browserContextId": person.page.tabs.context_id}
        await person.page.tabs.root.call("Browser.grantPermissions", {"permissions": ["geolocation"], **context})
        await person.page.navigate(site.url())
        await person.see("Hello")

    recipe = await record(site.url(), allow_location, **files)
    assert site.requests[0].headers["Cookie"] == "first=1"
    assert {cookie["name"] for cookie in storage_state.load_state(tmp_path / "out.json").cookies} == {"first", "later"}
    assert recipe.context.permissions == ("geolocation",)
    assert "<p>Hello</p>" in (tmp_path / "a.har").read_text()


def test_login_saves_the_state_when_interrupted(site, home):
    site.route("/in", lambda request: Response("Welcome", headers={"Set-Cookie": "sid=42; HttpOnly"}))
    command = [*COMMAND, "login", site.url("/in"), "--account", "ann", "--headless", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "Sign in" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, report["account"], report["cookies"]) == (0, "ann", 1)
    assert storage_state.starting_state("ann", None).cookies[0]["value"] == "42"


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ({"viewport": "wide"}, "width and a height"),
        ({"locale": "de_DE.UTF-8"}, "language tag"),
        ({"timezone": "Berlin"}, "no time zone"),
        ({"save_state": True}, "nowhere to save"),
        ({"from_har": "missing.har"}, "Cannot read the HAR"),
        ({"storage_state": "missing.json"}, "Cannot read the storage state"),
    ],
)
async def test_a_bad_option_is_refused_before_a_browser_starts(option, complaint, monkeypatch):
    monkeypatch.setenv("CDP_REPLAY_BROWSER", "/no/browser/here")
    with pytest.raises(UsageError, match=complaint):
        await replay(recipe_of("http://127.0.0.1/"), **option)
