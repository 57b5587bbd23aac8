import json
import re

import pytest
from jsonschema import Draft7Validator

import cdp_replay
from cdp_replay import Backend, NeedsPerson, Toolbox
from cdp_replay.agent import stored
from cdp_replay.demo.person import Person
from cdp_replay.recipe.files import load_recipe
from cdp_replay.store.recipes import stored_path
from cdp_replay.store.versions import save_text
from tests.support.refs import ref

ORDER = """
description: Order a part
params: [{name: count, type: number, default: "2"}, {name: size, type: choice, choices: [S, L], default: S},
         {name: 收件人, default: Ana}, {name: pin, secret: true}, {name: sheet, type: file}]
outputs: [{name: total, type: money}]
steps:
  - {action: navigate, url: "https://shop.example/{{count}}/{{size}}/{{收件人}}"}
  - {action: type, label: PIN, value: "{{pin}}"}
  - {action: upload, label: Sheet, value: "{{sheet}}"}
  - {action: click, label: Pay, destructive: true, terms: {Total: $5.00}, verify: {text: Paid}}
  - {action: extract, js: total(), bind: total}
"""


@pytest.fixture
def order():
    save_text(stored_path("order"), ORDER, "for a test")
    return stored_path("order")


def test_each_recipe_within_the_origins_is_a_typed_tool(order):
    save_text(stored_path("注文"), ORDER, "for a test")
    stored_path("broken").write_text("steps: 3")
    functions = {each["function"]["name"]: each["function"] for each in Toolbox(Backend()).openai_tools()}
    assert all(re.fullmatch(r"[\w-]{1,64}", name, re.ASCII) for name in json.loads(json.dumps(functions)))
    assert len([name for name in functions if name.startswith("run_")]) == 2
    properties = functions["run_order"]["parameters"]["properties"]
    assert list(properties) == ["count", "size", "param_3", "pin", "sheet", "leave_empty"]
    assert (properties["count"]["type"], properties["size"]["enum"]) == ("number", ["S", "L"])
    assert "browser_upload" not in functions
    assert not any({"yes", "again"} & each["parameters"]["properties"].keys() for each in functions.values())
    elsewhere = Toolbox(Backend(origins=["https://other.example"]))
    assert not any(tool.name.startswith("run_") for tool in elsewhere.tools())


async def test_a_tool_takes_booleans_and_lists_and_can_leave_a_number_empty(monkeypatch):
    text = """\
params:
  - {name: paid, type: boolean, default: "true"}
  - {name: tip, type: number, default: "2"}
  - {name: kind, type: choice, default: Rent, offered: [Rent, Fuel]}
  - {name: lines, type: list, fields: [{name: what, required: true}, {name: qty, type: number}]}
steps: [{action: navigate, url: "https://shop.example/"}]
"""
    save_text(stored_path("bill"), text, "for a test")

    async def values_of_the_run(host, name, params):
        return stored._job_of(host, name, params, {}).values

    monkeypatch.setattr(stored, "replay", values_of_the_run)
    [tool] = [tool for tool in Toolbox(Backend()).tools() if tool.name == "run_bill"]
    given = {"paid": False, "tip": 0, "kind": "Gifts", "lines": [{"what": "Glue"}], "leave_empty": ["tip"]}
    schema = Draft7Validator(tool.input_schema)
    assert schema.is_valid(given) and not schema.is_valid(given | {"lines": [{"qty": 1}]})
    assert "Rent, Fuel" in tool.input_schema["properties"]["kind"]["description"]
    values = await tool.run(**tool.checked(given))
    assert (
        values.items()
        >= {"paid": "false", "tip": "", "kind": "Gifts", "lines": '[{"what": "Glue", "qty": ""}]'}.items()
    )


@pytest.mark.parametrize(
    ("tool", "arguments", "says"),
    [
        ("browser_clik", {}, "browser_click"),
        ("browser_click", "{ref: e1", "not valid JSON"),
        ("browser_click", "[" * 5000, "not valid JSON"),
        ("browser_click", {"ref": 3}, "`reason` is missing"),
        ("browser_click", {"ref": "e1", "reason": "x"}, "Navigate to an address first"),
        ("browser_navigate", {"url": "javascript:alert(1)", "reason": "x"}, "not a web address"),
        ("recipe_show", {"name": "../recipes/order.yaml"}, "There is no recipe"),
        ("record_stop", {}, "Nobody is recording"),
        ("record_start", {"name": "order", "url": "https://shop.example"}, "already a recipe"),
        ("recipe_replay", {"name": "order"}, "no secret 'pin'"),
        ("recipe_replay", {"name": "order", "params": {"pin": "code", "sheet": __file__}}, "may not be uploaded"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_bad_call_is_answered_and_starts_no_browser(order, tmp_path, monkeypatch, tool, arguments, says):
    monkeypatch.setenv("CDP_REPLAY_SECRET_PIN", "not offered")
    monkeypatch.setenv("CDP_REPLAY_BROWSER", str(tmp_path / "no browser"))
    async with Backend(secrets={"code": "4471-0098"}, upload_folders=[tmp_path]) as backend:
        reply = await Toolbox(backend).call(tool, arguments)
    assert reply.is_error and says in reply.text


@pytest.mark.parametrize(
    ("op", "step", "param", "fields"),
    [
        ("change_step", "4", "", {"destructive": False}),
        ("change_step", "4", "", {"destructive": None}),
        ("change_step", "4", "", {"commit": False}),
        ("change_step", "4", "", {"terms": {}}),
        ("change_step", "4", "", {"precheck": {"text": "a"}}),
        ("change_step", "4", "", {"unvetted": False}),
        ("change_step", "4", "", {"verify": {"text": "a"}}),
        ("change_step", "4", "", {"verify": None}),
        ("change_step", "4", "", {"optional": True}),
        ("change_step", "5", "", {"js": "1"}),
        ("change_step", "2", "", {"label": "Public comment"}),
        ("change_step", "3", "", {"value": "/another/file"}),
        ("change_step", "1", "", {"url": "https://other.example/"}),
        ("add_step", "", "", {"action": "navigate", "url": "//other.example/"}),
        ("add_step", "", "", {"action": "navigate", "url": "{{size}}"}),
        ("add_step", "", "", {"action": "type", "label": "Comment", "value": "{{pin}}"}),
        ("add_step", "", "", {"action": "call", "recipe": "order"}),
        ("add_step", "", "", {"action": "click"}),
        ("make_param", "1", "site", {"text": "shop.example"}),
        ("change_param", "", "pin", {"name": "bank_pin"}),
        ("change_param", "", "size", {"type": "secret"}),
        ("delete_step", "9", "", {}),
    ],
)
async def test_an_edit_that_is_wrong_or_weakens_a_guard_changes_nothing(order, op, step, param, fields):
    change = {"name": "order", "op": op, "step": step, "param": param, "fields": fields}
    reply = await Toolbox(Backend()).call("recipe_edit", change)
    assert reply.is_error, reply.text
    assert order.read_text() == ORDER


async def test_edits_are_saved(order):
    tools = Toolbox(Backend())
    for change in (
        {"op": "change_param", "param": "count", "fields": {"name": "quantity"}},
        {"op": "make_literal", "param": "size"},
        {"op": "add_step", "step": "1", "fields": {"action": "select", "label": "Colour", "value": "Red"}},
        {"op": "make_param", "step": "2", "param": "colour"},
        {"op": "move_step", "step": "2", "fields": {"position": 3}},
        {"op": "change_step", "step": "5", "fields": {"verify": {"url": "/paid"}}},
        {"op": "delete_step", "step": "4"},
        {"op": "describe", "fields": {"description": "Order parts"}},
    ):
        reply = await tools.call("recipe_edit", {"name": "order", **change})
        assert not reply.is_error and "has not been replayed" in reply.text, reply.text
    recipe = load_recipe(order)
    assert [param.name for param in recipe.params] == ["quantity", "收件人", "pin", "colour"]
    assert [step.action for step in recipe.steps] == ["navigate", "type", "select", "click", "extract"]
    assert (recipe.steps[3].verify.text, recipe.steps[3].verify.url) == ("Paid", "/paid")
    assert "order: Order parts" in (await tools.call("recipe_list")).text


async def test_a_step_that_a_model_aims_at_a_delete_needs_a_yes_in_any_replay(backend_of, browser, site):
    async with backend_of() as backend:
        tools = Toolbox(backend)
        page = await backend.navigate(site.url("/agent/desk.html"), reason="Open")
        await backend.check(ref(page, "checkbox"), reason="Urgent")
        await backend.click(ref(page, 'button "File"'), reason="File")
        await backend.save("file")
        aim = {"selector": "tbody tr:first-child button"}
        await tools.call("recipe_edit", {"name": "file", "op": "change_step", "step": "3", "fields": aim})
        reply = await tools.call("run_file", {"urgent": True})
    assert reply.is_error and "Only the person or the host" in reply.text
    with pytest.raises(NeedsPerson, match="destructive"):
        await cdp_replay.replay("file", browser=browser)
    assert len(site.effects) == 1


async def test_nothing_acts_while_a_person_records(backend_of, site):
    async with backend_of() as backend:
        tools, start = Toolbox(backend), {"name": "file", "url": site.url("/agent/desk.html")}
        assert not (await tools.call("record_start", start)).is_error
        for tool, arguments in (
            ("browser_navigate", {"url": site.url(), "reason": "Look"}),
            ("recipe_replay", {"name": "file"}),
            ("record_start", start),
        ):
            assert "A person is recording" in (await tools.call(tool, arguments)).text
        assert not (await tools.call("recipe_list")).is_error
        person = Person(backend._host.recording.value.page)
        await person.type("[name=who]", "Ana")
        await person.click("form button")
        await site.wait_for_effects(1)
        plan = await tools.call("record_stop", {"description": "File a request"})
        assert 'Click the "File" button  [commit]' in plan.text and 'who (text, default "Ana")' in plan.text
        assert (await tools.call("run_file", '{"who": "Bo"}')).data["status"] == "done"
    assert [effect["who"] for effect in site.effects] == ["Ana", "Bo"]


async def test_a_large_value_goes_to_a_file(backend_of, site):
    rows = "".join(f"<tr><td>Item {number}<td>{number}" for number in range(300))
    async with backend_of(budget=1000) as backend:
        page = await backend.navigate(site.page("/p", f"<table><tr><th>Item<th>Count{rows}</table>"), reason="Open")
        read = {"ref": ref(page, "table"), "name": "stock", "kind": "table", "reason": "Read"}
        reply = await Toolbox(backend).call("browser_extract", read)
    assert len(reply.text) <= 2000
    with open(re.search(r"is in (.*)\)", reply.text)[1]) as file:  # noqa: PTH123
        assert '{"Item": "Item 299", "Count": "299"}' in file.read()


async def test_a_recording_that_nobody_stops_is_kept(backend_of, site):
    async with backend_of() as backend:
        await Toolbox(backend).call("record_start", {"name": "begun", "url": site.url("/agent/desk.html")})
    assert [step.action for step in load_recipe(stored_path("begun")).steps] == ["navigate"]
