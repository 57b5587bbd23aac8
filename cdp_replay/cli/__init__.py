"""The `cdp-replay` command. Only the module of the chosen command is imported."""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from cdp_replay.cli.console import prepare_streams

COMMANDS = {
    "login": "login:login",
    "secret": "secret:secret",
    "prune": "prune:prune",
    "trace": "trace:trace",
    "reproduce": "reproduce:reproduce",
    "compile": "compile:compile_",
    "replay": "replay:replay",
    "record": "record:record",
    "debug": "debug:debug",
    "heal": "heal:heal",
    "batch": "batch:batch",
    "template": "template:template",
    "check": "check:check",
    "worker": "worker:worker",
    "show": "show:show",
    "param": "show:param",
    "schema": "json_schema:schema",
    "save": "store:save",
    "list": "store:list_recipes",
    "history": "store:history",
    "diff": "store:diff",
    "rollback": "store:rollback",
    "runs": "runs:runs",
    "stats": "runs:stats",
    "import": "import_export:import_file",
    "export": "import_export:export",
    "mcp": "mcp:mcp",
    "demo": "demo:demo",
    "doctor": "doctor:doctor",
    "effects": "effects:effects",
    "panel": "panel:panel",
}
"""Command name to "module:function" in this package."""

# These carry out run after run, and each leaves cycles behind.
_LONG_LIVED = frozenset({"batch", "worker", "check", "panel", "mcp"})
_OTHER_BROWSER = ("--connect", "--profile", "--headed", "--proxy", "--user-agent", "--browser-arg", "--help", "-h")


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    prepare_streams()
    if not _LONG_LIVED.intersection(words[:1]):
        # Importing makes many objects and no garbage, so collecting at the usual rate is wasted time.
        gc.set_threshold(200_000)
    try:
        with _head_start(words):
            from cdp_replay.cli.program import run_program

            exit_code = run_program(COMMANDS, words)
    except KeyboardInterrupt:  # While importing; later ones are reported by the program.
        exit_code = 130
    gc.freeze()  # Likewise the collections as Python exits.
    sys.exit(exit_code)


def _head_start(words: Sequence[str]) -> AbstractContextManager[None]:
    """For a plain `replay`, let its browser start while the player is being imported."""
    if len(words) < 2 or words[0] != "replay" or any(word.partition("=")[0] in _OTHER_BROWSER for word in words):
        return nullcontext()
    from cdp_replay.browser.process import started_early

    return started_early()
