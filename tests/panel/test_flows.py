"""The panel in a real browser, worked as a person works it."""

import json

import pytest

from cdp_replay import Recorder, replay
from cdp_replay.browser.real_input import drop_files
from cdp_replay.compiler.compile import compile_events
from cdp_replay.errors import NeedsPerson, ReplayFailed
from cdp_replay.recipe.files import load_recipe, sidecar_of
from cdp_replay.recipe.model import Step
from cdp_replay.recipe.parts import Verify
from cdp_replay.recipe.plan import describe_effect
from cdp_replay.recorder.event_journal import load_events
from cdp_replay.store.recipes import stored_names, stored_path
from cdp_replay.store.runs import recent_runs
from tests.support.hands import Hands, eventually
from tests.support.model import ScriptedModel

MARKUP = "<img src=x onerror=alert(1)><b>bold"


async def recorded_tab(panel):
    async def opened():
        return next((activity.recorder for activity in panel.workshop.under_way if activity.recorder), None)

    return Hands((await eventually(opened, "the recording's tab")).page)


async def start_recording(person, panel, url, name):
    await person.visit("/")
    await person.click("Record")
    await person.fill("Start at", url)
    await person.fill("Name", name)
    await person.press("Enter")
    return await recorded_tab(panel)


async def start_replay(person, **inputs):
    for label, text in inputs.items():
        await person.fill(label, text)
    await person.click("Start replay")


async def test_one_click_corrects_a_mark_or_adds_one(person, panel, site):
    tab = await start_recording(person, panel, site.url("expense_claim.html"), "Claim")
    await tab.fill("Merchant", "Corner Cafe")
    await tab.click("Save expense")
    await tab.see("Expense saved")
    await person.click("Stop")
    await person.see("Steps that store, pay or delete")
    await person.click("Pays or deletes: step 3")
    await person.see("Destructive")
    await person.click("Mark a step that was missed", "DisclosureTriangle")
    await person.click("Stores: step 1")
    await person.see("Writes")
    path = stored_path("Claim")
    for recipe in (load_recipe(path), compile_events(load_events(sidecar_of(path))).recipe):
        assert [describe_effect(step) for step in recipe.steps] == ["commit", "", "destructive"]


async def test_record_mark_replay_edit_diff_and_roll_back(person, panel, site):
    tab = await start_recording(person, panel, site.url("expense_claim.html"), "My claim")
    await tab.fill("Merchant", "Corner Cafe")
    await tab.fill("Amount", "12.50")
    await tab.press("Tab")
    await tab.press("t")
    await tab.click("Save expense")
    await tab.see("Expense saved")
    await person.see('Click the "Save expense" button')
    await person.click("Stop")

    await person.see("Check the plan for “My claim”")
    path = stored_path("My claim")
    await person.see("Default: Travel")
    await person.click("Make a parameter from step 1")
    await person.fill("Name", "address")
    await person.click("Make parameter")
    await person.see("Default: http")
    await person.click("Confirm the plan", "link")

    await person.see("Start replay")
    await person.evaluate("document.querySelector('main select').focus()")
    await person.press("b")
    await start_replay(person, Merchant="Book Nook", Amount="30.00")
    await person.see("Done: ")
    assert site.effects[1:] == [{"merchant": "Book Nook", "amount": "30.00", "category": "Books"}]

    before = path.read_text()
    await person.visit("/recipes/My%20claim/steps")
    await person.click("Edit step 2")
    await person.fill("Value", "Fixed Ltd")
    await person.click("Save")
    await person.see('Type "Fixed Ltd"')
    assert load_recipe(path).steps[1].value == "Fixed Ltd"

    await person.click("Versions", "link")
    await person.see("What version 3 changed")
    await person.see("value: Fixed Ltd")
    await person.click("Version 2", "link")
    await person.click("Roll back to this version")
    await person.see("Roll back to version 2?")
    await person.click("Roll back")
    await person.see("What version 4 changed")
    assert path.read_text() == before
    assert len(site.effects) == 2


async def test_the_panels_own_flow_is_a_recipe(browser, panel, site, expense):
    expense()
    start = f"{panel.link}#/recipes/expense"
    async with Recorder(browser, start, name="panel", viewport="1280x800", isolated=True) as recorder:
        hands = Hands(recorder.page)
        await hands.click("Replay", "link")
        await start_replay(hands, Merchant="First Shop")
        await hands.see("Done: ")
        await recorder.settle()
        recorder.insert(Step(action="wait", verify=Verify(text="Done: 6 steps"), timeout_ms=60_000))

    params = {"merchant": "Second Shop", "token": panel.link.partition("token=")[2]}
    await replay(recorder.recipe, params, browser=browser, isolated=True)
    assert [effect["merchant"] for effect in site.effects] == ["First Shop", "Second Shop"]


async def test_a_destructive_step_waits_for_a_yes_and_can_be_refused_or_cancelled(person, site, expense):
    expense(destructive=True)
    for answer, ending in [("No, stop here", "the answer was no"), ("Cancel", "Cancelled"), ("Yes", "Done: ")]:
        assert site.effects == []
        await person.visit("/recipes/expense/replay")
        await start_replay(person)
        await person.see("Step 5 is destructive. Go ahead?")
        await person.click(answer)
        await person.see(ending)
    await person.see("Expense saved")
    assert len(site.effects) == 1


async def test_steps_are_added_moved_and_deleted(person, expense):
    path = expense()
    await person.visit("/recipes/expense/steps")
    await person.click("Add a step")
    await person.fill("Its words", "Download a copy")
    await person.fill("The page says", "New expense")
    await person.click("Add")
    await person.click("Move step 7 up")
    await person.see("Saved as version 3")

    async def is_redrawn():
        return await person.evaluate("document.activeElement.ariaLabel === 'Move step 6 up'")

    await eventually(is_redrawn, "the focus to follow the step")
    await person.click("Delete step 2")
    await person.click("Delete")
    await person.see("Saved as version 4")
    recipe = load_recipe(path)
    assert [step.action for step in recipe.steps] == ["navigate", "type", "select", "click", "click", "extract"]
    assert (recipe.steps[4].label, recipe.steps[4].verify.text) == ("Download a copy", "New expense")
    assert path.read_text().startswith("# Kept by the finance team.")


async def test_yaml_shows_errors_in_place_and_never_overwrites_a_change_on_disk(person, expense):
    path = expense()
    original = path.read_text()
    await person.visit("/recipes/expense/yaml")
    await person.fill("The recipe as YAML", original.replace("action: select", "action: selct"))
    await person.click("Line 12")
    assert "selct" in await person.evaluate("getSelection().toString()")

    await person.fill("The recipe as YAML", original.replace("Travel", "Books"))
    path.write_text(original + "# A colleague's note\n")
    await person.click("Save")
    await person.see("has changed on disk")
    assert path.read_text() == original + "# A colleague's note\n"
    assert "Books" in await person.evaluate("document.querySelector('textarea').value")

    await person.click("Load the file as it is now")
    await person.see("A colleague's note")
    await person.fill("The recipe as YAML", path.read_text().replace("Travel", "Meals"))
    await person.press("Control+s")
    await person.see("Saved as version")
    assert load_recipe(path).steps[3].value == "Meals"


async def test_a_change_in_words_is_a_difference_to_accept(person, site, expense, monkeypatch):
    edits = [{"edit": "change_param", "param": "amount", "fields": {"default": "50"}}]
    for name, value in ScriptedModel(site, json.dumps({"edits": edits})).environ.items():
        monkeypatch.setenv(name, value)
    path = expense()
    before = path.read_text()
    await person.visit("/recipes/expense/steps")
    await person.fill("The change, in words", "Make the default amount 50")
    await person.click("Suggest")
    await person.see("Accept this change?")
    assert path.read_text() == before
    await person.click("Accept")
    await person.see("Default: 50")
    assert load_recipe(path).params[1].default == "50"
    assert [request.path for request in site.requests] == ["/v1/chat/completions"]


async def test_one_step_is_recorded_again(person, panel, site, expense):
    path = expense()
    await person.visit("/recipes/expense/steps")
    await person.click("Record step 3 again")
    await person.click("Open the browser")
    tab = await recorded_tab(panel)
    await person.see("Now do the step")
    await tab.see("Corner Cafe")
    await tab.fill("Amount", "99")
    await person.click("Stop")
    await person.see("Step 3 was recorded again")
    recipe = load_recipe(path)
    assert [param.name for param in recipe.params] == ["merchant", "amount"]
    assert (len(recipe.steps), recipe.steps[2].value, recipe.steps[2].target.name) == (6, "{{amount}}", "Amount")
    assert site.effects == [] and recent_runs() == []


async def test_the_way_to_a_step_is_not_replayed_past_a_commit(person, panel, site, expense):
    path = expense()
    path.write_text(path.read_text() + "  - {action: click, label: Print}\n")
    await person.visit("/recipes/expense/steps")
    await person.click("Record step 7 again")
    await person.click("Open the browser")
    tab = await recorded_tab(panel)
    await person.see("Step 5 stores something")
    await tab.fill("Merchant", "On the way there")
    await tab.press("Tab")
    await person.click("Resume")
    await person.see("Now do the step")
    await tab.fill("Amount", "99")
    await person.click("Stop")
    await person.see("Step 7 was recorded again")
    assert [step.target.name for step in load_recipe(path).steps[6:]] == ["Amount"]
    assert site.effects == []


async def test_a_value_made_secret_or_discarded_leaves_the_disk(person, panel, site, home):
    def files_with(text):
        return [path.name for path in home.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]

    tab = await start_recording(person, panel, site.url("expense_claim.html"), "claim")
    await tab.fill("Merchant", "quince-7731")
    await tab.fill("Amount", "medlar-9920")
    await person.click("Stop")
    await person.click("Edit parameter merchant")
    assert files_with("quince-7731")
    await person.press("Tab")
    await person.press("s")
    await person.click("Save")
    await person.see("Secret, asked for at each replay")
    assert files_with("quince-7731") == []

    await person.click("Discard…")
    await person.see("Discard this recording?")
    await person.click("Discard")
    await person.see("No recipes yet")
    assert (stored_names(), files_with("medlar-9920")) == ([], [])


async def test_a_dropped_spreadsheet_runs_once(person, site, expense, tmp_path):
    expense()
    rows = tmp_path / "claims.csv"
    rows.write_text("Merchant;Amount\nOne;1\nTwo;007\n")
    await person.visit("/recipes/expense/batch")
    await drop_files(person.page, await person.point_of("StaticText", "Drop a spreadsheet"), [str(rows)])
    await person.see("claims.csv")
    await person.click("Check the rows")
    await person.see("Nothing has run yet: 0 done before, 2 to send.")
    assert site.effects == []
    await person.click("Run 2 rows")
    await person.see("Every row is done")
    assert [(effect["merchant"], effect["amount"]) for effect in site.effects] == [("One", "1"), ("Two", "007")]
    results = await person.evaluate("fetch(document.querySelector('a[download]').href).then((file) => file.text())")
    assert results.count("Expense saved") == 2


async def test_a_column_of_another_name_is_named_in_the_form_and_an_unused_one_is_not_shown(
    person, site, expense, tmp_path
):
    expense()
    rows = tmp_path / "claims.csv"
    rows.write_text("Merchant;Importe;Remark\nOne;9;quince\n")
    await person.visit("/recipes/expense/batch")
    await drop_files(person.page, await person.point_of("StaticText", "Drop a spreadsheet"), [str(rows)])
    await person.see("claims.csv")
    await person.click("Check the rows")
    await person.see("“Column for amount”")
    await person.click("If the file can be read two ways", "StaticText")
    await person.fill("Column for amount", "Importe")
    await person.click("Check the rows")
    await person.click("Run 1 row")
    await person.see("Every row is done")
    assert [(effect["merchant"], effect["amount"]) for effect in site.effects] == [("One", "9")]
    shown = await person.evaluate("document.body.textContent")
    assert "Importe" in shown and "quince" not in shown


async def test_markup_in_a_name_a_label_or_an_error_shows_as_text(person, browser, site):
    path = stored_path("a&b #1 100%")
    path.parent.mkdir()
    steps = [{"action": "navigate", "url": site.url("expense_claim.html")}, {"action": "click", "label": MARKUP}]
    params = [{"name": "<i>who", "default": MARKUP, "description": MARKUP}]
    path.write_text(json.dumps({"name": MARKUP, "description": MARKUP, "params": params, "steps": steps}))
    outside = path.parent.parent / "outside.yaml"
    outside.write_text(json.dumps({"name": MARKUP, "steps": [steps[0], {"action": "manual", "value": MARKUP}]}))
    stored_path("broken").write_text(json.dumps({"steps": [{"action": MARKUP}]}))
    with pytest.raises(ReplayFailed):
        await replay(path, browser=browser, step_timeout=0.2)
    with pytest.raises(NeedsPerson):
        await replay(load_recipe(outside), browser=browser)

    recipe = "/recipes/a%26b%20%231%20100%25"
    for screen, title in [
        ("/", "Not valid"),
        (f"{recipe}/steps", "Run plan"),
        (f"{recipe}/replay", "What it will do"),
        ("/recipes/broken/steps", "Mend the YAML"),
        ("/runs", "Needs a person"),
    ]:
        await person.visit(screen)
        await person.see(title)
        await person.see(MARKUP)
        assert await person.evaluate("document.querySelectorAll('main :is(img, b, i)').length") == 0
