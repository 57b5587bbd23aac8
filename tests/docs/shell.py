"""Carries out the manual's commands. A plain `cdp-replay` runs in this process, which spares its imports."""

import contextlib
import io
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import click

from cdp_replay.browser.discovery import find_browser
from cdp_replay.cli import COMMANDS
from cdp_replay.cli.program import _LazyGroup, run_program
from tests.docs import not_run

_ASSIGNMENT = re.compile(r"\w+=.*", re.S)
_SERVERS = re.compile(r"cdp-replay (panel|demo --serve)\b")
_ELSEWHERE = re.compile(r"https?://(?!127\.0\.0\.1[:/]|localhost[:/])")


def commands_in(script):
    lines = script.replace("\\\n", " ").splitlines()
    return [line.strip() for line in lines if shlex.split(line, comments=True)]


def run(command, user_folder):
    """Its exit code and all that it printed, or None if it is one of those that are not run."""
    if any(re.search(pattern, command) for pattern in not_run.COMMANDS):
        parse(command)
        return None
    assert not _ELSEWHERE.search(command), "An example that is run stays on this machine."
    words = shlex.split(command, comments=True)
    if words[0] == "export":
        os.environ.update(word.split("=", 1) for word in words[1:])
        return 0, ""
    if _SERVERS.match(command):
        return _start_and_interrupt(words, user_folder)
    variables = {}
    while words and _ASSIGNMENT.fullmatch(words[0]):
        variables.update([words.pop(0).split("=", 1)])
    needs_a_shell = re.search(r"[|&;<>$~*`]", re.sub(r"""'[^']*'|"[^"$`]*"| #.*""", "", command))
    if words[:1] == ["cdp-replay"] and words[1:2] != ["mcp"] and not needs_a_shell:
        with mock.patch.dict(os.environ, variables), printed() as output:
            return run_program(COMMANDS, words[1:]), output.getvalue()
    with _process(["bash", "-o", "pipefail", "-c", command], user_folder) as process:
        output = process.communicate()[0]
    return process.returncode, output


def parse(command):
    subprocess.run(["bash", "-n", "-c", command], check=True)
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = list(lexer)
    for at in (at for at, word in enumerate(words) if Path(word).name == "cdp-replay"):
        end = next((end for end in range(at, len(words)) if words[end][:1] in tuple("|&;<>")), None)
        if words[at - 1] != "install":
            parse_arguments(words[at + 1 : end])


def parse_arguments(words):
    command = _LazyGroup(COMMANDS)
    while words:
        context = click.Context(command)
        words = command.make_parser(context).parse_args(list(words))[1]
        if words:
            assert isinstance(command, click.Group), f"Too many arguments: {words}"
            command = command.resolve_command(context, words)[1]
            words = words[1:]


@contextlib.contextmanager
def printed():
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output), mock.patch("sys.stdin", io.StringIO()):
        yield output


def _start_and_interrupt(words, user_folder):
    """A server gets a free port, and Ctrl-C once it has said how to stop it."""
    with _process([*words, "--port", "0", *["--no-open"] * ("panel" in words)], user_folder) as process:
        output = ""
        while "Ctrl-C" not in output and (line := process.stdout.readline()):
            output += line
        process.send_signal(signal.SIGINT)
        output += process.stdout.read()
    return process.returncode, re.sub(r"127\.0\.0\.1:\d+", "127.0.0.1:8765", output)


def _process(words, user_folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.Popen(
        words,
        env={**os.environ, "PATH": path, "HOME": str(user_folder), "CDP_REPLAY_BROWSER": str(find_browser())},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
