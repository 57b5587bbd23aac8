import ctypes
import io
import json
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest

import cdp_replay
from cdp_replay import OutcomeUnknown, RecipeError, Result, UsageError
from cdp_replay.cli import COMMANDS, common, console
from cdp_replay.cli.program import _LazyGroup, run_program
from cdp_replay.jobs.batch import Batch
from cdp_replay.store.ledger import Ledger
from tests.support.command import COMMAND


def raising(error):
    def behave():
        raise error

    return behave


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command that does what `behave` does."""

    def run(behave, *words):
        command = click.command("try")(common.json_option(lambda as_json: behave()))
        monkeypatch.setattr(common, "tried", command, raising=False)
        return run_program({"try": "common:tried"}, ["try", *words]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("error", "exit_code", "kind"),
    [
        (RecipeError("Bad recipe.", ["line 3"]), 2, "RecipeError"),
        (OutcomeUnknown("Lost.", Result("id", "name", "unknown")), 3, "OutcomeUnknown"),
        (ExceptionGroup("", [ValueError(), OutcomeUnknown("Lost.", Result("id", "name"))]), 3, "OutcomeUnknown"),
        (KeyboardInterrupt(), 130, "Interrupted"),
        (OSError(28, "No space left on device"), 1, "OSError"),
        (KeyError("slip"), 1, "InternalError"),
    ],
)
def test_every_ending_is_a_message_an_exit_code_and_one_object(run, error, exit_code, kind):
    code, out, err = run(raising(error), "--json")
    report = json.loads(out)
    assert (code, report["error"]["type"]) == (exit_code, kind)
    assert report["error"]["message"] in err
    assert ("outputs" in report) == (exit_code == 3)
    assert run(raising(error))[:2] == (exit_code, "")


def test_a_wrong_flag_is_exit_2_also_as_json(run):
    code, out, _ = run(print, "--jsno", "--json")
    assert code == 2
    assert "--jsno" in json.loads(out)["error"]["message"]


def test_being_terminated_is_an_interrupt(run):
    assert run(lambda: os.kill(os.getpid(), signal.SIGTERM))[0] == 130


@pytest.fixture
def recipe(tmp_path):
    path = tmp_path / "file.yaml"
    path.write_text(
        "name: 名前\nparams: [{name: q}]\nsteps: [{action: navigate, url: 'http://127.0.0.1/{{q}}'}]", "utf-8"
    )
    return path


@pytest.fixture
def unread():
    """A pipe whose reader has left."""
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and pipes")
def test_a_closed_or_broken_stream_never_passes_for_another_ending(recipe, unread):
    def ending(*words, redirect="", **streams):
        shell = ["sh", "-c", f'"$@" {redirect}', "sh", *COMMAND, *words]
        done = subprocess.run(shell, **{"stderr": subprocess.PIPE, **streams}, text=True)
        assert "Traceback" not in (done.stderr or "")
        return done.returncode

    assert ending("show", recipe, redirect="<&- >&-") == 0
    assert ending("show", recipe, stdout=unread) == 141
    assert ending("show", "missing", "--json", stdout=unread, stderr=unread) == 2
    assert ending("show", recipe, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, stdout=subprocess.DEVNULL) == 0


def test_progress_stops_no_run_and_steers_no_terminal(unread, monkeypatch, capsys):
    common.say("a\x1b[2Jb\nc")
    assert capsys.readouterr().err == "a [2Jb\nc\n"
    with open(unread, "w", closefd=False) as broken:
        monkeypatch.setattr(sys, "stderr", broken)
        common.say("Nobody reads this.")


@pytest.mark.parametrize("is_console", [True, False])
def test_on_windows_only_a_real_console_is_asked(monkeypatch, is_console):
    kernel = SimpleNamespace(GetConsoleMode=lambda handle, mode: int(is_console))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda descriptor: 8))
    device = SimpleNamespace(isatty=lambda: True, fileno=lambda: 0)
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32", stdin=device))
    assert console.can_ask() is is_console


def test_the_end_of_the_input_is_a_no(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert common.agrees("Go ahead?") is False


def test_the_commands_that_replay_agree_on_their_options():
    group = _LazyGroup(COMMANDS)

    def options_of(name):
        params = group.get_command(click.Context(group), name).params
        return {flag: (param.name, param.default) for param in params for flag in param.opts}

    replay, batch = options_of("replay"), options_of("batch")
    # A batch always writes its results, and a replay writes a table only if it is asked to.
    assert {flag for flag in replay.keys() & batch.keys() if replay[flag] != batch[flag]} == {"-o", "--output"}
    for_one_run = "table key learn save-state har from-har bundle-state profile"
    assert replay.keys() - batch.keys() == {f"--{name}" for name in for_one_run.split()}


def test_results_never_replace_the_rows_under_another_name(recipe, tmp_path):
    """A second link stands in for a file system that ignores case."""
    (tmp_path / "rows.csv").write_text("q\nx\n")
    (tmp_path / "same.csv").hardlink_to(tmp_path / "rows.csv")
    with pytest.raises(UsageError, match="which the batch reads"):
        Batch(recipe, tmp_path / "rows.csv", tmp_path / "same.csv", again=True)


async def test_effects_takes_a_recipe_as_the_other_commands_do(recipe, capsys):
    async with Ledger().claim("key", recipe="名前", run_id="run") as claim:
        claim.intend("pay")
    for reference in (str(recipe), "名前"):
        assert run_program(COMMANDS, ["effects", "--recipe", reference, "-n", "1", "--json"]) == 0
        assert len(json.loads(capsys.readouterr().out)["effects"]) == 1


def test_a_misspelt_command_gets_a_suggestion(cli):
    finished = cli("docter")
    assert finished.returncode == 2
    assert "Did you mean 'doctor'?" in finished.stderr


def test_every_command_takes_json():
    def lacking(command, name):
        if not isinstance(command, click.Group) or command.invoke_without_command:
            return [] if any("--json" in option.opts for option in command.params) else [name]
        context = click.Context(command)
        inner = {sub: command.get_command(context, sub) for sub in command.list_commands(context)}
        return [found for sub in inner for found in lacking(inner[sub], f"{name} {sub}")]

    assert lacking(_LazyGroup(COMMANDS), "cdp-replay") == []


def test_params_keep_their_text_and_a_bad_one_is_not_quoted():
    assert common.parse_params(["a=b=c", "empty=", "名=007"]) == {"a": "b=c", "empty": "", "名": "007"}
    for pairs in (["hunter2"], ["=hunter2"], ["a=1", "a=hunter2"]):
        with pytest.raises(UsageError) as raised:
            common.parse_params(pairs)
        assert "hunter2" not in str(raised.value)


def test_public_names_resolve_and_the_package_imports_nothing_heavy():
    assert set(cdp_replay._HOMES) <= set(cdp_replay.__all__)
    assert all(getattr(cdp_replay, name) for name in cdp_replay.__all__)
    listing = "import sys, cdp_replay.cli, cdp_replay.browser.process; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert not {"trio", "attrs", "click", "yaml", "websockets"} & set(modules)


def test_doctor_passes_a_working_browser(cli):
    finished = cli("doctor", "--json")
    assert (finished.returncode, finished.json["ok"]) == (0, True)
    assert "ran a script" in finished.json["checks"][-1]["detail"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_doctor_explains_a_missing_display_and_an_unusable_home(cli, monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "file").touch()
    monkeypatch.setenv("CDP_REPLAY_HOME", str(tmp_path / "file"))
    finished = cli("doctor", "--headed")
    assert finished.returncode == 1
    assert "There is no display" in finished.stdout
    assert "Set CDP_REPLAY_HOME" in finished.stdout


def test_a_refused_replay_leaves_nothing_of_the_browser_that_it_started_early(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert cli("replay", "missing.yaml").returncode == 2
    assert not list(tmp_path.iterdir())
    monkeypatch.setenv("CDP_REPLAY_BROWSER", "/nowhere/chrome")
    assert cli("replay", "missing.yaml").returncode == 2


@pytest.mark.parametrize(("name", "is_usual"), [("batch", True), ("worker", True), ("replay", False)])
def test_a_command_that_does_run_after_run_collects_garbage_at_the_usual_rate(name, is_usual):
    script = f"""import atexit, gc, cdp_replay.cli
atexit.register(lambda usual=gc.get_threshold(): print(gc.get_threshold() == usual))
cdp_replay.cli.main([{name!r}, "--help"])"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split()[-1] == str(is_usual)
