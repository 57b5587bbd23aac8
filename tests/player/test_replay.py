import pytest

from cdp_replay import RecipeError, Recorder, ReplayFailed, UsageError
from cdp_replay.demo.person import Person
from tests.support.site import Response

EXPENSE = """
name: expense
params:
  - {name: amount, default: "12.00"}
  - {name: memo}
outputs:
  - {name: receipt_url, type: string}
steps:
  - {action: navigate, url: "%s"}
  - {action: click, selector: "#category-travel", label: Choose the travel category}
  - {action: type, selector: "#renamed", hint: Reimbursement amount, value: "{{amount}}"}
  - {action: type, selector: "#memo", value: "{{memo}}"}
  - {action: click, selector: "#submit-btn", verify: {text: Submitted successfully}}
  - {action: extract, js: "document.querySelector('.receipt-link').href", bind: receipt_url}
"""


@pytest.fixture
def expense(site):
    return EXPENSE % site.url("/traps/expense.html")


def on_page(site, html, *steps):
    url = site.page("/", f"<script src=/site.js></script>{html}")
    return f"steps:\n  - {{action: navigate, url: '{url}'}}\n" + "".join(f"  - {step}\n" for step in steps)


async def test_a_hand_written_recipe_runs_with_progress_and_outputs(play, site, expense):
    progress = []
    result = await play(expense, {"memo": '007 "no" {{amount}} 🚲'}, on_progress=progress.append)
    assert site.effects == [{"category": "travel", "amount": "12.00", "memo": '007 "no" {{amount}} 🚲'}]
    assert result.outputs == {"receipt_url": site.url("/receipt/7")}
    assert [(report.kind, report.step.number) for report in progress] == [
        (kind, number) for number in range(1, 7) for kind in ("started", "finished")
    ]
    submit = result.steps[4]
    assert (submit.input_reached.holds, submit.page_changed.holds, submit.effect_persisted.holds) == (True, True, True)


@pytest.mark.parametrize(("params", "fault"), [({}, "memo"), ({"memo": "x", "amuont": "1"}, "amuont")])
async def test_bad_parameters_are_refused_before_the_first_step(play, site, expense, params, fault):
    with pytest.raises(RecipeError, match=fault):
        await play(expense, params)
    assert site.requests == []


async def test_a_misspelt_argument_or_key_is_named(play, site):
    with pytest.raises(UsageError, match="step_timeout"):
        await play(on_page(site, ""), step_timout=1)
    with pytest.raises(RecipeError, match="'Entr' is not a key"):
        await play(on_page(site, "", "{action: press, value: Entr}"))


async def test_a_field_that_comes_back_empty_is_typed_again_once(play, site):
    wipes_once = "<input oninput='if (!window.woken) value = \"\"' onkeyup='woken = true'>"
    send = "<button onclick='effect(document.querySelector(\"input\").value)'>Send</button>"
    steps = "{action: type, selector: input, value: Oboe}", "{action: click, selector: button}"
    await play(on_page(site, wipes_once + send, *steps))
    assert site.effects == ["Oboe"]
    with pytest.raises(ReplayFailed, match="did not keep the text"):
        await play(on_page(site, "<input oninput='value = \"\"'>" + send, *steps), again=True)
    assert site.effects == ["Oboe"]


async def test_a_line_break_in_a_value_does_not_submit_the_form(play, site):
    form = "<form method=post action=/effect><input name=line></form>"
    with pytest.raises(ReplayFailed, match="line break"):
        await play(on_page(site, form, '{action: type, selector: input, value: "a\\nb", entry: keys}'))
    assert site.effects == []


async def test_select_check_and_press_reach_the_server(play, site):
    form = """<form method=post action=/effect><select name=size><option value=1>Small<option value=2>Large</select>
        <input type=checkbox name=gift checked><input type=checkbox name=rush><input name=note></form>"""
    await play(
        on_page(
            site,
            form,
            "{action: select, selector: select, value: Large}",
            "{action: check, selector: '[name=gift]'}",
            "{action: check, selector: '[name=rush]'}",
            "{action: press, selector: '[name=note]', value: Enter}",
        )
    )
    assert site.effects == [{"size": "2", "gift": "on", "rush": "on", "note": ""}]


async def test_a_download_is_an_output(play, site, tmp_path):
    site.route("/file", lambda request: Response(b"a,b", headers={"Content-Disposition": "attachment; filename=t.csv"}))
    recipe = on_page(site, "<a href=/file>Table</a>", "{action: download, selector: a, bind: tables}")
    result = await play(recipe + "outputs: [{name: tables, type: 'file[]'}]", downloads=tmp_path)
    assert result.outputs == {"tables": [str(tmp_path / "t.csv")]}
    assert (tmp_path / "t.csv").read_bytes() == b"a,b"


async def test_a_failure_names_the_point_what_was_hit_and_what_the_page_says(play, site):
    covered = """<button onclick="effect('pressed')">Ship</button>
        <div id=shield style="position: fixed; inset: 0">
        <p role=alert style="margin: 50px">Stocktaking until noon</p></div>"""
    with pytest.raises(ReplayFailed) as failed:
        await play(on_page(site, covered, "{action: click, selector: button, timeout_ms: 1000}"))
    for part in ("Step 2", "the point (", "<div#shield>", "Stocktaking until noon", "Suspect:", "replay again"):
        assert part in str(failed.value)
    assert site.effects == []


async def test_another_end_address_is_a_warning(play, site):
    result = await play(on_page(site, "Here") + f"end_url: {site.url('/elsewhere')}")
    assert (result.status, result.replay_end_url) == ("done", site.url())
    assert "/elsewhere" in result.warnings[0]


async def test_basic_auth_and_permissions_are_settings_of_the_run(play, site):
    page = """<script src=/site.js></script>
        <button onclick="navigator.permissions.query({name: 'geolocation'})
            .then((p) => effect(p.state))">Ask</button>"""
    challenge = Response("No", 401, {"WWW-Authenticate": "Basic"})
    url = site.route("/", lambda request: page if request.headers["Authorization"] == "Basic YTpi" else challenge)
    recipe = f"steps: [{{action: navigate, url: '{url}'}}, {{action: click, selector: button, commit: true}}]"
    await play(recipe, basic_auth=("a", "b"), permissions=["geolocation"], isolated=True)
    assert site.effects == ["granted"]


async def test_an_unexpected_prompt_or_chooser_is_dismissed_and_noted(play, site):
    page = """<button id=ask onclick="effect({answer: prompt('Name?')})">Ask</button>
        <button id=pick onclick="effect('picked'); files.click()">Pick</button><input id=files type=file hidden>"""
    result = await play(on_page(site, page, "{action: click, selector: '#ask'}", "{action: click, selector: '#pick'}"))
    assert site.effects == [{"answer": None}, "picked"]
    assert ["prompt" in result.warnings[0], "file chooser" in result.warnings[1]] == [True, True]


async def test_a_user_is_added_in_the_django_admin_and_a_taken_name_quotes_django(browser, play, django_admin):
    async with Recorder(browser, django_admin.url("/admin/login/?next=/admin/auth/user/add/")) as recorder:
        person = Person(recorder.page)
        await django_admin.sign_in(person)
        await person.see("Add user")
        await person.type("#id_username", "wren")
        await person.click("#id_usable_password_1")
        await person.click("[name=_save]")
        await person.see("was added successfully")
    await recorder.page.close()
    name = next(param.name for param in recorder.recipe.params if param.default == "wren")
    await play(recorder.recipe, {name: "finch", "password": django_admin.password}, isolated=True)
    with pytest.raises(ReplayFailed, match="A user with that username already exists"):
        await play(recorder.recipe, {name: "wren", "password": django_admin.password}, isolated=True)
    assert sorted(django_admin.usernames()) == ["finch", "wren"]
