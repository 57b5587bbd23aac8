"""Several fields in one call, and checks and choices as parameters."""

import pytest

import cdp_replay
from cdp_replay import ReplayFailed, StaleRef, Toolbox, UsageError
from cdp_replay.agent.form_filling import entries_of
from tests.support.refs import ref

DESK = "/agent/desk.html"
WORD = "open-sesame-7731"


async def test_one_call_fills_a_form_and_is_saved_as_ordinary_steps(backend_of, site):
    async with backend_of(secrets={"door": WORD}) as backend:
        tools, page = Toolbox(backend), await backend.navigate(site.url(DESK), reason="Open")
        fields = [
            {"ref": ref(page, 'textbox "Who"'), "text": "Cy", "options": None},
            {"ref": ref(page, "combobox"), "options": ["Blue"]},
            {"ref": ref(page, "checkbox"), "checked": True, "param": "rush"},
            {"ref": ref(page, 'textbox "Door word"'), "secret": "door"},
        ]
        filled = await tools.call("browser_fill_form", {"fields": fields, "reason": "Fill it in"})
        await backend.click(ref(page, 'button "File"'), reason="File it")
        await backend.save("file_request")
        steps = (await backend.recipe()).steps
        replayed = await tools.call("run_file_request", {"who": "Di", "team": "Green", "rush": False})
    assert filled.text.startswith("Done. Input reached: yes") and WORD not in filled.text
    assert all(said in filled.text for said in ("Filled 4 fields.", '= "Cy"', '= "Blue"', '"Urgent" checked'))
    assert [step.action for step in steps] == ["navigate", "type", "select", "check", "type", "click"]
    assert not replayed.is_error, replayed.text
    assert site.effects == [
        {"who": "Cy", "team": "Blue", "urgent": "on", "word": WORD},
        {"who": "Di", "team": "Green", "word": WORD},
    ]


async def test_a_failure_says_how_far_it_got(backend_of, site):
    html = """<input aria-label=First oninput="if (value == 'redraw') box.innerHTML = '<input aria-label=New>'">
    <p id=box><input aria-label=Second></p><input aria-label=Third>
    <input type=checkbox aria-label=Stuck onclick="return false">"""
    async with backend_of(evidence=False) as backend:
        page = await backend.navigate(site.page("/p", html), reason="Open")
        first, second, third = (ref(page, f'textbox "{name}"') for name in ("First", "Second", "Third"))
        stuck, values = ref(page, "checkbox"), "[...document.querySelectorAll('input')].map(each => each.value)"

        async def fill(text, middle):
            await backend.fill_form([{"ref": first, "text": text}, middle, {"ref": third, "text": "c"}], reason="Fill")

        for wrong in ({"ref": "e99", "text": "b"}, {"ref": second, "options": "b"}, {"ref": second, "secret": "b"}):
            with pytest.raises(UsageError):
                await fill("early", wrong)
        assert await backend.page.main.evaluate(values) == ["", "", "", "on"]
        with pytest.raises(
            ReplayFailed, match=f"^Filled 1 of 3 fields: {first}. Stopped at {stuck}. Not tried: {third}"
        ):
            await fill("a", {"ref": stuck, "checked": True})
        with pytest.raises(StaleRef, match=f"^Filled 1 of 3 fields: {first}. Stopped at {second}") as stale:
            await fill("redraw", {"ref": second, "text": "b"})
        assert ref(stale.value, 'textbox "New"') and "Nothing was done" not in str(stale.value)
        assert await backend.page.main.evaluate(values) == ["redraw", "", "", "on"]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ([], "1 to 100"),
        ({"ref": "e1", "text": "a"}, "is a list"),
        (["e1"], "must be an object"),
        ([{"text": "a"}], "Field 1: .*ref"),
        ([{"ref": "e1"}], "just one of"),
        ([{"ref": "e1", "text": "a", "checked": False}], "just one of"),
        ([{"ref": "e1", "text": ""}, {"ref": "e2", "checked": "no"}], "Field 2: .*true or false"),
        ([{"ref": "e1", "txt": "a"}], "Did you mean 'text'"),
        ([{"ref": "e1", "text": "a"}, {"ref": "[e1]", "text": "b"}], "each field once"),
    ],
)
def test_fields_that_are_badly_given_are_refused(fields, says):
    with pytest.raises(UsageError, match=says):
        entries_of(fields)


async def test_any_check_or_choice_can_be_a_parameter_even_if_it_was_so_already(backend_of, browser, site):
    html = """<script src=/site.js></script>
    <form onsubmit="event.preventDefault(); effect(Object.fromEntries(new FormData(this)))">
    <label>Team <select name=team><option>Red<option>Blue</select></label>
    <label><input type=checkbox name=urgent> Urgent</label>
    <fieldset><legend>Size</legend><label><input type=radio name=size value=s checked> Small</label>
      <label><input type=radio name=size value=l> Large</label></fieldset>
    <table><tr><td><input type=checkbox name=read><td>May read
      <tr><td><input type=checkbox name=edit><td>May edit</table>
    <input type=hidden name=floor>
    <div role=combobox aria-label=Floor tabindex=0 id=face onclick="floors.hidden = false">None</div>
    <ul role=listbox id=floors hidden onclick="hidden = true;
      face.textContent = closest('form').floor.value = event.target.textContent">
      <li role=option>Attic</li><li role=option>Cellar</li></ul>
    <button>Save</button></form>"""
    async with backend_of() as backend:
        page = await backend.navigate(site.page("/p", html), reason="Open")
        await backend.select(ref(page, 'combobox "Team"'), "Red", param="crew", reason="Keep it")
        await backend.check(ref(page, 'checkbox "Urgent"'), False, param="rush", reason="Keep it")
        await backend.check(ref(page, 'radio "Small"'), param="fit", reason="Keep it")
        await backend.check(ref(page, "checkbox", "May edit"), param="editor", reason="Allow it")
        floors = await backend.click(ref(page, 'combobox "Floor"'), reason="Open the list")
        await backend.click(ref(floors, 'option "Attic"'), param="storey", reason="Pick")
        await backend.click(ref(page, 'button "Save"'), reason="Save")
        recipe = await backend.recipe()
    assert [(param.name, param.type, param.default) for param in recipe.params] == [
        ("crew", "choice", "Red"), ("rush", "boolean", "false"), ("fit", "choice", "Small"),
        ("editor", "boolean", "true"), ("storey", "choice", "Attic"),
    ]  # fmt: skip
    others = {"crew": "Blue", "rush": True, "fit": "Large", "editor": False, "storey": "Cellar"}
    await cdp_replay.replay(recipe, others, browser=browser)
    assert site.effects == [
        {"team": "Red", "size": "s", "edit": "on", "floor": "Attic"},
        {"team": "Blue", "urgent": "on", "size": "l", "floor": "Cellar"},
    ]
