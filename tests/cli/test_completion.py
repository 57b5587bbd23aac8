import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete

from cdp_replay.cli import COMMANDS
from cdp_replay.cli.program import _LazyGroup
from cdp_replay.store.catalog import add_to_store

PROGRAM = _LazyGroup(COMMANDS)


@pytest.fixture(autouse=True)
def recipes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("export.yaml", "other.yml", "export.events.json"):
        Path(name).write_text("steps: [{action: reload}]")
    for name in ("expense", "expense 2"):
        add_to_store(Path("export.yaml"), name)


def offered(words, begun):
    return [(item.type, item.value) for item in ShellComplete(PROGRAM, {}, "", "").get_completions(words, begun)]


def test_every_command_that_takes_a_recipe_offers_stored_names_and_files():
    places = [["diff", "expense"]]
    for name in COMMANDS:
        for param in PROGRAM.get_command(click.Context(PROGRAM), name).params:
            if param.name == "recipe" or "RECIPE" in (param.metavar or ""):
                places.append([name, *param.opts[:1] * isinstance(param, click.Option)])
    assert len(places) >= 15
    for words in places:
        assert offered(words, "ex") == [("plain", name) for name in ("expense", "expense 2", "export.yaml")], words


@pytest.mark.parametrize(
    "words", [["replay"], ["batch", "expense"], ["batch", "-o"], ["record", "-o"], ["compile"], ["check", "--rows"]]
)
def test_any_other_path_is_left_to_the_shell(words):
    assert offered(words, "../ro") == [("file", "../ro")]


def test_bash_gets_the_names_quoted():
    script = """eval "$(_CDP_REPLAY_COMPLETE=bash_source cdp-replay)"
        COMP_WORDS=(cdp-replay replay expe) COMP_CWORD=2
        _cdp_replay_completion cdp-replay
        printf '%s\\n' "${COMPREPLY[@]}" """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["bash", "-c", script], env={**os.environ, "PATH": path}, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["expense", "'expense 2'"], done.stderr
