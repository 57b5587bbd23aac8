import json

import pytest

from cdp_replay import replay
from cdp_replay.errors import NeedsPerson, ReplayFailed
from cdp_replay.recipe.files import load_recipe
from cdp_replay.store.importing import import_file
from cdp_replay.store.runs import recent_runs
from cdp_replay.store.versions import history

FORM = """<!doctype html><title>Guests</title><script src="/site.js"></script>
<label>Name <input id=who></label>
<label>Phone <input id=phone oninput="value = value.replace(/\\D/g, '').replace(/(\\d{3})(?=\\d)/g, '$1-')"></label>
<label>Word <input id=word type=password></label>
<label>Room <select id=room><option value=s>Small<option value=l>Large</select></label>
<button id=more onclick="note.hidden = false">More</button><p id=note hidden>Breakfast is at eight.</p>
<button id=save onclick="setTimeout(() => effect([who.value, phone.value, room.value]), 250)">Add guest</button>"""


def imported(tmp_path, source):
    (tmp_path / "source").write_text(json.dumps(source))
    import_file(tmp_path / "source", tmp_path / "recipe.yaml")
    return tmp_path / "recipe.yaml"


def flow(url, *steps):
    return {"title": "guests", "steps": [{"type": "navigate", "url": url}, *steps]}


def change(selector, value):
    return {"type": "change", "selectors": [selector], "value": value}


def click(*selectors):
    return {"type": "click", "selectors": list(selectors), "offsetX": 3, "offsetY": 3}


async def test_a_first_passing_run_adds_fingerprints_checks_and_commits(browser, site, tmp_path):
    typed = change("#who", "Ada"), change("#phone", "555123"), change("#word", "swordfish"), change("#room", "l")
    path = imported(tmp_path, flow(site.page("/", FORM), *typed, click("#more"), click("#save"), click("#more")))
    first = await replay(path, browser=browser)
    assert site.effects == [["Ada", "555-123", "l"]]
    assert 'step 7 (commit): Click the "Add guest" button' in first.warnings[-1]

    recipe = load_recipe(path)
    assert [step.may_commit for step in recipe.steps] == [False] * 6 + [True, False]
    assert [(sent.method, sent.url, sent.status) for sent in recipe.steps[6].verify.requests] == [
        ("POST", "/effect", 200)
    ]
    assert not any("swordfish" in version.text for version in history(path))
    assert "'word' is typed into a password field" in first.warnings[-2]

    site.page("/", FORM.replace("id=save", "id=b7").replace("id=more", "id=save"))
    await replay(path, {"who": "Bob", "word": "other"}, browser=browser)
    assert site.effects[1:] == [["Bob", "555-123", "l"]]
    assert [version.kind for version in history(path)][:2] == ["import", "learn"]


async def test_nothing_is_learnt_from_a_failed_run_or_into_a_hand_written_file_unasked(browser, site, tmp_path):
    url = site.page("/", "<script src=/site.js></script><button onclick='effect(1)'>Delete all</button>")
    path = imported(tmp_path, flow(url, {"type": "waitForExpression", "expression": "false"}))
    before = path.read_text()
    with pytest.raises(ReplayFailed):
        await replay(path, browser=browser, step_timeout=0.5)
    assert path.read_text() == before

    path.write_text(
        text := f"steps:\n- action: navigate\n  url: {url}\n# Careful.\n- action: click\n  selector: button\n"
    )
    await replay(path, browser=browser)
    assert path.read_text() == text
    await replay(path, browser=browser, learn=True, again=True)
    assert load_recipe(path).steps[1].destructive and "# Careful." in path.read_text()
    assert [run.version for run in recent_runs(path)] == [2, 2, 1]


async def test_an_alternative_stands_in_by_name_but_never_by_position(browser, site, tmp_path):
    url = site.page("/", "<script src=/site.js></script><button class=go onclick='effect(1)'>Archive Ada</button>")
    several = {"type": "waitForElement", "selectors": ["body, button", "#other"]}
    path = imported(
        tmp_path, flow(url, several, click("aria/Archive Bob", "body > button:nth-child(1)", "xpath///button"))
    )
    with pytest.raises(ReplayFailed, match="Step 3"):
        await replay(path, browser=browser, step_timeout=1.5)
    assert site.effects == []
    await replay(imported(tmp_path, flow(url, click("#gone", "text/Archive Ada"))), browser=browser, learn=False)
    assert site.effects == [1]


async def test_a_selenium_test_runs_up_to_what_was_not_carried(browser, site, tmp_path):
    site.page("/inner", "<script src=/site.js></script><a href=# onclick='effect(confirm(`Sure?`))'> Go  on </a>")
    site.page("/", "<title>Outer</title><input id=box type=checkbox><p id=code>X7</p><input name=q><iframe src=/inner>")
    commands = [
        ("open", "/", ""),
        ("assertTitle", "Outer", ""),
        ("check", "id=box", ""),
        ("assertChecked", "xpath=//input[@id='box']", ""),
        ("storeText", "id=code", "code"),
        ("type", "name=q", "${code}!"),
        ("assertValue", "name=q", "${code}!"),
        ("assertElementNotPresent", "css=.error", ""),
        ("selectFrame", "index=0", ""),
        ("click", "linkText=Go on", ""),
        ("assertConfirmation", "Sure?", ""),
        ("webdriverChooseCancelOnVisibleConfirmation", "", ""),
        ("executeScript", "effect('never')", ""),
    ]
    test = {"name": "t", "commands": [dict(zip(("command", "target", "value"), row, strict=True)) for row in commands]}
    with pytest.raises(NeedsPerson, match="Command 13"):
        await replay(imported(tmp_path, {"url": site.url(), "tests": [test]}), browser=browser, learn=False)
    assert site.effects == [False]
