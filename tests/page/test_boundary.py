"""The Python calls and the scripts' functions agree, and nothing goes around them."""

import ast
import importlib
import json
import shutil
import subprocess
import types
import typing
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pytest

import cdp_replay
from cdp_replay.page import scripts

PACKAGE = Path(cdp_replay.__file__).parent
ROOT = Path(__file__).parents[2]
TSC = shutil.which("tsc", path=ROOT / "node_modules" / ".bin") or shutil.which("tsc")
CALLERS = {"call": 0, "post": 0, "handle": 0, "call_source": 0, "call_on_node": 1}
"""The methods that call a page function, and which of their arguments names it."""
GROUPS = [group for name, group in vars(scripts).items() if name.isupper() and isinstance(group, tuple)]
EVERY_SCRIPT = tuple(dict.fromkeys(script for group in GROUPS for script in group))


class Call(typing.NamedTuple):
    name: str
    arguments: list[object]
    """The annotation of each, or `Any` where it is not simply one of the Python function's parameters."""
    result: object


def calls() -> list[Call]:
    found = []
    for path in sorted((PACKAGE / "page").glob("*.py")):
        module = importlib.import_module(f"cdp_replay.page.{path.stem}")
        for function in ast.parse(path.read_text("utf-8")).body:
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
                found += calls_in(function, typing.get_type_hints(getattr(module, function.name)))
    return found


def calls_in(function, hints):
    returned = {
        statement.value.args[-1].value
        for statement in ast.walk(function)
        if isinstance(statement, ast.Return) and isinstance(statement.value, ast.Call) and statement.value.args
        if isinstance(statement.value.args[-1], ast.Await)
        and ast.unparse(statement.value.func) in ("cast", "bool", "int", "str")
    }
    for node in ast.walk(function):
        if isinstance(node, ast.Call) and (at := CALLERS.get(getattr(node.func, "attr", ""))) is not None:
            given = [hints.get(getattr(argument, "id", ""), typing.Any) for argument in node.args[at + 1 :]]
            result = hints["return"] if node in returned else typing.Any
            yield Call(node.args[at].value.replace("?", ""), [typing.Any] * at + given, result)


def typescript(hint) -> str:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if typing.is_typeddict(hint):
        keys = typing.get_type_hints(hint, include_extras=True)
        optional = {key for key in keys if typing.get_origin(keys[key]) is typing.NotRequired} | hint.__optional_keys__
        return "{" + "; ".join(f"{key}{'?' * (key in optional)}: {typescript(keys[key])}" for key in keys) + "}"
    if origin in (typing.Union, types.UnionType, typing.NotRequired):
        return f"({' | '.join(map(typescript, parts))})"
    if origin is typing.Literal:
        return f"({' | '.join(map(json.dumps, parts))})"
    if origin in (list, Sequence, Iterable):
        return f"{typescript(parts[0])}[]"
    if origin is tuple:
        return f"[{', '.join(map(typescript, parts))}]"
    if origin in (dict, Mapping):
        return f"Record<string, {typescript(parts[1])}>"
    plain = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}
    return (plain | {typing.Any: "any", object: "any"})[hint]


def test_every_script_is_in_a_group():
    on_disk = {f"{path.parent.name}/{path.stem}" for path in scripts.FOLDER.glob("*/*.js")}
    assert on_disk <= {script.name for script in EVERY_SCRIPT}


async def test_every_call_finds_its_function_and_gives_it_enough(browser, site):
    async with browser.tabs(scripts=EVERY_SCRIPT) as tabs:
        frame = (await tabs.open(site.url())).main
        assert len(calls()) > 50
        for call in calls():
            needed = await frame.call(f"{call.name}.length.valueOf")
            assert needed <= len(call.arguments), call.name


@pytest.mark.skipif(not TSC, reason="needs `npm install`")
def test_both_sides_give_arguments_and_results_the_same_types(tmp_path):
    lines = [
        f"async ({', '.join(f'a{n}: {typescript(hint)}' for n, hint in enumerate(call.arguments))}): "
        f"Promise<{typescript(call.result)}> => "
        f"cdpReplay.{call.name}!({', '.join(f'a{n}' for n in range(len(call.arguments)))});"
        for call in calls()
    ]
    (tmp_path / "calls.ts").write_text("\n".join(lines), "utf-8")
    included = ["calls.ts", f"{scripts.FOLDER.as_posix()}/**/*"]
    (tmp_path / "tsconfig.json").write_text(json.dumps({"extends": str(ROOT / "tsconfig.json"), "include": included}))
    checked = subprocess.run([TSC], cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + "".join(f"{n}: {call.name}\n" for n, call in enumerate(calls(), 1))


def bare_calls(source: str) -> list[int]:
    """The lines that call a page function, or load a script, by a string. CDP's own methods start with a capital."""

    def is_name(node):
        text = node.values[0] if isinstance(node, ast.JoinedStr) else node
        return isinstance(text, ast.Constant) and isinstance(text.value, str) and text.value[:1].islower()

    def is_bare(node):
        names = [getattr(part, "attr", "") for part in (node.func, *node.args)]
        given = [item for argument in node.args for item in getattr(argument, "elts", [argument])]
        return any(name in (*CALLERS, "load", "add_scripts") for name in names) and any(map(is_name, given))

    return [node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and is_bare(node)]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ('frame.call("wait.frame")', [1]),
        ('frame.post(f"extract.{name}")', [1]),
        ('frame.load(("outline",))', [1]),
        ('ask(frame.call_on_node, node, "capture.watchChooser")', [1]),
        ('page.cdp.call("Page.reload")', []),
    ],
)
def test_a_bare_call_is_recognized(source, lines):
    assert bare_calls(source) == lines


def test_no_page_function_is_called_by_a_string_outside_page():
    outside = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] != "page"]
    assert [f"{path}:{line}" for path in outside for line in bare_calls(path.read_text("utf-8"))] == []
