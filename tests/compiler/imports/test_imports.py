import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay import limits
from cdp_replay.browser.keys import SHORTCUT_MODIFIER
from cdp_replay.compiler.export import export_flow
from cdp_replay.compiler.imports import import_text
from cdp_replay.errors import UsageError
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.parts import Dialog, Verify

URL = "https://a.example/"


def flow(*steps):
    [imported] = import_text(json.dumps({"title": "t", "steps": [{"type": "navigate", "url": URL}, *steps]}))
    return imported


def side(*commands):
    rows = [dict(zip(("command", "target", "value"), c, strict=False)) if isinstance(c, tuple) else c for c in commands]
    test = {"name": "t", "commands": [{"command": "open", "target": "/"}, *rows]}
    [imported] = import_text(json.dumps({"url": URL, "tests": [test]}))
    return imported


def fields(imported, *names):
    return [tuple(getattr(step, name, None) for name in names) for step in imported.recipe.steps[1:]]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("#a", "#a"),
        (['aria/Say "hi"[role="button"]'], r'role=button[name="Say \"hi\""]'),
        (["aria/Add", 'aria/[role="generic"]'], 'role=*[name="Add"] >> role=generic'),
        (['xpath///*[@id="a"]'], 'xpath=//*[@id="a"]'),
        (["my-box", "pierce/input"], "my-box >> input"),
        (["text/a/b"], ':text("a/b")'),
        (['a[href="/x"]'], 'a[href="/x"]'),
    ],
)
def test_chrome_selector_forms(theirs, ours):
    imported = flow({"type": "click", "selectors": [theirs, ["#other"]]})
    assert fields(imported, "selector", "alternatives") == [(ours, ("#other",))]


def test_chrome_keys_and_modifiers():
    keys = [{"type": f"key{way}", "key": key} for way, key in [("Down", "ShiftLeft"), ("Down", "Tab"), ("Up", "Tab")]]
    click = {"type": "click", "selectors": ["a"]}
    imported = flow(*keys, click, {"type": "keyUp", "key": "Shift"}, {"type": "keyDown", "key": "KeyA"})
    assert fields(imported, "value", "modifiers") == [("Shift+Tab", ()), (None, ("Shift",)), ("a", ())]


def test_chrome_frames_tabs_and_navigations():
    imported = flow(
        {"type": "click", "selectors": ["a"], "frame": [1, 0], "assertedEvents": [{"type": "navigation"}]},
        {"type": "scroll", "y": 40, "target": URL + "popup"},
        {"type": "close", "target": URL + "popup"},
        {"type": "hover", "selectors": ["a"], "target": "main"},
    )
    assert fields(imported, "action", "tab") == [("click", None), ("scroll", 2), ("close_tab", 2), ("hover", 1)]
    frames = imported.recipe.steps[1].frame.split(" >>> ")
    assert frames == [f":is(iframe, frame, object, embed) >> created={index}" for index in (1, 0)]
    assert imported.recipe.steps[1].verify == Verify(loads=True)


def test_typed_values_become_parameters_and_secrets_are_not_copied():
    changes = [("aria/Full name", "A"), ("aria/Full name", "Ada {{x}}"), ("#loginPassword", "hunter22")]
    changes += [("#again", "hunter22"), ("#n", "4242 4242 4242 4242")]
    steps = [{"type": "change", "selectors": [selector], "value": value} for selector, value in changes]
    imported = flow(*steps, {"type": "waitForExpression", "expression": "box.value === 'hunter22'"})
    assert imported.recipe.params == (
        Param(name="full_name", default="Ada {{x}}"),
        Param(name="loginpassword", secret=True),
        Param(name="n", secret=True),
    )
    assert "hunter22" not in dump_recipe(imported.recipe) + repr(imported.notes)


@pytest.mark.parametrize(
    "step",
    [
        {"type": "customStep", "name": "sign"},
        {"type": "teleport"},
        {"type": "emulateNetworkConditions", "download": 0, "upload": 0},
        {"type": "navigate", "url": "javascript:go()"},
        {"type": "click"},
        {"type": "click", "selectors": ["#map > canvas"], "offsetX": 9, "offsetY": 9},
        {"type": "keyDown", "key": ""},
        None,
    ],
)
def test_what_cannot_be_carried_is_named_and_stops_a_replay(step):
    imported = flow(step, {"type": "hover", "selectors": ["a"]})
    [note] = imported.notes
    assert note.stops and note.where.startswith("step 2 (")
    assert fields(imported, "action") == [("manual",), ("hover",)]
    assert imported.recipe.steps[1].value.startswith("Step 2 (")


def test_a_flow_with_no_start_asks_for_one():
    [imported] = import_text('{"steps": [{"type": "hover", "selectors": ["a"]}]}')
    assert (imported.recipe.steps[0].url, imported.recipe.params[0].default) == ("{{start_url}}", None)


def test_selenium_variables_keys_and_options():
    imported = side(
        ("store", "Ada", "who"),
        ("storeText", "id=total", "total"),
        ("sendKeys", "name=q", "${who} ${total}${KEY_ENTER}"),
        ("select", "css=select", "label=Tea"),
        ("//click", "id=disabled"),
        ("", "", ""),
    )
    assert fields(imported, "action", "selector", "value") == [
        ("extract", "#total", None),
        ("type", '[name="q"]', "{{who}} {{total}}"),
        ("press", "", "Enter"),
        ("select", "select", "Tea"),
    ]
    assert imported.recipe.params == (Param(name="who", default="Ada"),)


def test_selenium_frames_windows_and_dialogs():
    imported = side(
        ("storeWindowHandle", "root"),
        ("selectFrame", "id=box"),
        {"command": "click", "target": "id=a", "opensWindow": True, "windowHandleName": "w"},
        ("selectWindow", "handle=${w}"),
        ("chooseCancelOnNextConfirmation",),
        ("click", "id=b"),
        ("assertConfirmation", "Sure?"),
        ("webdriverChooseCancelOnVisibleConfirmation",),
        ("selectWindow", "handle=${root}"),
        ("uncheck", "id=c"),
    )
    assert fields(imported, "frame", "tab") == [("#box", None), ("", 2), ("", 1)]
    assert imported.recipe.steps[2].dialogs == (Dialog(type="confirm", message="Sure?", accept=False),)


CLICK, ASKED = ("click", "id=a"), ("assertConfirmation", "Sure?")
CANCEL, OK = ("chooseCancelOnNextConfirmation",), ("chooseOkOnNextConfirmation",)


@pytest.mark.parametrize(
    ("commands", "answers"),
    [
        ([CANCEL, CLICK, ASKED, CLICK, ASKED], [[False], [True]]),
        ([CANCEL, CLICK, CLICK, ASKED], [[], [False]]),
        ([CLICK, CANCEL, ASKED], [[False]]),
        ([CANCEL, ("type", "id=b", "x"), CLICK, CLICK], [[], [False], []]),
        ([CANCEL, CLICK, OK, CLICK, ASKED], [[False], [True]]),
        ([CANCEL, OK, CLICK, ASKED], [[True]]),
        ([CANCEL, CLICK, ASKED, ("webdriverChooseOkOnVisibleConfirmation",)], [[False]]),
        ([OK, CLICK, ASKED, CANCEL, ASKED], [[True, False]]),
        ([CLICK, ("dismissConfirmation",), ("acceptConfirmation",)], [[False, True]]),
        ([CANCEL, CLICK, ("assertAlert", "Hi"), ASKED], [[True, False]]),
        ([CANCEL, CLICK, {"command": "assertConfirmation", "skip": True}], [[False]]),
        ([("chooseCancelOnNextPrompt",), CLICK, ("assertPrompt", "Name?")], [[False]]),
    ],
)
def test_an_answer_given_in_advance_goes_to_the_next_dialog_of_its_kind(commands, answers):
    assert [[each.accept for each in dialogs] for (dialogs,) in fields(side(*commands), "dialogs")] == answers


def test_a_selenium_program_is_one_manual_step_so_that_its_body_never_runs_unasked():
    body = [("if", "true"), ("times", "2"), ("click", "id=delete"), ("end",), ("end",)]
    imported = side(*body, ("click", "id=next"))
    assert fields(imported, "action", "selector") == [("manual", ""), ("click", "#next")]
    assert "commands 2 to 6" in imported.notes[0].message


def test_a_stored_password_is_a_secret():
    imported = side(("store", "hunter22", "word"), ("type", "id=password", "${word}"))
    assert "hunter22" not in dump_recipe(imported.recipe) + repr(imported.notes)


def test_an_octo_recording():
    [imported] = import_text("""
        name: post
        params: [{name: 标题, default: 007}, {name: box, default: "on"}, {name: unused, default: ""}]
        steps:
          - {action: navigate, url: "https://a.example/", verify: {url: a.example}}
          - {action: type, selector: "#f >>> input", value: "{{标题}}", anchors: {selectors: [.t], tag: input}}
          - {action: click, selector: "#agree", click_x: 0, click_y: 0.5}
          - {action: type, selector: "#agree", value: "{{box}}"}
          - {action: key, selector: "#go", value: enter}
          - {action: wait, network: true, timeout_ms: 300}
          - {action: download, selector: a, bind: files}
          - {action: type, selector: a, value: "{{undeclared}}"}
    """)
    assert fields(imported, "action", "frame", "selector", "alternatives")[0] == ("type", "#f", "input", (".t",))
    assert [action for (action,) in fields(imported, "action")[1:]] == ["click", "press", "wait", "download", "manual"]
    assert [param.default for param in imported.recipe.params] == ["007", "on", None]
    assert [(note.where, note.stops) for note in imported.notes] == [("step 4 (type)", False), ("step 8 (type)", True)]


def test_octo_events_never_repeat_a_submission():
    field = {"selector": "#q", "tag": "INPUT", "field": "Search", "value": "tea", "url": URL}
    events = [{"type": "enter", **field}, {"type": "change", **field}, {"type": "navigate", "url": URL + "?q=tea"}]
    [imported] = import_text(json.dumps(events))
    assert fields(imported, "action", "value") == [("type", "{{search}}"), ("press", "Enter")]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[]",
        "words",
        '{"tests": [1]}',
        "version: 1\nsteps: [action: back]",
        pytest.param("[" * 100_000, id="deep"),
        pytest.param("[" + "9" * 5000 + "]", id="long number"),
        pytest.param("[" + "0," * limits.IMPORT_VALUES + "0]", id="many values"),
        pytest.param(json.dumps({"steps": [{"type": "close"}] * (limits.RECIPE_STEPS + 1)}), id="many steps"),
    ],
)
def test_what_is_no_recording_is_refused(text):
    with pytest.raises(UsageError):
        import_text(text)


WORDS = st.sampled_from(["", "#a", "id=a", "aria/a", "${a}", "{{a}}", "a", "Enter", URL, "1", "index=0", "\ud800"])
VALUES = st.recursive(
    WORDS | st.text() | st.floats() | st.integers() | st.none() | st.booleans(), st.lists, max_leaves=3
)
KEYS = "selectors selector value target targets url key frame count timeout timeout_ms bind js verify expression y"


def steps_of(key, kinds):
    optional = dict.fromkeys(KEYS.split(), WORDS | st.lists(WORDS, max_size=2) | VALUES)
    step = st.fixed_dictionaries({key: st.sampled_from(kinds.split())}, optional=optional)
    return st.lists(step, min_size=1, max_size=5)


CHROME = steps_of("type", "navigate click change keyDown keyUp scroll waitForElement waitForExpression setViewport")
OCTO = steps_of("action", "navigate click type select key upload download extract wait")
EVENTS = steps_of("type", "navigate click change enter upload download wait").map(
    lambda e: [{**e[0], "selector": ""}, *e]
)
SIDE = steps_of(
    "command",
    "open click type sendKeys select pause store storeText storeAttribute assertText assertAlert selectFrame "
    "chooseCancelOnNextConfirmation answerOnNextPrompt answerPrompt "
    "selectWindow if end mouseDown mouseUp dragAndDropToObject waitForElementPresent",
)


@given(
    (CHROME | OCTO).map(lambda s: {"steps": s}) | EVENTS | SIDE.map(lambda c: {"url": URL, "tests": [{"commands": c}]})
)
def test_any_steps_import_to_a_valid_recipe_that_exports(source):
    [imported] = import_text(json.dumps(source))
    assert parse_recipe(dump_recipe(imported.recipe)) == imported.recipe
    assert sum(step.action == "manual" for step in imported.recipe.steps) == sum(note.stops for note in imported.notes)
    assert export_flow(imported.recipe)[0]["steps"]


def test_an_export_imports_to_the_same_steps():
    imported = flow(
        {"type": "change", "selectors": [["aria/Name"], ["my-box", "input"]], "value": "Ada", "frame": [1]},
        {"type": "doubleClick", "selectors": ["text/Go", "xpath///a"], "assertedEvents": [{"type": "navigation"}]},
        {"type": "keyDown", "key": "Enter"},
    )
    exported, notes = export_flow(imported.recipe)
    assert (import_text(json.dumps(exported))[0].recipe, notes) == (imported.recipe, [])


@pytest.mark.parametrize(
    "step",
    [
        "{action: type, selector: a, value: '{{pin}}'}",
        "{action: click, target: {name: Delete, record: ['{{who}}'], selectors: ['#row-1 a']}}",
        "{action: click, selector: a, dialogs: [type: confirm]}",
        "{action: upload, selector: a, value: cv.pdf}",
    ],
)
def test_a_step_that_cannot_be_exported_stops_the_flow(step):
    recipe = parse_recipe(f"params: [{{name: pin, secret: true}}, {{name: who, default: Ada}}]\nsteps: [{step}]")
    exported, [note] = export_flow(recipe, {"who": "Bob"})
    assert note.stops and [step["type"] for step in exported["steps"]] == ["customStep", "waitForExpression"]
    with pytest.raises(UsageError, match="never exported"):
        export_flow(recipe, {"pin": "1"})


@pytest.mark.parametrize(
    ("chord", "keys"),
    [
        ("ControlOrMeta+a", [SHORTCUT_MODIFIER, "a"]),
        ("ctrl+Cmd++", ["Control", "Meta", "+"]),
        ("shift+Return", ["Shift", "Enter"]),
        ("arrowdown", ["ArrowDown"]),
    ],
)
def test_an_export_has_the_standard_names_of_keys(chord, keys):
    exported, _ = export_flow(parse_recipe(f"steps: [{{action: press, value: '{chord}'}}]"))
    assert [step["key"] for step in exported["steps"]] == [*keys, *reversed(keys)]


def test_an_export_has_a_given_number_in_the_recipes_notation():
    recipe = parse_recipe(
        "params: [{name: n, type: number, default: '64,50'}]\nsteps: [{action: type, selector: a, value: '{{n}}'}]"
    )
    assert export_flow(recipe, {"n": "12.5"})[0]["steps"][0]["value"] == "12,5"
