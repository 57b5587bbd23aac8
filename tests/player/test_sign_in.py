"""A sign-in runs as far as the site asks, again when the session ends, and once for all the rows of a batch."""

import json
import re
import sys
import threading

import pytest

from cdp_replay import NeedsPerson, OutcomeUnknown, ReplayFailed, batch
from cdp_replay.player.step.sign_in_stage import StageFinder
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.store.used_codes import take_code
from tests.support.office import ADDRESS, PAGES, PASSWORD, SEED, Office
from tests.support.site import Response

SIGNED = {"password": PASSWORD}


@pytest.fixture(autouse=True)
async def _no_cookies(browser):
    """Cookies know no ports, so in the shared browser each test's site would get those of the tests before it."""
    await browser.cdp.call("Storage.clearCookies")
    yield
    await browser.cdp.call("Storage.clearCookies")


@pytest.fixture
def office(site):
    return Office(site, stages=())


@pytest.fixture
def run_rows(browser, tmp_path):
    async def run(recipe, rows, params=SIGNED, **options):
        return await batch(parse_recipe(recipe), rows, tmp_path / "out.csv", browser=browser, params=params, **options)

    return run


async def test_a_recorded_sign_in_runs_only_as_far_as_the_site_asks(site, demonstrate, play, home):
    office = Office(site)

    async def act(person):
        await person.click("a")
        await person.type("[name=user]", "ada")
        await person.type("[name=password]", PASSWORD)
        await person.click("button")
        await person.type("[name=code]", "481516")
        site.route("/code", lambda request: office._after("code", "ada"))
        await person.click("button")
        await person.see("Stay signed in?")
        await person.click("button")
        await person.type("[name=note]", "first thoughts")
        await person.click("button")
        await person.see("Note saved")

    recipe = await demonstrate("/", act)
    assert not take_code(b"a seed whose first code still holds", 10**10, 0)
    site.route("/code", office._code)
    assert [bool(step.part) for step in recipe.steps] == [False] * 2 + [True] * 6 + [False] * 2
    assert [step.commit for step in recipe.steps if step.may_commit] == [True]
    office.notes.clear(), office.tries.clear()

    whole = await play(recipe, SIGNED | {"code": ADDRESS, "note": "all"}, account="ada", save_state=True, trace=True)
    assert ({step.status for step in whole.steps}, whole.warnings, len(office.codes)) == ({"done"}, [], 1)
    none = await play(recipe, {"note": "none"}, account="ada")
    assert ([step.status for step in none.steps[2:8]], none.warnings) == (["skipped"] * 6, [])
    office.stages = []
    some = await play(recipe, SIGNED | {"note": "some"}, isolated=True)
    assert [step.status for step in some.steps[2:8]] == ["done"] * 3 + ["skipped"] * 3
    assert (office.notes, office.tries) == ([("ada", "all"), ("ada", "none"), ("ada", "some")], ["ada"] * 2)
    assert not [path for path in home.rglob("*") if path.is_file() and SEED.encode() in path.read_bytes()]
    # Any six digits can turn up inside a duration.
    assert not re.search(rf"(?<!\d)(?<!\d\.){office.codes[0]}(?!\d)", json.dumps(whole.to_json()))


async def test_a_commit_that_is_turned_back_is_sent_again_after_a_new_sign_in(office, play):
    endings = iter([office.sessions.clear])
    office.before_saving = lambda: next(endings, lambda: None)()
    result = await play(office.recipe(), SIGNED, isolated=True)
    assert (office.notes, office.tries) == ([("ada", "hello")], ["ada", "ada"])
    assert result.warnings == ["The session ended before anything was stored, so the run began again."]


async def test_a_page_has_a_frame_in_which_to_act_on_a_refusal(site, office, play, monkeypatch):
    is_awaited, pause = threading.Event(), StageFinder._pause
    leaves = f"requestAnimationFrame(() => location = '{site.other_url('/login')}')"
    shell = PAGES["desk"] + f"<script>fetch('/me').then(() => {leaves})</script>"
    site.route("/desk", lambda request: office._desk(request) if office._user(request) else shell)
    site.route("/me", lambda request: is_awaited.wait(60) and Response("", 401))

    async def answer_meanwhile(finder, changes, loading):
        if all(loading):
            is_awaited.set()
        await pause(finder, changes, loading)

    monkeypatch.setattr("cdp_replay.player.traffic._LONG_POLL_SECONDS", 3600)
    monkeypatch.setattr(StageFinder, "_pause", answer_meanwhile)
    result = await play(office.recipe(), SIGNED, isolated=True)
    assert ({step.status for step in result.steps}, result.warnings) == ({"done"}, [])
    assert (office.notes, office.tries) == ([("ada", "hello")], ["ada"])


async def test_a_new_password_that_is_answered_with_the_sign_in_is_not_sent_again(site, office, play):
    def desk(request):
        answer = office._desk(request)
        if request.method == "GET":
            return answer
        office.sessions.clear()
        return office._turn_back(request)

    site.route("/desk", desk)
    recipe = office.recipe().replace("default: hello", "secret: true")
    with pytest.raises(OutcomeUnknown):
        await play(recipe, SIGNED | {"note": "Alder+Ford=1207"}, isolated=True, evidence=False)
    assert (office.notes, office.tries) == ([("ada", "Alder+Ford=1207")], ["ada"])


async def test_a_saved_session_is_not_taken_for_another_users(office, play):
    for user in ("ada", "bo", "ada"):
        note = f"note {len(office.notes)}"
        await play(office.recipe(), SIGNED | {"user": user, "note": note}, account="work", save_state=True)
    assert ([user for user, _ in office.notes], office.tries) == (["ada", "bo", "ada"], ["ada", "bo"])


async def test_a_sign_in_that_leads_nowhere_is_not_tried_by_every_row(site, office, run_rows):
    def login(request):
        answer = office._login(request)
        return answer if request.method == "GET" else "<title>Sorry</title>That did not work."

    site.route("/login", login)
    code = "- {action: type, part: sign_in, hint: Code, value: '1', timeout_ms: 100}\n"
    recipe = office.recipe().replace("- {action: type, page:", code + "- {action: type, page:")
    recipe = recipe.replace(f"url: '{site.url('/desk')}', requests", "requests")
    result = await run_rows(recipe, [{"note": note} for note in "abcd"], evidence=False, max_failures=0)
    assert [row.code for row in result.rows[2:]] == ["sign_in_refused", ""]
    assert office.tries == ["ada"] * 2


async def test_a_session_that_ends_after_a_commit_repeats_nothing(office, run_rows):
    office.after_saving = office.sessions.clear
    result = await run_rows(office.recipe(), [{"note": "a"}])
    assert ([row.status for row in result.rows], office.notes) == (["unknown"], [("ada", "a")])


async def test_a_last_commit_that_the_sign_in_page_confirms_is_done(site, office, play):
    def login(request):
        answer = office._login(request)
        return answer + "<p role=status>Note saved</p>" if office.notes and request.method == "GET" else answer

    site.route("/login", login)
    office.after_saving = office.sessions.clear
    result = await play(office.recipe() + "    shows: Note saved\n    only_new: true\n", SIGNED, isolated=True)
    assert office.notes == [("ada", "hello")]
    assert result.warnings == ["The session ended just after the last step, which the site confirmed."]


async def test_a_form_that_is_shown_to_anyone_is_passed_by_with_the_shared_session(office, run_rows):
    rows = [{"user": user, "note": str(number)} for number, user in enumerate(["ada", "bo", "ada", "bo"])]
    result = await run_rows(office.recipe("/login"), rows)
    assert (result.ok, office.tries) == (True, ["ada", "bo"])
    assert office.notes == [(row["user"], row["note"]) for row in rows]


async def test_a_refused_sign_in_stops_the_batch_and_is_told(office, run_rows, tmp_path):
    told = tmp_path / "told.json"
    tell = [sys.executable, "-c", "import sys; open(sys.argv[1], 'a').write(sys.stdin.read())", told]
    rows = [{"note": str(number)} for number in range(6)]
    # With a bundle to write, the refused row could end after the one that only waited for its turn.
    result = await run_rows(
        office.recipe(), rows, {"password": "a wrong guess"}, jobs=2, on_failure=tell, evidence=False
    )
    assert (office.tries, office.notes) == (["ada"], [])
    assert {(row.status, row.code) for row in result.rows} == {("needs_person", "sign_in_refused"), ("not_run", "")}
    assert result.counts["not_run"] >= 4 and "That is not your password" in result.stopped
    assert json.loads(told.read_text())["counts"] == result.counts and "a wrong guess" not in told.read_text()


async def test_steps_with_no_mark_sign_in_for_each_row_and_stop_at_a_refusal(office, run_rows):
    recipe = office.recipe().replace("part: sign_in, ", "").replace("  part: sign_in\n", "")
    rows = [{"note": "a"}, {"note": "b"}]
    refused = await run_rows(recipe, rows, {"password": "a wrong guess"}, evidence=False)
    assert ([row.status for row in refused.rows], office.tries) == (["failed", "not_run"], ["ada"])
    assert ((await run_rows(recipe, rows)).ok, len(office.tries)) == (True, 3)


async def test_a_secret_that_turns_out_to_be_needed_stops_the_run_before_it_signs_in(office, play):
    with pytest.raises(NeedsPerson, match="CDP_REPLAY_SECRET_PASSWORD") as stop:
        await play(office.recipe(), isolated=True, evidence=False)
    assert (stop.value.result.failure.code, office.tries) == ("no_secret", [])


async def test_the_browsers_own_session_is_not_taken_for_someone_elses(office, play):
    await play(office.recipe(), SIGNED)
    with pytest.raises(NeedsPerson) as stop:
        await play(office.recipe(), SIGNED | {"user": "bo"}, evidence=False)
    await play(office.recipe("/login"), SIGNED | {"user": "bo"})
    assert (stop.value.result.failure.code, office.notes) == ("wrong_account", [("ada", "hello"), ("bo", "hello")])


APP = """<title>App</title><script src=/site.js></script>
<main hidden><label>Note <input id=note></label><button id=save>Save</button></main>
<dialog><label>Password <input id=password type=password></label><button id=enter>Sign in</button></dialog>
<script type=module>
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open("auth", 3);
  opening.onupgradeneeded = () => opening.result.createObjectStore("tokens", {keyPath: "id"}).createIndex("by", "at");
  const database = await done(opening), store = () => database.transaction("tokens", "readwrite").objectStore("tokens");
  const dialog = document.querySelector("dialog");
  let held = await done(store().index("by").get(new Date(5)));
  document.querySelector("main").hidden = false;
  if (!held) dialog.showModal();
  enter.onclick = async () => {
    const {token} = await (await fetch("/token", {method: "POST", body: password.value})).json();
    await done(store().put(held = {id: 1, token, at: new Date(5), key: new Uint8Array([7]), roles: new Set(["a"])}));
    dialog.close();
  };
  save.onclick = () => effect([note.value, held.token, held.key[0], held.roles.has("a")]);
</script>"""
IN_APP = """name: app
params: [{name: password, secret: true}, {name: note}]
steps:
- {action: navigate, url: '%s'}
- {action: type, part: sign_in, hint: Password, value: '{{password}}'}
- {action: click, part: sign_in, label: Sign in}
- {action: type, hint: Note, value: '{{note}}'}
- {action: click, label: Save, commit: true}
"""


async def test_a_token_in_indexed_db_is_saved_and_shared(site, play, run_rows, tmp_path):
    tries = []
    site.route("/token", lambda request: tries.append(request.body) or Response({"token": f"t{len(tries)}"}))
    recipe = IN_APP % site.page("/app", APP)
    await play(recipe, SIGNED | {"note": "a"}, isolated=True, save_state=tmp_path / "state.json")
    await play(recipe, {"note": "b"}, storage_state=tmp_path / "state.json")
    assert (await run_rows(recipe, [{"note": "c"}, {"note": "d"}])).ok
    assert site.effects == [
        [note, token, 7, True] for note, token in zip("abcd", ["t1", "t1", "t2", "t2"], strict=True)
    ]


async def test_a_called_sign_in_is_shared_and_its_command_runs_only_when_asked(office, run_rows, tmp_path):
    head, steps = office.recipe().split("steps:\n")
    sign_in, task = steps.split("- {action: type, page:")
    (tmp_path / "login.yaml").write_text(f"{head}steps:\n{sign_in}")
    call = f"- {{action: call, recipe: '{tmp_path / 'login.yaml'}', params: {{password: '{{{{password}}}}'}}}}\n"
    asked = tmp_path / "asked"
    manager = [sys.executable, "-c", f"open({str(asked)!r}, 'a').write('x'); print({PASSWORD!r}); print('notes')"]
    recipe = f"{head}steps:\n{call}- {{action: type, page:{task}"
    result = await run_rows(recipe, [{"note": "a"}, {"note": "b"}], {}, secret_commands={"password": manager})
    assert (result.ok, office.tries, asked.read_text()) == (True, ["ada"], "x")
    assert office.notes == [("ada", "a"), ("ada", "b")]


WIKI = """<title>Wiki</title><script src=/site.js></script><a href=/door id=door>%s</a>
<label>Edit <input id=edit></label><button onclick="effect([edit.value, document.cookie])">Save</button>
<script>door.hidden = document.cookie !== ""</script>"""
DOOR = """<label>Password <input type=password></label>
<button onclick="document.cookie = 'member=1'; location = '/wiki'">Enter</button>"""
IN_WIKI = """name: wiki
params: [{name: password, secret: true}, {name: text}]
steps:
- {action: navigate, url: '%s'}
- {action: click, part: sign_in, label: Log in, page: /wiki, timeout_ms: %d}
- {action: type, part: sign_in, hint: Password, value: '{{password}}', page: /door}
- {action: click, part: sign_in, signs_in: true, label: Enter, page: /door, verify: {loads: true, url: /wiki}}
- {action: type, hint: Edit, value: '{{text}}', page: /wiki}
- {action: click, label: Save, commit: true}
"""


async def test_a_page_that_anyone_may_edit_is_not_taken_for_signed_in(site, play, run_rows):
    site.page("/door", DOOR)
    wiki = site.page("/wiki", WIKI % "Log in")
    assert (await run_rows(IN_WIKI % (wiki, 10_000), [{"text": "a"}, {"text": "b"}])).ok
    assert [request.path for request in site.requests].count("/door") == 1
    site.page("/wiki", WIKI % "Anmelden")
    with pytest.raises(ReplayFailed):
        await play(IN_WIKI % (wiki, 500), SIGNED | {"text": "c"}, isolated=True, evidence=False)
    assert site.effects == [["a", "member=1"], ["b", "member=1"]]
