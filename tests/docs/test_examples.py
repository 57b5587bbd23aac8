"""Every Python example in the README and the docs is run, and every YAML one is loaded.

A `python` block runs by itself in an empty folder, on Trio if it awaits at its top level. Around it:

- https://expenses.example is a loopback site, whose /new has the fields Merchant, Amount and Password, and Submit.
- expense.yaml, stored as `expense` too, takes `merchant` and `amount` and gives `receipt_url`. expenses.csv has rows.
- http://127.0.0.1:9222 is a running browser, and no browser has a window.
- A test function that it defines is called with its fixtures.
- During `recorder.wait()` a scripted person fills the form in.

A `yaml` block is a recipe, a list of steps, or some keys of a recipe or of a step. Anything else is a `text` block.
"""

import ast
import inspect
import re
import textwrap
from pathlib import Path

import attrs
import pytest
import trio
from ruamel.yaml import YAML

from cdp_replay import Recipe, RecipeError, Recorder, sync
from cdp_replay.demo.person import Person
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.store.catalog import add_to_store
from tests.support.site import redirect

ROOT = Path(__file__).parents[2]
FORM = """<title>New expense</title><h1>New expense</h1><form method=post action=/claims>
<p><label>Merchant <input name=merchant></label><p><label>Amount <input name=amount></label>
<p><label>Password <input name=password type=password></label><p><button>Submit</button></form>"""
RECIPE = """
name: expense
params: [{name: merchant, default: Corner Bakery}, {name: amount, default: "12.40"}]
outputs: [{name: receipt_url}]
steps:
  - {action: navigate, url: "SITE/new"}
  - {action: type, label: Merchant, value: "{{merchant}}"}
  - {action: type, label: Amount, value: "{{amount}}"}
  - {action: click, label: Submit, commit: true, verify: {text: Claim submitted}}
  - {action: extract, label: Receipt, attribute: href, bind: receipt_url}
"""


def blocks(language):
    found = []
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        fenced = re.finditer(rf"^ *```{language}\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.M | re.S)
        found += [pytest.param(textwrap.dedent(one[1]), id=f"{page.name}-{n}") for n, one in enumerate(fenced, 1)]
    assert found
    return found


async def fill_the_form_in(recorder):
    person = Person(recorder.page)
    await person.type("[name=merchant]", "Corner Bakery")
    await person.type("[name=amount]", "12.40")
    await person.click("button")
    await person.see("Claim submitted")


@pytest.fixture
def replay_browser(browser_address):
    with sync.connect(browser_address) as browser:
        yield browser


@pytest.fixture
def world(site, browser_address, tmp_path, monkeypatch):
    """What to replace in an example so that it runs here."""
    origin = site.url().rstrip("/")
    site.page("/new", FORM)
    site.route("/claims", lambda request: redirect("/claims/1"))
    site.page("/claims/1", "<p role=status>Claim submitted</p><a href=/receipts/1>Receipt</a>")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Recorder, "wait", fill_the_form_in)
    Path("expense.yaml").write_text(RECIPE.replace("SITE", origin))
    Path("expenses.csv").write_text("merchant,amount\nTaxi,18.00\nInn,95.00\n")
    add_to_store(Path("expense.yaml"))
    return {
        "https://expenses.example": origin,
        "http://127.0.0.1:9222": browser_address,
        "headless=False": "headless=True",
    }


@pytest.mark.parametrize("source", blocks("python"))
def test_a_python_example_runs(source, world, request):
    for written, here in world.items():
        source = source.replace(written, here)
    code = compile(source, "<example>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    names = {"__name__": "__main__"}
    if code.co_flags & inspect.CO_COROUTINE:
        trio.run(eval, code, names)
    else:
        exec(code, names)
    for test in [value for name, value in names.items() if name.startswith("test_")]:
        test(*map(request.getfixturevalue, inspect.signature(test).parameters))


@pytest.mark.parametrize("source", blocks("yaml"))
def test_a_yaml_example_loads(source):
    given = YAML(typ="safe", pure=True).load(source)
    if isinstance(given, list):
        source = "steps:\n" + textwrap.indent(source, "  ")
    elif not given.keys() <= {*attrs.fields_dict(Recipe), "recorded"}:
        source = "steps:\n  - action: click\n    label: Save\n" + textwrap.indent(source, "    ")
    elif "steps" not in given:
        source += "steps: [{action: reload}]\n"
    try:
        parse_recipe(source)
    except RecipeError as error:
        # A part of a recipe may use names that the rest would declare.
        is_whole = isinstance(given, dict) and "version" in given
        if is_whole or not error.problems or any("is not a parameter" not in each for each in error.problems):
            raise
