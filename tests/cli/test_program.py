import json
import os
import signal
import subprocess
import sys

import click
import pytest

import cdp_replay
from cdp_replay import OutcomeUnknown, RecipeError, Result, UsageError
from cdp_replay.cli import COMMANDS, common
from cdp_replay.cli.program import _LazyGroup, run_program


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
