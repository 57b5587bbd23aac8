"""What a type checker is told agrees with what runs."""

import ast
import inspect
import runpy
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from typing import get_type_hints

import attrs
import pytest

import cdp_replay
from cdp_replay import BatchArguments, ReplayArguments, aio, sync
from cdp_replay.agent.host import _NOT_FOR_A_SESSION
from cdp_replay.healing.healer import Healer
from cdp_replay.jobs.batch import _FOR_ONE_RUN, Batch
from cdp_replay.jobs.rows import ReadOptions
from cdp_replay.player.options import Options
from cdp_replay.player.programs import Program
from cdp_replay.player.replay_arguments import BackendArguments
from cdp_replay.recorder.artifacts import RecorderArguments, RecorderOptions
from cdp_replay.store.claims import EffectLedger
from protocol import facades
from protocol.tidying import ROOT

PROGRAMS = Path(__file__).parent / "typed_programs"
EXPENSE = """<!doctype html><title>Expenses</title><script src=/site.js></script>
<button onclick="kind = 'Meals'">Meals</button><input placeholder=Reason id=reason>
<input aria-label=Memo id=memo><button id=save>Submit</button><p id=said></p>
<script>
  const rate = fetch("/rate").then((answer) => answer.text());
  rate.then((text) => save.onclick = async () => {
    await (await effect({kind, reason: reason.value, memo: memo.value, rate: text})).json();
    said.innerHTML = "<a class=receipt-link href=/receipt target=_blank>Receipt</a>";
  }).then(() => save.disabled = false);
  save.disabled = true;
</script>"""
RECIPE = """
version: 1
params: [{name: memo}]
steps:
  - {action: type, selector: "#memo", value: "{{memo}}"}
  - {action: click, selector: "#save", commit: true}
"""


def taken_by(options):
    hints = get_type_hints(options, localns={"Healer": Healer, "EffectLedger": EffectLedger})
    return {name: hints[name] for name in attrs.fields_dict(options)}


def without(types, names):
    return {name: kind for name, kind in types.items() if name not in names}


def of_a_replay():
    types = without(taken_by(Options), ["secret_sources"])  # It is made from `env_file` and `secret_commands`.
    converted = {
        "on_failure": Program | None,
        "trace": types["trace"] | None,
        "max_total": str | float | Decimal | None,
    }
    return types | converted


def of_a_batch():
    hints, parameters = get_type_hints(Batch.__init__), inspect.signature(Batch).parameters.values()
    own = {each.name: hints[each.name] for each in parameters if each.kind is each.KEYWORD_ONLY}
    return without(of_a_replay(), _FOR_ONE_RUN) | taken_by(ReadOptions) | own | {"trace": bool}


@pytest.mark.parametrize(
    ("declared", "taken"),
    [
        (ReplayArguments, of_a_replay),
        (BatchArguments, of_a_batch),
        (BackendArguments, lambda: without(of_a_replay(), _NOT_FOR_A_SESSION)),
        (RecorderArguments, lambda: taken_by(RecorderOptions)),
    ],
)
def test_every_option_is_declared_with_the_type_that_is_taken(declared, taken):
    assert get_type_hints(declared) == taken(), f"Bring {declared.__module__} up to date, then run `make format`."


def test_a_replay_imports_nothing_for_the_sake_of_types():
    program = "import sys; from cdp_replay import batch, replay; print([m for m in sys.modules if '_arguments' in m])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


def test_the_stubs_of_aio_and_sync_are_those_of_the_source():
    for name, source in facades.stubs().items():
        written = (ROOT / "cdp_replay" / name).read_text("utf-8")
        is_current = ast.dump(ast.parse(written)) == ast.dump(ast.parse(source))
        assert is_current, f"cdp_replay/{name} is stale. Run `{facades.COMMAND}`."


def parameters_in(node):
    taken = node.args
    return [each.arg for each in (*taken.posonlyargs, *taken.args, taken.vararg, *taken.kwonlyargs) if each]


@pytest.mark.parametrize("module", [aio, sync])
def test_a_stub_says_what_is_there_at_run_time(module):
    tree = ast.parse(Path(module.__file__).with_suffix(".pyi").read_text("utf-8"))
    functions = ast.FunctionDef | ast.AsyncFunctionDef
    declared = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef | functions)}
    assert sorted(name for name in declared if not name.startswith("_")) == sorted(module.__all__)
    for name in module.__all__:
        node, real = declared[name], getattr(module, name)
        if isinstance(node, functions):
            assert inspect.iscoroutinefunction(real) == isinstance(node, ast.AsyncFunctionDef), name
            continue
        methods = [each for each in node.body if isinstance(each, functions) and each.name != "__init__"]
        for method in methods:
            where, member = f"{name}.{method.name}", getattr(real, method.name)
            assert isinstance(member, property) == ("property" in map(ast.unparse, method.decorator_list)), where
            if not isinstance(member, property):
                assert inspect.iscoroutinefunction(member) == isinstance(method, ast.AsyncFunctionDef), where
                assert set(parameters_in(method)) <= set(inspect.signature(member).parameters), where
        attributes = {each.target.id for each in node.body if isinstance(each, ast.AnnAssign)}
        undeclared = {each for each in dir(real) if each[0] != "_"} - {each.name for each in methods} - attributes
        assert undeclared <= facades.INTERNAL.get(name, set()), name


def test_every_public_class_that_waits_has_a_stand_in():
    classes = (kind for name in cdp_replay.__all__ if isinstance(kind := getattr(cdp_replay, name), type))
    waiting = {kind.__name__ for kind in classes if inspect.getmembers(kind, inspect.iscoroutinefunction)}
    assert "Page" in waiting and waiting <= set(sync.__all__)


def test_strict_mypy_passes_the_programs_and_finds_their_mistakes():
    """With the project's own settings, and so with the cache that `make lint` has filled."""
    command = [sys.executable, "-m", "mypy", *sorted(map(str, PROGRAMS.glob("*.py")))]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.stdout.endswith("no issues found in 3 source files\n"), checked.stdout + checked.stderr


@pytest.mark.parametrize("loop", ["trio", "aio", "sync"])
def test_the_same_program_runs_under_each_event_loop(loop, site, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("expense.yaml").write_text(RECIPE)
    site.page("/receipt", "Paid")
    runpy.run_path(str(PROGRAMS / f"with_{loop}.py"))["run"](site.page("/expense", EXPENSE))
    assert capsys.readouterr().out == "Receipt Expenses\n"
    assert site.effects == [{"kind": "Meals", "reason": "Soup", "memo": "Taxi", "rate": "0.30"}]
