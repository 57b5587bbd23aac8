"""Rules for the source as a whole, which no linter holds."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

import cdp_replay
from cdp_replay.cli.flag_names import FLAG_NAMES
from cdp_replay.player.actions.registry import ACTIONS as CODE
from cdp_replay.recipe.steps import ACTIONS
from cdp_replay.remedies import Remedy, worded

PACKAGE = Path(cdp_replay.__file__).parent
SESSION_PARTS = {"session", "runner", "tab", "traffic", "dialogs", "gate", "report", "scope", "commits", "commit"}


@pytest.fixture(scope="module")
def modules():
    paths = (path for path in PACKAGE.rglob("*.py") if "domains" not in path.parts)
    return {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text("utf-8")) for path in paths}


def test_every_action_has_its_code():
    assert set(CODE) == set(ACTIONS.values())


def test_the_library_names_no_flag_of_the_command(modules):
    options = (node for name, tree in modules.items() if name.startswith("cli/") for node in ast.walk(tree))
    texts = [node.value for node in options if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    flags = {flag for text in texts if text.startswith("--") for flag in re.findall(r"--[a-z][\w-]*", text)}
    named = []
    for name, tree in modules.items():
        if not name.startswith(("cli/", "remedies")):
            comments = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
            strings = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in comments)
            # One that begins a string is a flag of the browser's.
            found = (flag for node in strings for flag in re.findall(r"(?<=\s)--[a-z][\w-]*", str(node.value)))
            named += [(name, flag) for flag in found if flag in flags]
    assert "--resume" in flags and named == []


def test_a_remedy_is_worded_for_whoever_called():
    with worded(FLAG_NAMES):
        assert (f"{Remedy.RESUME}", Remedy.GIVE_PARAM(name="{size}")) == ("--resume", "give --param {size}=VALUE")
    assert f"{Remedy.RESUME}" == "`resume=True`"


def test_the_command_has_a_flag_for_every_argument_that_advice_names():
    assert [remedy for remedy in Remedy if remedy not in FLAG_NAMES and "cdp-replay" not in remedy.value] == []


def test_nothing_outside_writes_the_fields_of_a_session_or_its_parts(modules):
    written = [
        f"{name}:{node.lineno}"
        for name, tree in modules.items()
        if name.startswith(("player/", "agent/", "jobs/check/"))
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if getattr(node.value, "attr", getattr(node.value, "id", "")).lstrip("_") in SESSION_PARTS
        if name not in ("player/scope.py", "player/commit/commit_log.py")
    ]
    assert written == []


def test_no_module_compiles_a_pattern_as_it_is_imported(modules):
    """Every command would wait for it. `lazy_regex` is for these."""
    eager = [
        f"{name}:{node.lineno}"
        for name, tree in modules.items()
        for statement in tree.body
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        for node in ast.walk(statement)
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "re.compile"
    ]
    assert eager == []


def test_no_two_classes_share_a_name(modules):
    homes = defaultdict(list)
    for name, tree in modules.items():
        # That one gives the same classes on another system. The page API has Playwright's names.
        if name != "browser/spawn_windows.py" and not name.startswith("page_api/"):
            for node in tree.body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    homes[node.name].append(name)
    assert {name: places for name, places in homes.items() if len(places) > 1} == {}
