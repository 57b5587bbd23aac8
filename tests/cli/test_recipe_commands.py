import json

from cdp_replay.result import Result, StepResult
from cdp_replay.store.recipes import open_recipe
from cdp_replay.store.runs import record_run

TEXT = """\
name: order
params: [{name: pin, secret: true}]
steps:
  - {action: navigate, url: "https://shop.example/"}
  - {action: select, value: Tea, label: Drink}
  - {action: click, label: Pay, destructive: true, verify: {text: Thanks}}
"""


def test_show_prints_the_plan_or_every_fault(cli, tmp_path):
    (path := tmp_path / "order.yaml").write_text(TEXT)
    assert cli("show", path).stdout.splitlines() == [
        "order",
        "  1. Open https://shop.example/",
        '  2. Choose "Tea" in "Drink"  [may commit]',
        '  3. Click "Pay"  [destructive]',
        '     check: the page says "Thanks"',
        "Parameters:",
        "  pin (secret, from --param, CDP_REPLAY_SECRET_PIN or a prompt)",
    ]
    path.write_text(TEXT.replace("label", "lable"))
    refused = cli("show", path)
    assert refused.returncode == 2 and "line 5: " in refused.stderr and "line 6: " in refused.stderr


def test_a_recipe_through_the_store(cli, tmp_path):
    (path := tmp_path / "order.yaml").write_text(TEXT)
    assert cli("save", path, "--json").json["version"] == 1
    assert cli("param", "order", "drink", "--step", "2", "--choice", "Tea", "--choice", "Milk").returncode == 0
    assert 'value changed from "Tea" to "{{drink}}"' in cli("diff", "order").stdout
    recipe, stored = open_recipe("order")
    steps = [StepResult(3, recipe.steps[2].id, "click", "", "done", "relocated")]
    record_run(Result("run-1", "order", "done", steps=steps, recipe_path=str(stored)), recipe)
    assert cli("list").stdout.splitlines()[1].split() == ["order", "3", "pin,", "drink", "done"]
    assert cli("runs").stdout.splitlines()[1].split()[2:6] == ["run-1", "order", "2", "done"]
    assert '3. Click "Pay" (1 relocated)' in cli("stats", "order").stdout
    assert cli("rollback", "order").returncode == 0
    assert [version["kind"] for version in cli("history", "order", "--json").json["versions"]][1:] == [
        "edit",
        "rollback",
    ]
    assert stored.read_text() == TEXT


def test_several_tests_become_a_folder_and_what_is_not_carried_is_named(cli, tmp_path):
    commands = [{"command": "open", "target": "/"}, {"command": "executeScript", "target": "go()"}]
    project = {"url": "https://a.example", "tests": [{"name": name, "commands": commands} for name in ("../A", "a")]}
    (source := tmp_path / "suite.side").write_text(json.dumps(project))
    done = cli("import", source, "-o", tmp_path / "out")
    assert done.returncode == 0 and "command 2 (executeScript go()): NOT CARRIED" in done.stderr
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == ["a-2.yaml", "a.yaml"]
    assert cli("export", tmp_path / "out" / "a.yaml").json["steps"][0]["url"] == "https://a.example/"
